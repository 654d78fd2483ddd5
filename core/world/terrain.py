"""The loaded blocks of one dimension."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from blockwright.core.game.flags import UNLOADED
from blockwright.core.game.kernel import lean_kernel
from blockwright.core.geometry.cells import Cell
from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import uniform

ChunkKey = tuple[int, int]
_KEPT_WINDOWS = 3
_KEPT_WINDOW_CELLS = 2**21


class Window(NamedTuple):
    """A dense, read-only copy of a box of blocks, indexed [y, z, x] from `origin`, for kernels.

    `states.base` is the same array without the read-only flag, which numba takes in twice as fast.
    """

    states: NDArray[np.uint16]
    origin: Cell
    end: Cell  # one past the last cell

    def box(self, low: Cell, high: Cell) -> NDArray[np.uint16]:
        x, y, z = self.origin
        return self.states[
            low[1] - y : high[1] - y + 1, low[2] - z : high[2] - z + 1, low[0] - x : high[0] - x + 1
        ]


_NOWHERE = Window(np.empty((0, 0, 0), np.uint16).view(), (0, 0, 0), (0, 0, 0))


@lean_kernel
def _weave(sections: Any, layer: Any, across: int, along: int) -> None:
    """Lays a level of sections side by side. Both arrays are flat, with four blocks to a word."""
    to = np.uint64(0)
    for y in range(16):
        for z in range(along * 16):
            for i in range(across):
                # Unsigned indexes need no check for counting from the end.
                at = np.uint64(((z >> 4) * across + i << 8 | y << 4 | z & 15) * 4)
                for word in range(4):
                    layer[to] = sections[at + np.uint64(word)]
                    to += np.uint64(1)


class Terrain:
    """Immutable: a change gives a new terrain that shares every untouched section.

    `columns` is a dict that is copied on write, since copying a few hundred references costs less
    than one change to a pmap, and reading it is ten times as fast. Above and below the world is
    `air`; a column that is not loaded reads as UNLOADED.
    """

    __slots__ = ("_windows", "air", "columns", "height", "latest", "min_y")

    def __init__(
        self, min_y: int, height: int, air: int, columns: Mapping[ChunkKey, Column] | None = None
    ) -> None:
        self.min_y, self.height, self.air = min_y, height, air
        self.columns: Mapping[ChunkKey, Column] = columns or {}
        self._windows: tuple[Window, ...] = ()
        # The kept window that was last asked for, for a caller that can tell if it is too small.
        self.latest = _NOWHERE

    def state(self, cell: Cell) -> int:
        x, y, z = cell
        column = self.columns.get((x >> 4, z >> 4))
        if column is None:
            return UNLOADED
        y -= self.min_y
        if not 0 <= y < self.height:
            return self.air
        return column.sections[y >> 4].values.item((y & 15) << 8 | (z & 15) << 4 | x & 15)

    def loaded(self, cell: Cell) -> bool:
        return (cell[0] >> 4, cell[2] >> 4) in self.columns

    def biome(self, cell: Cell) -> int | None:
        x, y, z = cell
        column = self.columns.get((x >> 4, z >> 4))
        if column is None:
            return None
        y = min(max(y - self.min_y, 0), self.height - 1)
        return column.biomes[y >> 4].values.item((y & 12) << 2 | z & 12 | (x & 12) >> 2)

    def light(self, cell: Cell) -> tuple[int | None, int | None]:
        """Sky light and block light as the server sent them; None where it sent nothing."""
        x, y, z = cell
        column = self.columns.get((x >> 4, z >> 4))
        layer = (y - self.min_y >> 4) + 1
        if column is None or not 0 <= layer < len(column.sky_light):
            return None, None
        index = (y & 15) << 8 | (z & 15) << 4 | x & 15
        at, shift = index >> 1, (index & 1) * 4
        sky, block = column.sky_light[layer], column.block_light[layer]
        return sky[at] >> shift & 15 if sky else None, block[at] >> shift & 15 if block else None

    def with_columns(self, changes: Mapping[ChunkKey, Column | None]) -> "Terrain":
        """None unloads a column."""
        columns = dict(self.columns)
        for key, column in changes.items():
            if column is None:
                columns.pop(key, None)
            else:
                columns[key] = column
        terrain = Terrain(self.min_y, self.height, self.air, columns)
        terrain._windows = tuple(
            window
            for window in self._windows
            if not any(_spans(window, key) and self._differs(key, changes[key]) for key in changes)
        )
        return terrain

    def _differs(self, key: ChunkKey, column: Column | None) -> bool:
        old = self.columns.get(key)
        return old is None or column is None or old.sections is not column.sections

    def with_blocks(self, changes: Iterable[tuple[Cell, int]]) -> "Terrain":
        """Changes outside what is loaded are ignored, as the game's client ignores them."""
        grouped: dict[ChunkKey, dict[int, dict[int, int]]] = {}
        for (x, y, z), state in changes:
            y -= self.min_y
            if 0 <= y < self.height and (x >> 4, z >> 4) in self.columns:
                section = grouped.setdefault((x >> 4, z >> 4), {}).setdefault(y >> 4, {})
                section[(y & 15) << 8 | (z & 15) << 4 | x & 15] = state
        columns = {}
        for key, by_section in grouped.items():
            sections = list(self.columns[key].sections)
            for index, values in by_section.items():
                sections[index] = sections[index].with_values(values)
            columns[key] = replace(self.columns[key], sections=tuple(sections))
        return self.with_columns(columns) if columns else self

    def window(self, low: Cell, high: Cell) -> Window:
        """A window that covers at least the box. The last few are kept, as ticks ask again."""
        for window in self._windows:
            _, (x0, y0, z0), (x1, y1, z1) = window
            if (
                x0 <= low[0]
                and high[0] < x1
                and y0 <= low[1]
                and high[1] < y1
                and z0 <= low[2]
                and high[2] < z1
            ):
                self.latest = window
                return window
        window = self.copied(low, high)
        if window.states.size <= _KEPT_WINDOW_CELLS:
            self.latest = window
            self._windows = (window, *self._windows[: _KEPT_WINDOWS - 1])
        return window

    def copied(self, low: Cell, high: Cell) -> Window:
        """A new window of just the sections that the box touches."""
        xs, ys, zs = (range(low[axis] >> 4, (high[axis] >> 4) + 1) for axis in range(3))
        dense = np.empty((len(ys) * 16, len(zs) * 16, len(xs) * 16), np.uint16)
        columns = [self.columns.get((x, z)) for z in zs for x in xs]
        sky, void = uniform(self.air).values, uniform(UNLOADED).values
        layers = dense.reshape(len(ys), -1).view(np.uint64)
        for j, y in enumerate(ys):
            level = y - (self.min_y >> 4)
            if 0 <= level < self.height >> 4:
                sections = [c.sections[level].values if c else void for c in columns]
            else:
                sections = [sky if c else void for c in columns]
            _weave(np.concatenate(sections).view(np.uint64), layers[j], len(xs), len(zs))
        states = dense.view()
        states.flags.writeable = False
        origin = xs.start * 16, ys.start * 16, zs.start * 16
        return Window(states, origin, (xs.stop * 16, ys.stop * 16, zs.stop * 16))


def _spans(window: Window, key: ChunkKey) -> bool:
    x, z = key[0] * 16, key[1] * 16
    return window.origin[0] <= x < window.end[0] and window.origin[2] <= z < window.end[2]
