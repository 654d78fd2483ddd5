"""Rays through a dense window. Coordinates are relative to the window's origin.

`stops` says for each state what a ray can hit: nothing (0), the WHOLE cell, or the rows of `boxes`
from `entry >> 16` up to `entry & 0xFFFF`. Arguments are flat, as tuples are slow to pass in.
"""

import math
from typing import Any

from blockwright.core.game.kernel import inner_kernel, lean_kernel

WHOLE = -1
MISS, OUTSIDE = 2.0, -1.0


@inner_kernel
def _span(start: float, delta: float, low: float, high: float) -> tuple[float, float]:
    if delta == 0:
        return (0.0, 1.0) if low <= start <= high else (MISS, 0.0)
    first, last = (low - start) / delta, (high - start) / delta
    return (first, last) if delta > 0 else (last, first)


@lean_kernel
def trace(
    states: Any,
    stops: Any,
    boxes: Any,
    sx: float,
    sy: float,
    sz: float,
    dx: float,
    dy: float,
    dz: float,
) -> tuple[float, int, int, int]:
    """How far along (dx, dy, dz) the ray is stopped and by which cell; or MISS, or OUTSIDE."""
    x, y, z = math.floor(sx), math.floor(sy), math.floor(sz)
    next_x = (x + (dx > 0) - sx) / dx if dx != 0 else math.inf
    next_y = (y + (dy > 0) - sy) / dy if dy != 0 else math.inf
    next_z = (z + (dz > 0) - sz) / dz if dz != 0 else math.inf
    height, depth, width = states.shape
    along = 0.0
    while along <= 1:
        if (y < 0) | (y >= height) | (z < 0) | (z >= depth) | (x < 0) | (x >= width):
            return OUTSIDE, x, y, z
        stop = stops[states[y, z, x]]
        if stop == WHOLE:
            return along, x, y, z
        nearest = MISS
        for i in range(stop >> 16, stop & 0xFFFF):
            x0, x1 = _span(sx - x, dx, boxes[i, 0], boxes[i, 3])
            y0, y1 = _span(sy - y, dy, boxes[i, 1], boxes[i, 4])
            z0, z1 = _span(sz - z, dz, boxes[i, 2], boxes[i, 5])
            # Only what is inside the cell counts: a fence collides higher than it looks.
            entry = max(x0, y0, z0, along)
            if entry <= min(x1, y1, z1, next_x, next_y, next_z, 1.0, nearest):
                nearest = entry
        if nearest != MISS:
            return nearest, x, y, z
        # One axis at a time, even on a tie, so that no ray slips through a diagonal crack.
        if next_x <= next_y and next_x <= next_z:
            along, x, next_x = next_x, x + (1 if dx > 0 else -1), next_x + 1 / abs(dx)
        elif next_y <= next_z:
            along, y, next_y = next_y, y + (1 if dy > 0 else -1), next_y + 1 / abs(dy)
        else:
            along, z, next_z = next_z, z + (1 if dz > 0 else -1), next_z + 1 / abs(dz)
    return MISS, x, y, z


@lean_kernel
def aim(
    states: Any, stops: Any, boxes: Any, eye: Any, cell: Any, reach: float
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
            if ahead * out <= 0 or stops[beside] == WHOLE:
                continue
            dx, dy, dz = px - eye[0], py - eye[1], pz - eye[2]
            if dx * dx + dy * dy + dz * dz > reach * reach:
                continue
            if trace(states, stops, boxes, eye[0], eye[1], eye[2], dx, dy, dz)[0] > 1 - 1e-9:
                return face, px, py, pz
    return -1, 0.0, 0.0, 0.0


@lean_kernel
def scan(
    states: Any,
    stops: Any,
    boxes: Any,
    wanted: Any,
    eye: Any,
    radius: float,
    corners: Any,
    found: Any,
) -> int:
    """Writes to `found` the wanted cells in sight, in the 16-cubes at `corners`; counts them."""
    count = 0
    for cube in range(len(corners)):
        x0, y0, z0 = corners[cube, 0], corners[cube, 1], corners[cube, 2]
        for y in range(y0, y0 + 16):
            for z in range(z0, z0 + 16):
                for x in range(x0, x0 + 16):
                    if not wanted[states[y, z, x]] or count == len(found):
                        continue
                    dx, dy, dz = x + 0.5 - eye[0], y + 0.5 - eye[1], z + 0.5 - eye[2]
                    if dx * dx + dy * dy + dz * dz > radius * radius:
                        continue
                    if aim(states, stops, boxes, eye, (x, y, z), radius + 1)[0] >= 0:
                        found[count, 0], found[count, 1], found[count, 2] = x, y, z
                        count += 1
    return count


@lean_kernel
def vantages(
    states: Any, stops: Any, boxes: Any, cell: Any, reach: float, eye_height: float, marks: Any
) -> None:
    """Marks, in a cube centred on `cell`, where feet could be for a hand to reach it."""
    half = marks.shape[0] // 2
    for j in range(marks.shape[0]):
        for k in range(marks.shape[1]):
            for i in range(marks.shape[2]):
                x, y, z = cell[0] + i - half, cell[1] + j - half, cell[2] + k - half
                if not stops[states[y + 1, z, x]]:
                    eye = x + 0.5, y + eye_height, z + 0.5
                    marks[j, k, i] = aim(states, stops, boxes, eye, cell, reach)[0] >= 0
