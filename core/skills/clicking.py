"""Clicks in windows. Nothing is predicted: each click asks the server to list the window again."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from blockwright.core.game.naming import items_named
from blockwright.core.game.stacks import Stack
from blockwright.core.rules.labels import label_of, picked
from blockwright.core.skills.skill import Act, Blocked, Run, View, until
from blockwright.core.wire.codec import Packet
from blockwright.core.world.bag import HOTBAR, STORAGE, Slots

ANSWER_TICKS = 200
_CLICKS_PER_TICK = 16
_PICK_UP, _QUICK_MOVE, _SWAP, _THROW = 0, 1, 2, 4
OFF_HAND_BUTTON = 40
# A server answers this in order with everything else, so the answer shows that it has caught up.
_BARRIER: Packet = ("client_command", {"actionId": "request_stats"})
# A state id that is never current makes the server list the window again.
_UNPREDICTED = {"stateId": -1, "changedSlots": [], "cursorItem": None}
RELIST: Packet = (
    "window_click",
    {"windowId": 0, "slot": -1, "mouseButton": 0, "mode": _PICK_UP, **_UNPREDICTED},
)


class Click(Struct, frozen=True):
    slot: int
    button: int = 0
    mode: int = _PICK_UP


def quick_move(slot: int) -> Click:
    return Click(slot, 0, _QUICK_MOVE)


def swap(slot: int, button: int) -> Click:
    return Click(slot, button, _SWAP)


def throw(slot: int, *, whole: bool) -> Click:
    return Click(slot, whole, _THROW)


def own_slots(view: View) -> Slots:
    """The open container's slots, as the server listed them."""
    window = view.world.window
    if window is None:
        raise Blocked("window.closed")
    if window.slots is None:
        raise Blocked("window.unreadable")
    return window.slots


def window_slot(view: View, bag_slot: int) -> int:
    """A storage slot's number in whichever window is open."""
    return bag_slot - STORAGE.start + len(own_slots(view)) if view.world.window else bag_slot


def click(view: View, clicks: Sequence[Click]) -> Run[None]:
    """Sends the clicks, and returns once the server has stated the result."""
    window = view.world.window.id if view.world.window else 0
    listings = view.world.listings + len(clicks)
    fixed = {"windowId": window, **_UNPREDICTED}
    packets: list[Packet] = [
        ("window_click", {"slot": c.slot, "mouseButton": c.button, "mode": c.mode, **fixed})
        for c in clicks
    ]
    packets.append(_BARRIER)
    for start in range(0, len(packets), _CLICKS_PER_TICK):
        yield Act(packets=tuple(packets[start : start + _CLICKS_PER_TICK]))

    def answered() -> bool:
        world = view.world
        return world.statistics >= view.sent.barriers or (
            bool(clicks) and world.listings >= listings
        )

    if not (yield from until(answered, ANSWER_TICKS)):
        raise Blocked("window.silent")
    if window and view.world.window is None:
        raise Blocked("window.closed")


def closing(view: View) -> Packet:
    """Closing also sends the cursor and the crafting grid back to the bag."""
    return "close_window", {"windowId": view.world.window.id if view.world.window else 0}


def close(view: View) -> Run[None]:
    yield Act(packets=(closing(view),))


def catch_up(view: View) -> Run[None]:
    """Closes any window, and waits until everything sent so far has had its effect."""
    # Twice, because a window that was being opened shows only after the first round.
    for _ in range(2):
        yield Act(packets=(closing(view), _BARRIER))
        yield from until(lambda: view.world.statistics >= view.sent.barriers, ANSWER_TICKS // 4)
    yield Act()


def spread(source: int, held: int, targets: Sequence[tuple[int, int]]) -> list[Click]:
    """Lifts the `held` items in `source`, leaves each target its amount, and puts the rest back."""
    clicks = [Click(source)]
    for slot, amount in targets:
        clicks += [Click(slot)] if amount == held else [Click(slot, 1)] * amount
        held -= amount
    return [*clicks, Click(source)] if held else clicks


def deal(
    view: View, item: str, targets: Sequence[tuple[int, int]], used: dict[int, int]
) -> list[Click]:
    """Clicks that leave each target slot its amount of `item`. `used` tracks the bag's slots."""
    clicks: list[Click] = []
    left = list(targets)
    for slot, stack in sorted(view.world.bag.stored(), key=lambda at: bool(at[1].components)):
        held = spare = stack.count - used.get(slot, 0)
        if stack.name != item or not held or not left:
            continue
        served = []
        while left and spare:
            target, amount = left.pop(0)
            served.append((target, min(amount, spare)))
            if amount > spare:
                left.insert(0, (target, amount - spare))
            spare -= served[-1][1]
        used[slot] = stack.count - spare
        clicks += spread(window_slot(view, slot), held, served)
    return clicks


def room_for(view: View, stack: Stack, slots: Slots | None = None) -> dict[int, int]:
    """How many more of it each slot takes, part-filled slots first. By default, of the bag."""
    size = view.game.stack_size(stack.name)
    numbered = enumerate(slots) if slots else ((s, view.world.bag.slots[s]) for s in STORAGE)
    room = {
        slot: size - there.count if there else size
        for slot, there in sorted(numbered, key=lambda at: at[1] is None)
        if there is None or there.stacks_with(stack)
    }
    return {slot: space for slot, space in room.items() if space > 0}


def matcher(view: View, name: str | None, pick: str | None = None) -> Callable[[Stack], bool]:
    names = items_named(view.game, name) if name else None
    return lambda s: (names is None or s.name in names) and (not pick or picked(view.game, s, pick))


def carried_stacks(view: View, name: str, pick: str | None = None) -> list[tuple[int, Stack]]:
    """The bag's stacks that match; never none."""
    kind = [(slot, s) for slot, s in view.world.bag.stored() if matcher(view, name)(s)]
    if not kind:
        raise Blocked("bag.none", item=name)
    chosen = [(slot, stack) for slot, stack in kind if matcher(view, name, pick)(stack)]
    if not chosen:
        raise Blocked(
            "bag.no_pick", pick=pick, labels=[label_of(view.game, s) for _, s in kind[:8]]
        )
    return chosen


def hold(view: View, slot: int) -> Run[None]:
    """Brings a storage slot's stack, or its emptiness, to the main hand."""
    bag = view.world.bag
    wanted, button = bag.slots[slot], slot - HOTBAR.start
    if slot not in HOTBAR:
        free = [place - HOTBAR.start for place in HOTBAR if bag.slots[place] is None]
        # With the hotbar full, taking turns lets a pickaxe and a block both stay on it.
        button = free[0] if free and wanted else (bag.held + 1) % len(HOTBAR)
        yield from click(view, [swap(slot, button)])
        arrived = view.world.bag.slots[HOTBAR.start + button]
        if wanted and (arrived is None or arrived.name != wanted.name):
            raise Blocked("bag.not_moved", item=wanted.name)
    if button != view.world.bag.held:
        yield Act(packets=(("held_item_slot", {"slotId": button}),))
