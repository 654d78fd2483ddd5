"""setblock and fill."""

from collections.abc import Callable
from typing import Any

from blockwright.core.game import flags
from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import Cell, cells_between, contains, corners, shifted, volume
from blockwright.core.rules.digging import harvest_tools
from blockwright.core.rules.drops import drops
from blockwright.core.sandbox import blocks, signs, windows
from blockwright.core.sandbox.commands.call import NOT_LOADED, Call
from blockwright.core.sandbox.commands.reader import Refusal, nbt_matches
from blockwright.core.sandbox.commands.stacks import stack_from_data
from blockwright.core.sandbox.commands.views import block_data
from blockwright.core.sandbox.draft import Draft, chunk_of
from blockwright.core.sandbox.spawning import pop, spill
from blockwright.core.sandbox.state import Slots

_UNKNOWN = "Unknown block type '{}'"
# Commands load the columns that they name, up to this many. Vanilla refuses any that is unloaded.
_LOADED_AT_ONCE = 256
_FILL_CEILING = 2**20


def _properties(call: Call, block: str | None) -> dict[str, str]:
    chosen, known = {}, dict(call.game.blocks[block].properties) if block else {}
    for _ in call.entries("[", "]"):
        start, key = call.at, call.string()
        if block and key not in known:
            raise call.fault(f"Block minecraft:{block} does not have property '{key}'", start)
        call.expect("=")
        start, chosen[key] = call.at, call.string()
        if block and chosen[key] not in known[key]:
            complaint = (
                f"Block minecraft:{block} does not accept '{chosen[key]}' for {key} property"
            )
            raise call.fault(complaint, start)
    return chosen


def block_predicate(call: Call) -> Callable[[Cell], bool]:
    game, draft, block = call.game, call.draft, None
    if call.skip("#"):
        names = game.block_tags[call.known_name(game.block_tags, "Unknown block tag '{}'")]
    else:
        block = call.known_name(game.blocks, _UNKNOWN)
        names = frozenset([block])
    wanted, pattern = _properties(call, block), call.compound()
    call.gap()
    states = {s for s in game.states(names) if wanted.items() <= game.properties(s).items()}
    return lambda cell: (
        draft.state(cell) in states
        and (not pattern or nbt_matches(pattern, block_data(draft, cell)))
    )


class _Block:
    """A block argument: its state, and the sign text or contents that its NBT gives it."""

    def __init__(self, call: Call) -> None:
        name = call.known_name(call.game.blocks, _UNKNOWN)
        self.state = call.game.state(name, **_properties(call, name))
        data = call.compound()
        call.gap()
        self.sign: bytes | None = None
        self.contents: Slots = ()
        if data and name.endswith("_sign"):
            try:
                self.sign = signs.merged(None, data)
            except ValueError as fault:
                raise Refusal(f"Invalid sign: {fault}") from None
        elif "Items" in data and (size := windows.container_size(name)):
            self.contents = _contents(call, data["Items"], size)

    def furnish(self, draft: Draft, cells: list[Cell]) -> None:
        if self.sign:
            columns = draft.terrain.columns
            kinds = {cell: columns[chunk_of(cell)].block_entities[cell][0] for cell in cells}
            blocks.set_block_entities(draft, {c: (kind, self.sign) for c, kind in kinds.items()})
        for cell in cells if self.contents else ():
            windows.store(draft, cell, self.contents)


def _contents(call: Call, listed: Any, size: int) -> Slots:
    slots: list[Stack | None] = [None] * size
    for entry in listed if isinstance(listed, list) else [listed]:
        stack, slot = stack_from_data(call.game, entry), entry.get("Slot", 0)
        if not isinstance(slot, int) or not 0 <= slot < size:
            raise Refusal(f"The target does not have slot {slot}")
        slots[slot] = stack
    return tuple(slots)


def _set(draft: Draft, block: _Block, wanted: dict[Cell, int], *, destroy: bool) -> int:
    """Returns how many blocks changed. Replacing a container deletes what it held."""
    for cell in wanted:
        held = blocks.take_contents(draft, cell)
        if destroy:
            spill(draft, cell, held)
            pop(draft, cell, _loot(draft, cell))
    changed = sum(draft.state(cell) != state for cell, state in wanted.items())
    blocks.change(draft, wanted.items())
    block.furnish(draft, [cell for cell in wanted if draft.state(cell) == block.state])
    return len(wanted) if block.sign or block.contents else changed


def _loot(draft: Draft, cell: Cell) -> list[Stack]:
    """A command needs no proper tool, so the block drops as if it had one."""
    state = draft.state(cell)
    tools = harvest_tools(draft.game, state)
    return drops(draft.game, state, Stack(tools[0]) if tools else None, draft.roll)


def setblock(call: Call) -> str:
    cell, block = call.cell(), _Block(call)
    mode = call.choice(("destroy", "keep", "replace"), "replace")
    call.end()
    allowed, destroy = mode != "keep" or call.draft.has(cell, flags.AIR), mode == "destroy"
    if not allowed or not (
        _set(call.draft, block, {cell: block.state}, destroy=destroy) or destroy
    ):
        raise Refusal("Could not set the block")
    return "Changed the block at {}, {}, {}".format(*cell)


def fill(call: Call) -> str:
    draft, (low, high), block = call.draft, corners(call.cell(), call.cell()), _Block(call)
    mode = call.choice(("destroy", "hollow", "keep", "outline", "replace"), "replace")
    only = block_predicate(call) if mode == "replace" and call.more else None
    call.end()
    size = volume(low, high)
    limit = min(draft.level.rules["commandModificationBlockLimit"], _FILL_CEILING)
    if size > limit:
        raise Refusal(f"Too many blocks in the specified area (maximum {limit}, specified {size})")
    (x0, z0), (x1, z1) = chunk_of(low), chunk_of(high)
    keys = [(x, z) for x in range(x0, x1 + 1) for z in range(z0, z1 + 1)]
    if sum(key not in draft.terrain.columns for key in keys) <= _LOADED_AT_ONCE:
        draft.load(keys)
    if not all(key in draft.terrain.columns for key in keys):
        raise Refusal(NOT_LOADED)

    core, wanted = (shifted(low, (1, 1, 1)), shifted(high, (-1, -1, -1))), {}
    for cell in cells_between(low, high):
        if mode in ("hollow", "outline") and contains(*core, cell):
            if mode == "hollow":
                wanted[cell] = draft.terrain.air
        elif (only is None or only(cell)) and (mode != "keep" or draft.has(cell, flags.AIR)):
            wanted[cell] = block.state
    count = _set(draft, block, wanted, destroy=mode == "destroy")
    if not count:
        raise Refusal("No blocks were filled")
    return f"Successfully filled {count} block(s)"
