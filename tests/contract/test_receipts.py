"""How steps depend on each other, how they are judged, and what their receipts say."""

import re

import pytest

from tests.contract.play import commands, craft, goto, refusal, say, untimed, wait

NO_LOGS = {"skill": "collect", "block": "oak_log"}


def ends(receipt):
    return [outcome.status for outcome in receipt.outcomes]


def stone_at(*anchors, **more):
    return {"skill": "build", "material": "stone", "anchors": list(anchors), **more}


def test_a_blocked_step_does_not_stop_an_unrelated_one_but_blocks_the_task(scene):
    receipt = scene.do(NO_LOGS, goto(3, 64, 0))
    assert (receipt.status, ends(receipt)) == ("blocked", ["blocked", "done"])


def test_a_step_is_skipped_when_the_step_that_was_to_supply_it_failed(scene):
    receipt = scene.do(NO_LOGS, craft("oak_planks"), craft("stick"))
    assert ends(receipt) == ["blocked", "skipped", "skipped"]
    assert "It needs oak_log from step 1, which did not succeed." in receipt.text


def test_a_family_name_supplies_its_members(scene):
    receipt = scene.do({"skill": "collect", "block": "log"}, craft("birch_planks"))
    assert ends(receipt) == ["blocked", "skipped"]


def test_a_causal_need_is_waived_when_the_bag_has_the_item_anyway(scene):
    scene.give({"oak_log": 1})
    assert ends(scene.do(NO_LOGS, craft("oak_planks"))) == ["blocked", "done"]


def test_an_explicit_need_is_never_waived(scene):
    scene.give({"oak_log": 1})
    receipt = scene.do(NO_LOGS, craft("oak_planks", needs=[1]))
    assert ends(receipt) == ["blocked", "skipped"] and scene.items() == {"oak_log": 1}


def test_empty_needs_make_a_step_independent(scene):
    assert ends(scene.do(NO_LOGS, craft("oak_planks", needs=[]))) == ["blocked", "blocked"]


def test_a_partial_step_satisfies_a_need_and_makes_the_task_partial(scene):
    scene.give({"stone": 1})
    receipt = scene.do(stone_at([2, 64, 0], [2, 64, 1]), wait(0.1, needs=[1]))
    assert (receipt.status, ends(receipt)) == ("partial", ["partial", "done"])


def test_a_task_of_no_ops_is_done(scene):
    receipt = scene.do(stone_at([2, 63, 0]), {"skill": "equip", "slot": "head"})
    assert (receipt.status, ends(receipt)) == ("done", ["noop", "noop"])


@pytest.mark.parametrize(
    ("step", "reading"),
    [
        (goto(3, 64, 0), "within 2 of [3,64,0] (is 0"),
        (goto(3, 0), "within 2 of [3,0] (is 0"),
        (craft("oak_planks", 4), "oak_planks >=4 in the bag (have 4)"),
        (stone_at([2, 64, 0]), "stone at [2,64,0] (is stone)"),
        ({"skill": "excavate", "shape": "line", "anchors": [[1, 63, 1]] * 2}, "air at [1,63,1]"),
        ({"skill": "tunnel", "at": [3, 64, 0]}, "within 0.6 of [3,64,0]"),
        ({"skill": "equip", "item": "oak_log"}, "holding oak_log (is oak_log)"),
    ],
)
def test_a_derived_expectation_is_shown_even_when_it_is_met(scene, step, reading):
    scene.give({"stone": 1, "oak_log": 1, "iron_pickaxe": 1})
    text = scene.do(step).text
    assert text.startswith("done") and f"Checked {reading}" in text and ": met." in text


def test_nothing_is_derived_for_relative_places_several_cells_armour_or_tossing(scene):
    scene.give({"stone": 3, "iron_helmet": 1})
    receipt = scene.do(
        {"skill": "equip", "item": "iron_helmet"},
        goto("~2", "~", "~"),
        stone_at([5, 64, 0], [5, 64, 1]),
        {"skill": "toss", "item": "stone"},
    )
    assert receipt.status == "done" and "Checked" not in receipt.text


def test_stock_in_the_bag_does_not_turn_a_failed_craft_into_a_success(scene):
    scene.give({"stick": 8})
    receipt = scene.do(craft("stick", 4))
    assert receipt.status == "blocked" and "stick >=4 in the bag (have 8): met." in receipt.text


def test_the_models_own_expectation_overrules_a_failure(scene):
    scene.give({"stick": 8})
    assert scene.do(craft("stick", expect={"has": {"item": "stick", "count": 4}})).status == "done"


@pytest.mark.parametrize(
    ("expect", "reading"),
    [
        ({"has": {"item": "coal", "count": 2}}, "coal >=2 in the bag (have 0)"),
        ({"near": [10, 64, 0], "within": 3}, "within 3 of [10,64,0] (is 10)"),
        ({"block": "dirt", "at": ["~", "~-1", "~"]}, "dirt at [0,63,0] (is stone)"),
        ({"holding": {"item": "torch"}}, "holding torch (is air)"),
    ],
)
def test_an_unmet_expectation_blocks_a_step_and_comes_first(scene, expect, reading):
    text = untimed(scene.do(wait(0.1, expect=expect)).text)
    assert text == f"blocked #1 Checked {reading}: NOT met. Waited 0.1s."


def test_the_models_own_expectation_overrules_a_partial_step(scene):
    scene.give({"stone": 1})
    step = stone_at([2, 64, 0], [2, 64, 1], expect={"block": "stone", "at": [2, 64, 1]})
    assert scene.do(step).status == "blocked"


def test_an_expectation_in_unloaded_land_is_unknown_and_changes_no_verdict(scene):
    receipt = scene.do(wait(0.1, expect={"block": "stone", "at": [900, 63, 0]}))
    assert receipt.status == "done" and "unknown, not loaded" in receipt.text


def test_an_interrupted_step_is_not_judged(scene):
    scene.submit(wait(60, expect={"near": [0, 64, 0]}))
    scene.run(5)
    assert "Checked" not in say(scene, "mc_stop")


def test_a_receipt_has_both_clock_times_the_time_queued_and_each_steps_time(scene):
    scene.submit(wait(5))
    lines = scene.finish(scene.submit(wait(2), wait(3))).text.splitlines()
    assert re.fullmatch(r"done #2 \[12:00:00-12:00:10, 10s, 5(\.\d)?s of it queued\]", lines[0])
    assert re.match(r"1\. done wait \(2(\.\d)?s\)", lines[1])
    assert re.match(r"2\. done wait \(3(\.\d)?s\)", lines[2])


def test_an_interruption_lists_six_steps_and_counts_the_rest(scene):
    scene.submit(*[wait(0.05)] * 8, wait(60), goto(1, 64, 1))
    scene.run(60)
    lines = untimed(say(scene, "mc_queue", action="cancel")).splitlines()
    assert lines[1] == "(3 earlier steps ended)" and lines[2].startswith("4. done")
    assert lines[7:] == ["9. interrupted wait", "1 not started, beginning with goto [1,64,1]."]


def test_an_interrupted_step_reports_what_the_server_has_confirmed(scene):
    scene.command("fill 2 64 -1 2 65 1 dirt")
    scene.submit({"skill": "excavate", "shape": "box", "anchors": [[2, 64, -1], [2, 65, 1]]})
    scene.run_until(lambda: scene.blocks((2, 64, -1), (2, 65, 1))["dirt"] == 4, 200)
    scene.run(3)
    assert "Mined 2 dirt." in say(scene, "mc_stop")


def test_a_blocked_receipt_gives_the_cause_then_the_scene_and_mc_blocked_keeps_both(scene):
    assert say(scene, "mc_blocked") == "No recent step was blocked."
    commands(scene, "fill -1 63 -1 1 66 1 bedrock hollow")
    for text in (scene.do(goto(20, 64, 0)).text, say(scene, "mc_blocked")):
        assert text.index("Sealed in") < text.index("You are at [0,64,0]; [20,64,0] is 20 east.")


def test_a_full_bag_is_named_as_the_obstacle(scene):
    scene.give({"dirt": 36 * 64})
    commands(scene, "setblock 2 64 0 chest", "item replace block 2 64 0 container.0 with coal 3")
    text = untimed(scene.do({"skill": "take", "item": "coal", "count": 3}).text)
    assert text.startswith("blocked #1 The bag is full.")


def test_a_long_receipt_is_paged_and_no_line_is_lost(scene):
    probe = {"skill": "probe", "shape": "box", "anchors": [[0, 60, 0], [2, 62, 2]]}
    pages = [say(scene, "mc_do", steps=[probe] * 40, wait=45)]
    total = int(re.search(r"\(page 1 of (\d+); for the next: mc_queue", pages[0])[1])
    pages += [say(scene, "mc_queue", page=number) for number in range(2, total + 1)]
    assert total > 2 and max(map(len, pages)) <= 8000
    assert "".join(pages).count("] stone.") == 40 * 27
    assert say(scene, "mc_queue", task=1, page=2) == pages[1]
    assert refusal(scene, "mc_queue", page=total + 1)[0] == "NOT_FOUND"
