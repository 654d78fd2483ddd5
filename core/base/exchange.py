"""Everything that enters and leaves the driver. The inputs, in order, are the trace.

A frame is one packet's id and body, without length prefix or compression. `now` is the wall clock
in milliseconds since 1970; it is only ever shown, never decided on.
"""

from typing import Any, Literal, Protocol

from msgspec import Struct

from blockwright.core.base.config import AgentConfig
from blockwright.core.base.facts import Fact
from blockwright.core.base.notes import Note

ErrorCode = Literal[
    "BAD_REQUEST",
    "UNAUTHORIZED",
    "FORBIDDEN",
    "NOT_FOUND",
    "CONFLICT",
    "NOT_IN_WORLD",
    "LIMIT_EXCEEDED",
    "TRAIT_UNAVAILABLE",
    "STORAGE_FAILED",
    "TIMEOUT",
    "INTERNAL",
]
LinkFault = Literal["refused", "unresolved", "timeout", "closed", "garbled", "version", "shutdown"]


class _Input(Struct, frozen=True, tag_field="input", array_like=True):
    pass


class Started(_Input, frozen=True, tag="started"):
    """The process began: unfinished tasks come back paused."""

    now: int


class Configured(_Input, frozen=True, tag="configured"):
    config: AgentConfig


class Connected(_Input, frozen=True, tag="connected"):
    host: str
    port: int
    sandbox: bool = False


class Disconnected(_Input, frozen=True, tag="disconnected"):
    """The link ended, or could not be made. `detail` is the system's or the server's own word."""

    fault: LinkFault
    address: str
    now: int
    detail: str = ""


class Received(_Input, frozen=True, tag="received"):
    """Frames that arrived while no game time passed."""

    frames: tuple[bytes, ...]


class Ticked(_Input, frozen=True, tag="ticked"):
    frames: tuple[bytes, ...]
    now: int


class Called(_Input, frozen=True, tag="called"):
    call: int
    tool: str
    arguments: dict[str, Any]
    now: int


class Abandoned(_Input, frozen=True, tag="abandoned"):
    """The caller gave up waiting, so nothing may count as delivered to it."""

    call: int


class Searched(_Input, frozen=True, tag="searched"):
    """The job asked for last has finished. Replay computes its answer again."""

    job: int


class Checkpointed(_Input, frozen=True, tag="checkpointed"):
    """Drops the running generator, so that the state alone says what happens next."""


Input = (
    Started
    | Configured
    | Connected
    | Disconnected
    | Received
    | Ticked
    | Called
    | Abandoned
    | Searched
    | Checkpointed
)


class Job(Protocol):
    """A long, pure computation. Run it off the tick, then feed `Searched(job.id)`."""

    @property
    def id(self) -> int: ...

    def run(self) -> int:
        """Computes and keeps the answer. Returns the ticks that it takes in simulated time."""


class Reply(Struct, frozen=True):
    """The answer to one call. `data` always has `text`, which for a refusal is the message."""

    call: int
    data: dict[str, Any]
    error: ErrorCode | None = None


class LogLine(Struct, frozen=True):
    lane: str
    note: Note
    task: int | None = None
    warning: bool = False


class Output(Struct):
    """What one input gave. Replies may be sent only once `facts` are on disk."""

    facts: list[Fact] = []
    frames: list[bytes] = []
    replies: list[Reply] = []
    log: list[LogLine] = []
    # These frames, and all after them, wait until `facts` are on disk.
    irreversible: bool = False
    job: Job | None = None
    # The agent has given up on this connection; close it and feed `Disconnected`.
    hang_up: bool = False
