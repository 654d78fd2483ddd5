"""The one writer of a data folder.

    with Store(folder) as store:
        recovered = store.recover()
        recorder = Recorder(game, config, recovered)    # or a Simulation
        output = recorder.feed(Started(now))            # on the tick
        store.write(recorder.take())                    # `write` may run in a worker thread

Call one method at a time, and write batches in the order they were taken. After `StorageFailed`
the files are as they were before that call: drop the recorder and its driver, refuse the replies
that waited, and begin again from `recover`, which needs no free space.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from msgspec import msgpack

from blockwright.core.agent.mind import Mind, fold
from blockwright.core.base.facts import SandboxChanged
from blockwright.core.sandbox.saving import changes
from blockwright.journal import segments
from blockwright.journal.checkpoints import Checkpoints
from blockwright.journal.errors import Damaged, FolderInUse, JournalError, StorageFailed
from blockwright.journal.files import UNFINISHED, size_of, sync_folder, write_new
from blockwright.journal.framing import FILE_HEADER_BYTES, check_header, file_header, frame
from blockwright.journal.recorder import Batch, Recovered, Start
from blockwright.journal.records import StoredBatch
from blockwright.journal.segments import Packer

TRACE_BYTES = 256 * 2**20
# Nine tenths of a trace is chunks. Above level 9 they hardly shrink, and cost twice the time.
_FACTS_LEVEL, _TRACE_LEVEL = 3, 9


class Store:
    """Raises FolderInUse, NewerFormat, Damaged or StorageFailed, all of them JournalError."""

    def __init__(self, folder: Path, *, trace_bytes: int = TRACE_BYTES) -> None:
        self.folder = folder
        self._trace_bytes = trace_bytes
        self._segments = segments.segment_folder(folder)
        self._checkpoints = Checkpoints(folder)
        self._lock = FileLock(folder / "writer.lock", blocking=False, thread_local=False)
        self._sequence: int | None = None
        self._path: Path | None = None
        self._packers: tuple[Packer, Packer]
        try:
            # Before the lock, so that a newer release's folder is not touched at all.
            for path in segments.segment_paths(folder)[-1:]:
                with suppress(FileNotFoundError), path.open("rb") as file:
                    check_header(path, file.read(FILE_HEADER_BYTES))
            folder.mkdir(0o700, parents=True, exist_ok=True)
            self._segments.mkdir(0o700, exist_ok=True)
            self._checkpoints.folder.mkdir(0o700, exist_ok=True)
            sync_folder(folder)
            self._lock.acquire()
        except Timeout:
            raise FolderInUse(folder) from None
        except OSError as fault:
            raise StorageFailed(folder, fault) from fault

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._sequence = None
        self._lock.release()

    def recover(self) -> Recovered:
        """Reads from the newest usable checkpoint on, or else folds every fact."""
        try:
            return self._recover()
        except OSError as fault:
            raise StorageFailed(self.folder, fault) from fault

    def write(self, batches: Sequence[Batch]) -> None:
        """Returns once all of them are on disk, or raises StorageFailed and stores none."""
        sequence, self._sequence = self._sequence, None
        if sequence is None:
            raise JournalError("The store must be recovered before it is written to.")
        appended_to = self._path
        size, created = None, list[Path]()
        try:
            size = appended_to.stat().st_size if appended_to else None
            for index, batch in enumerate(batches):
                self._write(sequence + index, batch, created)
        except OSError as fault:
            self._undo(created, appended_to, size)
            raise StorageFailed(self.folder, fault) from fault
        self._sequence = sequence + len(batches)
        if created:
            # The batches are safe. What cannot be tidied now is tried again at the next segment.
            with suppress(OSError):
                self._trim()

    def _recover(self) -> Recovered:
        paths = segments.segment_paths(self.folder)
        start, mind, sandbox = self._newest_checkpoint(paths)
        last, sequence, tick, version = None, 1, 0, None
        for last in segments.read_segments(paths, start):
            for _, fact in last.facts():
                if isinstance(fact, SandboxChanged):
                    sandbox.append(fact)
                else:
                    mind = fold(mind, fact)
            sequence = last.first + len(last.batches)
            if last.batches:
                tick, version = last.batches[-1].tick, last.opening.game_version
        if (newest := max(self._checkpoints.restarts(), default=0)) > sequence:
            missing = segments.numbered(self._segments, newest, segments.TRACED)
            raise Damaged(missing, 0, "it is missing, though its checkpoint is there")
        torn_tail = self._set_aside(last) if last else None
        self._checkpoints.drop_from(sequence)
        self._checkpoints.forget()
        for inside in (self._segments, self._checkpoints.folder):
            for draft in inside.glob("*" + UNFINISHED):
                draft.unlink()
        self._sequence, self._path = sequence, None
        return Recovered(mind, tuple(sandbox), tick, version, torn_tail)

    def _newest_checkpoint(self, paths: list[Path]) -> tuple[int, Mind, list[SandboxChanged]]:
        places = {int(path.stem): index for index, path in enumerate(paths)}
        for sequence in reversed(self._checkpoints.restarts()):
            index = places.get(sequence)
            # A segment that lost its first batch no longer says at which tick it began.
            if index is None or not segments.read_segment(paths[index]).batches:
                continue
            if found := self._checkpoints.restart(sequence):
                return index, *found
        return 0, Mind(), []

    def _set_aside(self, last: segments.Segment) -> str | None:
        _, end, torn = last.scan
        report = None
        if torn:
            taken = len(list(self._segments.glob("*.torn")))
            aside = last.path.with_name(f"{last.path.stem}-{end}-{taken + 1}.torn")
            write_new(aside, torn)
            os.truncate(last.path, end)
            with last.path.open("ab") as file:
                os.fsync(file.fileno())
            report = (
                f"The last write to {last.path} had not finished. "
                f"Its {len(torn)} bytes were set aside in {aside.name}; all before them is intact."
            )
        if not last.batches:
            last.path.unlink()
        return report

    def _write(self, sequence: int, batch: Batch, created: list[Path]) -> None:
        start = batch.start
        if start:
            self._packers = Packer(_FACTS_LEVEL), Packer(_TRACE_LEVEL)
        elif self._path is None:
            raise JournalError("These batches are from before the store was recovered.")
        facts, trace = self._packers[0].pack(batch.facts), self._packers[1].pack(batch.trace)
        stored = StoredBatch(batch.tick, facts, trace, start.opening if start else None)
        data = frame(sequence, msgpack.encode(stored))
        if start:
            self._begin_segment(sequence, start, data, created)
        elif self._path:
            with self._path.open("ab") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())

    def _begin_segment(self, sequence: int, start: Start, data: bytes, created: list[Path]) -> None:
        whole = changes(None, start.server) if start.server else None
        sandbox = [whole] if whole else list(start.records)
        # The checkpoint comes first, so that no segment is ever without one.
        for path, content in self._checkpoints.files(sequence, start.state, sandbox):
            created.append(path)
            self._checkpoints.write(path, content)
        self._path = segments.numbered(self._segments, sequence, segments.TRACED)
        created.append(self._path)
        write_new(self._path, file_header() + data)

    def _undo(self, created: list[Path], appended_to: Path | None, size: int | None) -> None:
        """Newest first, so that stopping part-way leaves a journal that opens."""
        with suppress(OSError):
            for path in reversed(created):
                path.unlink(missing_ok=True)
            if appended_to and size is not None:
                os.truncate(appended_to, size)

    def _trim(self) -> None:
        self._checkpoints.drop_old_restarts()
        traced = list(segments.numbered_files(self._segments, segments.TRACED).values())
        excess = size_of(traced) + self._checkpoints.size() - self._trace_bytes
        if excess <= 0:
            return
        while excess > 0 and len(traced) > 1:
            oldest = traced.pop(0)
            # A damaged segment stays as it is, for `replay --verify` to point at.
            with suppress(JournalError):
                size = oldest.stat().st_size + self._checkpoints.state_size(int(oldest.stem))
                segments.drop_trace(oldest)
                excess -= size
        self._checkpoints.drop_before(int(traced[0].stem))
