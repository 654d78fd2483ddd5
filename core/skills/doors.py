"""Doors and gates on the way: opened to pass, and left as they were found."""

from blockwright.core.geometry.cells import Cell, above, shifted
from blockwright.core.physics.collisions import player_box, sweep
from blockwright.core.search import moves
from blockwright.core.skills.hands import REPLY_TICKS, facing, use_on
from blockwright.core.skills.places import name_at
from blockwright.core.skills.skill import Act, Blocked, Run, View, until


def is_door(view: View, cell: Cell) -> bool:
    return bool(moves.footing(view.game).item(view.world.terrain.state(cell)) & moves.DOOR)


def is_open(view: View, door: Cell) -> bool:
    return view.game.properties(view.world.terrain.state(door)).get("open") == "true"


def doors_at(view: View, feet: Cell) -> list[Cell]:
    """A door's two halves move together, so one is enough."""
    return [cell for cell in (feet, above(feet)) if is_door(view, cell)][:1]


def bars_the_way(view: View, door: Cell, here: Cell, there: Cell) -> bool:
    """Whether its panel lies across the step, within the door's own cell."""
    dx, _, dz = shifted(there, here, -1)
    inside = door[::2] == here[::2]
    start = here[0] + 0.5, door[1] + 0.05, here[2] + 0.5
    # Leaving, the body is tried up to the cell's edge; entering, from there on.
    first, length = (0.0, 0.19) if inside else (0.2, 0.8)
    x0, y0, z0, x1, _, z1 = player_box((start[0] + dx * first, start[1], start[2] + dz * first))
    wanted = dx * length, 0.0, dz * length
    return sweep(view.game, view.world.terrain, (x0, y0, z0, x1, y0 + 0.5, z1), wanted) != wanted


def swing(view: View, door: Cell) -> Run[None]:
    was_open = is_open(view, door)
    point, packet = use_on(door, 1)
    yield Act(facing(view, point))
    yield Act(facing(view, point), (packet,))
    yield from until(lambda: view.world.acknowledged >= view.sent.sequence, REPLY_TICKS)
    if is_open(view, door) == was_open:
        raise Blocked("walk.door_stuck", block=name_at(view, door), at=door)
