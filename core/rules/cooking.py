"""Furnaces, smokers and blast furnaces."""

from blockwright.core.game.records import Cooking
from blockwright.core.game.tables import Game

FURNACES = ("furnace", "smoker", "blast_furnace")


def cooked(game: Game, furnace_block_name: str, item_name: str) -> Cooking | None:
    return game.cooking.get(furnace_block_name, {}).get(item_name)


def burn_ticks(game: Game, item_name: str) -> int:
    """In a plain furnace; 0 if it is no fuel. The other two cook and burn twice as fast."""
    return game.fuels.get(item_name, 0)
