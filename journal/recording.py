"""A data folder, read without a lock and without changing it. It may be being written."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from blockwright.core.agent.mind import Mind, fold
from blockwright.core.agent.state import AgentState
from blockwright.core.base.exchange import Ticked
from blockwright.core.base.facts import Fact, SandboxChanged, TaskAccepted, TaskEnded
from blockwright.journal.checkpoints import Checkpoints
from blockwright.journal.errors import NotRecorded
from blockwright.journal.recorder import Recovered
from blockwright.journal.records import Decision, Opening
from blockwright.journal.segments import Segment, read_segment, read_segments, segment_paths


class Moment(NamedTuple):
    """One input and what came of it. Where the trace was given up, only facts are left."""

    tick: int
    decision: Decision | None
    facts: list[Fact]


class Stretch(NamedTuple):
    """A run of moments from one checkpoint on."""

    opening: Opening
    # Gives the state at the opening, or None if its checkpoint is gone or does not fit this build.
    state: Callable[[], AgentState | None]
    mind: Callable[[], Mind]
    moments: Iterable[Moment]
    traced: bool = True


class Recording(Protocol):
    """A data folder, or a report cut from one."""

    def stretches(self, since: int = 0) -> Iterator[Stretch]:
        """From the one in which tick `since` begins."""

    def task_ticks(self, task: int) -> tuple[int, int | None]:
        """When the task was accepted, and when it ended."""

    def last_tick(self) -> int: ...

    def check(self) -> list[str]:
        """Raises Damaged if any byte fails its checksum. Returns remarks on what is harmless."""


def with_ticks(tick: int, entries: Iterable[tuple[Decision, list[Fact]]]) -> Iterator[Moment]:
    for decision, facts in entries:
        if type(decision.input) is Ticked:
            tick += 1
        yield Moment(tick, decision, facts)


def ticks_of_task(task: int, facts: Iterable[tuple[int, Fact]]) -> tuple[int, int | None]:
    accepted, newest = None, 0
    for tick, fact in facts:
        if isinstance(fact, TaskAccepted):
            newest = fact.task
            if fact.task == task:
                accepted = tick
        elif isinstance(fact, TaskEnded) and fact.task == task and accepted is not None:
            return accepted, tick
    if accepted is None:
        known = f"the newest is #{newest}" if newest else "it holds no task"
        raise NotRecorded(f"Task #{task} is not in this journal; {known}.")
    return accepted, None


class Folder:
    def __init__(self, folder: Path) -> None:
        self._paths = segment_paths(folder)
        self._checkpoints = Checkpoints(folder)
        if not self._paths:
            raise NotRecorded(f"{folder} holds no journal. Give the folder that --data named.")

    def stretches(self, since: int = 0) -> Iterator[Stretch]:
        def begins(path: Path) -> int:
            segment = read_segment(path)
            return segment.opening.tick if segment.batches else since

        start = max(bisect_left(self._paths, since, key=begins) - 1, 0)
        for index, segment in enumerate(read_segments(self._paths, start), start):
            if segment.batches:
                yield self._stretch(index, segment)

    def facts(self, segments: int | None = None) -> Iterator[tuple[int, Fact]]:
        for segment in read_segments(self._paths[:segments]):
            yield from segment.facts()

    def task_ticks(self, task: int) -> tuple[int, int | None]:
        return ticks_of_task(task, self.facts())

    def last_tick(self) -> int:
        for path in reversed(self._paths):
            if batches := read_segment(path).batches:
                return batches[-1].tick
        return 0

    def check(self) -> list[str]:
        remarks = [
            f"The last {len(segment.scan.torn)} bytes of {segment.path} are an unfinished write."
            for segment in read_segments(self._paths)
            if segment.scan.torn
        ]
        self._checkpoints.check()
        return remarks

    def _stretch(self, index: int, segment: Segment) -> Stretch:
        opening = segment.opening

        def folded() -> Mind:
            mind = Mind()
            for _, fact in self.facts(index):
                mind = fold(mind, fact)
            return mind

        def state() -> AgentState | None:
            found = self._checkpoints.state(segment.first)
            if found is None and opening.restart:
                return Recovered(folded(), tick=opening.tick).state(opening.config)
            return found

        def mind() -> Mind:
            found = self._checkpoints.state(segment.first)
            return found.mind if found else folded()

        if segment.traced:
            return Stretch(opening, state, mind, with_ticks(opening.tick, segment.decisions()))
        moments = (
            Moment(tick, None, [fact])
            for tick, fact in segment.facts()
            if not isinstance(fact, SandboxChanged)
        )
        return Stretch(opening, state, mind, moments, traced=False)
