"""Whole files that appear at once or not at all."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import zstandard
from msgspec import MsgspecError, msgpack

from blockwright.journal.errors import Damaged
from blockwright.journal.framing import file_header, frame, scan

UNFINISHED = ".unfinished"
# A report or a snapshot may come from a stranger, so what it unpacks to is limited.
UNPACKED_BYTES = 2**30
# For files that are written once and passed around.
FINAL_LEVEL = 15
T = TypeVar("T")


def write_new(path: Path, data: bytes, *, sync: bool = True) -> None:
    draft = path.with_name(path.name + UNFINISHED)
    try:
        with draft.open("wb") as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if sync:
        sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Makes a new name durable. Windows cannot open a folder, and NTFS logs names itself."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def packed(*parts: object, level: int = 6) -> bytes:
    """A file with one compressed frame for each part."""
    return file_header() + b"".join(
        frame(index, zstandard.compress(msgpack.encode(part), level))
        for index, part in enumerate(parts)
    )


def read_part(path: Path, index: int, kind: type[T]) -> T:
    frames, end, torn = scan(path, path.read_bytes(), 0)
    if torn or index >= len(frames):
        raise Damaged(path, end, "it is cut short")
    _, offset, body = frames[index]

    def unpack() -> T:
        if not 0 <= zstandard.frame_content_size(body) <= UNPACKED_BYTES:
            raise Damaged(path, offset, f"it unpacks to more than {UNPACKED_BYTES} bytes")
        return msgpack.decode(zstandard.decompress(body), type=kind)

    return decoded(path, offset, unpack)


def decoded(path: Path, offset: int, decode: Callable[[], T]) -> T:
    try:
        return decode()
    except (MsgspecError, zstandard.ZstdError, RecursionError, UnicodeError) as fault:
        raise Damaged(path, offset, f"its contents cannot be read ({fault})") from None


def size_of(paths: Sequence[Path]) -> int:
    return sum(path.stat().st_size for path in paths)
