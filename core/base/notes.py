"""What happened, as data. Only narration turns a note into words."""

from typing import Any

from msgspec import Struct


class Note(Struct, frozen=True, array_like=True):
    """One statement: the key of a sentence in the catalogues, and the values that fill it.

    Values are plain data, so a stored note reads the same on a later release and in any language.
    """

    key: str
    values: dict[str, Any] = {}


def note(key: str, /, **values: Any) -> Note:
    return Note(key, values)
