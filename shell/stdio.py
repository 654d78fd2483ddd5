"""`blockwright serve --stdio`: run the agent, or attach to the process that does and stand by."""

import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, redirect_stdout
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

import anyio
import trio
from mcp.server.stdio import stdio_server

from blockwright.core.base.exchange import Reply
from blockwright.shell.backend import Backend, Listing, refused
from blockwright.shell.lifetime import race
from blockwright.shell.mcp_server import mcp_server
from blockwright.shell.problems import Occupied, Refusal, say
from blockwright.shell.remote import Remote, Unreachable, open_remote
from blockwright.shell.settings import Settings, Sources

T = TypeVar("T")
_LOOK_SECONDS = 0.1
# How long the holder of the folder may stay silent, as it does while it starts or stops.
_SILENT_SECONDS = 10


class _Stdin(anyio.AsyncFile[str]):
    """The SDK's own reader cannot be cancelled, which would hang SIGTERM until stdin closes."""

    async def readline(self) -> str:
        return await trio.to_thread.run_sync(self.wrapped.readline, abandon_on_cancel=True)


class Standby:
    """A backend that is remote until this process gets the data folder."""

    def __init__(
        self, sources: Sources, settings: Settings, listed: Listing, remote: Remote
    ) -> None:
        self._sources, self._settings = sources, settings
        self._listed, self._remote = listed, remote
        self._runtime: Backend | None = None
        self._looked = trio.Event()

    async def run(self) -> None:
        # In a thread, so that the handshake is answered meanwhile.
        await trio.to_thread.run_sync(import_module, "blockwright.shell.serve")
        from blockwright.shell.runtime.opening import opened
        from blockwright.shell.serve import host

        with ExitStack() as held:
            while True:
                try:
                    self._runtime = runtime = held.enter_context(opened(self._settings))
                    break
                except Occupied:
                    if not self._looked.is_set():
                        say(f"Attached to the serve on {self._settings.data}; its settings apply.")
                    self._looked.set()
                    await trio.sleep(_LOOK_SECONDS)
            if self._looked.is_set():
                say("The other serve has gone, so this one takes over.")
            self._looked.set()
            await host(self._sources, runtime, any_port=True)

    def listing(self) -> Listing:
        return self._listed

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        harmless = any(spec.read_only and spec.name == tool for spec in self.listing().tools)
        try:
            return await self._either(
                lambda runtime: runtime.call(tool, arguments),
                partial(self._remote.ask, tool, arguments),
                repeatable=harmless or bool(arguments.get("request_key")),
            )
        except Refusal as refusal:
            return refused(refusal)

    async def status(self) -> dict[str, Any]:
        return await self._either(lambda runtime: runtime.status(), self._remote.status)

    async def events(self) -> dict[str, Any]:
        return await self._either(lambda runtime: runtime.events(), self._remote.events)

    async def _either(
        self,
        here: Callable[[Backend], Awaitable[T]],
        there: Callable[[], Awaitable[T]],
        *,
        repeatable: bool = True,
    ) -> T:
        await self._looked.wait()
        give_up = None
        while self._runtime is None:
            try:
                return await there()
            except Unreachable as silence:
                if silence.maybe_heard and not repeatable:
                    raise
            give_up = give_up or trio.current_time() + _SILENT_SECONDS
            if trio.current_time() > give_up:
                raise Refusal(
                    "CONFLICT",
                    f"Another Blockwright process holds {self._settings.data} and does not "
                    "answer. Stop it, or give this one its own --data.",
                )
            await trio.sleep(_LOOK_SECONDS)
        return await here(self._runtime)


async def serve_stdio(sources: Sources, settings: Settings, listed: Listing) -> None:
    """Returns when the client closes stdin."""
    # A descriptor of its own, since the interpreter closes sys.stdin while a thread still reads.
    stdin = _Stdin(os.fdopen(os.dup(0), encoding="utf-8", errors="replace", closefd=False))
    async with stdio_server(stdin) as (reading, writing), open_remote(settings.data) as remote:
        with redirect_stdout(sys.stderr):
            backend = Standby(sources, settings, listed, remote)
            server = mcp_server(backend)
            options = server.create_initialization_options()
            await race(partial(server.run, reading, writing, options), backend.run)
