"""When a long-running command ends, and the beat that it keeps until then."""

import signal
from collections.abc import Awaitable, Callable

import trio

from blockwright.core.base.limits import TICKS_PER_SECOND

# After a longer hold-up, such as a laptop's sleep, the lost ticks are dropped, not rushed.
_CATCH_UP_SECONDS = 0.5


async def race(*rivals: Callable[[], Awaitable[object]]) -> None:
    """Runs them all until the first returns."""

    async def run(rival: Callable[[], Awaitable[object]]) -> None:
        await rival()
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for rival in rivals:
            nursery.start_soon(run, rival)


async def until_signalled(work: Callable[[], Awaitable[object]]) -> None:
    """Runs `work`, and cancels it on SIGINT or SIGTERM."""
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        await race(work, signals.__anext__)


class Beat:
    """The times at which ticks are due."""

    def __init__(self, speed: float) -> None:
        self._period = 1 / (TICKS_PER_SECOND * speed)
        self.due = trio.current_time()

    def advance(self) -> None:
        self.due = max(self.due + self._period, trio.current_time() - _CATCH_UP_SECONDS)
