"""The offline kit: run steps against a sandbox, with no socket or clock, and see both sides.

scene = Scene.flat()
scene.command("give @p oak_log 2")
receipt = scene.do({"skill": "craft", "item": "oak_planks", "count": 8})
assert receipt.status == "done" and scene.items() == {"oak_planks": 8}
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack

import numpy as np
from msgspec import Struct

from blockwright.core.agent.mind import fold
from blockwright.core.base.config import AgentConfig, Language
from blockwright.core.base.exchange import LogLine, Reply
from blockwright.core.base.facts import Fact, Outcome, SandboxChanged, StepEnded, TaskEnded
from blockwright.core.base.limits import TICKS_PER_SECOND, WAIT_SECONDS
from blockwright.core.driver import Driver
from blockwright.core.game.flags import UNLOADED
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, Point
from blockwright.core.sandbox import truth
from blockwright.core.sandbox.land.source import Land
from blockwright.core.sandbox.server import Options, Server
from blockwright.core.skills.skill import Skill
from blockwright.journal.game_files import load_game
from blockwright.journal.recorder import CHECKPOINT_TICKS, Recovered
from blockwright.journal.records import FACTS
from blockwright.journal.simulation import Simulation
from blockwright.journal.snapshots import Snapshot, load_snapshot, sandbox_of, snapshot_of
from blockwright.journal.store import Store

Step = dict[str, Any]
JOIN_TICKS = 600
TASK_SECONDS = 1200
_CALL_TICKS = (WAIT_SECONDS + 15) * TICKS_PER_SECOND
_LANDING_TICKS = 100


class SceneFailed(AssertionError):
    """A set-up command or a step was refused, or something did not end within its limit."""


class Receipt(Struct, frozen=True):
    task: int
    status: str
    text: str
    # One for each step that ended, with the tally of what it claims to have done.
    outcomes: tuple[Outcome, ...]


class Settings(TypedDict, total=False):
    latency_ms: int
    lang: Language
    config: AgentConfig | None
    skills: Sequence[Skill]
    data: Path | None
    checkpoint_ticks: int


class Scene:
    """An agent that has joined a sandbox. With `data`, the run is journalled in that folder."""

    def __init__(
        self,
        world: Options | Server,
        *,
        game: Game | None = None,
        land: Land | None = None,
        latency_ms: int = 0,
        lang: Language = "en",
        config: AgentConfig | None = None,
        skills: Sequence[Skill] = (),
        data: Path | None = None,
        checkpoint_ticks: int = CHECKPOINT_TICKS,
    ) -> None:
        self.game = game or load_game()
        self.config = config or AgentConfig(lang=lang, data_folder=str(data) if data else None)
        # The agent's facts that have been synced, and every line it has logged.
        self.facts: list[Fact] = []
        self.log: list[LogLine] = []
        self._store = Store(data) if data else None
        self._durable = self._store.recover() if self._store else Recovered()
        self._replies: dict[int, Reply] = {}
        self._simulate: Callable[[Options | Server], Simulation] = lambda start: Simulation(
            self.game,
            self.config,
            self._durable,
            start,
            land=land,
            latency_ms=latency_ms,
            skills=skills,
            checkpoint_ticks=checkpoint_ticks,
        )
        self.simulation = self._simulate(world)
        self.join()

    @classmethod
    def flat(cls, **settings: Unpack[Settings]) -> Self:
        """Stone up to y=63, with the feet at 0.5 64 0.5."""
        return cls(Options(flat=True, view_distance=3), **settings)

    @classmethod
    def natural(cls, seed: int, **settings: Unpack[Settings]) -> Self:
        return cls(Options(seed=seed), **settings)

    @classmethod
    def load(cls, snapshot: Snapshot | Path | str, **settings: Unpack[Settings]) -> Self:
        """From a file that `blockwright replay --snapshot` saved. The world ends where it does."""
        if not isinstance(snapshot, Snapshot):
            snapshot = load_snapshot(snapshot)
        game = load_game(snapshot.game_version)
        server = sandbox_of(game, snapshot, (settings.get("config") or AgentConfig()).name)
        return cls(server, game=game, land=server.land, **settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Needed only with `data`: writes what is left and lets go of the folder."""
        if self._store:
            self.sync()
            self._store.close()
            self._store = None

    @property
    def server(self) -> Server:
        return self.simulation.server

    @property
    def driver(self) -> Driver:
        return self.simulation.driver

    @property
    def ticks(self) -> int:
        return self.simulation.ticks

    def command(self, text: str) -> str:
        result = self.simulation.command(text)
        if not result.success:
            raise SceneFailed(f"/{text} failed: {result.output}")
        self.sync()
        return result.output

    def give(self, items: Mapping[str, int]) -> None:
        for item, count in items.items():
            self.command(f"give {self.config.name} {item} {count}")

    def snapshot(self, radius: int | None = None) -> Snapshot:
        """What the agent knows now."""
        return snapshot_of(self.game, self.driver.state, radius)

    def call(self, tool: str, /, **arguments: Any) -> Reply:
        """One tool call. The world runs for as long as the call waits on it."""
        call = self.simulation.call(tool, arguments)
        self.sync()
        self.run_until(lambda: call in self._replies, _CALL_TICKS, f"{tool} had not answered")
        return self._replies.pop(call)

    def submit(self, *steps: Step, **arguments: Any) -> int:
        """Hands the steps to mc_do, and returns the task's number before any time passes."""
        reply = self.call("mc_do", steps=list(steps), **arguments)
        if reply.error:
            raise SceneFailed(f"mc_do was refused: {reply.data['text']}")
        return int(reply.data["task"])

    def finish(self, task: int, seconds: int = TASK_SECONDS) -> Receipt:
        """Runs the world until the task has ended, for at most that much game time."""
        self.sync()
        read, ended = 0, list[TaskEnded]()

        def has_ended() -> bool:
            nonlocal read
            if self.simulation.recorder.has_facts:
                self.sync()
            fresh, read = self.facts[read:], len(self.facts)
            ended.extend(f for f in fresh if isinstance(f, TaskEnded) and f.task == task)
            return bool(ended)

        self.run_until(has_ended, seconds * TICKS_PER_SECOND, f"task #{task} had not ended")
        text = self.call("mc_queue", action="get", task=task).data["text"]
        outcomes = (f.outcome for f in self.facts if isinstance(f, StepEnded) and f.task == task)
        return Receipt(task, ended[0].status, text, tuple(outcomes))

    def do(self, *steps: Step, seconds: int = TASK_SECONDS) -> Receipt:
        return self.finish(self.submit(*steps), seconds)

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self.simulation.tick()
            if self.simulation.recorder.urgent:
                self.sync()

    def run_until(
        self, holds: Callable[[], object], ticks: int, problem: str = "it had not come true"
    ) -> None:
        for _ in range(ticks):
            if holds():
                return
            self.run(1)
        if not holds():
            raise SceneFailed(f"After {ticks} ticks {problem}: {self.driver.status()['text']}")

    def join(self) -> None:
        """Runs until the agent is in the world, and has landed if it is about to."""
        self.run_until(
            lambda: not self.simulation.waiting and self.driver.status()["inWorld"],
            JOIN_TICKS,
            "the agent had not joined",
        )
        for _ in range(_LANDING_TICKS):
            world = self.driver.state.world
            if world is None or world.body.on_ground or world.body.in_water:
                break
            self.run(1)
        self.simulation.settle()
        self.sync()

    def sync(self) -> None:
        """Makes everything so far survive `crash`, as a write to the data folder does."""
        batches = self.simulation.take()
        if self._store:
            self._store.write(batches)
        mind, records = self._durable.mind, self._durable.sandbox
        for batch in batches:
            for _, fact in FACTS.decode(batch.facts):
                if isinstance(fact, SandboxChanged):
                    records += (fact,)
                else:
                    mind = fold(mind, fact)
                    self.facts.append(fact)
        self._durable = Recovered(mind, records, self.ticks, self.game.version)
        replies, log = self.simulation.drain()
        self._replies.update((reply.call, reply) for reply in replies)
        self.log += log

    def crash(self, *, server_survives: bool = False) -> None:
        """Kills the process and starts it again. Unfinished tasks come back paused.

        What was not synced is lost. The sandbox goes back to the last sync too, as the one inside
        `serve` does; with `server_survives` it keeps all that reached it, as a real server does.
        """
        world = self.simulation.server_without_agent() if server_survives else Options()
        if self._store:
            self._durable = self._store.recover()
        self._replies.clear()
        self.simulation = self._simulate(world)
        self.join()

    def block(self, cell: Cell) -> str:
        return truth.block(self.server, cell)

    def items(self) -> dict[str, int]:
        return truth.items(self.server, self.config.name)

    def position(self) -> Point:
        return truth.position(self.server, self.config.name)

    def corrections(self) -> int:
        """How often the server has refused a move and put the body back."""
        return truth.corrections(self.server, self.config.name)

    def drops(self) -> dict[str, int]:
        return truth.drops(self.server)

    def contents(self, cell: Cell) -> dict[str, int]:
        """Of the chest, barrel or furnace there."""
        return truth.contents(self.server, cell)

    def blocks(self, low: Cell, high: Cell) -> dict[str, int]:
        """How many of each block the box holds, among the columns that the server has loaded."""
        counts = np.bincount(self.server.terrain.window(low, high).box(low, high).ravel())
        found = Counter[str]()
        for state in np.flatnonzero(counts[:UNLOADED]).tolist():
            found[self.game.name(state)] += counts.item(state)
        return dict(found)

    def violations(self) -> list[str]:
        """The server's rules that the agent has broken, and then the kicks that it has earned."""
        name = self.config.name
        return truth.violations(self.server, name) + truth.kicks(self.server, name)
