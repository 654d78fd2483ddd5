"""A receipt says what the server confirmed, which is not always what was attempted."""

from blockwright.core.wire.codec import codec
from tests.contract.play import commands, craft, packet_name, say, untimed


def collect(block, **more):
    return {"skill": "collect", "block": block, **more}


def line(skill, start, end, **more):
    return {"skill": skill, "shape": "line", "anchors": [start, end], **more}


def dirt_at(*cell):
    return {"skill": "build", "material": "dirt", "anchors": [list(cell)]}


def test_a_craft_reports_what_came_into_the_bag_and_what_was_lacking(scene):
    scene.give({"oak_log": 2})
    receipt = scene.do(craft("oak_planks", 12))
    assert receipt.status == "partial" and scene.items() == {"oak_planks": 8}
    assert "Got 8 of 12." in receipt.text and "Bag: -2 oak_log, +8 oak_planks." in receipt.text


def test_a_craft_makes_no_ingredients_and_names_the_direct_ones(scene):
    scene.give({"oak_log": 2})
    assert "Lacking 2 #planks." in scene.do(craft("stick")).text
    assert scene.items() == {"oak_log": 2}


def test_collect_tells_what_was_mined_apart_from_what_was_gained(scene):
    scene.give({"wooden_pickaxe": 1})
    scene.command("fill 2 64 0 2 64 1 coal_ore")
    text = scene.do(collect("coal_ore", count=2)).text
    assert "Mined 2 coal_ore." in text and "Bag: +2 coal." in text and scene.items()["coal"] == 2


def test_a_sure_drop_that_never_reached_the_bag_is_blocked(scene):
    commands(scene, "gamerule doTileDrops false", "setblock 2 64 0 dirt")
    receipt = scene.do(collect("dirt"))
    assert receipt.status == "blocked" and "nothing came into the bag" in receipt.text


def test_a_chance_drop_that_did_not_come_is_still_done(scene):
    commands(scene, "gamerule doTileDrops false", "setblock 2 63 0 dirt")
    scene.command("setblock 2 64 0 short_grass")
    assert scene.do(collect("short_grass")).status == "done"
    assert scene.block((2, 64, 0)) == "air" and scene.items() == {}


def test_digging_out_air_is_a_no_op_but_water_or_a_torch_is_blocked_and_named(scene):
    commands(scene, "setblock 3 63 0 water", "setblock 0 64 3 torch")
    cells = [2, 64, 2], [3, 63, 0], [0, 64, 3]
    receipt = scene.do(*(line("excavate", cell, cell) for cell in cells))
    assert [outcome.status for outcome in receipt.outcomes] == ["noop", "blocked", "blocked"]
    assert "water" in receipt.text and "torch" in receipt.text


def test_a_placement_that_the_server_ignores_is_not_reported_as_made(lagged):
    lagged.give({"dirt": 4})
    play = codec(lagged.game, "play", "toServer")

    def out_of_reach(frame):
        if packet_name(lagged, frame, "toServer") != "block_place":
            return [frame]
        return [play.encode("block_place", play.decode(frame)[1] | {"location": (30, 63, 0)})]

    lagged.simulation.to_server = out_of_reach
    text = untimed(lagged.do(dirt_at(2, 64, 0)).text)
    assert text.startswith("blocked #1 The server did not accept dirt at [2,64,0]")
    assert "Bag:" not in text and lagged.items() == {"dirt": 4}


def test_a_cell_with_nothing_to_place_against_is_not_called_a_refusal(scene):
    scene.give({"dirt": 1})
    text = scene.do(dirt_at(2, 66, 0)).text
    assert "no solid face to place against" in text and "did not accept" not in text


def test_the_agent_steps_out_of_a_cell_that_its_body_overlaps(scene):
    scene.give({"dirt": 1})
    scene.command("tp Wright 0.9 64 0.5")
    assert scene.do(dirt_at(1, 64, 0)).status == "done" and scene.block((1, 64, 0)) == "dirt"


def test_a_table_that_was_set_down_is_named_and_not_counted_as_scaffold(scene):
    scene.give({"crafting_table": 1, "oak_planks": 8})
    text = scene.do(craft("chest")).text
    assert "Set down a crafting_table at" in text and "On the way" not in text


def test_find_tells_a_block_from_the_place_to_stand_and_warns_that_creatures_move(scene):
    commands(scene, "setblock 9 64 0 gold_block", "summon cow 0 64 9")
    text = scene.do(*({"skill": "find", "target": it} for it in ("gold_block", "cow"))).text
    assert "Saw gold_block at [9,64,0] (9 east). You can stand at [8,64,0]." in text
    assert "Saw cow at [0,64,9] (9 south); it may move." in text


def test_a_dry_run_over_a_container_warns_and_a_tunnel_stops_before_it(scene):
    scene.give({"coal": 2})
    scene.command("setblock 3 64 0 chest")
    scene.do({"skill": "stow", "item": "coal"})
    dry = say(scene, "mc_scout", steps=[line("excavate", [2, 64, 0], [4, 64, 0])], wait=5)
    assert dry.startswith("done") and "chest at [3,64,0]" in dry
    receipt = scene.do({"skill": "tunnel", "at": [8, 64, 0]})
    assert receipt.status == "blocked" and "chest at [3,64,0]" in receipt.text
    assert scene.contents((3, 64, 0)) == {"coal": 2}
