"""Paletted containers: the blocks, or the biomes, of one 16-block cube."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from blockwright.core.game.flags import STATE_IDS, UNKNOWN
from blockwright.core.game.kernel import checked_kernel, kernel
from blockwright.core.wire.errors import BadData
from blockwright.core.wire.varints import read_varint, varint

BLOCKS, BIOMES = 4096, 64
# For each size: the narrowest width, and the widest that still has a palette.
_WIDTHS = {BLOCKS: (4, 8), BIOMES: (1, 3)}
Ids = NDArray[np.uint16]


@checked_kernel
def _unpack(raw: NDArray[np.uint8], bits: int, palette: Ids, out: Ids) -> None:
    mask = (1 << bits) - 1
    direct, done, at = len(palette) == 0, 0, 0
    while done < len(out):
        word = 0
        for byte in range(8):
            word = word << 8 | raw[at + byte]
        at += 8
        for _ in range(min(64 // bits, len(out) - done)):
            value = word & mask
            word >>= bits
            if not direct:
                value = palette[value] if value < len(palette) else UNKNOWN
            out[done] = value
            done += 1


@kernel
def _pack(values: Ids, bits: int, palette: Ids, out: NDArray[np.int64]) -> None:
    per_word, previous, index = 64 // bits, -1, 0
    for at in range(len(values)):
        if values[at] != previous:
            previous = index = values[at]
            for place in range(len(palette)):
                if palette[place] == previous:
                    index = place
        out[at // per_word] |= np.int64(index) << (at % per_word * bits)


def _words(size: int, bits: int) -> int:
    return -(-size // (64 // bits))


class Section:
    """Immutable. It stays packed as it came until someone asks for `values`.

    `palette` holds every id in the section, and may hold more; check it before scanning.
    Values are indexed by y * 256 + z * 16 + x, and biomes likewise in steps of four blocks.
    """

    __slots__ = ("_bits", "_raw", "_values", "palette", "size")

    def __init__(
        self,
        palette: tuple[int, ...],
        size: int = BLOCKS,
        *,
        values: Ids | None = None,
        bits: int = 0,
        raw: bytes | None = None,
    ) -> None:
        self.palette, self.size = palette, size
        self._values, self._bits, self._raw = values, bits, raw
        if values is not None:
            values.flags.writeable = False

    @staticmethod
    def of(values: Ids) -> "Section":
        """Takes over `values`, which has 4096 or 64 entries."""
        flat = values.reshape(-1)
        palette = tuple(np.flatnonzero(np.bincount(flat)).tolist())
        if len(palette) == 1:
            return uniform(palette[0], flat.size)
        return Section(palette, flat.size, values=flat)

    @property
    def values(self) -> Ids:
        if self._values is None:
            if self._raw is None:
                values = np.full(self.size, self.palette[0], np.uint16)
            else:
                values = np.empty(self.size, np.uint16)
                raw = np.frombuffer(self._raw, np.uint8)
                _unpack(raw, self._bits, np.array(self.palette, np.uint16), values)
            values.flags.writeable = False
            self._values = values
        return self._values

    def with_values(self, changes: dict[int, int]) -> "Section":
        values = self.values.copy()
        for index, value in changes.items():
            values[index] = value
        palette = tuple(dict.fromkeys((*self.palette, *changes.values())))
        # A palette only grows by changes, so it is rebuilt before it slows every search.
        return (
            Section.of(values) if len(palette) > 64 else Section(palette, self.size, values=values)
        )

    def encode(self, direct_bits: int = 16) -> bytes:
        """The container as the protocol writes it. `direct_bits` is the registry's width."""
        if len(self.palette) == 1:
            return b"\0" + varint(self.palette[0]) + b"\0"
        narrowest, widest = _WIDTHS[self.size]
        bits, raw, palette = self._bits, self._raw, self.palette
        if raw is None:
            bits = max(narrowest, (len(palette) - 1).bit_length())
            if bits > widest:
                bits, palette = direct_bits, ()
            words = np.zeros(_words(self.size, bits), np.int64)
            _pack(self.values, bits, np.array(palette, np.uint16), words)
            raw = words.astype(">i8").tobytes()
        listed = b"".join(map(varint, (len(palette), *palette))) if palette else b""
        return bytes((bits,)) + listed + varint(len(raw) // 8) + raw


@cache
def uniform(value: int, size: int = BLOCKS) -> Section:
    return Section((value,), size)


def unpacked(raw: bytes, bits: int, palette: tuple[int, ...], size: int) -> Ids:
    """Values packed `bits` wide into big-endian longs; with no palette they are the ids."""
    if len(raw) < _words(size, bits) * 8:
        raise BadData(f"{len(raw)} bytes cannot hold {size} values of {bits} bits")
    values = np.empty(size, np.uint16)
    _unpack(np.frombuffer(raw, np.uint8), bits, np.array(palette, np.uint16), values)
    return values


def read_section(data: bytes, at: int, size: int) -> tuple[Section, int]:
    """Raises BadData, or IndexError if `data` is cut short."""
    narrowest, widest = _WIDTHS[size]
    bits, entries, at = data[at], 1, at + 1
    if bits > 16:
        raise BadData(f"a section is {bits} bits wide")
    if bits > widest:
        entries = 0
    elif bits:
        bits = max(bits, narrowest)
        entries, at = read_varint(data, at)
        if not 0 < entries <= 1 << bits:
            raise BadData(f"a {bits}-bit palette has {entries} entries")
    palette = []
    for _ in range(entries):
        value = data[at]
        if value < 0x80:
            at += 1
        else:
            value, at = read_varint(data, at)
        palette.append(value if 0 <= value < STATE_IDS - 1 else UNKNOWN)
    words, at = (0, at + 1) if data[at] == 0 else read_varint(data, at)
    end = at + words * 8
    if not at <= end <= len(data):
        raise IndexError
    if entries == 1:
        return uniform(palette[0], size), end
    if words < _words(size, bits):
        raise BadData(f"{words} longs cannot hold {size} values of {bits} bits")
    if not entries:
        # No id from the network may pass for UNLOADED.
        return Section.of(np.minimum(unpacked(data[at:end], bits, (), size), UNKNOWN)), end
    return Section(tuple(palette), size, bits=bits, raw=data[at:end]), end
