"""One game version's tables, built from arrays that were loaded elsewhere."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from blockwright.core.game import flags
from blockwright.core.game.records import (
    Block,
    Catalog,
    Cooking,
    Description,
    Loot,
    Recipe,
    SyncedRegistries,
)

_ROCK = flags.COLLIDES | flags.FULL | flags.OPAQUE
FULL_SHAPE = 1
T = TypeVar("T")


def _for_every_id(table: NDArray[Any], rest: float) -> NDArray[Any]:
    padded = np.full(flags.STATE_IDS, rest, table.dtype)
    padded[: len(table)] = table
    padded.flags.writeable = False
    return padded


class _Packed(Generic[T]):
    """A table that stays packed until its first use, so that a game loads quickly."""

    def __init__(self, shape: type[T]) -> None:
        self._shape = shape

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, game: "Game", owner: type) -> T:
        table = msgpack.decode(game._arrays[self._name].data, type=self._shape)
        # From now on the instance's attribute hides this descriptor.
        setattr(game, self._name, table)
        return table


class Game:
    """Read-only. Arrays named `..._of` are indexed by block state id."""

    description = _Packed(Description)
    synced_registries = _Packed(SyncedRegistries)
    block_tags = _Packed(dict[str, frozenset[str]])
    item_tags = _Packed(dict[str, frozenset[str]])
    translations = _Packed(dict[str, str])
    recipes = _Packed(dict[str, tuple[Recipe, ...]])  # by result
    cooking = _Packed(dict[str, dict[str, Cooking]])  # by the block that cooks, then by ingredient
    fuels = _Packed(dict[str, int])  # ticks in a furnace
    loot = _Packed(dict[str, Loot])  # by block; absent if it never drops anything
    placed_blocks = _Packed(dict[str, tuple[str, ...]])  # by item: the block, then its wall form

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self.catalog = catalog = msgpack.decode(arrays["catalog"].data, type=Catalog)
        self.version = catalog.version
        self.protocol = catalog.protocol
        self.blocks = {block.name: block for block in catalog.blocks}
        self.items = {item.name: item for item in catalog.items}
        self.entities = {kind.name: kind for kind in catalog.entities}
        self.registries = catalog.registries
        self.block_list = (
            *catalog.blocks,
            Block("unknown", flags.UNKNOWN, flags.UNKNOWN, flags.UNKNOWN),
        )

        self.block_of: NDArray[np.uint16] = _for_every_id(arrays["block"], len(catalog.blocks))
        self.flags_of: NDArray[np.uint16] = _for_every_id(arrays["flags"], _ROCK)
        self.shape_of: NDArray[np.uint16] = _for_every_id(arrays["shape"], FULL_SHAPE)
        self.glow_of: NDArray[np.uint8] = _for_every_id(arrays["glow"], 0)
        self.dimming_of: NDArray[np.uint8] = _for_every_id(arrays["dimming"], 15)
        # In ninths of a block: 8 for a source or a fall, less as it flows.
        self.fluid_of: NDArray[np.uint8] = _for_every_id(arrays["fluid"], 0)
        # The top of the collision shape, in sixteenths.
        self.top_of: NDArray[np.uint8] = _for_every_id(arrays["top"], 16)
        # Shape `s` is boxes[shape_start[s]:shape_start[s + 1]], each x0 y0 z0 x1 y1 z1.
        self.shape_start: NDArray[np.int32] = arrays["shape_start"]
        self.boxes: NDArray[np.float64] = arrays["boxes"]
        # For each block: friction, speed factor, jump factor, bounce, and the slow-down inside it
        # along the ground and upwards (0: none).
        self.surfaces: NDArray[np.float32] = arrays["surfaces"]

    def __repr__(self) -> str:
        return f"Game({self.version})"

    def block(self, state: int) -> Block:
        return self.block_list[self.block_of.item(state)]

    def name(self, state: int) -> str:
        return self.block(state).name

    def has(self, state: int, flag: int) -> bool:
        return bool(self.flags_of.item(state) & flag)

    def properties(self, state: int) -> dict[str, str]:
        block = self.block(state)
        offset = state - block.first_state
        found = {}
        for name, values in reversed(block.properties):
            offset, index = divmod(offset, len(values))
            found[name] = values[index]
        return dict(reversed(found.items()))

    def state(self, name: str, /, **properties: str) -> int:
        """The block's default state with `properties` changed. Raises KeyError or ValueError."""
        return self.changed(self.blocks[name].default_state, **properties)

    def changed(self, state: int, /, **properties: str) -> int:
        if not properties:
            return state
        block = self.block(state)
        wanted = self.properties(state) | properties
        offset = 0
        for name, values in block.properties:
            offset = offset * len(values) + values.index(wanted.pop(name))
        if wanted:
            raise KeyError(next(iter(wanted)))
        return block.first_state + offset

    def states(self, names: Iterable[str]) -> frozenset[int]:
        blocks = (self.blocks[name] for name in names)
        return frozenset(s for b in blocks for s in range(b.first_state, b.last_state + 1))

    def shape(self, state: int) -> NDArray[np.float64]:
        index = self.shape_of[state]
        return self.boxes[self.shape_start[index] : self.shape_start[index + 1]]

    def stack_size(self, item: str) -> int:
        known = self.items.get(item)
        return known.stack_size if known else 64
