"""Assertions about the world. Land that is not loaded makes one unknown, never true or false."""

from collections.abc import Mapping

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from blockwright.core.base.notes import Note, note
from blockwright.core.checks.air import cell_at, reached, rim
from blockwright.core.game import flags
from blockwright.core.game.naming import blocks_named, items_named
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, contains, shifted
from blockwright.core.rules.labels import picked
from blockwright.core.world.snapshot import World

_SHOWN = 3


class Amount(Struct, frozen=True):
    least: int = 0
    most: int | None = None
    enchant: str | None = None

    def __str__(self) -> str:
        if self.most is None:
            return f">={self.least}"
        return str(self.most) if self.least == self.most else f"<={self.most}"

    def admits(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)


class Finding(Struct, frozen=True):
    holds: bool | None
    differences: tuple[Note, ...] = ()


HOLDS = Finding(True)


def _finding(differences: list[Note]) -> Finding:
    return Finding(not differences, tuple(differences))


def _states(game: Game, name: str) -> list[int]:
    return sorted(
        game.states(blocks_named(game, name) + (("cave_air", "void_air") if name == "air" else ()))
    )


def _unloaded(states: NDArray[np.uint16]) -> Finding | None:
    count = int(np.count_nonzero(states == flags.UNLOADED))
    return Finding(None, (note("check.unloaded", count=count),)) if count else None


def _box(world: World, low: Cell, high: Cell) -> NDArray[np.uint16]:
    return world.terrain.window(low, high).box(low, high)


def block_is(
    game: Game, world: World, cell: Cell, name: str, properties: Mapping[str, str]
) -> Finding:
    state = world.terrain.state(cell)
    if state == flags.UNLOADED:
        return Finding(None, (note("place.unloaded", at=cell),))
    if state not in _states(game, name):
        return _finding([note("check.block", at=cell, block=name, got=game.name(state))])
    has = game.properties(state)
    wrong = [key for key, value in properties.items() if has.get(key) != value]
    return _finding(
        [
            note("check.property", at=cell, name=k, value=properties[k], got=has.get(k, "-"))
            for k in wrong
        ]
    )


def box_counts(
    game: Game, world: World, low: Cell, high: Cell, wanted: Mapping[str, Amount]
) -> Finding:
    states = _box(world, low, high)
    counts = {name: int(np.isin(states, _states(game, name)).sum()) for name in wanted}
    wrong = [name for name, amount in wanted.items() if not amount.admits(counts[name])]
    return _unloaded(states) or _finding(
        [
            note("check.count", name=name, wanted=str(wanted[name]), got=counts[name])
            for name in wrong
        ]
    )


def box_is_all(game: Game, world: World, low: Cell, high: Cell, name: str) -> Finding:
    states = _box(world, low, high)
    others = np.argwhere(~np.isin(states, _states(game, name)))
    shown = [
        note("check.block", at=cell_at(index, low), block=name, got=game.name(states[tuple(index)]))
        for index in others[:_SHOWN]
    ]
    counted = [note("check.others", count=len(others), block=name)] if len(others) > _SHOWN else []
    return _unloaded(states) or _finding(counted + shown)


def box_is_sealed(game: Game, world: World, low: Cell, high: Cell, inside: Cell | None) -> Finding:
    """No open path leads from `inside`, or else from any open cell within, to the box's faces.

    Water and lava are open, and so are doors, gates and trapdoors that stand open.
    """
    states = _box(world, low, high)
    if unknown := _unloaded(states):
        return unknown
    ajar = [
        int(s)
        for s in np.unique(states)
        if game.properties(s).get("open") == "true" and game.name(s) != "barrel"
    ]
    passable = (game.flags_of[states] & flags.COLLIDES == 0) | np.isin(states, ajar)
    edge = rim(states.shape)
    seeds = ~edge
    if inside:
        x, y, z = shifted(inside, low, -1)
        if not contains(low, high, inside) or not passable[y, z, x]:
            return _finding([note("check.from_solid", at=inside)])
        seeds = np.zeros_like(edge)
        seeds[y, z, x] = True
    cells = reached(passable, seeds)
    leaks = cells[edge[tuple(cells.T)]]
    return _finding([note("check.leak", at=cell_at(leaks[0], low))] if len(leaks) else [])


def bag_holds(game: Game, world: World, wanted: Mapping[str, Amount]) -> Finding:
    if not world.bag.known:
        return Finding(None, (note("bag.unknown"),))
    differences = []
    for name, amount in wanted.items():
        items = items_named(game, name)
        count = sum(world.carried().get(item, 0) for item in items)
        if amount.enchant:
            stacks = (stack for stack in world.bag.slots[1:] if stack and stack.name in items)
            count = sum(stack.count for stack in stacks if picked(game, stack, amount.enchant))
        if not amount.admits(count):
            differences.append(note("check.bag", name=name, wanted=str(amount), got=count))
    return _finding(differences)
