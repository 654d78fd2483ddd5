"""Facts as the lines of the live log."""

from collections.abc import Iterable, Iterator

from blockwright.core.agent.mind import Mind
from blockwright.core.base import facts
from blockwright.core.base.exchange import LogLine
from blockwright.core.base.notes import note
from blockwright.core.narration.receipts import event_text
from blockwright.core.narration.timeline import fact_text
from blockwright.core.narration.words import Words
from blockwright.core.steps.reading import shown


def log_lines(words: Words, mind: Mind, made: Iterable[facts.Fact]) -> Iterator[LogLine]:
    """`mind` has the facts folded in already."""
    for fact in made:
        match fact:
            case facts.EventRaised(event=event):
                text = event_text(words, mind, event)
                yield LogLine("event", note("log.fact", text=text), event.task)
            case facts.StepEnded():
                step = shown(mind.tasks[fact.task].steps[fact.step - 1])
                text = f"{fact_text(words, mind, fact)} {step}"
                yield LogLine("skill", note("log.fact", text=text), fact.task)
            case facts.WorkSaved(work=facts.Work(attempt=facts.Attempt("made", item)) as work):
                so_far = work.tally.deeds.get("made", {})
                yield LogLine("craft", note("log.crafting", item=item, made=so_far), fact.task)
            case (
                facts.TaskAccepted()
                | facts.TaskStarted()
                | facts.TaskPaused()
                | facts.TaskResumed()
                | facts.TaskEnded()
            ):
                text = fact_text(words, mind, fact) or ""
                yield LogLine("task", note("log.fact", text=text), fact.task)
