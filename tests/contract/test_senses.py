"""What the snapshot says, and that nothing unseen gets into it or into a receipt."""

import pytest

from blockwright.core.agent import agent
from blockwright.core.base.config import AgentConfig
from blockwright.core.senses.light import brightness, is_dark
from blockwright.journal.kit import Scene
from tests.contract.play import Stranger, commands, goto, look, say


def find(target):
    return {"skill": "find", "target": target}


def line(scene, start):
    return next((text for text in look(scene).splitlines() if text.startswith(start)), None)


def test_the_snapshot_of_a_plain_morning(scene):
    scene.give({"bread": 3})
    assert look(scene).splitlines() == [
        "You are standing at [0,64,0], facing south, in plains (overworld). "
        "Health 20/20, food 20/20. It is morning; weather: clear.",
        "Holding bread. Bag: 3 bread; 35 slots free.",
        "Queue: empty.",
        "Real time: 01-01 12:00.",
    ]


def test_things_come_with_bearing_distance_and_height(scene):
    commands(scene, "setblock 3 67 -3 gold_block", "summon cow -4.5 64 0.5", "summon cow -9 64 0")
    assert line(scene, "In sight") == "In sight: gold_block [3,67,-3] 4 northeast, 3 up."
    assert line(scene, "Nearby") == "Nearby: cow x2, nearest [-5,64,0] 5 west."


def test_natural_background_is_left_out(scene):
    for x, block in enumerate(("dirt", "gravel", "granite", "oak_leaves", "sand", "poppy")):
        commands(scene, f"setblock {x} 63 3 dirt", f"setblock {x} 64 3 {block}")
    assert line(scene, "In sight") == "In sight: poppy [5,64,3] 6 southeast."


def test_a_lake_does_not_crowd_out_an_ore_nor_many_kinds_a_hazard(scene):
    commands(scene, "fill -12 63 2 12 63 12 water", "setblock 0 64 -14 cobweb")
    scene.command("setblock 12 64 -3 iron_ore")
    assert "iron_ore" in look(scene)
    colours = ("red", "blue", "green", "black", "white", "pink", "lime", "cyan", "gray", "brown")
    for x, colour in enumerate(colours, -5):
        scene.command(f"setblock {x} 63 -1 {colour}_wool")
    assert "cobweb" in look(scene) and "water" in look(scene)


@pytest.mark.parametrize(
    ("wall", "clear"),
    [
        ("glass", True),
        ("red_stained_glass", True),
        ("glass_pane[north=true,south=true]", True),
        ("iron_bars[north=true,south=true]", True),
        ("tinted_glass", False),
        ("oak_leaves", False),
        ("stone", False),
    ],
)
def test_only_clear_blocks_are_seen_through(scene, wall, clear):
    commands(
        scene, f"fill 2 64 -8 2 72 8 {wall}", "setblock 5 64 0 gold_block", "summon pig 5 64 2"
    )
    snapshot = look(scene)
    assert ("gold_block" in snapshot, "pig" in snapshot) == (clear, clear)


def test_what_is_out_of_sight_is_in_no_receipt_and_is_never_chosen(scene):
    scene.give({"diamond_pickaxe": 1})
    commands(scene, "setblock 2 61 1 diamond_ore", "fill 4 64 -1 6 67 1 stone hollow")
    commands(scene, "summon zombie 5.5 65 0.5", "setblock 3 62 3 chest")
    steps = find("diamond_ore"), find("zombie"), {"skill": "collect", "block": "diamond_ore"}
    text = scene.do(*steps, {"skill": "take", "item": "coal", "count": 1}).text
    text += say(scene, "mc_wait", timeout=0)
    assert not any(place in text for place in ("2,61,1", "5,65,0", "3,62,3", "Hostile"))
    assert "that does not mean there is none" in text and "try tunnel with until" in text
    assert scene.block((2, 61, 1)) == "diamond_ore"


def test_a_sighting_is_recalled_until_it_is_old_or_the_connection_changes(scene, monkeypatch):
    assert agent.SIGHTING_TICKS == 18_000
    monkeypatch.setattr(agent, "SIGHTING_TICKS", 200)
    scene.command("setblock 6 64 0 gold_block")
    for forget in (lambda: scene.run(200), scene.crash):
        assert "Saw gold_block at [6,64,0]" in scene.do(find("gold_block")).text
        scene.command("fill 3 64 -8 3 70 8 stone")
        assert "You saw gold_block at [6,64,0]" in scene.do(find("gold_block")).text
        forget()
        assert "[6,64,0]" not in scene.do(find("gold_block")).text
        scene.command("fill 3 64 -8 3 70 8 air")


def test_motion_is_told(scene):
    scene.submit(goto(30, 64, 0))
    scene.run(25)
    assert look(scene).startswith("You are running")
    scene.call("mc_stop")
    scene.command("tp Wright 0 90 0")
    scene.run(12)
    assert look(scene).startswith("You are falling")


def test_air_shows_only_with_the_head_under_water(scene):
    commands(scene, "fill -2 52 -2 2 63 2 water", "tp Wright 0 53 0")
    scene.run(20)
    assert "Air 1" in look(scene) and look(scene).startswith("You are surfacing")
    scene.command("tp Wright 5 64 5")
    scene.run(2)
    assert "Air" not in look(scene)


def test_a_sealed_room_is_dark_until_a_torch_lights_it(scene):
    scene.command("fill -4 63 -4 8 68 4 stone hollow")
    assert "It is pitch dark here." in look(scene)
    scene.command("setblock 3 64 0 torch")
    world = scene.driver.state.world
    assert [brightness(world, (x, 64, 0)) for x in (3, 2, 1)] == [14, 13, 12]
    assert "dark" not in look(scene)
    scene.command("setblock 3 64 0 air")
    assert brightness(scene.driver.state.world, (3, 64, 0)) == 0


def test_a_lit_tunnel_is_not_dark_though_the_rock_around_it_is(scene):
    commands(scene, "fill 0 50 0 8 51 0 air", "setblock 3 50 0 torch", "tp Wright 0 50 0")
    assert "dark" not in look(scene)


def test_a_night_in_the_open_is_not_pitch_dark(scene):
    scene.command("time set midnight")
    assert "It is night;" in look(scene) and "dark" not in look(scene)


def test_light_that_cannot_be_sampled_is_unknown_not_dark(scene):
    scene.command("fill 0 64 0 0 65 0 stone")
    world = scene.driver.state.world
    assert is_dark(scene.game, world) is None and brightness(world, (900, 64, 0)) is None


def test_real_time_is_in_the_operators_zone_and_does_not_make_a_snapshot_new():
    scene = Scene.flat(config=AgentConfig(utc_offset_minutes=8 * 60))
    assert look(scene).endswith("Real time: 01-01 20:00.")
    scene.run(1300)
    assert scene.call("mc_wait", timeout=1).data["snapshot"] is None


def test_other_players_are_listed_and_located(scene):
    Stranger(scene)
    scene.command("tp Stranger 4 64 0")
    scene.run(3)
    assert line(scene, "Nearby") == "Nearby: player Stranger [4,64,0] 4 east."
    assert line(scene, "Online") == "Online: Stranger."


def test_the_bag_lists_what_is_held_worn_and_enchanted(scene):
    commands(
        scene,
        'give Wright iron_pickaxe[enchantments={levels:{"minecraft:efficiency":2}},damage=50]',
        "item replace entity Wright armor.head with iron_helmet",
    )
    reply = scene.call("mc_bag").data
    assert reply["items"] == scene.items() == {"iron_pickaxe": 1, "iron_helmet": 1}
    assert "iron_pickaxe (efficiency 2, 200 uses left)" in reply["text"]
    assert "head slot: iron_helmet" in reply["text"]


def probe(scene, low, high, **more):
    return scene.do({"skill": "probe", "shape": "box", "anchors": [low, high], **more}).text


def test_a_small_probe_lists_each_cell_with_a_crops_age(scene):
    commands(scene, "setblock 2 63 0 farmland", "setblock 2 64 0 wheat[age=5]")
    assert probe(scene, [2, 63, 0], [2, 64, 0]).endswith(
        "[2,63,0] farmland. [2,64,0] wheat (age 5)."
    )


def test_a_large_probe_gives_the_make_up_the_nearest_ore_and_closed_in_air(scene):
    commands(
        scene, "fill 1 58 1 2 58 2 air", "setblock 0 60 0 coal_ore", "setblock 0 56 0 coal_ore"
    )
    text = probe(scene, [0, 56, 0], [4, 60, 4])
    assert "125 cells: 119 stone, 4 air, 2 coal_ore. Nearest coal_ore: [0,60,0]." in text
    assert "4 cells of air are closed in" in text


def test_where_reads_what_cannot_be_seen_and_says_so(scene):
    scene.command("setblock 3 55 3 spawner")
    text = probe(scene, [0, 50, 0], [9, 60, 9], where=["spawner"])
    assert "Read from the loaded land, not seen: 1 of spawner" in text and "[3,55,3]" in text
