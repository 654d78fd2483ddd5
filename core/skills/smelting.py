"""smelt. It loads a furnace and leaves; `take` fetches the output."""

from msgspec import Struct

from blockwright.core.base.facts import Attempt
from blockwright.core.base.notes import Note, note
from blockwright.core.geometry.cells import Cell
from blockwright.core.rules.cooking import burn_ticks, cooked
from blockwright.core.skills.clicking import (
    carried_stacks,
    click,
    close,
    deal,
    own_slots,
    quick_move,
)
from blockwright.core.skills.places import name_at, resolve
from blockwright.core.skills.skill import (
    Blocked,
    Commit,
    Run,
    Settle,
    Unit,
    Verdict,
    View,
    fell_short,
    skill,
)
from blockwright.core.skills.stations import (
    FUEL,
    FURNACES,
    INPUT,
    OUTPUT,
    known_stations,
    open_window,
    station,
    write_ledger,
)
from blockwright.core.steps.items import Smelt
from blockwright.core.world.bag import counted

_USUAL_TICKS = 200
_BURN_LEFT_BAR = 0


class Load(Struct, frozen=True):
    furnace: Cell | None = None
    item: str = ""
    wanted: int = 0
    # Set before the clicks leave, so that a furnace is never loaded twice.
    loaded: bool = False
    # How many of `item` itself went in as fuel.
    burnt: int = 0


def _most_carried(view: View, name: str, other_than: str | None = None) -> tuple[str, int]:
    counts = counted(stack for _, stack in carried_stacks(view, name))
    item = max(counts, key=lambda item: (item != other_than, counts[item]))
    return item, counts[item]


def _furnace(step: Smelt, view: View, item: str) -> Run[Cell]:
    if step.at is not None:
        cell = resolve(view, step.at)
        if name_at(view, cell) not in FURNACES:
            raise Blocked("smelt.not_a_furnace", at=cell)
        return cell

    def free(cell: Cell) -> bool:
        known = view.memory.container(view.world.dimension, cell)
        return (
            not known or known.due is None or known.due <= view.tick or item in known.slots[INPUT]
        )

    kinds = tuple(kind for kind in FURNACES if cooked(view.game, kind, item)) or FURNACES[:1]
    known = known_stations(view, kinds)
    if known and not any(map(free, known)) and not view.world.bag.counts().keys() & set(kinds):
        raise Blocked("smelt.busy", at=known[0])
    return (yield from station(view, kinds, list(filter(free, known))))


def _burn_ticks(view: View, cell: Cell, fuel: str) -> int:
    """A smoker or a blast furnace cooks twice as fast, and burns its fuel twice as fast."""
    return burn_ticks(view.game, fuel) // (1 if name_at(view, cell) == "furnace" else 2)


def _fire_needed(view: View, cell: Cell, item: str, adding: int) -> int:
    """The ticks of fire still lacking for what is in the open furnace, plus `adding` more."""
    slots, recipe = own_slots(view), cooked(view.game, name_at(view, cell), item)
    waiting, fuel = slots[INPUT], slots[FUEL]
    burning = view.world.window.bars.get(_BURN_LEFT_BAR, 0) if view.world.window else 0
    stocked = fuel.count * _burn_ticks(view, cell, fuel.name) if fuel else 0
    count = adding + (waiting.count if waiting else 0)
    return count * (recipe.ticks if recipe else _USUAL_TICKS) - burning - stocked


def _load(step: Smelt, view: View, load: Load, cell: Cell) -> Run[None]:
    if own_slots(view)[OUTPUT]:
        yield Commit(Attempt("moved_in", ""))
        yield from click(view, [quick_move(OUTPUT)])
        yield Settle()
    waiting, stocked = own_slots(view)[INPUT], own_slots(view)[FUEL]
    if waiting and waiting.name != load.item:
        yield from write_ledger(view, cell)
        raise Blocked("smelt.busy", at=cell)
    game, carried = view.game, _most_carried(view, load.item)[1]
    amount = min(
        load.wanted, carried, game.stack_size(load.item) - (waiting.count if waiting else 0)
    )
    fuel, spare = _most_carried(view, step.fuel, load.item)
    if fuel == load.item:
        # Logs that burn for logs: enough of them are kept back for the fire.
        burn = _burn_ticks(view, cell, fuel)
        while amount > 1 and _fire_needed(view, cell, fuel, amount) > (spare - amount) * burn:
            amount -= 1
        spare -= amount
    if stocked:
        spare = min(spare, game.stack_size(fuel) - stocked.count) if stocked.name == fuel else 0
    pieces = -(-_fire_needed(view, cell, load.item, amount) // _burn_ticks(view, cell, fuel))
    pieces = min(pieces, spare, game.stack_size(fuel))
    used: dict[int, int] = {}
    clicks = deal(view, load.item, [(INPUT, amount)], used) if amount else []
    clicks += deal(view, fuel, [(FUEL, pieces)], used) if pieces > 0 else []
    if clicks:
        burnt = max(pieces, 0) * (fuel == load.item)
        yield Commit(Attempt("moved_out", ""), Load(cell, load.item, load.wanted, True, burnt))
        yield from click(view, clicks)
        yield Settle()


def _report(view: View, load: Load, cell: Cell) -> Run[Verdict]:
    moved, deeds = view.tally.deeds.get("moved_out", {}), view.tally.deeds
    cooking = max(moved.get(load.item, 0) - view.progress(Load).burnt, 0)
    block, amount = name_at(view, cell), min(cooking, load.wanted)
    recipe = cooked(view.game, block, load.item)
    starved = _fire_needed(view, cell, load.item, 0) > 20
    record = yield from write_ledger(view, cell)
    notes: list[Note] = [note("smelt.loaded", items=moved, block=block, at=cell)] if moved else []
    if record.due and not starved:
        notes.append(note("smelt.due", ticks=record.due - view.tick, at=list(cell)))
    if taken := deeds.get("moved_in"):
        notes.append(note("smelt.emptied", items=taken))
    if recipe is None:
        return fell_short(amount, note("smelt.no_recipe", item=load.item, block=block), *notes)
    if starved:
        return fell_short(amount, note("smelt.little_fuel"), *notes)
    if amount < load.wanted:
        return fell_short(amount, note("smelt.short", got=amount, wanted=load.wanted), *notes)
    return Verdict("done", tuple(notes))


@skill(Smelt)
def smelt(step: Smelt, view: View) -> Unit:
    load = view.progress(Load)
    if load.furnace is None:
        item, carried = _most_carried(view, step.input)
        fuel = _most_carried(view, step.fuel, item)[0]
        if not burn_ticks(view.game, fuel):
            raise Blocked("smelt.not_fuel", item=fuel)
        wanted = step.count or min(carried, view.game.stack_size(item))
        load = Load((yield from _furnace(step, view, item)), item, wanted)
        yield Commit(progress=load)
    assert load.furnace is not None
    yield from open_window(view, load.furnace)
    if not (load.loaded and view.tally.deeds.get("moved_out")):
        yield from _load(step, view, load, load.furnace)
    # The server lights the fire on its next tick.
    yield from click(view, [])
    verdict = yield from _report(view, load, load.furnace)
    yield from close(view)
    return verdict


SKILLS = (smelt,)
