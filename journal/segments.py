"""The segment files of a data folder, and how to read them while they are being written.

A segment is named for the sequence number of its first batch. Facts and trace share each batch, so
no crash can leave them apart. When its trace is given up, a `.segment` becomes a `.facts` file.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

import zstandard
from msgspec import msgpack
from msgspec.structs import replace

from blockwright.core.base.facts import Fact
from blockwright.journal.errors import Damaged
from blockwright.journal.files import decoded, write_new
from blockwright.journal.framing import FILE_HEADER_BYTES, Scan, file_header, frame, scan
from blockwright.journal.records import BATCH, DECISIONS, FACTS, Decision, Opening, StoredBatch

TRACED, FACTS_ONLY = ".segment", ".facts"
T = TypeVar("T")


def segment_folder(folder: Path) -> Path:
    return folder / "journal"


def numbered(folder: Path, sequence: int, suffix: str) -> Path:
    return folder / f"{sequence:012}{suffix}"


def numbered_files(folder: Path, suffix: str) -> dict[int, Path]:
    """Oldest first."""
    return {int(path.stem): path for path in sorted(folder.glob("[0-9]" * 12 + suffix))}


def segment_paths(folder: Path) -> list[Path]:
    inside = segment_folder(folder)
    # In this order, a segment that loses its trace meanwhile is in at least one of the two lists.
    traced = numbered_files(inside, TRACED)
    found = numbered_files(inside, FACTS_ONLY) | traced
    return [found[first] for first in sorted(found)]


class Segment(NamedTuple):
    path: Path
    scan: Scan
    batches: list[StoredBatch]

    @property
    def first(self) -> int:
        return int(self.path.stem)

    @property
    def traced(self) -> bool:
        return self.path.suffix == TRACED

    @property
    def opening(self) -> Opening:
        opening = self.batches[0].opening
        if opening is None:
            raise Damaged(self.path, FILE_HEADER_BYTES, "its first batch does not open a segment")
        return opening

    def facts(self) -> Iterator[tuple[int, Fact]]:
        return chain.from_iterable(self.unpacked("facts", FACTS))

    def decisions(self) -> Iterator[tuple[Decision, list[Fact]]]:
        batches = self.unpacked("facts", FACTS), self.unpacked("trace", DECISIONS)
        for timed, decisions in zip(*batches, strict=True):
            facts, at = [fact for _, fact in timed], 0
            for decision in decisions:
                yield decision, facts[at : at + decision.facts]
                at += decision.facts

    def unpacked(self, part: Literal["facts", "trace"], decoder: msgpack.Decoder[T]) -> Iterator[T]:
        """That part of each batch."""
        stream = zstandard.ZstdDecompressor().decompressobj()

        def unpack(batch: StoredBatch) -> T:
            return decoder.decode(stream.decompress(getattr(batch, part)))

        for batch, found in zip(self.batches, self.scan.frames, strict=True):
            yield decoded(self.path, found.offset, partial(unpack, batch))


class Packer:
    """Compresses one part of a segment's batches, each with all before it as context."""

    def __init__(self, level: int) -> None:
        self._stream = zstandard.ZstdCompressor(level).compressobj()

    def pack(self, data: bytes) -> bytes:
        return self._stream.compress(data) + self._stream.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)


def read_segment(path: Path) -> Segment:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        path = path.with_suffix(FACTS_ONLY)
        data = path.read_bytes()
    found = scan(path, data, int(path.stem))

    def batch(offset: int, body: bytes) -> StoredBatch:
        return decoded(path, offset, lambda: BATCH.decode(body))

    return Segment(path, found, [batch(offset, body) for _, offset, body in found.frames])


def read_segments(paths: Sequence[Path], start: int = 0) -> Iterator[Segment]:
    """`paths[start:]`, checked to join up. Only the last may be torn, or have no whole batch."""
    if paths and start == 0 and int(paths[0].stem) != 1:
        raise Damaged(paths[0], 0, "the segments before it are missing")
    for index in range(start, len(paths)):
        segment = read_segment(paths[index])
        if index + 1 < len(paths):
            reached, following = segment.first + len(segment.batches), int(paths[index + 1].stem)
            if segment.scan.torn or reached != following:
                cause = f"it ends before batch {reached}, but the next segment has {following}"
                raise Damaged(segment.path, segment.scan.end, cause)
        yield segment


def drop_trace(path: Path) -> None:
    segment = read_segment(path)
    if segment.scan.torn:
        raise Damaged(path, segment.scan.end, "it is cut short")
    frames = (
        frame(segment.first + index, msgpack.encode(replace(batch, trace=b"")))
        for index, batch in enumerate(segment.batches)
    )
    write_new(path.with_suffix(FACTS_ONLY), file_header() + b"".join(frames))
    path.unlink()
