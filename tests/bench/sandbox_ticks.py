"""What the sandbox costs for one player: `python -m tests.bench.sandbox_ticks`."""

import time

from blockwright.core.sandbox import server as sandbox
from blockwright.core.sandbox.saving import changes
from blockwright.core.sandbox.server import Options, Sent
from blockwright.journal.game_files import load_game
from tests.sandbox.scripted import Stage

TICKS, ROUNDS = 250, 7


def per_tick(start, frames, save=False):
    """Microseconds of CPU, the best of a few rounds from the same server."""
    times = []
    for _ in range(ROUNDS):
        server, began = start, time.process_time()
        for frame in frames:
            before = server
            if frame:
                server, _ = sandbox.receive(server, [Sent(0, frame)])
            server, _ = sandbox.tick(server)
            if save:
                changes(before, server)
        times.append((time.process_time() - began) / len(frames) * 1e6)
        assert server.players["Ada"].corrections == 0
    return min(times)


def joined(flat):
    began = time.process_time()
    stage = Stage(sandbox.new_server(load_game(), Options(seed=1, flat=flat)))
    client = stage.join()
    client.send("settings", **SETTINGS)
    stage.tick(5)
    return stage, client, time.process_time() - began


SETTINGS = {"locale": "en_us", "viewDistance": 6} | dict.fromkeys(
    (
        "chatFlags",
        "chatColors",
        "skinParts",
        "mainHand",
        "enableTextFiltering",
        "enableServerListing",
    ),
    0,
)


def main():
    for flat in (False, True):
        joined(flat)
        stage, client, seconds = joined(flat)
        count = len(stage.server.players["Ada"].chunks)
        print(f"join, {count} {'flat' if flat else 'natural'} chunks: {seconds * 1e3:.0f} ms")
    idle = [None] * TICKS
    steps = (0.5 + 0.2 * abs(tick % 100 - 50) for tick in range(50, 50 + TICKS))
    walk = [client.frame("position", x=x, y=64.0, z=0.5, onGround=True) for x in steps]
    print(f"idle tick: {per_tick(stage.server, idle):.0f} us")
    print(f"walking tick: {per_tick(stage.server, walk):.0f} us")
    print(f"walking tick, stored: {per_tick(stage.server, walk, save=True):.0f} us")
    stage.command(*(f"summon item {i * 2} 64 9 {{Item:{{id:dirt}}}}" for i in range(30)))
    stage.tick(25)
    print(f"walking tick, 30 items in view: {per_tick(stage.server, walk):.0f} us")


if __name__ == "__main__":
    main()
