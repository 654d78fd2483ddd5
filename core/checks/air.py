"""Whether open space is closed in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from blockwright.core.game.kernel import kernel
from blockwright.core.geometry.cells import Cell


@kernel
def _flood(open_cells: Any, row: int, layer: int, queue: Any, count: int) -> int:
    """Closes every open cell that the first `count` of `queue` lead to, and lists them after."""
    at = 0
    while at < count:
        for step in (-1, 1, -row, row, -layer, layer):
            cell = queue[at] + step
            if open_cells[cell]:
                open_cells[cell] = False
                queue[count] = cell
                count += 1
        at += 1
    return count


def reached(open_cells: NDArray[np.bool_], seeds: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Rows of y, z, x: the open cells that connect to an open seed, the nearest first."""
    padded = np.pad(open_cells, 1)
    starts = np.flatnonzero(np.pad(seeds & open_cells, 1))
    flat, queue = padded.reshape(-1), np.empty(padded.size, np.int64)
    flat[starts], queue[: len(starts)] = False, starts
    count = _flood(flat, padded.shape[2], padded.shape[1] * padded.shape[2], queue, len(starts))
    return np.column_stack(np.unravel_index(queue[:count], padded.shape)) - 1


def rim(shape: tuple[int, ...]) -> NDArray[np.bool_]:
    edge = np.ones(shape, np.bool_)
    edge[1:-1, 1:-1, 1:-1] = False
    return edge


def cell_at(index: Any, low: Cell) -> Cell:
    y, z, x = (int(value) for value in index)
    return low[0] + x, low[1] + y, low[2] + z
