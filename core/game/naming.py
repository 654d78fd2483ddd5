"""What a name stands for: an id, a `#tag`, or a family such as `log`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from blockwright.core.game.tables import Game

FAMILIES = frozenset(
    [
        "log",
        "planks",
        "leaves",
        "sapling",
        "ore",
        "wool",
        "bed",
        "door",
        "boat",
        "pickaxe",
        "axe",
        "shovel",
        "hoe",
        "sword",
    ]
)


def _named(name: str, ids: Mapping[str, object], tags: Mapping[str, frozenset[str]]) -> list[str]:
    if name.startswith("#"):
        return sorted(tags.get(name[1:], ()))
    if name in ids:
        return [name]
    family = name if name in FAMILIES else name.removesuffix("s")
    if family not in FAMILIES:
        return []
    return [id_ for id_ in ids if id_.endswith(f"_{family}") and not id_.startswith("potted_")]


@lru_cache(512)
def items_named(game: Game, name: str) -> tuple[str, ...]:
    return tuple(_named(name, game.items, game.item_tags))


@lru_cache(512)
def blocks_named(game: Game, name: str) -> tuple[str, ...]:
    return tuple(_named(name, game.blocks, game.block_tags))


@lru_cache(512)
def blocks_sought(game: Game, name: str) -> tuple[str, ...]:
    """As `blocks_named`, but whoever looks for an ore wants its deepslate form too."""
    deep = f"deepslate_{name}"
    return blocks_named(game, name) + (
        (deep,) if name.endswith("_ore") and deep in game.blocks else ()
    )


def states_sought(game: Game, names: Iterable[str]) -> frozenset[int]:
    return game.states(block for name in names for block in blocks_sought(game, name))
