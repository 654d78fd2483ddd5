"""The client's side of a connection: login, configuration, and staying connected."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from blockwright.core.base.config import AgentConfig
from blockwright.core.base.notes import Note, note
from blockwright.core.game.tables import Game
from blockwright.core.wire import nbt, text
from blockwright.core.wire.codec import Fields, Packet, Phase, codec
from blockwright.core.wire.errors import BadData

_PACK_ACCEPTED, _PACK_LOADED = 3, 0
_CHUNKS_PER_TICK = 32.0
_UNACKNOWLEDGED_CHAT = 64
_ONLINE_MODE = note("link.online_mode")
_UNVERIFIED = re.compile("verif|authenticat|authservers", re.IGNORECASE)


class Link(Struct, frozen=True):
    phase: Phase | None = None  # None: not connected
    host: str = ""
    sandbox: bool = False
    # From the server's registries, in id order: each dimension type's lowest y and height.
    heights: tuple[tuple[int, int], ...] = ()
    biomes: tuple[str, ...] = ()
    signed_chat_seen: int = 0
    # Why the last connection ended, or is about to.
    trouble: Note | None = None


def offline_uuid(name: str) -> str:
    digest = hashlib.md5(f"OfflinePlayer:{name}".encode(), usedforsecurity=False).digest()
    return str(UUID(bytes=digest, version=3))


class Exchange:
    """One batch of frames. Answers what the protocol itself asks, and sets the rest aside."""

    def __init__(self, game: Game, config: AgentConfig, link: Link) -> None:
        self.game, self.config, self.link = game, config, link
        self.frames: list[bytes] = []
        self.packets: list[Packet] = []
        # The name of each packet that could not be read, with the reason.
        self.unreadable: list[tuple[str, str]] = []
        self.left_play = False
        self.hang_up = False

    def send(self, name: str, **fields: Any) -> None:
        assert self.link.phase is not None
        self.frames.append(codec(self.game, self.link.phase, "toServer").encode(name, fields))

    def open(self, host: str, port: int, sandbox: bool) -> None:
        self.link = Link("handshaking", host, sandbox)
        version = self.game.protocol
        self.send(
            "set_protocol", protocolVersion=version, serverHost=host, serverPort=port, nextState=2
        )
        self._enter("login")
        name = self.config.name
        self.send("login_start", username=name, playerUUID=offline_uuid(name))

    def receive(self, frames: Iterable[bytes], wanted: frozenset[str]) -> None:
        """Play packets named in `wanted` are decoded into `packets`; most others are skipped."""
        for frame in frames:
            phase = self.link.phase
            if phase is None or self.hang_up:
                return
            packets = codec(self.game, phase, "toClient")
            name = packets.name(frame)
            handler = _HANDLERS[phase].get(name or "")
            keep = phase == "play" and name in wanted
            if name is not None and handler is None and not keep:
                continue
            try:
                packet = packets.decode(frame)
                if handler:
                    handler(self, packet[1])
            except (BadData, LookupError, TypeError, ValueError) as fault:
                self.unreadable.append((name or "unknown", str(fault)))
                continue
            if keep:
                self.packets.append(packet)

    def _enter(self, phase: Phase) -> None:
        self.link = replace(self.link, phase=phase)

    def _give_up(self, trouble: Note) -> None:
        self.link, self.hang_up = replace(self.link, trouble=trouble), True

    def _kicked(self, packet: Fields) -> None:
        reason = packet["reason"]
        component = json.loads(reason) if isinstance(reason, str) else nbt.parse(reason)
        words = text.plain(component, self.game.translations)
        unverified = self.link.trouble == _ONLINE_MODE and _UNVERIFIED.search(words)
        self._give_up(_ONLINE_MODE if unverified else note("link.kicked", reason=words))

    def _asked_to_encrypt(self, _: Fields) -> None:
        """The shell answers. A world opened to LAN then admits us; an online server does not."""
        self.link = replace(self.link, trouble=_ONLINE_MODE)

    def _logged_in(self, _: Fields) -> None:
        self.send("login_acknowledged")
        self.link = replace(self.link, phase="configuration", trouble=None)
        self.send("custom_payload", channel="minecraft:brand", data=b"\x0bblockwright")
        self.send(
            "settings",
            locale="en_us",
            viewDistance=self.config.view_distance,
            chatFlags=0,
            chatColors=False,
            skinParts=0x7F,
            mainHand=1,
            enableTextFiltering=False,
            enableServerListing=True,
        )

    def _registry(self, packet: Fields) -> None:
        entries = packet["entries"]
        if packet["id"] == "minecraft:worldgen/biome":
            names = tuple(entry["key"].removeprefix("minecraft:") for entry in entries)
            self.link = replace(self.link, biomes=names)
        elif packet["id"] == "minecraft:dimension_type":
            kinds = [nbt.parse(entry["value"]) for entry in entries]
            heights = tuple((int(kind["min_y"]), int(kind["height"])) for kind in kinds)
            self.link = replace(self.link, heights=heights)

    def _configured(self, _: Fields) -> None:
        self.send("finish_configuration")
        self._enter("play")

    def _reconfigure(self, _: Fields) -> None:
        self.send("configuration_acknowledged")
        self.link = replace(self.link, phase="configuration", signed_chat_seen=0)
        self.packets.clear()
        self.left_play = True

    def _resource_pack(self, packet: Fields) -> None:
        for result in (_PACK_ACCEPTED, _PACK_LOADED):
            self.send("resource_pack_receive", uuid=packet["uuid"], result=result)

    def _player_chat(self, packet: Fields) -> None:
        seen = self.link.signed_chat_seen + (packet["signature"] is not None)
        if seen > _UNACKNOWLEDGED_CHAT:
            self.send("message_acknowledgement", count=seen)
            seen = 0
        self.link = replace(self.link, signed_chat_seen=seen)


Handler = Callable[[Exchange, Fields], None]
_COOKIE: dict[str, Handler] = {
    "cookie_request": lambda x, p: x.send("cookie_response", key=p["cookie"], value=None)
}
_AFTER_LOGIN: dict[str, Handler] = _COOKIE | {
    "keep_alive": lambda x, p: x.send("keep_alive", **p),
    "ping": lambda x, p: x.send("pong", **p),
    "add_resource_pack": Exchange._resource_pack,
    "transfer": lambda x, p: x._give_up(note("link.transfer", address=f"{p['host']}:{p['port']}")),
}
_HANDLERS: dict[Phase, dict[str, Handler]] = {
    "login": _COOKIE
    | {
        "disconnect": Exchange._kicked,
        "encryption_begin": Exchange._asked_to_encrypt,
        "login_plugin_request": lambda x, p: x.send(
            "login_plugin_response", messageId=p["messageId"], data=None
        ),
        "success": Exchange._logged_in,
    },
    "configuration": _AFTER_LOGIN
    | {
        "disconnect": Exchange._kicked,
        # Knowing no pack makes the server send every registry in full.
        "select_known_packs": lambda x, _: x.send("select_known_packs", packs=[]),
        "registry_data": Exchange._registry,
        "finish_configuration": Exchange._configured,
    },
    "play": _AFTER_LOGIN
    | {
        "kick_disconnect": Exchange._kicked,
        "start_configuration": Exchange._reconfigure,
        "chunk_batch_finished": lambda x, _: x.send(
            "chunk_batch_received", chunksPerTick=_CHUNKS_PER_TICK
        ),
        "player_chat": Exchange._player_chat,
    },
}
