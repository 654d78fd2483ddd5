"""What tells one stack of an item from another."""

import re
from contextlib import suppress
from typing import Any

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.rules.gear import enchantments
from blockwright.core.wire import nbt, text
from blockwright.core.wire.errors import BadData

_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5"}


def custom_name(stack: Stack) -> str | None:
    if raw := stack.components.get("custom_name"):
        with suppress(BadData):
            return text.plain(nbt.parse(raw))
    return None


def label_of(game: Game, stack: Stack) -> dict[str, Any]:
    """Plain data, for a note."""
    item = game.items.get(stack.name)
    left = item.durability - stack.damage if item and item.durability else None
    label = {"enchantments": enchantments(game, stack), "name": custom_name(stack), "uses": left}
    return {"item": stack.name} | {key: value for key, value in label.items() if value}


def picked(game: Game, stack: Stack, pick: str) -> bool:
    """Whether `pick` is part of its custom name, or an enchantment with or without its level."""
    if pick.casefold() in (custom_name(stack) or "").casefold():
        return True
    *words, last = re.split(r"[\s_]+", pick.strip().lower().removeprefix("minecraft:"))
    level = _ROMAN.get(last, last)
    has = enchantments(game, stack)
    if words and level.isdecimal():
        return str(has.get("_".join(words))) == level
    return "_".join((*words, last)) in has
