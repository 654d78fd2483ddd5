"""Evaluates checks, and goals' evidence, against the world as it is now."""

import math
from collections.abc import Mapping
from typing import Any

from blockwright.core.base.limits import CHECK_BOX_CELLS
from blockwright.core.base.notes import note
from blockwright.core.checks import assertions
from blockwright.core.checks.assertions import HOLDS, Amount, Finding
from blockwright.core.game.naming import items_named
from blockwright.core.geometry.cells import (
    Cell,
    around,
    cell_of,
    cells_between,
    contains,
    corners,
    volume,
)
from blockwright.core.memory.ledgers import Mark
from blockwright.core.skills.places import name_at, resolve
from blockwright.core.skills.skill import Blocked, View
from blockwright.core.steps.checks import Check, Evidence, amount_of, block_and_state

_MARKED_BLOCKS = {
    "bed": ("_bed",),
    "chest": ("chest", "barrel", "shulker_box"),
    "workstation": (
        "_table",
        "furnace",
        "smoker",
        "anvil",
        "grindstone",
        "stonecutter",
        "loom",
        "brewing_stand",
    ),
}


def mark_finding(view: View, mark: Mark) -> Finding:
    """Whether a bed, a chest or a workstation stands at, or next to, a mark of that kind."""
    if mark.dimension != view.world.dimension or not view.world.terrain.loaded(mark.pos):
        return Finding(None, (note("check.mark_away", name=mark.name),))
    endings = _MARKED_BLOCKS.get(mark.kind)
    if endings is None or any(
        name_at(view, c).endswith(endings) for c in cells_between(*around(mark.pos, 1))
    ):
        return HOLDS
    return Finding(False, (note("check.mark_gone", name=mark.name, kind=mark.kind, at=mark.pos),))


def _amounts(wanted: Mapping[str, Any]) -> dict[str, Amount]:
    return {name: amount_of(value) for name, value in wanted.items()}


def _as_stated(finding: Finding, stated: bool, key: str) -> Finding:
    if stated or finding.holds is None:
        return finding
    return Finding(False, (note(key),)) if finding.holds else HOLDS


def _creatures(view: View, check: Evidence, low: Cell, high: Cell) -> Finding:
    world = view.world
    xs, zs = (range(low[axis] >> 4, (high[axis] >> 4) + 1) for axis in (0, 2))
    if not all((x, z) in world.terrain.columns for x in xs for z in zs):
        return Finding(None, (note("place.unloaded", at=low),))
    inside = [e for e in world.entities.values() if contains(low, high, cell_of(e.position))]
    differences = []
    for name, amount in _amounts(check.entities or check.drops or {}).items():
        if check.entities:
            count = sum(entity.kind == name for entity in inside)
        else:
            count = sum(
                e.item.count
                for e in inside
                if e.item and e.item.name in items_named(view.game, name)
            )
        if not amount.admits(count):
            differences.append(note("check.count", name=name, wanted=str(amount), got=count))
    return Finding(not differences, tuple(differences))


def _in_box(view: View, check: Check, low: Cell, high: Cell) -> Finding:
    game, world = view.game, view.world
    if (
        volume(low, high) > CHECK_BOX_CELLS
        or max(b - a for a, b in zip(low, high, strict=True)) >= 1024
    ):
        raise Blocked("invalid.cells", limit=CHECK_BOX_CELLS)
    if check.count:
        return assertions.box_counts(game, world, low, high, _amounts(check.count))
    if check.all:
        return assertions.box_is_all(game, world, low, high, check.all)
    if check.air is not None:
        return _as_stated(
            assertions.box_is_all(game, world, low, high, "air"), check.air, "check.all_air"
        )
    if check.sealed is not None:
        inside = resolve(view, check.from_) if check.from_ else None
        return _as_stated(
            assertions.box_is_sealed(game, world, low, high, inside),
            check.sealed,
            "check.is_sealed",
        )
    assert isinstance(check, Evidence)
    return _creatures(view, check, low, high)


def _of_the_body(view: View, check: Evidence) -> Finding:
    if check.near:
        at = resolve(view, check.near)
        away = math.dist(at, view.world.body.cell)
        reading = note("expect.near", at=at, within=check.within, got=round(away, 1))
        return (
            HOLDS
            if away <= check.within
            else Finding(False, (note("expect.missed", reading=reading),))
        )
    gauge, level = (
        ("food", view.world.food)
        if check.health is None
        else ("health", math.ceil(view.world.health))
    )
    amount = amount_of(getattr(check, gauge))
    return (
        HOLDS
        if amount.admits(level)
        else Finding(False, (note(f"check.{gauge}", wanted=str(amount), got=level),))
    )


def evaluate(view: View, check: Check) -> Finding:
    """Raises Blocked if the check cannot be made at all."""
    if check.at and check.is_:
        return assertions.block_is(
            view.game, view.world, resolve(view, check.at), *block_and_state(check.is_)
        )
    if check.box:
        return _in_box(view, check, *corners(*(resolve(view, corner) for corner in check.box)))
    if check.inv:
        return assertions.bag_holds(view.game, view.world, _amounts(check.inv))
    if check.mark is not None:
        mark = view.memory.mark(check.mark)
        return (
            mark_finding(view, mark)
            if mark
            else Finding(False, (note("place.no_mark", name=check.mark),))
        )
    assert isinstance(check, Evidence)
    return _of_the_body(view, check)
