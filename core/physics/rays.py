"""Lines of sight and of reach."""

from functools import cache
from math import dist

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from blockwright.core.game import flags
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, Point, around, cell_of, corners, shifted
from blockwright.core.physics import ray_kernels
from blockwright.core.physics.ray_kernels import MISS, OUTSIDE, WHOLE, trace
from blockwright.core.world.body import EYE_HEIGHT
from blockwright.core.world.terrain import Terrain, Window

REACH = 4.5
VANTAGE_RADIUS = 5
# The flags that a ray ignores: sight passes through glass, and a hand does not.
SIGHT, TOUCH = flags.CLEAR, 0
# The widest cube that a terrain keeps is eight sections across.
_SHARED_REACH = 56


class Aim(Struct, frozen=True):
    face: int
    point: Point


@cache
def stops(game: Game, ignored: int) -> NDArray[np.int64]:
    """The kernels' table of what a ray can hit."""
    starts = game.shape_start.astype(np.int64)
    shapes = (starts[:-1] << 16 | starts[1:])[game.shape_of]
    solid = game.flags_of & (flags.COLLIDES | ignored) == flags.COLLIDES
    return np.where(game.flags_of & flags.OPAQUE, WHOLE, shapes * solid)


def relative(point: Point, origin: Cell) -> Point:
    return point[0] - origin[0] + 0.0, point[1] - origin[1] + 0.0, point[2] - origin[2] + 0.0


def _window_for(terrain: Terrain, start: Point, end: Point) -> Window:
    """Rays fan out from one eye, so a cube around it is copied once and serves them all."""
    eye, reach = cell_of(start), int(dist(start, end)) + 1
    if reach <= _SHARED_REACH:
        return terrain.window(*around(eye, reach))
    low, high = corners(eye, cell_of(end))
    return terrain.window(around(low, 1)[0], around(high, 1)[1])


def first_hit(game: Game, terrain: Terrain, start: Point, end: Point) -> Cell | None:
    """The block that stops sight between two points. Unloaded land stops it too."""
    (ax, ay, az), (bx, by, bz) = start, end
    # The window of the ray before nearly always serves, and trying costs less than checking.
    window, table, boxes = terrain.latest, stops(game, SIGHT), game.boxes
    ox, oy, oz = window.origin
    dx, dy, dz = bx - ax, by - ay, bz - az
    along, x, y, z = trace(window.states.base, table, boxes, ax - ox, ay - oy, az - oz, dx, dy, dz)
    if along == OUTSIDE:
        states, (ox, oy, oz), _ = _window_for(terrain, start, end)
        along, x, y, z = trace(states.base, table, boxes, ax - ox, ay - oy, az - oz, dx, dy, dz)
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
        states.base,
        stops(game, ignored),
        game.boxes,
        relative(eye, origin),
        shifted(cell, origin, -1),
        reach + 0.0,
    )
    return Aim(face, (x + origin[0], y + origin[1], z + origin[2])) if face >= 0 else None


def vantages(game: Game, terrain: Terrain, cell: Cell, reach: float) -> NDArray[np.bool_]:
    """A [y, z, x] cube centred on `cell`: true where a player would have it within reach."""
    states, origin, _ = terrain.window(*around(cell, VANTAGE_RADIUS + 2))
    marks = np.zeros((2 * VANTAGE_RADIUS + 1,) * 3, np.bool_)
    ray_kernels.vantages(
        states.base,
        stops(game, TOUCH),
        game.boxes,
        shifted(cell, origin, -1),
        reach,
        EYE_HEIGHT,
        marks,
    )
    return marks
