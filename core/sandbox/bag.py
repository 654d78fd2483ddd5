"""What a player carries."""

from collections.abc import Iterable

from msgspec.structs import replace

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.rules.clicks import given
from blockwright.core.rules.gear import enchantments
from blockwright.core.rules.menus import INVENTORY, Menu
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.state import GRID, Player, Slots

_MAIN_HAND_BROKE = 47


def with_slot(slots: Slots, index: int, stack: Stack | None) -> Slots:
    return (*slots[:index], stack, *slots[index + 1 :])


def put(player: Player, slot: int, stack: Stack | None) -> None:
    player.slots = with_slot(player.slots, slot, stack)


def take(player: Player, slot: int, count: int) -> Stack | None:
    stack = player.slots[slot]
    if stack is None:
        return None
    put(player, slot, stack.resized(stack.count - count))
    return stack.resized(min(count, stack.count))


def add(game: Game, player: Player, stack: Stack) -> Stack | None:
    """Tops up stacks, the hands first, and then fills empty slots. Returns what does not fit."""
    menu, spare = given(game, Menu(INVENTORY, player.slots, held=player.held), stack)
    player.slots = menu.slots
    return spare[0] if spare else None


def loose(player: Player) -> list[Stack]:
    """What is on the cursor and in the crafting grids."""
    stacks = player.cursor, *player.slots[GRID.start : GRID.stop], *player.table[1:]
    return [stack for stack in stacks if stack]


def take_loose(player: Player) -> list[Stack]:
    stacks = loose(player)
    player.slots = (None,) * GRID.stop + player.slots[GRID.stop :]
    player.cursor, player.table = None, ()
    return stacks


def add_all(game: Game, player: Player, stacks: Iterable[Stack]) -> list[Stack]:
    return [left for stack in stacks if (left := add(game, player, stack))]


def wear_held(draft: Draft, player: Player, points: int) -> None:
    tool = player.slots[player.hand]
    if tool is None:
        return
    durability = tool.components.get("max_damage", draft.game.items[tool.name].durability)
    if unbreaking := enchantments(draft.game, tool).get("unbreaking", 0):
        points = sum(draft.roll() * (unbreaking + 1) < 1 for _ in range(points))
    if not durability or not points:
        return
    damage = tool.damage + points
    if damage < durability:
        put(player, player.hand, replace(tool, components=tool.components | {"damage": damage}))
    else:
        put(player, player.hand, None)
        watchers = draft.watching(player.id)
        draft.send_to(watchers, "entity_status", entityId=player.id, entityStatus=_MAIN_HAND_BROKE)
