"""Bent syntax is accepted and noted; real mistakes are refused by name."""

import pytest

from blockwright.journal.kit import Scene
from tests.contract.play import craft, goto, refusal, say, settled, wait


@pytest.fixture(scope="module")
def idle():
    return settled(Scene.flat())


def noted(scene, **arguments):
    return say(scene, "mc_do", **arguments).partition("\n")[2]


def test_a_step_that_needs_no_change_is_not_echoed(scene):
    step = {"skill": "build", "material": "stone", "on": [{"at": [1, 63, 1], "face": "up"}]}
    assert noted(scene, steps=[step, craft("stick", expect={"has": {"item": "stick"}})]) == ""


def test_null_in_an_unused_field_is_ignored_and_noted(scene):
    step = goto(1, 64, 1, item=None, expect={"near": [1, 64, 1], "has": None})
    assert noted(scene, steps=[step], queue=None) == (
        "Step 1: Ignored as null: item.\nIgnored as null: queue."
    )


def test_a_chinese_name_is_read_as_its_id(scene):
    assert noted(scene, steps=[craft("木棍")]) == 'Step 1: item "木棍" was read as "stick".'


def test_a_fraction_in_a_place_is_noted_not_silently_cut(scene):
    assert noted(scene, steps=[goto(1.7, 64, -0.5)]) == (
        "Step 1: at [1.7,64,-0.5] was read as [1,64,-1]."
    )


def test_many_changes_are_counted_past_the_first_eight(scene):
    assert noted(scene, steps=[wait("1")] * 11).endswith("read as 1.0. (3 more such changes)")


def test_a_check_notes_only_the_part_that_was_bent(idle):
    checks = [{"at": [0, 63, 0], "is": "stone"}] * 9 + [{"at": [0, 63, 0], "is": "Stone"}]
    assert say(idle, "mc_check", checks=checks) == (
        'holds: 10 of 10.\nchecks[9].is "Stone" was read as "stone".'
    )
    assert say(idle, "mc_check", checks='{"inv": {"dirt": 0}}') == (
        "holds: 1 of 1.\nchecks was read from a JSON string. checks was read as a list of one."
    )


def box(skill, far, **more):
    return {"skill": skill, "shape": "box", "anchors": [[0, 0, 0], far], **more}


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ({"skill": "gotto"}, 'skill is "gotto": there is no such skill. Nearest valid: goto'),
        ({"skill": "goto"}, "at is required."),
        ({"skill": "goto", "att": [0, 0, 0]}, "there is no such field. Nearest valid: at."),
        ({"skill": "goto", "at": "hom"}, "there is no such mark in this dimension."),
        (craft("stick", 2305), "count is 2305: the most allowed is 2304."),
        (craft("stick", True), "count is true: it must be a number."),
        (craft("stick", 1.5), "count is 1.5: it must be a whole number."),
        (craft("stick", grid=[["coal"]]), "give exactly one of item, grid."),
        (wait(1, needs=[2]), "needs is [2]: it may list only earlier steps"),
        (wait(1, expect={"block": "dirt"}), "it must be one of {has:{item,count}}"),
        ({"skill": "find", "target": "cow", "distance": 49}, "limited to 48 without a direction"),
        ({"skill": "find", "target": "cow", "direction": "nort"}, "Nearest valid: north."),
        ({"skill": "build", "material": "torch[lit=true]", "anchors": [[0, 0, 0]]}, "no such item"),
        ({"skill": "build", "material": "dirt", "on": [{"at": [0, 0, 0], "face": "left"}]}, "up"),
        (box("build", [256, 0, 0], material="dirt"), "over the limit of 256 cells"),
        (box("excavate", [7, 7, 8]), "over the limit of 512 cells"),
        (box("probe", [31, 15, 16]), "over the limit of 8192 cells"),
        (box("probe", [1, 1, 1]) | {"shape": "arc"}, "takes 3 anchors"),
        (box("probe", [1, 1, 1]) | {"shape": "rect"}, "must share x, y or z"),
    ],
)
def test_one_bad_step_rejects_the_task_and_is_named(idle, step, reason):
    code, text = refusal(idle, "mc_do", steps=[goto(3, 64, 0), step])
    assert code == "BAD_REQUEST" and text.startswith("Step 2: ") and reason in text
    assert idle.call("mc_queue").data["tasks"] == []


def test_the_limits_on_steps_and_on_waiting_are_named(idle):
    many = refusal(idle, "mc_do", steps=[wait(1)] * 65)
    assert many == ("LIMIT_EXCEEDED", "65 steps is over the limit of 64 a task.")
    assert refusal(idle, "mc_wait", timeout=46)[1] == "timeout is 46: the most allowed is 45."


def test_an_unknown_tool_gets_the_nearest(idle):
    code, text = refusal(idle, "mc_bagg")
    assert code == "NOT_FOUND" and "Nearest valid: mc_bag" in text
