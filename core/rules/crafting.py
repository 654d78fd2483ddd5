"""Crafting grids."""

from collections.abc import Sequence
from functools import cache

from blockwright.core.game.records import Recipe
from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game

_REMAINDERS = {
    "milk_bucket": "bucket",
    "water_bucket": "bucket",
    "lava_bucket": "bucket",
    "honey_bottle": "glass_bottle",
    "dragon_breath": "glass_bottle",
}
_Cells = Sequence[tuple[str, ...]]


def recipes_for(game: Game, item_name: str) -> tuple[Recipe, ...]:
    return game.recipes.get(item_name, ())


def fits(recipe: Recipe, side: int) -> bool:
    """Whether the recipe can be laid in a grid of `side` by `side`."""
    if recipe.width == 0:
        return len(recipe.cells) <= side * side
    return recipe.width <= side and len(recipe.cells) <= recipe.width * side


def remainder(item_name: str) -> str | None:
    """What stays in the grid, or in the fuel slot, when the item is used up."""
    return _REMAINDERS.get(item_name)


@cache
def _by_ingredient(game: Game) -> dict[tuple[str, int], list[Recipe]]:
    """Recipes by an item that they accept and the number of cells that they fill."""
    index: dict[tuple[str, int], list[Recipe]] = {}
    for recipes in game.recipes.values():
        for recipe in recipes:
            filled = sum(map(bool, recipe.cells))
            for item in {item for cell in recipe.cells for item in cell}:
                index.setdefault((item, filled), []).append(recipe)
    return index


def _in_any_order(names: Sequence[str], cells: _Cells) -> bool:
    if not names:
        return True
    # Equal cells are tried once, or nine of one item would be tried in 9! orders.
    fitting = {cell: at for at, cell in enumerate(cells) if names[0] in cell}
    return any(_in_any_order(names[1:], [*cells[:i], *cells[i + 1 :]]) for i in fitting.values())


def _in_shape(rows: Sequence[Sequence[str]], recipe: Recipe) -> bool:
    if len(rows[0]) != recipe.width or len(rows) * recipe.width != len(recipe.cells):
        return False
    return any(
        all(
            name in cell if name else not cell
            for name, cell in zip(
                (n for row in rows for n in row[::way]), recipe.cells, strict=True
            )
        )
        for way in (1, -1)
    )


def crafted(game: Game, grid: Sequence[Stack | None], side: int) -> Stack | None:
    """What the grid, given row by row, makes. A shape may lie anywhere, and be mirrored."""
    filled = {divmod(at, side): stack.name for at, stack in enumerate(grid) if stack}
    if not filled:
        return None
    names = list(filled.values())
    ys, xs = (range(min(axis), max(axis) + 1) for axis in zip(*filled, strict=True))
    rows = [[filled.get((y, x), "") for x in xs] for y in ys]
    for recipe in _by_ingredient(game).get((names[0], len(names)), ()):
        if _in_shape(rows, recipe) if recipe.width else _in_any_order(names, recipe.cells):
            return Stack(recipe.result, recipe.count)
    return None
