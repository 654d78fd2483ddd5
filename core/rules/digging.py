"""How long a block takes to dig, and with what it drops anything."""

import math

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.rules.gear import enchantments

# Cheapest first, each with its speed and its tier.
_MATERIALS = {
    "wooden": (2.0, 0),
    "golden": (12.0, 0),
    "stone": (4.0, 1),
    "iron": (6.0, 2),
    "diamond": (8.0, 3),
    "netherite": (9.0, 4),
}
_DIGGERS = ("pickaxe", "axe", "shovel", "hoe")
_KINDS = (*_DIGGERS, "sword")
_TOOLS = {f"{material}_{kind}": (material, kind) for material in _MATERIALS for kind in _KINDS}
_WORTH = {name: list(_MATERIALS).index(material) + 1 for name, (material, _) in _TOOLS.items()}
_WORTH["shears"] = _WORTH["iron_pickaxe"]
_TIER_TAGS = {"needs_stone_tool": 1, "needs_iron_tool": 2, "needs_diamond_tool": 3}
_FATIGUE = (1.0, 0.3, 0.09, 0.0027, 0.00081)


def _speed(game: Game, block: str, item: str) -> float:
    tags = game.block_tags
    material, kind = _TOOLS.get(item, ("", item))
    if kind in _DIGGERS:
        return _MATERIALS[material][0] if block in tags[f"mineable/{kind}"] else 1.0
    if kind == "sword":
        return 15.0 if block == "cobweb" else 1.5 if block in tags["sword_efficient"] else 1.0
    if kind == "shears":
        if block == "cobweb" or block in tags["leaves"]:
            return 15.0
        return 5.0 if block in tags["wool"] else 2.0 if block in ("vine", "glow_lichen") else 1.0
    return 1.0


def _harvests(game: Game, block: str, item: str) -> bool:
    material, kind = _TOOLS.get(item, ("", item))
    if kind in ("sword", "shears"):
        return block == "cobweb"
    tags = game.block_tags
    return (
        kind in _DIGGERS
        and block in tags[f"mineable/{kind}"]
        and all(_MATERIALS[material][1] >= t for tag, t in _TIER_TAGS.items() if block in tags[tag])
    )


def can_harvest(game: Game, state: int, stack: Stack | None) -> bool:
    block = game.block(state)
    return not block.needs_tool or (stack is not None and _harvests(game, block.name, stack.name))


def harvest_tools(game: Game, state: int) -> tuple[str, ...]:
    """The tools with which the block drops something, cheapest first; empty if any will do."""
    block = game.block(state)
    tools = (tool for tool in _WORTH if block.needs_tool and _harvests(game, block.name, tool))
    return tuple(sorted(tools, key=_WORTH.__getitem__))


def tool_worth(game: Game, item_name: str) -> int:
    """A rank by material, from 1 for wood to 6 for netherite; 0 for what is not a tool."""
    return _WORTH.get(item_name, 0)


def dig_progress(
    game: Game,
    state: int,
    stack: Stack | None,
    *,
    on_ground: bool = True,
    underwater: bool = False,
    haste: int = 0,
    fatigue: int = 0,
) -> float:
    """The share of the block that one tick digs, at most 1; 0 if it is unbreakable.

    `haste` and `fatigue` are levels. `underwater` means the eyes, without Aqua Affinity.
    """
    block = game.block(state)
    if block.hardness < 0:
        return 0.0
    item = stack.name if stack else ""
    if block.hardness == 0 or (block.name in ("bamboo", "bamboo_sapling") and "_sword" in item):
        return 1.0
    speed = _speed(game, block.name, item)
    if speed > 1 and (efficiency := enchantments(game, stack).get("efficiency")):
        speed += efficiency**2 + 1
    speed *= (1 + 0.2 * max(haste, 0)) * _FATIGUE[min(max(fatigue, 0), 4)]
    speed /= (1 if on_ground else 5) * (5 if underwater else 1)
    return min(speed / block.hardness / (30 if can_harvest(game, state, stack) else 100), 1.0)


def dig_ticks(
    game: Game,
    state: int,
    stack: Stack | None,
    *,
    on_ground: bool = True,
    underwater: bool = False,
    haste: int = 0,
    fatigue: int = 0,
) -> int | None:
    """0 if the block breaks as digging starts; None if it is unbreakable."""
    progress = dig_progress(
        game, state, stack, on_ground=on_ground, underwater=underwater, haste=haste, fatigue=fatigue
    )
    if progress == 0:
        return None
    # The allowance keeps a rounding error from turning 150 ticks into 151.
    return 0 if progress >= 1 else math.ceil(1 / progress - 1e-9)


def wear(game: Game, state: int, stack: Stack | None) -> int:
    """The durability that digging the block costs, before Unbreaking."""
    if stack is None or "unbreakable" in stack.components:
        return 0
    block = game.block(state)
    _, kind = _TOOLS.get(stack.name, ("", stack.name))
    if kind == "shears":
        return 0 if block.name in game.block_tags["fire"] else 1
    if block.hardness == 0:
        return 0
    return 1 if kind in _DIGGERS else 2 if kind in ("sword", "trident", "mace") else 0
