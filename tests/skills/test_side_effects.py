"""What digging or placing one block does to its neighbours."""

import pytest

from blockwright.core.base.config import AgentConfig, ProtectedBox
from blockwright.journal.kit import Scene
from tests.skills.scenes import arrange, cell


@pytest.fixture
def guarded(latency):
    box = ProtectedBox(name="home", low=(4, 64, -2), high=(8, 67, 2))
    return Scene.flat(latency_ms=latency, config=AgentConfig(protected=(box,)))


def test_collect_leaves_the_stone_under_a_door(scene):
    floor = "fill -20 63 -20 20 63 20 bedrock", "setblock 3 63 0 stone", "setblock 9 63 3 stone"
    door = "setblock 3 64 0 oak_door[half=lower]", "setblock 3 65 0 oak_door[half=upper]"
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
