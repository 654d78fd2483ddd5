"""Packets about the player, the sky and chat."""

import math

from msgspec.structs import replace

from blockwright.core.game.tables import Game
from blockwright.core.wire import nbt
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.connection import Link
from blockwright.core.wire.errors import BadData
from blockwright.core.world.body import Body
from blockwright.core.world.draft import Died, Draft, Handlers
from blockwright.core.world.fold_entities import position_in
from blockwright.core.world.snapshot import ChatLine, World
from blockwright.core.world.terrain import Terrain

_CHAT_KEPT = 50
_PRESENCE_KEYS = ("multiplayer.player.joined", "multiplayer.player.left")
_MODES = ("survival", "creative", "adventure", "spectator")
_TALLEST_WORLD = 4064
# Physics applies sprinting itself, so the server's modifier for it is left out.
_SPRINT_MODIFIER = "662a6b8d-da3e-4c1c-8813-96ea6097278d"


def new_world(game: Game, link: Link, entity_id: int, spawn: Fields) -> World:
    min_y, height = link.heights[spawn["dimension"]]
    if not 0 < height <= _TALLEST_WORLD or height % 16 or min_y % 16:
        raise BadData(f"a dimension from y={min_y} cannot be {height} high")
    dimension = spawn["name"].removeprefix("minecraft:")
    terrain = Terrain(min_y, height, game.state("air"))
    return World(entity_id, dimension, spawn["hashedSeed"], spawn["gamemode"], terrain)


def _respawned(draft: Draft, packet: Fields) -> None:
    old = draft.finish()
    world = new_world(draft.game, draft.link, old.entity_id, packet["worldState"])
    if world.dimension == old.dimension:
        world = replace(world, terrain=old.terrain, entities=old.entities)
    kept = "players", "chat", "time_of_day", "acknowledged", "listings", "statistics"
    draft.world = replace(world, body=old.body, **{name: getattr(old, name) for name in kept})


def _placed(draft: Draft, packet: Fields) -> None:
    old, relative = draft.world.body, packet["flags"]
    given = (*position_in(packet), packet["yaw"], packet["pitch"])
    before = zip((*old.position, old.yaw, old.pitch), ("x", "y", "z", "yaw", "pitch"), strict=True)
    x, y, z, yaw, pitch = (
        new + base * relative[axis] for new, (base, axis) in zip(given, before, strict=True)
    )
    if not math.isfinite(yaw + pitch):
        raise BadData("the angles are not numbers")
    vx, vy, vz = (speed * relative[axis] for speed, axis in zip(old.velocity, "xyz", strict=True))
    body = Body((x, y, z), (vx, vy, vz), yaw, pitch, crouching=old.crouching)
    draft.set(body=body, teleports=draft.world.teleports + 1)
    pose = {"x": x, "y": y, "z": z, "yaw": yaw, "pitch": pitch, "onGround": False}
    confirm = {"teleportId": packet["teleportId"]}
    draft.replies += [("teleport_confirm", confirm), ("position_look", pose)]


def _health(draft: Draft, packet: Fields) -> None:
    if not math.isfinite(packet["health"]):
        raise BadData("the health is not a number")
    draft.set(health=packet["health"], food=packet["food"])


def _game_event(draft: Draft, packet: Fields) -> None:
    reason, value = packet["reason"], packet["gameMode"]
    if reason == "change_game_mode":
        draft.set(game_mode=_MODES[int(value)])
    elif reason == "rain_level_change":
        draft.set(raining=value > 0.2)
    elif reason == "thunder_level_change":
        draft.set(thundering=value > 0.9)


def _attributes(draft: Draft, packet: Fields) -> None:
    if packet["entityId"] != draft.world.entity_id:
        return
    for attribute in packet["properties"]:
        if attribute["key"].endswith("movement_speed"):
            modifiers = [m for m in attribute["modifiers"] if m["uuid"] != _SPRINT_MODIFIER]
            added, scaled, multiplied = (
                [m["amount"] for m in modifiers if m["operation"] == kind] for kind in range(3)
            )
            speed = (attribute["value"] + sum(added)) * (1 + sum(scaled))
            speed *= math.prod(1 + amount for amount in multiplied)
            draft.set(walk_speed=min(speed, 2.0) if speed > 0 else 0.0)


def _effect(draft: Draft, packet: Fields) -> None:
    if packet["entityId"] == draft.world.entity_id:
        level = packet["amplifier"] + 1 if "amplifier" in packet else 0
        effects = draft.world.effects | {packet["effectId"]: level}
        draft.set(effects={effect: level for effect, level in effects.items() if level})


def _heard(draft: Draft, sender: str | None, text: str) -> None:
    line = ChatLine(sender, text)
    draft.happenings.append(line)
    draft.set(chat=(*draft.world.chat[1 - _CHAT_KEPT :], line))


def _player_chat(draft: Draft, packet: Fields) -> None:
    sender = draft.world.players.get(packet["senderUuid"]) or draft.plain(packet["networkName"])
    _heard(draft, sender, packet["plainMessage"])


def tells_presence(component: bytes) -> bool:
    """Whether it is the game's line for a player's joining or leaving, which the list shows too."""
    line = nbt.parse(component)
    return isinstance(line, dict) and str(line.get("translate")) in _PRESENCE_KEYS


def _system_chat(draft: Draft, packet: Fields) -> None:
    if not (packet["isActionBar"] or tells_presence(packet["content"])):
        _heard(draft, None, draft.plain(packet["content"]))


HANDLERS: Handlers = {
    "respawn": _respawned,
    "position": _placed,
    "update_health": _health,
    "death_combat_event": lambda d, p: d.happenings.append(Died(d.plain(p["message"]))),
    "update_time": lambda d, p: d.set(time_of_day=abs(p["time"])),
    "game_state_change": _game_event,
    "entity_update_attributes": _attributes,
    "entity_effect": _effect,
    "remove_entity_effect": _effect,
    "player_chat": _player_chat,
    "profileless_chat": lambda d, p: _heard(d, d.plain(p["name"]), d.plain(p["message"])),
    "system_chat": _system_chat,
}
