"""The agent while one input is being handled: its state, and the output so far."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from blockwright.core.agent.mind import Mind, fold
from blockwright.core.agent.state import AgentState
from blockwright.core.base.config import AgentConfig
from blockwright.core.base.exchange import LogLine, Output
from blockwright.core.base.facts import Delivery, Event, EventKind, EventRaised, Fact, Tally, Work
from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.core.base.notes import Note
from blockwright.core.game.tables import Game
from blockwright.core.memory.ledgers import Memory
from blockwright.core.senses.changes import changes_since
from blockwright.core.skills.skill import Pace, Sighting, Skill
from blockwright.core.world.snapshot import World

T = TypeVar("T")
SIGHTING_TICKS = 15 * 60 * TICKS_PER_SECOND


class Agent:
    """Skills see only the part of this that `View` names."""

    def __init__(self, game: Game, state: AgentState, skills: Mapping[str, Skill]) -> None:
        self.game, self.state, self.skills = game, state, skills
        self.out = Output()

    def set(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def record(self, fact: Fact) -> None:
        self.out.facts.append(fact)
        self.set(mind=fold(self.state.mind, fact))

    def log(self, lane: str, line: Note, task: int | None = None, *, warning: bool = False) -> None:
        self.out.log.append(LogLine(lane, line, task, warning))

    def announce(
        self,
        kind: EventKind,
        delivery: Delivery,
        *notes: Note,
        task: int | None = None,
        danger: bool = False,
    ) -> None:
        # What changed before this goes first, or "done" would come ahead of its own gains.
        if delivery == "urgent" or kind == "task":
            self.summarise()
        if delivery == "ordinary" and self.state.ordinary_since is None:
            self.set(ordinary_since=self.tick)
        event = Event(self.mind.last_event + 1, kind, delivery, self.state.now, notes, task, danger)
        self.record(EventRaised(event))

    def summarise(self) -> None:
        state = self.state
        if state.baseline and state.world and state.world.playable:
            found = changes_since(
                self.game, state.link, state.world, state.baseline, state.tick, state.config.tuning
            )
            self.set(baseline=found.baseline)
            if found.notes:
                self.announce("world", "piggyback" if found.bag_only else "ordinary", *found.notes)

    @property
    def in_world(self) -> bool:
        state = self.state
        return state.baseline is not None and state.world is not None and state.world.playable

    @property
    def arriving(self) -> bool:
        """Connected, but still joining or respawning."""
        return self.state.link.phase is not None and not self.in_world

    @property
    def mind(self) -> Mind:
        return self.state.mind

    @property
    def world(self) -> World:
        assert self.state.world is not None
        return self.state.world

    @property
    def config(self) -> AgentConfig:
        return self.state.config

    @property
    def memory(self) -> Memory:
        return self.state.mind.memory

    @property
    def tick(self) -> int:
        return self.state.tick

    @property
    def sent(self) -> Pace:
        return self.state.motor.pace

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        return tuple(s for s in self.state.sightings if self.tick - s.tick < SIGHTING_TICKS)

    @property
    def work(self) -> Work:
        task = self.state.mind.running
        return task.work if task else Work()

    @property
    def awaited(self) -> bool:
        return bool(self.mind.unfinished("queued"))

    @property
    def tally(self) -> Tally:
        return self.work.tally

    def progress(self, kind: type[T]) -> T:
        return msgspec.convert(self.work.progress or {}, kind)
