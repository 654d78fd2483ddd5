"""Tags, which minecraft-data lacks. Each is named as the game names it and has the same members."""

from collections.abc import Mapping, Sequence

from blockwright.shell.tablegen.patterns import Tags, select
from blockwright.shell.tablegen.source import Source

_TREES = ("oak", "spruce", "birch", "jungle", "acacia", "cherry", "dark_oak", "mangrove")
_WOODS = "{" + ",".join((*_TREES, "bamboo", "crimson", "warped")) + "}"
# In the registries of 1.20.6, but switched off unless a world enables the next update's features.
EXPERIMENTAL = """
    tuff_* *_tuff *_tuff_* *chiseled_copper *copper_{door,trapdoor,grate,bulb} crafter trial_spawner
    vault heavy_core mace
"""

_SHARED = {
    **{f"{tree}_logs": f"{{,stripped_}}{tree}_{{log,wood}}" for tree in _TREES},
    **{f"{kind}_stems": f"{{,stripped_}}{kind}_{{stem,hyphae}}" for kind in ("crimson", "warped")},
    "logs_that_burn": " ".join(f"#{tree}_logs" for tree in _TREES),
    "logs": "#logs_that_burn #crimson_stems #warped_stems",
    "bamboo_blocks": "{,stripped_}bamboo_block",
    "planks": "*_planks",
    **{
        tag: words
        for part in ("slab", "door", "trapdoor", "fence", "button")
        for tag, words in ((f"{part}s", f"*_{part}"), (f"wooden_{part}s", f"{_WOODS}_{part}"))
    },
    "stairs": "*_stairs",
    "wooden_stairs": f"{_WOODS}_stairs",
    "wooden_pressure_plates": f"{_WOODS}_pressure_plate",
    "fence_gates": "*_fence_gate",
    "walls": "*_wall",
    "leaves": "*_leaves",
    "saplings": "*_sapling !{bamboo,potted_*}_sapling {,flowering_}azalea mangrove_propagule",
    "small_flowers": "dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy "
    "cornflower lily_of_the_valley wither_rose torchflower !potted_*",
    "tall_flowers": "sunflower lilac peony rose_bush pitcher_plant",
    "flowers": "#small_flowers #tall_flowers flowering_azalea{,_leaves} mangrove_propagule "
    "cherry_leaves pink_petals chorus_flower spore_blossom",
    "wool": "*_wool",
    "wool_carpets": "*_carpet !moss_carpet",
    "beds": "*_bed",
    "banners": "*_banner",
    "candles": "candle *_candle",
    "rails": "rail *_rail",
    "anvil": "*anvil",
    "terracotta": "*terracotta !*_glazed_*",
    "dirt": "{,coarse_,rooted_}dirt grass_block podzol mycelium moss_block mud "
    "muddy_mangrove_roots",
    "sand": "{,red_,suspicious_}sand",
    "smelts_to_glass": "{,red_}sand",
    "soul_fire_base_blocks": "soul_sand soul_soil",
    **{
        f"{ore}_ores": f"{{,deepslate_,nether_}}{ore}_ore"
        for ore in ("coal", "copper", "iron", "gold", "redstone", "lapis", "diamond", "emerald")
    },
}
_BLOCKS = {
    "base_stone_overworld": "stone granite diorite andesite tuff deepslate",
    "base_stone_nether": "netherrack basalt blackstone",
    "crops": "wheat carrots potatoes beetroots {melon,pumpkin}_stem *_crop",
    "pressure_plates": "*_pressure_plate",
    "all_signs": "*_sign",
    "shulker_boxes": "*shulker_box",
    "flower_pots": "flower_pot potted_*",
    "campfires": "*campfire",
    "fire": "{,soul_}fire",
    "ice": "ice *_ice",
    "snow": "snow snow_block powder_snow",
    "nylium": "*_nylium",
}
_ITEMS = {
    "coals": "coal charcoal",
    "stone_tool_materials": "cobblestone cobbled_deepslate blackstone",
    "stone_crafting_materials": "#stone_tool_materials",
    **{f"{tool}s": f"*_{tool}" for tool in ("pickaxe", "axe", "shovel", "hoe", "sword")},
    "head_armor": "*_helmet",
    "chest_armor": "*_chestplate",
    "leg_armor": "*_leggings",
    "foot_armor": "*_boots",
    "skulls": "*_skull *_head",
    "signs": f"{_WOODS}_sign",
    "hanging_signs": "*_hanging_sign",
    "boats": "*_boat *_raft",
    "non_flammable_wood": "{,stripped_}{crimson,warped}_* !*_{nylium,fungus,roots,wart_block} "
    "!*_on_a_stick",
}


def _resolved(rules: Mapping[str, str], names: Sequence[str]) -> dict[str, tuple[str, ...]]:
    left_out = set(select(EXPERIMENTAL, names, {}))
    enabled = [name for name in names if name not in left_out]
    tags: dict[str, tuple[str, ...]] = {}
    for tag, words in rules.items():
        tags[tag] = select(words, enabled, tags)
    return tags


def _tool_tags(source: Source) -> dict[str, list[str]]:
    """What each tool digs quickly, and the tier that a block needs.

    minecraft-data files every block that needs better than a wooden pickaxe under the material
    `incorrect_for_wooden_tool`, in place of the pickaxe's; and it gives two plants no hoe.
    """
    items = {str(item["id"]): item["name"] for item in source.read("items")}
    tags: dict[str, list[str]] = {}
    for block in source.read("blocks"):
        found = block["material"].replace("incorrect_for_wooden_tool", "mineable/pickaxe")
        materials = set(found.split(";"))
        own = [material for material in sorted(materials) if material.startswith("mineable/")]
        if block["name"] in ("pink_petals", "moss_carpet"):
            own.append("mineable/hoe")
        if materials & {"plant", "gourd", "leaves"}:
            own.append("sword_efficient")
        tools = {items[item] for item in block.get("harvestTools", ())}
        tiers = [t for t in ("wooden", "stone", "iron", "diamond") if f"{t}_pickaxe" in tools]
        if tiers and tiers[0] != "wooden":
            own.append(f"needs_{tiers[0]}_tool")
        for tag in own:
            tags.setdefault(tag, []).append(block["name"])
    return tags


def block_tags(source: Source, blocks: Sequence[str]) -> Tags:
    return {**_resolved(_SHARED | _BLOCKS, blocks), **_tool_tags(source)}


def item_tags(items: Sequence[str]) -> Tags:
    return _resolved(_SHARED | _ITEMS, items)
