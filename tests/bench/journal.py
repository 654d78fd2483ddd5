"""The journal's size and speed: python -m tests.bench.journal [--minutes 60] [--play-all]

The first period is play without a pause on natural terrain: felling trees, crafting, quarrying and
travelling outwards. Nine more periods follow, for the restart figure. To keep the run short the
agent plays for one task in every ten minutes of those and stands idle otherwise; with --play-all
it never rests.
"""

import argparse
import itertools
import platform
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from blockwright.core.base.config import AgentConfig
from blockwright.core.sandbox.server import Options
from blockwright.journal.game_files import load_game
from blockwright.journal.recording import Folder
from blockwright.journal.replay import seek, verify
from blockwright.journal.simulation import Simulation
from blockwright.journal.store import Store

OPTIONS = Options(seed=1)
MINUTE = 1200


def chores():
    for heading in itertools.cycle([(24, 0), (0, 24), (24, 0), (0, -24)]):
        yield [{"skill": "collect", "block": "#logs", "count": 4}]
        yield [{"skill": "craft", "item": "stick", "count": 4}]
        yield [{"skill": "collect", "block": "dirt", "count": 6}]
        yield [{"skill": "tunnel", "at": ["~4", "~-3", "~"]}]
        yield [{"skill": "goto", "at": [f"~{heading[0]}", f"~{heading[1]}"]}]
        yield [{"skill": "toss", "item": "dirt", "count": 3}]


class Player:
    """Stores as `serve` does: before each reply, and once a game second."""

    def __init__(self, store):
        self.store, self.chores, self.statuses = store, chores(), Counter()
        self.simulation = Simulation(load_game(), AgentConfig(), store.recover(), OPTIONS)
        self.settle()

    def tick(self, every=20):
        self.simulation.tick()
        if self.simulation.ticks % every == 0:
            self.store.write(self.simulation.take())

    def settle(self):
        for _ in range(2 * MINUTE):
            if not self.simulation.waiting:
                self.store.write(self.simulation.take())
                return self.simulation.drain()[0]
            self.tick()
        raise RuntimeError("the agent is still waiting after two minutes")

    def call(self, tool, **arguments):
        self.simulation.call(tool, arguments)
        reply = self.settle()[-1]
        if reply.error:
            raise RuntimeError(reply.data["text"])
        return reply.data

    def chore(self):
        answer = self.call("mc_do", steps=next(self.chores), wait=45)
        task = answer["task"]
        for _ in range(4):
            if answer["status"] in ("queued", "running"):
                answer = self.call("mc_wait", task=task, timeout=45)
        if answer["status"] in ("queued", "running"):
            self.call("mc_stop")
        self.statuses[answer["status"]] += 1
        self.tick()

    def play_until(self, end, rest=0):
        while self.simulation.ticks < end:
            self.chore()
            for _ in range(min(rest, end - self.simulation.ticks)):
                self.tick(every=200)
        self.store.write(self.simulation.take())


def start_once(folder):
    """In a process of its own: seconds from opening the folder until the agent is in the world."""
    game = load_game()
    began = time.perf_counter()
    with Store(folder) as store:
        simulation = Simulation(game, AgentConfig(), store.recover(), OPTIONS)
        for _ in range(MINUTE):
            if simulation.waiting:
                simulation.tick()
        print(time.perf_counter() - began)


def start_seconds(folder):
    command = [sys.executable, "-m", "tests.bench.journal", "--start", str(folder)]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(9))


def megabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def measure(root, minutes, play_all):
    period, long, short = minutes * MINUTE, root / "long", root / "short"
    with Store(long) as store:
        player = Player(store)
        _, seconds = timed(lambda: player.play_until(period))
        ticks = player.simulation.ticks
        print(f"played {ticks} ticks at {ticks / 20 / seconds:.0f}x; tasks {dict(player.statuses)}")
        print(f"size: {megabytes(long) * 60 * MINUTE / ticks:.1f} MB an hour (under 20 wanted)")
        shutil.copytree(long, short)

        verdict, seconds = timed(lambda: verify(Folder(short)))
        if verdict.divergence:
            raise RuntimeError(f"the replay diverged: {verdict.divergence}")
        print(f"verify: {ticks / 20 / seconds:.0f}x real time (100x wanted)")

        ends = [stretch.opening.tick for stretch in Folder(short).stretches()][1:] or [ticks]
        targets = random.Random(0).sample(ends, min(len(ends), 8))
        seeks = [timed(lambda at=at: seek(Folder(short), at))[1] for at in targets]
        print(
            f"seek to the last tick of {len(seeks)} segments: median "
            f"{statistics.median(seeks):.2f} s, worst {max(seeks):.2f} s (under 2 wanted)"
        )
        player.play_until(10 * period, rest=0 if play_all else 10 * MINUTE)
    empty, one, ten = (start_seconds(folder) for folder in (root / "empty", short, long))
    print(f"after {10 * minutes} min: {megabytes(long):.1f} MB, {player.statuses.total()} tasks")
    print(f"start, until in the world: empty {empty:.2f} s, after {minutes} min {one:.2f} s,")
    print(f"  after {10 * minutes} min {ten:.2f} s (wanted: under empty + 2 s, and not growing)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=60, help="game minutes in one period")
    parser.add_argument("--play-all", action="store_true")
    parser.add_argument("--start", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the journals")
    arguments = parser.parse_args()
    if arguments.start:
        start_once(arguments.start)
        return
    print(f"{platform.platform()}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as root:
        measure(arguments.keep or Path(root), arguments.minutes, arguments.play_all)


if __name__ == "__main__":
    main()
