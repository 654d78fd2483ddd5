"""mc_do, mc_scout, mc_queue, mc_stop and mc_blocked."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field
from returns.result import Failure

from blockwright.core.agent.mind import Task
from blockwright.core.agent.state import Waiter
from blockwright.core.base.facts import TaskAccepted, TaskResumed
from blockwright.core.base.limits import QUEUED_TASKS, WAIT_SECONDS
from blockwright.core.base.notes import Note, note
from blockwright.core.narration.receipts import (
    changes_text,
    outcome_text,
    queue_text,
    receipt,
    step_name,
    task_name,
)
from blockwright.core.steps.fields import Fields, Number, Word
from blockwright.core.steps.parsing import parse_steps, pinned, stored
from blockwright.core.steps.step import Step
from blockwright.core.tools.paging import keep_pages, page
from blockwright.core.tools.status import require_world
from blockwright.core.tools.tool import Answer, Context, Refusal, fingerprint, stacked, tool, waiter

_RECENT, _BLOCKED_SHOWN = 5, 5
Seconds = Annotated[float, Number, Field(ge=0, le=WAIT_SECONDS)]
TaskNumber = Annotated[
    int,
    Number,
    BeforeValidator(lambda n: n.strip().removeprefix("#") if isinstance(n, str) else n),
    Field(ge=1),
]
QueueMode = Annotated[Literal["replace", "append", "now"], Word]


class Scout(Fields):
    # Parsed by the handler, which knows the skills.
    steps: Any = Field(exclude=True)
    # Hosts run a read-only tool without asking, so by default it cancels nothing.
    queue: QueueMode = "append"
    wait: Seconds = 0


class Do(Scout):
    queue: QueueMode = "replace"
    request_key: (
        Annotated[
            str,
            Field(min_length=1, max_length=200, coerce_numbers_to_str=True),
        ]
        | None
    ) = Field(None, alias="request_key")


def _answer(context: Context, task: int, *lines: str, told: tuple[int, ...]) -> Answer:
    data = {"task": task, "status": context.agent.mind.status_of(task)}
    return Answer(stacked(*lines), data, told)


def _make_room(context: Context, mode: str, task: int) -> tuple[int, ...]:
    """Cancels what the new task ousts, and gives their numbers."""
    mind = context.agent.mind
    ousted = [] if mode == "append" else mind.unfinished("running" if mode == "now" else "queued")
    if not ousted and len(mind.unfinished("queued", "paused")) >= QUEUED_TASKS:
        raise Refusal("LIMIT_EXCEEDED", "queue.full", limit=QUEUED_TASKS)
    for old in ousted:
        context.executor.cancel(old, note("cause.replaced", task=task))
    return tuple(old.id for old in ousted)


def _accept(
    context: Context,
    arguments: Scout,
    steps: list[dict[str, Any]],
    changes: list[Note],
    key: str | None,
) -> Answer | Waiter:
    agent, words = context.agent, context.words
    steps[0], frozen = pinned(steps[0], agent.world.body.cell)
    task, mode, now = agent.mind.last_task + 1, arguments.queue, agent.state.now
    ousted = _make_room(context, mode, task)
    agent.record(TaskAccepted(task, tuple(steps), now, agent.tick, mode == "now", key))
    context.executor.start_next()
    lines = [changes_text(words, [*frozen, *changes])]
    begun = [old for old in ousted if agent.mind.tasks[old].outcomes or mode == "now"]
    lines += [receipt(words, agent.mind, old) for old in begun]
    if ousted and mode == "replace":
        lines.append(words.say("do.replaced", tasks=ousted))
    # A caller that waits gets the task's own heading in place of the one below.
    if arguments.wait:
        return waiter(agent, arguments.wait, task, preface=stacked(*lines), told=ousted)
    ahead = [other.id for other in agent.mind.unfinished("running", "queued") if other.id != task]
    started = agent.mind.status_of(task) == "running"
    head = words.say("do.started" if started else "do.queued", task=task, now=now, ahead=ahead)
    return _answer(context, task, head, *lines, told=ousted)


def _parsed(context: Context, raw: Any) -> tuple[tuple[Step, ...], list[Note]]:
    declared = {name: skill.step for name, skill in context.agent.skills.items()}
    parsed = parse_steps(raw, declared, context.vocabulary())
    if isinstance(parsed, Failure):
        many = parsed.failure().key == "mistake.many_steps"
        raise Refusal.of("LIMIT_EXCEEDED" if many else "BAD_REQUEST", parsed.failure())
    return parsed.unwrap().steps, list(parsed.unwrap().changes)


@tool(Do, destructive=True, needs_world=False)
def mc_do(context: Context, arguments: Do) -> Answer | Waiter:
    agent, words, key = context.agent, context.words, arguments.request_key
    if key and (task := agent.mind.request_keys.get(key)):
        repeated = words.say("do.repeated", task=task)
        if arguments.wait:
            return waiter(agent, arguments.wait, task, preface=repeated)
        return _answer(context, task, receipt(words, agent.mind, task), repeated, told=(task,))
    require_world(agent)
    steps, changes = _parsed(context, arguments.steps)
    return _accept(context, arguments, list(map(stored, steps)), changes, key)


def scoutable(step: type[Step]) -> bool:
    return step.read_only or "dry_run" in step.model_fields


@tool(Scout, read_only=True)
def mc_scout(context: Context, arguments: Scout) -> Answer | Waiter:
    steps, changes = _parsed(context, arguments.steps)
    for number, step in enumerate(steps, 1):
        if not scoutable(type(step)):
            allowed = [
                name for name, skill in context.agent.skills.items() if scoutable(skill.step)
            ]
            raise Refusal(
                "BAD_REQUEST",
                "in_step",
                step=number,
                note=note("scout.changes_things", skill=step.skill, known=allowed),
            )
    dry = [stored(step) | ({} if step.read_only else {"dryRun": True}) for step in steps]
    return _accept(context, arguments, dry, changes, None)


class Queue(Fields):
    action: Annotated[Literal["list", "get", "pause", "resume", "cancel"], Word] | None = None
    task: TaskNumber | None = None
    page: Annotated[int, Number, Field(ge=1)] | None = None


def require_known(context: Context, task: int) -> None:
    if context.agent.mind.status_of(task) is None:
        raise Refusal("NOT_FOUND", "queue.unknown", task=task, last=context.agent.mind.last_task)


def _listing(context: Context) -> Answer:
    mind, words = context.agent.mind, context.words
    recent = [mind.tasks[number] for number in reversed(mind.receipts[-_RECENT:])]
    lines = [
        words.say("queue.entry", task=t.id, status=t.status, name=task_name(words, t))
        for t in recent
    ]
    text = stacked(queue_text(words, mind), words.say("queue.recent") if lines else "", *lines)
    data = {"tasks": [{"task": t.id, "status": t.status} for t in (*mind.unfinished(), *recent)]}
    if fingerprint(text) == context.agent.state.desk.last_listing:
        return Answer(min(text, words.say("queue.same"), key=len), data)
    context.set_desk(last_listing=fingerprint(text))
    return Answer(text, data)


def _steer(context: Context, action: str, task: Task) -> None:
    agent, executor = context.agent, context.executor
    if action == "cancel":
        executor.cancel(task, note("cause.cancelled"))
    elif action == "pause" and task.status != "paused":
        executor.pause(task)
    elif action == "resume" and task.status == "paused":
        if not agent.in_world:
            raise Refusal("NOT_IN_WORLD", "queue.not_in_world")
        if task.world != agent.mind.world:
            raise Refusal("CONFLICT", "queue.other_world", task=task.id, world=task.world)
        agent.record(TaskResumed(task.id))
    executor.start_next()


@tool(Queue, needs_world=False, destructive=True)
def mc_queue(context: Context, arguments: Queue) -> Answer:
    agent = context.agent
    if arguments.page and not (arguments.task or arguments.action):
        return Answer(page(context, arguments.page))
    action = arguments.action or ("get" if arguments.task else "list")
    if action == "list":
        return _listing(context)
    candidates = agent.mind.unfinished("paused" if action == "resume" else "running")
    number = arguments.task or (candidates[0].id if len(candidates) == 1 else None)
    if number is None:
        raise Refusal("BAD_REQUEST", "queue.which", action=action)
    require_known(context, number)
    if action != "get":
        if number not in agent.mind.queue:
            raise Refusal(
                "CONFLICT", "queue.ended", task=number, status=agent.mind.status_of(number)
            )
        _steer(context, action, agent.mind.tasks[number])
    text = receipt(context.words, agent.mind, number)
    if arguments.page:
        keep_pages(context, text)
        text = page(context, arguments.page)
    return _answer(context, number, text, told=(number,))


@tool(Fields, needs_world=False, destructive=True)
def mc_stop(context: Context, _: Fields) -> Answer:
    agent, words = context.agent, context.words
    stopped = agent.mind.queue
    for task in agent.mind.unfinished():
        context.executor.cancel(task, note("cause.stopped"))
    lines = [
        receipt(words, agent.mind, task) for task in stopped if agent.mind.tasks[task].outcomes
    ]
    head = words.say("stop.done", tasks=stopped) if stopped else words.say("stop.idle")
    return Answer(stacked(head, *lines), {"stopped": list(stopped)}, stopped)


@tool(Fields, needs_world=False, read_only=True)
def mc_blocked(context: Context, _: Fields) -> Answer:
    mind, words = context.agent.mind, context.words
    tasks = (mind.tasks[number] for number in (*mind.queue, *reversed(mind.receipts)))
    found = [
        (task, n, o)
        for task in tasks
        for n, o in reversed([*enumerate(task.outcomes, 1)])
        if o.status == "blocked"
    ]
    lines = [
        words.say(
            "blocked.line",
            task=task.id,
            step=n,
            name=step_name(words, task.steps[n - 1]),
            text=outcome_text(words, outcome),
        )
        for task, n, outcome in found[:_BLOCKED_SHOWN]
    ]
    return Answer("\n".join(lines) or words.say("blocked.none"))


TOOLS = (mc_do, mc_scout, mc_queue, mc_stop, mc_blocked)
