"""The slots of a window: what each is for, and what it accepts."""

from typing import NamedTuple

from msgspec import Struct

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.rules.cooking import FURNACES, burn_ticks, cooked
from blockwright.core.rules.gear import worn_slot

INVENTORY = "inventory"
CRAFTING_RESULT = 0
FURNACE_INPUT, FURNACE_FUEL, FURNACE_RESULT = 0, 1, 2
WORN_SLOTS = {"head": 5, "chest": 6, "legs": 7, "feet": 8, "offhand": 45}
_ARMOUR = range(5, 9)


class Layout(NamedTuple):
    own: int  # the slots that come before the player's 27 and 9
    side: int = 0  # of the crafting grid, which starts at slot 1
    trailing: int = 0  # the off hand, in window 0

    @property
    def grid(self) -> range:
        return range(1, 1 + self.side**2)

    @property
    def main(self) -> range:
        return range(self.own, self.own + 27)

    @property
    def hotbar(self) -> range:
        return range(self.own + 27, self.own + 36)

    @property
    def carried(self) -> range:
        return range(self.own, self.own + 36)

    @property
    def size(self) -> int:
        return self.own + 36 + self.trailing


LAYOUTS = {
    INVENTORY: Layout(9, side=2, trailing=1),
    "crafting": Layout(10, side=3),
    **dict.fromkeys(FURNACES, Layout(3)),
    **{f"generic_9x{rows}": Layout(9 * rows) for rows in range(1, 7)},
    "generic_3x3": Layout(9),
    "hopper": Layout(5),
    "shulker_box": Layout(27),
}


class Drag(Struct, frozen=True):
    """A drag that has begun and not yet ended."""

    button: int  # 0 shares the stack out evenly; 1 lays one item in each slot
    slots: tuple[int, ...] = ()


class Menu(Struct, frozen=True):
    kind: str  # a key of LAYOUTS
    slots: tuple[Stack | None, ...]  # numbered as on the wire, the player's included
    cursor: Stack | None = None
    offhand: Stack | None = None  # for windows other than "inventory", which has it at slot 45
    held: int = 0  # the hotbar slot in hand, which returned items top up first
    drag: Drag | None = None


def stack_limit(game: Game, stack: Stack) -> int:
    return int(stack.components.get("max_stack_size", game.stack_size(stack.name)))


def room(game: Game, kind: str, slot: int, stack: Stack) -> int:
    """The most of this item that a player may have the slot hold; 0 if the slot refuses it."""
    if LAYOUTS[kind].side and slot == CRAFTING_RESULT:
        return 0
    if kind == INVENTORY and slot in _ARMOUR:
        return int(WORN_SLOTS.get(worn_slot(game, stack.name) or "") == slot)
    if kind in FURNACES and slot == FURNACE_RESULT:
        return 0
    if kind in FURNACES and slot == FURNACE_FUEL and not burn_ticks(game, stack.name):
        return int(stack.name == "bucket")
    if kind == "shulker_box" and slot < LAYOUTS[kind].own and stack.name.endswith("shulker_box"):
        return 0
    return stack_limit(game, stack)


def is_armour_slot(kind: str, slot: int) -> bool:
    return kind == INVENTORY and slot in _ARMOUR


def shift_targets(game: Game, kind: str, slot: int, stack: Stack, worn: set[int]) -> list[range]:
    """Where a shift-click sends the stack: into the first range that takes any of it.

    `worn` is the armour and off-hand slots that are occupied.
    """
    layout = LAYOUTS[kind]
    storage = not layout.side and kind not in FURNACES
    if slot < layout.own:
        result = slot == (CRAFTING_RESULT if layout.side else FURNACE_RESULT)
        return [layout.carried[::-1] if storage or result else layout.carried]
    if storage:
        return [range(layout.own)]
    across = layout.hotbar if slot in layout.main else layout.main
    if kind == "crafting":
        return [layout.grid, across]
    if kind == INVENTORY:
        place = WORN_SLOTS.get(worn_slot(game, stack.name) or "")
        if place is not None and place not in worn:
            return [range(place, place + 1)]
        return [across if slot in layout.carried else layout.carried]
    if cooked(game, kind, stack.name):
        return [range(FURNACE_INPUT, FURNACE_INPUT + 1)]
    return [range(FURNACE_FUEL, FURNACE_FUEL + 1) if burn_ticks(game, stack.name) else across]
