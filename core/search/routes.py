"""Routes to goals: what a skill asks the search for, and what it gets back."""

import math
from functools import lru_cache
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, contains, shifted
from blockwright.core.search import astar, moves
from blockwright.core.world.terrain import Terrain

_ANY_CELL = np.zeros((0, 0, 0), np.bool_)
_LONGEST_LEG = 240
# The estimate is taken at this many percent. Routes come out about one percent dearer than the
# best, and the search is twice as fast.
_GREED = 112


class Goal(Struct, frozen=True, eq=False):
    """Any cell of a box for the feet; with `marks`, indexed [y, z, x], only the marked ones."""

    low: Cell
    high: Cell
    marks: NDArray[np.bool_] | None = None

    def holds(self, cell: Cell) -> bool:
        if not contains(self.low, self.high, cell):
            return False
        x, y, z = shifted(cell, self.low, -1)
        return self.marks is None or bool(self.marks[y, z, x])

    def nearest(self, cell: Cell) -> Cell:
        x, y, z = (min(max(v, a), b) for v, a, b in zip(cell, self.low, self.high, strict=True))
        return x, y, z


class Means(Struct, frozen=True):
    """What the walker may do on the way."""

    # The ticks that each block takes, for those that may be dug.
    dig_ticks: tuple[tuple[str, int], ...] = ()
    blocks: int = 0
    dig_cost: int = moves.DIG_COST
    place_cost: int = moves.PLACE_COST
    breath: int = moves.BREATH
    # Boxes where nothing may be dug or placed, and cells not to set foot in.
    barred: tuple[tuple[Cell, Cell], ...] = ()
    shunned: tuple[Cell, ...] = ()


class Effort(Struct, frozen=True):
    nodes: int
    margin: int  # how far the search may stray from the box around start and goal
    # The same, up and down. The way between two hilltops may run through a deep valley.
    climb: int = 9


QUICK, THOROUGH = Effort(6_000, 14), Effort(150_000, 48, 64)


class Route(Struct, frozen=True):
    """`leg` ends where loaded land does. After a failure, `moves` lead as near as was found."""

    status: Literal["found", "leg", "no_route", "cut_off", "budget"]
    moves: tuple[tuple[Cell, int], ...]
    ticks: int
    nodes: int


@lru_cache(16)
def _table(game: Game, dig_ticks: tuple[tuple[str, int], ...], dig_cost: int) -> NDArray[np.int32]:
    table = moves.footing(game).copy()
    for name, ticks in dig_ticks:
        block = game.blocks[name]
        entries = table[block.first_state : block.last_state + 1]
        cost = min(ticks * moves.TICK + dig_cost, 2**15 - 1)
        entries[entries & moves.LIQUID == 0] |= cost << moves.DIG_SHIFT
    return table


def _leg_end(terrain: Terrain, start: Cell, target: Cell) -> Cell:
    """The target, or how far towards it one search can see."""
    length = math.hypot(target[0] - start[0], target[2] - start[2])
    end = start
    for travelled in range(8, _LONGEST_LEG, 8):
        if travelled >= length:
            return target if terrain.loaded(target) else end
        x, z = (round(start[i] + (target[i] - start[i]) * travelled / length) for i in (0, 2))
        if not terrain.loaded((x, 0, z)):
            break
        end = x, start[1], z
    return end


def _descent(terrain: Terrain, table: NDArray[np.int32], start: Cell, target: Cell) -> int:
    """What a block of depth is expected to cost: little, unless rock lies over the goal."""
    x, bottom, z = target
    entries = [int(table[terrain.state((x, y, z))]) for y in range(bottom, start[1])]
    rock = sum(entry >> moves.DIG_SHIFT for entry in entries if not entry & moves.THIN)
    return moves.FALL_COST + rock * 3 // 4 // max(len(entries), 1)


def plan(
    game: Game, terrain: Terrain, start: Cell, goal: Goal, means: Means, effort: Effort
) -> Route:
    table = _table(game, means.dig_ticks, means.dig_cost)
    target = goal.nearest(start)
    end = _leg_end(terrain, start, target)
    horizon, descent, box = 0, moves.FALL_COST, (goal.low, goal.high)
    if end == target:
        descent = _descent(terrain, table, start, target)
    else:
        horizon = abs(target[0] - end[0]) + abs(target[2] - end[2]) + 4
        box = (target[0], -4096, target[2]), (target[0], 4096, target[2])
    margins = effort.margin, effort.climb + horizon.bit_length() * 2, effort.margin
    x0, y0, z0 = (min(a, b) - margin for a, b, margin in zip(start, end, margins, strict=True))
    x1, y1, z1 = (max(a, b) + margin for a, b, margin in zip(start, end, margins, strict=True))
    # A kept window may be larger, and the route would then depend on what was looked at before.
    states, origin, past = terrain.copied((x0, y0, z0), (x1, y1, z1))
    row, depth = past[0] - origin[0], past[2] - origin[2]

    def local(cell: Cell) -> Cell:
        return shifted(cell, origin, -1)

    def flat(cell: Cell) -> int:
        x, y, z = local(cell)
        return (y * depth + z) * row + x

    last = shifted(past, (1, 1, 1), -1)
    shunned = [
        flat(cell) for cell in means.shunned if cell != start and contains(origin, last, cell)
    ]
    top = terrain.min_y + terrain.height
    barred = (*means.barred, ((origin[0], top, origin[2]), past)) if past[1] > top else means.barred
    capacity = effort.nodes * 4
    nodes = np.empty((capacity, astar.COLUMNS), np.int32)
    index = np.zeros(1 << (capacity * 5 // 4).bit_length(), np.int32)
    outcome, node, expanded = astar.search(
        states.reshape(-1),
        states.shape,
        table,
        np.array([local(a) + local(b) for a, b in barred], np.int64).reshape(-1, 6),
        np.array(shunned, np.int64),
        flat(start),
        local(box[0]) + local(box[1]),
        _ANY_CELL if goal.marks is None or horizon else goal.marks,
        (effort.nodes, horizon, means.blocks, means.place_cost, descent, _GREED, means.breath),
        (nodes, index, np.empty(capacity, np.int64), np.empty((24, 3), np.int64)),
    )
    ticks, path = nodes.item(node, astar.COST) // moves.TICK, []
    while parent := nodes.item(node, astar.PARENT):
        rest, x = divmod(nodes.item(node, astar.CELL), row)
        y, z = divmod(rest, depth)
        path.append(((x + origin[0], y + origin[1], z + origin[2]), nodes.item(node, astar.MOVE)))
        node = parent
    taken = tuple(reversed(path))
    if outcome == astar.FOUND:
        return Route("leg" if horizon else "found", taken, ticks, expanded)
    if outcome == astar.EXHAUSTED:
        return Route("no_route", taken, ticks, expanded)
    return Route("cut_off" if outcome == astar.CUT_OFF else "budget", taken, ticks, expanded)
