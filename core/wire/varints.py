"""Variable-length integers. Running past the end raises IndexError."""

from blockwright.core.wire.errors import BadData


def read_varint(data: bytes | bytearray, at: int, bits: int = 32) -> tuple[int, int]:
    value = shift = 0
    while shift < bits:
        byte = data[at]
        at += 1
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            if value >> (bits - 1):
                value &= (1 << bits) - 1
                value -= (value >> (bits - 1)) << bits
            return value, at
        shift += 7
    raise BadData("a variable-length integer does not end")


def varint(value: int, bits: int = 32) -> bytes:
    if 0 <= value < 0x80:
        return bytes((value,))
    if not -(1 << (bits - 1)) <= value < 1 << (bits - 1):
        raise OverflowError(f"{value} does not fit in {bits} bits")
    value &= (1 << bits) - 1
    out = bytearray()
    while value >= 0x80:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    out.append(value)
    return bytes(out)
