"""What a skill is: a generator that yields commands and reads a small view of the world.

One run does one bounded unit of work, and returns `Again` or a `Verdict`. The generator may be
dropped at any yield; only its progress and the view's tally survive.
"""

from collections.abc import Callable, Generator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct
from returns.result import Failure, Result, Success

from blockwright.core.base.config import AgentConfig, Language
from blockwright.core.base.exchange import LogLine
from blockwright.core.base.facts import Attempt, Remembered, Tally
from blockwright.core.base.notes import Note, note
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.memory.ledgers import Memory
from blockwright.core.physics.motion import Controls
from blockwright.core.steps.step import Step
from blockwright.core.wire.codec import Packet
from blockwright.core.world.snapshot import World

T = TypeVar("T")
S = TypeVar("S", bound=Step)


class Sighting(Struct, frozen=True):
    cell: Cell
    name: str
    tick: int


class Pace(Struct, frozen=True):
    """What has been sent, for comparing with what the server has answered."""

    sequence: int = 0
    barriers: int = 0
    # The tick from which the server's spam counter is back at zero.
    chat_cool_at: int = 0


class View(Protocol):
    """Always current: after any yield, `world` is the newest snapshot."""

    @property
    def game(self) -> Game: ...
    @property
    def world(self) -> World: ...
    @property
    def config(self) -> AgentConfig: ...
    @property
    def memory(self) -> Memory: ...
    @property
    def tick(self) -> int: ...
    @property
    def sent(self) -> Pace: ...
    @property
    def sightings(self) -> tuple[Sighting, ...]: ...
    @property
    def awaited(self) -> bool:
        """Whether another task is waiting for the body."""

    @property
    def tally(self) -> Tally:
        """What the server has confirmed during this step."""

    def progress(self, kind: type[T]) -> T:
        """The stored progress, as a Struct whose fields all have defaults."""


class Act(Struct, frozen=True):
    """One tick. Without controls the body stands, or treads water."""

    controls: Controls | None = None
    packets: tuple[Packet, ...] = ()
    # A block to move against for this tick, while the server's word on it is under way.
    assume: tuple[Cell, int] | None = None


class Commit(Struct, frozen=True):
    """Journals an attempt, and any progress. Later packets wait until that is on disk."""

    attempt: Attempt | None = None
    progress: Struct | None = None


class Settle(Struct, frozen=True):
    """Compares the world with the attempt's baseline, and tallies what really happened."""


class Saw(Struct, frozen=True):
    cells: tuple[Cell, ...]


class Think(Generic[T]):
    """Has a long, pure computation run off the tick. `work` gives the answer and its game ticks."""

    def __init__(self, work: Callable[[], tuple[T, int]]) -> None:
        self.id = 0
        self._work = work
        self._done: tuple[T, int] | None = None

    def run(self) -> int:
        # A fault is raised again by `answer`, inside the skill, where it costs only its step.
        with suppress(Exception):
            self._done = self._done or self._work()
        return self._done[1] if self._done else 1

    @property
    def answer(self) -> T:
        self._done = self._done or self._work()
        return self._done[0]


Command = Act | Commit | Settle | Saw | Remembered | LogLine | Think[Any]
Run = Generator[Command, None, T]


class Again(Struct, frozen=True):
    """This unit is over and the step is not. None keeps the progress as it is."""

    progress: Struct | None = None


class Verdict(Struct, frozen=True):
    status: Literal["done", "noop", "partial", "blocked"]
    notes: tuple[Note, ...]
    scene: tuple[Note, ...] = ()


def done(*notes: Note) -> Verdict:
    return Verdict("done", notes)


def noop(*notes: Note) -> Verdict:
    return Verdict("noop", notes)


def fell_short(achieved: int, *notes: Note, scene: tuple[Note, ...] = ()) -> Verdict:
    return Verdict("partial" if achieved else "blocked", notes, scene)


class Blocked(Exception):
    """Ends the step as blocked, unless a caller catches it with `attempt`."""

    def __init__(self, key: str, /, scene: tuple[Note, ...] = (), **values: Any) -> None:
        super().__init__(key)
        self.cause, self.scene = note(key, **values), scene


def attempt(run: Run[T]) -> Run[Result[T, Blocked]]:
    try:
        return Success((yield from run))
    except Blocked as blocked:
        return Failure(blocked)


def until(condition: Callable[[], object], ticks: int, act: Act | None = None) -> Run[bool]:
    """Waits for at most that many ticks, and says whether the condition came true."""
    for _ in range(ticks):
        if condition():
            return True
        yield act or Act()
    return bool(condition())


Unit = Run[Again | Verdict]
Wording = Mapping[Language, Mapping[str, str]]


@dataclass(frozen=True)
class Skill:
    step: type[Step]
    run: Callable[[Any, View], Unit]
    # Sentences that the catalogues lack, with the skill's help under "skill.NAME".
    wording: Wording = field(default_factory=dict)


def skill(
    step: type[S], wording: Wording | None = None
) -> Callable[[Callable[[S, View], Unit]], Skill]:
    return lambda run: Skill(step, run, wording or {})
