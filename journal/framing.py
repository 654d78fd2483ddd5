"""The envelope of every file that the journal writes: a header, then checksummed frames.

    file header   magic (8 bytes), format version (4), CRC of those (4)
    frame header  body length (4), sequence number (8), CRC of the body (4), CRC of those (4)

The frame header has its own CRC because a flipped length would otherwise pass for a torn tail.
"""

import struct
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from blockwright.journal.errors import Damaged, NewerFormat

FORMAT = 1
_MAGIC = b"BWRIGHT\n"
_FILE, _FRAME, _CRC = struct.Struct(">8sI"), struct.Struct(">IQI"), struct.Struct(">I")
FILE_HEADER_BYTES = _FILE.size + _CRC.size
FRAME_HEADER_BYTES = _FRAME.size + _CRC.size


class Frame(NamedTuple):
    sequence: int
    offset: int
    body: bytes


class Scan(NamedTuple):
    frames: list[Frame]
    # Where the last whole frame ends, and the unfinished bytes after it.
    end: int
    torn: bytes


def _sealed(header: bytes) -> bytes:
    return header + _CRC.pack(crc32(header))


def _is_sealed(header: bytes) -> bool:
    return header == _sealed(header[: -_CRC.size])


def file_header(version: int = FORMAT) -> bytes:
    return _sealed(_FILE.pack(_MAGIC, version))


def frame(sequence: int, body: bytes) -> bytes:
    return _sealed(_FRAME.pack(len(body), sequence, crc32(body))) + body


def check_header(path: Path, data: bytes) -> None:
    header = data[:FILE_HEADER_BYTES]
    if file_header().startswith(header):
        return
    if not header.startswith(_MAGIC):
        raise Damaged(path, 0, "it does not begin as a Blockwright file does")
    if len(header) < FILE_HEADER_BYTES or not _is_sealed(header):
        raise Damaged(path, 0, "the file header fails its checksum")
    version = _FILE.unpack_from(header)[1]
    if version > FORMAT:
        raise NewerFormat(path, version, FORMAT)
    raise Damaged(path, 0, f"there is no format {version}")


def scan(path: Path, data: bytes, first: int) -> Scan:
    """The frames in `data`, which must be numbered from `first`."""
    check_header(path, data)
    if len(data) < FILE_HEADER_BYTES:
        return Scan([], 0, data)
    frames: list[Frame] = []
    at = FILE_HEADER_BYTES
    while (start := at + FRAME_HEADER_BYTES) <= len(data):
        if not _is_sealed(data[at:start]):
            # After a power cut a file can be longer than what reached the disk, padded with zeros.
            if not data[at:].strip(b"\0"):
                break
            raise Damaged(path, at, "a batch header fails its checksum")
        length, sequence, checksum = _FRAME.unpack_from(data, at)
        if sequence != first + len(frames):
            raise Damaged(path, at, f"batch {sequence} is where {first + len(frames)} belongs")
        body = data[start : start + length]
        if len(body) < length:
            break
        if crc32(body) != checksum:
            raise Damaged(path, at, f"batch {sequence} fails its checksum")
        frames.append(Frame(sequence, at, body))
        at = start + length
    return Scan(frames, at, data[at:])
