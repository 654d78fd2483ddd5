"""Cells, points and faces."""

import math
from collections.abc import Iterator, Sequence

Cell = tuple[int, int, int]
Point = tuple[float, float, float]
Box = tuple[float, float, float, float, float, float]

# In the order of the protocol's face ids.
FACES = ("down", "up", "north", "south", "west", "east")
FACE_STEPS: tuple[Cell, ...] = (
    (0, -1, 0),
    (0, 1, 0),
    (0, 0, -1),
    (0, 0, 1),
    (-1, 0, 0),
    (1, 0, 0),
)
SIDES = FACE_STEPS[2:]


def cell_of(point: Sequence[float]) -> Cell:
    return math.floor(point[0]), math.floor(point[1]), math.floor(point[2])


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5


def shifted(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + step[0] * times, cell[1] + step[1] * times, cell[2] + step[2] * times


def above(cell: Cell, height: int = 1) -> Cell:
    return cell[0], cell[1] + height, cell[2]


def below(cell: Cell, depth: int = 1) -> Cell:
    return cell[0], cell[1] - depth, cell[2]


def corners(a: Cell, b: Cell) -> tuple[Cell, Cell]:
    """The lowest and the highest corner of the box that two cells span."""
    low = min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2])
    return low, (max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2]))


def around(cell: Cell, radius: int) -> tuple[Cell, Cell]:
    return shifted(cell, (1, 1, 1), -radius), shifted(cell, (1, 1, 1), radius)


def volume(low: Cell, high: Cell) -> int:
    return (high[0] - low[0] + 1) * (high[1] - low[1] + 1) * (high[2] - low[2] + 1)


def cells_between(low: Cell, high: Cell) -> Iterator[Cell]:
    for y in range(low[1], high[1] + 1):
        for z in range(low[2], high[2] + 1):
            for x in range(low[0], high[0] + 1):
                yield x, y, z


def contains(low: Cell, high: Cell, cell: Cell) -> bool:
    x, y, z = cell
    return low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z <= high[2]


def cell_box(cell: Cell) -> Box:
    x, y, z = cell
    return x, y, z, x + 1, y + 1, z + 1


def overlap(a: Box, b: Box) -> bool:
    return all(a[axis] < b[axis + 3] and b[axis] < a[axis + 3] for axis in range(3))


def distance_to_box(point: Point, box: Box) -> float:
    return math.hypot(*(max(box[i] - point[i], 0.0, point[i] - box[i + 3]) for i in range(3)))


def look_at(eye: Point, target: Point) -> tuple[float, float]:
    """Yaw and pitch in the game's degrees: yaw 0 is south and 90 west; pitch 90 is down."""
    dx, dy, dz = target[0] - eye[0], target[1] - eye[1], target[2] - eye[2]
    return math.degrees(math.atan2(-dx, dz)), math.degrees(math.atan2(-dy, math.hypot(dx, dz)))
