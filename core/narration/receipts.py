"""Tasks as text. The status always comes first."""

from collections.abc import Mapping, Sequence
from typing import Any

from blockwright.core.agent.mind import Mind, Task
from blockwright.core.base.facts import Deed, Event, Outcome
from blockwright.core.base.notes import Note, note
from blockwright.core.narration.words import Words

_STEPS_OF_A_CANCELLED_TASK = 6
_STEPS_IN_A_NAME = 3
_QUEUED_SHOWN = 5
_CHANGES_SHOWN = 8
_SUBJECTS = ("block", "item", "material", "input", "target")
_BY_THE_WAY: tuple[Deed, ...] = ("cleared", "scaffolded")
_WORTH_MENTION_TICKS = 20


def step_name(words: Words, step: Mapping[str, Any]) -> str:
    parts = [words.catalogue.get(f"verb.{step['skill']}", step["skill"])]
    if field := next((f for f in _SUBJECTS if isinstance(step.get(f), str)), None):
        parts.append((words.thing if field == "target" else words.name)(step[field]))
    if "count" in step:
        parts.append(f"x{step['count']}")
    if "direction" in step:
        parts.append(words.word(step["direction"]))
    if (at := step.get("at")) is not None:
        parts.append(words.quote(at) if isinstance(at, str) else words.cell(at))
    return " ".join(parts)


def task_name(words: Words, task: Task) -> str:
    names = [step_name(words, step) for step in task.steps[:_STEPS_IN_A_NAME]]
    more = len(task.steps) - len(names)
    return words.clauses([*names, words.say("task.more_steps", count=more)] if more else names)


def outcome_text(words: Words, outcome: Outcome) -> str:
    """The conclusion, then the scene, then what the step did besides."""
    tally = outcome.tally
    deeds = tally.deeds if outcome.status == "interrupted" else _BY_THE_WAY
    parts = [words.sentences((*outcome.notes, *outcome.scene))]
    parts += [
        words.say(f"deed.{deed}", items=tally.deeds[deed]) for deed in deeds if deed in tally.deeds
    ]
    if tally.net:
        parts.append(words.say("deed.net", items=tally.net))
    return words.catalogue["join.sentences"].join(filter(None, parts))


def _step_line(words: Words, task: Task, number: int) -> str:
    outcome, name = task.outcomes[number - 1], step_name(words, task.steps[number - 1])
    text = outcome_text(words, outcome)
    key = "step.line" if outcome.ticks else "step.line_untimed"
    line = words.say(
        key, number=number, status=outcome.status, name=name, ticks=outcome.ticks, text=text
    )
    return line if text else line.rstrip(":： ")


def _heading(words: Words, task: Task) -> str:
    if task.ended_now is None:
        step = min(len(task.outcomes) + 1, len(task.steps))
        return words.say(
            "task.open",
            status=task.status,
            task=task.id,
            step=step,
            steps=len(task.steps),
            name=step_name(words, task.steps[step - 1]),
        )
    ticks = task.ended_tick - task.accepted_tick
    waited = (task.started_tick or 0) - task.accepted_tick
    key = "task.ended_waited" if waited >= _WORTH_MENTION_TICKS else "task.ended"
    return words.say(
        key,
        status=task.status,
        task=task.id,
        start=task.accepted_now,
        end=task.ended_now,
        ticks=ticks,
        waited=waited,
    )


def receipt(words: Words, mind: Mind, number: int) -> str:
    task = mind.tasks.get(number)
    if task is None:
        return words.say("task.retired", status=mind.status_of(number), task=number)
    head = [_heading(words, task), words.note(task.cause)]
    if not task.ended:
        head += [
            words.say(f"deed.{deed}", items=items) for deed, items in task.work.tally.deeds.items()
        ]
    elif len(task.steps) == len(task.outcomes) == 1 and task.status != "cancelled":
        return " ".join((head[0], outcome_text(words, task.outcomes[0])))
    shown = range(1, len(task.outcomes) + 1)
    lines = [" ".join(filter(None, head))]
    if task.status == "cancelled" and len(shown) > _STEPS_OF_A_CANCELLED_TASK:
        lines.append(words.say("task.earlier_steps", count=len(shown) - _STEPS_OF_A_CANCELLED_TASK))
        shown = shown[-_STEPS_OF_A_CANCELLED_TASK:]
    lines += [_step_line(words, task, step) for step in shown]
    if task.ended and (left := task.steps[len(task.outcomes) :]):
        lines.append(words.say("task.not_started", count=len(left), name=step_name(words, left[0])))
    return "\n".join(lines)


def changes_text(words: Words, changes: Sequence[Note]) -> str:
    """What was read differently from how it was written."""
    more = [note("read.more", count=len(changes) - _CHANGES_SHOWN)]
    return words.sentences([*changes[:_CHANGES_SHOWN], *more * (len(changes) > _CHANGES_SHOWN)])


def queue_text(words: Words, mind: Mind) -> str:
    tasks = mind.unfinished()
    entries = [
        words.say("queue.entry", task=t.id, status=t.status, name=task_name(words, t))
        if t.status == "queued" or len(t.steps) == 1
        else words.say(
            "queue.entry_at",
            task=t.id,
            status=t.status,
            step=len(t.outcomes) + 1,
            steps=len(t.steps),
            name=step_name(words, t.steps[len(t.outcomes)]),
        )
        for t in tasks[:_QUEUED_SHOWN]
    ]
    if len(tasks) > _QUEUED_SHOWN:
        entries.append(words.say("queue.more", tasks=[task.id for task in tasks[_QUEUED_SHOWN:]]))
    return (
        words.say("queue.line", entries=" | ".join(entries)) if tasks else words.say("queue.empty")
    )


def event_text(words: Words, mind: Mind, event: Event) -> str:
    if event.kind == "task" and event.task is not None and not event.notes:
        return receipt(words, mind, event.task)
    return words.say("event.line", now=event.now, text=words.sentences(event.notes))
