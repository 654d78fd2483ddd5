"""`blockwright serve`."""

import gc
import socket
from contextlib import suppress
from functools import partial

import trio

from blockwright.shell import access
from blockwright.shell.addresses import HTTP_PORT, bound, listen
from blockwright.shell.http.app import serve_http
from blockwright.shell.http.guard import Guard
from blockwright.shell.lifetime import race
from blockwright.shell.problems import Problem, say
from blockwright.shell.runtime.opening import follow_edits, opened
from blockwright.shell.runtime.runtime import Runtime
from blockwright.shell.settings import Settings, Sources

_SANDBOX_ONLY = ("seed", "flat", "world", "difficulty", "latency", "speed")
_LOOK_SECONDS = 0.5


async def serve(sources: Sources, settings: Settings) -> None:
    with opened(settings) as runtime:
        await host(sources, runtime, any_port=False)


async def host(sources: Sources, runtime: Runtime, *, any_port: bool) -> None:
    """Runs the agent and its HTTP server until cancelled."""
    settings = runtime.settings
    if settings.server and (idle := [key for key in _SANDBOX_ONLY if getattr(settings, key)]):
        say(f"With --server, the sandbox's settings do nothing: {', '.join(idle)}.")
    access.withdraw(settings.data)
    guard = Guard(settings, access.make_tokens(settings.data))
    with _listener(settings, any_port) as listener:
        address = bound(listener)
        try:
            access.announce(settings.data, address)
        except OSError as error:
            say(f"Cannot note the port in {settings.data}: {error.strerror}. `call` needs --port.")
        say(f"Serving on http://{address} (MCP at /mcp). Data and tokens: {settings.data}")
        try:
            await race(
                runtime.run,
                partial(serve_http, runtime, guard, listener),
                partial(follow_edits, sources, runtime),
                partial(_report, runtime),
            )
        finally:
            with suppress(OSError):
                access.withdraw(settings.data)


def _listener(settings: Settings, any_port: bool) -> socket.socket:
    if any_port and settings.port is None:
        with suppress(Problem):
            return listen(settings.host, HTTP_PORT)
        return listen(settings.host, 0)
    return listen(settings.host, HTTP_PORT if settings.port is None else settings.port)


async def _report(runtime: Runtime) -> None:
    """Tells the operator when the agent joins, and why it has not."""
    await runtime.started.wait()
    # Modules and tables stay for good, and a full collection over them would hold up a tick.
    gc.freeze()
    told = None
    while True:
        status = await runtime.status()
        news = status["inWorld"] or status["text"]
        if news != told and (status["inWorld"] or not status["linked"]):
            told = news
            say(status["text"])
        await trio.sleep(_LOOK_SECONDS)
