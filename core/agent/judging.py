"""Whether a step may start, and whether it did what was expected."""

import math
from collections.abc import Sequence

from blockwright.core.base.facts import Outcome
from blockwright.core.base.notes import Note, note
from blockwright.core.game.naming import blocks_named, items_named
from blockwright.core.skills.places import coordinates, name_at, resolve
from blockwright.core.skills.skill import Blocked, Verdict, View
from blockwright.core.steps.parsing import causal_needs
from blockwright.core.steps.step import Expect, Step

_GOOD_ENOUGH = ("done", "noop", "partial")


def unmet_need(view: View, steps: Sequence[Step], outcomes: Sequence[Outcome]) -> Note | None:
    """Why the last of `steps` is to be skipped, if it is."""
    failed = [n for n, outcome in enumerate(outcomes, 1) if outcome.status not in _GOOD_ENOUGH]
    if not failed:
        return None
    if steps[-1].needs is not None:
        return next((note("skip.needs", step=n) for n in steps[-1].needs if n in failed), None)
    carried = view.world.carried()
    for number, items in causal_needs(view.game, steps).items():
        if number in failed and items.isdisjoint(carried):
            return note("skip.supply", step=number, item=min(items))
    return None


def _reading(view: View, expect: Expect) -> tuple[bool | None, Note]:
    game, world = view.game, view.world
    if expect.has:
        count = sum(world.carried().get(item, 0) for item in items_named(game, expect.has.item))
        return count >= expect.has.count, note(
            "expect.has", item=expect.has.item, count=expect.has.count, got=count
        )
    if expect.holding:
        held = world.bag.in_hand.name if world.bag.in_hand else "air"
        return held in items_named(game, expect.holding.item), note(
            "expect.holding", item=expect.holding.item, got=held
        )
    if expect.near is not None:
        at, (x, y, z) = coordinates(view, expect.near), world.body.position
        away = math.dist(at, (x - 0.5, y, z - 0.5) if len(at) == 3 else (x - 0.5, z - 0.5))
        return away <= expect.within, note(
            "expect.near", at=at, within=expect.within, got=round(away, 1)
        )
    assert expect.at is not None and expect.block is not None
    cell = resolve(view, expect.at)
    name = name_at(view, cell)
    holds = name in blocks_named(game, expect.block) or (
        expect.block == "air" and name.endswith("_air")
    )
    reading = note("expect.block", at=cell, block=expect.block, got=name)
    return holds if world.terrain.loaded(cell) else None, reading


def judged(view: View, step: Step, verdict: Verdict) -> Verdict:
    """The verdict, corrected by what the world shows. The reading is always added."""
    expect = step.expect or step.implied(view.game)
    if expect is None:
        return verdict
    try:
        met, reading = _reading(view, expect)
    except Blocked as blocked:
        return (
            verdict if step.expect is None else Verdict("blocked", (blocked.cause, *verdict.notes))
        )
    if met is None:
        return Verdict(
            verdict.status, (*verdict.notes, note("expect.unknown", reading=reading)), verdict.scene
        )
    checked = note("expect.met" if met else "expect.missed", reading=reading)
    overruled = ("done", "noop", "partial") if step.expect else ("done", "noop")
    if not met and verdict.status in overruled:
        return Verdict("blocked", (checked, *verdict.notes), verdict.scene)
    # That the bag holds enough does not show that this step made any, unless the model says so.
    proves = step.expect is not None or expect.near is not None or expect.block is not None
    if met and proves and verdict.status in ("blocked", "partial"):
        return Verdict("done", (checked, *verdict.notes))
    return Verdict(verdict.status, (*verdict.notes, checked), verdict.scene)
