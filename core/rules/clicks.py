"""Clicks in a window, as the game carries them out for a player in survival."""

from collections.abc import Sequence
from typing import NamedTuple

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.rules.crafting import crafted, remainder
from blockwright.core.rules.gear import enchantments
from blockwright.core.rules.menus import (
    CRAFTING_RESULT,
    INVENTORY,
    LAYOUTS,
    WORN_SLOTS,
    Drag,
    Menu,
    is_armour_slot,
    room,
    shift_targets,
    stack_limit,
)

# The protocol's click modes.
PICKUP, QUICK_MOVE, SWAP, CLONE, THROW, DRAG, PICKUP_ALL = range(7)
OUTSIDE = -999
OFFHAND_BUTTON = 40


class Clicked(NamedTuple):
    menu: Menu
    thrown: tuple[Stack, ...]  # what left the window for the ground


def click(game: Game, menu: Menu, slot: int, button: int, mode: int) -> Clicked:
    """A click that the game would ignore, such as one on a slot that is not there, changes nothing.

    The result slot of a crafting grid is kept up to date.
    """
    window = _Window(game, menu)
    if slot in (OUTSIDE, -1) or 0 <= slot < len(menu.slots):
        window.click(slot, button, mode)
    return window.outcome()


def closed(game: Game, menu: Menu) -> Clicked:
    """Closing returns the cursor and a crafting grid to the player, and drops what does not fit."""
    window = _Window(game, menu)
    cursor, window.cursor, window.drag = window.cursor, None, None
    window.give(cursor)
    for slot in window.layout.grid:
        stack, window.slots[slot] = window.slots[slot], None
        window.give(stack)
    return window.outcome()


def given(game: Game, menu: Menu, stack: Stack) -> Clicked:
    """Adds to the player's slots in the order of a pickup. What does not fit is in `thrown`."""
    window = _Window(game, menu)
    window.give(stack)
    return window.outcome()


class _Window:
    """A menu while one click changes it. The off hand is always the last of `slots`."""

    def __init__(self, game: Game, menu: Menu) -> None:
        self.game, self.menu, self.layout = game, menu, LAYOUTS[menu.kind]
        if len(menu.slots) != self.layout.size:
            raise ValueError(f"{menu.kind} has {self.layout.size} slots, not {len(menu.slots)}")
        self.slots = [*menu.slots] if menu.kind == INVENTORY else [*menu.slots, menu.offhand]
        self.offhand = len(self.slots) - 1
        self.cursor, self.drag = menu.cursor, menu.drag
        self.thrown: list[Stack] = []
        self._show_result()

    def outcome(self) -> Clicked:
        self._show_result()
        kind, slots = self.menu.kind, tuple(self.slots[: self.layout.size])
        offhand = self.menu.offhand if kind == INVENTORY else self.slots[self.offhand]
        menu = Menu(kind, slots, self.cursor, offhand, self.menu.held, self.drag)
        return Clicked(menu, tuple(self.thrown))

    def click(self, slot: int, button: int, mode: int) -> None:
        if mode == DRAG:
            self._dragged(slot, stage=button & 3, button=button >> 2 & 3)
        elif self.drag:
            self.drag = None
        elif mode in (PICKUP, QUICK_MOVE) and button in (0, 1) and slot == OUTSIDE:
            self._throw_cursor(button)
        elif slot < 0:
            return
        elif mode == PICKUP and button in (0, 1):
            self._pickup(slot, button)
        elif mode == QUICK_MOVE and button in (0, 1):
            self._quick_move(slot)
        elif mode == SWAP and (0 <= button < 9 or button == OFFHAND_BUTTON):
            self._swap(slot, self.layout.hotbar[button] if button < 9 else self.offhand)
        elif mode == THROW and self.cursor is None and (stack := self._loose(slot)):
            self._throw(self._take(slot, stack.count if button else 1))
        elif mode == PICKUP_ALL and self._loose(slot) is None:
            self._gather(range(self.layout.size)[:: -1 if button else 1])

    def give(self, stack: Stack | None) -> None:
        layout = self.layout
        places = [*layout.hotbar, *layout.main]
        stack = self._top_up(stack, [layout.hotbar[self.menu.held], self.offhand, *places])
        for slot in places:
            if stack and self.slots[slot] is None:
                stack = self._put(slot, stack, stack.count)
        self._throw(stack)

    def _show_result(self) -> None:
        if side := self.layout.side:
            self.slots[CRAFTING_RESULT] = crafted(self.game, self.slots[1 : 1 + side**2], side)

    def _is_result(self, slot: int) -> bool:
        return slot == CRAFTING_RESULT and self.layout.side > 0

    def _room(self, slot: int, stack: Stack) -> int:
        return room(self.game, self.menu.kind, slot, stack)

    def _loose(self, slot: int) -> Stack | None:
        """The slot's stack, unless a curse binds it there."""
        stack = self.slots[slot]
        worn = is_armour_slot(self.menu.kind, slot)
        return None if worn and "binding_curse" in enchantments(self.game, stack) else stack

    def _throw(self, stack: Stack | None) -> None:
        if stack:
            self.thrown.append(stack)

    def _put(self, slot: int, stack: Stack, most: int) -> Stack | None:
        """Moves up to `most` of the stack into the slot, and returns the rest."""
        there = self.slots[slot]
        if there and not there.stacks_with(stack):
            return stack
        present = there.count if there else 0
        moved = min(most, stack.count, self._room(slot, stack) - present)
        if moved <= 0:
            return stack
        self.slots[slot] = stack.resized(present + moved)
        return stack.resized(stack.count - moved)

    def _top_up(self, stack: Stack | None, slots: Sequence[int]) -> Stack | None:
        for slot in slots:
            if stack and self.slots[slot]:
                stack = self._put(slot, stack, stack.count)
        return stack

    def _take(self, slot: int, count: int) -> Stack | None:
        """A crafting result is always taken whole, and uses up its ingredients."""
        stack = self.slots[slot]
        if stack is None:
            return None
        if self._is_result(slot):
            self._use_ingredients()
            return stack
        self.slots[slot] = stack.resized(stack.count - count)
        return stack.resized(min(count, stack.count))

    def _use_ingredients(self) -> None:
        for slot in self.layout.grid:
            used = self._take(slot, 1)
            if used and (left := remainder(used.name)):
                self.give(self._put(slot, Stack(left), 1))
        self._show_result()

    def _throw_cursor(self, button: int) -> None:
        if cursor := self.cursor:
            count = 1 if button else cursor.count
            self._throw(cursor.resized(count))
            self.cursor = cursor.resized(cursor.count - count)

    def _pickup(self, slot: int, button: int) -> None:
        there, cursor = self.slots[slot], self.cursor
        if there and self._loose(slot) is None:
            return
        if cursor is None:
            if there:
                self.cursor = self._take(slot, (there.count + 1) // 2 if button else there.count)
        elif there and not there.stacks_with(cursor):
            if cursor.count <= self._room(slot, cursor):
                self.slots[slot], self.cursor = cursor, there
        elif self._room(slot, cursor):
            self.cursor = self._put(slot, cursor, 1 if button else cursor.count)
        else:
            self._add_to_cursor(slot, cursor)

    def _add_to_cursor(self, slot: int, cursor: Stack) -> None:
        """A slot that cannot be put back into gives all that it has, or nothing."""
        there, space = self._loose(slot), stack_limit(self.game, cursor) - cursor.count
        if there is None or space <= 0 or not there.stacks_with(cursor):
            return
        if (there.count <= space or self._room(slot, there)) and (taken := self._take(slot, space)):
            self.cursor = cursor.resized(cursor.count + taken.count)

    def _gather(self, slots: range) -> None:
        """A double click draws on part stacks first, and only then on full ones."""
        for full_too in (False, True):
            for slot in slots:
                there = self.slots[slot]
                if not (there and self.cursor) or self._is_result(slot):
                    continue
                if full_too or there.count != stack_limit(self.game, there):
                    self._add_to_cursor(slot, self.cursor)

    def _quick_move(self, slot: int) -> None:
        """Repeats while the slot still offers the same item, so a result is crafted many times."""
        first = self._loose(slot)
        while first and (stack := self.slots[slot]) and stack.name == first.name:
            rest = self._send(slot, stack)
            if rest == stack:
                return
            if self._is_result(slot):
                self._use_ingredients()
                self._throw(rest)
            else:
                self.slots[slot] = rest

    def _send(self, slot: int, stack: Stack) -> Stack | None:
        worn = {at for at in WORN_SLOTS.values() if self.menu.kind == INVENTORY and self.slots[at]}
        for targets in shift_targets(self.game, self.menu.kind, slot, stack, worn):
            rest = self._top_up(stack, targets)
            free = (at for at in targets if self.slots[at] is None and self._room(at, stack))
            if rest and (at := next(free, None)) is not None:
                rest = self._put(at, rest, rest.count)
            if rest != stack:
                return rest
        return stack

    def _swap(self, slot: int, other: int) -> None:
        there, incoming = self.slots[slot], self.slots[other]
        if slot == other or (there and self._loose(slot) is None):
            return
        if incoming is None:
            # Filled first, so that a bucket left over from crafting does not land there.
            self.slots[other] = there
            self._take(slot, there.count if there else 0)
        elif self._room(slot, incoming):
            self.slots[slot] = None
            rest = self._put(slot, incoming, incoming.count)
            self.slots[other] = rest or there
            if rest:
                self.give(there)

    def _dragged(self, slot: int, stage: int, button: int) -> None:
        """Stage 0 begins, 1 adds a slot and 2 ends. Anything out of order cancels the drag."""
        drag, cursor, self.drag = self.drag, self.cursor, None
        if cursor is None:
            return
        if drag is None:
            self.drag = Drag(button) if stage == 0 and button in (0, 1) else None
        elif stage == 1:
            there = self.slots[slot] if slot >= 0 else None
            joins = (
                slot >= 0
                and slot not in drag.slots
                and len(drag.slots) < cursor.count
                and self._room(slot, cursor)
                and (there is None or there.stacks_with(cursor))
            )
            self.drag = Drag(drag.button, (*drag.slots, slot)) if joins else drag
        elif stage == 2:
            for at in drag.slots:
                if self.cursor:
                    share = 1 if drag.button else cursor.count // len(drag.slots)
                    self.cursor = self._put(at, self.cursor, share)
