"""The server's checks on where a client says that it is."""

import math

from blockwright.core.base.limits import WORLD_RADIUS
from blockwright.core.game import flags
from blockwright.core.geometry.cells import Box, Point, cell_of, cells_between
from blockwright.core.physics.collisions import entity_box, obstructed, sweep
from blockwright.core.physics.kernels import HALF_WIDTH, STEP_HEIGHT
from blockwright.core.sandbox import blocks, chunks, health
from blockwright.core.sandbox.draft import Draft, Kick, translated
from blockwright.core.sandbox.state import POSE_HEIGHTS, Player
from blockwright.core.wire.codec import Fields

_CONFIRM_TICKS, _FLOAT_TICKS = 20, 80
_TOO_QUICK, _TOO_WRONG = 100, 0.0625
_INVALID = "multiplayer.disconnect.invalid_player_movement"
_HIGHEST, _TRAMPLING_FALL = 2e7, 0.5


def wrapped(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def teleport(draft: Draft, player: Player, position: Point, *, turn: bool = True) -> None:
    """Without `turn`, the client keeps its own view."""
    player.position = player.tick_start = x, y, z = position
    player.teleport_id += 1
    player.teleported_at, player.touching = draft.level.tick, None
    draft.send(
        player,
        "position",
        x=x,
        y=y,
        z=z,
        yaw=player.yaw * turn,
        pitch=player.pitch * turn,
        flags={"yaw": not turn, "pitch": not turn},
        teleportId=player.teleport_id,
    )
    chunks.follow(draft, player)


def on_teleport_confirm(draft: Draft, player: Player, packet: Fields) -> None:
    if packet["teleportId"] == player.teleport_id:
        if player.teleported_at is None:
            raise Kick(translated(_INVALID))
        player.teleported_at = None


def on_move(draft: Draft, player: Player, packet: Fields) -> None:
    target = (packet["x"], packet["y"], packet["z"]) if "x" in packet else player.position
    yaw, pitch = packet.get("yaw", player.yaw), packet.get("pitch", player.pitch)
    if any(map(math.isnan, target)) or not math.isfinite(yaw + pitch):
        raise Kick(translated(_INVALID))
    if player.teleported_at is not None:
        if draft.level.tick - player.teleported_at > _CONFIRM_TICKS:
            teleport(draft, player, player.position)
        return
    if not player.alive:
        return
    player.yaw, player.pitch = wrapped(yaw), min(max(pitch, -90.0), 90.0)
    x, y, z = target
    if abs(x) > WORLD_RADIUS or abs(z) > WORLD_RADIUS or abs(y) > _HIGHEST:
        x, z = (min(max(axis, -3e7), 3e7) for axis in (x, z))
        target = x, min(max(y, -_HIGHEST), _HIGHEST), z
    # Vanilla skips the speed check in a frozen world. The replay below needs some bound on it.
    player.moves += 1
    origin = player.position if draft.level.frozen else player.tick_start
    if math.dist(target, origin) ** 2 > _TOO_QUICK * (player.moves if player.moves <= 5 else 1):
        _correct(draft, player, "moved too quickly")
    elif fault := _replay(draft, player, target):
        _correct(draft, player, fault)
    else:
        rise = target[1] - player.position[1]
        if target != player.position:
            player.position, player.touching = target, None
            chunks.follow(draft, player)
        player.on_ground = packet["onGround"]
        player.floating = rise >= -0.03125 and player.mortal and _nothing_near(draft, player.box)
        if player.on_ground and player.fallen > _TRAMPLING_FALL:
            _trample(draft, player)
        health.fall(draft, player, rise)


def _trample(draft: Draft, player: Player) -> None:
    x, y, z = player.position
    floor = cell_of((x, y - 0.2, z))
    if draft.name(floor) == "farmland" and draft.roll() < player.fallen - _TRAMPLING_FALL:
        blocks.change(draft, [(floor, draft.game.state("dirt"))])
        teleport(draft, player, (x, floor[1] + 1.0, z), turn=False)


def _correct(draft: Draft, player: Player, rule: str) -> None:
    player.corrections += 1
    draft.record(player.name, "correction", rule)
    teleport(draft, player, player.position)


def _replay(draft: Draft, player: Player, target: Point) -> str | None:
    """The rule that the move breaks, if any."""
    if target == player.position or player.mode == "spectator":
        return None
    game, terrain, box, (x, y, z) = draft.game, draft.terrain, player.box, player.position
    delta = target[0] - x, target[1] - y, target[2] - z
    dx, _, dz = sweep(game, terrain, box, delta, STEP_HEIGHT, player.on_ground)
    missed = (delta[0] - dx) ** 2 + (delta[2] - dz) ** 2 > _TOO_WRONG
    if missed and player.mortal and not obstructed(game, terrain, box):
        return "moved wrongly"
    feet = target[0], target[1] + 1e-5, target[2]
    shrunk = entity_box(feet, HALF_WIDTH - 1e-5, POSE_HEIGHTS[player.pose] - 2e-5)
    return "moved into a block" if obstructed(game, terrain, shrunk, box) else None


def _nothing_near(draft: Draft, box: Box) -> bool:
    low = cell_of((box[0] - 0.0625, box[1] - 0.6125, box[2] - 0.0625))
    if not draft.has(low, flags.AIR):
        return False
    high = cell_of((box[3] + 0.0625, box[4] + 0.0625, box[5] + 0.0625))
    return all(draft.has(cell, flags.AIR) for cell in cells_between(low, high))


def on_entity_action(draft: Draft, player: Player, packet: Fields) -> None:
    action = packet["actionId"]
    if action.endswith("_sneaking"):
        player.sneaking, player.touching = action == "start_sneaking", None
    elif action.endswith("_sprinting"):
        player.sprinting, player.touching = action == "start_sprinting", None


def tick_movement(player: Player) -> None:
    player.tick_start, player.moves = player.position, 0
    if player.floating and player.alive and "levitation" not in player.effects:
        player.floated += 1
        if player.floated > _FLOAT_TICKS:
            raise Kick(translated("multiplayer.disconnect.flying"))
    else:
        player.floated = 0
