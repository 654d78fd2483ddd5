"""The protocol description, and the registries that a server sends."""

import struct
from typing import Any

from blockwright.core.game.records import Description, SyncedRegistries
from blockwright.core.wire import nbt
from blockwright.shell.tablegen.source import Source


def description(source: Source) -> Description:
    described: Description = source.read("protocol")
    return described


def _nbt_value(kind: str, value: Any) -> Any:
    """A value in prismarine-nbt's JSON form, as ours."""
    if kind == "compound":
        return {key: _nbt_value(entry["type"], entry["value"]) for key, entry in value.items()}
    if kind == "list":
        return [_nbt_value(value["type"], entry) for entry in value["value"]]
    if kind == "long":
        return nbt.Long(struct.unpack(">q", struct.pack(">ii", *value))[0])
    simple = {"byte": nbt.Byte, "short": nbt.Short, "float": nbt.Float, "double": float}
    return simple[kind](value) if kind in simple else value


def synced_registries(source: Source) -> SyncedRegistries:
    return {
        name.removeprefix("minecraft:"): tuple(
            (entry["key"].removeprefix("minecraft:"), nbt.dump(_nbt_value(**_kind(entry["value"]))))
            for entry in registry["entries"]
        )
        for name, registry in source.read("loginPacket")["dimensionCodec"].items()
    }


def _kind(tag: dict[str, Any]) -> dict[str, Any]:
    return {"kind": tag["type"], "value": tag["value"]}
