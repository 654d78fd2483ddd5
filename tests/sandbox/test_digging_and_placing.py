import pytest

from blockwright.core.game.stacks import Stack
from blockwright.core.sandbox import truth
from blockwright.core.wire import nbt
from tests.sandbox.scripted import Stage

CELL, FLOOR = (2, 64, 0), (2, 63, 0)
START, ABORT, FINISH, DROP_STACK, DROP_ONE, SWAP = 0, 1, 2, 3, 4, 6
WEST = 4


@pytest.mark.parametrize(("ticks", "block"), [(103, "stone"), (105, "air")])
def test_stone_by_hand_breaks_at_seven_tenths_of_150_ticks(stage, ada, ticks, block):
    stage.command("setblock 2 64 0 stone")
    ada.dig(CELL, ticks)
    assert (stage.block(*CELL), stage.drops()) == (block, {})


def test_an_early_finish_is_acknowledged_first_and_breaks_at_full_time(stage, ada):
    stage.command("setblock 2 64 0 iron_ore", "give Ada iron_pickaxe")
    ada.dig(CELL, 2)
    stage.tick(11)
    assert ada.heard("acknowledge_player_digging")[-1] == {"sequenceId": 2}
    assert stage.block(*CELL) == "iron_ore"
    stage.tick(2)
    assert (stage.block(*CELL), stage.drops()) == ("air", {"raw_iron": 1})
    assert ada.truth("violations") == ["finished digging too early"]


def test_digging_in_the_air_is_five_times_as_slow(stage, ada):
    ada.send("flying", onGround=False)
    stage.command("setblock 2 64 0 dirt")
    ada.dig(CELL, 45)
    assert stage.block(*CELL) == "dirt"


def test_an_aborted_dig_cannot_be_finished(stage, ada):
    ada.dig_packet(START, FLOOR)
    ada.dig_packet(ABORT, FLOOR)
    stage.tick(160)
    ada.dig_packet(FINISH, FLOOR)
    assert stage.block(*FLOOR) == "stone"


def test_only_the_highest_sequence_is_acknowledged_and_after_the_blocks(stage, ada):
    stage.command("setblock 2 64 0 torch")
    ada.inbox.clear()
    ada.dig_packet(START, CELL)
    ada.dig_packet(ABORT, CELL)
    stage.tick()
    assert ada.heard("acknowledge_player_digging") == [{"sequenceId": 2}]
    assert ada.names().index("block_change") < ada.names().index("acknowledge_player_digging")


def test_a_negative_sequence_is_a_kick(ada):
    ada.send("use_item", hand=0, sequence=-1)
    assert ada.kicked == "disconnect.genericReason"


@pytest.mark.parametrize(("x", "block"), [(5, "air"), (6, "torch")])
def test_reach_ends_at_five_and_a_half(stage, ada, x, block):
    stage.command(f"setblock {x} 65 0 torch")
    ada.inbox.clear()
    ada.dig_packet(START, (x, 65, 0))
    stage.tick()
    assert stage.block(x, 65, 0) == block
    assert ("block_change" in ada.names()) == (block == "air")


def test_a_protected_area_gives_the_block_back_except_to_ops():
    stage = Stage(protected=(((3, 70, 1), (2, 60, 0)),))
    ada = stage.join()
    stage.command("give Ada dirt 4")
    ada.dig(FLOOR, 150)
    assert ada.heard("block_change") == [{"location": FLOOR, "type": 1}]
    ada.use(FLOOR)
    assert (stage.block(*FLOOR), stage.block(*CELL), ada.truth("items")) == (
        "stone",
        "air",
        {"dirt": 4},
    )
    stage.command("op Ada")
    ada.use(FLOOR)
    assert stage.block(*CELL) == "dirt"


def test_broken_ice_melts(stage, ada):
    stage.command("setblock 2 63 0 ice")
    ada.dig(FLOOR, 15)
    assert stage.block(*FLOOR) == "water"


def test_a_tool_wears_and_breaks(stage, ada):
    stage.command("give Ada wooden_pickaxe[damage=57]")
    ada.dig(FLOOR, 23)
    assert ada.truth("slots")[36] == Stack("wooden_pickaxe", 1, {"damage": 58})
    ada.dig((3, 63, 0), 23)
    assert (ada.truth("slots")[36], stage.drops()) == (None, {"cobblestone": 2})
    assert ada.heard("entity_status") == [{"entityId": 1, "entityStatus": 47}]


def test_a_drop_is_shown_and_picked_up_after_ten_ticks(stage, ada):
    stage.command("setblock 0 64 0 torch")
    ada.dig_packet(START, (0, 64, 0))
    stage.tick(9)
    assert ada.heard("entity_metadata")[0]["metadata"][0]["value"] == Stack("torch")
    assert ada.truth("items") == {}
    stage.tick()
    assert ada.truth("items") == {"torch": 1}
    assert ada.names()[-3:] == ["collect", "entity_destroy", "set_slot"]


@pytest.mark.parametrize(("x", "items"), [(1.92, {"dirt": 1}), (1.93, {})])
def test_the_pickup_box(stage, ada, x, items):
    stage.command(f"summon item {x} 64 0.5 {{Item:{{id:dirt}}}}")
    stage.tick(3)
    assert ada.truth("items") == items


def test_a_full_bag_takes_only_what_fits(stage, ada):
    stage.command("give Ada dirt 2300", "summon item 0 64 0 {Item:{id:dirt,count:10}}")
    stage.tick(3)
    assert (ada.truth("items"), stage.drops()) == ({"dirt": 2304}, {"dirt": 6})


def test_a_toss_is_not_echoed_and_comes_back_after_40_ticks(stage, ada):
    stage.command("give Ada dirt 5", "tp Ada 0 64 0 0 90")
    ada.inbox.clear()
    ada.dig_packet(DROP_ONE)
    stage.tick(39)
    assert (ada.truth("items"), ada.heard("set_slot")) == ({"dirt": 4}, [])
    stage.tick()
    assert ada.truth("items") == {"dirt": 5}


def test_a_level_throw_lands_about_three_blocks_off(stage, ada):
    stage.command("give Ada dirt 5")
    ada.dig_packet(DROP_STACK)
    stage.tick(60)
    (item,) = truth.entities(stage.server)
    assert (item.stack.count, item.position[1], item.resting) == (5, 64.0, True)
    assert 3 < item.position[2] < 4.5


def test_items_merge_fall_when_undermined_and_despawn_after_five_minutes():
    stage = Stage()
    stage.command(*(f"summon item {x} 65 0 {{Item:{{id:dirt,count:20}}}}" for x in (5.3, 5.7)))
    stage.tick(60)
    stage.command("setblock 5 63 0 air")
    stage.tick(60)
    assert [(e.stack.count, e.position[1]) for e in truth.entities(stage.server)] == [(40, 63.0)]
    stage.tick(5879)
    assert stage.drops() == {"dirt": 40}
    stage.tick()
    assert stage.drops() == {}


def test_items_burn_in_lava_and_rise_in_water(stage):
    stage.command("setblock 5 63 0 lava", "fill 9 61 0 9 63 0 water")
    stage.command("summon item 5 64 0 {Item:{id:dirt}}", "summon item 9 61 0 {Item:{id:stick}}")
    stage.tick(250)
    assert stage.drops() == {"stick": 1}
    assert 63 < truth.entities(stage.server)[0].position[1] < 64


def test_placing_answers_with_both_cells_and_uses_one_item(stage, ada):
    stage.command("give Ada cobblestone 4", "setblock 2 64 0 short_grass")
    ada.inbox.clear()
    ada.use(FLOOR)
    assert [packet["location"] for packet in ada.heard("block_change")] == [FLOOR, CELL]
    assert (stage.block(*CELL), ada.truth("items")) == ("cobblestone", {"cobblestone": 3})


@pytest.mark.parametrize(
    ("setup", "block"),
    [
        ("summon cow 2 64 0", "air"),
        ("tp Ada 1.71 64 0.5", "air"),
        ("tp Ada 1.69 64 0.5", "cobblestone"),
        ("summon item 2 64 0 {Item:{id:dirt}}", "cobblestone"),
        ("gamemode adventure Ada", "air"),
    ],
)
def test_what_is_in_the_way_of_a_placement(stage, ada, setup, block):
    stage.command("give Ada cobblestone 4", setup)
    ada.use(FLOOR)
    assert stage.block(*CELL) == block
    assert ada.truth("items") == {"cobblestone": 4 if block == "air" else 3}


@pytest.mark.parametrize("aim", [{"cell": (7, 63, 0)}, {"cell": FLOOR, "cursor": (0.5, 1.6, 0.5)}])
def test_a_click_out_of_reach_or_off_the_block_gets_only_the_acknowledgement(stage, ada, aim):
    stage.command("give Ada dirt")
    ada.inbox.clear()
    ada.use(**aim)
    stage.tick()
    assert ada.names() == ["acknowledge_player_digging"]


def test_nothing_is_placed_while_a_teleport_is_unconfirmed(stage, ada):
    ada.ignored.add("position")
    stage.command("give Ada dirt", "tp Ada 0 64 0")
    ada.use(FLOOR)
    assert stage.block(*CELL) == "air"


def test_placing_against_a_table_needs_sneaking(stage, ada):
    stage.command("give Ada dirt", "setblock 2 63 0 crafting_table")
    ada.use(FLOOR)
    assert (ada.truth("open_window"), stage.block(*CELL)) == ("crafting", "air")
    ada.close_window()
    ada.act("start_sneaking")
    ada.use(FLOOR)
    assert (ada.truth("open_window"), stage.block(*CELL)) == (None, "dirt")


def test_the_off_hand_places_too(stage, ada):
    stage.command("give Ada dirt 2")
    ada.dig_packet(SWAP)
    ada.use(FLOOR, hand=1)
    assert (ada.truth("slots")[45], stage.block(*CELL)) == (Stack("dirt"), "dirt")


def test_a_torch_pops_off_with_its_wall(stage, ada):
    stage.command("give Ada torch", "setblock 3 64 0 dirt")
    ada.use((3, 64, 0), WEST, (0.0, 0.5, 0.5))
    assert stage.block(*CELL) == "wall_torch"
    ada.dig((3, 64, 0), 15)
    assert (stage.block(*CELL), stage.drops()) == ("air", {"dirt": 1, "torch": 1})


@pytest.mark.parametrize("y", [64, 65])
def test_a_door_swings_and_breaks_as_one(stage, ada, y):
    stage.command("give Ada oak_door")
    ada.use(FLOOR)
    ada.use((2, y, 0))
    assert [stage.properties(2, half, 0)["open"] for half in (64, 65)] == ["true", "true"]
    ada.dig((2, y, 0), 90)
    assert (stage.block(2, 64, 0), stage.block(2, 65, 0)) == ("air", "air")
    assert stage.drops() == {"oak_door": 1}


@pytest.mark.parametrize(
    ("block", "opened"),
    [("iron_door", "false"), ("oak_trapdoor", "true"), ("oak_fence_gate", "true")],
)
def test_what_a_hand_opens(stage, ada, block, opened):
    stage.command(f"setblock 2 64 0 {block}")
    ada.use(CELL)
    assert stage.properties(*CELL)["open"] == opened


def test_a_sign_takes_text_only_from_the_editor_that_opened(stage, ada):
    def write(first):
        lines = {"text1": first, "text2": "", "text3": "", "text4": ""}
        ada.send("update_sign", location=CELL, isFrontText=True, **lines)
        stage.tick()
        return nbt.parse(ada.heard("tile_entity_data")[-1]["nbtData"])["front_text"]["messages"][0]

    stage.command("give Ada oak_sign")
    ada.use(FLOOR)
    assert ada.heard("open_sign_entity") == [{"location": CELL, "isFrontText": True}]
    assert write('§cKeep "out"') == write("again") == r'"Keep \"out\""'


def test_attacking_a_dropped_item_is_a_kick(stage, ada):
    stage.command("summon item 3 64 0 {Item:{id:dirt}}")
    ada.send("use_entity", target=2, mouse=1, sneaking=False)
    assert ada.kicked == "multiplayer.disconnect.invalid_entity_attacked"


def test_sand_that_falls_on_a_torch_becomes_an_item(stage):
    stage.command("setblock 5 64 0 torch", "setblock 5 68 0 sand")
    stage.tick(40)
    assert (stage.block(5, 64, 0), stage.drops()) == ("torch", {"sand": 1})


def test_water_runs_seven_blocks_one_each_five_ticks_and_dries_up(stage):
    stage.command("setblock 0 64 0 water", "setblock 0 64 2 torch")
    stage.tick(34)
    assert stage.block(7, 64, 0) == "air"
    stage.tick(30)
    assert [stage.properties(x, 64, 0).get("level") for x in (1, 7, 8)] == ["1", "7", None]
    assert stage.drops() == {"torch": 1}
    stage.command("setblock 0 64 0 air")
    stage.tick(100)
    assert {stage.block(x, 64, 0) for x in range(8)} == {"air"}
    assert not stage.server.due


def test_water_runs_only_towards_a_drop(stage):
    stage.command("fill 3 62 0 3 63 0 air", "setblock 0 64 0 water")
    stage.tick(60)
    assert (stage.block(3, 62, 0), stage.block(-1, 64, 0)) == ("water", "air")


def test_two_sources_make_a_third(stage):
    stage.command("fill 0 63 0 2 63 0 water", "setblock 1 63 0 air")
    stage.tick(20)
    assert stage.properties(1, 63, 0) == {"level": "0"}


def test_lava_runs_three_blocks_and_water_hardens_it(stage):
    stage.command("setblock 0 64 0 lava")
    stage.tick(150)
    assert [stage.properties(x, 64, 0).get("level") for x in (1, 3, 4)] == ["2", "6", None]
    stage.command("fill 0 65 0 1 65 0 water")
    assert (stage.block(0, 64, 0), stage.block(1, 64, 0)) == ("obsidian", "cobblestone")
