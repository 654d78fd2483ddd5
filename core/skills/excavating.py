"""excavate."""

import math
from collections import Counter

from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure

from blockwright.core.base.notes import Note, note
from blockwright.core.game import flags
from blockwright.core.geometry.cells import Cell, below
from blockwright.core.search import moves
from blockwright.core.skills.earthworks import dry_run, dug_so_far, require_diggable, yields
from blockwright.core.skills.hands import clear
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
from blockwright.core.skills.steering import (
    footing,
    standing_cell,
)
from blockwright.core.skills.upkeep import keep_lit
from blockwright.core.skills.walking import approach
from blockwright.core.steps.blocks import Excavate

_FAILURES = 4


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
    report = [dug_so_far(view), *([note("dig.wasted", count=pit.wasted)] if pit.wasted else ())]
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
        return dry_run(view, cells, step.tool)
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
        require_diggable(view, cell)
    except Blocked as blocked:
        return Again(replace(pit, skipped=(*pit.skipped, (cell, blocked.cause))))
    wasted = not yields(view, view.world.terrain.state(cell), step.tool)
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


SKILLS = (excavate,)
