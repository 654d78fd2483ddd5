"""mc_goal."""

from typing import Annotated, Self

from msgspec.structs import replace
from pydantic import Field, model_validator

from blockwright.core.agent.goals import evidence_for, sampled, store
from blockwright.core.base.limits import CHECKS_PER_CALL, GOALS, PLAN_STEPS
from blockwright.core.geometry.anchors import is_relative
from blockwright.core.memory.goals import Goal, PlanStep, goal_book
from blockwright.core.steps.checks import Evidence
from blockwright.core.steps.fields import Fields, Invalid, Listed
from blockwright.core.steps.reading import written
from blockwright.core.steps.step import require_one
from blockwright.core.tools.tasks import TaskNumber
from blockwright.core.tools.tool import Answer, Context, Refusal, tool

Line = Annotated[str, Field(min_length=1, max_length=200)]


class NewStep(Fields):
    do: Line
    verify: (
        Annotated[tuple[Evidence, ...], Listed, Field(min_length=1, max_length=CHECKS_PER_CALL)]
        | None
    ) = None
    judgment: Line | None = None

    @model_validator(mode="after")
    def _one_way_to_know(self) -> Self:
        require_one(self, "verify", "judgment")
        places = (
            a for c in self.verify or () for a in (c.at, c.near, c.from_, *(c.box or ())) if a
        )
        if any(map(is_relative, places)):
            raise Invalid("invalid.relative")
        return self


class NewGoal(Fields):
    text: Line
    plan: Annotated[tuple[NewStep, ...], Listed, Field(min_length=1, max_length=PLAN_STEPS)]


class StepOfGoal(Fields):
    goal: TaskNumber
    step: TaskNumber


class GoalChange(Fields):
    add: NewGoal | None = None
    milestone: StepOfGoal | None = None
    reopen: StepOfGoal | None = None
    done: TaskNumber | None = None
    drop: TaskNumber | None = None

    @model_validator(mode="after")
    def _one_change(self) -> Self:
        if self.model_fields_set:
            require_one(self, *type(self).model_fields)
        return self


def _goal_text(context: Context, goal: Goal) -> str:
    words = context.words
    lines = [
        words.say(
            "goal.line", goal=goal.id, text=goal.text, reached=goal.reached, total=len(goal.plan)
        )
    ]
    for number, step in enumerate(goal.plan, 1):
        state = "met" if number <= goal.reached else "later"
        detail = ""
        if number == goal.reached + 1:
            state = "next"
            differences = evidence_for(context.agent, goal, step).differences
            detail = (
                words.say("goal.judge", text=step.judgment)
                if step.judgment
                else words.sentences(differences)
            )
        lines.append(
            words.say("goal.step", step=number, state=state, text=step.do, detail=detail).rstrip()
        )
    return "\n".join(lines)


def _judged(goal: Goal, step: int) -> Goal:
    if step != goal.reached + 1 or goal.ready:
        raise Refusal("CONFLICT", "goal.out_of_order", goal=goal.id, reached=goal.reached)
    if goal.plan[step - 1].verify:
        raise Refusal("CONFLICT", "goal.needs_evidence", step=step)
    return replace(goal, reached=step)


def _reopened(goal: Goal, step: int) -> Goal:
    if step > goal.reached:
        raise Refusal("CONFLICT", "goal.out_of_order", goal=goal.id, reached=goal.reached)
    return replace(goal, reached=step - 1)


def _require_finished(context: Context, goal: Goal) -> None:
    if not (goal.ready and evidence_for(context.agent, goal, goal.plan[-1]).holds):
        unproven = replace(goal, reached=min(goal.reached, len(goal.plan) - 1))
        raise Refusal("CONFLICT", "goal.not_done", listing=_goal_text(context, unproven))


@tool(GoalChange)
def mc_goal(context: Context, arguments: GoalChange) -> Answer:
    agent, words = context.agent, context.words
    book = goal_book(agent.memory)
    goals, last_id = {goal.id: sampled(agent, goal) for goal in book.goals}, book.last_id
    if not arguments.model_fields_set:
        listed = [
            {"goal": g.id, "reached": g.reached, "steps": len(g.plan)} for g in goals.values()
        ]
        return Answer(
            "\n".join(_goal_text(context, g) for g in goals.values()) or words.say("goal.none"),
            {"goals": listed},
        )
    at_step = arguments.milestone or arguments.reopen
    number = arguments.done or arguments.drop or (at_step.goal if at_step else last_id + 1)
    if arguments.add:
        if len(goals) >= GOALS:
            raise Refusal("LIMIT_EXCEEDED", "goal.too_many", limit=GOALS)
        plan = tuple(
            PlanStep(s.do, tuple(map(written, s.verify or ())), s.judgment)
            for s in arguments.add.plan
        )
        goals[number], last_id = (
            Goal(number, arguments.add.text, agent.world.dimension, plan),
            number,
        )
    elif number not in goals:
        raise Refusal("NOT_FOUND", "goal.unknown", goal=number)
    elif at_step:
        goals[number] = (_judged if arguments.milestone else _reopened)(goals[number], at_step.step)
    elif arguments.done:
        _require_finished(context, goals[number])
    if arguments.done or arguments.drop:
        text = words.say(
            "goal.done" if arguments.done else "goal.dropped",
            goal=number,
            text=goals.pop(number).text,
        )
    else:
        goals[number] = sampled(agent, goals[number])
        text = _goal_text(context, goals[number])
    touched = {
        "touched_tick": agent.tick,
        "written_tick": agent.tick,
        "touched_task": agent.mind.last_task,
    }
    store(agent, replace(book, goals=tuple(goals.values()), last_id=last_id, **touched))
    return Answer(text, {"goal": number})


TOOLS = (mc_goal,)
