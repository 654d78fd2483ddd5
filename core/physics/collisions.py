"""Boxes against the terrain."""

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Box, Point, cell_of
from blockwright.core.physics import kernels
from blockwright.core.world.terrain import Terrain


def entity_box(feet: Point, half_width: float, height: float) -> Box:
    x, y, z = feet
    return x - half_width, y + 0.0, z - half_width, x + half_width, y + height, z + half_width


def player_box(feet: Point, *, crouching: bool = False) -> Box:
    height = kernels.CROUCH_HEIGHT if crouching else kernels.HEIGHT
    return entity_box(feet, kernels.HALF_WIDTH, height)


def _solids(game: Game, terrain: Terrain, box: Box, margin: float) -> kernels.Solids:
    low = cell_of((box[0] - margin, box[1] - margin - 1, box[2] - margin))
    window = terrain.window(low, cell_of((box[3] + margin, box[4] + margin, box[5] + margin)))
    return window.states, *window.origin, game.flags_of, game.shape_of, game.shape_start, game.boxes


def sweep(
    game: Game, terrain: Terrain, box: Box, delta: Point, step: float = 0.0, on_ground: bool = False
) -> Point:
    """How far `box` gets along `delta`, climbing ledges up to `step` high. All are floats."""
    solids = _solids(game, terrain, box, max(map(abs, delta)) + 1)
    return kernels.sweep(solids, box, delta, step, on_ground)


def obstructed(game: Game, terrain: Terrain, box: Box, excused: Box = kernels.NOWHERE) -> bool:
    """Whether `box` overlaps a collision shape, other than those that `excused` overlaps."""
    return kernels.obstructed(_solids(game, terrain, box, 1), box, excused)
