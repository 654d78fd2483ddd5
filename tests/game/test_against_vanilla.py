"""Our tables beside what the game's data generator reports."""

from collections import Counter

import pytest

from blockwright.core.game import flags
from blockwright.core.game.stacks import Stack
from blockwright.core.rules.crafting import crafted
from blockwright.core.rules.digging import can_harvest, dig_progress, wear
from blockwright.core.wire.compiler import mappings
from tests.game.vanilla import accepted, components, registry, report, tag

COOKERS = {
    "smelting": "furnace",
    "blasting": "blast_furnace",
    "smoking": "smoker",
    "campfire_cooking": "campfire",
}


def test_every_block_state_has_the_games_id_and_properties(game):
    assert tuple(game.blocks) == registry("block")
    for name, block in report("blocks").items():
        for state in block["states"]:
            assert (game.name(state["id"]), game.properties(state["id"])) == (
                name,
                state.get("properties", {}),
            )
            if state.get("default"):
                assert game.state(name) == state["id"]
        assert game.state(name, **state.get("properties", {})) == state["id"]


def test_items_entities_menus_and_enchantments_have_the_games_ids(game):
    assert {item.id: item.name for item in game.catalog.items} == dict(enumerate(registry("item")))
    assert {e.id: e.name for e in game.catalog.entities} == dict(enumerate(registry("entity_type")))
    assert game.registries["menu"] == registry("menu")
    assert game.registries["enchantment"] == registry("enchantment")


def _mappers(node):
    if isinstance(node, list) and node and node[0] == "mapper":
        yield {key: name.removeprefix("minecraft:") for key, name in mappings(node[1]).items()}
    elif isinstance(node, (list, dict)):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _mappers(child)


@pytest.mark.parametrize(
    ("name", "member"),
    [
        ("data_component_type", "max_stack_size"),
        ("attribute", "generic.armor"),
        ("recipe_serializer", "crafting_shaped"),
        ("particle_type", "angry_villager"),
    ],
)
def test_the_protocol_numbers_a_registry_as_the_game_does(game, name, member):
    found = [mapper for mapper in _mappers(game.description) if member in mapper.values()]
    assert found
    for mapper in found:
        assert mapper == dict(enumerate(registry(name)))


def test_stack_sizes_and_durability(game):
    ours = {item.name: (item.stack_size, item.durability) for item in game.catalog.items}
    assert ours == {
        name: (components(name)["max_stack_size"], components(name).get("max_damage", 0))
        for name in report("items")
    }


@pytest.mark.parametrize("kind", ["block", "item"])
def test_every_tag_that_we_ship_has_the_games_members(game, kind):
    tags = getattr(game, f"{kind}_tags")
    assert len(tags) > 60
    assert {
        name: members ^ tag(f"{kind}s", name)
        for name, members in tags.items()
        if members != tag(f"{kind}s", name)
    } == {}


@pytest.mark.parametrize(
    ("flag", "name"), [(flags.REPLACEABLE, "replaceable"), (flags.CLIMBABLE, "climbable")]
)
def test_a_flag_is_on_the_blocks_of_its_tag(game, flag, name):
    assert {block for block in game.blocks if game.has(game.state(block), flag)} == tag(
        "blocks", name
    )


def _layout(width, cells):
    cells = [tuple(sorted(cell)) for cell in cells]
    return width, tuple(cells if width else sorted(cells))


def _grid_recipes():
    for recipe in report("recipes").values():
        if recipe["type"] == "crafting_shapeless":
            yield recipe["result"], 0, [accepted(one) for one in recipe["ingredients"]]
        elif recipe["type"] == "crafting_shaped":
            rows = [row for row in recipe["pattern"] if row.strip()]
            left = min(len(row) - len(row.lstrip()) for row in rows)
            right = max(len(row.rstrip()) for row in rows)
            keys = "".join(row[left:right] for row in rows)
            yield (
                recipe["result"],
                right - left,
                [accepted(recipe["key"].get(key, [])) for key in keys],
            )


def test_the_crafting_recipes_are_the_games(game):
    theirs = Counter((made["id"], made["count"], _layout(*grid)) for made, *grid in _grid_recipes())
    ours = Counter(
        (r.result, r.count, _layout(r.width, r.cells))
        for group in game.recipes.values()
        for r in group
    )
    assert sum(theirs.values()) == 823
    assert (list(ours - theirs), list(theirs - ours)) == ([], [])


@pytest.mark.parametrize("pick", [min, max])
def test_each_of_the_games_recipes_crafts_when_laid_in_a_table(game, pick):
    for made, width, cells in _grid_recipes():
        grid = [None] * 9
        for at, cell in enumerate(cells):
            grid[at // width * 3 + at % width if width else 8 - at] = (
                Stack(pick(cell)) if cell else None
            )
        assert crafted(game, grid, 3) == Stack(made["id"], made["count"])


def test_the_cooking_recipes_are_the_games(game):
    theirs = {
        (COOKERS[recipe["type"]], item, recipe["result"]["id"], recipe["cookingtime"])
        for recipe in report("recipes").values()
        if recipe["type"] in COOKERS
        for item in accepted(recipe["ingredient"])
    }
    ours = {
        (block, item, c.result, c.ticks)
        for block, table in game.cooking.items()
        for item, c in table.items()
    }
    assert ours == theirs


def test_fuels_are_those_of_a_later_version_less_its_new_items(game):
    later = report("fuels", "1.21.8")
    assert game.fuels == {name: ticks for name, ticks in later.items() if name in game.items}


def _rule_blocks(rule):
    blocks = rule["blocks"]
    if isinstance(blocks, list):
        return set(blocks)
    return tag("blocks", blocks[1:]) if blocks[0] == "#" else {blocks}


def test_every_tool_has_the_games_speed_reach_of_tier_and_wear_on_every_block(game):
    tools = {name: components(name)["tool"] for name in game.items if "tool" in components(name)}
    assert len(tools) == 33
    for item, tool in tools.items():
        rules, stack = [(_rule_blocks(rule), rule) for rule in tool["rules"]], Stack(item)
        assert wear(game, game.state("stone"), stack) == tool.get("damage_per_block", 1)
        for block in game.blocks.values():
            found = [rule for blocks, rule in rules if block.name in blocks]
            speed = next((rule["speed"] for rule in found if "speed" in rule), 1)
            right = next((r["correct_for_drops"] for r in found if "correct_for_drops" in r), False)
            harvests = right or not block.needs_tool
            assert can_harvest(game, block.default_state, stack) == harvests, (item, block.name)
            # A sword cuts bamboo at once by a rule of the block, which no report shows.
            if block.hardness > 0 and not (
                item.endswith("sword") and block.name in ("bamboo", "bamboo_sapling")
            ):
                expected = min(speed / block.hardness / (30 if harvests else 100), 1)
                assert dig_progress(game, block.default_state, stack) == expected, (
                    item,
                    block.name,
                )
