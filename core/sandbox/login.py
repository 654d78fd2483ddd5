"""A connection's way from the handshake to the play phase."""

import re
from functools import cache
from typing import Any

from msgspec import json
from msgspec.structs import replace

from blockwright.core.game.tables import Game
from blockwright.core.sandbox import presence
from blockwright.core.sandbox.draft import Draft, Kick, translated
from blockwright.core.sandbox.registries import FLUID_TAGS
from blockwright.core.sandbox.state import Closed, Guest, Sent
from blockwright.core.wire import nbt
from blockwright.core.wire.codec import Fields, codec
from blockwright.core.wire.connection import offline_uuid
from blockwright.core.wire.errors import BadPacket
from blockwright.core.wire.varints import varint

BRAND = "blockwright-sandbox"
VALID_NAME = re.compile(r"[!-~]{1,16}")
_LOGIN_TICKS, _COMPRESSION_THRESHOLD, _FIRST_1_16_4 = 600, 256, 754
_STATUS, _LOGIN, _TRANSFER = 1, 2, 3
_ANY_TIME = ("settings", "custom_payload", "pong", "resource_pack_receive", "ping")


def _send(draft: Draft, connection: int, packet: str, /, **fields: Any) -> None:
    encode = codec(draft.game, draft.guests[connection].phase, "toClient").encode
    draft.out.append(Sent(connection, encode(packet, fields)))


def _advance(draft: Draft, connection: int, **changes: Any) -> None:
    draft.guests[connection] = replace(draft.guests[connection], **changes)


def _close(draft: Draft, connection: int) -> None:
    del draft.guests[connection]
    draft.out.append(Closed(connection))


def _turn_away(draft: Draft, connection: int, reason: dict[str, Any]) -> None:
    guest = draft.guests[connection]
    if guest.phase == "login":
        _send(draft, connection, "disconnect", reason=json.encode(reason).decode())
    elif guest.phase == "configuration":
        _send(draft, connection, "disconnect", reason=nbt.dump(reason))
    draft.record(guest.name, "kick", reason["translate"])
    _close(draft, connection)


def drop_slow_guests(draft: Draft) -> None:
    for connection, guest in list(draft.guests.items()):
        if draft.level.tick - guest.since > _LOGIN_TICKS:
            _turn_away(draft, connection, translated("multiplayer.disconnect.slow_login"))


def on_guest_frame(draft: Draft, connection: int, frame: bytes) -> None:
    guest = draft.guests[connection]
    try:
        name, packet = codec(draft.game, guest.phase, "toServer").decode(frame)
        if name != guest.awaited and name not in _ANY_TIME:
            raise BadPacket(name, f"it came while {guest.awaited} was due")
        _handle(draft, connection, guest, name, packet)
    except BadPacket as fault:
        _turn_away(draft, connection, presence.unreadable(fault))
    except Kick as kick:
        _turn_away(draft, connection, kick.reason)


def _handle(draft: Draft, connection: int, guest: Guest, name: str, packet: Fields) -> None:
    match name:
        case "set_protocol":
            _on_handshake(draft, connection, packet)
        case "ping_start":
            _send(draft, connection, "server_info", response=_status(draft))
            _advance(draft, connection, awaited="ping")
        case "ping":
            _send(draft, connection, "ping", **packet)
            _close(draft, connection)
        case "login_start":
            _on_login_start(draft, connection, packet["username"])
        case "login_acknowledged":
            _advance(draft, connection, phase="configuration", awaited="select_known_packs")
            brand = varint(len(BRAND)) + BRAND.encode()
            _send(draft, connection, "custom_payload", channel="minecraft:brand", data=brand)
            _send(draft, connection, "feature_flags", features=["minecraft:vanilla"])
            _send(draft, connection, "select_known_packs", packs=_packs(draft.game))
        case "settings":
            _advance(draft, connection, view_distance=packet["viewDistance"])
        case "select_known_packs":
            frames = _registries(draft.game, known=packet["packs"] == _packs(draft.game))
            draft.out += (Sent(connection, frame) for frame in frames)
            _send(draft, connection, "finish_configuration")
            _advance(draft, connection, awaited="finish_configuration")
        case "finish_configuration":
            _make_room(draft, guest.name)
            del draft.guests[connection]
            presence.join(draft, connection, guest, offline_uuid(guest.name))


def _on_handshake(draft: Draft, connection: int, packet: Fields) -> None:
    intent, protocol = packet["nextState"], packet["protocolVersion"]
    if intent == _STATUS:
        _advance(draft, connection, phase="status", awaited="ping_start")
        return
    if intent not in (_LOGIN, _TRANSFER):
        raise BadPacket("set_protocol", f"{intent} is no intent")
    _advance(draft, connection, phase="login", awaited="login_start")
    if intent == _TRANSFER:
        raise Kick(translated("multiplayer.disconnect.transfers_disabled"))
    if protocol != draft.game.protocol:
        key = "outdated_client" if protocol < _FIRST_1_16_4 else "incompatible"
        raise Kick(translated(f"multiplayer.disconnect.{key}", draft.game.version))


def _on_login_start(draft: Draft, connection: int, name: str) -> None:
    if not VALID_NAME.fullmatch(name):
        raise BadPacket("login_start", "a name is 1 to 16 printable ASCII characters")
    _advance(draft, connection, name=name, awaited="login_acknowledged")
    _make_room(draft, name)
    _send(draft, connection, "compress", threshold=_COMPRESSION_THRESHOLD)
    profile = {"uuid": offline_uuid(name), "username": name, "properties": []}
    _send(draft, connection, "success", **profile, strictErrorHandling=True)


def _make_room(draft: Draft, name: str) -> None:
    if name in draft.players:
        reason = translated("multiplayer.disconnect.duplicate_login")
        presence.kick(draft, draft.players[name], reason)
    if len(draft.players) >= draft.options.max_players:
        raise Kick(translated("multiplayer.disconnect.server_full"))


def _status(draft: Draft) -> str:
    sample = [{"name": player.name, "id": player.uuid} for player in draft.players.values()]
    status = {
        "version": {"name": draft.game.version, "protocol": draft.game.protocol},
        "players": {"max": draft.options.max_players, "online": len(sample), "sample": sample[:12]},
        "description": {"text": "Blockwright sandbox"},
        "enforcesSecureChat": False,
    }
    return json.encode(status).decode()


def _packs(game: Game) -> list[Fields]:
    return [{"namespace": "minecraft", "id": "core", "version": game.version}]


@cache
def _registries(game: Game, *, known: bool) -> tuple[bytes, ...]:
    """The registries and tags. A client that has the core pack is sent the names alone."""
    encode = codec(game, "configuration", "toClient").encode
    frames = []
    for registry, listed in game.synced_registries.items():
        entries = [{"key": f"minecraft:{k}", "value": None if known else v} for k, v in listed]
        frames.append(encode("registry_data", {"id": f"minecraft:{registry}", "entries": entries}))
    block_ids = {name: index for index, name in enumerate(game.blocks)}
    tags = {
        "block": {t: sorted(block_ids[n] for n in names) for t, names in game.block_tags.items()},
        "item": {t: sorted(game.items[n].id for n in names) for t, names in game.item_tags.items()},
        "fluid": FLUID_TAGS,
    }
    groups = [
        {
            "tagType": f"minecraft:{registry}",
            "tags": [{"tagName": f"minecraft:{t}", "entries": ids[t]} for t in sorted(ids)],
        }
        for registry, ids in tags.items()
    ]
    return (*frames, encode("tags", {"tags": groups}))
