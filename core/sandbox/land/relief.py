"""The map seen from above: heights, biomes, and where caves may go."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blockwright.core.sandbox.land.biomes import CLIMATES, INDEX, WARMTH_STEPS, WETNESS_STEPS
from blockwright.core.sandbox.land.noise import Floats, Noise, ramp

Ints = NDArray[np.int64]
SEA_Y = 62  # the highest water block
STEEP = 4  # soil does not stay beside a drop this high
_RIVER_BED_Y = 57
_ROOF = 7  # deeper than any soil
_CLIMATES = np.array([[INDEX[name] for name in row] for row in CLIMATES])
# Each field's wavelengths and their weights.
_FIELDS: dict[str, dict[int, float]] = {
    "continent": {1100: 1, 340: 0.4, 90: 0.1},
    "ruggedness": {620: 1, 190: 0.35},
    "hills": {140: 1, 58: 0.5, 25: 0.2, 11: 0.07},
    "rivers": {560: 1, 130: 0.2, 40: 0.04},
    "ledges": {150: 1, 37: 0.22},
    "warmth": {900: 1, 60: 0.04},
    "wetness": {480: 1, 45: 0.06},
    "mouths": {60: 1},
    "aquifers": {130: 1, 17: 0.1},
}


class Relief(NamedTuple):
    """One chunk, indexed [z, x]."""

    heights: Ints  # the y of the top block of ground
    biomes: Ints  # indexes into BIOMES
    drops: Ints  # the greatest difference in height to a neighbour
    cave_tops: Ints  # the highest y that a cave may reach
    aquifers: Floats  # with a margin of one block


class Surveyor:
    def __init__(self, seed: int) -> None:
        self._noises = {
            name: Noise(seed, name, [(wide, wide, weight) for wide, weight in octaves.items()])
            for name, octaves in _FIELDS.items()
        }

    def relief(self, x: int, z: int) -> Relief:
        corner = x * 16 - 1, 0, z * 16 - 1
        fields = {name: noise.grid(corner, (1, 18, 18))[0] for name, noise in self._noises.items()}
        around = _heights(fields)
        inner = {name: field[1:-1, 1:-1] for name, field in fields.items()}
        heights = around[1:-1, 1:-1]
        sides = np.array([around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]])
        lowest = np.minimum(sides.min(axis=0), heights)
        # A cave comes out only where it would neither drain open water nor be flooded by it.
        mouths = (inner["mouths"] > 0.45) & (lowest > SEA_Y)
        return Relief(
            heights,
            _biomes(inner, heights),
            np.abs(sides - heights).max(axis=0),
            np.where(mouths, heights, lowest - _ROOF),
            fields["aquifers"],
        )


def _heights(fields: dict[str, Floats]) -> Ints:
    continent, ruggedness, ledges = fields["continent"], fields["ruggedness"], fields["ledges"]
    inland = ramp(continent, -0.6, 0.1)
    rough = ramp(ruggedness, -0.3, 1.6) * inland
    height = (
        40
        + 24 * ramp(continent, -1.2, -0.55)
        + 6 * inland
        + fields["hills"] * (2.6 + 11 * rough)
        + 12 * rough
        + 70 * ramp(ruggedness, 0.8, 2.4) * inland
        + ramp(ledges, 0.95, 1.0) * (4 * inland + 16 * rough)
    )
    # 0 in the bed of a river or a lake, and 1 beyond its banks.
    banks = ramp(np.abs(fields["rivers"]), 0.015, 0.14 + 0.3 * rough) * ramp(ledges, -2.0, -1.4)
    cut = _RIVER_BED_Y + (height - _RIVER_BED_Y) * banks
    heights: Ints = np.minimum(height, cut).astype(np.int64)
    return heights


def _biomes(fields: dict[str, Floats], heights: Ints) -> Ints:
    warmth = np.searchsorted(WARMTH_STEPS, fields["warmth"])
    biomes: Ints = _CLIMATES[warmth, np.searchsorted(WETNESS_STEPS, fields["wetness"])]
    coast, under = fields["continent"] < -0.45, heights < SEA_Y
    for name, where in (
        ("windswept_hills", heights > 112),
        ("stony_peaks", heights > 140),
        ("beach", coast & (heights <= SEA_Y + 2)),
        ("river", under),
        ("frozen_river", under & (warmth == 0)),
        ("ocean", coast & (heights < SEA_Y - 3)),
    ):
        biomes[where] = INDEX[name]
    return biomes
