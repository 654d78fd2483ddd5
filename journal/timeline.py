"""A recording as entries to read: facts always, and calls, replies and the log while traced."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec import Struct, json

from blockwright.core.agent.mind import Mind, fold
from blockwright.core.base import facts
from blockwright.core.base.exchange import Called, Configured, Connected, Disconnected, Started
from blockwright.core.narration.timeline import fact_text
from blockwright.core.narration.words import Words
from blockwright.core.skills.skill import Skill
from blockwright.journal.recording import Moment, Recording
from blockwright.journal.records import Decision

_FACT_KINDS: dict[type, str] = {
    facts.WorldEntered: "link",
    facts.TaskAccepted: "task",
    facts.TaskStarted: "task",
    facts.TaskPaused: "task",
    facts.TaskResumed: "task",
    facts.TaskEnded: "task",
    facts.StepEnded: "step",
    facts.WorkSaved: "work",
    facts.EventRaised: "event",
    facts.EventsDelivered: "delivery",
    facts.Remembered: "memory",
}
KINDS = ("task", "step", "event", "chat", "call", "link", "log")
# Shown only when asked for: they are many, or repeat what the others say.
DETAIL_KINDS = ("reply", "work", "memory", "delivery")
_SAID_ELSEWHERE = ("log.called", "log.joined", "log.replied", "log.fact", "log.crafting")


class Entry(Struct, frozen=True):
    tick: int
    kind: str
    task: int | None
    text: str
    data: Any


def timeline(
    recording: Recording,
    skills: Sequence[Skill] = (),
    *,
    task: int | None = None,
    kinds: Collection[str] = KINDS,
    since: int = 0,
    until: int | None = None,
) -> Iterator[Entry]:
    if task is not None:
        since = max(since, recording.task_ticks(task)[0])
    mind = None
    for stretch in recording.stretches(since):
        words = Words(stretch.opening.config, skills)
        if mind is None:
            mind = stretch.mind()
        for moment in stretch.moments:
            if until is not None and moment.tick > until:
                return
            if moment.decision and isinstance(moment.decision.input, Configured):
                words = Words(moment.decision.input.config, skills)
            if moment.tick >= since:
                for entry in _entries(words, mind, moment, kinds):
                    if task is None or entry.task == task:
                        yield entry
            for fact in moment.facts:
                mind = fold(mind, fact)


def _entries(words: Words, mind: Mind, moment: Moment, kinds: Collection[str]) -> Iterator[Entry]:
    tick, decision, made = moment
    if decision and (entry := _input_entry(tick, decision)) and entry.kind in kinds:
        yield entry
    for fact in made:
        kind, task = _FACT_KINDS[type(fact)], getattr(fact, "task", None)
        if isinstance(fact, facts.EventRaised):
            kind, task = "chat" if fact.event.kind == "chat" else kind, fact.event.task
        if kind in kinds:
            text = fact_text(words, mind, fact)
            if text is not None or kind in DETAIL_KINDS:
                yield Entry(tick, kind, task, text or _compact(fact), fact)
        mind = fold(mind, fact)
    if decision and "log" in kinds:
        for line in decision.log:
            if line.note.key not in _SAID_ELSEWHERE:
                yield Entry(tick, "log", line.task, words.note(line.note), line)
    if decision and "reply" in kinds:
        for reply in decision.replies:
            yield Entry(tick, "reply", reply.data.get("task"), reply.data["text"], reply)


def _input_entry(tick: int, decision: Decision) -> Entry | None:
    match given := decision.input:
        case Called(call, tool, arguments):
            answers = (reply.data.get("task") for reply in decision.replies if reply.call == call)
            task = next(answers, None) or arguments.get("task")
            text = f"{tool} {_compact(arguments)}"
            return Entry(tick, "call", task if type(task) is int else None, text, given)
        case Started():
            return Entry(tick, "link", None, "started", given)
        case Connected(host, port):
            return Entry(tick, "link", None, f"connected to {host}:{port}", given)
        case Disconnected(fault, address):
            return Entry(tick, "link", None, f"disconnected from {address}: {fault}", given)
    return None


def _compact(value: object) -> str:
    return json.encode(value).decode()
