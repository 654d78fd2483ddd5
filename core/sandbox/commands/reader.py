"""Reads the words, numbers and NBT of a command."""

import math
import re
import struct
from collections.abc import Collection, Iterator
from typing import Any

from blockwright.core.wire import nbt

UNKNOWN_COMMAND = "Unknown or incomplete command, see below for error"
BAD_ARGUMENT = "Incorrect argument for command"
LARGEST = 2**31 - 1
_DEPTH, _LONGEST_STRING = 64, 10_000
_BARE = re.compile(r"[\w.+-]*", re.ASCII)
_NAME = re.compile(r"[a-z0-9_:/.-]*")
_NUMBER = re.compile(r"[0-9.-]{0,40}")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'""", re.DOTALL)
_WHOLE = re.compile(r"([-+]?\d{1,19})([bsl]?)", re.IGNORECASE)
_FRACTION = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([fd]?)", re.IGNORECASE)
_WHOLE_TAGS = {"b": (nbt.Byte, 8), "s": (nbt.Short, 16), "": (int, 32), "l": (nbt.Long, 64)}
_ARRAYS = {"B": (bytes, "b"), "I": (nbt.IntArray, "i"), "L": (nbt.LongArray, "q")}


class Refusal(Exception):
    """The command failed, and this is the reply."""


class Reader:
    """Methods that read a whole argument also step over the space after it."""

    def __init__(self, text: str, at: int = 0) -> None:
        self.text, self.at = text, at

    @property
    def more(self) -> bool:
        return self.at < len(self.text)

    def fault(self, message: str, at: int | None = None) -> Refusal:
        start = max((self.at if at is None else at) - 10, 0)
        return Refusal(f"{message}\n{'...' * bool(start)}{self.text[start:]}<--[HERE]")

    def next_is(self, characters: str) -> bool:
        return self.more and self.text[self.at] in characters

    def skip(self, character: str) -> bool:
        found = self.next_is(character)
        self.at += found
        return found

    def spaces(self) -> None:
        while self.skip(" "):
            pass

    def expect(self, character: str) -> None:
        self.spaces()
        if not self.skip(character):
            raise self.fault(f"Expected '{character}'")
        self.spaces()

    def match(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found[0] if found else ""

    def begin(self) -> int:
        if not self.more:
            raise self.fault(UNKNOWN_COMMAND)
        return self.at

    def gap(self) -> None:
        if self.more and not self.skip(" "):
            raise self.fault("Expected whitespace to end one argument, but found trailing data")

    def end(self) -> None:
        if self.more:
            raise self.fault(BAD_ARGUMENT)

    def word(self) -> str:
        start = self.begin()
        word = self.text[start:].partition(" ")[0]
        self.at += len(word)
        self.gap()
        return word

    def rest(self) -> str:
        start, self.at = self.begin(), len(self.text)
        return self.text[start:]

    def choice(self, words: Collection[str], default: str | None = None) -> str:
        if default is not None and not self.more:
            return default
        start, word = self.at, self.word()
        if word not in words:
            raise self.fault(BAD_ARGUMENT, start)
        return word

    def literal(self, word: str) -> bool:
        return self.text[self.at :].partition(" ")[0] == word and bool(self.word())

    def bare_number(self, kind: str = "double") -> float:
        start, digits = self.at, self.match(_NUMBER)
        if not digits:
            raise self.fault(f"Expected {kind}")
        try:
            return int(digits) if kind == "integer" else float(digits)
        except ValueError:
            raise self.fault(f"Invalid {kind} '{digits}'", start) from None

    def number(self, low: float, high: float = LARGEST, kind: str = "float") -> float:
        start, value = self.begin(), self.bare_number(kind)
        if not low <= value <= high:
            bound = f"less than {low}" if value < low else f"more than {high}"
            raise self.fault(f"{kind.title()} must not be {bound}, found {value}", start)
        self.gap()
        return value

    def integer(self, low: int = -LARGEST, high: int = LARGEST, default: int | None = None) -> int:
        if default is not None and not self.more:
            return default
        return int(self.number(low, high, "integer"))

    def boolean(self) -> bool:
        start, word = self.at, self.word()
        if word not in ("true", "false"):
            raise self.fault(
                f"Invalid boolean, expected 'true' or 'false' but found '{word}'", start
            )
        return word == "true"

    def bare_name(self) -> str:
        return self.match(_NAME).removeprefix("minecraft:")

    def known_name(self, known: Collection[str], complaint: str) -> str:
        """`complaint` has {} for the name."""
        start, name = self.begin(), self.bare_name()
        if name not in known:
            raise self.fault(complaint.format(name if ":" in name else f"minecraft:{name}"), start)
        return name

    def string(self) -> str:
        if not self.next_is("\"'"):
            return self.match(_BARE)
        quoted = self.match(_QUOTED)
        if not quoted:
            raise self.fault("Unclosed quoted string")
        if len(quoted) > _LONGEST_STRING:
            raise Refusal(f"A string has at most {_LONGEST_STRING} characters")
        return re.sub(r"\\(.)", r"\1", quoted[1:-1])

    def entries(self, opening: str, closing: str) -> Iterator[None]:
        """Stops at each entry of a bracketed list, if one comes next."""
        if not self.skip(opening):
            return
        self.spaces()
        while not self.skip(closing):
            yield
            self.spaces()
            if not self.next_is(closing):
                self.expect("," if self.next_is(",") else closing)

    def compound(self, depth: int = 0) -> dict[str, Any]:
        """Empty if none comes next."""
        values = {}
        for _ in self.entries("{", "}"):
            key = self.string()
            if not key or len(key) > _LONGEST_STRING:
                raise self.fault("Expected key")
            self.expect(":")
            values[key] = self.value(depth + 1)
        return values

    def value(self, depth: int = 0) -> Any:
        if depth > _DEPTH:
            raise Refusal(f"NBT is nested at most {_DEPTH} deep")
        if self.next_is("{"):
            return self.compound(depth)
        if self.next_is("["):
            return self._list(depth)
        if self.next_is("\"'"):
            return self.string()
        word = self.string()
        if not word or len(word) > _LONGEST_STRING:
            raise self.fault("Expected value")
        return _scalar(word)

    def _list(self, depth: int) -> Any:
        start, array = self.at, _ARRAYS.get(self.text[self.at + 1 : self.at + 3].removesuffix(";"))
        self.at += 2 if array else 0
        values = [self.value(depth + 1) for _ in self.entries(";" if array else "[", "]")]
        if len(set(map(type, values))) > 1:
            raise self.fault("A list holds one kind of value", start)
        try:
            return array[0](struct.pack(f">{len(values)}{array[1]}", *values)) if array else values
        except struct.error:
            raise self.fault("An array holds whole numbers of its own size", start) from None


def _scalar(word: str) -> Any:
    if word in ("true", "false"):
        return nbt.Byte(word == "true")
    if whole := _WHOLE.fullmatch(word):
        kind, bits = _WHOLE_TAGS[whole[2].lower()]
        return kind(whole[1]) if -(2 ** (bits - 1)) <= int(whole[1]) < 2 ** (bits - 1) else word
    if (fraction := _FRACTION.fullmatch(word)) and math.fabs(float(fraction[1])) < 1e38:
        return (nbt.Float if fraction[2].lower() == "f" else float)(fraction[1])
    return word


def printed(value: Any) -> str:
    """A value as `data get` shows it."""
    if isinstance(value, dict):
        keys = (key if _BARE.fullmatch(key) else printed(key) for key in value)
        pairs = (f"{key}: {printed(v)}" for key, v in zip(keys, value.values(), strict=True))
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(printed, value)) + "]"
    if isinstance(value, str):
        quote = "'" if '"' in value.partition("'")[0] else '"'
        return quote + value.replace("\\", "\\\\").replace(quote, f"\\{quote}") + quote
    for letter, (kind, code) in _ARRAYS.items():
        if type(value) is kind:
            numbers = (str(number) for (number,) in struct.iter_unpack(f">{code}", value))
            return f"[{letter}; {', '.join(numbers)}]"
    suffixes = {nbt.Byte: "b", nbt.Short: "s", nbt.Long: "L", nbt.Float: "f", float: "d"}
    return f"{value}{suffixes.get(type(value), '')}"


def nbt_matches(pattern: Any, value: Any) -> bool:
    if isinstance(pattern, dict) and isinstance(value, dict):
        return all(key in value and nbt_matches(part, value[key]) for key, part in pattern.items())
    if isinstance(pattern, list) and isinstance(value, list) and pattern:
        return all(any(nbt_matches(part, entry) for entry in value) for part in pattern)
    return type(pattern) is type(value) and bool(pattern == value)
