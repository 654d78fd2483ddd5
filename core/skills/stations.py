"""Workstations and containers: finding, setting down and opening one, and its ledger entry."""

import math
from collections.abc import Collection
from itertools import islice

from returns.result import Failure

from blockwright.core.game import flags
from blockwright.core.geometry.cells import (
    SIDES,
    Cell,
    above,
    around,
    below,
    cell_box,
    cells_between,
    overlap,
    shifted,
)
from blockwright.core.memory.ledgers import Container, container_key, remembered
from blockwright.core.physics.collisions import player_box
from blockwright.core.physics.rays import aim_at
from blockwright.core.rules.cooking import cooked
from blockwright.core.senses.origins import clearable
from blockwright.core.senses.sight import seen_blocks
from blockwright.core.skills.clicking import own_slots
from blockwright.core.skills.hands import REPLY_TICKS, clear, facing, occupant, place, use_on
from blockwright.core.skills.places import has_flag, name_at, protection
from blockwright.core.skills.skill import Act, Blocked, Run, View, attempt, until
from blockwright.core.skills.steering import centre_on, holds_back_liquid, standing_cell
from blockwright.core.skills.walking import approach, within_reach
from blockwright.core.world.bag import counted

FURNACES = ("furnace", "smoker", "blast_furnace")
INPUT, FUEL, OUTPUT = range(3)
_FURTHEST = 128


def chests(view: View) -> tuple[str, ...]:
    boxes = (name for name in view.game.blocks if name.endswith("shulker_box"))
    return "chest", "trapped_chest", "barrel", *boxes


def containers(view: View) -> tuple[str, ...]:
    return *chests(view), *FURNACES, "hopper", "dispenser", "dropper", "ender_chest"


def known_stations(view: View, blocks: Collection[str]) -> list[Cell]:
    """Those in sight, seen lately or in the ledger, nearest first."""
    world = view.world
    seen = islice(
        seen_blocks(view.game, world.terrain, world.body.eye, view.game.states(blocks)), 32
    )
    recalled = [c.cell for c in view.memory.containers(world.dimension)] + [
        s.cell for s in view.sightings
    ]
    cells = {cell for cell in (*seen, *recalled) if name_at(view, cell) in blocks}
    by_distance = sorted((math.dist(cell, world.body.cell), cell) for cell in cells)
    return [cell for distance, cell in by_distance if distance <= _FURTHEST]


def _spots(view: View) -> list[Cell]:
    """Empty cells on firm ground within reach, nearest first."""
    here, body = standing_cell(view), player_box(view.world.body.position)

    def free(cell: Cell) -> bool:
        empty = has_flag(view, cell, flags.REPLACEABLE) and not has_flag(view, cell, flags.LIQUID)
        firm = has_flag(view, below(cell), flags.FULL) and protection(view, cell) is None
        return empty and firm and not overlap(body, cell_box(cell)) and not occupant(view, cell)

    cells = sorted(cells_between(*around(here, 2)), key=lambda cell: math.dist(cell, here))
    return [cell for cell in cells if free(cell) and within_reach(view, cell, 3.4)]


def _in_passage(view: View, cell: Cell) -> bool:
    north, south, west, east = (has_flag(view, shifted(cell, s), flags.COLLIDES) for s in SIDES)
    return (north and south) != (west and east)


def _niche(view: View) -> Run[list[Cell]]:
    """A hole cut in the wall, so that a station does not block a tunnel."""
    here = standing_cell(view)
    for cell in (shifted(above(here, height), side) for height in (1, 0) for side in SIDES):
        natural = name_at(view, cell) in clearable(view.game)
        firm = has_flag(view, below(cell), flags.FULL) and protection(view, cell) is None
        safe = not holds_back_liquid(view, cell) and not has_flag(view, above(cell), flags.FALLS)
        if natural and firm and safe and has_flag(view, cell, flags.COLLIDES):
            yield from clear(view, cell, "cleared")
            return [cell]
    return []


def _set_down(view: View, item: str) -> Run[Cell]:
    yield from centre_on(view, standing_cell(view))
    free = _spots(view)
    spots = [cell for cell in free if not _in_passage(view, cell)] or (yield from _niche(view))
    trouble = Blocked("station.no_spot")
    for cell in (spots or free)[:3]:
        placed = yield from attempt(place(view, item, cell, 1, "placed"))
        if not isinstance(placed, Failure):
            record = Container(item, cell, view.world.dimension)
            yield remembered("containers", container_key(record.dimension, cell), record)
            return cell
        trouble = placed.failure()
    raise trouble


def station(view: View, blocks: tuple[str, ...], known: list[Cell]) -> Run[Cell]:
    """One within reach; else one from the bag, set down here; else the nearest that is known."""
    if handy := [cell for cell in known if within_reach(view, cell)]:
        return handy[0]
    carried = view.world.bag.counts()
    if own := [block for block in blocks if block in carried]:
        return (yield from _set_down(view, own[0]))
    if not known:
        raise Blocked("station.none", block=blocks[0])
    return known[0]


def open_window(view: View, cell: Cell) -> Run[None]:
    yield from approach(view, cell)
    aim = aim_at(view.game, view.world.terrain, view.world.body.eye, cell)
    if aim is None:
        raise Blocked("walk.not_in_reach", at=cell)
    point, packet = use_on(cell, aim.face)
    yield Act(facing(view, point))
    yield Act(facing(view, point), (packet,))

    def answered() -> bool:
        window = view.world.window
        if window:
            return window.slots is not None or window.unreadable
        return view.world.acknowledged >= view.sent.sequence

    yield from until(answered, REPLY_TICKS)
    if view.world.window is None:
        raise Blocked("window.not_opened", block=name_at(view, cell), at=cell)
    own_slots(view)


def write_ledger(view: View, cell: Cell) -> Run[Container]:
    """Records what the open window shows."""
    block, slots, dimension = name_at(view, cell), own_slots(view), view.world.dimension
    record = Container(block, cell, dimension, counted(slots))
    if block in FURNACES:
        stack = slots[INPUT]
        recipe = cooked(view.game, block, stack.name) if stack else None
        due = view.tick + stack.count * recipe.ticks if stack and recipe else None
        record = Container(
            block, cell, dimension, record.items, tuple(counted([s]) for s in slots), due
        )
    yield remembered("containers", container_key(dimension, cell), record)
    return record
