"""Blocks, items, entities and the small registries."""

from typing import Any

from blockwright.core.game.records import Block, Catalog, EntityKind, Item
from blockwright.shell.tablegen.patterns import matches
from blockwright.shell.tablegen.source import Source

# minecraft-data has no list of window types in protocol order.
_MENUS = """
    generic_9x1 generic_9x2 generic_9x3 generic_9x4 generic_9x5 generic_9x6 generic_3x3 crafter_3x3
    anvil beacon blast_furnace brewing_stand crafting enchantment furnace grindstone hopper lectern
    loom merchant shulker_box smithing smoker cartography_table stonecutter
"""
_TOOL_USES = {
    "wooden": 59,
    "stone": 131,
    "iron": 250,
    "golden": 32,
    "diamond": 1561,
    "netherite": 2031,
}
_ARMOUR_PIECE_USES = {"helmet": 11, "chestplate": 16, "leggings": 15, "boots": 13}
_ARMOUR_FACTORS = {
    "leather": 5,
    "golden": 7,
    "chainmail": 15,
    "iron": 15,
    "turtle": 25,
    "diamond": 33,
    "netherite": 37,
}
_OTHER_USES = {
    "bow": 384,
    "brush": 64,
    "carrot_on_a_stick": 25,
    "crossbow": 465,
    "elytra": 432,
    "fishing_rod": 64,
    "flint_and_steel": 64,
    "mace": 250,
    "shears": 238,
    "shield": 336,
    "trident": 250,
    "warped_fungus_on_a_stick": 100,
    "wolf_armor": 64,
}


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
        "harvestTools" in block,
    )


def _durability(name: str) -> int:
    """minecraft-data gives 1 for everything that wears out, and leaves out the newest items."""
    material, _, piece = name.partition("_")
    if piece in ("sword", "shovel", "pickaxe", "axe", "hoe"):
        return _TOOL_USES[material]
    if piece in _ARMOUR_PIECE_USES:
        return _ARMOUR_PIECE_USES[piece] * _ARMOUR_FACTORS[material]
    return _OTHER_USES.get(name, 0)


def _item(item: dict[str, Any]) -> Item:
    return Item(item["name"], item["id"], item["stackSize"], _durability(item["name"]))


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
        items=tuple(map(_item, source.read("items"))),
        entities=tuple(map(_entity, source.read("entities"))),
        registries={
            "menu": tuple(_MENUS.split()),
            "enchantment": tuple(entry["name"] for entry in source.read("enchantments")),
        },
    )


def translations(source: Source) -> dict[str, str]:
    """The English for what servers say to a player: chat, joins, kicks, deaths and commands."""
    spoken = """
        chat.type.* chat.disabled.* multiplayer.player.* multiplayer.disconnect.* disconnect.*
        death.* command.* commands.{message,give,teleport,setblock,fill,time,kill,gamemode}.*
        block.minecraft.bed.* block.minecraft.set_spawn build.tooHigh
    """
    return {key: text for key, text in source.read("language").items() if matches(key, spoken)}
