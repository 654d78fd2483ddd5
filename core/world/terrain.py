"""The loaded blocks of one dimension."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from blockwright.core.game.flags import UNLOADED
from blockwright.core.geometry.cells import Cell
from blockwright.core.wire.columns import Column

ChunkKey = tuple[int, int]
_KEPT_WINDOWS = 3
_KEPT_WINDOW_CELLS = 2**21


class Window(NamedTuple):
    """A dense, read-only copy of a box of blocks, indexed [y, z, x] from `origin`, for kernels."""

    states: NDArray[np.uint16]
    origin: Cell
    end: Cell  # one past the last cell

    def box(self, low: Cell, high: Cell) -> NDArray[np.uint16]:
        x, y, z = self.origin
        return self.states[
            low[1] - y : high[1] - y + 1, low[2] - z : high[2] - z + 1, low[0] - x : high[0] - x + 1
        ]


class Terrain:
    """Immutable: a change gives a new terrain that shares every untouched section.

    `columns` is a dict that is copied on write, since copying a few hundred references costs less
    than one change to a pmap, and reading it is ten times as fast. Above and below the world is
    `air`; a column that is not loaded reads as UNLOADED.
    """

    __slots__ = ("_windows", "air", "columns", "height", "min_y")

    def __init__(
        self, min_y: int, height: int, air: int, columns: Mapping[ChunkKey, Column] | None = None
    ) -> None:
        self.min_y, self.height, self.air = min_y, height, air
        self.columns: Mapping[ChunkKey, Column] = columns or {}
        self._windows: tuple[Window, ...] = ()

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
                return window
        window = self._copy(low, high)
        if window.states.size <= _KEPT_WINDOW_CELLS:
            self._windows = (window, *self._windows[: _KEPT_WINDOWS - 1])
        return window

    def _copy(self, low: Cell, high: Cell) -> Window:
        xs, ys, zs = (range(low[axis] >> 4, (high[axis] >> 4) + 1) for axis in range(3))
        states = np.empty((len(ys), 16, len(zs), 16, len(xs), 16), np.uint16)
        bottom, count = self.min_y >> 4, self.height >> 4
        for k, chunk_z in enumerate(zs):
            for i, chunk_x in enumerate(xs):
                column = self.columns.get((chunk_x, chunk_z))
                if column is None:
                    states[:, :, k, :, i] = UNLOADED
                    continue
                for j, section_y in enumerate(ys):
                    if 0 <= section_y - bottom < count:
                        values = column.sections[section_y - bottom].values
                        states[j, :, k, :, i] = values.reshape(16, 16, 16)
                    else:
                        states[j, :, k, :, i] = self.air
        dense = states.reshape(len(ys) * 16, len(zs) * 16, len(xs) * 16)
        dense.flags.writeable = False
        origin = xs.start * 16, ys.start * 16, zs.start * 16
        return Window(dense, origin, (xs.stop * 16, ys.stop * 16, zs.stop * 16))


def _spans(window: Window, key: ChunkKey) -> bool:
    x, z = key[0] * 16, key[1] * 16
    return window.origin[0] <= x < window.end[0] and window.origin[2] <= z < window.end[2]
