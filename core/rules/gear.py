"""Where an item is worn, and how it is enchanted."""

from typing import Literal

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game

WornSlot = Literal["head", "chest", "legs", "feet", "offhand"]
_BY_TAG: dict[str, WornSlot] = {
    "head_armor": "head",
    "skulls": "head",
    "chest_armor": "chest",
    "leg_armor": "legs",
    "foot_armor": "feet",
}
_BY_NAME: dict[str, WornSlot] = {"carved_pumpkin": "head", "elytra": "chest", "shield": "offhand"}


def worn_slot(game: Game, item_name: str) -> WornSlot | None:
    tagged = (slot for tag, slot in _BY_TAG.items() if item_name in game.item_tags[tag])
    return next(tagged, _BY_NAME.get(item_name))


def enchantments(game: Game, stack: Stack | None) -> dict[str, int]:
    """Levels by name. Ids that the game does not define are left out."""
    if stack is None or "enchantments" not in stack.components:
        return {}
    names = game.registries["enchantment"]
    return {
        names[entry["id"]]: entry["level"]
        for entry in stack.components["enchantments"]["enchantments"]
        if 0 <= entry["id"] < len(names) and entry["level"] > 0
    }
