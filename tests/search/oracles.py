"""Sight by brute force: every box near a ray is tested, with no stepping from cell to cell."""

from itertools import product

import numpy as np

from blockwright.core.game import flags
from blockwright.core.geometry.cells import cell_of, corners

_CUBE = [(0, 0, 0, 1, 1, 1)]
_SPOTS = ((0.5, 0.5), *product((0.08, 0.92), repeat=2))


def _cells(terrain, low, high, table):
    states = terrain.window(low, high).box(low, high)
    return np.argwhere(table[states])[:, [2, 0, 1]] + low


def _entries(start, end, boxes):
    """How far along the segment it enters each box; infinity for a miss."""
    with np.errstate(divide="ignore"):
        ends = (boxes.reshape(-1, 2, 3) - start) / np.subtract(end, start)
    enters = np.maximum(ends.min(axis=1).max(axis=1), 0)
    return np.where(enters <= np.minimum(ends.max(axis=1).min(axis=1), 1), enters, np.inf)


def first_hit(game, terrain, start, end, ignored=flags.CLEAR, skipped=None):
    marks = game.flags_of
    stops = (marks & flags.OPAQUE != 0) | (marks & (flags.COLLIDES | ignored) == flags.COLLIDES)
    cells = _cells(terrain, *corners(cell_of(start), cell_of(end)), stops)
    crossed = cells[_entries(start, end, np.hstack([cells, cells + 1])) < np.inf]
    hits = []
    for cell in map(tuple, crossed.tolist()):
        state = terrain.state(cell)
        shape = _CUBE if game.has(state, flags.OPAQUE) else game.shape(state)
        # A fence's shape is taller than its cell, and only what is inside the cell counts.
        along = _entries(start, end, np.clip(shape, 0, 1) + np.tile(cell, 2)).min(initial=np.inf)
        if along < np.inf and cell != skipped:
            hits.append((along, cell))
    return min(hits)[1] if hits else None


def sees(game, terrain, eye, cell):
    """Whether a ray reaches the middle of a face, or one of four points near its corners."""
    for axis, side in product(range(3), (0, 1)):
        beside = tuple(v + (2 * side - 1) * (i == axis) for i, v in enumerate(cell))
        facing = (eye[axis] - cell[axis] - side) * (2 * side - 1) > 0
        if facing and not game.has(terrain.state(beside), flags.OPAQUE):
            for spot in _SPOTS:
                point = np.add(cell, (*spot[:axis], side, *spot[axis:]))
                if first_hit(game, terrain, eye, tuple(point.tolist()), skipped=cell) is None:
                    return True
    return cell == cell_of(eye)


def blocks_within(terrain, eye, states, radius):
    wanted = np.zeros(flags.STATE_IDS, np.bool_)
    wanted[list(states)] = True
    low, high = (cell_of(tuple(v + by for v in eye)) for by in (-radius, radius))
    cells = _cells(terrain, low, high, wanted)
    return set(map(tuple, cells[np.linalg.norm(cells + 0.5 - eye, axis=1) <= radius].tolist()))


def seen_blocks(game, terrain, eye, states, radius):
    near = blocks_within(terrain, eye, states, radius)
    return {cell for cell in near if sees(game, terrain, eye, cell)}
