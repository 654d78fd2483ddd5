"""Keeps each goal's progress true to the evidence. A task's receipt is never evidence."""

from msgspec.structs import replace

from blockwright.core.agent.agent import Agent
from blockwright.core.agent.checking import evaluate
from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.core.base.notes import note
from blockwright.core.checks.assertions import HOLDS, Finding
from blockwright.core.memory.goals import Goal, GoalBook, PlanStep, goal_book
from blockwright.core.memory.ledgers import remembered
from blockwright.core.skills.skill import Blocked
from blockwright.core.steps.checks import Evidence
from blockwright.core.steps.fields import Vocabulary

# Also the pause between reminders, which keeps them under two an hour.
STALE_TICKS = 45 * 60 * TICKS_PER_SECOND
STALE_TASKS = 3


def evidence_for(agent: Agent, goal: Goal, step: PlanStep) -> Finding:
    unknown = None
    for stored in step.verify:
        check = Evidence.model_validate(stored, context=Vocabulary(agent.game))
        try:
            if goal.dimension != agent.world.dimension and (check.at or check.box or check.near):
                raise Blocked("goto.dimension", wanted=goal.dimension, here=agent.world.dimension)
            finding = evaluate(agent, check)
        except Blocked as blocked:
            finding = Finding(None, (blocked.cause,))
        if finding.holds is False:
            return finding
        unknown = unknown or (finding if finding.holds is None else None)
    return unknown or HOLDS


def sampled(agent: Agent, goal: Goal) -> Goal:
    """Moves on while evidence holds, else back if the last step's no longer does.

    Earlier steps are not read again: the planks of one step are the pickaxe of the next.
    """
    reached = goal.reached
    for step in goal.plan[reached:]:
        if not (step.verify and evidence_for(agent, goal, step).holds):
            break
        reached += 1
    if (
        reached == goal.reached
        and reached
        and evidence_for(agent, goal, goal.plan[reached - 1]).holds is False
    ):
        reached -= 1
    return replace(goal, reached=reached)


def store(agent: Agent, book: GoalBook) -> None:
    agent.record(remembered("goals", "", book))


def _remind(agent: Agent, book: GoalBook) -> None:
    if agent.tick - book.touched_tick < STALE_TICKS:
        return
    tasks = agent.mind.tasks
    finished = sum(
        n > book.touched_task and tasks[n].status in ("done", "partial")
        for n in agent.mind.receipts
    )
    if finished >= STALE_TASKS:
        store(agent, replace(book, touched_tick=agent.tick, touched_task=agent.mind.last_task))
        first = book.goals[0]
        agent.announce(
            "event",
            "piggyback",
            note(
                "goal.stale", ticks=agent.tick - book.written_tick, goal=first.id, text=first.text
            ),
        )


def review_goals(agent: Agent) -> None:
    """Only a change raises an event. Nothing is judged while a window is open."""
    book = goal_book(agent.memory)
    if not book.goals or agent.world.window:
        return
    goals = tuple(sampled(agent, goal) for goal in book.goals)
    if goals == book.goals:
        _remind(agent, book)
        return
    store(agent, replace(book, goals=goals))
    for old, new in zip(book.goals, goals, strict=True):
        if new.reached < old.reached:
            step = new.plan[new.reached]
            lost = evidence_for(agent, new, step).differences[:1]
            agent.announce(
                "event",
                "ordinary",
                note("goal.regressed", goal=new.id, step=old.reached, text=step.do),
                *lost,
            )
        elif new.reached > old.reached:
            key = "goal.ready" if new.ready else "goal.advanced"
            agent.announce(
                "event",
                "ordinary",
                note(key, goal=new.id, reached=new.reached, total=len(new.plan)),
            )
