"""What cooks into what, and what burns. minecraft-data has neither."""

from collections.abc import Sequence

from blockwright.core.game.records import Cooking
from blockwright.shell.tablegen.patterns import Tags, select

_GEAR = "{pickaxe,shovel,axe,hoe,sword,helmet,chestplate,leggings,boots,horse_armor}"
# Each result, with the items that give it.
_METALS = {
    **{f"{metal}_ingot": f"#{metal}_ores raw_{metal}" for metal in ("copper", "iron", "gold")},
    **{gem: f"#{gem}_ores" for gem in ("coal", "redstone", "diamond", "emerald")},
    "lapis_lazuli": "#lapis_ores",
    "quartz": "nether_quartz_ore",
    "netherite_scrap": "ancient_debris",
    "iron_nugget": "{iron,chainmail}_" + _GEAR,
    "gold_nugget": "golden_" + _GEAR,
}
_MEATS = ("beef", "chicken", "cod", "mutton", "porkchop", "rabbit", "salmon")
_FOODS = {f"cooked_{meat}": meat for meat in _MEATS} | {
    "baked_potato": "potato",
    "dried_kelp": "kelp",
}
_OTHERS = {
    "charcoal": "#logs_that_burn",
    "glass": "#smelts_to_glass",
    "stone": "cobblestone",
    "deepslate": "cobbled_deepslate",
    "smooth_quartz": "quartz_block",
    "brick": "clay_ball",
    "nether_brick": "netherrack",
    "terracotta": "clay",
    "sponge": "wet_sponge",
    "green_dye": "cactus",
    "lime_dye": "sea_pickle",
    "popped_chorus_fruit": "chorus_fruit",
}
_BURN_TICKS = {
    20000: "lava_bucket",
    16000: "coal_block",
    4001: "dried_kelp_block",
    2400: "blaze_rod",
    1600: "#coals",
    1200: "#boats",
    800: "#hanging_signs",
    300: "#logs #bamboo_blocks #planks bamboo_mosaic{,_stairs} #fence_gates #banners "
    "#wooden_{stairs,trapdoors,pressure_plates,fences} note_block *bookshelf lectern jukebox "
    "{,trapped_}chest {crafting,cartography,fletching,smithing}_table daylight_detector ladder "
    "{,cross}bow fishing_rod loom barrel composter mangrove_roots",
    200: "#signs #wooden_doors wooden_*",
    150: "#wooden_slabs bamboo_mosaic_slab",
    100: "#wool #wooden_buttons #saplings stick bowl dead_bush",
    67: "#wool_carpets",
    50: "bamboo scaffolding",
}


def _fired(items: Sequence[str]) -> dict[str, str]:
    """Results that are named after what they are made from."""
    named = select("smooth_{stone,basalt,sandstone,red_sandstone} cracked_*", items, {})
    glazed = select("*_glazed_terracotta", items, {})
    return {name: name.partition("_")[2] for name in named} | {
        name: name.replace("glazed_", "") for name in glazed
    }


def cooking(items: Sequence[str], tags: Tags) -> dict[str, dict[str, Cooking]]:
    def table(results: dict[str, str], ticks: int) -> dict[str, Cooking]:
        return {
            item: Cooking(result, ticks)
            for result, words in results.items()
            for item in select(words, items, tags)
        }

    return {
        "furnace": table(_METALS | _FOODS | _OTHERS | _fired(items), 200),
        "blast_furnace": table(_METALS, 100),
        "smoker": table(_FOODS, 100),
        "campfire": table(_FOODS, 600),
    }


def fuels(items: Sequence[str], tags: Tags) -> dict[str, int]:
    return {
        item: ticks
        for ticks, words in _BURN_TICKS.items()
        for item in select(f"{words} !#non_flammable_wood", items, tags)
    }
