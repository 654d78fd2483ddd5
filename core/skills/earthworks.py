"""tunnel and excavate."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure

from blockwright.core.base.notes import Note, note
from blockwright.core.game import flags
from blockwright.core.geometry.cells import SIDES, Cell, above, below, shifted
from blockwright.core.rules.digging import can_harvest, dig_ticks
from blockwright.core.search import moves
from blockwright.core.search.routes import Goal
from blockwright.core.skills.hands import clear, place, support, tool_slot
from blockwright.core.skills.places import cells_of, has_flag, name_at, require_unprotected, resolve
from blockwright.core.skills.skill import (
    Again,
    Blocked,
    Run,
    Unit,
    Verdict,
    View,
    attempt,
    done,
    fell_short,
    noop,
    skill,
)
from blockwright.core.skills.stations import containers
from blockwright.core.skills.steering import (
    cells_to_clear,
    centre_on,
    footing,
    holds_back_liquid,
    in_the_way,
    pillar,
    scaffold_item,
    standing_cell,
    step_to,
)
from blockwright.core.skills.travel import look_for
from blockwright.core.skills.upkeep import keep_lit
from blockwright.core.skills.walking import approach, walk
from blockwright.core.steps.blocks import Excavate, Tunnel

_LONGEST_TUNNEL = 1024
_TUNNEL_SIGHT = 16
_FAILURES = 4
# Around a core of one block, so that each turn passes eight blocks under the last.
_SPIRAL = [SIDES[side] for side in (3, 3, 1, 1, 2, 2, 0, 0)]


def _yields(view: View, state: int, tool: str | None) -> bool:
    return can_harvest(view.game, state, view.world.bag.slots[tool_slot(view, state, tool)])


def _plan(view: View, cells: Iterable[Cell], tool: str | None) -> Verdict:
    game, terrain = view.game, view.world.terrain
    state_at = {cell: terrain.state(cell) for cell in cells}
    states, holding = Counter(state_at.values()), game.states(containers(view))
    unloaded = states.pop(flags.UNLOADED, 0)
    solid = {state: count for state, count in states.items() if game.has(state, flags.COLLIDES)}
    wasted = sum(count for state, count in solid.items() if not _yields(view, state, tool))
    return done(
        note("dry_run"),
        note("dig.plan", count=sum(solid.values()), wasted=wasted, unloaded=unloaded),
        *[
            note("dig.container", block=game.name(state), at=cell)
            for cell, state in state_at.items()
            if state in holding
        ][:3],
    )


def _require_diggable(view: View, cell: Cell) -> None:
    state = view.world.terrain.state(cell)
    if state == flags.UNLOADED:
        raise Blocked("place.unloaded", at=cell)
    if view.game.has(state, flags.LIQUID):
        raise Blocked("dig.liquid", at=cell, liquid=name_at(view, cell))
    if liquid := holds_back_liquid(view, cell):
        raise Blocked("dig.by_liquid", at=cell, liquid=name_at(view, liquid))
    if dig_ticks(view.game, state, None) is None:
        raise Blocked("dig.unbreakable", block=name_at(view, cell), at=cell)
    known = view.memory.container(view.world.dimension, cell)
    if known or name_at(view, cell) in containers(view):
        raise Blocked("dig.container", block=name_at(view, cell), at=cell)


def _spiral(start: Cell, end: Cell) -> list[Cell]:
    """A level lead-in, then the turns, which are laid out backwards so that they end at `end`."""
    sign, choices = 1 if start[1] > end[1] else -1, []
    for first in range(len(_SPIRAL)):
        turns = [end]
        for turn in range(first, first + abs(start[1] - end[1])):
            turns.append(above(shifted(turns[-1], _SPIRAL[turn % len(_SPIRAL)]), sign))
        lead_in = tunnel_cells(start, turns.pop(), spiral=False)
        undermined = {cell[::2] for cell in lead_in} & {cell[::2] for cell in turns[-3:]}
        choices.append((len(undermined), len(lead_in), lead_in + turns[::-1]))
    return min(choices)[2]


def tunnel_cells(start: Cell, end: Cell, spiral: bool) -> list[Cell]:
    """Where the feet go. Each cell is beside the last, and at most one higher or lower."""
    dx, dy, dz = shifted(end, start, -1)
    if abs(dx) + abs(dy) + abs(dz) > _LONGEST_TUNNEL:
        raise Blocked("tunnel.too_long", limit=_LONGEST_TUNNEL)
    if spiral:
        return _spiral(start, end)
    cells, sign = [start], 1 if dy > 0 else -1
    run = abs(dx) + abs(dz)
    if not run:
        return [above(start, sign * step) for step in range(abs(dy) + 1)]
    if abs(dy) > run:
        raise Blocked("tunnel.too_steep", rise=abs(dy), run=run)
    for step in range(1, run + 1):
        along_x = (2 * abs(dx) * step + run) // (2 * run)
        x, z = int(math.copysign(along_x, dx)), int(math.copysign(step - along_x, dz))
        cells.append(shifted(start, (x, sign * -(-abs(dy) * step // run), z)))
    return cells


class Bore(Struct, frozen=True):
    ends: tuple[Cell, Cell] | None = None
    # It set out with a pickaxe, so it does not go on through rock by hand.
    tooled: bool = False
    steps: int = 0


def _has_pickaxe(view: View) -> bool:
    return any(item.endswith("_pickaxe") for item in view.world.bag.counts())


def _advance(view: View, here: Cell, there: Cell, tool: str | None, tooled: bool) -> Run[None]:
    if standing_cell(view) != here:
        yield from walk(view, Goal(here, here))
    vertical = here[::2] == there[::2]
    if vertical and there[1] < here[1] and not footing(view, below(there)) & moves.TREAD:
        raise Blocked("tunnel.no_floor", at=below(there))
    passage = cells_to_clear(here, there)
    for cell in passage:
        if in_the_way(view, cell, there) or has_flag(view, cell, flags.LIQUID):
            _require_diggable(view, cell)
    # Twice, since gravel dug at head height may fall to the feet, and then stack up again.
    for cell in passage * 2:
        if in_the_way(view, cell, there):
            if tooled and not (
                _has_pickaxe(view) or _yields(view, view.world.terrain.state(cell), None)
            ):
                raise Blocked("tunnel.worn_out")
            yield from centre_on(view, here)
            yield from clear(view, cell, "mined", tool)
    if vertical and there[1] > here[1]:
        if name_at(view, here).endswith("torch"):
            yield from clear(view, here, "cleared")
        yield from pillar(view, here)
    elif not footing(view, below(there)) & moves.TREAD:
        yield from _lay_floor(view, here, below(there))
    yield from step_to(view, there, stop=True)
    if not (vertical and there[1] > here[1]):
        yield from keep_lit(view)


def _lay_floor(view: View, here: Cell, floor: Cell) -> Run[None]:
    if not has_flag(view, floor, flags.REPLACEABLE):
        raise Blocked("tunnel.no_floor", at=floor)
    item = scaffold_item(view)
    # A stair over a void has nothing to lean on until the cell under it, or behind it, is filled.
    prop = below(floor) if floor[1] == here[1] else (here[0], floor[1], here[2])
    for cell in (floor,) if support(view, floor) is not None else (prop, floor):
        face = support(view, cell)
        if face is None:
            raise Blocked("tunnel.no_floor", at=floor)
        yield from place(view, item, cell, face, "scaffolded")


def _dug(view: View) -> Note:
    return note("dig.dug", count=sum(view.tally.deeds.get("mined", {}).values()))


@skill(Tunnel)
def tunnel(step: Tunnel, view: View) -> Unit:
    bore = view.progress(Bore)
    if bore.ends is None:
        return Again(Bore((standing_cell(view), resolve(view, step.at)), _has_pickaxe(view)))
    cells = tunnel_cells(*bore.ends, step.spiral)
    if step.dry_run or not bore.steps:
        passage = {c for a, b in pairwise(cells) for c in cells_to_clear(a, b)}
        require_unprotected(
            view, *sorted(cell for cell in passage if has_flag(view, cell, flags.COLLIDES))
        )
        if step.dry_run:
            return _plan(view, sorted(passage), step.tool)
    walked = note("tunnel.walked", steps=bore.steps, total=len(cells) - 1, at=standing_cell(view))
    if step.until and (found := (yield from look_for(view, step.until, _TUNNEL_SIGHT))):
        return done(*found, walked, _dug(view))
    if bore.steps == len(cells) - 1:
        missed = [note("tunnel.not_seen", names=list(step.until))] if step.until else []
        return done(*missed, walked, _dug(view))
    here, there = cells[bore.steps : bore.steps + 2]
    moved = yield from attempt(_advance(view, here, there, step.tool, bore.tooled))
    if isinstance(moved, Failure):
        return Verdict(
            "blocked", (moved.failure().cause, walked, _dug(view)), moved.failure().scene
        )
    return Again(replace(bore, steps=bore.steps + 1))


class Pit(Struct, frozen=True):
    anchors: tuple[Cell, ...] = ()
    skipped: tuple[tuple[Cell, Note], ...] = ()
    failures_in_a_row: int = 0
    wasted: int = 0


def _dig_out(view: View, cell: Cell, tool: str | None) -> Run[None]:
    yield from approach(view, cell)
    here = standing_cell(view)
    if cell == below(here) and not footing(view, below(cell)) & moves.TREAD:
        raise Blocked("collect.underfoot", at=cell)
    if has_flag(view, cell, flags.COLLIDES):
        yield from clear(view, cell, "mined", tool)


def _excavated(view: View, pit: Pit, cells: list[Cell], solid: list[Cell]) -> Verdict:
    dug = sum(view.tally.deeds.get("mined", {}).values())
    report = [_dug(view), *([note("dig.wasted", count=pit.wasted)] if pit.wasted else ())]
    if solid:
        causes = [cause for _, cause in pit.skipped]
        return fell_short(
            dug, *causes[:1], *report, note("dig.left", count=len(solid)), scene=tuple(causes[1:3])
        )
    soft = Counter(name_at(view, cell) for cell in cells if not has_flag(view, cell, flags.AIR))
    if dug:
        return done(*report, *([note("dig.soft_left", blocks=dict(soft))] if soft else ()))
    return (
        fell_short(0, note("dig.nothing_solid", blocks=dict(soft)))
        if soft
        else noop(note("dig.empty"))
    )


@skill(Excavate)
def excavate(step: Excavate, view: View) -> Unit:
    pit = view.progress(Pit)
    if not pit.anchors:
        return Again(Pit(tuple(resolve(view, anchor) for anchor in step.anchors)))
    cells = cells_of(step.shape, pit.anchors, step.fill, step.cell_limit)
    require_unprotected(view, *cells)
    if step.dry_run:
        return _plan(view, cells, step.tool)
    solid, skipped = (
        [cell for cell in cells if has_flag(view, cell, flags.COLLIDES)],
        dict(pit.skipped),
    )
    ready = [cell for cell in solid if cell not in skipped]
    if not ready or pit.failures_in_a_row >= _FAILURES:
        return _excavated(view, pit, cells, solid)
    here = standing_cell(view)
    cell = min(ready, key=lambda c: (-c[1], c == below(here), math.dist(c, here)))
    try:
        _require_diggable(view, cell)
    except Blocked as blocked:
        return Again(replace(pit, skipped=(*pit.skipped, (cell, blocked.cause))))
    wasted = not _yields(view, view.world.terrain.state(cell), step.tool)
    yield from keep_lit(view)
    dug = yield from attempt(_dig_out(view, cell, step.tool))
    if isinstance(dug, Failure):
        failure = cell, dug.failure().cause
        return Again(
            replace(
                pit, skipped=(*pit.skipped, failure), failures_in_a_row=pit.failures_in_a_row + 1
            )
        )
    return Again(replace(pit, failures_in_a_row=0, wasted=pit.wasted + wasted))


SKILLS = (tunnel, excavate)
