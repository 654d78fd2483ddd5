"""NBT. Packets keep it as raw bytes, which are parsed only when someone wants the contents.

Compounds are dicts, lists are lists, and plain `int` and `float` are the Int and Double tags. The
other tags are subclasses, so that a value is written back as it was read.
"""

import struct
from typing import Any

from blockwright.core.base.limits import NBT_DEPTH
from blockwright.core.wire.errors import BadData


class Byte(int):
    pass


class Short(int):
    pass


class Long(int):
    pass


class Float(float):
    pass


class IntArray(bytes):
    """Big-endian 32-bit values, left packed."""


class LongArray(bytes):
    """Big-endian 64-bit values, left packed."""


_END, _STRING, _LIST, _COMPOUND = 0, 8, 9, 10
_NUMBERS: dict[int, tuple[type, struct.Struct]] = {
    1: (Byte, struct.Struct(">b")),
    2: (Short, struct.Struct(">h")),
    3: (int, struct.Struct(">i")),
    4: (Long, struct.Struct(">q")),
    5: (Float, struct.Struct(">f")),
    6: (float, struct.Struct(">d")),
}
_ARRAYS: dict[int, tuple[type, int]] = {7: (bytes, 1), 11: (IntArray, 4), 12: (LongArray, 8)}
_TAGS: dict[type, int] = {
    **{kind: tag for tag, (kind, _) in (_NUMBERS | _ARRAYS).items()},
    bool: 1,
    str: _STRING,
    list: _LIST,
    dict: _COMPOUND,
}
_COUNT = struct.Struct(">i")


def parse(data: bytes, *, named: bool = False) -> Any:
    """The value of network NBT, or with `named`, of an unpacked file. None if it is empty."""
    return read(data, 0, named=named)[0]


def read(data: bytes, at: int, *, named: bool = False) -> tuple[Any, int]:
    try:
        tag = data[at]
        if tag == _END:
            return None, at + 1
        at = _read_string(data, at + 1)[1] if named else at + 1
        return _read(data, at, tag, 1)
    except (IndexError, struct.error):
        raise BadData("the NBT is cut short") from None


def _read_string(data: bytes, at: int) -> tuple[str, int]:
    end = at + 2 + (data[at] << 8 | data[at + 1])
    if end > len(data):
        raise IndexError
    raw = data[at + 2 : end]
    if raw.isascii():
        return raw.decode(), end
    # Java's modified UTF-8 spells NUL in two bytes, and each half of a surrogate pair in three.
    try:
        halves = raw.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        raise BadData("an NBT string is not modified UTF-8") from None
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), end


def _read(data: bytes, at: int, tag: int, depth: int) -> tuple[Any, int]:
    if tag == _STRING:
        return _read_string(data, at)
    if tag in _NUMBERS:
        kind, layout = _NUMBERS[tag]
        return kind(layout.unpack_from(data, at)[0]), at + layout.size
    if tag in _ARRAYS:
        kind, width = _ARRAYS[tag]
        end = at + 4 + _COUNT.unpack_from(data, at)[0] * width
        if not at + 4 <= end <= len(data):
            raise IndexError
        return kind(data[at + 4 : end]), end
    if depth > NBT_DEPTH:
        raise BadData(f"the NBT is nested more than {NBT_DEPTH} deep")
    if tag == _COMPOUND:
        entries = {}
        while (tag := data[at]) != _END:
            key, at = _read_string(data, at + 1)
            entries[key], at = _read(data, at, tag, depth + 1)
        return entries, at + 1
    if tag == _LIST:
        tag, count = data[at], _COUNT.unpack_from(data, at + 1)[0]
        at += 5
        values = []
        for _ in range(count):
            value, at = _read(data, at, tag, depth + 1)
            values.append(value)
        return values, at
    raise BadData(f"the NBT has an unknown tag, {tag}")


def dump(value: Any, *, named: bool = False) -> bytes:
    out = bytearray([_TAGS[type(value)]])
    if named:
        _write_string("", out)
    _write(value, out)
    return bytes(out)


def _write_string(text: str, out: bytearray) -> None:
    if not text.isascii():
        units = text.encode("utf-16-be", "surrogatepass")
        text = "".join(map(chr, struct.unpack(f">{len(units) // 2}H", units)))
    raw = text.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
    out += len(raw).to_bytes(2) + raw


def _write(value: Any, out: bytearray) -> None:
    tag = _TAGS[type(value)]
    if tag == _STRING:
        _write_string(value, out)
    elif tag in _NUMBERS:
        out += _NUMBERS[tag][1].pack(value)
    elif tag in _ARRAYS:
        out += _COUNT.pack(len(value) // _ARRAYS[tag][1]) + value
    elif tag == _LIST:
        if len({_TAGS[type(entry)] for entry in value}) > 1:
            raise TypeError("an NBT list holds one kind of tag")
        out.append(_TAGS[type(value[0])] if value else _END)
        out += _COUNT.pack(len(value))
        for entry in value:
            _write(entry, out)
    else:
        for key, entry in value.items():
            out.append(_TAGS[type(entry)])
            _write_string(key, out)
            _write(entry, out)
        out.append(_END)
