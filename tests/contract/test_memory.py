"""Marks, policy and the container ledger, for each world."""

from msgspec.structs import replace

from blockwright.core.base.exchange import Configured
from tests.contract.play import commands, events, look, refusal, say, ticks_until_woken

HOME = {"name": "home", "pos": [6, 64, 0], "kind": "home"}


def marks(scene):
    return [mark["name"] for mark in scene.call("mc_map").data["marks"]]


def rejoin_as_world(scene, name):
    scene.simulation.feed(Configured(replace(scene.config, world_name=name)))
    scene.simulation.disconnect()
    scene.join()


def test_a_mark_is_a_place_for_any_step_and_shows_in_the_snapshot(scene):
    assert say(scene, "mc_map", set=[HOME]) == 'Set in overworld: "home" home [6,64,0] (6 east)'
    assert 'Marks: "home" 6 east.' in look(scene)
    scene.do({"skill": "goto", "at": "home"})
    assert int(scene.position()[0]) == 6


def test_marks_are_renamed_and_dropped_and_a_bad_call_changes_nothing(scene):
    scene.call("mc_map", set=[HOME, {"name": "here"}])
    scene.call("mc_map", rename={"from": "here", "to": "there"})
    code, text = refusal(scene, "mc_map", drop=["there", "hom"])
    assert code == "NOT_FOUND" and "Nearest valid: home" in text
    assert refusal(scene, "mc_map", rename={"from": "there", "to": "home"})[0] == "CONFLICT"
    assert marks(scene) == ["home", "there"]
    scene.call("mc_map", drop=["home"])
    assert marks(scene) == ["there"]


def test_a_mark_in_another_dimension_has_no_bearing_and_is_no_place_here(scene):
    scene.call("mc_map", set=[HOME | {"dimension": "the_nether"}])
    assert say(scene, "mc_map") == '1 marks.\n"home" home [6,64,0] (the_nether)'
    assert (
        "no such mark in this" in refusal(scene, "mc_do", steps={"skill": "goto", "at": "home"})[1]
    )
    assert "the_nether" in refusal(scene, "mc_map", set=[HOME | {"dimension": "nether"}])[1]
    assert "three numbers" in refusal(scene, "mc_map", set={"name": "a", "dimension": "the_end"})[1]


def test_a_mark_for_a_chest_is_verified_when_it_is_set(scene):
    mark = {"name": "store", "pos": [3, 64, 0], "kind": "chest"}
    assert "There is no chest at the mark" in say(scene, "mc_map", set=[mark])
    scene.command("setblock 3 64 0 barrel")
    assert "There is no" not in say(scene, "mc_map", set=[mark])


def test_standing_in_a_marked_danger_zone_is_told(scene):
    scene.call("mc_map", set=[{"name": "pit", "pos": [5, 64, 0], "kind": "danger", "radius": 6}])
    assert 'inside the danger zone that you marked "pit"' in look(scene)


def test_a_death_is_placed_by_the_nearest_mark(scene):
    scene.call("mc_map", set=[HOME, {"name": "far", "pos": [0, 64, 40]}])
    scene.command("kill Wright")
    assert 'From the mark "home", that is 6 west.' in say(scene, "mc_wait")


def test_a_world_has_at_most_256_marks(scene):
    scene.call("mc_map", set=[{"name": f"m{number}"} for number in range(256)])
    assert refusal(scene, "mc_map", set=[HOME]) == (
        "LIMIT_EXCEEDED",
        "A world has at most 256 marks.",
    )


def test_each_world_has_its_own_memory_which_is_there_on_return(scene):
    scene.call("mc_map", set=[HOME])
    scene.call("mc_policy", travel="dig")
    rejoin_as_world(scene, "elsewhere")
    assert 'world "elsewhere"' in say(scene, "mc_bag")
    assert marks(scene) == [] and "travel auto" in say(scene, "mc_policy")
    rejoin_as_world(scene, None)
    assert marks(scene) == ["home"] and "travel dig" in say(scene, "mc_policy")


def test_a_task_is_not_resumed_in_another_world(scene):
    scene.submit({"skill": "wait", "seconds": 9})
    scene.call("mc_queue", action="pause")
    rejoin_as_world(scene, "elsewhere")
    assert refusal(scene, "mc_queue", action="resume")[1].startswith("#1 belongs to another world")


def test_policy_lists_all_six_and_takes_no_task_number(scene):
    assert say(scene, "mc_policy", scaffold=[], lightWhen="anywhere") == (
        "Policy: scaffold nothing; light torch; lightWhen anywhere; travel auto; "
        "reserve nothing; fight armed."
    )
    assert scene.call("mc_queue").data["tasks"] == [] and "Policy" not in look(scene)


def test_policy_refuses_a_scaffold_that_would_not_hold(scene):
    assert "safe to stand on" in refusal(scene, "mc_policy", scaffold=["dirt", "sand"])[1]
    assert "cannot be placed" in refusal(scene, "mc_policy", light=["stick"])[1]


def test_marks_and_policy_survive_a_restart_but_fight_does_not(scene):
    scene.call("mc_map", set=[HOME])
    scene.call("mc_policy", reserve=["iron_pickaxe"], fight="off")
    scene.crash()
    first = say(scene, "mc_bag")
    assert "Kept from earlier" in first and "reserve iron_pickaxe; fight armed." in first
    assert marks(scene) == ["home"] and "Kept" not in say(scene, "mc_bag")


def test_a_reserved_tool_is_spared_unless_no_other_yields_the_drop(scene):
    scene.give({"iron_pickaxe": 1, "golden_pickaxe": 1})
    scene.call("mc_policy", reserve=["golden_pickaxe"])
    commands(scene, "setblock 2 64 0 coal_ore", "setblock 0 64 2 diamond_ore")
    assert "reserved" not in scene.do({"skill": "collect", "block": "coal_ore"}).text
    assert "golden_pickaxe (32 uses left)" in say(scene, "mc_bag")
    scene.call("mc_policy", reserve=["iron_pickaxe"])
    assert "reserved iron_pickaxe" in scene.do({"skill": "collect", "block": "diamond_ore"}).text
    assert scene.items()["diamond"] == 1


def test_a_chest_is_not_said_to_hold_anything_until_it_has_been_opened(scene):
    commands(scene, "setblock 2 64 0 chest", "item replace block 2 64 0 container.0 with coal 9")
    assert "Not opened yet: [2,64,0]." in look(scene) and "coal" not in look(scene)
    scene.do({"skill": "take", "item": "coal", "count": 2})
    scene.command("item replace block 2 64 0 container.1 with diamond")
    scene.crash()
    assert "The chest at [2,64,0] last held 7 coal." in look(scene)
    assert "Not opened" not in look(scene)
    scene.command("tp Wright 30 64 0")
    assert "last held" not in look(scene)


def test_opening_either_half_of_a_double_chest_opens_both(scene):
    commands(scene, *(f"setblock {x} 64 2 chest[type={t}]" for x, t in ((0, "left"), (1, "right"))))
    scene.give({"dirt": 1})
    scene.do({"skill": "stow", "item": "dirt"})
    assert "last held 1 dirt" in look(scene) and "Not opened" not in look(scene)


def test_a_container_that_is_seen_to_be_gone_leaves_the_ledger(scene):
    scene.command("setblock 2 64 0 chest")
    scene.give({"dirt": 1})
    scene.do({"skill": "stow", "item": "dirt"})
    scene.command("setblock 2 64 0 air")
    scene.run(20)
    scene.command("setblock 2 64 0 chest")
    assert "Not opened yet" in look(scene) and "last held" not in look(scene)


def test_excavating_leaves_a_container_and_says_so(scene):
    commands(scene, "fill 2 64 0 3 64 0 dirt", "setblock 2 64 0 chest")
    receipt = scene.do({"skill": "excavate", "shape": "line", "anchors": [[2, 64, 0], [3, 64, 0]]})
    assert "There is a chest at [2,64,0]" in receipt.text
    assert (scene.block((2, 64, 0)), scene.block((3, 64, 0))) == ("chest", "air")


def test_a_furnaces_timer_survives_a_restart_wakes_nobody_and_fetches_nothing(scene):
    scene.command("setblock 2 64 0 furnace")
    scene.give({"raw_iron": 2, "coal": 2})
    scene.do({"skill": "smelt", "input": "raw_iron", "fuel": "coal"})
    scene.crash()
    snapshot = look(scene)
    assert "last had input: 2 raw_iron; fuel: " in snapshot and "Due within 20s." in snapshot
    ticks, text = ticks_until_woken(scene, timeout=25)
    assert ticks == 500 and "The furnace at [2,64,0] should have finished." in text
    assert scene.contents((2, 64, 0))["iron_ingot"] == 2 and "iron_ingot" not in scene.items()
    scene.run(40)
    assert events(scene) == []
