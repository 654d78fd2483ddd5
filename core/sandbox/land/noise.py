"""Chance and smooth noise as pure functions of a seed.

Only integer arithmetic and plain sums and products are used, so every machine gets the same bits.
"""

import math
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from blockwright.core.game.kernel import kernel
from blockwright.core.geometry.cells import Cell

Floats = NDArray[np.float64]
Octave = tuple[float, float, float]
"""The wavelength along the ground, the wavelength upwards, and the weight."""

_ODD, _OTHER_ODD = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D
_SPREAD = 0.27  # the standard deviation of one octave
# Towards the twelve edges of a cube, and four of those again to make a power of two.
_EDGES = [edge for a in (1, -1) for b in (1, -1) for edge in ((a, b, 0), (a, 0, b), (0, a, b))]
_SLOPES = np.array([*_EDGES, (1, 1, 0), (-1, 1, 0), (0, -1, 1), (0, -1, -1)], np.float64)


def _hashed(labels: tuple[int | str, ...]) -> int:
    return int.from_bytes(blake2b(" ".join(map(str, labels)).encode(), digest_size=8).digest())


def rolls(count: int, *labels: int | str) -> Floats:
    """`count` even chances in [0, 1), fixed by the labels."""
    bits = np.arange(count, dtype=np.uint64) * _ODD + _hashed(labels)
    bits = (bits ^ bits >> 32) * _OTHER_ODD
    bits = (bits ^ bits >> 29) * _ODD
    chances: Floats = (bits >> 11) * 2.0**-53
    return chances


def ramp(values: Floats, start: float, end: float | Floats) -> Floats:
    """0 up to `start`, 1 from `end`, and straight between."""
    return np.minimum(np.maximum((values - start) / (end - start), 0.0), 1.0)


@kernel
def _add_octave(
    salt: int, octave: Floats, slopes: Floats, x: int, y: int, z: int, step: int, out: Floats
) -> None:
    for j in range(out.shape[0]):
        py = (y + j * step) * octave[1] + octave[4]
        cy = math.floor(py)
        fy = py - cy
        for k in range(out.shape[1]):
            pz = (z + k * step) * octave[0] + octave[5]
            cz = math.floor(pz)
            fz = pz - cz
            # Along a row, each face of a lattice cell gives a straight line in x.
            known, rise0, base0, rise1, base1 = 1 << 62, 0.0, 0.0, 0.0, 0.0
            for i in range(out.shape[2]):
                px = (x + i * step) * octave[0] + octave[3]
                cx = math.floor(px)
                if cx != known:
                    known = cx
                    for east in range(2):
                        rise0, base0, rise1, base1 = rise1, base1, 0.0, 0.0
                        for corner in range(4):
                            up, south = corner >> 1, corner & 1
                            bits = (salt ^ cx + east) * _ODD
                            bits = (bits ^ bits >> 32 ^ cy + up) * _OTHER_ODD
                            bits = (bits ^ bits >> 29 ^ cz + south) * _ODD
                            pick = (bits ^ bits >> 32) * _OTHER_ODD >> 60 & 15
                            dy, dz = fy - up, fz - south
                            share = _fade(1 - abs(dy)) * _fade(1 - abs(dz)) * octave[2]
                            rise1 += share * slopes[pick, 0]
                            base1 += share * (slopes[pick, 1] * dy + slopes[pick, 2] * dz)
                fx = px - cx
                west = base0 + rise0 * fx
                out[j, k, i] += west + (base1 + rise1 * (fx - 1) - west) * _fade(fx)


@kernel
def _fade(t: float) -> float:
    return t * t * t * (t * (t * 6 - 15) + 10)


class Noise:
    """Gradient noise with a mean of 0 and a standard deviation near 1."""

    def __init__(self, seed: int, name: str, octaves: Sequence[Octave]) -> None:
        scale = _SPREAD * math.sqrt(math.fsum(weight * weight for _, _, weight in octaves))
        self._octaves = [
            (
                _hashed((seed, name, index)) >> 1,
                np.array([1 / wide, 1 / tall, weight / scale, *rolls(3, seed, name, index, "at")]),
            )
            for index, (wide, tall, weight) in enumerate(octaves)
        ]

    def grid(self, corner: Cell, shape: tuple[int, int, int], step: int = 1) -> Floats:
        """Samples indexed [y, z, x], `step` blocks apart."""
        out = np.zeros(shape)
        for salt, octave in self._octaves:
            _add_octave(salt, octave, _SLOPES, *corner, step, out)
        return out
