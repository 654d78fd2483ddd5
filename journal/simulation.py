"""An agent and a sandbox joined in memory by a line with latency: no socket and no clock.

    simulation = Simulation(game, config, store.recover(), Options(seed=7))
    call = simulation.call("mc_do", {"steps": [...], "wait": 45})
    while simulation.waiting:
        simulation.tick()
    store.write(simulation.take())      # before any reply is passed on
    replies, log = simulation.drain()

The sandbox is stored in the same batches as the agent, so irreversible packets need not wait here.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

from blockwright.core.base.config import AgentConfig
from blockwright.core.base.exchange import (
    Called,
    Connected,
    Disconnected,
    Input,
    Job,
    LogLine,
    Output,
    Received,
    Reply,
    Searched,
    Started,
    Ticked,
)
from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.core.game.tables import Game
from blockwright.core.sandbox import server as sandbox
from blockwright.core.sandbox.land.source import Land
from blockwright.core.sandbox.saving import restore
from blockwright.core.sandbox.server import Closed, CommandResult, Opened, Options, Sent, Server
from blockwright.core.skills.skill import Skill
from blockwright.journal.recorder import CHECKPOINT_TICKS, Batch, Recorder, Recovered

TICK_MS = 1000 // TICKS_PER_SECOND
# Where simulated time begins unless a clock is given: 1 January 2025, noon UTC.
EPOCH_MS = 1_735_732_800_000
HOST, PORT = "sandbox", 25565
RECONNECT_TICKS = 20
_EXCHANGES = 64

Tap = Callable[[bytes], Iterable[bytes]]
"""Gives the frames to pass on in place of one: none to drop it, more to inject some."""


class Simulation:
    """`world` is a ready server, or the options of a new one if `recovered` holds none.

    `clock` gives wall time in milliseconds, for display. `start_job` takes over long searches:
    run `job.run()` in a thread, then call `feed(Searched(job.id))` from the ticking task. Without
    it a search runs at once, and its answer comes after the ticks that it says it took.
    """

    def __init__(
        self,
        game: Game,
        config: AgentConfig,
        recovered: Recovered,
        world: Options | Server,
        *,
        land: Land | None = None,
        latency_ms: int = 0,
        skills: Sequence[Skill] = (),
        clock: Callable[[], int] | None = None,
        start_job: Callable[[Job], None] | None = None,
        checkpoint_ticks: int = CHECKPOINT_TICKS,
    ) -> None:
        if latency_ms < 0:
            raise ValueError(f"The latency is {latency_ms} ms; it cannot be negative.")
        self.recorder = Recorder(game, config, recovered, skills, checkpoint_ticks=checkpoint_ticks)
        self.driver = self.recorder.driver
        if not isinstance(world, Options):
            self.server = world
        elif recovered.sandbox:
            self.server = restore(game, recovered.sandbox, land)
            self.recorder.restored(self.server)
        else:
            self.server = sandbox.new_server(game, world, land)
        self.to_agent: Tap | None = None
        self.to_server: Tap | None = None
        # What the server sent to other players. Whoever connected them takes it from here.
        self.for_others: list[Sent | Closed] = []
        self.connection: int | None = None
        self._clock, self._start_job = clock, start_job
        round_trip = -(-latency_ms // TICK_MS)
        self._up_ticks, self._down_ticks = round_trip // 2, round_trip - round_trip // 2
        self._up: deque[tuple[int, Opened | Sent | Closed]] = deque()
        self._down: deque[tuple[int, Sent | Closed]] = deque()
        self._connections, self._calls = count(1), count(1)
        self._own: set[int] = set()
        self._reconnect_at = 0
        self._job: tuple[int, int] | None = None
        self._replies: list[Reply] = []
        self._log: list[LogLine] = []
        self.feed(Started(self.now()))
        self._connect()

    @property
    def ticks(self) -> int:
        return self.recorder.tick

    @property
    def waiting(self) -> bool:
        """At `max` speed, tick only while this holds."""
        return self.connection is None or self.driver.waiting

    def now(self) -> int:
        return self._clock() if self._clock else EPOCH_MS + self.recorder.tick * TICK_MS

    def tick(self) -> None:
        tick = self.recorder.tick + 1
        if self.connection is None and tick >= self._reconnect_at:
            self._connect()
        self._deliver_up(tick - 1, tick)
        self.server, deliveries = sandbox.tick(self.server)
        self._send_down(deliveries, tick)
        if self._job and self._job[0] <= tick:
            job, self._job = self._job[1], None
            self.feed(Searched(job))
        frames, closed = self._take_down(tick)
        now = self._clock() if self._clock else EPOCH_MS + tick * TICK_MS
        self.feed(Ticked(frames, now))
        if closed:
            self.disconnect()
        if self.recorder.checkpoint_due:
            self.checkpoint()

    def call(self, tool: str, arguments: dict[str, Any]) -> int:
        """Returns the number that the reply will carry."""
        call = next(self._calls)
        self.feed(Called(call, tool, arguments, self.now()))
        return call

    def feed(self, given: Input) -> None:
        self._handle(self.recorder.feed(given))

    def checkpoint(self) -> None:
        """Only while `driver.at_rest`."""
        self._handle(self.recorder.checkpoint(self.server))

    def command(self, text: str) -> CommandResult:
        """Runs a server command. Its effects reach the agent before any game time passes."""
        self.settle()
        self.server, result, deliveries = sandbox.command(self.server, text)
        self._send_down(deliveries, self.ticks)
        self.settle()
        return result

    def settle(self) -> None:
        """Delivers all that is on the line, and the answers to it, without a tick."""
        for _ in range(_EXCHANGES):
            if not (self._up or self._down):
                return
            self._deliver_up(self.ticks + self._up_ticks, self.ticks)
            frames, closed = self._take_down(self.ticks + self._down_ticks)
            if frames:
                self.feed(Received(frames))
            if closed:
                self.disconnect()

    def disconnect(self) -> None:
        """Cuts the agent's connection. It comes back after RECONNECT_TICKS."""
        if self.connection is not None:
            self._up.append((self.ticks + self._up_ticks, Closed(self.connection)))
            self._down.clear()
            self.connection, self._reconnect_at = None, self.ticks + RECONNECT_TICKS
            self.feed(Disconnected("closed", HOST, self.now()))

    def server_without_agent(self) -> Server:
        """The server if the agent died now: what it had sent arrives, and then it is gone."""
        arrivals = [arrival for _, arrival in self._up]
        if self.connection is not None:
            arrivals.append(Closed(self.connection))
        return sandbox.receive(self.server, arrivals)[0]

    def inject(self, frames: Iterable[bytes]) -> None:
        """Puts frames on the line as though the server had sent them."""
        if self.connection is not None:
            self._send_down([Sent(self.connection, frame) for frame in frames], self.ticks)

    def new_connection(self) -> int:
        """A number for another player's connection, to use with `arrive`."""
        return next(self._connections)

    def arrive(self, arrivals: Sequence[Opened | Sent | Closed]) -> None:
        """What other players sent."""
        self.server, deliveries = sandbox.receive(self.server, arrivals)
        self._send_down(deliveries, self.ticks)

    def take(self) -> list[Batch]:
        return self.recorder.take(self.server)

    @property
    def has_replies(self) -> bool:
        return bool(self._replies)

    def drain(self) -> tuple[list[Reply], list[LogLine]]:
        drained = self._replies, self._log
        self._replies, self._log = [], []
        return drained

    def _connect(self) -> None:
        self.connection = self.new_connection()
        self._own.add(self.connection)
        self._up.append((self.ticks + self._up_ticks, Opened(self.connection)))
        self.feed(Connected(HOST, PORT, sandbox=True))

    def _handle(self, output: Output) -> None:
        if output.frames and (connection := self.connection) is not None:
            frames, due = output.frames, self.recorder.tick + self._up_ticks
            if self.to_server:
                frames = [passed for frame in frames for passed in self.to_server(frame)]
            self._up.extend([(due, Sent(connection, frame)) for frame in frames])
        self._replies += output.replies
        self._log += output.log
        if (job := output.job) is not None:
            if self._start_job:
                self._start_job(job)
            else:
                self._job = self.ticks + job.run(), job.id
        if output.hang_up:
            self.disconnect()

    def _deliver_up(self, sent_by: int, tick: int) -> None:
        line, arrivals = self._up, []
        while line and line[0][0] <= sent_by:
            arrivals.append(line.popleft()[1])
        if arrivals:
            self.server, deliveries = sandbox.receive(self.server, arrivals)
            self._send_down(deliveries, tick)

    def _send_down(self, deliveries: Iterable[Sent | Closed], tick: int) -> None:
        due = tick + self._down_ticks
        for delivery in deliveries:
            if delivery.connection == self.connection:
                self._down.append((due, delivery))
            elif delivery.connection not in self._own:
                self.for_others.append(delivery)

    def _take_down(self, tick: int) -> tuple[tuple[bytes, ...], bool]:
        """The frames that are due, and whether the server closed the connection after them."""
        line, frames = self._down, list[bytes]()
        while line and line[0][0] <= tick:
            delivery = line.popleft()[1]
            if isinstance(delivery, Closed):
                return tuple(frames), True
            if self.to_agent:
                frames += self.to_agent(delivery.frame)
            else:
                frames.append(delivery.frame)
        return tuple(frames), False
