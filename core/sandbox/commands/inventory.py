"""give, clear and item."""

from fnmatch import fnmatchcase

from blockwright.core.game.stacks import Stack
from blockwright.core.rules.menus import WORN_SLOTS, stack_limit
from blockwright.core.sandbox import bag, windows
from blockwright.core.sandbox.commands import selectors
from blockwright.core.sandbox.commands.call import Call, named, title
from blockwright.core.sandbox.commands.reader import Refusal
from blockwright.core.sandbox.commands.stacks import read_predicate, read_stack
from blockwright.core.sandbox.spawning import throw
from blockwright.core.sandbox.state import ARMOUR, GRID, HOTBAR, MAIN, OFF_HAND, Player
from blockwright.core.wire import nbt
from blockwright.core.wire.text import plain

_STACKS_AT_ONCE = 100
_HELD = -1
_PLAYER_SLOTS = {
    **{f"container.{index}": slot for index, slot in enumerate((*HOTBAR, *MAIN))},
    **{f"hotbar.{index}": slot for index, slot in enumerate(HOTBAR)},
    **{f"inventory.{index}": slot for index, slot in enumerate(MAIN)},
    **{f"armor.{part}": slot for part, slot in WORN_SLOTS.items() if slot in ARMOUR},
    "weapon": _HELD,
    "weapon.mainhand": _HELD,
    "weapon.offhand": OFF_HAND,
}
_SLOT_NAMES = (*_PLAYER_SLOTS, "contents")


def _shown(stack: Stack) -> str:
    name = stack.components.get("custom_name")
    return f"[{plain(nbt.parse(name)) if name else title(stack.name)}]"


def _sized(stack: Stack, count: int) -> Stack | None:
    return None if stack.name == "air" else stack.resized(count)


def give(call: Call) -> str:
    players, stack, count = selectors.players(call), read_stack(call), call.integer(1, default=1)
    call.end()
    limit = stack_limit(call.game, stack)
    if count > limit * _STACKS_AT_ONCE:
        raise Refusal(f"Can't give more than {limit * _STACKS_AT_ONCE} of {_shown(stack)}")
    for player in players:
        for left in range(count, 0, -limit):
            part = _sized(stack, min(left, limit))
            if part and (spare := bag.add(call.game, player, part)):
                throw(call.draft, player, spare, delay=0)
    return f"Gave {count} {_shown(stack)} to {named(players, 'players')}"


def clear(call: Call) -> str:
    players = selectors.players_or_self(call)
    matches = read_predicate(call) if call.more else lambda _: True
    most = call.integer(0, default=-1)
    call.end()
    total = 0
    for player in players:
        stacks, found = [*player.slots, player.cursor], 0
        for slot in (*HOTBAR, *MAIN, *ARMOUR, OFF_HAND, *GRID, -1):
            if (stack := stacks[slot]) and matches(stack):
                count = stack.count if most <= 0 else min(stack.count, most - found)
                stacks[slot] = stack.resized(stack.count - count) if most else stack
                found += count
        player.slots, player.cursor = tuple(stacks[:-1]), stacks[-1]
        windows.refresh_result(call.game, player)
        total += found
    who = named(players, "players", "player ")
    if not total:
        raise Refusal(f"No items were found on {who}")
    if most == 0:
        return f"Found {total} matching item(s) on {who}"
    return f"Removed {total} item(s) from {who}"


def slot_names(call: Call, *, wildcard: bool = False) -> list[str]:
    start, word = call.at, call.word()
    ranged = wildcard and word.endswith(".*")
    names = [name for name in _SLOT_NAMES if (fnmatchcase(name, word) if ranged else name == word)]
    if not names:
        raise call.fault(f"Unknown slot '{word}'", start)
    return names


def player_slots(player: Player, names: list[str]) -> list[int]:
    slots = (_PLAYER_SLOTS[name] for name in names if name in _PLAYER_SLOTS)
    return [player.hand if slot == _HELD else slot for slot in slots]


def container_slots(size: int, names: list[str]) -> list[int]:
    return [slot for slot in range(size) if f"container.{slot}" in names]


def _replacement(call: Call) -> tuple[list[str], Stack | None, str]:
    names = slot_names(call)
    call.choice(["with"])
    stack, count = read_stack(call), call.integer(1, 99, default=1)
    call.end()
    if count > (limit := stack_limit(call.game, stack)):
        raise Refusal(f"minecraft:{stack.name} can only stack up to {limit}")
    return names, _sized(stack, count), _shown(stack)


def item(call: Call) -> str:
    call.choice(["replace"])
    if call.choice(("block", "entity")) == "block":
        cell, (names, stack, shown) = call.cell(), _replacement(call)
        where, held = "{}, {}, {}".format(*cell), windows.contents(call.draft, cell)
        if not held:
            raise Refusal(f"Target position {where} is not a container")
        for slot in container_slots(len(held), names):
            windows.store(call.draft, cell, bag.with_slot(held, slot, stack))
            return f"Replaced a slot at {where} with {shown}"
        raise Refusal(f"The target does not have slot {names[0]}")
    targets, (names, stack, shown) = selectors.entities(call), _replacement(call)
    players = [t for t in targets if isinstance(t, Player) and player_slots(t, names)]
    if not players:
        raise Refusal(f"No targets accepted item {shown} into slot {names[0]}")
    for player in players:
        bag.put(player, player_slots(player, names)[0], stack)
    return f"Replaced a slot on {named(players, 'entities')} with {shown}"
