"""Starts `serve`. Clients are waiting, so this is arranged around how long imports take."""

import gc
import os
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from subprocess import DEVNULL, PIPE, Popen

import msgspec
import trio

from blockwright.shell.backend import Listing
from blockwright.shell.lifetime import until_signalled
from blockwright.shell.problems import Problem
from blockwright.shell.settings import Settings, Sources

Work = Callable[[], Awaitable[None]]


def run_serve(sources: Sources, *, stdio: bool) -> None:
    settings = sources.load()
    # Nothing that an import makes is garbage.
    gc.disable()
    try:
        work = (_over_stdio if stdio else _over_http)(sources, settings)
    finally:
        gc.enable()
    trio.run(until_signalled, work)


def _over_http(sources: Sources, settings: Settings) -> Work:
    from blockwright.shell.serve import serve

    return partial(serve, sources, settings)


def _over_stdio(sources: Sources, settings: Settings) -> Work:
    """The handshake needs the SDK and the tools. Each takes a second, so a child lists them."""
    command = [sys.executable, "-P", "-m", "blockwright.shell.listing", settings.lang]
    same_path = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with Popen([*command, *settings.skills], stdin=DEVNULL, stdout=PIPE, env=same_path) as child:
        from blockwright.shell.stdio import serve_stdio

        listed, _ = child.communicate()
    if child.returncode:
        raise Problem("The tools cannot be listed, so serve has not started.")
    return partial(serve_stdio, sources, settings, msgspec.json.decode(listed, type=Listing))
