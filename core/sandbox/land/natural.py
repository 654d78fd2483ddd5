"""An endless overworld, fixed by its seed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blockwright.core.game.flags import STATE_IDS
from blockwright.core.game.kernel import kernel
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.sandbox.land.biomes import BIOMES
from blockwright.core.sandbox.land.caves import SOLID, Caves, States
from blockwright.core.sandbox.land.noise import Floats
from blockwright.core.sandbox.land.relief import SEA_Y, Ints, Relief, Surveyor
from blockwright.core.sandbox.land.source import (
    MIN_Y,
    SECTIONS,
    biome_ids,
    standing_place,
    unlit_column,
)
from blockwright.core.sandbox.land.surface import Surface
from blockwright.core.sandbox.land.trees import Trees
from blockwright.core.sandbox.land.veins import Veins
from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import BLOCKS, Section, uniform

GENERATOR = 1
"""Stored worlds hold only their changes, so any change to what a seed gives needs a new number."""

_KEPT_PLANS = 256
_SPAWN_RINGS, _SPAWN_STRIDE = 200, 2


class _Plan(NamedTuple):
    """What a chunk settles alone. Its veins and trees reach into its neighbours."""

    relief: Relief
    hollows: States
    veins: tuple[Floats, Floats]
    tree_feet: list[Cell]
    tree_parts: Ints


class NaturalLand:
    def __init__(self, game: Game, seed: int) -> None:
        seed %= 2**64
        self._game, self._dirt = game, game.state("dirt")
        self._surveyor, self._surface = Surveyor(seed), Surface(game, seed)
        self._caves, self._veins = Caves(game, seed), Veins(game, seed)
        self._trees = Trees(game, seed)
        ids = biome_ids(game)
        self._biome_ids = np.array([ids[biome.name] for biome in BIOMES], np.uint16)
        self._plan = lru_cache(_KEPT_PLANS)(self._new_plan)

    def _new_plan(self, x: int, z: int) -> _Plan:
        relief = self._surveyor.relief(x, z)
        hollows = self._caves.hollows(x, z, relief)

        def firm(east: int, south: int) -> bool:
            height = relief.heights.item(south, east)
            return height >= SEA_Y and hollows.item(height - MIN_Y, south, east) == SOLID

        veins = self._veins.starting_in(x, z, relief)
        return _Plan(relief, hollows, veins, *self._trees.rooted_in(x, z, relief, firm))

    def column(self, x: int, z: int) -> Column:
        around = [self._plan(x + east, z + south) for south in (-1, 0, 1) for east in (-1, 0, 1)]
        relief, hollows, _, tree_feet, _ = around[4]
        states = self._surface.ground(x, z, relief)
        np.copyto(states[: len(hollows)], hollows, where=hollows != SOLID)
        self._veins.lay(states, x, z, [plan.veins for plan in around])
        self._trees.grow(states, x, z, [(plan.tree_parts, plan.relief) for plan in around])
        for east, row, south in tree_feet:
            states[row - 1, south, east] = self._dirt
        self._surface.cover(states, x, z, relief)
        biomes = Section.of(np.tile(self._biome_ids[relief.biomes[2::4, 2::4]], (4, 1)))
        return unlit_column(_sections(states), (biomes,) * SECTIONS)

    def spawn(self) -> Cell:
        """The dry, open ground nearest to the origin, whatever is or is not around it."""
        for x, z in _outwards():
            if self._surveyor.relief(x, z).heights.min() >= SEA_Y and (
                place := standing_place(self._game, self.column(x, z), (x * 16 + 8, z * 16 + 8))
            ):
                return place
        raise ValueError("This seed has no dry land within 6400 blocks of the origin.")


@kernel
def _list_states(cubes: States, seen_in: States, palettes: States, counts: States) -> None:
    for index in range(len(cubes)):
        for state in cubes[index]:
            if seen_in[state] != index + 1:
                seen_in[state] = index + 1
                palettes[index, counts[index]] = state
                counts[index] += 1


def _sections(states: States) -> tuple[Section, ...]:
    """As `Section.of` for each cube, which alone would take as long as generating them."""
    cubes = states.reshape(SECTIONS, BLOCKS)
    palettes, counts = np.empty_like(cubes), np.zeros(SECTIONS, np.uint16)
    _list_states(cubes, np.zeros(STATE_IDS, np.uint16), palettes, counts)
    return tuple(
        Section(tuple(palettes[index, :count].tolist()), values=cubes[index].copy())
        if count > 1
        else uniform(palettes.item(index, 0))
        for index, count in enumerate(counts.tolist())
    )


def _outwards() -> Iterator[tuple[int, int]]:
    for ring in range(_SPAWN_RINGS + 1):
        for x in range(-ring, ring + 1):
            for z in range(-ring, ring + 1) if abs(x) == ring else (-ring, ring):
                yield x * _SPAWN_STRIDE, z * _SPAWN_STRIDE
