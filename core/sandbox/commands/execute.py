"""execute: as, at, positioned, if, unless and run."""

from collections.abc import Callable

from msgspec.structs import replace

from blockwright.core.game.stacks import Stack
from blockwright.core.sandbox import windows
from blockwright.core.sandbox.commands import inventory, selectors
from blockwright.core.sandbox.commands.building import block_predicate
from blockwright.core.sandbox.commands.call import Call, Source, label
from blockwright.core.sandbox.commands.queries import data_source, follow_path
from blockwright.core.sandbox.commands.reader import Refusal
from blockwright.core.sandbox.commands.stacks import read_predicate
from blockwright.core.sandbox.state import Player

_MOST_BRANCHES = 65536


def execute(call: Call, run: Callable[[Call], str]) -> str:
    """Follows each branch in turn. It succeeds if any of them does."""
    branches, lines, success = [(call.source, call.at)], [], False
    for _ in range(_MOST_BRANCHES):
        if not branches:
            break
        source, at = branches.pop()
        branch = Call(call.draft, source, call.text, at)
        try:
            outcome = _step(branch, run)
        except Refusal as refusal:
            lines.append(str(refusal))
            continue
        if isinstance(outcome, str):
            lines.append(outcome)
            success = True
        else:
            branches += ((source, branch.at) for source in reversed(outcome))
    if branches:
        raise Refusal(f"Maximum number of contexts ({_MOST_BRANCHES}) reached")
    if not success:
        raise Refusal("\n".join(dict.fromkeys(lines)))
    return "\n".join(filter(None, lines))


def _step(call: Call, run: Callable[[Call], str]) -> str | list[Source]:
    """The reply that ends a branch, or the sources with which it goes on."""
    source, word = call.source, call.choice(("as", "at", "if", "positioned", "run", "unless"))
    if word == "run":
        return [source] if call.literal("execute") else run(call)
    if word == "as":
        return [replace(source, name=label(t), entity=t.id) for t in selectors.matching(call)]
    if word == "at":
        targets = selectors.matching(call)
        return [replace(source, position=t.position, yaw=t.yaw, pitch=t.pitch) for t in targets]
    if word == "positioned":
        return [replace(source, position=call.point())]
    kind = call.choice(("block", "data", "entity", "items"))
    count = _count(call, kind)
    passed = bool(count) == (word == "if")
    if call.more:
        return [source] if passed else []
    detail = f", count: {count}" if count and kind != "block" else ""
    if not passed:
        raise Refusal(f"Test failed{detail}")
    return f"Test passed{detail}"


def _count(call: Call, kind: str) -> int:
    if kind == "block":
        cell = call.cell()
        return block_predicate(call)(cell)
    if kind == "entity":
        return len(selectors.matching(call))
    if kind == "data":
        root = data_source(call)[0]
        call.begin()
        return len(follow_path(call, root))
    stacks, matches = _stacks(call), read_predicate(call)
    return sum(stack.count for stack in stacks if stack and matches(stack))


def _stacks(call: Call) -> list[Stack | None]:
    if call.choice(("block", "entity")) == "block":
        cell, names = call.cell(), inventory.slot_names(call, wildcard=True)
        held = windows.contents(call.draft, cell)
        if not held:
            raise Refusal("Source position {}, {}, {} is not a container".format(*cell))
        return [held[slot] for slot in inventory.container_slots(len(held), names)]
    targets, names = selectors.entities(call), inventory.slot_names(call, wildcard=True)
    stacks: list[Stack | None] = []
    for target in targets:
        if isinstance(target, Player):
            stacks += (target.slots[slot] for slot in inventory.player_slots(target, names))
        elif "contents" in names or "container.0" in names:
            stacks.append(target.stack)
    return stacks
