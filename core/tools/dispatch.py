"""From a call to its one reply."""

import traceback
from typing import Any

import msgspec
from msgspec.structs import asdict, replace
from returns.result import Failure

from blockwright.core.agent.state import Waiter
from blockwright.core.base.exchange import Called, ErrorCode, Reply
from blockwright.core.base.facts import EventsDelivered
from blockwright.core.base.limits import RESULT_CHARACTERS, TICKS_PER_SECOND
from blockwright.core.base.notes import note
from blockwright.core.memory.ledgers import Policy
from blockwright.core.narration.receipts import event_text
from blockwright.core.steps.fields import unknown
from blockwright.core.steps.reading import read, shown
from blockwright.core.tools.registry import TOOLS
from blockwright.core.tools.status import absence, presence
from blockwright.core.tools.tool import Answer, Context, Refusal
from blockwright.core.tools.waiting import answer_of, is_due

_JOIN_PATIENCE = 15 * TICKS_PER_SECOND
_URGENT_CHARACTERS = 2400
_PAGE = RESULT_CHARACTERS - _URGENT_CHARACTERS - 600
_HELD_CALLS = 256


def _pages(text: str) -> tuple[str, ...]:
    pages = []
    while len(text) > _PAGE:
        cut = text.rfind("\n", _PAGE // 2, _PAGE) + 1 or _PAGE
        pages.append(text[:cut].rstrip("\n"))
        text = text[cut:]
    return (*pages, text)


def _page(context: Context, number: int) -> str:
    pages = context.agent.state.desk.pages
    if number > len(pages):
        raise Refusal("NOT_FOUND", "page.none", page=number, pages=len(pages))
    key = "page.last" if number == len(pages) else "page.more"
    footer = context.words.say(key, page=number, pages=len(pages), next=number + 1)
    return f"{pages[number - 1]}\n{footer}"


def _greeting(context: Context) -> list[str]:
    """The first result of a connection names the world, and any policy that was kept for it."""
    agent = context.agent
    if agent.state.desk.greeted or not agent.in_world:
        return []
    context.set_desk(greeted=True)
    policy = agent.memory.policy
    kept = (
        [note("policy.kept"), note("policy.listing", **asdict(policy))]
        if policy != Policy()
        else []
    )
    return [context.words.sentences([presence(agent), *kept])[:600]]


def _urgent(context: Context, told: tuple[int, ...]) -> list[str]:
    agent, mind = context.agent, context.agent.mind
    lines, room, shown_to = [], _URGENT_CHARACTERS, mind.urgent_shown
    for event in mind.events_after(mind.urgent_shown):
        if event.delivery == "urgent":
            text = "" if event.task in told else event_text(context.words, mind, event)
            room -= len(text) + 1
            if room < 0:
                lines.append(context.words.say("wait.urgent_left"))
                break
            lines.append(text)
            shown_to = event.seq
    if shown_to != mind.urgent_shown:
        agent.record(EventsDelivered(mind.cursor, shown_to))
    return [line for line in lines if line]


def _reply(context: Context, call: int, answer: Answer, error: ErrorCode | None = None) -> None:
    text, tail = answer.text, [*_greeting(context), *_urgent(context, answer.told)]
    if len(text) + sum(len(line) + 1 for line in tail) > RESULT_CHARACTERS:
        context.set_desk(pages=_pages(text))
        text = _page(context, 1)
    text = "\n".join((text, *tail)).encode(errors="replace").decode()
    context.agent.out.replies.append(
        Reply(call, msgspec.to_builtins(answer.data) | {"text": text}, error)
    )


def _outcome(context: Context, call: Called) -> Answer | Waiter:
    agent, words = context.agent, context.words
    tool = TOOLS.get(call.tool)
    if tool is None:
        problem = unknown("tool", call.tool, TOOLS).note
        raise Refusal(
            "NOT_FOUND", "mistake.field", field="tool", value=shown(call.tool), problem=problem
        )
    parsed = read(tool.arguments, call.arguments, context.vocabulary())
    if isinstance(parsed, Failure):
        raise Refusal.of("BAD_REQUEST", parsed.failure())
    arguments: Any
    arguments, changes = parsed.unwrap()
    repeat = getattr(arguments, "request_key", None) in agent.mind.request_keys
    if tool.needs_world and not agent.in_world and not repeat:
        raise Refusal.of("NOT_IN_WORLD", absence(agent))
    page = getattr(arguments, "page", None)
    if page and not (arguments.task or arguments.action):
        return Answer(_page(context, page))
    outcome = tool.handler(context, arguments)
    noted = words.sentences(
        [change for change in changes if change.values.get("field") != "steps"][:4]
    )
    if isinstance(outcome, Waiter):
        preface = "\n".join(filter(None, (outcome.preface, noted)))
        return replace(
            outcome, call=call.call, preface=preface, first_event=agent.mind.last_event + 1
        )
    if page and (page > 1 or len(outcome.text) > _PAGE):
        context.set_desk(pages=_pages(outcome.text))
        return replace(outcome, text=_page(context, page))
    return replace(outcome, text="\n".join(filter(None, (outcome.text, noted))))


def _handle(context: Context, call: Called) -> None:
    agent, words = context.agent, context.words
    try:
        outcome = _outcome(context, call)
    except Refusal as refusal:
        _reply(context, call.call, Answer(words.say("refused", why=refusal.note)), refusal.code)
    except Exception as fault:
        agent.log(
            "tool",
            note("log.tool_raised", tool=call.tool, trace=traceback.format_exc()),
            warning=True,
        )
        text = words.say(
            "refused", why=note("step.raised", fault=f"{type(fault).__name__}: {fault}")
        )
        _reply(context, call.call, Answer(text), "INTERNAL")
    else:
        if isinstance(outcome, Waiter):
            context.set_desk(waiters=(*agent.state.desk.waiters, outcome))
        else:
            _reply(context, call.call, outcome)


def _arriving(context: Context) -> bool:
    return context.agent.state.link.phase is not None and not context.agent.in_world


def called(context: Context, call: Called) -> None:
    """A call that comes while the agent is joining or respawning waits for the world."""
    desk = context.agent.state.desk
    context.agent.log("tool", note("log.called", tool=call.tool, arguments=shown(call.arguments)))
    if len(desk.waiters) + len(desk.early) >= _HELD_CALLS and call.tool != "mc_stop":
        text = context.words.say("refused", why=note("wait.too_many", limit=_HELD_CALLS))
        _reply(context, call.call, Answer(text), "LIMIT_EXCEEDED")
    elif _arriving(context) and call.tool != "mc_help":
        context.set_desk(early=(*desk.early, (call, context.agent.tick + _JOIN_PATIENCE)))
    else:
        _handle(context, call)


def abandoned(context: Context, call: int) -> None:
    desk = context.agent.state.desk
    waiters = tuple(waiter for waiter in desk.waiters if waiter.call != call)
    context.set_desk(
        waiters=waiters, early=tuple(held for held in desk.early if held[0].call != call)
    )


def answer_due(context: Context) -> None:
    agent = context.agent
    for held in agent.state.desk.early:
        if not _arriving(context) or agent.tick >= held[1]:
            abandoned(context, held[0].call)
            _handle(context, held[0])
    for waiter in agent.state.desk.waiters:
        if is_due(agent, waiter):
            abandoned(context, waiter.call)
            _reply(context, waiter.call, answer_of(context, waiter))
