"""The Python API's results. `text` is what a model would read; `data` is the whole answer."""

from typing import Any, Literal

from msgspec import Struct

TaskStatus = Literal["queued", "running", "paused", "done", "partial", "blocked", "cancelled"]


class Result(Struct, frozen=True, kw_only=True, rename="camel"):
    text: str
    data: dict[str, Any]

    def __str__(self) -> str:
        return self.text


class Accepted(Result, frozen=True):
    task: int
    status: TaskStatus

    @property
    def ended(self) -> bool:
        return self.status not in ("queued", "running", "paused")


class Event(Struct, frozen=True):
    seq: int
    kind: str
    text: str


class Waited(Result, frozen=True):
    cursor: int
    events: tuple[Event, ...]
    # Of the task that was waited for.
    status: TaskStatus | None = None


class Checked(Result, frozen=True):
    # None: part of it lies where the agent cannot tell.
    holds: bool | None


class Bag(Result, frozen=True):
    items: dict[str, int]


class Queued(Result, frozen=True):
    status: TaskStatus | None = None


class Status(Result, frozen=True):
    linked: bool
    in_world: bool


class Commanded(Result, frozen=True):
    output: str
    success: bool
