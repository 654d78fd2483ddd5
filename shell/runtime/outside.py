"""A server over TCP: joining, joining again, and the packets that must wait for the disk."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

import trio

from blockwright.core.base.exchange import (
    Called,
    Connected,
    Disconnected,
    Input,
    LogLine,
    Output,
    Received,
    Reply,
    Started,
    Ticked,
)
from blockwright.core.base.facts import TaskAccepted
from blockwright.core.game.tables import Game
from blockwright.core.skills.skill import Skill
from blockwright.journal.recorder import Batch, Recorder, Recovered
from blockwright.shell.addresses import GAME_PORT, parse_address
from blockwright.shell.link import Link, LinkLost, check_version, connect
from blockwright.shell.runtime.realm import Helpers, wall_clock
from blockwright.shell.settings import Settings

# Seconds between attempts. A server that is down is asked often; one that turns us away, rarely.
_FIRST_PAUSE, _UNREACHED_PAUSE, _TURNED_AWAY_PAUSE = 0.5, 4, 30
_SETTLING_TICKS = 200


class ServerRealm:
    speed = 1.0
    waiting = True

    def __init__(
        self,
        game: Game,
        settings: Settings,
        recovered: Recovered,
        skills: Sequence[Skill],
        helpers: Helpers,
    ) -> None:
        self.recorder = Recorder(game, settings.agent_config(), recovered, skills)
        self.settled = False
        self._game, self._helpers = game, helpers
        self._address = parse_address(settings.server or "", GAME_PORT)
        self._ask_version = settings.mc_version is None
        self._settled_by = recovered.tick + _SETTLING_TICKS
        self._link: Link | None = None
        self._calls = count(1)
        self._replies: list[Reply] = []
        self._log: list[LogLine] = []
        self._taken = self._stored = 0
        # In order, each output's frames with the number of the write that they wait for.
        self._held: deque[tuple[int, Output]] = deque()
        self.feed(Started(wall_clock()))

    async def run(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            began = trio.current_time()
            longest = await self._visit()
            if trio.current_time() - began > 2 * _TURNED_AWAY_PAUSE:
                pause = _FIRST_PAUSE
            await trio.sleep(pause := min(pause, longest))
            pause *= 2

    async def _visit(self) -> float:
        try:
            if self._ask_version:
                await check_version(self._game, self._address)
            link = Link(self._game, await connect(self._address))
        except LinkLost as lost:
            self._helpers.post(partial(self._lose, lost))
            return _UNREACHED_PAUSE
        self._helpers.post(partial(self._join, link))
        await link.run()
        self._helpers.post(partial(self._lose, link.lost))
        return _TURNED_AWAY_PAUSE

    def _join(self, link: Link) -> None:
        self._link = link
        self.feed(Connected(*self._address))

    def _lose(self, lost: LinkLost) -> None:
        link, self._link, self.settled = self._link, None, True
        self._held.clear()
        if link and (last := link.take()):
            self.feed(Received(last))
        self.feed(Disconnected(lost.fault, str(self._address), wall_clock(), lost.detail))

    def tick(self) -> None:
        recorder = self.recorder
        self.feed(Ticked(self._link.take() if self._link else (), wall_clock()))
        if recorder.checkpoint_due:
            self._handle(recorder.checkpoint())
        if not self.settled:
            self.settled = recorder.driver.status()["inWorld"] or recorder.tick >= self._settled_by

    def call(self, tool: str, arguments: dict[str, Any]) -> int:
        call = next(self._calls)
        self.feed(Called(call, tool, arguments, wall_clock()))
        return call

    def feed(self, given: Input) -> None:
        self._handle(self.recorder.feed(given))

    def drain(self) -> tuple[list[Reply], list[LogLine]]:
        drained, self._replies, self._log = (self._replies, self._log), [], []
        return drained

    def take(self) -> list[Batch]:
        self._taken += 1
        return self.recorder.take()

    def stored(self) -> None:
        self._stored = self._taken
        self._release()

    def _handle(self, output: Output) -> None:
        self._replies += output.replies
        self._log += output.log
        if output.job is not None:
            self._helpers.start_job(output.job)
        # A task may yet be refused for want of disk space, so it must not move the body before.
        waits = output.irreversible or any(type(fact) is TaskAccepted for fact in output.facts)
        if self._link and (waits or output.frames or output.hang_up):
            self.recorder.urgent |= waits
            self._held.append((self._taken + 1 if waits else 0, output))
            self._release()

    def _release(self) -> None:
        while self._link and self._held and self._held[0][0] <= self._stored:
            _, output = self._held.popleft()
            if output.frames:
                self._link.send(output.frames)
            if output.hang_up:
                self._link.hang_up()
