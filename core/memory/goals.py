"""Long-term goals, each with a plan whose steps are shown by evidence or settled by judgment."""

from typing import Any

from msgspec import Struct

from blockwright.core.memory.ledgers import Memory


class PlanStep(Struct, frozen=True, omit_defaults=True):
    do: str
    # Stored checks, all of which must hold; or else the question that the model must judge.
    verify: tuple[dict[str, Any], ...] = ()
    judgment: str | None = None


class Goal(Struct, frozen=True, omit_defaults=True):
    id: int
    text: str
    dimension: str
    plan: tuple[PlanStep, ...]
    # How many steps, from the first, stand.
    reached: int = 0

    @property
    def ready(self) -> bool:
        return self.reached == len(self.plan)


class GoalBook(Struct, frozen=True, omit_defaults=True):
    goals: tuple[Goal, ...] = ()
    last_id: int = 0
    # When the model last wrote to it, or was last reminded of it, and the last task by then.
    touched_tick: int = 0
    touched_task: int = 0
    written_tick: int = 0


def goal_book(memory: Memory) -> GoalBook:
    return memory.entry("goals", "", GoalBook) or GoalBook()
