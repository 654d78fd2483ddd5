"""What is in the line of sight. Every choice of a target passes through here."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from blockwright.core.game.flags import STATE_IDS
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, Point, cell_of, corners
from blockwright.core.physics import ray_kernels
from blockwright.core.physics.rays import SIGHT, aim_at, first_hit, relative, stops
from blockwright.core.world.snapshot import Entity, World
from blockwright.core.world.terrain import Terrain

SIGHT_RANGE = 48
# Most looks end in the first ring, which needs only a small window.
_RINGS = (6, 20)
_FOUND_LIMIT = 32768


@lru_cache(64)
def _mask(states: frozenset[int]) -> NDArray[np.bool_]:
    mask = np.zeros(STATE_IDS, np.bool_)
    mask[list(states)] = True
    return mask


def sections_holding(
    terrain: Terrain, states: frozenset[int], low: Cell, high: Cell
) -> Iterator[Cell]:
    """The lowest corner of each section in the box whose palette has one of `states`."""
    first = max(low[1] - terrain.min_y >> 4, 0)
    last = max((high[1] - terrain.min_y >> 4) + 1, 0)
    lacks = states.isdisjoint
    for x in range(low[0] >> 4, (high[0] >> 4) + 1):
        for z in range(low[2] >> 4, (high[2] >> 4) + 1):
            if column := terrain.columns.get((x, z)):
                for index, section in enumerate(column.sections[first:last], first):
                    if not lacks(section.palette):
                        yield x * 16, terrain.min_y + index * 16, z * 16


def _ball(eye: Point, radius: float) -> tuple[Cell, Cell]:
    x, y, z = eye
    return cell_of((x - radius, y - radius, z - radius)), cell_of(
        (x + radius, y + radius, z + radius)
    )


def seen_cells(
    game: Game, terrain: Terrain, eye: Point, states: frozenset[int], radius: float
) -> NDArray[np.int64]:
    """Rows of x, y, z: the blocks of those states that are in sight, nearest first."""
    cubes = np.array(list(sections_holding(terrain, states, *_ball(eye, radius))), np.int64)
    if not len(cubes):
        return np.empty((0, 3), np.int64)
    low, high = _ball(eye, radius + 1)
    spanned = np.vstack([cubes, cubes + 15, [cell_of(eye)]])
    # One cell more on each side, where a block's neighbours are read.
    start = np.minimum(spanned.min(axis=0), np.maximum(spanned.min(axis=0) - 1, low))
    end = np.maximum(spanned.max(axis=0), np.minimum(spanned.max(axis=0) + 1, high))
    window, origin, _ = terrain.window(*corners(tuple(start.tolist()), tuple(end.tolist())))
    cubes = cubes[np.argsort(((cubes + 8 - eye) ** 2).sum(axis=1), kind="stable")] - origin
    found = np.empty((_FOUND_LIMIT, 3), np.int64)
    optics = stops(game, SIGHT), game.boxes
    count = ray_kernels.scan(
        window.base, *optics, _mask(states), relative(eye, origin), radius + 0.0, cubes, found
    )
    cells: NDArray[np.int64] = found[:count] + origin
    return cells[np.argsort(((cells + 0.5 - eye) ** 2).sum(axis=1), kind="stable")]


def seen_blocks(
    game: Game, terrain: Terrain, eye: Point, states: frozenset[int], radius: float = SIGHT_RANGE
) -> Iterator[Cell]:
    """The same, one at a time. It looks further only when the nearer ones are used up."""
    given = 0
    for ring in (*(ring for ring in _RINGS if ring < radius), radius):
        cells = seen_cells(game, terrain, eye, states, ring)
        for row in cells[given:]:
            yield tuple(row.tolist())
        given = len(cells)


def sees_block(game: Game, world: World, cell: Cell, radius: float = SIGHT_RANGE) -> bool:
    return aim_at(game, world.terrain, world.body.eye, cell, radius, SIGHT) is not None


def seen_entities(
    game: Game, world: World, radius: float, wanted: Callable[[Entity], bool]
) -> Iterator[Entity]:
    """Nearest first."""
    eye = world.body.eye
    nearby = sorted(
        (math.dist(e.position, eye), e.id, e) for e in world.entities.values() if wanted(e)
    )
    for distance, _, entity in nearby:
        if distance > radius:
            return
        if sees_entity(game, world, entity):
            yield entity


def sees_entity(game: Game, world: World, entity: Entity) -> bool:
    kind, (x, y, z) = game.entities.get(entity.kind), entity.position
    height = kind.height if kind else 1.0
    return any(
        first_hit(game, world.terrain, world.body.eye, (x, y + height * share, z)) is None
        for share in (0.9, 0.3)
    )
