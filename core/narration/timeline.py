"""Facts as the lines of a replay's timeline."""

from blockwright.core.agent.mind import Mind, fold
from blockwright.core.base import facts
from blockwright.core.narration.receipts import outcome_text, step_name, task_name
from blockwright.core.narration.words import Words


def fact_text(words: Words, before: Mind, fact: facts.Fact) -> str | None:
    """None for bookkeeping that says nothing to a reader."""
    match fact:
        case facts.WorldEntered():
            return words.say("log.joined", world=fact.world)
        case facts.TaskAccepted():
            name = task_name(words, fold(before, fact).tasks[fact.task])
            return words.say("timeline.accepted", task=fact.task, name=name)
        case facts.TaskStarted():
            return words.say("timeline.status", task=fact.task, status="running")
        case facts.TaskPaused():
            return words.say("timeline.status", task=fact.task, status="paused")
        case facts.TaskResumed():
            return words.say("timeline.status", task=fact.task, status="queued")
        case facts.TaskEnded():
            line = words.say("timeline.status", task=fact.task, status=fact.status)
            return f"{line} {words.note(fact.cause)}".rstrip()
        case facts.StepEnded(outcome=outcome):
            name = step_name(words, before.tasks[fact.task].steps[fact.step - 1])
            text = outcome_text(words, outcome)
            line = words.say(
                "step.line",
                number=fact.step,
                status=outcome.status,
                name=name,
                ticks=outcome.ticks,
                text=text,
            )
            return f"#{fact.task} {line}"
        case facts.EventRaised(event=event) if event.notes:
            return words.sentences(event.notes)
        case _:
            return None
