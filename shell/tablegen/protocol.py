"""The protocol description, and the registries that a server sends."""

import struct
from typing import Any

from blockwright.core.game.records import Description, SyncedRegistries
from blockwright.core.wire import nbt
from blockwright.shell.tablegen.source import Source


def _field(container: Any, name: str) -> Any:
    return next(field for field in container[1] if field.get("name") == name)


def _drop_bogus_serializer(described: Description) -> None:
    """The game has no `banneraddpattern` serializer, and listing it shifts every later id."""
    packet = described["play"]["toClient"]["types"]["packet_declare_recipes"]
    recipe = _field(packet, "recipes")["type"][1]["type"]
    bogus = "minecraft:crafting_special_banneraddpattern"
    mapper = _field(recipe, "type")["type"][1]
    names = [name for name in mapper["mappings"].values() if name != bogus]
    mapper["mappings"] = {str(index): name for index, name in enumerate(names)}
    del _field(recipe, "data")["type"][1]["fields"][bogus]


def _drop_later_component_fields(described: Description) -> None:
    """Two components are described as later versions send them.

    Food gained its leftover item in 1.21, and potions their custom name in 1.21.2. A food's effect
    is a whole effect, with its strength and duration, and not a bare id.
    """
    components = _field(described["types"]["SlotComponent"], "data")["type"][1]["fields"]
    food, potion = components["food"], components["potion_contents"]
    food[1].remove(_field(food, "usingConvertsTo"))
    _field(_field(food, "effects")["type"][1]["type"], "effect")["type"] = "ItemPotionEffect"
    potion[1].remove(_field(potion, "customName"))


def _rename_particles(described: Description) -> None:
    """Two particles go by their names in the game's source, and not those in its registry."""
    names = _field(described["types"]["Particle"], "type")["type"][1]["mappings"]
    for key, name in names.items():
        names[key] = name.replace("spawner_detected_player", "spawner_detection")


def description(source: Source) -> Description:
    described: Description = source.read("protocol")
    _drop_bogus_serializer(described)
    _drop_later_component_fields(described)
    _rename_particles(described)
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
