"""data get and list."""

import re
from typing import Any

from blockwright.core.sandbox.commands import selectors
from blockwright.core.sandbox.commands.call import Call, label
from blockwright.core.sandbox.commands.reader import Refusal, nbt_matches, printed
from blockwright.core.sandbox.commands.views import block_data, entity_data

_KEY = re.compile(r"""[ ."\[\]{}]""")


def list_players(call: Call) -> str:
    call.end()
    players, most = call.draft.players, call.draft.options.max_players
    return f"There are {len(players)} of a max of {most} players online: {', '.join(players)}"


def _elements(call: Call, values: list[Any]) -> list[Any]:
    """Follows [], [index] or [{pattern}]."""
    lists = [value for value in values if isinstance(value, list)]
    if call.next_is("{]"):
        pattern = call.compound()
        found = [e for entries in lists for e in entries if not pattern or nbt_matches(pattern, e)]
    else:
        index = int(call.bare_number("integer"))
        found = [entries[index] for entries in lists if -len(entries) <= index < len(entries)]
    if not call.skip("]"):
        raise call.fault("Expected ']'")
    return found


def follow_path(call: Call, root: Any) -> list[Any]:
    values = [root]
    while call.more and not call.next_is(" "):
        if call.skip("["):
            values = _elements(call, values)
        elif call.next_is("{"):
            pattern = call.compound()
            values = [value for value in values if nbt_matches(pattern, value)]
        else:
            quoted, text = call.next_is("\"'"), call.text[call.at :]
            key = call.string() if quoted else _KEY.split(text, maxsplit=1)[0]
            call.at += 0 if quoted else len(key)
            if not key:
                raise call.fault("Invalid NBT path element")
            values = [value[key] for value in values if isinstance(value, dict) and key in value]
        call.skip(".")
    call.gap()
    return values


def data_source(call: Call) -> tuple[dict[str, Any], str, str]:
    """The data, its kind and the name of its owner."""
    if call.choice(("block", "entity")) == "entity":
        target = selectors.entities(call, single=True)[0]
        return entity_data(call.draft, target), "entity", label(target)
    cell = call.cell()
    found = block_data(call.draft, cell)
    if found is None:
        raise Refusal("The target block is not a block entity")
    return found, "block", "{}, {}, {}".format(*cell)


def data(call: Call) -> str:
    call.choice(["get"])
    root, kind, owner = data_source(call)
    start, values = call.at, follow_path(call, root)
    path = call.text[start : call.at].strip()
    scale = call.number(-1e18, 1e18, "double") if call.more else None
    call.end()
    if not values:
        raise Refusal(f"Found no elements matching {path}")
    if len(values) > 1:
        raise Refusal("This argument accepts a single NBT value")
    if scale is None:
        return f"{owner} has the following {kind} data: {printed(values[0])}"
    if not isinstance(values[0], int | float):
        raise Refusal(f"Can't get {path}; only numeric tags are allowed")
    place = f"block {owner}" if kind == "block" else owner
    return f"{path} on {place} after scale factor of {scale:.2f} is {int(values[0] * scale // 1)}"
