"""tunnel."""

import math
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure

from blockwright.core.base.notes import note
from blockwright.core.game import flags
from blockwright.core.geometry.cells import SIDES, Cell, above, below, shifted
from blockwright.core.search import moves
from blockwright.core.search.routes import Goal
from blockwright.core.skills.breathing import dig_free
from blockwright.core.skills.earthworks import dry_run, dug_so_far, require_diggable, yields
from blockwright.core.skills.hands import clear, place, support
from blockwright.core.skills.places import has_flag, name_at, require_unprotected, resolve
from blockwright.core.skills.skill import (
    Again,
    Blocked,
    Run,
    Unit,
    Verdict,
    View,
    attempt,
    done,
    skill,
)
from blockwright.core.skills.steering import (
    cells_to_clear,
    centre_on,
    footing,
    in_the_way,
    pillar,
    scaffold_item,
    standing_cell,
    step_to,
)
from blockwright.core.skills.travel import look_for
from blockwright.core.skills.upkeep import keep_lit
from blockwright.core.skills.walking import walk
from blockwright.core.steps.blocks import Tunnel

_LONGEST_TUNNEL = 1024
_TUNNEL_SIGHT = 16
# Around a core of one block, so that each turn passes eight blocks under the last.
_SPIRAL = [SIDES[side] for side in (3, 3, 1, 1, 2, 2, 0, 0)]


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
    yield from dig_free(view)
    if standing_cell(view) != here:
        yield from walk(view, Goal(here, here))
    vertical = here[::2] == there[::2]
    if vertical and there[1] < here[1] and not footing(view, below(there)) & moves.TREAD:
        raise Blocked("tunnel.no_floor", at=below(there))
    passage = cells_to_clear(here, there)
    for cell in passage:
        if in_the_way(view, cell, there) or has_flag(view, cell, flags.LIQUID):
            require_diggable(view, cell)
    # Twice, since gravel dug at head height may fall to the feet, and then stack up again.
    for cell in passage * 2:
        if in_the_way(view, cell, there):
            if tooled and not (
                _has_pickaxe(view) or yields(view, view.world.terrain.state(cell), None)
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
            return dry_run(view, sorted(passage), step.tool)
    walked = note("tunnel.walked", steps=bore.steps, total=len(cells) - 1, at=standing_cell(view))
    if step.until and (found := (yield from look_for(view, step.until, _TUNNEL_SIGHT))):
        return done(*found, walked, dug_so_far(view))
    if bore.steps == len(cells) - 1:
        missed = [note("tunnel.not_seen", names=list(step.until))] if step.until else []
        return done(*missed, walked, dug_so_far(view))
    here, there = cells[bore.steps : bore.steps + 2]
    moved = yield from attempt(_advance(view, here, there, step.tool, bore.tooled))
    if isinstance(moved, Failure):
        return Verdict(
            "blocked", (moved.failure().cause, walked, dug_so_far(view)), moved.failure().scene
        )
    return Again(replace(bore, steps=bore.steps + 1))


SKILLS = (tunnel,)
