"""What digging or placing one block does to its neighbours."""

import pytest

from blockwright.core.base.config import AgentConfig, ProtectedBox
from blockwright.journal.kit import Scene
from tests.skills.scenes import arrange, cell

DOOR_HALVES = (64, "lower"), (65, "upper")


@pytest.fixture
def guarded(latency):
    box = ProtectedBox(name="home", low=(4, 64, -2), high=(8, 67, 2))
    return Scene.flat(latency_ms=latency, config=AgentConfig(protected=(box,)))


def test_collect_leaves_the_stone_under_a_door(scene):
    floor = "fill -20 63 -20 20 63 20 bedrock", "setblock 3 63 0 stone", "setblock 9 63 3 stone"
    door = (f"setblock 3 {y} 0 oak_door[half={half}]" for y, half in DOOR_HALVES)
    arrange(scene, *floor, *door, "give @p iron_pickaxe")
    assert scene.do({"skill": "collect", "block": "stone"}).status == "done"
    assert (scene.block((3, 64, 0)), scene.block((9, 63, 3))) == ("oak_door", "air")


@pytest.mark.parametrize("height", [64, 65])
def test_a_walk_digs_round_the_block_that_bears_a_sign(scene, height):
    sign = f"setblock 2 {height} 0 oak_wall_sign[facing=west]"
    arrange(scene, "fill 3 64 -20 3 70 20 dirt", sign, "give @p iron_shovel")
    assert scene.do({"skill": "goto", "at": [6, 64, 0]}).status == "done"
    assert (cell(scene), scene.block((2, height, 0))) == ((6, 64, 0), "oak_wall_sign")


def test_a_post_under_a_roof_is_no_tree_for_the_hedge_beside_it(scene):
    post = "fill 4 64 0 4 66 0 oak_log", "fill 4 67 -1 8 67 1 oak_planks"
    arrange(scene, *post, "fill 4 64 1 4 65 1 oak_leaves")
    receipt = scene.do({"skill": "collect", "block": "oak_log"})
    assert receipt.status == "blocked" and "not part of a tree" in receipt.text
    assert scene.blocks((4, 64, 0), (4, 66, 0)) == {"oak_log": 3}


@pytest.mark.parametrize("block", ["torch", "sand"])
def test_nothing_in_a_protected_box_is_undermined(guarded, block):
    arrange(guarded, f"setblock 4 64 0 {block}", "give @p iron_pickaxe", "setblock 3 63 0 air")
    receipt = guarded.do({"skill": "excavate", "shape": "box", "anchors": [[4, 63, 0]] * 2})
    assert receipt.status == "blocked" and '"home"' in receipt.text
    assert guarded.block((4, 64, 0)) == block


def test_the_head_of_a_bed_stays_out_of_a_protected_box(guarded):
    arrange(guarded, "give @p red_bed")
    receipt = guarded.do({"skill": "build", "material": "red_bed", "anchors": [[3, 64, 0]]})
    assert receipt.status == "blocked" and '"home"' in receipt.text
    assert (guarded.block((4, 64, 0)), guarded.items()) == ("air", {"red_bed": 1})


def test_a_slab_over_a_slab_does_not_double_the_lower_one(scene):
    arrange(scene, "give @p oak_slab 2")
    anchors = [[2, 64, 0], [2, 65, 0]]
    receipt = scene.do({"skill": "build", "material": "oak_slab", "anchors": anchors})
    assert (receipt.status, scene.items()) == ("partial", {"oak_slab": 1})


@pytest.mark.parametrize("wall", ["sandstone", "stone", "dirt"])
def test_a_house_of_natural_blocks_is_entered_by_its_door(scene, wall):
    door = (f"setblock 8 {y} 0 oak_door[facing=east,half={half}]" for y, half in DOOR_HALVES)
    tools = "give @p diamond_pickaxe", "give @p diamond_shovel"
    arrange(scene, f"fill 4 63 -2 8 67 2 {wall} hollow", *door, *tools)
    assert scene.do({"skill": "goto", "at": [6, 64, 0]}).status == "done"
    assert (cell(scene), scene.blocks((4, 63, -2), (8, 67, 2))[wall]) == ((6, 64, 0), 96)


def test_a_shaft_goes_up_past_the_torch_at_the_feet(scene):
    arrange(scene, "setblock 0 64 0 torch", "give @p cobblestone 3")
    assert scene.do({"skill": "tunnel", "at": [0, 67, 0]}).status == "done"
    assert scene.blocks((0, 64, 0), (0, 66, 0)) == {"cobblestone": 3}


def test_an_excavation_names_what_it_left_for_not_being_solid(scene):
    arrange(scene, "setblock 2 64 0 dirt", "setblock 2 64 1 cobweb")
    receipt = scene.do({"skill": "excavate", "shape": "box", "anchors": [[2, 64, 0], [2, 64, 1]]})
    assert "still there: 1 cobweb" in receipt.text
