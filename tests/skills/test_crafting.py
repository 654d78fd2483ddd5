from blockwright.core.sandbox import truth
from tests.skills.scenes import arrange, lose_once

TABLE = "setblock 2 64 0 crafting_table"
PICKAXES = "give @p cobblestone 15", "give @p stick 10"


def craft(scene, item, count=1):
    return scene.do({"skill": "craft", "item": item, "count": count})


def assert_bag_agrees(scene):
    scene.run(10)
    assert tuple(truth.slots(scene.server, "Wright")) == scene.driver.state.world.bag.slots
    assert not truth.unstowed(scene.server, "Wright")


def test_five_pickaxes_while_something_else_is_picked_up(scene):
    arrange(scene, TABLE, *PICKAXES)
    task = scene.submit({"skill": "craft", "item": "stone_pickaxe", "count": 5})
    scene.run(4)
    scene.command("give @p feather")
    assert scene.finish(task).status == "done"
    assert scene.items() == {"stone_pickaxe": 5, "feather": 1}
    assert_bag_agrees(scene)


def test_a_lost_result_click_is_made_good(scene):
    arrange(scene, TABLE, *PICKAXES)
    lost = lose_once(scene, "window_click", lambda click: click["slot"] == 0)
    assert craft(scene, "stone_pickaxe", 5).status == "done"
    assert len(lost) == 2 and scene.items() == {"stone_pickaxe": 5}
    assert_bag_agrees(scene)


def test_any_planks_make_a_table_and_mixed_ones_a_chest(scene):
    planks = "jungle_planks 4", "birch_planks 3", "spruce_planks 3", "cherry_planks 2"
    arrange(scene, f"give @p {planks[0]}")
    assert craft(scene, "crafting_table").status == "done"
    arrange(scene, *(f"give @p {stack}" for stack in planks[1:]))
    assert (craft(scene, "chest").status, scene.items()) == ("done", {"chest": 1})


def test_a_birch_door_is_three_birch_planks_short(scene):
    arrange(scene, TABLE, "give @p birch_planks 3", "give @p spruce_planks 3")
    receipt = craft(scene, "birch_door")
    assert receipt.status == "blocked" and "Lacking 3 birch_planks" in receipt.text


def test_makes_what_it_can_and_says_what_is_lacking(scene):
    arrange(scene, "give @p oak_log 2")
    receipt = craft(scene, "oak_planks", 16)
    assert (receipt.status, scene.items()) == ("partial", {"oak_planks": 8})


def test_more_than_a_stack_from_several_stacks(scene):
    arrange(scene, "give @p oak_planks 150")
    assert craft(scene, "stick", 280).status == "done"
    assert scene.items() == {"stick": 280, "oak_planks": 10}


def test_a_cake_gives_its_buckets_back(scene):
    stacks = "milk_bucket 3", "sugar 2", "egg 1", "wheat 3"
    arrange(scene, TABLE, *(f"give @p {stack}" for stack in stacks))
    assert (craft(scene, "cake").status, scene.items()) == ("done", {"cake": 1, "bucket": 3})
    assert_bag_agrees(scene)


def test_a_grid_makes_whatever_the_server_offers(scene):
    arrange(scene, "give @p charcoal", "give @p stick")
    assert scene.do({"skill": "craft", "grid": [["charcoal"], ["stick"]]}).status == "done"
    assert scene.items() == {"torch": 4}


def test_walks_to_a_table_in_sight(scene):
    arrange(scene, "setblock 14 64 5 crafting_table", *PICKAXES)
    assert craft(scene, "stone_pickaxe").status == "done"


def test_without_a_table_it_says_so(scene):
    arrange(scene, *PICKAXES)
    receipt = craft(scene, "stone_pickaxe")
    assert receipt.status == "blocked" and "crafting_table" in receipt.text


def test_smelts_with_its_own_furnace_and_just_enough_fuel(scene):
    arrange(scene, "give @p furnace", "give @p raw_iron 5", "give @p oak_planks 9")
    receipt = scene.do(
        {"skill": "smelt", "input": "raw_iron", "fuel": "planks", "count": 3},
        {"skill": "wait", "seconds": 31},
        {"skill": "take", "item": "iron_ingot", "count": 3},
    )
    assert receipt.status == "done"
    assert scene.items() == {"iron_ingot": 3, "raw_iron": 2, "oak_planks": 7}


def test_logs_burn_as_fuel_for_logs(scene):
    arrange(scene, "setblock 2 64 0 furnace", "give @p oak_log 5")
    smelt = {"skill": "smelt", "input": "oak_log", "fuel": "oak_log", "count": 3}
    take = {"skill": "take", "at": [2, 64, 0], "all": True}
    assert scene.do(smelt, {"skill": "wait", "seconds": 31}, take).status == "done"
    assert scene.items() == {"charcoal": 3}


def test_some_logs_are_kept_back_for_the_fire(scene):
    arrange(scene, "setblock 2 64 0 furnace", "give @p oak_log 5")
    receipt = scene.do({"skill": "smelt", "input": "oak_log", "fuel": "oak_log", "count": 5})
    assert receipt.status == "partial" and "Only 3 of 5" in receipt.text
    scene.run(620)
    assert truth.contents(scene.server, (2, 64, 0)) == {"charcoal": 3}


def test_too_little_fuel_is_partial(scene):
    arrange(scene, "setblock 2 64 0 furnace", "give @p sand 8", "give @p stick 2")
    receipt = scene.do({"skill": "smelt", "input": "sand", "fuel": "stick"})
    assert receipt.status == "partial" and "fuel" in receipt.text
    assert "Due in" not in receipt.text


def test_a_second_load_goes_to_the_furnace_that_is_free(scene):
    arrange(scene, "fill 2 64 0 2 64 1 furnace", "give @p sand", "give @p beef", "give @p coal 2")
    loads = ({"skill": "smelt", "input": item, "fuel": "coal"} for item in ("sand", "beef"))
    assert scene.do(*loads).status == "done"
    held = [truth.contents(scene.server, (2, 64, z)) for z in (0, 1)]
    assert held == [{"sand": 1}, {"beef": 1}]


def test_stone_is_refused_as_fuel(scene):
    arrange(scene, "give @p furnace", "give @p sand", "give @p stone")
    assert scene.do({"skill": "smelt", "input": "sand", "fuel": "stone"}).status == "blocked"
    assert scene.items() == {"furnace": 1, "sand": 1, "stone": 1}
