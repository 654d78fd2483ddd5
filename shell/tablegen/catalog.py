"""Blocks, items, entities and the small registries."""

from typing import Any

from blockwright.core.game.records import Block, Catalog, EntityKind, Item
from blockwright.shell.tablegen.source import Source

# minecraft-data has no list of window types in protocol order.
_MENUS = """
    generic_9x1 generic_9x2 generic_9x3 generic_9x4 generic_9x5 generic_9x6 generic_3x3 crafter_3x3
    anvil beacon blast_furnace brewing_stand crafting enchantment furnace grindstone hopper lectern
    loom merchant shulker_box smithing smoker cartography_table stonecutter
"""


def _values(state: dict[str, Any]) -> tuple[str, ...]:
    return ("true", "false") if state["type"] == "bool" else tuple(state["values"])


def _block(block: dict[str, Any]) -> Block:
    return Block(
        block["name"],
        block["minStateId"],
        block["maxStateId"],
        block["defaultState"],
        tuple((state["name"], _values(state)) for state in block["states"]),
        block["hardness"],
        block["resistance"],
    )


def _entity(kind: dict[str, Any]) -> EntityKind:
    metadata = tuple(kind.get("metadataKeys", ()))
    return EntityKind(
        kind["name"], kind["id"], kind["width"], kind["height"], kind["type"], metadata
    )


def catalog(source: Source) -> Catalog:
    return Catalog(
        version=source.version,
        protocol=source.read("version")["version"],
        blocks=tuple(map(_block, source.read("blocks"))),
        items=tuple(Item(i["name"], i["id"], i["stackSize"]) for i in source.read("items")),
        entities=tuple(map(_entity, source.read("entities"))),
        registries={
            "menu": tuple(_MENUS.split()),
            "enchantment": tuple(entry["name"] for entry in source.read("enchantments")),
        },
    )
