"""Crafting recipes, from minecraft-data with their choices of ingredient restored."""

from collections.abc import Sequence
from typing import Any

from blockwright.core.game.records import Recipe
from blockwright.shell.tablegen.patterns import Tags, matches, select
from blockwright.shell.tablegen.source import Source

# Where the game accepts any of several items, minecraft-data names only one: oak planks alone make
# sticks. Each row is the items that stand in for one another, and the results for which they do.
_CHOICES = {
    "#planks": "barrel beehive *bookshelf bowl *_bed *_table chest grindstone jukebox loom "
    "note_block piston shield stick tripwire_hook wooden_*",
    "#wooden_slabs": "barrel chiseled_bookshelf composter daylight_detector lectern",
    "#logs": "*campfire smoker",
    "#coals": "campfire fire_charge torch soul_torch",
    "#stone_tool_materials": "stone_{axe,hoe,pickaxe,shovel,sword} furnace brewing_stand",
    "#soul_fire_base_blocks": "soul_{campfire,torch}",
    "#wool": "painting",
    "sand red_sand": "tnt",
    "purpur_{block,pillar}": "purpur_{slab,stairs}",
    "quartz_{block,pillar} chiseled_quartz_block": "quartz_{slab,stairs}",
    "{,chiseled_}sandstone": "sandstone_slab",
    "{,chiseled_,cut_}sandstone": "sandstone_stairs",
    "{,chiseled_}red_sandstone": "red_sandstone_slab",
    "{,chiseled_,cut_}red_sandstone": "red_sandstone_stairs",
}
_DYED = {"wool": "#wool", "bed": "#beds", "carpet": "#wool_carpets"}


def _choices(result: str, shaped: bool, tags: Tags) -> list[str]:
    rows = [choice for choice, results in _CHOICES.items() if matches(result, results)]
    family, _, kind = result.rpartition("_")
    if kind == "planks":
        rows += [
            f"#{family}_{of}" for of in ("logs", "stems", "blocks") if f"{family}_{of}" in tags
        ]
    if kind in _DYED and not shaped:
        rows.append(f"{_DYED[kind]} !{result}")
    return rows


def _recipe(listed: dict[str, Any], items: Sequence[str], tags: Tags) -> Recipe:
    result, shape = items[listed["result"]["id"]], listed.get("inShape")
    choices = [select(words, items, tags) for words in _choices(result, bool(shape), tags)]

    def accepted(item: int | None) -> tuple[str, ...]:
        if item is None:
            return ()
        return next((choice for choice in choices if items[item] in choice), (items[item],))

    cells = [item for row in shape for item in row] if shape else listed["ingredients"]
    width = len(shape[0]) if shape else 0
    return Recipe(result, listed["result"]["count"], width, tuple(map(accepted, cells)))


def _is_map_zoom(recipe: Recipe) -> bool:
    """minecraft-data lists zooming a map out as a way to make an empty map, which it is not."""
    return recipe.result == "map" and ("filled_map",) in recipe.cells


def recipes(source: Source, items: Sequence[str], tags: Tags) -> dict[str, list[Recipe]]:
    by_result: dict[str, list[Recipe]] = {}
    for group in source.read("recipes").values():
        for listed in group:
            recipe = _recipe(listed, items, tags)
            if not _is_map_zoom(recipe):
                by_result.setdefault(recipe.result, []).append(recipe)
    return by_result
