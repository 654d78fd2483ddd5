"""Why there was no route."""

import math

import numpy as np

from blockwright.core.base.notes import note
from blockwright.core.checks.air import cell_at, reached, rim
from blockwright.core.geometry.cells import Cell, around, contains
from blockwright.core.search import moves
from blockwright.core.search.routes import Goal, Means, Route
from blockwright.core.senses.sight import sees_block
from blockwright.core.skills.places import offset
from blockwright.core.skills.skill import Blocked, View
from blockwright.core.skills.steering import standing_cell

_SEALED_NODES = 128
_ROOM_RADIUS = 15


def _target(goal: Goal, here: Cell) -> Cell:
    if goal.marks is None:
        return goal.nearest(here)
    x, y, z = ((a + b) // 2 for a, b in zip(goal.low, goal.high, strict=True))
    return x, y, z


def _blocked(view: View, goal: Goal, key: str, **values: object) -> Blocked:
    here = standing_cell(view)
    target = _target(goal, here)
    scene = note("scene.position", at=here, goal=target, offset=offset(view, target))
    return Blocked(key, (scene,), left=round(math.dist(here, target)), **values)


def walled_off(view: View, goal: Goal, means: Means) -> Blocked | None:
    """A search from outside can only run out of budget on a goal in a closed room; this tells."""
    game, here = view.game, standing_cell(view)
    if goal.low != goal.high:
        return None
    low, high = around(goal.low, _ROOM_RADIUS)
    states = view.world.terrain.window(low, high).box(low, high)
    diggable = list(game.states(name for name, _ in means.dig_ticks))
    passable = (moves.footing(game)[states] & (moves.THIN | moves.VOID) != 0) | np.isin(
        states, diggable
    )
    middle = np.zeros_like(passable)
    middle[_ROOM_RADIUS, _ROOM_RADIUS, _ROOM_RADIUS] = True
    room = reached(passable, middle)
    if not len(room) or rim(states.shape)[tuple(room.T)].any():
        return None
    first, last = cell_at(room.min(axis=0) - 1, low), cell_at(room.max(axis=0) + 1, low)
    if contains(first, last, here) and any(cell_at(index, low) == here for index in room):
        return None
    doors = (
        cell_at(i, low) for i in np.argwhere(np.isin(states, list(game.states(["iron_door"]))))
    )
    for door in doors:
        if contains(first, last, door) and sees_block(game, view.world, door):
            return _blocked(view, goal, "walk.iron_door", at=door)
    return _blocked(view, goal, "walk.walled_off")


def no_route(view: View, goal: Goal, route: Route) -> Blocked:
    if route.status == "budget":
        return _blocked(view, goal, "walk.budget")
    sealed = route.status == "no_route" and route.nodes <= _SEALED_NODES
    return _blocked(view, goal, "walk.sealed_in" if sealed else "walk.no_route")
