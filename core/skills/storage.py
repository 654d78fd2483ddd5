"""take, stow and toss."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure

from blockwright.core.base.facts import Attempt, Deed
from blockwright.core.base.notes import Note, note
from blockwright.core.game.naming import items_named
from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import Cell, centre
from blockwright.core.memory.ledgers import Container
from blockwright.core.skills import clicking
from blockwright.core.skills.clicking import (
    Click,
    carried_stacks,
    click,
    close,
    matcher,
    own_slots,
    quick_move,
    room_for,
    window_slot,
)
from blockwright.core.skills.hands import facing
from blockwright.core.skills.places import name_at, resolve
from blockwright.core.skills.skill import (
    Act,
    Again,
    Blocked,
    Commit,
    Run,
    Settle,
    Unit,
    Verdict,
    View,
    attempt,
    done,
    fell_short,
    noop,
    skill,
)
from blockwright.core.skills.stations import (
    FURNACES,
    OUTPUT,
    chests,
    containers,
    known_stations,
    open_window,
    write_ledger,
)
from blockwright.core.steps.items import Stow, Take, Toss

_CONTAINERS_TRIED = 3
_EVERYTHING = 10**6


class Errand(Struct, frozen=True):
    wanted: int = 0
    at: Cell | None = None
    visited: tuple[Cell, ...] = ()
    reports: tuple[Note, ...] = ()
    trouble: Note | None = None


def _moved(view: View, deed: Deed) -> dict[str, int]:
    return view.tally.deeds.get(deed, {})


def _shares(room: dict[int, int], amount: int) -> list[tuple[int, int]]:
    shares = []
    for slot, space in room.items():
        if amount:
            shares.append((slot, min(space, amount)))
            amount -= shares[-1][1]
    return shares


def _transfer(
    view: View, deed: Deed, wanted: int, plan: Callable[[int], tuple[Stack, list[Click]] | None]
) -> Run[None]:
    """Moves a stack at a time, for as long as `plan` finds one and the server goes along."""
    for _ in range(128):
        before = sum(_moved(view, deed).values())
        move = plan(wanted - before) if before < wanted else None
        if move is None:
            return
        yield Commit(Attempt(deed, move[0].name))
        yield from click(view, move[1])
        yield Settle()
        if sum(_moved(view, deed).values()) == before:
            raise Blocked("bag.not_moved", item=move[0].name)


def _contents(record: Container) -> Note:
    if record.slots:
        return note(
            "container.furnace",
            block=record.block,
            at=record.cell,
            input=record.slots[0],
            fuel=record.slots[1],
            output=record.slots[2],
        )
    return note("container.holds", block=record.block, at=record.cell, items=record.items)


def _next_container(
    view: View, errand: Errand, blocks: tuple[str, ...], item: str | None
) -> Cell | None:
    if errand.at:
        if name_at(view, errand.at) not in containers(view):
            raise Blocked("container.not_one", at=errand.at)
        return None if errand.visited else errand.at
    names = set(items_named(view.game, item)) if item else set()

    def promise(cell: Cell) -> int:
        known = view.memory.container(view.world.dimension, cell)
        return (
            1
            if known is None or not (known.items or known.slots)
            else 0
            if names & known.items.keys()
            else 2
        )

    left = [cell for cell in known_stations(view, blocks) if cell not in errand.visited]
    return min(left, key=promise, default=None) if len(errand.visited) < _CONTAINERS_TRIED else None


def _visit(view: View, errand: Errand, cell: Cell, work: Run[None]) -> Unit:
    result = yield from attempt(open_window(view, cell))
    reports = errand.reports
    if not isinstance(result, Failure):
        result = yield from attempt(work)
    if view.world.window and view.world.window.slots is not None:
        reports += (_contents((yield from write_ledger(view, cell))),)
    yield from close(view)
    trouble = result.failure().cause if isinstance(result, Failure) else None
    return Again(replace(errand, visited=(*errand.visited, cell), reports=reports, trouble=trouble))


def _take_from(step: Take, view: View, cell: Cell, wanted: int) -> Run[None]:
    fits = matcher(view, step.item, step.pick)

    def plan(left: int) -> tuple[Stack, list[Click]] | None:
        stacks = [(slot, s) for slot, s in enumerate(own_slots(view)) if s and fits(s)]
        for slot, stack in reversed(stacks):
            if room := room_for(view, stack):
                # Nothing can be put back into a furnace's output.
                if stack.count <= left or (name_at(view, cell) in FURNACES and slot == OUTPUT):
                    return stack, [quick_move(slot)]
                shares = [(window_slot(view, s), n) for s, n in _shares(room, left)]
                return stack, clicking.spread(slot, stack.count, shares)
        if stacks:
            raise Blocked("bag.full")
        return None

    yield from _transfer(view, "moved_in", wanted, plan)


def _errand_ended(errand: Errand, moved: dict[str, int], report: Note, cause: Note) -> Verdict:
    total, reports = sum(moved.values()), (*([report] if moved else ()), *errand.reports)
    if total >= errand.wanted or (total and errand.wanted == _EVERYTHING and not errand.trouble):
        return done(*reports)
    short = [note("collect.short", got=total, wanted=errand.wanted)] * (errand.wanted < _EVERYTHING)
    return fell_short(total, errand.trouble or cause, *short, *reports)


@skill(Take)
def take(step: Take, view: View) -> Unit:
    errand, taken = view.progress(Errand), _moved(view, "moved_in")
    if not errand.wanted:
        return Again(Errand(step.count or _EVERYTHING, resolve(view, step.at) if step.at else None))
    if sum(taken.values()) < errand.wanted and errand.trouble != note("bag.full"):
        cell = _next_container(view, errand, chests(view) + FURNACES, step.item)
        if cell:
            return (
                yield from _visit(view, errand, cell, _take_from(step, view, cell, errand.wanted))
            )
    if step.item is None and not taken and not errand.trouble:
        return noop(*errand.reports)
    cause = note("take.no_more", item=step.item) if errand.visited else note("container.none")
    return _errand_ended(errand, taken, note("take.took", items=taken), cause)


def _stow_into(step: Stow, view: View, wanted: int) -> Run[None]:
    fits = matcher(view, step.item, step.pick)
    if view.world.window and view.world.window.menu in FURNACES:
        raise Blocked("stow.furnace")

    def plan(left: int) -> tuple[Stack, list[Click]] | None:
        for slot, stack in view.world.bag.stored():
            if fits(stack) and (room := room_for(view, stack, own_slots(view))):
                source = window_slot(view, slot)
                if stack.count <= left:
                    return stack, [quick_move(source)]
                return stack, clicking.spread(source, stack.count, _shares(room, left))
        return None

    yield from _transfer(view, "moved_out", wanted, plan)


def _parting(step: Stow | Toss, view: View) -> Errand:
    carried = sum(stack.count for _, stack in carried_stacks(view, step.item, step.pick))
    return Errand(step.count or carried, resolve(view, step.at) if step.at else None)


def _still_carried(step: Stow | Toss, view: View) -> list[tuple[int, Stack]]:
    return [
        (slot, s) for slot, s in view.world.bag.stored() if matcher(view, step.item, step.pick)(s)
    ]


@skill(Stow)
def stow(step: Stow, view: View) -> Unit:
    errand, stowed = view.progress(Errand), _moved(view, "moved_out")
    if not errand.wanted:
        return Again(_parting(step, view))
    cause = note("bag.no_more", item=step.item)
    if sum(stowed.values()) < errand.wanted and _still_carried(step, view):
        if cell := _next_container(view, errand, chests(view), step.item):
            return (yield from _visit(view, errand, cell, _stow_into(step, view, errand.wanted)))
        cause = note("stow.full" if errand.visited else "container.none")
    return _errand_ended(errand, stowed, note("stow.stowed", items=stowed), cause)


@skill(Toss)
def toss(step: Toss, view: View) -> Unit:
    errand = view.progress(Errand)
    if not errand.wanted:
        return Again(_parting(step, view))

    def plan(left: int) -> tuple[Stack, list[Click]] | None:
        for slot, stack in _still_carried(step, view):
            whole = stack.count <= left
            return stack, [clicking.throw(slot, whole=whole)] * (1 if whole else left)
        return None

    if errand.at:
        yield Act(facing(view, centre(errand.at)))
    yield from _transfer(view, "moved_out", errand.wanted, plan)
    tossed = _moved(view, "moved_out")
    return _errand_ended(
        errand, tossed, note("toss.tossed", items=tossed), note("bag.no_more", item=step.item)
    )


SKILLS = (take, stow, toss)
