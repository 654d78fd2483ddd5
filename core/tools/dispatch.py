"""From a call to its one reply."""

import traceback

import msgspec
from msgspec.structs import asdict, replace
from returns.result import Failure

from blockwright.core.agent.state import Waiter
from blockwright.core.base.exchange import Called, ErrorCode, Reply
from blockwright.core.base.facts import EventsDelivered
from blockwright.core.base.limits import RESULT_CHARACTERS, TICKS_PER_SECOND
from blockwright.core.base.notes import Note, note
from blockwright.core.memory.ledgers import Policy
from blockwright.core.narration.receipts import changes_text, event_text, queue_text
from blockwright.core.steps.fields import unknown
from blockwright.core.steps.reading import read, shown
from blockwright.core.tools.paging import GREETING_CHARACTERS, URGENT_CHARACTERS, keep_pages, page
from blockwright.core.tools.registry import TOOLS
from blockwright.core.tools.status import presence, require_world
from blockwright.core.tools.tool import Answer, Context, Refusal, stacked
from blockwright.core.tools.waiting import answer_of, is_due

_JOIN_PATIENCE = 15 * TICKS_PER_SECOND
_HELD_CALLS = 256


def _greeting(context: Context) -> str:
    """The first result of a connection names the world, and any policy that was kept for it."""
    agent = context.agent
    if agent.state.desk.greeted or not agent.in_world:
        return ""
    context.set_desk(greeted=True)
    notes, policy = [presence(agent)], agent.memory.policy
    if policy != Policy():
        notes += [note("policy.kept"), note("policy.listing", **asdict(policy))]
    return context.words.sentences(notes)[:GREETING_CHARACTERS]


def _urgent(context: Context, told: tuple[int, ...]) -> str:
    """The urgent events that no result has shown yet. This one has the receipts of `told`."""
    agent, mind, words = context.agent, context.agent.mind, context.words
    unseen = mind.unseen()
    given = [event.seq for event in unseen if event.task in told]
    urgent = [event for event in unseen if event.delivery == "urgent" and event.task not in told]
    left = words.say("wait.urgent_left") if urgent else ""
    queue = queue_text(words, mind) if mind.queue and any(e.task for e in urgent) else ""
    lines, room = [], URGENT_CHARACTERS - len(stacked(left, queue)) - 2
    for event in urgent:
        text = event_text(words, mind, event)
        room -= len(text) + 1
        if room < 0:
            lines.append(left)
            break
        lines.append(text)
        given.append(event.seq)
    if given:
        agent.record(EventsDelivered(mind.cursor, tuple(given)))
    return stacked(*lines, queue)


def _reply(context: Context, call: int, answer: Answer, error: ErrorCode | None = None) -> None:
    tail = stacked(_greeting(context), _urgent(context, answer.told))
    text = stacked(answer.text, tail)
    if len(text) > RESULT_CHARACTERS:
        keep_pages(context, answer.text)
        text = stacked(page(context, 1), tail)
    data = msgspec.to_builtins(answer.data) | {"text": text}
    context.agent.log("tool", note("log.replied", text=text.partition("\n")[0]), data.get("task"))
    context.agent.out.replies.append(Reply(call, data, error))


def _refuse(context: Context, call: int, code: ErrorCode, why: Note) -> None:
    _reply(context, call, Answer(context.words.say("refused", why=why)), code)


def _outcome(context: Context, call: Called) -> Answer | Waiter:
    tool = TOOLS.get(call.tool)
    if tool is None:
        problem = unknown("tool", call.tool, TOOLS).note
        raise Refusal(
            "NOT_FOUND", "mistake.field", field="tool", value=shown(call.tool), problem=problem
        )
    parsed = read(tool.arguments, call.arguments, context.vocabulary())
    if isinstance(parsed, Failure):
        raise Refusal.of("BAD_REQUEST", parsed.failure())
    arguments, changes = parsed.unwrap()
    if tool.needs_world:
        require_world(context.agent)
    outcome, noted = tool.handler(context, arguments), changes_text(context.words, changes)
    if isinstance(outcome, Waiter):
        return replace(outcome, call=call.call, preface=stacked(outcome.preface, noted))
    return replace(outcome, text=stacked(outcome.text, noted))


def _handle(context: Context, call: Called) -> None:
    if call.tool != "mc_queue":
        context.set_desk(last_listing=0)
    try:
        outcome = _outcome(context, call)
    except Refusal as refusal:
        _refuse(context, call.call, refusal.code, refusal.note)
    except Exception as fault:
        raised = note("log.tool_raised", tool=call.tool, trace=traceback.format_exc())
        context.agent.log("tool", raised, warning=True)
        why = note("step.raised", fault=f"{type(fault).__name__}: {fault}")
        _refuse(context, call.call, "INTERNAL", why)
    else:
        if isinstance(outcome, Waiter):
            context.set_desk(waiters=(*context.agent.state.desk.waiters, outcome))
        else:
            _reply(context, call.call, outcome)


def called(context: Context, call: Called) -> None:
    """A call that comes while the agent is joining or respawning waits for the world."""
    agent, desk = context.agent, context.agent.state.desk
    agent.log("tool", note("log.called", tool=call.tool, arguments=shown(call.arguments)))
    if len(desk.waiters) + len(desk.early) >= _HELD_CALLS and call.tool != "mc_stop":
        _refuse(context, call.call, "LIMIT_EXCEEDED", note("wait.too_many", limit=_HELD_CALLS))
    elif agent.arriving and call.tool != "mc_help":
        context.set_desk(early=(*desk.early, (call, agent.tick + _JOIN_PATIENCE)))
    else:
        _handle(context, call)


def forget(context: Context, call: int) -> None:
    desk = context.agent.state.desk
    context.set_desk(
        waiters=tuple(waiter for waiter in desk.waiters if waiter.call != call),
        early=tuple(held for held in desk.early if held[0].call != call),
    )


def answer_due(context: Context) -> None:
    agent = context.agent
    for call, deadline in agent.state.desk.early:
        if not agent.arriving or agent.tick >= deadline:
            forget(context, call.call)
            _handle(context, call)
    for waiter in agent.state.desk.waiters:
        if is_due(agent, waiter):
            forget(context, waiter.call)
            _reply(context, waiter.call, answer_of(context, waiter))
