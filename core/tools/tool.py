"""One declaration gives a tool its schema, its documentation and its handler."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from blockwright.core.agent.agent import Agent
from blockwright.core.agent.executor import Executor
from blockwright.core.agent.state import Waiter
from blockwright.core.base.exchange import ErrorCode
from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.core.base.notes import Note, note
from blockwright.core.narration.languages import aliases
from blockwright.core.narration.words import Words
from blockwright.core.steps.fields import Fields, Vocabulary

A = TypeVar("A", bound=Fields)


class Context:
    """What a handler works with."""

    def __init__(self, agent: Agent, executor: Executor, words: Words) -> None:
        self.agent, self.executor, self.words = agent, executor, words

    def set_desk(self, **fields: Any) -> None:
        self.agent.set(desk=replace(self.agent.state.desk, **fields))

    def vocabulary(self) -> Vocabulary:
        agent, world = self.agent, self.agent.state.world
        marks = tuple(
            m.name for m in agent.memory.marks() if world and m.dimension == world.dimension
        )
        return Vocabulary(agent.game, aliases(agent.game), marks)


class Answer(Struct, frozen=True):
    text: str
    data: dict[str, Any] = {}
    # Tasks whose receipts the text holds, so that their events are not added to it again.
    told: tuple[int, ...] = ()


def stacked(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode())


def waiter(agent: Agent, seconds: float, task: int | None, **fields: Any) -> Waiter:
    """Danger that came before the call, and has not been told, counts as new."""
    mind = agent.mind
    calm = min((event.seq - 1 for event in mind.unseen() if event.danger), default=mind.last_event)
    return Waiter(agent.tick + round(seconds * TICKS_PER_SECOND), task, calm, **fields)


class Refusal(Exception):
    def __init__(self, code: ErrorCode, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.code, self.note = code, note(key, **values)

    @staticmethod
    def of(code: ErrorCode, reason: Note) -> "Refusal":
        return Refusal(code, reason.key, **reason.values)


Handler = Callable[[Context, A], Answer | Waiter]


@dataclass(frozen=True)
class Tool:
    """Its description is the catalogue's "tool.NAME"."""

    name: str
    arguments: type[Fields]
    handler: Handler[Any]
    read_only: bool
    destructive: bool
    needs_world: bool


def tool(
    arguments: type[A],
    *,
    read_only: bool = False,
    destructive: bool = False,
    needs_world: bool = True,
) -> Callable[[Handler[A]], Tool]:
    return lambda handler: Tool(
        handler.__name__, arguments, handler, read_only, destructive, needs_world
    )
