"""goto, find and wait."""

import math
from itertools import islice

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure

from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.core.base.notes import Note, note
from blockwright.core.game.naming import blocks_sought, states_sought
from blockwright.core.geometry.cells import Cell, above, around, below, cell_of, cells_between
from blockwright.core.geometry.compass import heading
from blockwright.core.search import moves
from blockwright.core.search.routes import Goal
from blockwright.core.senses.origins import clearable
from blockwright.core.senses.sight import SIGHT_RANGE, seen_blocks, seen_entities
from blockwright.core.skills.houses import cells_dug
from blockwright.core.skills.places import coordinates, name_at, offset, surface
from blockwright.core.skills.roofs import jump_off_roof
from blockwright.core.skills.skill import (
    Act,
    Again,
    Blocked,
    Run,
    Saw,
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
    centre_on,
    footing,
    in_the_way,
    scaffold,
    standable,
    standing_cell,
)
from blockwright.core.skills.walking import beside, means_of, route_to, walk, walk_stretch
from blockwright.core.steps.moving import Find, Goto, Wait

_LOOK_EVERY = 24
_STALLED_STRETCHES = 6
_INDOORS = ("chest", "barrel", "bed", "furnace", "table", "spawner", "bookshelf", "anvil")


class Trip(Struct, frozen=True):
    target: tuple[int, ...] = ()
    nearest: float | None = None
    stalled: int = 0
    fell: int = 0


def _goal_at(view: View, target: tuple[int, ...]) -> Goal:
    if len(target) == 2:
        here = standing_cell(view)
        cell = surface(view, target[0], target[1]) or (target[0], here[1], target[1])
    else:
        cell = target[0], target[1], target[2]
    if not view.world.terrain.loaded(cell) or standable(view, cell):
        return Goal(cell, cell)
    low, high = around(cell, 1)
    marks = np.array([standable(view, other) for other in cells_between(low, high)]).reshape(
        3, 3, 3
    )
    for other in (above(cell), below(cell)):
        if standable(view, other):
            return Goal(other, other)
    if marks.any():
        return Goal(low, high, marks)
    solid = [other for other in (cell, above(cell)) if in_the_way(view, other, cell)]
    if fixed := [other for other in solid if name_at(view, other) not in clearable(view.game)]:
        raise Blocked("goto.not_standable", at=fixed[0], offset=offset(view, cell))
    if not solid and not scaffold(view):
        raise Blocked("goto.mid_air", at=cell, offset=offset(view, cell))
    return Goal(cell, cell)


def _route_menu(view: View, goal: Goal) -> Run[list[Note]]:
    menu = []
    for travel in ("auto", "dig", "place"):
        route = yield from route_to(view, goal, means_of(view, travel=travel))
        if route.status not in ("found", "leg"):
            menu.append(
                note("route.budget" if route.status == "budget" else "route.none", travel=travel)
            )
            continue
        digs = cells_dug(view, route)
        places = sum(kind in (moves.PILLAR, moves.BRIDGE) for _, kind in route.moves)
        key = "route.found" if route.status == "found" else "route.leg"
        menu.append(note(key, travel=travel, steps=len(route.moves), digs=len(digs), places=places))
    return menu


@skill(Goto)
def goto(step: Goto, view: View) -> Unit:
    if step.dimension not in (None, view.world.dimension):
        raise Blocked("goto.dimension", wanted=step.dimension, here=view.world.dimension)
    trip = view.progress(Trip)
    if not trip.target:
        return Again(Trip(coordinates(view, step.at)))
    goal = _goal_at(view, trip.target)
    if step.dry_run:
        return done(note("dry_run"), *(yield from _route_menu(view, goal)))
    if trip.nearest is None and goal.holds(standing_cell(view)):
        return done(note("goto.already", at=view.world.body.cell))
    hurt = [note("goto.jumped", height=trip.fell)] if trip.fell else []
    arrived = yield from attempt(walk_stretch(view, goal))
    if isinstance(arrived, Failure):
        blocked = arrived.failure()
        lost = blocked.cause.key in ("walk.no_route", "walk.budget")
        trapped = lost or blocked.cause.key == "walk.sealed_in"
        if trapped and not trip.fell and (fell := (yield from jump_off_roof(view, goal))):
            return Again(replace(trip, fell=fell))
        menu = (yield from _route_menu(view, goal)) if lost else []
        return Verdict("blocked", (blocked.cause, *hurt), (*blocked.scene, *menu))
    here = standing_cell(view)
    if arrived.unwrap() and _goal_at(view, trip.target).holds(here):
        yield from centre_on(view, here)
        return done(note("goto.arrived", at=here), *hurt)
    left = math.dist(here, goal.nearest(here))
    if trip.nearest is None or left < trip.nearest - 1:
        return Again(replace(trip, nearest=left, stalled=0))
    if trip.stalled >= _STALLED_STRETCHES:
        raise Blocked("goto.no_nearer", at=here, left=round(left))
    return Again(replace(trip, stalled=trip.stalled + 1))


class Search(Struct, frozen=True):
    origin: Cell | None = None
    travelled: int = 0


def _sighted_block(view: View, cell: Cell, others: int) -> list[Note]:
    found = [note("find.block", block=name_at(view, cell), at=cell, offset=offset(view, cell))]
    spots = [
        spot for spot in cells_between(*around(cell, 1)) if spot != cell and standable(view, spot)
    ]
    dry = [spot for spot in spots if not footing(view, spot) & moves.WET]
    if dry:
        found.append(
            note("find.stand", at=min(dry, key=lambda s: math.dist(s, view.world.body.cell)))
        )
    return [*found, note("find.more", count=others)] if others else found


def look_for(view: View, names: tuple[str, ...], radius: float = SIGHT_RANGE) -> Run[list[Note]]:
    """What to say of the nearest of those blocks that is in sight; nothing if there is none."""
    world = view.world
    states = states_sought(view.game, names)
    cells = tuple(islice(seen_blocks(view.game, world.terrain, world.body.eye, states, radius), 16))
    if not cells:
        return []
    yield Saw(cells)
    return _sighted_block(view, cells[0], len(cells) - 1)


def _look(step: Find, view: View, radius: float) -> Run[list[Note]]:
    if step.target in view.game.entities:
        for entity in seen_entities(view.game, view.world, radius, lambda e: e.kind == step.target):
            at = cell_of(entity.position)
            return [note("find.entity", entity=entity.kind, at=at, offset=offset(view, at))]
    return (yield from look_for(view, (step.target, *step.until), radius))


def where_to_look(view: View, target: str) -> tuple[Note, ...]:
    """For a search that saw nothing: an earlier sighting, and how such things are found."""
    names = blocks_sought(view.game, target)
    earlier = [
        note("find.earlier", block=seen.name, at=seen.cell, ticks=view.tick - seen.tick)
        for seen in view.sightings
        if seen.name in names and name_at(view, seen.cell) in (seen.name, "unknown")
    ]
    if any(name.endswith("_ore") for name in names) or (
        not names and target not in view.game.entities
    ):
        return *earlier[-1:], note("hint.ore")
    if not names:
        return (note("hint.creature"),)
    return *earlier[-1:], note("hint.indoors" if target.endswith(_INDOORS) else "hint.walk")


@skill(Find)
def find(step: Find, view: View) -> Unit:
    search, here = view.progress(Search), standing_cell(view)
    found = yield from _look(step, view, SIGHT_RANGE if step.direction else step.distance)
    walked = note("find.walked", blocks=round(math.dist(here, search.origin or here)), at=here)
    if found:
        return done(*found, *([walked] if search.origin else ()))
    missed = note("find.none", target=step.target)
    if step.direction is None:
        return fell_short(0, missed, scene=where_to_look(view, step.target))
    if search.travelled >= step.distance:
        return fell_short(0, missed, walked, scene=where_to_look(view, step.target))
    origin, reach = search.origin or here, min(search.travelled + _LOOK_EVERY, step.distance)
    dx, dz = heading(step.direction)
    x, z = round(origin[0] + dx * reach), round(origin[2] + dz * reach)
    goal = beside(surface(view, x, z) or (x, here[1], z), min(3, reach // 8), 4)
    leg = yield from attempt(walk(view, goal))
    if isinstance(leg, Failure):
        return Verdict("blocked", (leg.failure().cause, missed, walked), leg.failure().scene)
    return Again(Search(origin, reach))


class Waited(Struct, frozen=True):
    ticks: int = 0


@skill(Wait)
def wait(step: Wait, view: View) -> Unit:
    waited, total = view.progress(Waited).ticks, round(step.seconds * TICKS_PER_SECOND)
    # The tick that ends a unit counts too.
    stretch = min(total - waited, 200)
    for _ in range(stretch - 1):
        yield Act()
    if waited + stretch < total:
        return Again(Waited(waited + stretch))
    return done(note("wait.done", ticks=total)) if total else noop()


SKILLS = (goto, find, wait)
