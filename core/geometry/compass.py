"""The eight directions."""

import math
from typing import Literal, get_args

Direction = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)


def direction_of(dx: float, dz: float) -> Direction:
    return DIRECTIONS[round(math.atan2(dx, -dz) / math.tau * 8) % 8]


def heading(direction: Direction) -> tuple[float, float]:
    """One block's travel along x and z."""
    angle = DIRECTIONS.index(direction) * math.tau / 8
    return math.sin(angle), -math.cos(angle)
