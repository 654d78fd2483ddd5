"""mc_wait, and when a waiting call gets its answer."""

from typing import Annotated, Any

from pydantic import Field

from blockwright.core.agent.agent import Agent
from blockwright.core.agent.state import Waiter
from blockwright.core.base.facts import Event, EventsDelivered
from blockwright.core.base.limits import RESULT_CHARACTERS, TICKS_PER_SECOND
from blockwright.core.narration.receipts import event_text, queue_text, receipt
from blockwright.core.narration.snapshot import real_clock, snapshot_text
from blockwright.core.steps.fields import Fields, Number
from blockwright.core.tools.status import absence
from blockwright.core.tools.tasks import Seconds, TaskNumber, require_known
from blockwright.core.tools.tool import Answer, Context, Refusal, fingerprint, stacked, tool, waiter

# The rest of a result is kept for the snapshot.
_EVENT_CHARACTERS = RESULT_CHARACTERS - 3000


class Wait(Fields):
    after: Annotated[int, Number, Field(ge=0)] | None = None
    task: TaskNumber | None = None
    timeout: Seconds = 30


@tool(Wait, read_only=True, needs_world=False)
def mc_wait(context: Context, arguments: Wait) -> Waiter:
    agent, after, timeout = context.agent, arguments.after, arguments.timeout
    if arguments.task:
        require_known(context, arguments.task)
    if after is not None and after > agent.mind.last_event:
        raise Refusal("BAD_REQUEST", "wait.ahead", after=after, last=agent.mind.last_event)
    return waiter(agent, timeout, arguments.task, reads=True, after=after, look_round=not timeout)


def _news(agent: Agent, waiting: Waiter) -> tuple[Event, ...]:
    """A caller with a cursor of its own is told all that follows it, whatever else has shown it."""
    return agent.mind.unseen() if waiting.after is None else agent.mind.events_after(waiting.after)


def is_due(agent: Agent, waiting: Waiter) -> bool:
    mind = agent.mind
    if agent.tick >= waiting.deadline:
        return True
    if waiting.task is not None:
        over = mind.status_of(waiting.task) not in ("queued", "running")
        return over or any(event.danger for event in mind.events_after(waiting.calm_until))
    deliveries = {event.delivery for event in _news(agent, waiting)}
    # Ordinary events are gathered for a while, so that one answer carries several.
    since, batch = agent.state.ordinary_since, agent.config.tuning.batch_seconds * TICKS_PER_SECOND
    gathered = since is None or agent.tick - since >= batch
    return "urgent" in deliveries or ("ordinary" in deliveries and gathered)


def _look(context: Context, always: bool) -> str:
    agent, words = context.agent, context.words
    if not agent.in_world:
        return stacked(words.note(absence(agent)), queue_text(words, agent.mind))
    text = snapshot_text(words, agent)
    if fingerprint(text) == agent.state.desk.last_snapshot and not always:
        return ""
    context.set_desk(last_snapshot=fingerprint(text))
    return stacked(text, real_clock(words, agent.state.now))


def _read_events(context: Context, waiting: Waiter) -> tuple[dict[str, Any], list[str]]:
    """Moves the cursor over the events that fit. Only those that are news get a line."""
    agent, mind, words = context.agent, context.agent.mind, context.words
    cursor = mind.cursor if waiting.after is None else waiting.after
    unread, news = mind.events_after(cursor), {event.seq for event in _news(agent, waiting)}
    lost = mind.last_event - cursor - len(unread)
    lines = [words.say("wait.lost", count=lost)] if lost else []
    events, room = list[dict[str, Any]](), _EVENT_CHARACTERS
    for event in unread:
        text = event_text(words, mind, event)
        if event.seq in news and (event.task is None or event.task != waiting.task):
            room -= len(text) + 1
            if room < 0 and events:
                lines.append(words.say("wait.more", count=len(unread) - len(events)))
                break
            lines.append(text)
        events.append({"seq": event.seq, "kind": event.kind, "text": text})
        cursor = event.seq
    if cursor > mind.cursor:
        agent.record(EventsDelivered(cursor))
        agent.set(ordinary_since=None)
    return {"cursor": cursor, "events": events, "lost": lost}, lines


def answer_of(context: Context, waiting: Waiter) -> Answer:
    agent, words, task = context.agent, context.words, waiting.task
    data: dict[str, Any] = {"task": task, "status": agent.mind.status_of(task)} if task else {}
    head = receipt(words, agent.mind, task) if task else ""
    told = (task, *waiting.told) if task else ()
    if not waiting.reads:
        queue = queue_text(words, agent.mind) if set(agent.mind.queue) - {task} else ""
        return Answer(stacked(head, waiting.preface, queue), data, told)
    agent.summarise()
    read, lines = _read_events(context, waiting)
    if not (lines or task or waiting.look_round):
        lines = [words.say("wait.quiet")]
    look = _look(context, waiting.look_round)
    position = agent.world.body.cell if agent.in_world else None
    cursor = words.say("wait.cursor", cursor=read["cursor"])
    text = stacked(head, *lines, look or words.say("wait.unchanged"), waiting.preface, cursor)
    return Answer(text, data | read | {"snapshot": look or None, "position": position}, told)


TOOLS = (mc_wait,)
