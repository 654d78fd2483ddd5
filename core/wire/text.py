"""Text components as plain text."""

import json
import re
from collections.abc import Mapping
from typing import Any

from blockwright.core.wire import nbt

_PLACEHOLDER = re.compile(r"%(?:(\d{1,3})\$)?([s%])")
_FORMATTING = re.compile("§.?", re.DOTALL)
_DEPTH, _CHARACTERS = 32, 4096


def component(text: str) -> bytes:
    return nbt.dump(text)


def plain(value: Any, translations: Mapping[str, str] | None = None) -> str:
    """The words of a parsed NBT or JSON component. An unknown key is shown with its arguments."""
    return _FORMATTING.sub("", _plain(value, translations or {}, _DEPTH))


def _plain(value: Any, translations: Mapping[str, str], depth: int) -> str:
    if value is None or depth == 0:
        return ""
    if isinstance(value, list):
        return "".join(_plain(part, translations, depth - 1) for part in value)[:_CHARACTERS]
    if not isinstance(value, dict):
        return str(value)[:_CHARACTERS]
    if "translate" in value:
        own = _translated(value, translations, depth)
    else:
        # A list of mixed kinds wraps its plain strings under an empty key.
        own = _plain(
            value.get("text", value.get("", value.get("keybind"))), translations, depth - 1
        )
    return (own + _plain(value.get("extra"), translations, depth - 1))[:_CHARACTERS]


def _translated(value: dict[str, Any], translations: Mapping[str, str], depth: int) -> str:
    key, given = str(value["translate"]), value.get("with")
    given = given if isinstance(given, list) else []
    arguments = [_plain(argument, translations, depth - 1) for argument in given]
    template = translations.get(key, value.get("fallback"))
    if not isinstance(template, str):
        return f"{key} ({', '.join(arguments)})" if arguments else key
    in_order = iter(arguments)

    def fill(match: re.Match[str]) -> str:
        if match[2] == "%":
            return "%"
        if match[1] is None:
            return next(in_order, "")
        return arguments[int(match[1]) - 1] if 0 < int(match[1]) <= len(arguments) else ""

    return _PLACEHOLDER.sub(fill, template[:_CHARACTERS])


def stored_plain(value: Any) -> str:
    """The words of a component as a block entity stores it: as JSON, in an NBT string."""
    try:
        return plain(json.loads(value))
    except (ValueError, TypeError, RecursionError):
        return plain(value)
