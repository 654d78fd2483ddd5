"""Where a route would dig, and whether that may be the wall of a house."""

from itertools import pairwise

import numpy as np

from blockwright.core.checks.air import cell_at
from blockwright.core.geometry.cells import Cell, around, contains
from blockwright.core.search import moves
from blockwright.core.search.routes import Route
from blockwright.core.skills.skill import View
from blockwright.core.skills.steering import cells_to_clear, in_the_way, standing_cell

# How far from its door a house is taken to reach.
_HOUSE_RADIUS = 12


def cells_dug(view: View, route: Route) -> list[Cell]:
    cells = [standing_cell(view), *(cell for cell, _ in route.moves)]
    dug = (c for a, b in pairwise(cells) for c in cells_to_clear(a, b) if in_the_way(view, c, b))
    return list(dict.fromkeys(dug))


def houses_dug(view: View, route: Route) -> list[tuple[Cell, Cell]]:
    """A box around each door or gate near which the route digs."""
    if not (dug := cells_dug(view, route)):
        return []
    xs, ys, zs = zip(*dug, strict=True)
    low = around((min(xs), min(ys), min(zs)), _HOUSE_RADIUS)[0]
    high = around((max(xs), max(ys), max(zs)), _HOUSE_RADIUS)[1]
    states = view.world.terrain.window(low, high).box(low, high)
    doors = np.argwhere(moves.footing(view.game)[states] & moves.DOOR)
    boxes = (around(cell_at(index, low), _HOUSE_RADIUS) for index in doors)
    return [box for box in boxes if any(contains(*box, cell) for cell in dug)]
