import pytest

from blockwright.core.base.config import AgentConfig, ProtectedBox
from blockwright.journal.kit import Scene
from tests.skills.scenes import arrange, blocks, cell, lose_once, tree

CABIN = (
    "fill 4 64 -2 8 67 2 oak_log hollow",
    "setblock 4 65 1 glass",
    "setblock 6 65 0 chest",
)
CABIN_BOX = (4, 64, -2), (8, 67, 2)


def collect(scene, block, count=1, **fields):
    return scene.do({"skill": "collect", "block": block, "count": count, **fields}, seconds=300)


def test_fells_a_tree_by_hand_and_holds_exactly_the_count(scene):
    arrange(scene, *tree(6, 3))
    receipt = collect(scene, "oak_log", 4)
    assert (receipt.status, scene.items()["oak_log"]) == ("done", 4)
    assert receipt.outcomes[0].tally.deeds["mined"] == {"oak_log": 4}


def test_takes_logs_from_the_tree_and_not_from_the_nearer_cabin(scene):
    arrange(scene, *CABIN, *tree(15, 7))
    before = blocks(scene, *CABIN_BOX)
    assert (collect(scene, "oak_log", 4).status, scene.items()["oak_log"]) == ("done", 4)
    assert blocks(scene, *CABIN_BOX) == before


def test_finds_the_tree_whose_crown_shows_over_the_cabin(scene):
    trunk = "fill 15 64 0 15 70 0 oak_log"
    arrange(scene, *CABIN, "fill 13 68 -2 17 72 2 oak_leaves", trunk)
    before = blocks(scene, *CABIN_BOX)
    assert (collect(scene, "oak_log", 4).status, scene.items()["oak_log"]) == ("done", 4)
    assert blocks(scene, *CABIN_BOX) == before


def test_says_that_a_cabin_is_not_a_tree(scene):
    arrange(scene, *CABIN, "setblock 4 68 0 oak_leaves")
    receipt = collect(scene, "#logs")
    assert receipt.status == "blocked" and "not part of a tree" in receipt.text
    assert scene.items() == {}


def test_cobblestone_means_stone_and_not_the_wall(scene):
    arrange(scene, "fill 2 64 -2 2 66 2 cobblestone", "give @p wooden_pickaxe")
    assert (collect(scene, "cobblestone", 5).status, scene.items()["cobblestone"]) == ("done", 5)
    assert set(blocks(scene, (2, 64, -2), (2, 66, 2))) == {"cobblestone"}


def test_books_are_not_taken_from_a_library_wall(scene):
    arrange(scene, "fill 2 64 -2 2 65 2 bookshelf")
    receipt = collect(scene, "book")
    assert receipt.status == "blocked" and "building" in receipt.text
    assert set(blocks(scene, (2, 64, -2), (2, 65, 2))) == {"bookshelf"}


@pytest.mark.parametrize(
    ("block", "reason"), [("oak_planks", "building"), ("glass", "drops nothing")]
)
def test_a_house_is_not_a_source_of_planks_or_glass(scene, block, reason):
    arrange(scene, "fill 2 64 -2 2 66 2 oak_planks", "setblock 2 65 0 glass")
    receipt = collect(scene, block)
    assert receipt.status == "blocked" and reason in receipt.text
    assert "air" not in blocks(scene, (2, 64, -2), (2, 66, 2))


def test_a_chest_known_to_hold_items_is_left(scene):
    arrange(scene, "setblock 2 64 0 chest", "give @p dirt")
    scene.do({"skill": "stow", "item": "dirt"})
    assert "holds items" in collect(scene, "chest").text and scene.block((2, 64, 0)) == "chest"


def test_ore_inside_rock_is_neither_taken_nor_given_away(scene):
    arrange(scene, "setblock 2 62 0 iron_ore", "give @p iron_pickaxe")
    receipt = collect(scene, "iron_ore", buried=True)
    assert receipt.status == "blocked" and "62" not in receipt.text
    assert scene.block((2, 62, 0)) == "iron_ore"


def test_follows_a_vein_as_it_is_laid_bare(scene):
    arrange(scene, "fill 3 60 0 3 63 0 iron_ore", "give @p stone_pickaxe")
    assert (collect(scene, "raw_iron", 4).status, scene.items()["raw_iron"]) == ("done", 4)


def test_names_the_missing_tool_before_touching_the_stone(scene):
    receipt = collect(scene, "stone")
    assert receipt.status == "blocked" and "wooden_pickaxe" in receipt.text
    assert receipt.outcomes[0].ticks < 10


def test_uses_the_cheapest_tool_that_yields_the_drop(scene):
    arrange(scene, "give @p diamond_pickaxe", "give @p wooden_pickaxe")
    collect(scene, "stone")
    worn = {stack.name: stack.damage for _, stack in scene.driver.state.world.bag.stored()}
    assert (worn["wooden_pickaxe"], worn["diamond_pickaxe"]) == (1, 0)


def test_too_few_in_sight_is_partial_with_the_true_count(scene):
    arrange(scene, "fill 3 64 0 3 64 1 dirt")
    receipt = collect(scene, "dirt", 5)
    assert (receipt.status, scene.items()) == ("partial", {"dirt": 2})
    assert "2 of 5" in receipt.text


def test_a_floating_tree_is_blocked_within_five_seconds(scene):
    arrange(scene, *tree(4, 0, base=84))
    receipt = collect(scene, "oak_log")
    assert receipt.status == "blocked" and receipt.outcomes[0].ticks <= 100
    assert "Distance left" in receipt.text


def test_a_dig_that_the_server_never_heard_is_not_counted(scene):
    arrange(scene, "setblock 2 64 0 dirt")
    lose_once(scene, "block_dig", lambda packet: packet["status"] == 2)
    receipt = collect(scene, "dirt")
    assert (receipt.status, scene.block((2, 64, 0))) == ("blocked", "dirt")
    assert receipt.outcomes[0].tally.deeds == {}


def test_grass_is_done_whether_or_not_it_drops_seeds(scene):
    arrange(scene, "fill 2 63 0 2 63 2 grass_block", "fill 2 64 0 2 64 2 short_grass")
    assert collect(scene, "short_grass", 3).status == "done"
    assert set(blocks(scene, (2, 64, 0), (2, 64, 2))) == {"air"}


def test_mature_leaves_young_crops(scene):
    crops = "setblock 2 64 0 wheat[age=3]", "setblock 2 64 1 wheat[age=7]"
    arrange(scene, "fill 2 63 0 2 63 1 farmland", *crops)
    assert collect(scene, "wheat", mature=True).status == "done"
    assert blocks(scene, (2, 64, 0), (2, 64, 1)) == ["wheat", "air"]


def test_a_full_bag_is_named_as_the_cause(scene):
    arrange(scene, "give @p stick 2304", "setblock 2 64 0 dirt")
    receipt = collect(scene, "dirt")
    assert "bag is full" in receipt.text and scene.block((2, 64, 0)) == "dirt"


@pytest.mark.parametrize(
    "step",
    [
        {"skill": "excavate", "shape": "box", "anchors": [[4, 64, -2], [5, 65, 0]]},
        {"skill": "tunnel", "at": [10, 64, 0]},
        {"skill": "build", "material": "dirt", "anchors": [[5, 65, 0]]},
        {"skill": "collect", "block": "glass", "tool": "fastest"},
    ],
)
def test_nothing_is_changed_inside_a_protected_box(step):
    scene = Scene.flat(config=AgentConfig(protected=(ProtectedBox("cabin", *CABIN_BOX),)))
    arrange(scene, *CABIN, "give @p dirt")
    before = blocks(scene, *CABIN_BOX)
    receipt = scene.do(step)
    assert receipt.status == "blocked" and '"cabin"' in receipt.text
    assert blocks(scene, *CABIN_BOX) == before


def test_find_sees_through_glass_and_not_through_stone(scene):
    arrange(scene, "fill 5 63 -1 7 66 1 stone", "setblock 6 65 0 gold_block")
    assert scene.do({"skill": "find", "target": "gold_block"}).status == "blocked"
    arrange(scene, "setblock 5 65 0 glass")
    assert "[6,65,0]" in scene.do({"skill": "find", "target": "gold_block"}).text


def test_find_walks_until_the_target_comes_into_sight(scene):
    arrange(scene, "summon cow 0 64 -90")
    receipt = scene.do({"skill": "find", "target": "cow", "direction": "north", "distance": 200})
    assert receipt.status == "done" and "cow" in receipt.text
    assert -80 < cell(scene)[2] < -40
