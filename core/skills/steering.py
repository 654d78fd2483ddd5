"""Carries out a route, move by move, against the world as it now is."""

import math
from collections.abc import Sequence

from returns.result import Failure

from blockwright.core.game import flags
from blockwright.core.game.naming import items_named
from blockwright.core.geometry.cells import FACE_STEPS, FACES, Cell, above, below, cell_of, shifted
from blockwright.core.physics.motion import Controls
from blockwright.core.search import moves
from blockwright.core.senses.origins import clearable
from blockwright.core.skills.doors import bars_the_way, doors_at, is_open, swing
from blockwright.core.skills.hands import (
    clear,
    place,
    ready_to_place,
    send_placement,
    submerged,
    use_on,
)
from blockwright.core.skills.places import has_flag, name_at
from blockwright.core.skills.skill import Act, Blocked, Run, View, attempt, until

Move = tuple[Cell, int]
_SPRINTING_FOOD = 6
_MOVE_TICKS = 70
_OVERHANG = 0.7


def footing(view: View, cell: Cell) -> int:
    return moves.footing(view.game).item(view.world.terrain.state(cell))


def standing_cell(view: View) -> Cell:
    """The search's node for the body: the cell over the block that bears it."""
    body = view.world.body
    x, y, z = body.position
    cell = cell_of((x, y + 0.76 if body.on_ground else y, z))
    if not body.on_ground or footing(view, below(cell)) & moves.TREAD:
        return cell
    reach = (0.0, -0.3, 0.3)
    corners = (cell_of((x + dx, cell[1], z + dz)) for dx in reach for dz in reach)
    borne = (
        c
        for c in corners
        if footing(view, below(c)) & moves.TREAD and footing(view, c) & moves.THIN
    )
    return next(borne, cell)


def standable(view: View, cell: Cell) -> bool:
    feet = footing(view, cell)
    borne = feet & moves.WET or footing(view, below(cell)) & moves.TREAD
    return bool(borne and feet & moves.THIN and footing(view, above(cell)) & moves.OPEN)


def scaffold(view: View, spare: str | None = None) -> dict[str, int]:
    """The blocks in the bag that policy lets it walk on, in order of preference."""
    counts = view.world.bag.counts()
    listed = (item for name in view.memory.policy.scaffold for item in items_named(view.game, name))
    return {item: counts[item] for item in listed if item in counts and item != spare}


def scaffold_item(view: View, spare: str | None = None) -> str:
    for item in scaffold(view, spare):
        return item
    raise Blocked("walk.no_scaffold", items=list(view.memory.policy.scaffold))


def towards(
    view: View,
    x: float,
    z: float,
    *,
    brake: bool,
    jump: bool = False,
    sprint: bool = False,
    sneak: bool = False,
) -> Controls:
    """Keys that head for a point, allowing for the speed that the body already has."""
    body = view.world.body
    (px, _, pz), (vx, _, vz) = body.position, body.velocity
    dx, dz = x - px, z - pz
    distance = math.hypot(dx, dz)
    yaw = math.degrees(math.atan2(-dx, dz)) if distance > 0.4 else body.yaw
    coasting = 2.2 if body.on_ground and not body.in_water else 5.0
    if not brake:
        # Only the sideways drift is to be cancelled.
        along = (vx * dx + vz * dz) / max(distance * distance, 1e-9)
        vx, vz = vx - along * dx, vz - along * dz
    ax, az = dx - vx * coasting, dz - vz * coasting
    scale = 1 / max(math.hypot(ax, az), 0.3 if brake else 1e-9)
    sin, cos = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    forward, left = (az * cos - ax * sin) * scale, (ax * cos + az * sin) * scale
    sprint = sprint and forward > 0.8 and not (body.in_water or body.hit_wall)
    return Controls(forward, left, jump, sneak, sprint, yaw, 0.0)


def _off_centre(view: View, cell: Cell) -> float:
    x, _, z = view.world.body.position
    return math.hypot(cell[0] + 0.5 - x, cell[2] + 0.5 - z)


def centre_on(view: View, cell: Cell) -> Run[None]:
    for _ in range(30):
        body = view.world.body
        if _off_centre(view, cell) < 0.12 and math.hypot(body.velocity[0], body.velocity[2]) < 0.03:
            return
        afloat = body.in_water and (submerged(view) or not body.on_ground)
        yield Act(towards(view, cell[0] + 0.5, cell[2] + 0.5, brake=True, jump=afloat))


def cells_to_clear(here: Cell, there: Cell) -> list[Cell]:
    """What the body passes through in one move, from the top down."""
    if here[::2] == there[::2]:
        return [above(there)] if there[1] > here[1] else [below(here)]
    top = max(here[1], there[1]) + 1
    column = [(there[0], y, there[2]) for y in range(top, there[1] - 1, -1)]
    return [above(here, 2), *column] if there[1] > here[1] else column


def in_the_way(view: View, cell: Cell, feet: Cell) -> bool:
    return not footing(view, cell) & (moves.THIN if cell == feet else moves.OPEN)


def holds_back_liquid(view: View, cell: Cell) -> Cell | None:
    beside = (shifted(cell, step) for step in FACE_STEPS[1:])
    return next((other for other in beside if has_flag(view, other, flags.LIQUID)), None)


def pillar(view: View, here: Cell, spare: str | None = None) -> Run[None]:
    """Jumps, and puts a block where the feet were."""
    item = scaffold_item(view, spare)
    yield from centre_on(view, here)
    yield from ready_to_place(view, item, here)
    looking_down = Controls(pitch=90.0)
    rising = Act(Controls(jump=True, pitch=90.0))
    if not (yield from until(lambda: view.world.body.position[1] >= here[1] + 1, 16, rising)):
        raise Blocked("walk.stuck", at=here)
    # Under lag the jump would end before the server's word came. A refusal costs a drop of one.
    waiting = Act(looking_down, assume=(here, view.game.state("stone")))
    packet = use_on(below(here), 1)[1]
    placed = yield from attempt(send_placement(view, item, here, "scaffolded", waiting, packet))
    if isinstance(placed, Failure):
        # Until a tick has passed without it, the body still stands on the assumed block.
        yield Act()
        raise placed.failure()
    yield from until(lambda: view.world.body.on_ground, 20)


def bridge(view: View, here: Cell, there: Cell, spare: str | None = None) -> Run[None]:
    """Leans over the edge, and gives `there` a floor."""
    item, step = scaffold_item(view, spare), shifted(there, here, -1)
    yield from centre_on(view, here)
    x, z = here[0] + 0.5 + step[0] * _OVERHANG, here[2] + 0.5 + step[2] * _OVERHANG
    for _ in range(30):
        if _off_centre(view, here) > _OVERHANG - 0.15:
            break
        yield Act(towards(view, x, z, brake=True, sneak=True))
    yield from until(lambda: not any(view.world.body.velocity[::2]), 8, Act(Controls(sneak=True)))
    yield from place(view, item, below(there), FACE_STEPS.index(step), "scaffolded", sneak=True)


def _aim_in(view: View, cell: Cell) -> tuple[float, float]:
    """A cell's middle; at a ladder a little further out, or its top edge would bear the feet."""
    rungs = footing(view, cell) & moves.CLIMB
    facing = rungs and view.game.properties(view.world.terrain.state(cell)).get("facing")
    dx, _, dz = FACE_STEPS[FACES.index(facing)] if facing else (0, 0, 0)
    return cell[0] + 0.5 + dx * 0.1, cell[2] + 0.5 + dz * 0.1


def climb_to(view: View, there: Cell) -> Run[None]:
    """Into a cell of ladder or vine that has no floor."""
    for _ in range(_MOVE_TICKS):
        rise = there[1] + 0.3 - view.world.body.position[1]
        if abs(rise) < 0.25 and _off_centre(view, there) < 0.3:
            return
        yield Act(towards(view, *_aim_in(view, there), brake=True, jump=rise > 0))
    raise Blocked("walk.stuck", at=there)


def step_to(view: View, there: Cell, *, stop: bool, sprint: bool = False) -> Run[None]:
    """Walks, jumps, drops or swims into a cell that is clear."""
    floor, wet = footing(view, below(there)) & moves.TREAD, bool(footing(view, there) & moves.WET)
    if not (floor or wet) and footing(view, there) & moves.CLIMB:
        return (yield from climb_to(view, there))
    if not (floor or wet):
        raise Blocked("walk.changed", at=there)
    level = there[1] - 1 + floor / 16 if floor else there[1]
    teleports, lowest = view.world.teleports, min(view.world.body.position[1], level) - 1.5
    deep = wet and (not floor or footing(view, above(there)) & moves.WET)
    for _ in range(_MOVE_TICKS):
        body, away = view.world.body, _off_centre(view, there)
        rise = level - body.position[1]
        if deep:
            level_with = -0.9 < rise < 0.25
        else:
            level_with = abs(rise) < 0.3 and (body.on_ground or (body.in_water and wet))
        if level_with and away < (0.25 if stop else 0.45):
            return
        if view.world.teleports != teleports or (body.position[1] < lowest and not body.in_water):
            raise Blocked("walk.changed", at=there)
        if body.in_water:
            diving = footing(view, above(there)) & moves.WET
            jump = rise > -0.1 if diving else bool(deep) or rise > 0.05 or not wet
        elif body.climbing:
            jump = rise > 0 or (rise > -0.3 and not body.on_ground and away > 0.5)
        else:
            jump = body.on_ground and (
                (rise > 0.6 and away < 1.35) or (body.hit_wall and rise > -0.1)
            )
        brake = stop or rise < -0.6 or not body.on_ground
        yield Act(towards(view, *_aim_in(view, there), brake=brake, jump=jump, sprint=sprint))
    raise Blocked("walk.stuck", at=there)


def _make_way(view: View, here: Cell, there: Cell, kind: int) -> Run[None]:
    diagonal = here[0] != there[0] and here[2] != there[2]
    for cell in cells_to_clear(here, there):
        if in_the_way(view, cell, there):
            if (
                diagonal
                or name_at(view, cell) not in clearable(view.game)
                or holds_back_liquid(view, cell)
            ):
                raise Blocked("walk.changed", at=cell)
            if kind == moves.DIG_DOWN or _off_centre(view, here) > 0.3:
                yield from centre_on(view, here)
            yield from clear(view, cell, "cleared")


def _open_doors(view: View, here: Cell, there: Cell, found: dict[Cell, bool]) -> Run[None]:
    for door in (*doors_at(view, here), *doors_at(view, there)):
        if bars_the_way(view, door, here, there):
            yield from centre_on(view, here)
            found.setdefault(door, is_open(view, door))
            yield from swing(view, door)


def _restore_doors(view: View, here: Cell, found: dict[Cell, bool]) -> Run[None]:
    for door in [door for door in found if door not in doors_at(view, here)]:
        if found.pop(door) != is_open(view, door):
            yield from centre_on(view, here)
            yield from swing(view, door)


def follow(view: View, start: Cell, route: Sequence[Move], spare: str | None = None) -> Run[None]:
    """Raises Blocked, naming the cell, when a move cannot be made after all."""
    here = start
    # Each door that was swung, and whether it had stood open.
    doors: dict[Cell, bool] = {}
    for index, (there, kind) in enumerate(route):
        yield from _make_way(view, here, there, kind)
        yield from _open_doors(view, here, there, doors)
        if kind == moves.PILLAR:
            yield from pillar(view, here, spare)
        elif kind == moves.BRIDGE and not footing(view, below(there)) & moves.TREAD:
            yield from bridge(view, here, there, spare)
        ahead = route[index + 1 : index + 2]
        onward = bool(ahead) and ahead[0][1] in (moves.WALK, moves.JUMP, moves.DROP) and not doors
        sprint = onward and kind == ahead[0][1] == moves.WALK and view.world.food > _SPRINTING_FOOD
        yield from step_to(view, there, stop=not onward, sprint=sprint)
        yield from _restore_doors(view, there, doors)
        here = there
