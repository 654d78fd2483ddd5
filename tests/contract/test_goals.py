"""Goals move on evidence from the world, or on the model's stated judgment, and nothing else."""

import pytest

from blockwright.core.agent import goals
from tests.contract.play import commands, craft, events, refusal, say, wait

LOGS = {"do": "Get logs", "verify": [{"inv": {"oak_log": ">=1"}}]}
PLANKS = {"do": "Make planks", "verify": [{"inv": {"oak_planks": ">=4"}}]}
VIEW = {"do": "Choose a site", "judgment": "Is the view good?"}


def add(scene, *plan):
    return say(scene, "mc_goal", add={"text": "Settle", "plan": list(plan)})


def reached(scene):
    return scene.call("mc_goal").data["goals"][0]["reached"]


def test_a_goal_needs_a_plan_whose_steps_can_each_be_known(scene):
    assert refusal(scene, "mc_goal", add={"text": "Win"})[1] == "add.plan is required."
    for step, reason in (
        ({"do": "Win"}, "exactly one of verify, judgment"),
        ({"do": "Go", "verify": [{"near": ["~5", "~", "~"]}]}, 'cannot use "~"'),
    ):
        assert reason in refusal(scene, "mc_goal", add={"text": "Win", "plan": [step]})[1]


def test_the_listing_shows_what_the_next_step_lacks(scene):
    assert add(scene, LOGS, VIEW).splitlines() == [
        'Goal 1, 0/2: "Settle"',
        '  1. next: "Get logs" The bag has 0 oak_log, not >=1.',
        '  2. later: "Choose a site"',
    ]


def test_steps_are_met_in_order_and_only_a_change_is_an_event(scene):
    add(scene, LOGS, PLANKS)
    scene.give({"oak_planks": 4})
    scene.run(40)
    assert reached(scene) == 0
    scene.give({"oak_log": 1})
    scene.run(100)
    assert events(scene, "event") == ['Goal 1 is at 2/2; close it with mc_goal {"done":1}.']


def test_a_tasks_end_has_the_evidence_read_at_once(scene):
    scene.give({"oak_log": 1})
    add(scene, PLANKS, VIEW)
    scene.call("mc_do", steps=[craft("oak_planks", 4)], wait=10)
    assert events(scene, "event") == ["Goal 1 is at 1/2."]


def test_a_step_whose_material_the_next_has_used_stays_met(scene):
    scene.give({"oak_log": 1})
    add(scene, LOGS, PLANKS)
    scene.do(craft("oak_planks", 4))
    scene.run(60)
    assert say(scene, "mc_goal", done=1) == 'Goal 1 is done: "Settle"'
    assert say(scene, "mc_goal") == "No goals."


def test_evidence_that_is_lost_takes_the_goal_back(scene):
    scene.give({"oak_log": 1})
    add(scene, LOGS)
    scene.command("clear Wright")
    assert refusal(scene, "mc_goal", done=1)[0] == "CONFLICT"
    scene.run(20)
    assert events(scene, "event") == [
        'Goal 1 fell back: step 1, "Get logs", no longer holds. The bag has 0 oak_log, not >=1.'
    ]


def test_only_a_judgment_can_be_declared_in_its_turn_and_it_can_be_taken_back(scene):
    add(scene, LOGS, VIEW)
    first, second = ({"goal": 1, "step": step} for step in (1, 2))
    assert "cannot be declared" in refusal(scene, "mc_goal", milestone=first)[1]
    assert "Steps go in order" in refusal(scene, "mc_goal", milestone=second)[1]
    scene.give({"oak_log": 1})
    assert say(scene, "mc_goal", milestone=second).startswith("Goal 1, 2/2")
    assert say(scene, "mc_goal", reopen=second).startswith("Goal 1, 1/2")


def test_unloaded_evidence_neither_takes_a_goal_back_nor_lets_it_be_done(scene):
    add(scene, {"do": "Floor", "verify": [{"at": [0, 63, 0], "is": "stone"}]})
    scene.command("tp Wright 400 64 0")
    scene.run(60)
    assert reached(scene) == 1
    assert "is not loaded" in refusal(scene, "mc_goal", done=1)[1]


PEN = [[2, 64, 2], [6, 66, 6]]


@pytest.mark.parametrize(
    ("evidence", "command"),
    [
        ({"near": [9, 64, 0], "within": 2}, "tp Wright 8 64 0"),
        ({"box": PEN, "entities": {"cow": ">=1"}}, "summon cow 4 64 4"),
        ({"box": PEN, "drops": {"egg": 2}}, 'summon item 4 64 4 {Item:{id:"egg",count:2}}'),
        ({"health": "<=18"}, "damage Wright 2"),
        ({"box": PEN, "count": {"torch": 1}}, "setblock 3 64 3 torch"),
    ],
)
def test_each_kind_of_evidence_is_read_from_the_world(scene, evidence, command):
    assert add(scene, {"do": "It", "verify": [evidence]}).startswith("Goal 1, 0/1")
    commands(scene, command)
    scene.run(2)
    assert reached(scene) == 1


def test_goals_survive_a_restart_and_a_number_is_never_used_again(scene):
    add(scene, VIEW)
    add(scene, VIEW)
    scene.call("mc_goal", milestone={"goal": 1, "step": 1})
    scene.call("mc_goal", drop=2)
    scene.crash()
    assert reached(scene) == 1 and add(scene, VIEW).startswith("Goal 3")


def test_stale_goals_are_mentioned_once_and_only_after_three_finished_tasks(scene, monkeypatch):
    assert goals.STALE_TICKS == 54_000
    monkeypatch.setattr(goals, "STALE_TICKS", 200)
    add(scene, VIEW)
    for _ in range(2):
        scene.do(wait(6))
    assert events(scene, "event") == []
    scene.do(wait(1))
    scene.run(500)
    [notice] = events(scene, "event")
    assert notice.startswith("The goals have not been touched") and '1, "Settle"' in notice
