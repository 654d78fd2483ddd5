"""Seconds from starting `serve` to its first answers. `python -m tests.bench.startup [--cold]`."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE

from tests.shell.running import Http, Wire, process, run


def _serve(*options):
    return process("serve", "--port", 0, *options, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)


def over_stdio(data):
    with _serve("--stdio", "--data", data) as child:
        wire = Wire(child)
        yield "MCP handshake"
        wire.ask("tools/list")
        yield "MCP tool list"
        Http(data).joined()
        yield "in the world (stdio)"


def over_http(data):
    with _serve("--data", data):
        Http(data).get("/status")
        yield "GET /status"
        Http(data).joined()
        yield "in the world (HTTP)"


def help_text(_):
    run("--help")
    yield "--help"


def main(cold):
    times = {}
    for scene in (over_stdio, over_http, help_text) * (1 if cold else 3):
        with tempfile.TemporaryDirectory() as folder:
            if cold:
                os.environ["NUMBA_CACHE_DIR"] = str(Path(folder) / "kernels")
            began = time.perf_counter()
            for milestone in scene(Path(folder) / "data"):
                times.setdefault(milestone, []).append(time.perf_counter() - began)
    for milestone, seconds in times.items():
        print(f"{milestone:24}{statistics.median(seconds):6.2f} s")


if __name__ == "__main__":
    main("--cold" in sys.argv)
