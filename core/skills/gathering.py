"""collect."""

import math
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure

from blockwright.core.base.notes import Note, note
from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import Cell, above, below, cell_of
from blockwright.core.rules.digging import can_harvest, harvest_tools
from blockwright.core.rules.drops import possible_drops
from blockwright.core.search import moves
from blockwright.core.senses import origins
from blockwright.core.senses.sight import SIGHT_RANGE, seen_blocks
from blockwright.core.skills.clicking import room_for
from blockwright.core.skills.fetching import fetch
from blockwright.core.skills.hands import dig, tool_slot
from blockwright.core.skills.places import name_at, surface
from blockwright.core.skills.quarry import Quarry
from blockwright.core.skills.skill import (
    Act,
    Again,
    Blocked,
    Commit,
    Run,
    Saw,
    Settle,
    Unit,
    Verdict,
    View,
    attempt,
    done,
    fell_short,
    skill,
    until,
)
from blockwright.core.skills.steering import footing, standing_cell
from blockwright.core.skills.travel import where_to_look
from blockwright.core.skills.upkeep import keep_lit
from blockwright.core.skills.walking import approach, beside, means_of, walk, within_reach
from blockwright.core.steps.blocks import Collect
from blockwright.core.world.snapshot import Entity

_FAILURES, _STROLLS = 4, 2
_CANDIDATES = 24
_FURTHER = 5
_BATCH = 8
_UNDER_THE_CROWN = 7
_LOST_DROPS = 8


class Gathered(Struct, frozen=True):
    # Cells whose drops have not been fetched yet.
    dug: tuple[Cell, ...] = ()
    given_up: tuple[Cell, ...] = ()
    left_lying: tuple[int, ...] = ()
    trouble: Note | None = None
    failures: int = 0
    strolls: int = 0


def _effort(view: View, cell: Cell) -> float:
    """Roughly how much trouble a block is: height costs more than distance, a pit most."""
    here = standing_cell(view)
    rise = cell[1] - here[1]
    climb = 6 * max(rise - 4, 0) + (2 + 3 * (-1 - rise) if rise < 0 else 0)
    return math.dist(cell, above(here)) + climb + 8 * (cell == below(here))


def _choose(quarry: Quarry, given_up: tuple[Cell, ...]) -> Run[Cell | None]:
    """The least trouble among the nearest in sight and those seen before."""
    view, world = quarry.view, quarry.view.world
    look = partial(
        seen_blocks, view.game, world.terrain, world.body.eye, view.game.states(quarry.blocks)
    )
    for nearest in islice(quarry.allowed(look(), given_up), 1):
        radius = min(math.dist(nearest, world.body.eye) + _FURTHER, SIGHT_RANGE)
        yield Saw((nearest, *islice(look(radius), _CANDIDATES)))
    earlier = (sighting.cell for sighting in view.sightings if sighting.name in quarry.blocks)
    cells = [cell for cell in earlier if math.dist(cell, world.body.cell) < 128]
    # A lone cobblestone comes before the stone that would give one.
    cells.sort(key=lambda c: (name_at(view, c) not in quarry.common_in_walls, _effort(view, c)))
    return next(quarry.allowed(cells, given_up), None)


def _lead(quarry: Quarry) -> Cell | None:
    """Where a tree that is out of sight might show: behind a log building, or under leaves."""
    view, world, here = quarry.view, quarry.view.world, standing_cell(quarry.view)
    if not origins.trunks(view.game).intersection(quarry.blocks):
        return None
    leaves = (block.removesuffix("_log") + "_leaves" for block in quarry.blocks)
    crowns = view.game.states(name for name in leaves if name in view.game.blocks)
    for x, _, z in seen_blocks(view.game, world.terrain, world.body.eye, crowns):
        if math.dist((x, z), here[::2]) > _UNDER_THE_CROWN:
            return surface(view, x, z)
    if quarry.passed_over and quarry.passed_over.key == "collect.not_a_tree":
        walls = origins.connected_logs(view.game, world.terrain, quarry.passed_over.values["at"])
        x, _, z = max(walls, key=lambda cell: math.dist(cell, here))
        beyond = 1 + 4 / max(math.dist((x, z), here[::2]), 1)
        x, z = (
            round(start + (end - start) * beyond) for start, end in ((here[0], x), (here[2], z))
        )
        return surface(view, x, z)
    return None


def _lying(quarry: Quarry, gathered: Gathered) -> list[Entity]:
    """The drops of the cells that were dug, nearest first."""
    world = quarry.view.world

    def ours(drop: Entity) -> bool:
        x, y, z = drop.position
        near = any(math.hypot(x - c[0], z - c[2]) < 5 and -12 < y - c[1] < 3 for c in gathered.dug)
        return near and (drop.item is None or drop.item.name in quarry.drops)

    drops = [
        e for e in world.entities.values() if e.kind == "item" and e.id not in gathered.left_lying
    ]
    return sorted(
        filter(ours, drops), key=lambda e: (math.dist(e.position, world.body.position), e.id)
    )


def _fetch_next(quarry: Quarry, gathered: Gathered) -> Unit:
    view = quarry.view
    yield from until(lambda: _lying(quarry, gathered), 2)
    drops = _lying(quarry, gathered)
    if not drops:
        # A drop picked up in passing may reach the bag a tick later.
        yield Act()
        return Again(replace(gathered, dug=()))
    drop = drops[0]
    if drop.item and not room_for(view, drop.item):
        return _ended(quarry, note("bag.full"))
    fetched = yield from attempt(fetch(view, drop))
    if isinstance(fetched, Failure) and drop.id in view.world.entities:
        lost = note("collect.not_picked_up", at=cell_of(view.world.entities[drop.id].position))
        return Again(replace(gathered, left_lying=(*gathered.left_lying, drop.id), trouble=lost))
    return Again()


def _ended(quarry: Quarry, cause: Note | None = None, scene: tuple[Note, ...] = ()) -> Verdict:
    step, achieved = quarry.step, quarry.achieved
    mined = quarry.view.tally.deeds.get("mined", {})
    report = [note("collect.mined", blocks=mined)] if mined else []
    if cause is None:
        return done(*report) if report else done(note("collect.on_the_way"))
    short = note("collect.short", got=achieved, wanted=step.count)
    return fell_short(achieved, cause, short, *report, scene=scene)


def _missing_tool(quarry: Quarry, state: int) -> Note | None:
    view = quarry.view
    stack = view.world.bag.slots[tool_slot(view, state, quarry.step.tool)]
    if can_harvest(view.game, state, stack):
        return None
    return note(
        "collect.no_tool", block=view.game.name(state), tool=harvest_tools(view.game, state)[0]
    )


def _mine(quarry: Quarry, cell: Cell, gathered: Gathered) -> Run[None]:
    view, step = quarry.view, quarry.step
    means = means_of(view, spare=step.block)
    if not step.buried:
        # Leaves, soil and a little rock are fair; a mine is dug only on request.
        means = replace(means, dig_cost=means.dig_cost * 3)
    yield from approach(view, cell, means)
    if cell == below(standing_cell(view)) and not footing(view, below(cell)) & moves.TREAD:
        raise Blocked("collect.underfoot", at=cell)
    if name_at(view, cell) in quarry.blocks:
        yield Commit(progress=replace(gathered, dug=(*gathered.dug, cell), failures=0))
        yield from dig(view, cell, "mined", step.tool)


@skill(Collect)
def collect(step: Collect, view: View) -> Unit:
    yield Settle()
    quarry, gathered = Quarry(step, view), view.progress(Gathered)
    if not (step.tool or any(possible_drops(view.game, block) for block in quarry.blocks)):
        raise Blocked("collect.no_drop", block=step.block)
    lying = sum(drop.item.count if drop.item else 1 for drop in _lying(quarry, gathered))
    enough = quarry.achieved >= step.count
    if enough and not gathered.dug:
        return _ended(quarry)
    coming = lying if quarry.by_item else min(lying, len(gathered.dug)) * quarry.certain
    if gathered.dug and (quarry.achieved + coming >= step.count or len(gathered.dug) >= _BATCH):
        return (yield from _fetch_next(quarry, gathered))
    cell = yield from _choose(quarry, gathered.given_up)
    if gathered.dug and not (cell and within_reach(view, cell)):
        return (yield from _fetch_next(quarry, gathered))
    wasted = quarry.mined - quarry.achieved - len(gathered.dug)
    if quarry.certain and wasted >= _LOST_DROPS:
        return _ended(quarry, gathered.trouble or note("collect.nothing_dropped"))
    if cell is None and gathered.strolls < _STROLLS and (lead := _lead(quarry)):
        yield from attempt(
            walk(view, beside(lead, 2, 3), replace(means_of(view), blocks=0, dig_ticks=()))
        )
        return Again(replace(gathered, strolls=gathered.strolls + 1))
    if cell is None and quarry.certain and quarry.mined and not quarry.achieved:
        return _ended(quarry, gathered.trouble or note("collect.nothing_dropped"))
    if cell is None or gathered.failures >= _FAILURES:
        if cause := gathered.trouble or quarry.passed_over:
            return _ended(quarry, cause)
        return _ended(quarry, note("find.none", target=step.block), where_to_look(view, step.block))
    if missing := _missing_tool(quarry, view.world.terrain.state(cell)):
        return (
            (yield from _fetch_next(quarry, gathered)) if gathered.dug else _ended(quarry, missing)
        )
    if not any(room_for(view, Stack(item)) for item in quarry.drops):
        return _ended(quarry, note("bag.full"))
    if view.memory.policy.light_when == "anywhere":
        yield from keep_lit(view)
    mined = yield from attempt(_mine(quarry, cell, gathered))
    if isinstance(mined, Failure):
        given_up, cause = (*gathered.given_up[-63:], cell), mined.failure().cause
        return Again(
            replace(gathered, given_up=given_up, trouble=cause, failures=gathered.failures + 1)
        )
    return Again()


SKILLS = (collect,)
