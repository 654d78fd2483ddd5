"""The agent's durable state, which is a fold of facts and nothing else."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from pyrsistent import PMap, pmap

from blockwright.core.base import facts
from blockwright.core.base.facts import EndStatus, Event, Fact, Outcome, Work
from blockwright.core.base.notes import Note
from blockwright.core.memory.ledgers import Memory

EVENTS_KEPT = 256
# Each ended task raised an event, so this keeps the receipt of every event that is kept.
RECEIPTS_KEPT = EVENTS_KEPT
TaskStatus = Literal["queued", "running", "paused", "done", "partial", "blocked", "cancelled"]


class Task(Struct, frozen=True, omit_defaults=True):
    id: int
    steps: tuple[dict[str, Any], ...]
    world: str
    accepted_now: int
    accepted_tick: int
    status: TaskStatus = "queued"
    started_tick: int | None = None
    # One for each step that has ended; the step in progress is the next.
    outcomes: tuple[Outcome, ...] = ()
    work: Work = Work()
    step_ticks: int = 0
    ended_now: int | None = None
    ended_tick: int = 0
    cause: Note | None = None

    @property
    def ended(self) -> bool:
        return self.ended_now is not None


class Mind(Struct, frozen=True):
    tasks: PMap[int, Task] = pmap()
    # Unfinished tasks in order, a running one first; then ended ones, oldest first.
    queue: tuple[int, ...] = ()
    receipts: tuple[int, ...] = ()
    # Of tasks older than those, only the end is kept.
    retired: PMap[int, EndStatus] = pmap()
    request_keys: PMap[str, int] = pmap()
    last_task: int = 0
    events: tuple[Event, ...] = ()
    cursor: int = 0
    # Events past the cursor that results other than mc_wait's have given.
    shown: tuple[int, ...] = ()
    world: str = ""
    memories: PMap[str, Memory] = pmap()

    @property
    def last_event(self) -> int:
        return self.events[-1].seq if self.events else 0

    @property
    def memory(self) -> Memory:
        return self.memories.get(self.world) or Memory()

    @property
    def running(self) -> Task | None:
        task = self.tasks[self.queue[0]] if self.queue else None
        return task if task and task.status == "running" else None

    def unfinished(self, *statuses: TaskStatus) -> list[Task]:
        tasks = (self.tasks[number] for number in self.queue)
        return [task for task in tasks if not statuses or task.status in statuses]

    def status_of(self, task: int) -> TaskStatus | None:
        return self.tasks[task].status if task in self.tasks else self.retired.get(task)

    def events_after(self, cursor: int) -> tuple[Event, ...]:
        unread = self.last_event - cursor
        return self.events[-unread:] if unread > 0 else ()

    def unseen(self) -> tuple[Event, ...]:
        shown = set(self.shown)
        return tuple(event for event in self.events_after(self.cursor) if event.seq not in shown)


def _changed(mind: Mind, task: int, **fields: Any) -> Mind:
    return replace(mind, tasks=mind.tasks.set(task, replace(mind.tasks[task], **fields)))


def _without(mind: Mind, task: int) -> tuple[int, ...]:
    return tuple(other for other in mind.queue if other != task)


def _accepted(mind: Mind, fact: facts.TaskAccepted) -> Mind:
    task = Task(fact.task, fact.steps, mind.world, fact.now, fact.tick)
    keys = mind.request_keys
    return replace(
        mind,
        tasks=mind.tasks.set(task.id, task),
        queue=(task.id, *mind.queue) if fact.first_in_line else (*mind.queue, task.id),
        request_keys=keys if fact.request_key is None else keys.set(fact.request_key, task.id),
        last_task=task.id,
    )


def _started(mind: Mind, fact: facts.TaskStarted) -> Mind:
    first = mind.tasks[fact.task].started_tick
    mind = _changed(
        mind, fact.task, status="running", started_tick=fact.tick if first is None else first
    )
    return replace(mind, queue=(fact.task, *_without(mind, fact.task)))


def _ended(mind: Mind, fact: facts.TaskEnded) -> Mind:
    end = {"ended_now": fact.now, "ended_tick": fact.tick, "cause": fact.cause}
    mind = _changed(mind, fact.task, status=fact.status, work=Work(), **end)
    tasks, retired, receipts = mind.tasks, mind.retired, (*mind.receipts, fact.task)
    if len(receipts) > RECEIPTS_KEPT:
        oldest: Any = tasks[receipts[0]]
        tasks, retired = tasks.remove(oldest.id), retired.set(oldest.id, oldest.status)
    queue = _without(mind, fact.task)
    return replace(
        mind, tasks=tasks, retired=retired, queue=queue, receipts=receipts[-RECEIPTS_KEPT:]
    )


def fold(mind: Mind, fact: Fact) -> Mind:
    match fact:
        case facts.WorkSaved():
            return _changed(mind, fact.task, work=fact.work, step_ticks=fact.ticks)
        case facts.EventRaised():
            return replace(mind, events=(*mind.events[1 - EVENTS_KEPT :], fact.event))
        case facts.EventsDelivered():
            shown = sorted(seq for seq in (*mind.shown, *fact.shown) if seq > fact.cursor)
            return replace(mind, cursor=fact.cursor, shown=tuple(shown[-EVENTS_KEPT:]))
        case facts.StepEnded():
            outcomes = (*mind.tasks[fact.task].outcomes, fact.outcome)
            return _changed(mind, fact.task, outcomes=outcomes, work=Work(), step_ticks=0)
        case facts.TaskAccepted():
            return _accepted(mind, fact)
        case facts.TaskStarted():
            return _started(mind, fact)
        case facts.TaskPaused():
            return _changed(mind, fact.task, status="paused")
        case facts.TaskResumed():
            return _changed(mind, fact.task, status="queued")
        case facts.TaskEnded():
            return _ended(mind, fact)
        case facts.Remembered():
            return replace(
                mind, memories=mind.memories.set(mind.world, mind.memory.with_entry(fact))
            )
        case facts.WorldEntered():
            return replace(mind, world=fact.world)
        case facts.SandboxChanged():
            return mind
