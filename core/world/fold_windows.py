"""Packets about the bag and the open window."""

from msgspec.structs import replace

from blockwright.core.game.stacks import Stack
from blockwright.core.wire.codec import Fields
from blockwright.core.world.bag import BAG_SLOTS, HOTBAR, STORAGE, WORN, OpenWindow, Slots
from blockwright.core.world.draft import Draft, Handlers

# The ids -1 and -2, which the description reads as unsigned bytes.
_CURSOR, _INVENTORY = 255, 254
# The inventory's own numbering, which a write to _INVENTORY uses, as slots of window 0.
_INVENTORY_SLOTS = (*HOTBAR, *range(STORAGE.start, HOTBAR.start), 8, 7, 6, 5, WORN["offhand"])


def _with(slots: Slots, slot: int, stack: Stack | None) -> Slots:
    if not 0 <= slot < len(slots):
        raise IndexError(f"there is no slot {slot}")
    return (*slots[:slot], stack, *slots[slot + 1 :])


def _listing(draft: Draft, packet: Fields) -> None:
    world, items = draft.world, tuple(packet["items"])
    bag, window = replace(world.bag, cursor=packet["carriedItem"]), world.window
    if packet["windowId"] == 0:
        bag = replace(bag, slots=(items + (None,) * BAG_SLOTS)[:BAG_SLOTS], known=True)
    elif window and window.id == packet["windowId"] and len(items) >= len(STORAGE):
        own = len(items) - len(STORAGE)
        window = replace(window, slots=items[:own], unreadable=False)
        slots = bag.slots[: STORAGE.start] + items[own:] + bag.slots[STORAGE.stop :]
        bag = replace(bag, slots=slots)
    else:
        return
    draft.set(bag=bag, window=window, listings=world.listings + 1)


def _slot(draft: Draft, packet: Fields) -> None:
    bag, window = draft.world.bag, draft.world.window
    target, slot, stack = packet["windowId"], packet["slot"], packet["item"]
    if target == _CURSOR:
        draft.set(bag=replace(bag, cursor=stack))
        return
    if target == _INVENTORY:
        slot = _INVENTORY_SLOTS[slot]
    elif target != 0:
        if not window or window.id != target or window.slots is None:
            return
        if slot < len(window.slots):
            draft.set(window=replace(window, slots=_with(window.slots, slot, stack)))
            return
        slot = STORAGE[slot - len(window.slots)]
    draft.set(bag=replace(bag, slots=_with(bag.slots, slot, stack)))


def _opened(draft: Draft, packet: Fields) -> None:
    menus, kind = draft.game.registries["menu"], packet["inventoryType"]
    menu = menus[kind] if 0 <= kind < len(menus) else "unknown"
    draft.set(window=OpenWindow(packet["windowId"], menu))


def _bar(draft: Draft, packet: Fields) -> None:
    window = draft.world.window
    if window and window.id == packet["windowId"]:
        draft.set(window=replace(window, bars=window.bars | {packet["property"]: packet["value"]}))


def _held(draft: Draft, packet: Fields) -> None:
    if 0 <= packet["slot"] < len(HOTBAR):
        draft.set(bag=replace(draft.world.bag, held=packet["slot"]))


def mark_unreadable(draft: Draft) -> None:
    """A listing was lost, so what it described is unknown. It is never taken for empty."""
    if draft.world.window:
        draft.set(window=replace(draft.world.window, slots=None, unreadable=True))
    else:
        draft.set(bag=replace(draft.world.bag, known=False, ever_unreadable=True))


HANDLERS: Handlers = {
    "window_items": _listing,
    "set_slot": _slot,
    "open_window": _opened,
    "close_window": lambda d, _: d.set(window=None, bag=replace(d.world.bag, cursor=None)),
    "craft_progress_bar": _bar,
    "held_item_slot": _held,
    "statistics": lambda d, _: d.set(statistics=d.world.statistics + 1),
}
