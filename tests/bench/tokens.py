"""What results cost in characters, and calls in CPU time: `python -m tests.bench.tokens`."""

import json
import statistics
import time
from typing import Annotated, Literal

from pydantic import Field, create_model

from blockwright.core.base.config import AgentConfig
from blockwright.core.base.exchange import Called
from blockwright.core.driver import Driver
from blockwright.core.sandbox.server import Options
from blockwright.core.skills.registry import skills_by_name
from blockwright.core.skills.skill import Skill
from blockwright.core.steps.blocks import Face
from blockwright.core.steps.fields import Anchor, Count
from blockwright.core.steps.step import Step
from blockwright.core.tools.registry import tool_specs
from blockwright.journal.kit import Scene

SEEDS, ENTITIES, ROUNDS = range(1, 7), 200, 30
MOBS = ("cow", "sheep", "pig", "chicken", "zombie", "skeleton", "spider", "creeper", "wolf", "bat")
KIT = {"stone_pickaxe": 1, "stone_axe": 1, "oak_log": 9, "cobblestone": 41, "coal": 6, "torch": 12}

# Skills and tools that are planned, with their fields, to project the full list. `blueprints`
# stands for the fields that build gains.
PLANNED_SKILLS = {
    "goto_player": "name",
    "follow": "name",
    "transit": "at",
    "flee": "distance",
    "surface": "",
    "blueprints": "blueprint at stop_after confirm",
    "brew": "input bottle fuel count at",
    "enchant": "at item index",
    "anvil": "op item with name pick with_pick at",
    "grindstone": "item with pick with_pick at",
    "use": "item at target face times index text back",
    "eat": "item",
    "attack": "target mode",
    "fish": "at",
    "pickup": "item",
    "ride": "target to off",
    "lead": "target to tie keep off",
    "acquire": "item count dry_run",
}
PLANNED_TOOLS = {"mc_escape", "mc_blueprint", "mc_view"}
TYPES = (
    dict.fromkeys(("at", "to", "tie"), Anchor)
    | dict.fromkeys(("count", "distance", "stop_after", "index", "times"), Count)
    | dict.fromkeys(("confirm", "back", "off", "keep", "dry_run"), bool)
    | {"face": Face, "op": Literal["repair", "combine", "rename"]}
    | {"mode": Literal["auto", "melee", "ranged", "kite"]}
)


def planned_skill(name, fields):
    declared = {f: Annotated[TYPES.get(f, str) | None, Field(None)] for f in fields.split()}
    step = create_model(name, __base__=Step, **declared)
    step.skill = name
    return Skill(step, None)


def listed(spec):
    """A tool as MCP sends it."""
    hints = {"readOnlyHint": spec.read_only, "destructiveHint": spec.destructive}
    tool = {"name": spec.name, "description": spec.description, "inputSchema": spec.input_schema}
    return json.dumps(tool | {"annotations": hints}, ensure_ascii=False)


def tool_list():
    now = [len(listed(spec)) for spec in tool_specs("en")]
    unbuilt = [skill for skill in PLANNED_SKILLS.items() if skill[0] not in skills_by_name()]
    specs = tool_specs("en", [planned_skill(*skill) for skill in unbuilt])
    sizes = {spec.name: len(listed(spec)) for spec in specs}
    # Each planned tool is counted as large as mc_goal, the largest that takes no steps.
    full = sum(sizes.values()) + len(PLANNED_TOOLS - sizes.keys()) * sizes["mc_goal"]
    longest = max(len(spec.description.encode()) for spec in specs)
    report("Tool list, now", sum(now), 24_000, "characters")
    report("Tool list, projected with every planned skill and tool", full, 24_000, "characters")
    report("Longest description, projected", longest, 2048, "bytes")


def report(name, value, target, unit):
    print(f"{name:64} {value:8.5g} {unit:10} under {target}: {'yes' if value < target else 'NO'}")


def milliseconds(scene, tool, **arguments):
    """The median CPU time of a call on the scene's state, with no window of land cached."""
    times = []
    for _ in range(ROUNDS):
        driver = Driver(scene.game, scene.driver.state)
        driver.state.world.terrain._windows = ()
        began = time.process_time()
        [reply] = driver.feed(Called(1, tool, arguments, 0)).replies
        times.append((time.process_time() - began) * 1000)
        assert reply.error is None, reply.data["text"]
    return round(statistics.median(times), 2)


def summon(scene, count):
    """On the surface, in a grid within 30 blocks, so that each one needs a look."""
    (x0, y0, z0), terrain = scene.driver.state.world.body.cell, scene.driver.state.world.terrain
    for number in range(count):
        x, z = x0 + number * 7 % 43 - 21, z0 + number * 11 % 41 - 20
        y = next(y for y in range(y0 + 30, -64, -1) if terrain.state((x, y - 1, z)) != terrain.air)
        scene.command(f"summon {MOBS[number % len(MOBS)]} {x} {y} {z}")


def snapshot_size(scene):
    return len(scene.call("mc_wait", timeout=0).data["snapshot"])


def natural_land():
    typical, crowded, looks, seals = [], [], [], []
    for seed in SEEDS:
        scene = Scene(Options(seed=seed, view_distance=10), config=AgentConfig(view_distance=10))
        scene.run_until(lambda s=scene: len(s.driver.state.world.terrain.columns) >= 350, 400)
        scene.give(KIT)
        scene.command("execute at Wright run setblock ~2 ~ ~ chest")
        scene.call("mc_map", set=[{"name": "home", "kind": "home"}])
        scene.submit({"skill": "wait", "seconds": 600})
        summon(scene, 12)
        typical.append(snapshot_size(scene))
        summon(scene, ENTITIES - 12)
        assert len(scene.driver.state.world.entities) >= ENTITIES
        crowded.append(snapshot_size(scene))
        looks.append(milliseconds(scene, "mc_wait", timeout=0))
        box = [["~-16", "~-16", "~-16"], ["~15", "~15", "~15"]]
        seals.append(milliseconds(scene, "mc_check", checks=[{"box": box, "sealed": True}]))
    report(
        "Snapshot, with a kit, a chest, a mark and 12 mobs: largest",
        max(typical),
        1200,
        "characters",
    )
    report("Snapshot, with 200 entities: largest", max(crowded), 1200, "characters")
    report("mc_wait's look round, view distance 10, 200 entities: slowest", max(looks), 5, "ms")
    report("A sealed check of 32 cubed, natural land: slowest", max(seals), 20, "ms")


def flat_land():
    scene = Scene.flat()
    scene.call("mc_bag")
    for command in ("fill 3 67 -1 5 68 1 oak_leaves", "fill 4 64 0 4 67 0 oak_log"):
        scene.command(command)
    scene.give({"furnace": 1, "raw_iron": 3, "coal": 1})
    steps = [
        {"skill": "goto", "at": [0, 64, 9]},
        {"skill": "find", "target": "#logs"},
        {"skill": "collect", "block": "oak_log", "count": 3},
        {"skill": "craft", "item": "oak_planks", "count": 8},
        {"skill": "build", "material": "oak_planks", "anchors": [[7, 64, 3]]},
        {"skill": "smelt", "input": "raw_iron", "fuel": "coal"},
        {"skill": "craft", "item": "iron_pickaxe"},
        {"skill": "collect", "block": "diamond_ore"},
    ]
    sizes = [len(scene.call("mc_do", steps=[step], wait=45).data["text"]) for step in steps]
    report("One-step receipt, of 8 done and blocked: largest", max(sizes), 300, "characters")
    report("Accepting 1 step", milliseconds(scene, "mc_do", steps=steps[2:3]), 10, "ms")
    report("Accepting 64 steps", milliseconds(scene, "mc_do", steps=steps * 8), 10, "ms")
    scene.command("fill 8 64 -16 39 95 15 stone hollow")
    check = {"box": [[8, 64, -16], [39, 95, 15]], "sealed": True}
    assert scene.call("mc_check", checks=[check]).data["holds"]
    report(
        "A sealed check of 32 cubed, hollow",
        milliseconds(scene, "mc_check", checks=[check]),
        20,
        "ms",
    )


if __name__ == "__main__":
    tool_list()
    flat_land()
    natural_land()
