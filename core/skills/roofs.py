"""The one fall that hurts and is taken on purpose: off a roof that has no other way down."""

from msgspec.structs import replace

from blockwright.core.geometry.cells import SIDES, Cell, below, shifted
from blockwright.core.search import moves
from blockwright.core.search.routes import QUICK, Goal, plan
from blockwright.core.senses.origins import natural
from blockwright.core.skills.places import name_at
from blockwright.core.skills.skill import Run, View
from blockwright.core.skills.steering import footing, standable, standing_cell, step_to
from blockwright.core.skills.walking import means_of, walk

_HIGHEST, _HEALTH_NEEDED, _LARGEST_ROOF = 6, 12, 400


def _landing(view: View, over: Cell) -> Cell | None:
    for fall in range(-1, _HIGHEST + 1):
        cell = below(over, fall)
        if not footing(view, cell) & moves.OPEN:
            return None
        if fall > moves.SAFE_FALL and standable(view, cell):
            return None if footing(view, below(cell)) & moves.FRAGILE else cell
    return None


def _shortest_fall(view: View, start: Cell) -> tuple[int, Cell, Cell] | None:
    """Its height, the edge, and the landing."""
    roof, falls = [start], []
    for cell in roof:
        for other in (shifted(cell, side) for side in SIDES):
            if standable(view, other):
                if other not in roof and len(roof) < _LARGEST_ROOF:
                    roof.append(other)
            elif landing := _landing(view, other):
                falls.append((cell[1] - landing[1], cell, landing))
    return min(falls, key=lambda fall: fall[0], default=None)


def jump_off_roof(view: View, goal: Goal) -> Run[int]:
    """The height of the fall; 0 if the agent is not stranded on a roof, or would be badly hurt."""
    here, world = standing_cell(view), view.world
    if world.health < _HEALTH_NEEDED or name_at(view, below(here)) in natural(view.game):
        return 0
    on_foot = replace(means_of(view), blocks=0)
    stranded = plan(view.game, world.terrain, here, goal, on_foot, QUICK).status == "no_route"
    if not stranded or goal.nearest(here)[1] >= here[1] or not (fall := _shortest_fall(view, here)):
        return 0
    height, edge, landing = fall
    yield from walk(view, Goal(edge, edge), on_foot)
    yield from step_to(view, landing, stop=True)
    return height
