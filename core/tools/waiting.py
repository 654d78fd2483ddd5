"""mc_wait, and when a waiting call gets its answer."""

import zlib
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
from blockwright.core.tools.tool import Answer, Context, Refusal, tool

# The rest of a result is kept for the snapshot.
_EVENT_CHARACTERS = RESULT_CHARACTERS - 3000


class Wait(Fields):
    after: Annotated[int, Number, Field(ge=0)] | None = None
    task: TaskNumber | None = None
    timeout: Seconds = 30


@tool(Wait, read_only=True, needs_world=False)
def mc_wait(context: Context, arguments: Wait) -> Waiter:
    agent, after = context.agent, arguments.after
    if arguments.task:
        require_known(context, arguments.task)
    if after is not None and after > agent.mind.last_event:
        raise Refusal("BAD_REQUEST", "wait.ahead", after=after, last=agent.mind.last_event)
    deadline = agent.tick + round(arguments.timeout * TICKS_PER_SECOND)
    cursor = agent.mind.cursor if after is None else after
    return Waiter(0, deadline, arguments.task, cursor, after is None, not arguments.timeout)


def _is_news(agent: Agent, waiter: Waiter, event: Event) -> bool:
    shown = event.delivery == "urgent" and event.seq <= agent.mind.urgent_shown
    return not (waiter.own_cursor and shown)


def is_due(agent: Agent, waiter: Waiter) -> bool:
    mind = agent.mind
    if agent.tick >= waiter.deadline:
        return True
    if waiter.task is not None:
        if mind.status_of(waiter.task) not in ("queued", "running"):
            return True
        return any(event.danger for event in mind.events_after(waiter.first_event - 1))
    unread = [
        event for event in mind.events_after(waiter.after or 0) if _is_news(agent, waiter, event)
    ]
    if any(event.delivery == "urgent" for event in unread):
        return True
    # Ordinary events are gathered for a while, so that one answer carries several.
    since, batch = agent.state.ordinary_since, agent.config.tuning.batch_seconds * TICKS_PER_SECOND
    return any(e.delivery == "ordinary" for e in unread) and (
        since is None or agent.tick - since >= batch
    )


def _look(context: Context, always: bool) -> str:
    agent, words = context.agent, context.words
    if not agent.in_world:
        return f"{words.note(absence(agent))}\n{queue_text(words, agent.mind)}"
    text = snapshot_text(words, agent)
    fingerprint = zlib.crc32(text.encode(errors="replace"))
    if fingerprint == agent.state.desk.last_snapshot and not always:
        return ""
    context.set_desk(last_snapshot=fingerprint)
    return f"{text}\n{real_clock(words, agent.state.now)}"


def _events(context: Context, waiter: Waiter, after: int) -> tuple[list[dict[str, Any]], list[str]]:
    """Each event that fits, and the lines for those that are news."""
    agent, words = context.agent, context.words
    unread, events, lines = agent.mind.events_after(after), list[dict[str, Any]](), []
    if lost := agent.mind.last_event - after - len(unread):
        lines.append(words.say("wait.lost", count=lost))
    room = _EVENT_CHARACTERS
    for event in unread:
        text = event_text(words, agent.mind, event)
        told = _is_news(agent, waiter, event) and not (event.task and event.task == waiter.task)
        room -= (len(text) + 1) * told
        if room < 0 and events:
            lines.append(words.say("wait.more", count=len(unread) - len(events)))
            break
        events.append({"seq": event.seq, "kind": event.kind, "text": text})
        lines += [text] * told
    return events, lines


def answer_of(context: Context, waiter: Waiter) -> Answer:
    agent, words, task = context.agent, context.words, waiter.task
    data: dict[str, Any] = {"task": task, "status": agent.mind.status_of(task)} if task else {}
    lines = [receipt(words, agent.mind, task)] if task else []
    if waiter.after is None:
        more = [queue_text(words, agent.mind)] if set(agent.mind.queue) - {task} else []
        return Answer("\n".join(filter(None, (*lines, waiter.preface, *more))), data, (task or 0,))
    agent.summarise()
    events, told = _events(context, waiter, waiter.after)
    cursor, mind = events[-1]["seq"] if events else waiter.after, agent.mind
    if cursor > mind.cursor:
        agent.record(EventsDelivered(cursor, max(mind.urgent_shown, cursor)))
        agent.set(ordinary_since=None)
    look = _look(context, waiter.look_round)
    lines += told or ([] if task or waiter.look_round else [words.say("wait.quiet")])
    lines += [
        look or words.say("wait.unchanged"),
        waiter.preface,
        words.say("wait.cursor", cursor=cursor),
    ]
    data |= {"cursor": cursor, "events": events, "snapshot": look or None}
    data["position"] = agent.world.body.cell if agent.in_world else None
    return Answer("\n".join(filter(None, lines)), data, (task or 0,))


TOOLS = (mc_wait,)
