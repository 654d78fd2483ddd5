"""Rays through a dense window. Coordinates are relative to the window's origin.

`optics` is (flags, shapes, shape starts, boxes).
"""

import math
from typing import Any

import numpy as np

from blockwright.core.game.flags import CLEAR, COLLIDES, OPAQUE
from blockwright.core.game.kernel import kernel

# A ray's `ignored` flags: sight passes through glass, and a hand does not.
SIGHT, TOUCH = CLEAR, 0
MISS = 2.0


@kernel
def _span(start: float, delta: float, low: float, high: float) -> tuple[float, float]:
    if delta == 0:
        return (0.0, 1.0) if low <= start <= high else (MISS, 0.0)
    first, last = (low - start) / delta, (high - start) / delta
    return min(first, last), max(first, last)


@kernel
def trace(
    states: Any, optics: Any, ignored: Any, start: Any, end: Any, goal: Any
) -> tuple[float, int, int, int]:
    """The first block that stops the ray, and how far along; MISS if it ends or enters `goal`."""
    flags_of, shape_of, shape_start, boxes = optics
    sx, sy, sz = start
    dx, dy, dz = end[0] - sx, end[1] - sy, end[2] - sz
    x, y, z = math.floor(sx), math.floor(sy), math.floor(sz)
    next_x = (x + (dx > 0) - sx) / dx if dx != 0 else math.inf
    next_y = (y + (dy > 0) - sy) / dy if dy != 0 else math.inf
    next_z = (z + (dz > 0) - sz) / dz if dz != 0 else math.inf
    along = 0.0
    while along <= 1 and not (x == goal[0] and y == goal[1] and z == goal[2]):
        if not (0 <= y < states.shape[0] and 0 <= z < states.shape[1] and 0 <= x < states.shape[2]):
            return along, x, y, z
        state = states[y, z, x]
        if flags_of[state] & OPAQUE:
            return along, x, y, z
        if flags_of[state] & COLLIDES and not flags_of[state] & ignored:
            nearest = MISS
            for i in range(shape_start[shape_of[state]], shape_start[shape_of[state] + 1]):
                x0, x1 = _span(sx - x, dx, boxes[i, 0], boxes[i, 3])
                y0, y1 = _span(sy - y, dy, boxes[i, 1], boxes[i, 4])
                z0, z1 = _span(sz - z, dz, boxes[i, 2], boxes[i, 5])
                entry = max(x0, y0, z0, 0.0)
                if entry <= min(x1, y1, z1, 1.0):
                    nearest = min(nearest, entry)
            if nearest != MISS:
                return nearest, x, y, z
        if next_x <= next_y and next_x <= next_z:
            along, x, next_x = next_x, x + (1 if dx > 0 else -1), next_x + 1 / abs(dx)
        elif next_y <= next_z:
            along, y, next_y = next_y, y + (1 if dy > 0 else -1), next_y + 1 / abs(dy)
        else:
            along, z, next_z = next_z, z + (1 if dz > 0 else -1), next_z + 1 / abs(dz)
    return MISS, x, y, z


@kernel
def aim(
    states: Any, optics: Any, ignored: Any, eye: Any, cell: Any, reach: float
) -> tuple[int, float, float, float]:
    """A face of `cell` with a point on it that the eye reaches; the face is -1 if there is none.

    The middle of each face is tried first, then four points near its corners.
    """
    x, y, z = cell
    if math.floor(eye[0]) == x and math.floor(eye[1]) == y and math.floor(eye[2]) == z:
        return 1, x + 0.5, y + 0.5, z + 0.5
    for spot in range(5):
        u = 0.5 if spot == 0 else 0.08 + 0.84 * (spot & 1)
        v = 0.5 if spot == 0 else 0.08 + 0.84 * (spot > 2)
        for face in range(6):
            side = face & 1
            out = 2 * side - 1
            if face < 2:
                px, py, pz = x + u, y + side + 0.0, z + v
                ahead, beside = eye[1] - py, states[y + out, z, x]
            elif face < 4:
                px, py, pz = x + u, y + v, z + side + 0.0
                ahead, beside = eye[2] - pz, states[y, z + out, x]
            else:
                px, py, pz = x + side + 0.0, y + v, z + u
                ahead, beside = eye[0] - px, states[y, z, x + out]
            if ahead * out <= 0 or optics[0][beside] & OPAQUE:
                continue
            near = (px - eye[0]) ** 2 + (py - eye[1]) ** 2 + (pz - eye[2]) ** 2 <= reach * reach
            if near and trace(states, optics, ignored, eye, (px, py, pz), cell)[0] > 1 - 1e-9:
                return face, px, py, pz
    return -1, 0.0, 0.0, 0.0


@kernel
def scan(
    states: Any, optics: Any, wanted: Any, eye: Any, radius: float, corners: Any, found: Any
) -> int:
    """Writes to `found` the wanted cells in sight, in the 16-cubes at `corners`; gives the count."""
    count = 0
    for cube in range(len(corners)):
        x0, y0, z0 = corners[cube, 0], corners[cube, 1], corners[cube, 2]
        for y in range(y0, y0 + 16):
            for z in range(z0, z0 + 16):
                for x in range(x0, x0 + 16):
                    if not wanted[states[y, z, x]] or count == len(found):
                        continue
                    far = (
                        (x + 0.5 - eye[0]) ** 2 + (y + 0.5 - eye[1]) ** 2 + (z + 0.5 - eye[2]) ** 2
                    )
                    if far > radius * radius:
                        continue
                    if aim(states, optics, np.int64(SIGHT), eye, (x, y, z), radius + 1)[0] >= 0:
                        found[count, 0], found[count, 1], found[count, 2] = x, y, z
                        count += 1
    return count


@kernel
def vantages(
    states: Any, optics: Any, cell: Any, reach: float, eye_height: float, marks: Any
) -> None:
    """Marks, in a cube centred on `cell`, where feet could be for a hand to reach it."""
    half = marks.shape[0] // 2
    for j in range(marks.shape[0]):
        for k in range(marks.shape[1]):
            for i in range(marks.shape[2]):
                x, y, z = cell[0] + i - half, cell[1] + j - half, cell[2] + k - half
                if not optics[0][states[y + 1, z, x]] & COLLIDES:
                    eye = x + 0.5, y + eye_height, z + 0.5
                    marks[j, k, i] = aim(states, optics, np.int64(TOUCH), eye, cell, reach)[0] >= 0
