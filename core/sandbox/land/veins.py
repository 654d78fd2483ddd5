"""Ores, and pockets of other rock, at the depths where the game puts them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from blockwright.core.game.flags import STATE_IDS
from blockwright.core.game.kernel import kernel
from blockwright.core.game.tables import Game
from blockwright.core.sandbox.land.biomes import INDEX
from blockwright.core.sandbox.land.caves import States
from blockwright.core.sandbox.land.noise import Floats, rolls
from blockwright.core.sandbox.land.relief import Relief
from blockwright.core.sandbox.land.source import MIN_Y


class _Kind(NamedTuple):
    block: str
    per_chunk: float
    radius: float  # of a ball with the vein's volume
    low: int
    high: int
    peaked: bool = False  # commonest midway, and not even
    shy: float = 0  # the chance that a block which touches air is left out


_KINDS = (
    _Kind("dirt", 7, 2.9, 0, 160),
    _Kind("gravel", 14, 2.9, -64, 319),
    *(_Kind(rock, 2, 5.1, 0, 60) for rock in ("granite", "diorite", "andesite")),
    *(_Kind(rock, 1 / 6, 5.1, 64, 128) for rock in ("granite", "diorite", "andesite")),
    _Kind("tuff", 2, 5.3, -64, 0),
    _Kind("coal_ore", 30, 1.7, 136, 319),
    _Kind("coal_ore", 20, 1.7, 0, 192, True, 0.5),
    _Kind("iron_ore", 90, 1.17, 80, 384, True),
    _Kind("iron_ore", 10, 1.17, -24, 56, True),
    _Kind("iron_ore", 10, 0.72, -64, 72),
    _Kind("copper_ore", 16, 1.22, -16, 112, True),
    _Kind("gold_ore", 4, 1.17, -64, 32, True, 0.5),
    _Kind("gold_ore", 0.5, 1.17, -64, -48, False, 0.5),
    _Kind("redstone_ore", 4, 1.07, -64, 15),
    _Kind("redstone_ore", 8, 1.07, -96, -32, True),
    _Kind("lapis_ore", 2, 1.02, -32, 32, True),
    _Kind("lapis_ore", 4, 1.02, -64, 64, False, 1),
    _Kind("diamond_ore", 7, 0.68, -144, 16, True, 0.5),
    _Kind("diamond_ore", 2, 1.02, -64, -4, False, 0.5),
    _Kind("diamond_ore", 1 / 9, 1.3, -144, 16, True, 0.7),
    _Kind("diamond_ore", 4, 1.02, -144, 16, True, 1),
    _Kind("emerald_ore", 100, 0.5, -16, 480, True),
)
_MOUNTAINS = INDEX["windswept_hills"], INDEX["stony_peaks"]
_REACH = 8  # no vein reaches further from its middle
_STONE, _DEEPSLATE = 1, 2


@kernel
def _lay(states: States, veins: Floats, host_of: States, air: int, west: int, north: int) -> None:
    rows = len(states)
    for vein in veins:
        mx, my, mz = vein[0] - west, vein[1], vein[2] - north
        rx, ry, rz = vein[3], vein[4], vein[5]
        for x in range(max(0, math.ceil(mx - rx)), min(16, math.ceil(mx + rx))):
            for z in range(max(0, math.ceil(mz - rz)), min(16, math.ceil(mz + rz))):
                left = 1 - (x - mx) * (x - mx) / (rx * rx) - (z - mz) * (z - mz) / (rz * rz)
                if left <= 0:
                    continue
                half = math.sqrt(left) * ry
                for row in range(max(1, math.ceil(my - half)), min(rows - 1, math.ceil(my + half))):
                    host = host_of[states[row, z, x]]
                    if host == 0:
                        continue
                    if (my * 977 + x * 0.618 + z * 0.414 + row * 0.732) % 1 < vein[6] and (
                        states[row - 1, z, x] == air
                        or states[row + 1, z, x] == air
                        or states[row, max(z - 1, 0), x] == air
                        or states[row, min(z + 1, 15), x] == air
                        or states[row, z, max(x - 1, 0)] == air
                        or states[row, z, min(x + 1, 15)] == air
                    ):
                        continue
                    states[row, z, x] = int(vein[6 + host])


class Veins:
    """A vein is a row: its middle (x, row, z), three radii, its shyness, and its two states."""

    def __init__(self, game: Game, seed: int) -> None:
        self._seed, self._air = seed, game.state("air")
        self._host_of = np.zeros(STATE_IDS, np.uint16)
        self._host_of[list(game.states(("stone", "granite", "diorite", "andesite")))] = _STONE
        self._host_of[list(game.states(("deepslate", "tuff")))] = _DEEPSLATE
        attempts = [
            (kind, kind.per_chunk - done)
            for kind in _KINDS
            for done in range(math.ceil(kind.per_chunk))
        ]
        self._chances = np.array([chance for _, chance in attempts])
        self._is_ore = np.array([kind.block.endswith("_ore") for kind, _ in attempts])
        self._is_emerald = np.array([kind.block == "emerald_ore" for kind, _ in attempts])
        self._radii, self._lows, self._highs, self._peaked = np.array(
            [(kind.radius, kind.low, kind.high, kind.peaked) for kind, _ in attempts]
        ).T
        self._fillings = np.array(
            [
                (kind.shy, game.state(kind.block), game.state(_in_deepslate(kind.block)))
                for kind, _ in attempts
            ]
        )

    def starting_in(self, x: int, z: int, relief: Relief) -> tuple[Floats, Floats]:
        """The pockets of rock and the ores whose middles are in this chunk."""
        dice = rolls(7 * len(self._chances), self._seed, "veins", x, z).reshape(7, -1)
        chance, east, south, depth, second_depth, stretch, turn = dice
        depth = depth + (second_depth - depth) * self._peaked / 2
        ys = self._lows + depth * (self._highs - self._lows)
        long, short = 1 + stretch * 0.45, 0.85 + turn * 0.3
        veins = np.empty((len(ys), 9))
        veins[:, 0], veins[:, 1], veins[:, 2] = (x + east) * 16, ys - MIN_Y, (z + south) * 16
        along_x = turn * 64 % 1 < 0.5
        veins[:, 3] = self._radii * np.where(along_x, long, short)
        veins[:, 4] = self._radii / (long * short)
        veins[:, 5] = self._radii * np.where(along_x, short, long)
        veins[:, 6:] = self._fillings
        kept = (chance < self._chances) & (ys > MIN_Y) & (ys < relief.heights.max() + _REACH)
        if relief.biomes[8, 8] not in _MOUNTAINS:
            kept &= ~self._is_emerald
        return veins[kept & ~self._is_ore], veins[kept & self._is_ore]

    def lay(self, states: States, x: int, z: int, around: Sequence[tuple[Floats, Floats]]) -> None:
        veins = np.concatenate([pockets for pockets, _ in around] + [ores for _, ores in around])
        _lay(states, veins, self._host_of, self._air, x * 16, z * 16)


def _in_deepslate(block: str) -> str:
    return f"deepslate_{block}" if block.endswith("_ore") else block
