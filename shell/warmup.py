"""Compiles the kernels ahead of play, so that no tick waits for the compiler.

On a first start two child processes fill numba's cache, each taking the next group when it is free.
"""

import hashlib
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from subprocess import DEVNULL, PIPE

import numba
import trio

import blockwright.core
from blockwright.core.game.tables import Game
from blockwright.core.physics import kernels as physics
from blockwright.core.sandbox.land.natural import NaturalLand
from blockwright.core.sandbox.land.source import HEIGHT, MIN_Y
from blockwright.core.sandbox.lighting import lit
from blockwright.core.wire.columns import column_fields
from blockwright.core.world.terrain import Terrain
from blockwright.journal.game_files import load_game
from blockwright.shell.problems import say

Group = Callable[[Game], None]
Progress = Callable[[int, int], None]
_WORKERS = 2


def make_land(game: Game) -> None:
    land = NaturalLand(game, 0)
    columns = {(x, z): land.column(x, z) for x in range(2) for z in range(2)}
    terrain = Terrain(MIN_Y, HEIGHT, game.state("air")).with_columns(columns)
    column_fields(game, 0, 0, lit(game, terrain, [(0, 0)]).columns[0, 0])


def say_progress(done: int, total: int) -> None:
    if done == 0:
        say("Compiling the game kernels. Only a first start does this; it takes 10 to 20 seconds.")
    else:
        say(f"Compiled {done} of {total}.")


async def compile_kernels(
    game: Game, groups: Sequence[Group], progress: Progress = say_progress
) -> None:
    """Fills the cache. Each group must be a function at the top level of its module."""
    stamp = await trio.to_thread.run_sync(_stamps)
    names = [f"{group.__module__}:{group.__qualname__}" for group in groups]
    cold = [name for name in names if not stamp(name).exists()]
    waiting, done = iter(cold), list[str]()
    # What a child fails to compile is compiled again on first use, where its error is shown.
    run_child = partial(
        trio.run_process,
        [sys.executable, "-P", "-m", __name__, game.version],
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        check=False,
    )

    async def work() -> None:
        child = await nursery.start(run_child)
        async with child.stdin, child.stdout:
            with suppress(trio.BrokenResourceError, OSError):
                for name in waiting:
                    await child.stdin.send_all(f"{name}\n".encode())
                    if not await child.stdout.receive_some():
                        break
                    done.append(name)
                    progress(len(done), len(cold))
                    stamp(name).touch()

    if cold:
        progress(0, len(cold))
        async with trio.open_nursery() as nursery:
            for _ in cold[:_WORKERS]:
                nursery.start_soon(work)


def _stamps() -> Callable[[str], Path]:
    """For each group, a file that says it is cached. It lies in the cache, and goes with it."""
    sources = sorted(Path(blockwright.core.__file__).parent.rglob("*.py"))
    edits = [path.stat().st_mtime for path in sources if b"game.kernel import" in path.read_bytes()]
    cache = Path(physics.sweep.stats.cache_path)  # type: ignore[attr-defined]

    def stamp(group: str) -> Path:
        key = repr((group, edits, numba.__version__, sys.version)).encode()
        return cache / f"warm-{hashlib.sha256(key).hexdigest()[:16]}.nbi"

    return stamp


def _compile_on_request(version: str) -> None:
    for line in sys.stdin:
        resolve_name(line.strip())(load_game(version))
        print(end=".", flush=True)


if __name__ == "__main__":
    _compile_on_request(sys.argv[1])
