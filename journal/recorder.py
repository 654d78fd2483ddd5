"""Gathers what passes through a driver into batches. It runs on the tick, and touches no file."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Raw, Struct, msgpack

from blockwright.core.agent.mind import Mind
from blockwright.core.agent.state import AgentState, new_state
from blockwright.core.base.config import AgentConfig
from blockwright.core.base.exchange import Called, Checkpointed, Input, Output, Reply, Ticked
from blockwright.core.base.facts import Fact, SandboxChanged
from blockwright.core.driver import Driver
from blockwright.core.game.tables import Game
from blockwright.core.sandbox.saving import changes
from blockwright.core.sandbox.server import Server
from blockwright.core.skills.skill import Skill
from blockwright.journal.build import build_id
from blockwright.journal.records import Opening, decision

# Seeking replays at most this many ticks, and whatever the unit of work then in hand still took.
CHECKPOINT_TICKS = 2000
_encode = msgpack.Encoder().encode


class Recovered(Struct, frozen=True):
    """The last durable state. `Recovered()` is that of an empty folder."""

    mind: Mind = Mind()
    sandbox: tuple[SandboxChanged, ...] = ()
    tick: int = 0
    game_version: str | None = None
    # Says what was set aside, if the last write had not finished. Show it to the operator.
    torn_tail: str | None = None

    def state(self, config: AgentConfig) -> AgentState:
        return new_state(config, self.mind, self.tick)


class Start(NamedTuple):
    """The first batch of a segment brings its checkpoint. All of this is immutable."""

    opening: Opening
    state: AgentState
    # The sandbox: the live server if one runs inside, or else the records that were recovered.
    server: Server | None
    records: tuple[SandboxChanged, ...]


class Batch(NamedTuple):
    """Already encoded, so that nothing that happens later can change it."""

    tick: int
    facts: bytes
    trace: bytes
    start: Start | None


class Recorder:
    """Owns a new driver, built from the recovered state. Feed it `Started` first."""

    def __init__(
        self,
        game: Game,
        config: AgentConfig,
        recovered: Recovered,
        skills: Sequence[Skill] = (),
        *,
        checkpoint_ticks: int = CHECKPOINT_TICKS,
    ) -> None:
        self.game = game
        self.driver = Driver(game, recovered.state(config), skills)
        self.tick = recovered.tick
        # A reply, an irreversible packet or a checkpoint waits for what has been gathered.
        self.urgent = False
        self._skills = tuple(skill.step.skill for skill in skills)
        self._checkpoint_ticks = checkpoint_ticks
        self._records = recovered.sandbox
        self._saved: Server | None = None
        self._facts: list[tuple[int, Fact]] = []
        self._trace: list[Raw] = []
        self._batches: list[Batch] = []
        self._start: Start | None = None
        self._open_segment(None, restart=True)

    def restored(self, server: Server) -> None:
        """Says that `server` is what the recovered records hold, so only changes are stored."""
        self._saved = server

    def feed(self, given: Input) -> Output:
        if type(given) is Ticked:
            self.tick += 1
        elif type(given) is Called:
            try:
                # The driver gets what replay will read back, and nothing that cannot be stored.
                given = msgpack.decode(_encode(given), type=Called)
            except (ValueError, TypeError, OverflowError, RecursionError) as fault:
                text = f"The arguments cannot be stored, so nothing was done: {fault}."
                return Output(replies=[Reply(given.call, {"text": text}, "BAD_REQUEST")])
        output = self.driver.feed(given)
        self._trace.append(Raw(_encode(decision(given, output))))
        if output.facts:
            self._facts += [(self.tick, fact) for fact in output.facts]
        if output.replies or output.irreversible:
            self.urgent = True
        return output

    @property
    def has_facts(self) -> bool:
        return bool(self._facts or self._batches)

    @property
    def checkpoint_due(self) -> bool:
        return self.tick >= self._next_checkpoint and self.driver.at_rest

    def checkpoint(self, server: Server | None = None) -> Output:
        """Feeds `Checkpointed` and begins a segment. Handle the output like any other."""
        output = self.feed(Checkpointed())
        self._cut(server)
        self._open_segment(server, restart=False)
        self.urgent = True
        return output

    def take(self, server: Server | None = None) -> list[Batch]:
        """Everything since the last call, with the sandbox's changes, for `Store.write`."""
        self._cut(server)
        batches, self._batches, self.urgent = self._batches, [], False
        return batches

    def _cut(self, server: Server | None) -> None:
        if server is not None and server is not self._saved:
            if (changed := changes(self._saved, server)) is not None:
                self._facts.append((self.tick, changed))
            self._saved = server
        if self._facts or self._trace:
            batch = Batch(self.tick, _encode(self._facts), _encode(self._trace), self._start)
            self._batches.append(batch)
            self._facts, self._trace, self._start = [], [], None

    def _open_segment(self, server: Server | None, *, restart: bool) -> None:
        state = self.driver.state
        opening = Opening(
            self.tick, build_id(), self.game.version, state.config, self._skills, restart
        )
        self._start = Start(opening, state, server, self._records)
        self._next_checkpoint = self.tick + self._checkpoint_ticks
