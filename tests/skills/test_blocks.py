import pytest

from blockwright.core.geometry.cells import contains
from blockwright.core.sandbox import truth
from blockwright.core.sandbox.server import Options
from blockwright.journal.kit import Scene
from tests.skills.scenes import arrange, blocks, cell, health

ONE = {"skill": "build", "material": "cobblestone", "anchors": [[2, 64, 0]]}
WALL = {
    "skill": "build",
    "material": "stone",
    "shape": "rect",
    "anchors": [[3, 64, -2], [3, 68, 2]],
}


def test_a_cow_in_the_way_is_named(scene):
    arrange(scene, "give @p cobblestone 4", "summon cow 2.5 64 0.5")
    receipt = scene.do(ONE)
    assert receipt.status == "blocked" and "cow" in receipt.text
    assert scene.items() == {"cobblestone": 4}


def test_a_refused_placement_answers_within_a_round_trip_and_five_ticks(latency):
    guarded = Options(flat=True, view_distance=3, protected=(((1, 60, -1), (3, 70, 1)),))
    scene = Scene(guarded, latency_ms=latency)
    arrange(scene, "give @p cobblestone 4")
    receipt = scene.do(ONE)
    assert receipt.status == "blocked" and receipt.outcomes[0].ticks <= latency // 50 + 5
    assert scene.items() == {"cobblestone": 4}


@pytest.mark.parametrize(
    "setup",
    [("setblock 2 63 0 grass_block", "setblock 2 64 0 short_grass"), ("tp @p 2.5 64 0.5",)],
    ids=["grass", "itself"],
)
def test_places_where_grass_or_the_agent_stands(scene, setup):
    arrange(scene, "give @p cobblestone 4", *setup)
    assert (scene.do(ONE).status, scene.block((2, 64, 0))) == ("done", "cobblestone")


def test_builds_a_whole_wall(scene):
    arrange(scene, "give @p stone 30")
    assert (scene.do(WALL).status, scene.items()) == ("done", {"stone": 5})
    assert set(blocks(scene, (3, 64, -2), (3, 68, 2))) == {"stone"}


def test_builds_a_closed_hut_without_walling_itself_in(scene):
    arrange(scene, "give @p oak_planks 128", "give @p dirt 32")
    box = [[-2, 64, -2], [2, 67, 2]]
    hut = {"skill": "build", "material": "oak_planks", "shape": "box", "anchors": box}
    assert scene.do(hut | {"fill": "outline"}).status == "done"
    assert blocks(scene, *map(tuple, box)).count("oak_planks") == 82
    assert not contains((-2, 64, -2), (2, 67, 2), cell(scene))


def test_places_on_the_face_that_was_named(scene):
    arrange(scene, "fill 2 64 0 2 65 0 crafting_table", "give @p torch")
    step = {"skill": "build", "material": "torch", "on": [{"at": [2, 65, 0], "face": "west"}]}
    assert (scene.do(step).status, scene.block((1, 65, 0))) == ("done", "wall_torch")


def test_a_cell_in_mid_air_has_nothing_to_lean_on(scene):
    arrange(scene, "give @p cobblestone")
    receipt = scene.do(ONE | {"anchors": [[2, 67, 0]]})
    assert receipt.status == "blocked" and "no solid face" in receipt.text


def tunnel(scene, *at, **fields):
    return scene.do({"skill": "tunnel", "at": list(at), **fields})


@pytest.mark.parametrize(
    ("at", "fields"), [((8, 58, 3), {}), ((0, 54, 0), {"spiral": True})], ids=["stairs", "spiral"]
)
def test_a_tunnel_can_be_walked_back_without_digging(scene, at, fields):
    arrange(scene, "give @p iron_pickaxe")
    assert (tunnel(scene, *at, **fields).status, cell(scene)) == ("done", at)
    back = scene.do({"skill": "goto", "at": [0, 64, 0]})
    assert back.status == "done" and "cleared" not in back.outcomes[0].tally.deeds


def test_a_shaft_down_and_a_tower_up(scene):
    arrange(scene, "give @p iron_pickaxe")
    assert (tunnel(scene, 0, 58, 0).status, cell(scene)) == ("done", (0, 58, 0))
    assert (tunnel(scene, 0, 63, 0).status, cell(scene)) == ("done", (0, 63, 0))


def test_a_shaft_stops_above_a_cave(scene):
    arrange(scene, "give @p iron_pickaxe", "fill -1 50 -1 1 60 1 air")
    assert (tunnel(scene, 0, 40, 0).status, cell(scene)) == ("blocked", (0, 62, 0))


def test_a_tunnel_stops_before_lava(scene):
    arrange(scene, "give @p iron_pickaxe", "setblock 5 60 1 lava")
    receipt = tunnel(scene, 8, 56, 0)
    assert receipt.status == "blocked" and "lava" in receipt.text and health(scene) == 20


def test_a_tunnel_that_stops_one_step_short_is_not_done(scene):
    arrange(scene, "setblock 4 64 0 bedrock")
    assert (tunnel(scene, 4, 64, 0).status, cell(scene)) == ("blocked", (3, 64, 0))


def test_a_tunnel_stops_on_seeing_ore(scene):
    arrange(scene, "give @p iron_pickaxe", "setblock 4 61 1 iron_ore")
    assert "[4,61,1]" in tunnel(scene, 12, 52, 0, until=["iron_ore"]).text
    assert cell(scene)[0] <= 4


def test_a_tunnel_digs_through_falling_gravel_and_floors_a_gap(scene):
    rock = "fill 1 64 -2 9 70 2 stone", "fill 3 65 0 3 69 0 gravel", "fill 6 55 0 7 63 0 air"
    arrange(scene, "give @p iron_pickaxe", *rock)
    assert (tunnel(scene, 11, 64, 0).status, health(scene)) == ("done", 20)
    assert blocks(scene, (6, 63, 0), (7, 63, 0)) == ["cobblestone"] * 2


def test_a_tunnel_stops_when_its_last_pickaxe_breaks(scene):
    arrange(scene, "give @p wooden_pickaxe[damage=55]")
    receipt = tunnel(scene, 10, 54, 0)
    assert receipt.status == "blocked" and "wore out" in receipt.text


def test_a_tunnel_leaves_a_chest(scene):
    arrange(scene, "give @p iron_pickaxe", "setblock 2 64 0 chest")
    assert (tunnel(scene, 5, 64, 0).status, scene.block((2, 64, 0))) == ("blocked", "chest")


def test_a_dark_tunnel_gets_torches(scene):
    arrange(scene, "give @p iron_pickaxe", "give @p torch 8")
    assert tunnel(scene, 20, 44, 0).status == "done"
    assert 4 < scene.items()["torch"] < 8


def test_too_steep_a_tunnel_is_refused(scene):
    assert "Too steep" in tunnel(scene, 2, 50, 0).text


def test_excavates_a_pit_and_leaves_what_holds_back_water(scene):
    arrange(scene, "give @p iron_pickaxe", "setblock 5 62 0 water")
    receipt = scene.do({"skill": "excavate", "shape": "box", "anchors": [[2, 62, -1], [4, 63, 1]]})
    assert receipt.status == "partial" and "water" in receipt.text
    assert blocks(scene, (2, 62, -1), (4, 63, 1)).count("air") == 17


@pytest.mark.parametrize(
    ("tool", "block", "ticks"),
    [
        ("iron_pickaxe", "iron_ore", 15),
        ("diamond_pickaxe", "iron_ore", 12),
        ("diamond_pickaxe[enchantments={levels:{efficiency:5}}]", "cobblestone", 2),
    ],
)
def test_digs_in_the_time_that_the_game_takes(tool, block, ticks):
    scene = Scene.flat()
    arrange(scene, f"give @p {tool}", f"setblock 2 64 0 {block}")
    scene.submit({"skill": "excavate", "shape": "line", "anchors": [[2, 64, 0]] * 2})
    scene.run_until(lambda: scene.driver.state.motor.digging, 40)
    began = scene.ticks
    scene.run_until(lambda: scene.block((2, 64, 0)) == "air", 200)
    assert abs(scene.ticks - began - ticks) <= 1
    assert not truth.violations(scene.server, "Wright")


def test_probe_lists_cells_finds_pockets_and_reads_through_rock(scene):
    arrange(scene, "fill 1 60 1 2 60 1 air", "setblock -2 59 0 gold_ore")
    probe = {"skill": "probe", "shape": "box", "anchors": [[-3, 58, -3], [3, 64, 3]]}
    assert "2 cells of air are closed in" in scene.do(probe).text
    assert "[-2,59,0] gold_ore" in scene.do(probe | {"where": ["gold_ore"]}).text
    line = scene.do({"skill": "probe", "shape": "line", "anchors": [[0, 63, 0], [0, 64, 0]]})
    assert "[0,63,0] stone. [0,64,0] air." in line.text


@pytest.mark.parametrize(
    ("fill", "corner", "count"),
    [("outline", (7, 67, 2), 82), ("outline", (9, 68, 4), 170), ("solid", (7, 68, 2), 125)],
)
def test_a_box_is_finished_though_its_walls_hide_its_corners(scene, fill, corner, count):
    arrange(scene, f"give @p cobblestone {count}")
    box = {"shape": "box", "fill": fill, "anchors": [[3, 64, -2], list(corner)]}
    assert scene.do({"skill": "build", "material": "cobblestone", **box}).status == "done"
    assert scene.blocks((3, 64, -2), corner)["cobblestone"] == count
    assert not contains((3, 64, -2), corner, cell(scene))
