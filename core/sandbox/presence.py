"""Joining, leaving and respawning."""

import hashlib
from collections.abc import Iterable
from typing import Any

from blockwright.core.geometry.cells import Point
from blockwright.core.physics.collisions import obstructed, player_box
from blockwright.core.sandbox import chunks, effects, health, movement, windows
from blockwright.core.sandbox.draft import Draft, Kick, chunk_of, translated
from blockwright.core.sandbox.spawning import throw
from blockwright.core.sandbox.state import (
    FULL_AIR,
    FULL_HEALTH,
    MODES,
    Closed,
    FrozenPlayer,
    Guest,
    Player,
)
from blockwright.core.wire import nbt
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.errors import BadPacket

_KEEP_ALIVE_TICKS, _OP_LEVEL_0, _NO_MODE = 300, 24, 255
_LASTING = Player.__struct_fields__[: Player.__struct_fields__.index("connection")]
_LINK = ("connection", "id", "keep_alive_at", "keep_alive", "spam", "chat_index", "teleport_id")
_VIEW = ("view_distance", "chunk_rate", "batches", "batch_limit", "shown", "shown_gear")
_ABILITIES = {"creative": 0b1101, "spectator": 0b0111}
_LISTING = ("add_player", "update_game_mode", "update_listed", "update_latency")


def _fields(player: Player, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(player, name) for name in names}


def hashed_seed(seed: int) -> int:
    digest = hashlib.sha256(seed.to_bytes(8, "little", signed=True)).digest()
    return int.from_bytes(digest[:8], "little", signed=True)


def unreadable(fault: BadPacket) -> dict[str, Any]:
    return translated("disconnect.genericReason", f"Bad packet {fault}")


def clear_of_blocks(draft: Draft, feet: Point) -> Point:
    """The first place at or above `feet` where a player fits."""
    x, y, z = feet
    draft.load(chunks.with_neighbours([chunk_of(feet)]))
    top = draft.terrain.min_y + draft.terrain.height
    while y < top and obstructed(draft.game, draft.terrain, player_box((x, y, z))):
        y = y // 1 + 1
    return x, y, z


def _spawn_point(draft: Draft) -> Point:
    x, y, z = draft.level.spawn
    return clear_of_blocks(draft, (x + 0.5, float(y), z + 0.5))


def _world(draft: Draft, player: Player) -> Fields:
    return {
        "dimension": draft.registry_id("dimension_type", draft.level.dimension),
        "name": f"minecraft:{draft.level.dimension}",
        "hashedSeed": hashed_seed(draft.options.seed),
        "gamemode": player.mode,
        "previousGamemode": _NO_MODE,
        "isDebug": False,
        "isFlat": draft.options.flat,
        "portalCooldown": 0,
    }


def join(draft: Draft, connection: int, guest: Guest, uuid: str) -> None:
    known = draft.absent.get(guest.name) or Player(guest.name, uuid, _spawn_point(draft))
    player = Player(**_fields(known, _LASTING), connection=connection, id=draft.new_entity_id())
    player.keep_alive_at = draft.level.tick + _KEEP_ALIVE_TICKS
    set_view_distance(draft, player, guest.view_distance)
    draft.absent = {name: other for name, other in draft.absent.items() if name != guest.name}
    draft.send(
        player,
        "login",
        entityId=player.id,
        isHardcore=False,
        worldNames=[f"minecraft:{draft.level.dimension}"],
        maxPlayers=draft.options.max_players,
        viewDistance=draft.options.view_distance,
        simulationDistance=chunks.SIMULATION_DISTANCE,
        reducedDebugInfo=False,
        enableRespawnScreen=not draft.level.rules["doImmediateRespawn"],
        doLimitedCrafting=False,
        worldState=_world(draft, player),
        enforcesSecureChat=False,
    )
    draft.announce(translated("multiplayer.player.joined", player.name) | {"color": "yellow"})
    show_listing(draft, draft.players.values(), [player])
    draft.players[player.name] = player
    show_listing(draft, [player], draft.players.values())
    _enter(draft, player)
    for stack in player.owed:
        throw(draft, player, stack)
    player.owed = ()


def _enter(draft: Draft, player: Player) -> None:
    draft.send(player, "difficulty", difficulty=draft.level.difficulty, difficultyLocked=False)
    show_abilities(draft, player)
    draft.send(player, "held_item_slot", slot=player.held)
    draft.send(player, "spawn_position", location=draft.level.spawn, angle=0.0)
    show_time(draft, [player])
    if draft.level.weather != "clear":
        show_weather(draft, [player])
    draft.send(player, "game_state_change", reason="level_chunks_load_start", gameMode=0.0)
    draft.send(player, "set_ticking_state", tick_rate=20.0, is_frozen=draft.level.frozen)
    movement.teleport(draft, player, player.position)
    windows.resend(draft, player)
    for name in player.effects:
        effects.show(draft, player, name)
    effects.show_experience(draft, player)
    health.show_health(draft, player)


def set_view_distance(draft: Draft, player: Player, wanted: int) -> None:
    distance = min(max(wanted, 2), draft.options.view_distance)
    if distance != player.view_distance:
        player.view_distance, player.centre = distance, None


def show_listing(draft: Draft, to: Iterable[Player], listed: Iterable[Player]) -> None:
    entries = [
        {
            "uuid": player.uuid,
            "player": {"name": player.name, "properties": []},
            "gamemode": MODES.index(player.mode),
            "listed": 1,
            "latency": 0,
        }
        for player in listed
    ]
    draft.send_to(to, "player_info", action=dict.fromkeys(_LISTING, True), data=entries)


def show_abilities(draft: Draft, player: Player) -> None:
    bits = _ABILITIES.get(player.mode, 0)
    draft.send(player, "abilities", flags=bits, flyingSpeed=0.05, walkingSpeed=0.1)
    status = _OP_LEVEL_0 + 4 * draft.is_op(player)
    draft.send(player, "entity_status", entityId=player.id, entityStatus=status)


def show_time(draft: Draft, to: Iterable[Player]) -> None:
    level = draft.level
    # A negative time tells the client that the sun stands still.
    time = level.day_time if level.rules["doDaylightCycle"] else -level.day_time or -1
    draft.send_to(to, "update_time", age=level.age, time=time)


def show_weather(draft: Draft, to: list[Player]) -> None:
    rain, thunder = draft.level.weather != "clear", draft.level.weather == "thunder"
    for reason, value in (
        ("start_raining" if rain else "stop_raining", 0),
        ("rain_level_change", rain),
        ("thunder_level_change", thunder),
    ):
        draft.send_to(to, "game_state_change", reason=reason, gameMode=float(value))


def respawn(draft: Draft, dead: Player) -> None:
    player = Player(**_fields(dead, _LASTING + _LINK + _VIEW))
    player.position, player.yaw, player.pitch = _spawn_point(draft), 0.0, 0.0
    player.health, player.air, player.fallen, player.effects = FULL_HEALTH, FULL_AIR, 0.0, {}
    # The client keeps its world through a respawn in the same dimension, so it is told to forget.
    for x, z in sorted(dead.chunks):
        draft.send(player, "unload_chunk", chunkX=x, chunkZ=z)
    if dead.watched:
        draft.send(player, "entity_destroy", entityIds=sorted(dead.watched))
    draft.players[player.name] = player
    draft.send(player, "respawn", worldState=_world(draft, player), copyMetadata=0)
    _enter(draft, player)


def leave(draft: Draft, player: Player) -> None:
    windows.close(draft, player, leaving=True)
    del draft.players[player.name]
    draft.absent = {**draft.absent, player.name: FrozenPlayer(**_fields(player, _LASTING))}
    draft.broadcast("player_remove", players=[player.uuid])
    draft.announce(translated("multiplayer.player.left", player.name) | {"color": "yellow"})


def kick(draft: Draft, player: Player, reason: dict[str, Any]) -> None:
    draft.record(player.name, "kick", reason.get("translate") or reason["text"])
    leave(draft, player)
    draft.send(player, "kick_disconnect", reason=nbt.dump(reason))
    draft.out.append(Closed(player.connection))


def keep_alive(draft: Draft, player: Player) -> None:
    tick = draft.level.tick
    if tick >= player.keep_alive_at:
        if player.keep_alive is not None:
            raise Kick(translated("disconnect.timeout"))
        player.keep_alive, player.keep_alive_at = tick, tick + _KEEP_ALIVE_TICKS
        draft.send(player, "keep_alive", keepAliveId=tick)


def on_keep_alive(draft: Draft, player: Player, packet: Fields) -> None:
    if packet["keepAliveId"] != player.keep_alive:
        raise Kick(translated("disconnect.timeout"))
    player.keep_alive = None
