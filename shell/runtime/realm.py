"""Where the agent lives, as the session sees it: the sandbox inside, or a server over TCP."""

import time
from collections.abc import Callable
from typing import Any, Protocol

from blockwright.core.base.exchange import Input, Job, LogLine, Reply
from blockwright.journal.recorder import Batch, Recorder

Errand = Callable[[], None]
"""Something for the session's one driving task to do between two ticks."""


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


class Helpers(Protocol):
    def post(self, errand: Errand) -> None: ...

    def start_job(self, job: Job) -> None: ...


class Realm(Protocol):
    recorder: Recorder

    @property
    def speed(self) -> float | None:
        """Game seconds for each real one. None: as fast as can be, and only while `waiting`."""

    @property
    def waiting(self) -> bool: ...

    @property
    def settled(self) -> bool:
        """The first attempt to join is over, one way or the other."""

    async def run(self) -> None:
        """Keeps the agent connected. Never returns."""

    def tick(self) -> None: ...

    def call(self, tool: str, arguments: dict[str, Any]) -> int: ...

    def feed(self, given: Input) -> None: ...

    def drain(self) -> tuple[list[Reply], list[LogLine]]: ...

    def take(self) -> list[Batch]: ...

    def stored(self) -> None:
        """What was taken last is on disk."""
