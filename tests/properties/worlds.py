"""Scenes for the properties: flat and recorded ground, with drawn terrain, bag and latency."""

from collections import Counter
from functools import cache

from hypothesis import strategies as st

from blockwright.core.sandbox import truth
from blockwright.journal import strategies
from blockwright.journal.kit import Scene
from blockwright.journal.snapshots import load_snapshot
from tests.outside import ROOT

RECORDED = sorted(path.name for path in (ROOT / "fixtures" / "snapshots").glob("*.snapshot"))
# Far enough to hold everything that a short task can reach.
SURVEYED = 56


@cache
def recorded(name):
    return load_snapshot(ROOT / "fixtures" / "snapshots" / name)


def origin_of(ground):
    return strategies.FLAT_ORIGIN if ground == "flat" else recorded(ground).body.cell


@st.composite
def settings(draw, steps, most=1):
    """What `staged` needs, with steps drawn around the same origin."""
    ground = draw(st.just("flat") | st.sampled_from(RECORDED))
    origin = origin_of(ground)
    return {
        "steps": draw(st.lists(steps(origin), min_size=1, max_size=most)),
        "ground": ground,
        "latency_ms": draw(strategies.latencies()),
        "terrain": draw(strategies.terrains(origin)),
        "bag": draw(strategies.bags()),
    }


def staged(setting):
    ground, latency = setting["ground"], setting["latency_ms"]
    scene = (
        Scene.flat(latency_ms=latency)
        if ground == "flat"
        else Scene.load(recorded(ground), latency_ms=latency)
    )
    # Nothing may change but by the agent's hand.
    scene.command("gamerule randomTickSpeed 0")
    for command in setting["terrain"]:
        # The game calls it a failure to fill a box that is already so.
        scene.simulation.command(command)
    scene.give(setting["bag"])
    for x, y, z in chests(scene, origin_of(ground)):
        scene.command(f"item replace block {x} {y} {z} container.3 with cherry_planks 5")
    scene.run(5 + latency // 50)
    scene.sync()
    return scene


def chests(scene, origin):
    x, y, z = origin
    near = range(-strategies.REACH, strategies.REACH + 1)
    cells = ((x + dx, y, z + dz) for dx in near for dz in near)
    return [cell for cell in cells if scene.block(cell) == "chest"]


def finished(scene, task):
    receipt = scene.finish(task)
    print(receipt.text)
    raised = [line.note.values for line in scene.log if line.note.key == "log.skill_raised"]
    assert not raised, raised[0]["trace"]
    return receipt


class Holdings:
    """All that the server holds, once what the agent has sent has reached it."""

    def __init__(self, scene, setting):
        scene.simulation.settle()
        server, (x, y, z) = scene.server, origin_of(setting["ground"])
        self.bag = Counter(scene.items()) + Counter(truth.unstowed(server, scene.config.name))
        self.dropped = Counter(scene.drops())
        self.stored = Counter()
        for cell in (*server.chests, *server.furnaces):
            self.stored += Counter(scene.contents(cell))
        low, high = (x - SURVEYED, min(y - 24, 0), z - SURVEYED), (x + SURVEYED, 143, z + SURVEYED)
        self.blocks = Counter(scene.blocks(low, high))
        self.position = scene.position()

    @property
    def items(self):
        return self.bag + self.dropped + self.stored
