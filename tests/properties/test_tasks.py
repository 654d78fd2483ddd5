"""What holds for any steps, on any ground, at any latency."""

import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import settings as tries
from hypothesis import strategies as st

from blockwright.core.base.facts import StepEnded, TaskAccepted, TaskEnded
from blockwright.core.narration import receipts
from blockwright.journal import strategies
from blockwright.journal.kit import Scene
from tests.properties.worlds import Holdings, finished, settings, staged

# In half planks. Recipes and digging move these between forms, and never change their sum.
CHERRY = {"cherry_log": 8, "cherry_planks": 2, "cherry_slab": 1, "cherry_door": 4}
TABLE = 8
YIELDS = {"cherry_planks": 4, "cherry_slab": 6, "cherry_door": 3, "crafting_table": 1}
DIGS, PLACINGS = ("mined", "cleared"), ("placed", "scaffolded")


def claimed(receipt, *deeds):
    return sum(
        (
            Counter(outcome.tally.deeds.get(deed, {}))
            for outcome in receipt.outcomes
            for deed in deeds
        ),
        Counter(),
    )


def worth(held):
    things = held.items + held.blocks
    return {
        "wood": TABLE * things["crafting_table"] + sum(n * things[k] for k, n in CHERRY.items()),
        "wool": things["white_wool"],
        "iron": things["raw_iron"] + things["iron_ingot"],
        "gear": [things[tool] for tool in strategies.TOOLS],
    }


def assert_claims_no_more_than_happened(step, receipt, before, after):
    dug, placed = claimed(receipt, *DIGS), claimed(receipt, *PLACINGS)
    for block in ("cherry_log", "cherry_planks", "white_wool", "stone", "crafting_table"):
        gone = before.blocks[block] - after.blocks[block]
        assert dug[block] <= gone + placed[block], block
        assert placed[block] <= dug[block] - gone, block
    for item, count in claimed(receipt, "made").items():
        assert count <= after.items[item] - before.items[item] + placed[item], item
    for item, count in claimed(receipt, "moved_in").items():
        assert count <= after.bag[item] - before.bag[item] + placed[item], item
    if step["skill"] in ("toss", "stow"):
        for item, count in claimed(receipt, "moved_out").items():
            elsewhere = [held.dropped[item] + held.stored[item] for held in (before, after)]
            assert count <= elsewhere[1] - elsewhere[0], item


def assert_done_is_true(step, scene, before, after):
    gained = after.bag - before.bag
    match step:
        case {"skill": "goto" | "tunnel", "at": [x, y, z]}:
            assert math.dist(after.position, (x + 0.5, y, z + 0.5)) <= 3
        case {"skill": "craft" | "take", "item": item, "count": count}:
            assert gained[item] >= count
        case {"skill": "collect", "block": block, "count": count}:
            assert gained["cobblestone" if block == "stone" else block] >= count
        case {"skill": "build", "material": block, "anchors": anchors}:
            assert [scene.block(tuple(cell)) for cell in anchors] == [block] * len(anchors)
        case {"skill": "stow", "item": item, "count": count}:
            assert (after.stored - before.stored)[item] == count
        case {"skill": "toss", "item": item, "count": count}:
            assert (after.dropped - before.dropped)[item] == count


@tries(max_examples=tries().max_examples // 4)
@given(settings(strategies.steps))
def test_a_receipt_never_claims_more_than_the_server_holds(setting):
    scene, (step,) = staged(setting), setting["steps"]
    before = Holdings(scene, setting)
    receipt = finished(scene, scene.submit(step))
    after = Holdings(scene, setting)

    assert_claims_no_more_than_happened(step, receipt, before, after)
    for item, count in receipt.outcomes[0].tally.net.items():
        assert count <= after.bag[item] - before.bag[item], item
    if receipt.status == "done":
        assert_done_is_true(step, scene, before, after)
    assert scene.violations() == []


@tries(max_examples=tries().max_examples // 8)
@given(settings(strategies.steps, most=3), st.none() | strategies.interruptions())
def test_items_are_conserved(setting, interruption):
    scene = staged(setting)
    before = Holdings(scene, setting)
    task = scene.submit(*setting["steps"])
    if interruption:
        interruption.strike(scene, task)
    finished(scene, task)

    assert worth(Holdings(scene, setting)) == worth(before)


@tries(max_examples=tries().max_examples // 8)
@given(settings(strategies.plannable_steps, most=2), st.sampled_from(["mc_do", "mc_scout"]))
def test_a_dry_run_changes_nothing(setting, tool):
    # Water spreads by itself, so the comparison is with a twin that was given no task.
    scene, twin = staged(setting), staged(setting)
    memory = scene.driver.state.mind.memory
    reply = scene.call(tool, steps=[step | {"dryRun": True} for step in setting["steps"]])
    receipt = finished(scene, reply.data["task"])
    twin.run(scene.ticks - twin.ticks)

    assert vars(Holdings(scene, setting)) == vars(Holdings(twin, setting))
    assert scene.driver.state.mind.memory == memory
    assert [outcome.tally.deeds for outcome in receipt.outcomes] == [{}] * len(setting["steps"])


@tries(max_examples=tries().max_examples // 8)
@given(
    settings(strategies.steps, most=3),
    st.lists(strategies.interruptions(within_ticks=40), max_size=3),
)
def test_every_task_ends_exactly_once(setting, interruptions):
    scene, steps = staged(setting), setting["steps"]
    tasks = [scene.submit(*steps), scene.submit(steps[0], queue="append")]
    for interruption in interruptions:
        interruption.strike(scene, *tasks)
    for task in tasks:
        finished(scene, task)
    told = receipts_of(scene, tasks)
    scene.crash()
    scene.run(20)
    scene.sync()

    for kind in (TaskAccepted, TaskEnded):
        assert sorted(fact.task for fact in scene.facts if isinstance(fact, kind)) == [1, 2]
    ended = Counter((fact.task, fact.step) for fact in scene.facts if isinstance(fact, StepEnded))
    assert set(ended.values()) <= {1}
    assert receipts_of(scene, tasks) == told


def receipts_of(scene, tasks):
    return [receipts.receipt(scene.driver.words, scene.driver.state.mind, task) for task in tasks]


@tries(max_examples=tries().max_examples // 4)
@given(
    settings(strategies.consuming_steps),
    st.lists(strategies.interruptions(within_ticks=40), min_size=1, max_size=2),
)
def test_an_interruption_never_repeats_a_consuming_step(setting, interruptions):
    scene, (step,) = staged(setting), setting["steps"]
    before = Holdings(scene, setting)
    task = scene.submit(step)
    for interruption in interruptions:
        interruption.strike(scene, task)
    finished(scene, task)
    assert_done_at_most_once(step, before, Holdings(scene, setting))


@pytest.mark.parametrize("kind", ["pause", "crash", "crash_alone"])
@pytest.mark.parametrize(
    ("step", "left"),
    [
        (
            {"skill": "craft", "item": "cherry_planks", "count": 8},
            {"cherry_log": 6, "cherry_planks": 8},
        ),
        ({"skill": "toss", "item": "cherry_log", "count": 3}, {"cherry_log": 5}),
        ({"skill": "stow", "item": "cherry_log", "count": 3}, {"cherry_log": 5}),
        ({"skill": "build", "material": "cherry_log", "anchors": [[2, 64, 2]]}, {"cherry_log": 7}),
    ],
    ids=["craft", "toss", "stow", "build"],
)
def test_a_step_interrupted_at_each_of_its_ticks_happens_exactly_once(step, left, kind):
    for tick in range(60):
        scene = Scene.flat(latency_ms=50)
        scene.give({"cherry_log": 8})
        scene.command("setblock 2 64 0 chest")
        task = scene.submit(step)
        scene.run(tick)
        if scene.driver.state.mind.tasks[task].ended:
            break
        strategies.Interruption(kind, 0).strike(scene, task)
        status, held = finished(scene, task).status, Counter(scene.items())
        if step["skill"] == "craft":
            # A server drops what is in the grid when the connection is lost.
            held += Counter(scene.drops())
        assert (status, held) == ("done", left), f"at tick {tick}"
    assert 1 < tick < 59


def assert_done_at_most_once(step, before, after):
    spent = before.bag - after.bag
    match step:
        case {"skill": "craft", "item": item, "count": count}:
            made = (after.items + after.blocks)[item] - (before.items + before.blocks)[item]
            assert made <= math.ceil(count / YIELDS[item]) * YIELDS[item]
        case {"skill": "toss" | "stow", "item": item, "count": count}:
            assert spent[item] <= count
        case {"skill": "smelt", "count": count}:
            assert spent["raw_iron"] <= count
            assert spent["coal"] <= 1
        case {"skill": "build", "material": block, "anchors": anchors}:
            assert spent[block] <= len(anchors)
