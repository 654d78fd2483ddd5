"""Between one version's ids and the names under which things are stored."""

import zlib
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from msgspec import Raw, msgpack
from msgspec.structs import replace

from blockwright.core.game.flags import UNKNOWN
from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.sandbox.records import SavedSection, SavedSlots
from blockwright.core.sandbox.state import Slots
from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import BIOMES, BLOCKS, Section, uniform


@cache
def block_name(game: Game, state: int) -> str:
    """As `oak_log axis=y`."""
    properties = (f"{key}={value}" for key, value in game.properties(state).items())
    return " ".join((game.name(state), *properties))


@cache
def block_state(game: Game, text: str) -> int:
    name, *pairs = text.split(" ")
    return UNKNOWN if name == "unknown" else game.state(name, **dict(p.split("=") for p in pairs))


def saved_section(section: Section, name: Callable[[int], str]) -> SavedSection:
    if len(section.palette) == 1:
        return SavedSection((name(section.palette[0]),), b"")
    ids = np.array(sorted(set(section.palette)), np.uint16)
    indexes = np.searchsorted(ids, section.values).astype("<u2")
    return SavedSection(tuple(map(name, ids.tolist())), zlib.compress(indexes.tobytes(), 1))


def restored_section(saved: SavedSection, size: int, identify: Callable[[str], int]) -> Section:
    ids = [identify(name) for name in saved.names]
    if not saved.indexes:
        return uniform(ids[0], size)
    indexes = np.frombuffer(zlib.decompress(saved.indexes), "<u2").reshape(size)
    return Section.of(np.array(ids, np.uint16)[indexes])


def restored_column(game: Game, blocks: Raw, biomes: Raw, biome_id: Callable[[str], int]) -> Column:
    def sections(raw: Raw, size: int, identify: Callable[[str], int]) -> tuple[Section, ...]:
        saved = msgpack.decode(raw, type=list[SavedSection])
        return tuple(restored_section(section, size, identify) for section in saved)

    states = sections(blocks, BLOCKS, partial(block_state, game))
    unlit = (None,) * (len(states) + 2)
    return Column(states, sections(biomes, BIOMES, biome_id), unlit, unlit)


def _respelled(stack: Stack, spell: Callable[[Any], Any]) -> Stack:
    components = dict(stack.components)
    for kind in ("enchantments", "stored_enchantments"):
        if kind in components:
            listed = [e | {"id": spell(e["id"])} for e in components[kind]["enchantments"]]
            components[kind] = components[kind] | {"enchantments": listed}
    return replace(stack, components=components)


def saved_stack(game: Game, stack: Stack) -> Stack:
    names = game.registries["enchantment"]
    return _respelled(stack, lambda key: names[key] if 0 <= key < len(names) else key)


def restored_stack(game: Game, stack: Stack) -> Stack:
    if stack.name not in game.items:
        raise KeyError(stack.name)
    names = game.registries["enchantment"]
    return _respelled(stack, lambda key: names.index(key) if isinstance(key, str) else key)


def saved_slots(game: Game, slots: Slots) -> SavedSlots:
    return {index: saved_stack(game, stack) for index, stack in enumerate(slots) if stack}


def restored_slots(game: Game, saved: SavedSlots, size: int) -> Slots:
    return tuple(restored_stack(game, saved[i]) if i in saved else None for i in range(size))
