"""Shapes as cells. Doing, probing and dry runs all use this one rasterisation."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

import numpy as np

from blockwright.core.geometry.cells import Cell, corners

Shape = Literal["line", "rect", "triangle", "arc", "box"]
Fill = Literal["solid", "outline", "edges"]
ANCHORS: dict[Shape, int] = {"line": 2, "rect": 2, "triangle": 3, "arc": 3, "box": 2}


class TooLarge(Exception):
    pass


class NotFlat(Exception):
    """A rect's corners share no coordinate."""


def _span(a: Cell, b: Cell) -> int:
    return max(abs(q - p) for p, q in zip(a, b, strict=True))


def _line(a: Cell, b: Cell) -> Iterator[Cell]:
    steps = _span(a, b)
    for step in range(steps + 1):
        x, y, z = (
            p + (2 * (q - p) * step + steps) // (2 * steps or 1) for p, q in zip(a, b, strict=True)
        )
        yield x, y, z


def _box(a: Cell, b: Cell, rims: int) -> Iterator[Cell]:
    """The cells that lie on the rim along at least `rims` axes."""
    (x0, y0, z0), (x1, y1, z1) = corners(a, b)
    for y in range(y0, y1 + 1):
        on_rim = y in (y0, y1)
        for z in sorted({z0, z1}) if rims - on_rim == 2 else range(z0, z1 + 1):
            missing = rims - on_rim - (z in (z0, z1))
            xs = range(x0, x1 + 1) if missing <= 0 else sorted({x0, x1})
            yield from ((x, y, z) for x in xs)


def _edges(a: Cell, b: Cell, c: Cell) -> Iterator[Cell]:
    for start, end in ((a, b), (b, c), (c, a)):
        yield from _line(start, end)


def _triangle(a: Cell, b: Cell, c: Cell) -> Iterator[Cell]:
    """Its edges, then one cell for each point inside it, seen along the axis that it faces most."""
    yield from _edges(a, b, c)
    normal = np.cross(np.subtract(b, a), np.subtract(c, a))
    facing = int(np.abs(normal).argmax())
    if not normal[facing]:
        return
    u, v = (axis for axis in range(3) if axis != facing)
    rows: dict[int, list[int]] = {}
    for cell in _edges(a, b, c):
        rows.setdefault(cell[u], []).append(cell[v])
    for row, columns in rows.items():
        for column in range(min(columns) + 1, max(columns)):
            if column not in columns:
                depth = (normal[u] * (row - a[u]) + normal[v] * (column - a[v])) / normal[facing]
                point = {u: row, v: column, facing: math.floor(a[facing] - depth + 0.5)}
                yield point[0], point[1], point[2]


def _arc(a: Cell, b: Cell, c: Cell) -> Iterator[Cell]:
    """From `a` through `b` to `c`, along the circle that they share."""
    start, ab, ac = (
        np.array(a, float),
        np.subtract(b, a, dtype=float),
        np.subtract(c, a, dtype=float),
    )
    normal = np.cross(ab, ac)
    if not normal.any():
        yield from (*_line(a, b), *_line(b, c))
        return
    inward = np.cross(ac @ ac * normal, ab) + np.cross(ab @ ab * ac, normal)
    inward /= 2 * normal @ normal
    across = np.cross(normal / np.linalg.norm(normal), -inward)
    last = a
    angles = [
        math.atan2((p - inward) @ across, (p - inward) @ -inward) % math.tau for p in (ab, ac)
    ]
    for begin, end, through in ((0.0, angles[0], b), (angles[0], angles[1], c)):
        steps = math.ceil((end - begin) * np.linalg.norm(inward))
        for step in range(1, steps):
            angle = begin + (end - begin) * step / steps
            point = start + inward * (1 - math.cos(angle)) + across * math.sin(angle)
            x, y, z = (math.floor(value + 0.5) for value in point)
            yield from _line(last, last := (x, y, z))
        yield from _line(last, last := through)


def _traced(shape: Shape, anchors: Sequence[Cell], fill: Fill) -> Iterator[Cell]:
    if shape == "line":
        return _line(*anchors)
    if shape == "arc":
        return _arc(*anchors)
    if shape == "triangle":
        return _triangle(*anchors) if fill == "solid" else _edges(*anchors)
    a, b = anchors
    if shape == "box":
        return _box(a, b, {"solid": 0, "outline": 1, "edges": 2}[fill])
    if all(p != q for p, q in zip(a, b, strict=True)):
        raise NotFlat
    return _box(a, b, 0 if fill == "solid" else 2)


def rasterise(shape: Shape | None, anchors: Sequence[Cell], fill: Fill, limit: int) -> list[Cell]:
    """Each cell once. With no shape, the anchors are the cells. Work stops at the limit."""
    if shape and any(_span(anchors[0], anchor) >= limit for anchor in anchors):
        raise TooLarge
    traced = _traced(shape, anchors, fill) if shape else iter(anchors)
    # An arc or a triangle meets a cell a few times over.
    cells = list(dict.fromkeys(islice(traced, limit * 8)))
    if len(cells) > limit:
        raise TooLarge
    return cells
