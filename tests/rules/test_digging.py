import pytest

from blockwright.core.game.stacks import Stack
from blockwright.core.rules.digging import dig_ticks, harvest_tools, tool_worth, wear
from blockwright.core.rules.drops import blocks_dropping, drops, possible_drops, sure_drops
from blockwright.core.rules.gear import enchantments, worn_slot

EFFICIENCY_5 = {"enchantments": {"enchantments": [{"id": 20, "level": 5}], "showTooltip": True}}


@pytest.mark.parametrize(
    ("block", "tool", "ticks"),
    [
        ("stone", None, 150),
        ("stone", "wooden_pickaxe", 23),
        ("dirt", None, 15),
        ("oak_log", None, 60),
        ("iron_ore", "wooden_pickaxe", 150),
        ("iron_ore", "iron_pickaxe", 15),
        ("iron_ore", "diamond_pickaxe", 12),
        ("obsidian", "diamond_pickaxe", 188),
        ("cobweb", "iron_sword", 8),
        ("oak_leaves", "shears", 0),
        ("bamboo", "wooden_sword", 0),
        ("torch", None, 0),
        ("bedrock", "netherite_pickaxe", None),
    ],
)
def test_dig_times(game, block, tool, ticks):
    assert dig_ticks(game, game.state(block), tool and Stack(tool)) == ticks


def test_efficiency_helps_only_the_right_tool(game):
    pickaxe = Stack("diamond_pickaxe", 1, EFFICIENCY_5)
    assert enchantments(game, pickaxe) == {"efficiency": 5}
    assert dig_ticks(game, game.state("cobblestone"), pickaxe) == 2
    assert dig_ticks(game, game.state("dirt"), pickaxe) == 15
    assert dig_ticks(game, game.state("stone"), pickaxe, haste=2) == 0


@pytest.mark.parametrize(
    ("terms", "ticks"),
    [
        ({"on_ground": False}, 75),
        ({"underwater": True}, 75),
        ({"on_ground": False, "underwater": True}, 375),
        ({"haste": 1}, 13),
        ({"fatigue": 1}, 50),
    ],
)
def test_dirt_by_hand_in_hard_conditions(game, terms, ticks):
    assert dig_ticks(game, game.state("dirt"), None, **terms) == ticks


def test_the_tools_that_harvest_come_cheapest_first(game):
    assert harvest_tools(game, game.state("gold_ore")) == (
        "iron_pickaxe",
        "diamond_pickaxe",
        "netherite_pickaxe",
    )
    assert harvest_tools(game, game.state("stone"))[:3] == (
        "wooden_pickaxe",
        "golden_pickaxe",
        "stone_pickaxe",
    )
    assert harvest_tools(game, game.state("dirt")) == ()
    assert [tool_worth(game, name) for name in ("dirt", "wooden_axe", "netherite_hoe")] == [0, 1, 6]


def test_wear(game):
    dirt, torch = game.state("dirt"), game.state("torch")
    assert [wear(game, dirt, Stack(name)) for name in ("iron_axe", "iron_sword", "bow")] == [
        1,
        2,
        0,
    ]
    assert [wear(game, torch, Stack(name)) for name in ("iron_axe", "shears")] == [0, 1]
    assert wear(game, dirt, Stack("iron_axe", 1, {"unbreakable": True})) == 0


def test_too_poor_a_tool_gets_nothing(game):
    ore = game.state("iron_ore")
    assert drops(game, ore, Stack("wooden_pickaxe"), lambda: 0.5) == []
    assert drops(game, ore, Stack("stone_pickaxe"), lambda: 0.5) == [Stack("raw_iron")]


def test_gravel_is_a_gamble(game):
    gravel = game.state("gravel")
    assert drops(game, gravel, None, lambda: 0.09) == [Stack("flint")]
    assert drops(game, gravel, None, lambda: 0.11) == [Stack("gravel")]
    assert sure_drops(game, gravel, None) == set()
    assert possible_drops(game, "gravel") == {"flint", "gravel"}


def test_where_an_item_comes_from(game):
    assert blocks_dropping(game, "cobblestone") == ("stone", "cobblestone")
    assert blocks_dropping(game, "apple") == ("oak_leaves", "dark_oak_leaves")
    assert blocks_dropping(game, "glass") == ()


def test_where_gear_is_worn(game):
    names = ("turtle_helmet", "elytra", "iron_leggings", "golden_boots", "shield", "dirt")
    assert [worn_slot(game, n) for n in names] == ["head", "chest", "legs", "feet", "offhand", None]


def test_an_enchantment_that_the_game_lacks_is_ignored(game):
    listed = [{"id": 999, "level": 1}, {"id": -1, "level": 1}]
    assert enchantments(game, Stack("bow", 1, {"enchantments": {"enchantments": listed}})) == {}
