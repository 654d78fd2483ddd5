import pytest

from blockwright.core.game.records import Cooking
from blockwright.core.game.stacks import Stack
from blockwright.core.rules.cooking import burn_ticks, cooked
from blockwright.core.rules.crafting import crafted, fits, recipes_for, remainder

KEY = {
    "b": "birch_planks",
    "o": "oak_planks",
    "s": "stick",
    "c": "charcoal",
    "l": "stripped_spruce_wood",
}


@pytest.mark.parametrize(
    ("rows", "made"),
    [
        ("b. o.", Stack("stick", 4)),
        ("... ..b ..o", Stack("stick", 4)),
        ("bo ob", Stack("crafting_table")),
        (".. .l", Stack("spruce_planks", 4)),
        (".c .s", Stack("torch", 4)),
        ("bb. bs. .s.", Stack("wooden_axe")),
        (".bb .sb .s.", Stack("wooden_axe")),
        (".s .c", None),
        ("bo ..", None),
        ("b.. ... b..", None),
        (".. ..", None),
    ],
)
def test_what_a_grid_makes(game, rows, made):
    grid = [Stack(KEY[key]) if key in KEY else None for key in rows.replace(" ", "")]
    assert crafted(game, grid, len(rows.split())) == made


def test_which_recipes_need_a_table(game):
    names = ("crafting_table", "wooden_sword", "oak_slab", "book", "red_concrete_powder")
    assert [fits(recipes_for(game, name)[0], 2) for name in names] == [
        True,
        False,
        False,
        True,
        False,
    ]
    assert recipes_for(game, "dirt") == ()


def test_containers_are_left_over():
    assert [remainder(n) for n in ("milk_bucket", "honey_bottle", "egg")] == [
        "bucket",
        "glass_bottle",
        None,
    ]


def test_each_furnace_cooks_its_own_things(game):
    assert cooked(game, "furnace", "raw_iron") == Cooking("iron_ingot", 200)
    assert cooked(game, "blast_furnace", "raw_iron") == Cooking("iron_ingot", 100)
    assert cooked(game, "smoker", "raw_iron") is None


def test_nether_wood_does_not_burn(game):
    assert [burn_ticks(game, n) for n in ("coal", "oak_planks", "crimson_planks")] == [1600, 300, 0]
