"""What tunnel and excavate share."""

from collections import Counter
from collections.abc import Iterable

from blockwright.core.base.notes import Note, note
from blockwright.core.game import flags
from blockwright.core.geometry.cells import Cell
from blockwright.core.rules.digging import can_harvest, dig_ticks
from blockwright.core.skills.hands import tool_slot
from blockwright.core.skills.places import name_at
from blockwright.core.skills.skill import (
    Blocked,
    Verdict,
    View,
    done,
)
from blockwright.core.skills.stations import containers
from blockwright.core.skills.steering import (
    holds_back_liquid,
)


def yields(view: View, state: int, tool: str | None) -> bool:
    return can_harvest(view.game, state, view.world.bag.slots[tool_slot(view, state, tool)])


def dry_run(view: View, cells: Iterable[Cell], tool: str | None) -> Verdict:
    game, terrain = view.game, view.world.terrain
    state_at = {cell: terrain.state(cell) for cell in cells}
    states, holding = Counter(state_at.values()), game.states(containers(view))
    unloaded = states.pop(flags.UNLOADED, 0)
    solid = {state: count for state, count in states.items() if game.has(state, flags.COLLIDES)}
    wasted = sum(count for state, count in solid.items() if not yields(view, state, tool))
    return done(
        note("dry_run"),
        note("dig.plan", count=sum(solid.values()), wasted=wasted, unloaded=unloaded),
        *[
            note("dig.container", block=game.name(state), at=cell)
            for cell, state in state_at.items()
            if state in holding
        ][:3],
    )


def require_diggable(view: View, cell: Cell) -> None:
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


def dug_so_far(view: View) -> Note:
    return note("dig.dug", count=sum(view.tally.deeds.get("mined", {}).values()))
