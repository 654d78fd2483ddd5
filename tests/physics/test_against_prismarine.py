"""Seeded walks over rough ground. prismarine-physics repeats each of our ticks from its start."""

import json
import math
import random
import subprocess
from collections import Counter

import pytest

from blockwright.core.game import flags
from blockwright.core.geometry.cells import cell_of, cells_between
from blockwright.core.physics.collisions import obstructed, player_box
from blockwright.core.physics.motion import Controls, advance
from blockwright.core.world.body import CLIMBING, Body
from tests.ground import ground, state_of
from tests.outside import PEERS, node

# The game takes sines from a table in steps of 1e-4 radians, and prismarine computes them. A
# sprint jump pushes by 0.33 along that angle.
TOLERANCE = 5e-5
SIDES = ("north", "south", "east", "west")
EDGE = 7


def rough_ground(dice):
    blocks = {}
    for x in range(-EDGE, EDGE + 1):
        for z in range(-EDGE, EDGE + 1):
            side = dice.choice(SIDES)
            kinds = (
                ["stone"],
                ["oak_slab"],
                [f"oak_stairs facing={side}"],
                ["ice"],
                [f"ladder facing={side}"] * 3,
                [],
            )
            pile = dice.choices(kinds, (2, 2, 2, 2, 1, 6))[0]
            if EDGE in (abs(x), abs(z)):
                pile = ["stone"] * 6
            elif x > 2:
                pile = []
                blocks |= {(x, y, z): "water" for y in range(-3, 0)}
            elif not pile and z > 2:
                blocks[x, -1, z] = "ice"
            blocks |= {(x, y, z): block for y, block in enumerate(pile)}
    return blocks


def walk(game, terrain, dice):
    body = Body((dice.uniform(-6, 6), 3.0, dice.uniform(-6, 6)))
    for _ in range(25):
        keys = Controls(
            forward=float(dice.random() < 0.9),
            left=float(dice.random() < 0.2),
            jump=dice.random() < 0.4,
            sprint=dice.random() < 0.4,
            sneak=dice.random() < 0.1,
            yaw=dice.uniform(-180, 180),
        )
        for _ in range(8):
            before, body = body, advance(game, terrain, body, keys)
            yield before, keys, body


def at_ledge(game, terrain, body):
    x, y, z = body.position
    steps = [(x + dx, y - 0.6, z + dz) for dx in (-0.35, 0, 0.35) for dz in (-0.35, 0, 0.35)]
    soles = ((*player_box(feet)[:4], y, player_box(feet)[5]) for feet in steps)
    return not all(obstructed(game, terrain, sole) for sole in soles)


def known_difference(game, terrain, before, keys, after):
    """Why prismarine is not the game in this tick, if it is not."""
    x, y, z = before.position

    def slippery(depth, dx=0.0, dz=0.0):
        return game.name(terrain.state(cell_of((x + dx, y - depth, z + dz)))) == "ice"

    def wet(low, high):
        cells = cells_between(
            cell_of((x - 0.299, y + low, z - 0.299)), cell_of((x + 0.299, y + high, z + 0.299))
        )
        return any(game.has(terrain.state(cell), flags.WATER) for cell in cells)

    if after.in_water != wet(0.401, 1.399):
        return "it looks for water only from 0.4 above the feet"
    if after.in_water and (keys.sprint or keys.sneak):
        return "it neither sprints nor sinks by sneaking in water"
    corners = [slippery(0.500001, dx, dz) for dx in (-0.3, 0.3) for dz in (-0.3, 0.3)]
    if before.on_ground and len({slippery(1), *corners}) > 1:
        return "it takes friction from 1 below the centre, not 0.5 below in the bearing column"
    if keys.sneak and before.on_ground and at_ledge(game, terrain, before):
        return "it finds ledges by whole cells, and holds a body back from them even in a jump"
    x1, y1, z1 = after.position
    if abs(z1 - z) > abs(x1 - x) and obstructed(game, terrain, player_box((x1, y1, z))):
        return "it always moves along x first, and the game along the faster axis"
    return None


@pytest.mark.parametrize("seed", [1, 2])
def test_random_walks(game, seed):
    dice = random.Random(seed)
    blocks = rough_ground(dice)
    terrain = ground(game, blocks)
    ticks = [tick for _ in range(25) for tick in walk(game, terrain, dice)]
    request = {
        "blocks": [(*cell, state_of(game, text)) for cell, text in blocks.items()],
        "air": game.state("air"),
        "floor": game.state("stone"),
        "ticks": [
            {
                "position": before.position,
                "velocity": before.velocity,
                "onGround": before.on_ground,
                "jumpWait": before.jump_wait,
                "yaw": keys.yaw,
                "keys": {
                    k: getattr(keys, k) for k in ("forward", "left", "jump", "sprint", "sneak")
                },
            }
            for before, keys, _ in ticks
        ],
    }
    run = subprocess.run(
        [node(), PEERS / "physics_walk.js"],
        input=json.dumps(request),
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    agreed, wrong = Counter(), []
    for (before, keys, after), theirs in zip(ticks, json.loads(run.stdout), strict=True):
        position, velocity, on_ground = theirs
        gap = max(math.dist(position, after.position), math.dist(velocity, after.velocity))
        if gap < TOLERANCE and on_ground == after.on_ground:
            x, y, z = after.position
            underfoot = game.name(terrain.state(cell_of((x, y - 0.01, z))))
            agreed[
                "water" if after.in_water else "ladder" if after.contact & CLIMBING else underfoot
            ] += 1
        elif not known_difference(game, terrain, before, keys, after):
            wrong.append((before, keys, after, theirs))
    assert wrong == []
    assert (
        min(agreed[kind] for kind in ("stone", "oak_slab", "oak_stairs", "ice", "ladder", "water"))
        > 40
    )
    assert agreed.total() > 0.7 * len(ticks)
