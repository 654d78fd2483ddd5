"""Packets about other entities and players."""

import math

from msgspec.structs import replace

from blockwright.core.base.limits import WORLD_RADIUS
from blockwright.core.geometry.cells import Point
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.errors import BadData
from blockwright.core.world.draft import Draft, Handlers, Presence
from blockwright.core.world.snapshot import Entity

_UNITS_PER_BLOCK, _UNITS_PER_SPEED = 4096, 8000


def position_in(packet: Fields) -> Point:
    position = packet["x"], packet["y"], packet["z"]
    if not math.hypot(*position) <= 2 * WORLD_RADIUS:
        raise BadData(f"{position} is outside any world")
    return position


def _spawned(draft: Draft, packet: Fields) -> None:
    kinds, kind = draft.game.catalog.entities, packet["type"]
    name = kinds[kind].name if 0 <= kind < len(kinds) else "unknown"
    entity = Entity(packet["entityId"], name, packet["objectUUID"], position_in(packet))
    draft.entities[entity.id] = entity


def _moved(draft: Draft, packet: Fields) -> None:
    if entity := draft.entity(packet["entityId"]):
        x, y, z = entity.position
        x += packet["dX"] / _UNITS_PER_BLOCK
        y += packet["dY"] / _UNITS_PER_BLOCK
        z += packet["dZ"] / _UNITS_PER_BLOCK
        draft.entities[entity.id] = replace(entity, position=(x, y, z))


def _teleported(draft: Draft, packet: Fields) -> None:
    if entity := draft.entity(packet["entityId"]):
        draft.entities[entity.id] = replace(entity, position=position_in(packet))


def _pushed(draft: Draft, packet: Fields) -> None:
    if packet["entityId"] == draft.world.entity_id:
        x, y, z = (packet["velocity"][axis] / _UNITS_PER_SPEED for axis in "xyz")
        draft.set(body=replace(draft.world.body, velocity=(x, y, z)))


def _metadata(draft: Draft, packet: Fields) -> None:
    own = packet["entityId"] == draft.world.entity_id
    entity = draft.entity(packet["entityId"])
    kind = draft.game.entities.get("player" if own else entity.kind if entity else "")
    if kind is None:
        return
    keys = dict(enumerate(kind.metadata))
    for entry in packet["metadata"]:
        field, value = (keys.get(entry["key"]), entry["type"]), entry["value"]
        if own and field == ("air_supply", "int"):
            draft.set(air=value)
        elif entity and field == ("item", "item_stack"):
            draft.entities[entity.id] = entity = replace(entity, item=value)
        elif entity and field == ("custom_name", "optional_component"):
            label = draft.plain(value) if value else None
            draft.entities[entity.id] = entity = replace(entity, label=label)


def _removed(draft: Draft, packet: Fields) -> None:
    draft.entities |= dict.fromkeys(packet["entityIds"])


def _players_listed(draft: Draft, packet: Fields) -> None:
    known = draft.world.players
    added = {e["uuid"]: e["player"]["name"] for e in packet["data"] if e["player"]}
    draft.happenings += [Presence(name, True) for uuid, name in added.items() if uuid not in known]
    draft.set(players=known | added)


def _players_removed(draft: Draft, packet: Fields) -> None:
    players = dict(draft.world.players)
    gone = [players.pop(uuid) for uuid in packet["players"] if uuid in players]
    draft.happenings += [Presence(name, False) for name in gone]
    draft.set(players=players)


HANDLERS: Handlers = {
    "spawn_entity": _spawned,
    "rel_entity_move": _moved,
    "entity_move_look": _moved,
    "entity_teleport": _teleported,
    "entity_velocity": _pushed,
    "entity_metadata": _metadata,
    "entity_destroy": _removed,
    "player_info": _players_listed,
    "player_remove": _players_removed,
}
