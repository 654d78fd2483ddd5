"""What a broken block leaves."""

from collections.abc import Callable, Iterator
from functools import cache

from blockwright.core.game.records import Drop
from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.rules.digging import can_harvest
from blockwright.core.rules.gear import enchantments

_CROP_BONUS_CHANCE = 4 / 7


def _pools(game: Game, state: int, stack: Stack | None) -> Iterator[list[Drop]]:
    """The block's pools, cut down to the drops that this state and this tool allow."""
    if not can_harvest(game, state, stack):
        return
    properties = game.properties(state)
    traits = {*enchantments(game, stack), stack.name.rpartition("_")[2] if stack else ""}
    for pool in game.loot.get(game.name(state), ()):
        yield [
            drop
            for drop in pool
            if drop.state.items() <= properties.items()
            and (not drop.needs or not traits.isdisjoint(drop.needs))
        ]


def _chance(drop: Drop, fortune: int) -> float:
    return drop.chances[min(fortune, len(drop.chances) - 1)]


def _fortune(game: Game, stack: Stack | None) -> int:
    return min(enchantments(game, stack).get("fortune", 0), 255)


def _range(game: Game, state: int, drop: Drop) -> tuple[int, int]:
    if not drop.counted:
        return drop.low, drop.high
    values = (game.properties(state)[name] for name in drop.counted)
    total = sum(int(value) if value.isdigit() else value == "true" for value in values)
    return total, total


def _rolled(drop: Drop, low: int, high: int, fortune: int, roll: Callable[[], float]) -> int:
    def up_to(most: int) -> int:
        return min(int(roll() * (most + 1)), most) if most else 0

    count = low + up_to(high - low)
    match drop.bonus:
        case "multiply" if fortune:
            count *= max(up_to(fortune + 1), 1)
        case "add":
            count += up_to(fortune)
        case "add_double":
            count += up_to(2 * fortune)
        case "crop":
            count += sum(roll() < _CROP_BONUS_CHANCE for _ in range(3 + fortune))
    return min(count, drop.most)


def drops(game: Game, state: int, stack: Stack | None, roll: Callable[[], float]) -> list[Stack]:
    """One stack for each item. `roll` gives numbers in [0, 1), and is asked only where luck counts.

    Of a door, a bed or a tall flower only one half has drops, so break both.
    """
    fortune = _fortune(game, stack)
    counts: dict[str, int] = {}
    for pool in _pools(game, state, stack):
        hits = (d for d in pool if (chance := _chance(d, fortune)) >= 1 or roll() < chance)
        drop = next(hits, None)
        if drop and drop.item:
            count = _rolled(drop, *_range(game, state, drop), fortune, roll)
            if count > 0:
                counts[drop.item] = counts.get(drop.item, 0) + count
    return [Stack(item, count) for item, count in counts.items()]


def sure_drops(game: Game, state: int, stack: Stack | None) -> frozenset[str]:
    """The items of which at least one drops, whatever the luck."""
    fortune = _fortune(game, stack)
    firsts = (pool[0] for pool in _pools(game, state, stack) if pool)
    return frozenset(
        drop.item
        for drop in firsts
        if drop.item and _chance(drop, fortune) >= 1 and _range(game, state, drop)[0] > 0
    )


def possible_drops(game: Game, block_name: str) -> frozenset[str]:
    """What any state of the block can drop, without Silk Touch or shears."""
    pools = game.loot.get(block_name, ())
    return frozenset(drop.item for pool in pools for drop in pool if drop.item and not drop.needs)


@cache
def _sources(game: Game) -> dict[str, tuple[str, ...]]:
    sources: dict[str, tuple[str, ...]] = {}
    for block in game.loot:
        for item in possible_drops(game, block):
            sources[item] = (*sources.get(item, ()), block)
    return sources


def blocks_dropping(game: Game, item_name: str) -> tuple[str, ...]:
    """The blocks that have the item among their possible drops, in the order of their ids."""
    return _sources(game).get(item_name, ())
