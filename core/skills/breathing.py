"""Keeping the head in air: goals that leave it there, and the way back when it is not."""

import numpy as np

from blockwright.core.geometry.cells import above, around, cell_of
from blockwright.core.search import moves
from blockwright.core.search.routes import QUICK, Goal, Means, plan
from blockwright.core.senses.origins import clearable
from blockwright.core.skills.hands import clear, submerged
from blockwright.core.skills.places import name_at
from blockwright.core.skills.skill import Run, View, attempt
from blockwright.core.skills.steering import follow, footing, standing_cell

_AIR_RANGE = 12
# Short of breath, any swim that ends in air is better than staying.
_ANY_BREATH = 1000


def with_air(view: View, goal: Goal) -> Goal:
    """Only those cells of the goal in which the head is out of the water."""
    low, high = above(goal.low), above(goal.high)
    heads = view.world.terrain.window(low, high).box(low, high)
    dry = np.asarray(moves.footing(view.game)[heads] & moves.WET == 0)
    return Goal(goal.low, goal.high, dry if goal.marks is None else dry & goal.marks)


def come_up_for_air(view: View) -> Run[None]:
    if submerged(view):
        here = standing_cell(view)
        goal = with_air(view, Goal(*around(here, _AIR_RANGE)))
        route = plan(view.game, view.world.terrain, here, goal, Means(breath=_ANY_BREATH), QUICK)
        if route.status == "found":
            yield from attempt(follow(view, here, route.moves))


def dig_free(view: View) -> Run[None]:
    """Out of sand or gravel that has fallen on the body, the head first."""
    for cell in (cell_of(view.world.body.eye), view.world.body.cell):
        if footing(view, cell) & moves.LOOSE and name_at(view, cell) in clearable(view.game):
            yield from clear(view, cell, "cleared")
