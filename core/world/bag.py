"""The player's inventory and the open window, as the server last stated them."""

from collections.abc import Iterable

from msgspec import Struct

from blockwright.core.game.stacks import Stack

Slots = tuple[Stack | None, ...]
# Slot numbers in the player's own window.
GRID = range(1, 5)
WORN = {"head": 5, "chest": 6, "legs": 7, "feet": 8, "offhand": 45}
STORAGE = range(9, 45)
HOTBAR = range(36, 45)
BAG_SLOTS = 46


def counted(stacks: Iterable[Stack | None]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for stack in stacks:
        if stack:
            counts[stack.name] = counts.get(stack.name, 0) + stack.count
    return counts


class Bag(Struct, frozen=True):
    slots: Slots = (None,) * BAG_SLOTS
    held: int = 0
    cursor: Stack | None = None
    # False until the server has listed it, and again after a listing that could not be read.
    known: bool = False
    ever_unreadable: bool = False

    @property
    def in_hand(self) -> Stack | None:
        return self.slots[HOTBAR.start + self.held]

    @property
    def free_slots(self) -> int:
        return self.slots[STORAGE.start : STORAGE.stop].count(None)

    def stored(self) -> list[tuple[int, Stack]]:
        """The stacks in the bag proper with their slots, the hotbar first."""
        order = (*HOTBAR, *range(STORAGE.start, HOTBAR.start))
        return [(slot, stack) for slot in order if (stack := self.slots[slot])]

    def counts(self) -> dict[str, int]:
        """What is in the bag proper, and so can be clicked in any window."""
        return counted(self.slots[STORAGE.start : STORAGE.stop])


class OpenWindow(Struct, frozen=True):
    id: int
    menu: str
    # The container's own slots; the bag's storage follows them. None until listed, or unreadable.
    slots: Slots | None = None
    unreadable: bool = False
    bars: dict[int, int] = {}
