"""Frames to packets and back, driven by a version's protocol description.

A packet is its name and a dict of fields, both as minecraft-data spells them. Field values are
plain data: a block position is a `Cell`, a slot is a `Stack` or None, a UUID is text, a byte array
is `bytes`, and NBT stays raw `bytes`.
"""

import struct
from collections.abc import Callable
from functools import cache
from typing import Any, Literal

from blockwright.core.game.records import Description
from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.wire.compiler import mappings
from blockwright.core.wire.errors import BadData, BadPacket, CannotEncode
from blockwright.core.wire.readers import Readers
from blockwright.core.wire.varints import read_varint, varint
from blockwright.core.wire.writers import Writers

Phase = Literal["handshaking", "status", "login", "configuration", "play"]
Direction = Literal["toClient", "toServer"]
Fields = dict[str, Any]
Packet = tuple[str, Fields]
Adapters = dict[str, Callable[[Any], Any]]


class Codec:
    """The packets of one phase in one direction. Each is compiled when it is first met."""

    def __init__(
        self,
        description: Description,
        phase: Phase,
        direction: Direction,
        adapters: tuple[Adapters, Adapters] = ({}, {}),
    ) -> None:
        types = description["types"] | description[phase][direction]["types"]
        name_field, body_field = types["packet"][1]
        self.names = mappings(name_field["type"][1])
        self._ids = {name: varint(key) for key, name in self.names.items()}
        bodies = body_field["type"][1]["fields"]
        types |= {
            f"/{name}": ["container", []] if body == "void" else types[body]
            for name, body in bodies.items()
        }
        readers, writers = Readers(types, adapters[0]), Writers(types, adapters[1])
        self._reader = cache(lambda name: readers.function(f"/{name}"))
        self._writer = cache(lambda name: writers.function(f"/{name}"))

    def name(self, frame: bytes) -> str | None:
        """The packet's name, without decoding it. None if this version has no such id."""
        try:
            return self.names.get(frame[0] if frame[0] < 0x80 else read_varint(frame, 0)[0])
        except (IndexError, BadData):
            return None

    def decode(self, frame: bytes) -> Packet:
        name = self.name(frame)
        if name is None:
            raise BadPacket("unknown", f"no packet has the id {frame[:2].hex() or 'nothing'}")
        try:
            fields, end = self._reader(name)(frame, len(self._ids[name]))
        except (IndexError, struct.error):
            raise BadPacket(name, "it is cut short") from None
        except RecursionError:
            raise BadPacket(name, "it is nested too deeply") from None
        except BadData as fault:
            raise BadPacket(name, str(fault)) from None
        if end != len(frame):
            left = len(frame) - end
            raise BadPacket(name, f"{left} bytes are left over" if left > 0 else "it is cut short")
        return name, fields

    def encode(self, name: str, fields: Fields) -> bytes:
        try:
            frame = bytearray(self._ids[name])
            self._writer(name)(fields, frame)
        except (
            LookupError,
            TypeError,
            ValueError,
            AttributeError,
            OverflowError,
            struct.error,
        ) as e:
            raise CannotEncode(f"{name}: {e!r}") from e
        return bytes(frame)


@cache
def codec(game: Game, phase: Phase, direction: Direction) -> Codec:
    items = game.catalog.items

    def to_stack(slot: Fields) -> Stack | None:
        if slot["itemCount"] <= 0:
            return None
        item = slot["itemId"]
        return Stack(
            items[item].name if 0 <= item < len(items) else f"unknown_{item}",
            slot["itemCount"],
            {component["type"]: component["data"] for component in slot["components"]},
            tuple(component["type"] for component in slot["removeComponents"]),
        )

    def from_stack(stack: Stack | None) -> Fields:
        if stack is None:
            return {"itemCount": 0}
        item = game.items.get(stack.name)
        return {
            "itemCount": stack.count,
            "itemId": item.id if item else int(stack.name.removeprefix("unknown_")),
            "addedComponentCount": len(stack.components),
            "removedComponentCount": len(stack.removed),
            "components": [{"type": kind, "data": data} for kind, data in stack.components.items()],
            "removeComponents": [{"type": kind} for kind in stack.removed],
        }

    reading: Adapters = {"Slot": to_stack, "position": lambda at: (at["x"], at["y"], at["z"])}
    writing: Adapters = {
        "Slot": from_stack,
        "position": lambda at: {"x": at[0], "y": at[1], "z": at[2]},
    }
    return Codec(game.description, phase, direction, (reading, writing))
