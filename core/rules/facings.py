"""Directions by name, as block properties give them."""

import math

from blockwright.core.geometry.cells import FACE_STEPS, FACES, Cell, shifted

HORIZONTAL = ("south", "west", "north", "east")  # clockwise from a yaw of 0
STEPS = dict(zip(FACES, FACE_STEPS, strict=True))


def opposite(direction: str) -> str:
    return FACES[FACES.index(direction) ^ 1]


def turned(direction: str, quarters: int) -> str:
    """Clockwise, seen from above."""
    return HORIZONTAL[(HORIZONTAL.index(direction) + quarters) % 4]


def toward(cell: Cell, direction: str) -> Cell:
    return shifted(cell, STEPS[direction])


def axis_of(direction: str) -> str:
    return "yzx"[FACES.index(direction) // 2]


def heading(yaw: float) -> str:
    return HORIZONTAL[math.floor(yaw / 90 + 0.5) % 4]


def nearest_directions(yaw: float, pitch: float) -> list[str]:
    """All six, the nearest to the line of sight first."""
    yaw, pitch = math.radians(yaw), math.radians(pitch)
    look = -math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch)
    return sorted(FACES, key=lambda to: -sum(a * b for a, b in zip(look, STEPS[to], strict=True)))
