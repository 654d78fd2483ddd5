"""probe. It reads the loaded blocks of a shape, whether or not they are in sight."""

import math
from collections import Counter

import numpy as np

from blockwright.core.base.notes import Note, note
from blockwright.core.checks.air import reached, rim
from blockwright.core.game import flags
from blockwright.core.game.naming import states_sought
from blockwright.core.geometry.cells import Cell, around, volume
from blockwright.core.skills.places import cells_of, resolve
from blockwright.core.skills.skill import Act, Unit, View, done, skill
from blockwright.core.steps.blocks import Probe

_LISTED_ONE_BY_ONE = 27
_KINDS, _PLACES = 12, 32
_LARGEST_POCKET_SCAN = 2**19


def _one_by_one(view: View, states: dict[Cell, int]) -> list[Note]:
    notes = []
    for cell, state in states.items():
        age = view.game.properties(state).get("age")
        key = "probe.cell" if age is None else "probe.crop"
        notes.append(note(key, at=cell, block=view.game.name(state), age=age))
    return notes


def _pockets(view: View, cells: list[Cell]) -> list[Note]:
    """The air of the shape that has no way to the outside of its bounds."""
    points = np.array(cells)
    low, high = (
        around(tuple(points.min(axis=0).tolist()), 1)[0],
        around(tuple(points.max(axis=0).tolist()), 1)[1],
    )
    if volume(low, high) > _LARGEST_POCKET_SCAN:
        return []
    bits = view.game.flags_of[view.world.terrain.window(low, high).box(low, high)]
    passable = bits & flags.COLLIDES == 0
    enclosed = bits & flags.AIR != 0
    enclosed[tuple(reached(passable, rim(passable.shape)).T)] = False
    x, y, z = (points - low).T
    inside = np.flatnonzero(enclosed[y, z, x])
    return [note("probe.pocket", count=len(inside), at=cells[inside[0]])] if len(inside) else []


def _summary(view: View, states: dict[Cell, int]) -> list[Note]:
    game, here = view.game, view.world.body.cell
    names = Counter(game.name(state) for state in states.values())
    notes = [note("probe.made_of", count=len(states), blocks=dict(names.most_common(_KINDS)))]
    if len(names) > _KINDS:
        notes.append(note("probe.other_kinds", count=len(names) - _KINDS))
    for name in sorted(
        name for name in names if name.endswith("_ore") or name in ("water", "lava")
    ):
        cells = (cell for cell, state in states.items() if game.name(state) == name)
        notes.append(
            note("probe.nearest", block=name, at=min(cells, key=lambda c: math.dist(c, here)))
        )
    return notes + _pockets(view, list(states))


@skill(Probe)
def probe(step: Probe, view: View) -> Unit:
    yield Act()
    anchors = [resolve(view, anchor) for anchor in step.anchors]
    cells = cells_of(step.shape, anchors, step.fill, step.cell_limit)
    terrain, here = view.world.terrain, view.world.body.cell
    states = {cell: terrain.state(cell) for cell in cells if terrain.loaded(cell)}
    notes = [note("probe.unloaded", count=len(cells) - len(states))] * (len(states) < len(cells))
    if step.where:
        wanted = states_sought(view.game, step.where)
        hits = sorted(
            (c for c, state in states.items() if state in wanted), key=lambda c: math.dist(c, here)
        )
        found = note(
            "probe.where", count=len(hits), names=list(step.where), shown=min(len(hits), _PLACES)
        )
        return done(
            found, *_one_by_one(view, {cell: states[cell] for cell in hits[:_PLACES]}), *notes
        )
    if len(cells) <= _LISTED_ONE_BY_ONE or not states:
        return done(*_one_by_one(view, states), *notes)
    return done(*_summary(view, states), *notes)


SKILLS = (probe,)
