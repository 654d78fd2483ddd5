"""Facts: the stored records that rebuild the agent's mind through a fold alone.

Tags and field names are the storage format. Add fields with defaults; never rename one.
"""

from typing import Any, Literal

from msgspec import Struct

from blockwright.core.base.notes import Note

StepStatus = Literal["done", "noop", "partial", "blocked", "skipped", "interrupted"]
EndStatus = Literal["done", "partial", "blocked", "cancelled"]
EventKind = Literal["event", "task", "world", "snapshot", "chat"]
Delivery = Literal["urgent", "ordinary", "piggyback"]
Deed = Literal["mined", "cleared", "placed", "scaffolded", "made", "moved_in", "moved_out"]
Counts = dict[str, int]


class Tally(Struct, frozen=True, omit_defaults=True):
    """What the server confirmed during one step."""

    deeds: dict[Deed, Counts] = {}
    # The net change of everything carried, while this step held the body.
    net: Counts = {}


class Attempt(Struct, frozen=True, omit_defaults=True):
    """An irreversible act, journalled before its packets leave.

    With `cell`, it succeeded if that block is no longer `name` (a dig) or has become it (a
    placement). Without, it is measured by how the carried amount of `name` moved.
    """

    deed: Deed
    name: str
    cell: tuple[int, int, int] | None = None


class Work(Struct, frozen=True, omit_defaults=True):
    """All that is kept of a step in progress."""

    progress: Any = None
    tally: Tally = Tally()
    # What was carried when the tally was last brought up to date; None while the step is idle.
    baseline: Counts | None = None
    attempt: Attempt | None = None


class Outcome(Struct, frozen=True, omit_defaults=True):
    status: StepStatus
    # The conclusion first, then what else the step has to say.
    notes: tuple[Note, ...] = ()
    scene: tuple[Note, ...] = ()
    tally: Tally = Tally()
    ticks: int = 0


class Event(Struct, frozen=True, omit_defaults=True):
    seq: int
    kind: EventKind
    delivery: Delivery
    now: int
    notes: tuple[Note, ...] = ()
    task: int | None = None
    danger: bool = False


class _Fact(Struct, frozen=True, tag_field="fact", omit_defaults=True):
    pass


class WorldEntered(_Fact, frozen=True, tag="world_entered"):
    world: str


class TaskAccepted(_Fact, frozen=True, tag="task_accepted"):
    task: int
    steps: tuple[dict[str, Any], ...]
    now: int
    tick: int
    first_in_line: bool = False
    request_key: str | None = None


class TaskStarted(_Fact, frozen=True, tag="task_started"):
    task: int
    tick: int


class TaskPaused(_Fact, frozen=True, tag="task_paused"):
    task: int


class TaskResumed(_Fact, frozen=True, tag="task_resumed"):
    task: int


class WorkSaved(_Fact, frozen=True, tag="work_saved"):
    task: int
    work: Work
    ticks: int = 0


class StepEnded(_Fact, frozen=True, tag="step_ended"):
    task: int
    step: int
    outcome: Outcome


class TaskEnded(_Fact, frozen=True, tag="task_ended"):
    task: int
    status: EndStatus
    now: int
    tick: int
    cause: Note | None = None


class EventRaised(_Fact, frozen=True, tag="event_raised"):
    event: Event


class EventsDelivered(_Fact, frozen=True, tag="events_delivered"):
    """`cursor` is how far mc_wait has read; `shown` are later events that another result gave."""

    cursor: int
    shown: tuple[int, ...] = ()


class Remembered(_Fact, frozen=True, tag="remembered"):
    """Sets, or with None removes, one entry of one of the current world's ledgers."""

    ledger: str
    key: str
    value: Any = None


class SandboxChanged(_Fact, frozen=True, tag="sandbox_changed"):
    """The sandbox's own record, stored beside the agent's facts. The agent never reads it."""

    version: int
    payload: bytes


Fact = (
    WorldEntered
    | TaskAccepted
    | TaskStarted
    | TaskPaused
    | TaskResumed
    | WorkSaved
    | StepEnded
    | TaskEnded
    | EventRaised
    | EventsDelivered
    | Remembered
    | SandboxChanged
)
