"""Calls each kernel once, so that none is compiled in the middle of play."""

from collections.abc import Callable

import numpy as np

from blockwright.core.checks.air import reached, rim
from blockwright.core.game.tables import Game
from blockwright.core.physics import collisions, rays
from blockwright.core.physics.motion import Controls, advance
from blockwright.core.search.routes import QUICK, Goal, Means, plan
from blockwright.core.senses.sight import seen_cells
from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import BIOMES, uniform, unpacked
from blockwright.core.world.body import Body
from blockwright.core.world.terrain import Terrain

_FEET, _EYE = (8.5, 16.0, 8.5), (8.5, 17.5, 8.5)


def _island(game: Game) -> Terrain:
    air, unlit = game.state("air"), (None,) * 4
    column = Column(
        (uniform(game.state("stone")), uniform(air)), (uniform(0, BIOMES),) * 2, unlit, unlit
    )
    return Terrain(0, 32, air, {(0, 0): column})


def collide(game: Game) -> None:
    """All of physics that a sandbox without an agent needs."""
    terrain, box = _island(game), collisions.player_box(_FEET)
    collisions.sweep(game, terrain, box, (0.0, -1.0, 0.0))
    collisions.obstructed(game, terrain, box)


def _physics(game: Game) -> None:
    advance(game, _island(game), Body(_FEET), Controls())
    collide(game)


def _sight(game: Game) -> None:
    unpacked(bytes(BIOMES // 8), 1, (0, 1), BIOMES)
    terrain = _island(game)
    rays.first_hit(game, terrain, _EYE, _FEET)
    rays.aim_at(game, terrain, _EYE, (8, 15, 8))
    rays.vantages(game, terrain, (8, 15, 8), rays.REACH)
    seen_cells(game, terrain, _EYE, game.states(["stone"]), 2)
    reached(np.ones((3, 3, 3), np.bool_), rim((3, 3, 3)))


def _search(game: Game) -> None:
    plan(game, _island(game), (8, 16, 8), Goal((9, 16, 8), (9, 16, 8)), Means(), QUICK)


KERNEL_GROUPS: tuple[Callable[[Game], None], ...] = (_physics, _search, _sight)
