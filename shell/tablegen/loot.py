"""What blocks drop.

minecraft-data's loot is frozen at 1.20, and its chances and counts are not the game's (a slab gives
two, and leaves an apple every time), so none of it is used. A block drops the item that places it,
unless a rule here says otherwise; the first rule that names a block decides.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from blockwright.core.game.records import Drop, Loot
from blockwright.shell.tablegen.patterns import matches
from blockwright.shell.tablegen.tags import EXPERIMENTAL

_SILK, _SHEARS, _EITHER = ("silk_touch",), ("shears",), ("silk_touch", "shears")
_FACES = ("down", "up", "north", "south", "west", "east")
# A rule takes the block's name and the name of the item that places it.
_Rule = Callable[[str, str], Loot]


def _one_of(*drops: Drop) -> Loot:
    return (drops,)


def _gives(*drops: Drop) -> _Rule:
    return lambda block, item: _one_of(*drops)


def _itself(**terms: Any) -> _Rule:
    return lambda block, item: _one_of(Drop(item, **terms))


def _unless(needs: tuple[str, ...], *drops: Drop) -> _Rule:
    """The block itself for the right tool, or else `drops`."""
    return lambda block, item: _one_of(Drop(item, needs=needs), *drops)


def _ore(item: str, low: int = 1, high: int = 1) -> _Rule:
    return _unless(_SILK, Drop(item, low, high, bonus="multiply"))


def _leaves(block: str, item: str) -> Loot:
    tree = block.removesuffix("_leaves")
    kept = Drop("", needs=_EITHER)
    sticks = Drop("stick", 1, 2, (1 / 50, 1 / 45, 1 / 40, 1 / 30, 1 / 10))
    if tree == "mangrove":
        return _one_of(Drop(item, needs=_EITHER), sticks)
    odds = (40, 36, 32, 24, 10) if tree == "jungle" else (20, 16, 12, 10)
    sapling = Drop(
        tree if "azalea" in tree else f"{tree}_sapling", chances=tuple(1 / n for n in odds)
    )
    apple = Drop("apple", chances=(1 / 200, 1 / 180, 1 / 160, 1 / 120, 1 / 40))
    pools = (Drop(item, needs=_EITHER), sapling), (kept, sticks)
    return (*pools, (kept, apple)) if tree.endswith("oak") else pools


def _crop(harvest: str, ripe_age: int, *extras: Drop) -> _Rule:
    ripe = {"age": str(ripe_age)}

    def rule(block: str, seed: str) -> Loot:
        pools = (Drop(harvest, state=ripe), Drop(seed)), (Drop(seed, state=ripe, bonus="crop"),)
        return (*pools, *((extra,) for extra in extras))

    return rule


def _stem(block: str, item: str) -> Loot:
    """Three tries at a seed, each likelier as the stem grows."""
    seeds = block.removeprefix("attached_").replace("stem", "seeds")
    if block.startswith("attached_"):
        return _one_of(Drop(seeds, chances=(8 / 15,))) * 3
    ages = (Drop(seeds, chances=((age + 1) / 15,), state={"age": str(age)}) for age in range(8))
    return _one_of(*ages) * 3


def _vines(block: str, item: str) -> Loot:
    vine = block.removesuffix("_plant")
    return _one_of(Drop(vine, needs=_EITHER), Drop(vine, chances=(0.33, 0.55, 0.77, 1.0)))


def _potted(block: str, item: str) -> Loot:
    plant = block.removeprefix("potted_").replace("azalea_bush", "azalea")
    return (Drop("flower_pot"),), (Drop(plant),)


def _tall_grass(short: str) -> _Rule:
    return _gives(Drop(short, 2, 2, needs=_SHEARS), Drop("wheat_seeds", chances=(0.125,)))


_RULES: dict[str, _Rule] = {
    EXPERIMENTAL: lambda block, item: (),
    "bedrock barrier light *command_block structure_* jigsaw end_portal_frame spawner cake "
    "suspicious_* budding_amethyst frogspawn reinforced_deepslate powder_snow": lambda *_: (),
    "potted_*": _potted,
    "stone": _unless(_SILK, Drop("cobblestone")),
    "deepslate": _unless(_SILK, Drop("cobbled_deepslate")),
    "grass_block podzol mycelium": _unless(_SILK, Drop("dirt")),
    "farmland dirt_path": _gives(Drop("dirt")),
    "*_nylium": _unless(_SILK, Drop("netherrack")),
    "gravel": _unless(_SILK, Drop("flint", chances=(0.1, 1 / 7, 0.25, 1.0)), Drop("gravel")),
    "clay": _unless(_SILK, Drop("clay_ball", 4, 4)),
    "*coal_ore": _ore("coal"),
    "*iron_ore": _ore("raw_iron"),
    "*copper_ore": _ore("raw_copper", 2, 5),
    "nether_gold_ore": _ore("gold_nugget", 2, 6),
    "*gold_ore": _ore("raw_gold"),
    "*lapis_ore": _ore("lapis_lazuli", 4, 9),
    "*diamond_ore": _ore("diamond"),
    "*emerald_ore": _ore("emerald"),
    "nether_quartz_ore": _ore("quartz"),
    "*redstone_ore": _unless(_SILK, Drop("redstone", 4, 5, bonus="add")),
    "amethyst_cluster": _unless(
        _SILK,
        Drop("amethyst_shard", 4, 4, needs=("pickaxe",), bonus="multiply"),
        Drop("amethyst_shard", 2, 2),
    ),
    "gilded_blackstone": _unless(
        _SILK, Drop("gold_nugget", 2, 5, (0.1, 1 / 7, 0.25, 1.0)), Drop("gilded_blackstone")
    ),
    "glowstone": _unless(_SILK, Drop("glowstone_dust", 2, 4, bonus="add", most=4)),
    "sea_lantern": _unless(_SILK, Drop("prismarine_crystals", 2, 3, bonus="add", most=5)),
    "melon": _unless(_SILK, Drop("melon_slice", 3, 7, bonus="add", most=9)),
    "bookshelf": _unless(_SILK, Drop("book", 3, 3)),
    "ender_chest": _unless(_SILK, Drop("obsidian", 8, 8)),
    "campfire": _unless(_SILK, Drop("charcoal", 2, 2)),
    "soul_campfire": _unless(_SILK, Drop("soul_soil")),
    "snow_block": _unless(_SILK, Drop("snowball", 4, 4)),
    "snow": _gives(
        Drop("snow_block", needs=_SILK, state={"layers": "8"}),
        Drop("snow", needs=_SILK, counted=("layers",)),
        Drop("snowball", counted=("layers",)),
    ),
    "glow_lichen": _itself(needs=_SHEARS, counted=_FACES),
    "sculk_vein": _itself(needs=_SILK, counted=_FACES),
    "glass glass_pane *_stained_glass* ice *_ice chiseled_bookshelf turtle_egg bee_nest *_coral "
    "*_coral_{,wall_}fan *_amethyst_bud *sculk*": _unless(_SILK),
    "{tube,brain,bubble,fire,horn}_coral_block": lambda block, item: _one_of(
        Drop(item, needs=_SILK), Drop(f"dead_{item}")
    ),
    "infested_*": lambda block, item: _one_of(Drop(item.removeprefix("infested_"), needs=_SILK)),
    "*_mushroom_block": lambda block, item: _one_of(
        Drop(item, needs=_SILK), Drop(item.removesuffix("_block"), -6, 2)
    ),
    "mushroom_stem": _unless(_SILK),
    "*_leaves": _leaves,
    "cobweb": _unless(_EITHER, Drop("string")),
    "vine seagrass nether_sprouts hanging_roots small_dripleaf": _unless(_SHEARS),
    "tall_seagrass": _gives(Drop("seagrass", 2, 2, needs=_SHEARS)),
    "short_grass fern": _unless(_SHEARS, Drop("wheat_seeds", chances=(0.125,), bonus="add_double")),
    "tall_grass": _tall_grass("short_grass"),
    "large_fern": _tall_grass("fern"),
    "dead_bush": _unless(_SHEARS, Drop("stick", 0, 2)),
    "{weeping,twisting}_vines*": _vines,
    "cave_vines*": _gives(Drop("glow_berries", state={"berries": "true"})),
    "wheat": _crop("wheat", 7),
    "beetroots": _crop("beetroot", 3),
    "carrots": _crop("carrot", 7),
    "potatoes": _crop("potato", 7, Drop("poisonous_potato", chances=(0.02,), state={"age": "7"})),
    "*{melon,pumpkin}_stem": _stem,
    "nether_wart": _gives(
        Drop("nether_wart", 2, 4, state={"age": "3"}, bonus="add"), Drop("nether_wart")
    ),
    "cocoa": _gives(Drop("cocoa_beans", 3, 3, state={"age": "2"}), Drop("cocoa_beans")),
    "sweet_berry_bush": _gives(
        Drop("sweet_berries", 2, 3, state={"age": "3"}, bonus="add"),
        Drop("sweet_berries", 1, 2, state={"age": "2"}, bonus="add"),
    ),
    "pitcher_crop": _gives(
        Drop("pitcher_plant", state={"age": "4", "half": "lower"}),
        Drop("pitcher_pod", state={"half": "lower"}),
    ),
    "mangrove_propagule": _itself(state={"age": "4"}),
    "chorus_plant": _gives(Drop("chorus_fruit", 0, 1)),
    "kelp_plant": _gives(Drop("kelp")),
    "bamboo_sapling": _gives(Drop("bamboo")),
    "big_dripleaf_stem": _gives(Drop("big_dripleaf")),
    "*_cauldron": _gives(Drop("cauldron")),
    "composter": lambda block, item: ((Drop(item),), (Drop("bone_meal", state={"level": "8"}),)),
    "*candle_cake": lambda block, item: _one_of(Drop(block.removesuffix("_cake"))),
    "*candle": _itself(counted=("candles",)),
    "sea_pickle": _itself(counted=("pickles",)),
    "pink_petals": _itself(counted=("flower_amount",)),
    "*_slab": lambda block, item: _one_of(Drop(item, 2, 2, state={"type": "double"}), Drop(item)),
    "*_door sunflower lilac rose_bush peony pitcher_plant": _itself(state={"half": "lower"}),
    "*_bed": _itself(state={"part": "head"}),
    "tnt": _itself(state={"unstable": "false"}),
    "*": _itself(),
}


def loot(blocks: Sequence[str], placed: Mapping[str, Sequence[str]]) -> dict[str, Loot]:
    items = {block: item for item, forms in placed.items() for block in forms}
    tables = {}
    for block in blocks:
        rule = next(rule for globs, rule in _RULES.items() if matches(block, globs))
        pools = rule(block, items.get(block, ""))
        if any(drop.item for pool in pools for drop in pool):
            tables[block] = pools
    return tables
