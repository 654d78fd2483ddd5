"""Lines of sight and of reach."""

from functools import cache
from math import floor
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, Point, around, cell_of, corners, shifted
from blockwright.core.physics import ray_kernels
from blockwright.core.physics.ray_kernels import MISS, SIGHT, TOUCH
from blockwright.core.world.body import EYE_HEIGHT
from blockwright.core.world.terrain import Terrain

REACH = 4.5
VANTAGE_RADIUS = 5
_NO_GOAL = (-1, -1, -1)


class Aim(Struct, frozen=True):
    face: int
    point: Point


@cache
def optics(game: Game) -> tuple[Any, ...]:
    return game.flags_of, game.shape_of, game.shape_start, game.boxes


def relative(point: Point, origin: Cell) -> Point:
    return point[0] - origin[0] + 0.0, point[1] - origin[1] + 0.0, point[2] - origin[2] + 0.0


def first_hit(game: Game, terrain: Terrain, start: Point, end: Point) -> Cell | None:
    """The block that stops sight between two points. Unloaded land stops it too."""
    (ax, ay, az), (bx, by, bz) = start, end
    x0, x1 = (ax, bx) if ax < bx else (bx, ax)
    y0, y1 = (ay, by) if ay < by else (by, ay)
    z0, z1 = (az, bz) if az < bz else (bz, az)
    low, high = (floor(x0), floor(y0), floor(z0)), (floor(x1), floor(y1), floor(z1))
    states, (ox, oy, oz), _ = terrain.window(low, high)
    along, x, y, z = ray_kernels.trace(
        states,
        optics(game),
        SIGHT,
        (ax - ox, ay - oy, az - oz),
        (bx - ox, by - oy, bz - oz),
        _NO_GOAL,
    )
    return None if along == MISS else (x + ox, y + oy, z + oz)


def aim_at(
    game: Game, terrain: Terrain, eye: Point, cell: Cell, reach: float = REACH, ignored: int = TOUCH
) -> Aim | None:
    """Where on `cell` a hand could land, or with SIGHT, where the eye sees it."""
    low, high = corners(cell_of(eye), cell)
    if max(b - a for a, b in zip(low, high, strict=True)) > reach + 1:
        return None
    states, origin, _ = terrain.window(around(low, 1)[0], around(high, 1)[1])
    face, x, y, z = ray_kernels.aim(
        states, optics(game), ignored, relative(eye, origin), shifted(cell, origin, -1), reach + 0.0
    )
    return Aim(face, (x + origin[0], y + origin[1], z + origin[2])) if face >= 0 else None


def vantages(game: Game, terrain: Terrain, cell: Cell, reach: float) -> NDArray[np.bool_]:
    """A [y, z, x] cube centred on `cell`: true where a player would have it within reach."""
    states, origin, _ = terrain.window(*around(cell, VANTAGE_RADIUS + 2))
    marks = np.zeros((2 * VANTAGE_RADIUS + 1,) * 3, np.bool_)
    ray_kernels.vantages(states, optics(game), shifted(cell, origin, -1), reach, EYE_HEIGHT, marks)
    return marks
