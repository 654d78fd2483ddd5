"""build."""

import math

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure

from blockwright.core.base.limits import SHAPED_BUILD_CELLS
from blockwright.core.base.notes import Note, note
from blockwright.core.checks.air import cell_at
from blockwright.core.game import flags
from blockwright.core.geometry.cells import (
    FACE_STEPS,
    FACES,
    Cell,
    below,
    cell_box,
    overlap,
    shifted,
)
from blockwright.core.physics.collisions import player_box
from blockwright.core.rules.placing import blocks_of_item
from blockwright.core.search.routes import Means
from blockwright.core.skills.hands import ANY_FACE, place, support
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
from blockwright.core.skills.steering import centre_on, standing_cell
from blockwright.core.skills.walking import means_of, vantage_goal, walk, within_reach
from blockwright.core.steps.blocks import Build

# To the empty cell; the face that is clicked lies up to a block beyond.
_REACH = 3.4
_FAILURES = 4
_CAUSES_SHOWN = 3


class Site(Struct, frozen=True):
    anchors: tuple[Cell, ...] = ()
    failed: tuple[tuple[Cell, Note], ...] = ()
    failures_in_a_row: int = 0


def _targets(step: Build, anchors: tuple[Cell, ...]) -> dict[Cell, tuple[int, ...]]:
    """Each cell to fill, with the faces that may be used for it."""
    if step.on:
        faces = [FACES.index(on.face) for on in step.on]
        return {
            shifted(at, FACE_STEPS[face]): (face,) for at, face in zip(anchors, faces, strict=True)
        }
    return dict.fromkeys(cells_of(step.shape, anchors, step.fill, SHAPED_BUILD_CELLS), ANY_FACE)


def _in_body(view: View, cell: Cell) -> bool:
    return overlap(player_box(view.world.body.position), cell_box(cell))


def _on_the_walls(view: View, cell: Cell, site: list[Cell], means: Means, item: str) -> Run[None]:
    """Keeps to the top of a hollow box as it rises. From inside, its corners cannot be seen."""
    goal, cells = vantage_goal(view, cell, _REACH), set(site)
    assert goal.marks is not None
    for index in np.argwhere(goal.marks):
        feet = cell_at(index, goal.low)
        goal.marks[tuple(index)] = feet[1] >= cell[1] and below(feet) in cells
    if not goal.holds(standing_cell(view)):
        yield from walk(view, goal, means, spare=item)
        yield from centre_on(view, standing_cell(view))


def _fill(
    view: View, step: Build, cell: Cell, faces: tuple[int, ...], site: list[Cell]
) -> Run[None]:
    item = step.material
    means = means_of(view, spare=item)
    means = replace(means, barred=(*means.barred, *((other, other) for other in site)))
    if (step.shape, step.fill) == ("box", "outline") and cell[1] > min(c[1] for c in site):
        yield from attempt(_on_the_walls(view, cell, site, means, item))
    for _ in range(3):
        if within_reach(view, cell, _REACH + 0.3) and not _in_body(view, cell):
            break
        yield from walk(view, vantage_goal(view, cell, _REACH), means, spare=item)
        yield from centre_on(view, standing_cell(view))
    else:
        raise Blocked("walk.not_in_reach", at=cell)
    face = support(view, cell, faces)
    if face is None:
        raise Blocked("build.no_support", at=cell)
    yield from place(view, item, cell, face, "placed")


def _obstacle(view: View, cell: Cell, faces: tuple[int, ...]) -> Note | None:
    if not view.world.terrain.loaded(cell):
        return note("place.unloaded", at=cell)
    if not has_flag(view, cell, flags.REPLACEABLE):
        return note("build.taken", at=cell)
    return note("build.no_support", at=cell) if support(view, cell, faces) is None else None


def _ended(step: Build, view: View, total: int, causes: list[Note], left: int) -> Verdict:
    placed = view.tally.deeds.get("placed", {}).get(step.material, 0)
    report = [note("build.placed", item=step.material, placed=placed, total=total)]
    if total - left > placed:
        report.append(note("build.already", count=total - left - placed))
    if not left:
        return done(*report) if placed else noop(*report[1:])
    lacking = left - view.world.bag.counts().get(step.material, 0)
    if lacking > 0:
        causes.insert(0, note("build.lacking", item=step.material, count=lacking))
    return fell_short(placed, *causes[:1], *report, scene=tuple(causes[1:_CAUSES_SHOWN]))


@skill(Build)
def build(step: Build, view: View) -> Unit:
    site = view.progress(Site)
    if not site.anchors:
        given = [on.at for on in step.on] if step.on else step.anchors or ()
        return Again(Site(tuple(resolve(view, anchor) for anchor in given)))
    targets = _targets(step, site.anchors)
    require_unprotected(view, *targets)
    blocks, failed = blocks_of_item(view.game, step.material), dict(site.failed)
    left = [cell for cell in targets if name_at(view, cell) not in blocks]
    obstacles = {cell: failed.get(cell) or _obstacle(view, cell, targets[cell]) for cell in left}
    carried = view.world.bag.counts().get(step.material, 0)
    if step.dry_run:
        taken = sum(not has_flag(view, cell, flags.REPLACEABLE) for cell in left)
        lacking = max(len(left) - taken - carried, 0)
        plan = note(
            "build.plan", total=len(targets), fill=len(left) - taken, taken=taken, lacking=lacking
        )
        return done(note("dry_run"), plan)
    ready = [cell for cell in left if obstacles[cell] is None]
    if not ready or not carried or site.failures_in_a_row >= _FAILURES:
        causes = [
            *failed.values(),
            *(o for c, o in obstacles.items() if o and c not in failed and carried),
        ]
        return _ended(step, view, len(targets), causes, len(left))
    feet = view.world.body.position
    cell = min(ready, key=lambda c: (c[1], _in_body(view, c), math.dist(c, feet)))
    filled = yield from attempt(_fill(view, step, cell, targets[cell], list(targets)))
    if isinstance(filled, Failure):
        failure = cell, filled.failure().cause
        return Again(Site(site.anchors, (*site.failed, failure), site.failures_in_a_row + 1))
    return Again(replace(site, failures_in_a_row=0))


SKILLS = (build,)
