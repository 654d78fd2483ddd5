"""One tick of a player's body."""

from functools import cache
from math import floor
from typing import Any

import numpy as np
from msgspec import Struct

from blockwright.core.game.tables import Game
from blockwright.core.physics.kernels import JUMP, SNEAK, SPRINT, player_tick
from blockwright.core.world.body import Body
from blockwright.core.world.terrain import Terrain

WALK_SPEED = float(np.float32(0.1))


class Controls(Struct, frozen=True):
    """The keys held for one tick, and where the head points. None keeps it as it is."""

    forward: float = 0.0
    left: float = 0.0
    jump: bool = False
    sneak: bool = False
    sprint: bool = False
    yaw: float | None = None
    pitch: float | None = None


@cache
def _tables(game: Game) -> tuple[Any, ...]:
    shapes = game.flags_of, game.shape_of, game.shape_start, game.boxes
    return *shapes, game.fluid_of, game.block_of, game.surfaces


def advance(
    game: Game,
    terrain: Terrain,
    body: Body,
    controls: Controls,
    walk_speed: float = WALK_SPEED,
    jump_boost: float = 0.0,
) -> Body:
    x, y, z = body.position
    vx, vy, vz = body.velocity
    x, y, z, reach = floor(x), floor(y), floor(z), 3 + int(abs(vx) + abs(vy) + abs(vz))
    window = terrain.window((x - reach, y - reach, z - reach), (x + reach, y + reach, z + reach))
    yaw = body.yaw if controls.yaw is None else controls.yaw
    moved = player_tick(
        window.states,
        window.origin,
        _tables(game),
        body.position,
        body.velocity,
        body.contact,
        body.jump_wait,
        yaw + 0.0,
        controls.forward + 0.0,
        controls.left + 0.0,
        controls.jump * JUMP | controls.sneak * SNEAK | controls.sprint * SPRINT,
        walk_speed,
        jump_boost,
    )
    pitch = body.pitch if controls.pitch is None else controls.pitch
    return Body(moved[:3], moved[3:6], yaw, pitch, moved[6], moved[7], controls.sneak)
