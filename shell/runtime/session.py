"""One life of a driver: from the recovered journal until shutdown, or until a write fails.

One task feeds the driver, and a second writes the journal from a worker thread. An answer waits in
the outbox until everything that came before it is on disk.
"""

import math
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

import trio

from blockwright.core.base.exchange import Abandoned, Job, LogLine, Reply, Searched
from blockwright.journal.store import Store
from blockwright.shell.lifetime import Beat
from blockwright.shell.problems import Refusal
from blockwright.shell.runtime.realm import Errand, Realm

T = TypeVar("T")
# When nothing waits for the disk, it is written at the latest this many seconds after a fact, or
# after anything at all.
_FACT_SECONDS, _TRACE_SECONDS = 1, 5
# At full speed, other tasks get a turn this often.
_TURN_SECONDS = 0.01


class Ticket(Generic[T]):
    """An answer that someone waits for."""

    def __init__(self) -> None:
        self.given = trio.Event()
        self._answer: T | Refusal

    def give(self, answer: T | Refusal) -> None:
        if not self.given.is_set():
            self._answer = answer
            self.given.set()

    async def wait(self) -> T:
        await self.given.wait()
        if isinstance(self._answer, Refusal):
            raise Refusal(self._answer.code, self._answer.message)
        return self._answer


class Session:
    realm: Realm

    def __init__(self, store: Store, log: Callable[[int, LogLine], None]) -> None:
        self.frozen = False
        self._store, self._log = store, log
        self._errands: deque[Errand] = deque()
        self._wake, self._hurry = trio.Event(), trio.Event()
        self._jobs, self._jobs_asked = trio.open_memory_channel[Job](math.inf)
        self._tickets: set[Ticket[Any]] = set()
        self._calls: dict[int, Ticket[Reply]] = {}
        self._outbox: list[Errand] = []
        # Ticks to run even if frozen or idle, and what to do after the last of them.
        self._steps: deque[Errand | None] = deque()
        self._beat: Beat | None = None
        self._intact = True

    async def run(self, settled: Callable[[], None]) -> None:
        """Ends only by raising. A cancellation first stores what is left."""
        await self._sync()
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._drive, settled)
                nursery.start_soon(self._keep_journal)
                nursery.start_soon(self._run_jobs)
                nursery.start_soon(self.realm.run)
        finally:
            if self._intact:
                await self._sync()

    def end(self, refusal: Refusal) -> None:
        for ticket in self._tickets:
            ticket.give(refusal)

    def post(self, errand: Errand) -> None:
        self._errands.append(errand)
        self._wake.set()

    def start_job(self, job: Job) -> None:
        self._jobs.send_nowait(job)

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        ticket, numbers = Ticket[Reply](), list[int]()

        def begin() -> None:
            numbers.append(self.realm.call(tool, arguments))
            self._calls[numbers[0]] = ticket

        def abandon() -> None:
            self._calls.pop(numbers[0], None)
            self.realm.feed(Abandoned(numbers[0]))

        try:
            return await self._ask(ticket, begin)
        except trio.Cancelled:
            self.post(abandon)
            raise

    async def perform(self, action: Callable[[], T]) -> T:
        """Runs `action` between two ticks. Returns once its effects are on disk."""
        ticket = Ticket[T]()
        return await self._ask(ticket, lambda: self._answer(ticket, action()))

    async def step(self, ticks: int) -> None:
        ticket = Ticket[None]()
        steps = [*[None] * (ticks - 1), partial(self._answer, ticket, None)]
        await self._ask(ticket, partial(self._steps.extend, steps))

    async def _ask(self, ticket: Ticket[T], errand: Errand) -> T:
        self._tickets.add(ticket)
        self.post(errand)
        try:
            return await ticket.wait()
        finally:
            self._tickets.remove(ticket)

    def _answer(self, ticket: Ticket[T], answer: T) -> None:
        self._outbox.append(partial(ticket.give, answer))
        self._hurry.set()

    async def _drive(self, settled: Callable[[], None]) -> None:
        while True:
            was_settled, self._wake = self.realm.settled, trio.Event()
            due = self._turn()
            if self.realm.settled and not was_settled:
                settled()
            with trio.move_on_at(due):
                await self._wake.wait()

    def _turn(self) -> float:
        """Runs the errands and the ticks that are due. Returns when the next tick is."""
        try:
            while self._errands:
                self._errands.popleft()()
            self._collect()
            until = trio.current_time() + _TURN_SECONDS
            while (due := self._next_tick()) <= trio.current_time() < until:
                self._tick()
        except Exception:
            # Half of an input may have been applied, so none of it is stored.
            self._intact = False
            raise
        return due

    def _next_tick(self) -> float:
        speed = self.realm.speed
        if self._steps or (speed is None and self.realm.waiting and not self.frozen):
            return -math.inf
        if speed is None or self.frozen:
            self._beat = None
            return math.inf
        self._beat = self._beat or Beat(speed)
        return self._beat.due

    def _tick(self) -> None:
        self.realm.tick()
        self._collect()
        if self._steps:
            if finish := self._steps.popleft():
                finish()
        elif self._beat:
            self._beat.advance()

    def _collect(self) -> None:
        replies, log = self.realm.drain()
        for reply in replies:
            if ticket := self._calls.pop(reply.call, None):
                self._answer(ticket, reply)
        for line in log:
            self._log(self.realm.recorder.tick, line)
        if self.realm.recorder.urgent:
            self._hurry.set()

    async def _keep_journal(self) -> None:
        while True:
            for _ in range(_TRACE_SECONDS // _FACT_SECONDS):
                with trio.move_on_after(_FACT_SECONDS):
                    await self._hurry.wait()
                if self._hurry.is_set() or self.realm.recorder.has_facts:
                    break
            if self._intact:
                await self._sync()

    async def _sync(self) -> None:
        self._hurry, answers, self._outbox = trio.Event(), self._outbox, []
        try:
            batches = self.realm.take()
            # What was taken must be written, or the next batch would follow a gap.
            with trio.CancelScope(shield=True):
                if batches:
                    await trio.to_thread.run_sync(self._store.write, batches)
        except Exception:
            self._intact = False
            raise
        self.realm.stored()
        for give in answers:
            give()

    async def _run_jobs(self) -> None:
        async for job in self._jobs_asked:
            await trio.to_thread.run_sync(job.run, abandon_on_cancel=True)
            self.post(partial(self.realm.feed, Searched(job.id)))
