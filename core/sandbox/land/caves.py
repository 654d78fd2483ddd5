"""Tunnels and caverns, and the water and lava that lie in them."""

import numpy as np
from numpy.typing import NDArray

from blockwright.core.game.flags import UNKNOWN
from blockwright.core.game.kernel import kernel
from blockwright.core.game.tables import Game
from blockwright.core.sandbox.land.noise import Floats, Noise, ramp
from blockwright.core.sandbox.land.relief import Ints, Relief
from blockwright.core.sandbox.land.source import MIN_Y

States = NDArray[np.uint16]
"""A column's block states, indexed [y - MIN_Y, z, x]."""

SOLID = UNKNOWN
_STEP = 4  # noise is sampled this far apart and blended between
_BORE = 0.19  # a tunnel is where two noises are both this near to zero
_FLOOR_ROW, _LAVA_ROW = 5, -55 - MIN_Y
# By the strength of the aquifer noise: the lowest y, the highest y, and what lies between.
_AQUIFER_STEPS = (-1.9, -1.0, 0.7, 1.5)
_AQUIFERS = (
    (-40, -24, "lava"),
    (-34, -10, "water"),
    (0, 0, "air"),
    (4, 28, "water"),
    (10, 46, "water"),
)


@kernel
def _filling(aquifers: Ints, row: int, z: int, x: int, air: int, lava: int) -> int:
    if row <= _LAVA_ROW:
        return lava
    return aquifers[z, x, 2] if aquifers[z, x, 0] <= row <= aquifers[z, x, 1] else air


@kernel
def _blend(samples: Floats, row: int, z: int, x: int) -> float:
    j, k, i = row // _STEP, z // _STEP, x // _STEP
    up, south, east = row % _STEP / _STEP, z % _STEP / _STEP, x % _STEP / _STEP
    total = 0.0
    for corner in range(4):
        dj, dk = corner >> 1, corner & 1
        along = samples[j + dj, k + dk, i] * (1 - east) + samples[j + dj, k + dk, i + 1] * east
        total += along * (up if dj else 1 - up) * (south if dk else 1 - south)
    return total


@kernel
def _carve(
    states: States,
    cubes: Ints,
    first: Floats,
    second: Floats,
    caverns: Floats,
    top_rows: Ints,
    aquifers: Ints,
    air: int,
    lava: int,
) -> None:
    for cube in cubes:
        for cell in range(_STEP**3):
            row = (cube >> 4) * _STEP + (cell >> 4)
            z, x = (cube >> 2 & 3) * _STEP + (cell >> 2 & 3), (cube & 3) * _STEP + (cell & 3)
            if not _FLOOR_ROW <= row <= top_rows[z, x]:
                continue
            if _blend(caverns, row, z, x) <= 0:
                a, b = _blend(first, row, z, x), _blend(second, row, z, x)
                if a * a + b * b >= _BORE * _BORE:
                    continue
            # Rock stays wherever another liquid would run in, from a side or from above.
            filling = _filling(aquifers, row, z + 1, x + 1, air, lava)
            for up, south, east in ((1, 1, 1), (0, 0, 1), (0, 2, 1), (0, 1, 0), (0, 1, 2)):
                other = _filling(aquifers, row + up, z + south, x + east, air, lava)
                if other != air and other != filling:
                    break
            else:
                states[row, z, x] = filling


def _at_any_corner(marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
    marked = marked[..., 1:, :, :] | marked[..., :-1, :, :]
    marked = marked[..., 1:, :] | marked[..., :-1, :]
    return marked[..., 1:] | marked[..., :-1]


class Caves:
    def __init__(self, game: Game, seed: int) -> None:
        self._noises = (
            Noise(seed, "tunnels", [(72, 44, 1)]),
            Noise(seed, "crossing tunnels", [(84, 38, 1), (23, 17, 0.13)]),
            Noise(seed, "caverns", [(88, 36, 1), (22, 14, 0.3)]),
        )
        self._air, self._lava = game.state("air"), game.state("lava")
        self._aquifers = np.array(
            [(low - MIN_Y, high - MIN_Y, game.state(name)) for low, high, name in _AQUIFERS]
        )

    def hollows(self, x: int, z: int, relief: Relief) -> States:
        """What fills each cell of a cave, and SOLID elsewhere, up to the highest ground."""
        states = np.full((relief.heights.max() + 1 - MIN_Y, 16, 16), SOLID, np.uint16)
        top_rows = relief.cave_tops - MIN_Y
        layers = int(top_rows.max()) // _STEP + 2
        first, second, caverns = (
            noise.grid((x * 16, MIN_Y, z * 16), (layers, 5, 5), _STEP) for noise in self._noises
        )
        # Caverns are widest in the deepslate, and close towards the bedrock and the surface.
        ys = np.arange(layers) * float(_STEP) + MIN_Y
        caverns -= (2.2 - 1.05 * ramp(ys, -64, -50) + 0.9 * ramp(ys, -10, 60))[:, None, None]
        # Blending stays between the corners, so most cubes can be passed over.
        could = _at_any_corner(
            np.array([caverns > 0, first < _BORE, first > -_BORE, second < _BORE, second > -_BORE])
        )
        cubes = np.flatnonzero(could[0] | could[1:].all(axis=0))
        aquifers = self._aquifers[np.searchsorted(_AQUIFER_STEPS, relief.aquifers)]
        _carve(states, cubes, first, second, caverns, top_rows, aquifers, self._air, self._lava)
        return states
