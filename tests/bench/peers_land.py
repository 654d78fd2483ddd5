"""What both sides of the peer benchmark are given, and how each is timed."""

import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from blockwright.core.sandbox.land.source import SECTIONS, standing_place
from blockwright.core.sandbox.lighting import lit
from blockwright.core.senses.sight import SIGHT_RANGE
from blockwright.core.wire.codec import codec
from blockwright.core.wire.columns import column_fields, read_column
from blockwright.core.world.terrain import Terrain
from tests.land.helpers import terrain_of
from tests.outside import PEERS, node

TOOL = "stone_pickaxe"
SCAFFOLD = 64
RARE_BLOCK = "gold_block"
_RARE_BLOCKS = 64


class Sample(NamedTuple):
    """One input on both sides. `counts` are summed over a case's samples."""

    ours: float
    theirs: float
    agrees: bool
    counts: dict[str, float]


def timed(action):
    """The median CPU seconds of five runs after a first one, and the answer."""
    answer, times = action(), []
    for _ in range(5):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return median_high(times), answer


class Peer:
    def __init__(self, game):
        command = [node(), PEERS / "bench.js", game.version]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def ask(self, kind, **request):
        print(json.dumps({"kind": kind, **request}), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def close(self):
        self.process.kill()
        self.process.communicate()

    def timed(self, kind, **request):
        reply = self.ask(kind, **request)
        return reply["seconds"], reply["answer"]


class Arena:
    """Land with a rare block strewn in it, as the chunk packets that both sides load."""

    def __init__(self, game, name, land, keys, sight=SIGHT_RANGE):
        self.game, self.name, self.sight = game, name, sight
        self.terrain = terrain_of(game, land, keys)
        self.keys = list(self.terrain.columns)
        strewn = self.terrain.with_blocks((c, game.state(RARE_BLOCK)) for c in self._rare_cells())
        packets = codec(game, "play", "toClient")
        self.frames = [
            packets.encode("map_chunk", column_fields(game, *key, column))
            for key, column in lit(game, strewn, self.keys).columns.items()
        ]
        self.packets = [packets.decode(frame)[1] for frame in self.frames]
        self.terrain = strewn.with_columns(
            {(p["x"], p["z"]): read_column(p, SECTIONS) for p in self.packets}
        )

    def _rare_cells(self):
        dice = self.dice("rare")
        for place in self.places(dice, min(_RARE_BLOCKS, len(self.keys))):
            yield place[0], place[1] - dice.choice((0, dice.randrange(2, 30))), place[2]

    def dice(self, purpose):
        return random.Random(f"{self.name} {purpose}")

    def send_to(self, peer):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "chunks"
            file.write_bytes(b"".join(len(frame).to_bytes(4) + frame for frame in self.frames))
            loaded = peer.ask("load", file=str(file), items={TOOL: 1, "cobblestone": SCAFFOLD})
        assert loaded == {"columns": len(self.keys)}

    def fresh(self):
        """The terrain with no window kept from an earlier call."""
        old = self.terrain
        return Terrain(old.min_y, old.height, old.air, old.columns)

    def ground(self, x, z, margin=0):
        """Dry ground near there, if the land goes on for `margin` blocks all round."""
        xs, zs = (range(v - margin >> 4, (v + margin >> 4) + 1) for v in (x, z))
        if all((i, k) in self.terrain.columns for i in xs for k in zs):
            return standing_place(self.game, self.terrain.columns[x >> 4, z >> 4], (x, z))
        return None

    def places(self, dice, count, margin=0):
        """At most `count` random places to stand."""
        found = []
        for _ in range(count * 200):
            x, z = (v * 16 + dice.randrange(16) for v in dice.choice(self.keys))
            if len(found) < count and (place := self.ground(x, z, margin)):
                found.append(place)
        return found
