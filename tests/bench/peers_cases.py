"""Block search, rays, decoding and physics on both sides, and our own pace in play."""

import math
import time
import zlib
from itertools import takewhile

import numpy as np

from blockwright.core.agent.warmup import KERNEL_GROUPS
from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.core.game import flags
from blockwright.core.geometry.cells import cell_of
from blockwright.core.physics.collisions import obstructed
from blockwright.core.physics.motion import Controls, advance
from blockwright.core.physics.rays import first_hit
from blockwright.core.sandbox.land.source import SECTIONS
from blockwright.core.senses.sight import seen_blocks
from blockwright.core.wire.columns import read_column
from blockwright.core.wire.sections import BLOCKS
from blockwright.core.world.body import EYE_HEIGHT, Body
from blockwright.journal.kit import Scene
from blockwright.shell.demo_script import iron_pickaxe
from tests.bench.peers_land import Sample, timed
from tests.search import oracles

SEARCHES, EYES, RAYS, CHUNKS, WALKS, WALK_TICKS = 4, 12, 1000, 64, 50, 40
# The peer computes sines exactly, where the game and we look them up in a table.
SAME_PLACE = 0.01


def _eyes(arena, count):
    dice = arena.dice("eyes")
    for x, y, z in arena.places(dice, count, margin=arena.sight):
        yield x + dice.uniform(0.3, 0.7), y + EYE_HEIGHT, z + dice.uniform(0.3, 0.7)


def block_search(arena, peer, name):
    game, terrain, states = arena.game, arena.terrain, arena.game.states([name])
    for eye in _eyes(arena, SEARCHES):
        ours, seen = timed(
            lambda at=eye: list(seen_blocks(game, arena.fresh(), at, states, arena.sight))
        )
        theirs, found = peer.timed("find", eye=eye, names=[name], radius=arena.sight)
        # The peer measures from cell to cell.
        middle = tuple(math.floor(v) + 0.5 for v in eye)
        there = oracles.blocks_within(terrain, middle, states, arena.sight)
        visible = oracles.seen_blocks(game, terrain, eye, states, arena.sight)
        agrees = sorted(seen) == sorted(visible) and set(map(tuple, found)) <= there
        counts = {"there": len(there), "found": len(found), "visible": len(visible)}
        yield Sample(ours, theirs, agrees, counts)


def rays(arena, peer):
    game, dice = arena.game, arena.dice("rays")
    opaque, clear = (
        np.flatnonzero(game.flags_of[: game.catalog.blocks[-1].last_state + 1] & flag).tolist()
        for flag in (flags.OPAQUE, flags.CLEAR)
    )
    for eye in _eyes(arena, EYES):
        ways = np.array([[dice.gauss() for _ in range(3)] for _ in range(RAYS)])
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
        ends = list(map(tuple, (ways * arena.sight + eye).tolist()))

        def cast(eye=eye, ends=ends):
            terrain = arena.fresh()
            return [first_hit(game, terrain, eye, end) for end in ends]

        ours, hits = timed(cast)
        theirs, others = peer.timed(
            "rays", eye=eye, directions=ways.tolist(), range=arena.sight, opaque=opaque, clear=clear
        )
        disputed = [
            hit == oracles.first_hit(game, arena.terrain, eye, end)
            for end, hit, other in zip(ends, hits, others, strict=True)
            if hit != (other and tuple(other))
        ]
        counts = {"rays": RAYS, "same": RAYS - len(disputed)}
        yield Sample(ours / RAYS, theirs / RAYS, all(disputed), counts)


def decoding(arena, peer):
    packets = arena.packets[:CHUNKS]
    blocks = np.empty((len(packets), SECTIONS * BLOCKS), np.uint16)

    def decode():
        for packet, out in zip(packets, blocks, strict=True):
            np.concatenate([s.values for s in read_column(packet, SECTIONS).sections], out=out)

    ours, _ = timed(decode)
    theirs, checksum = peer.timed("decode", count=len(packets))
    count = len(packets)
    yield Sample(ours / count, theirs / count, zlib.crc32(blocks) == checksum, {"chunks": count})


def _in_the_open(arena, body):
    (x, y, z), (vx, _, vz) = body.position, body.velocity
    half = 0.35 + 2 * math.hypot(vx, vz)
    box = x - half, y, z - half, x + half, y + 2.4, z + half
    # On an edge the game takes friction from the block that bears the feet, and the peer does not.
    floor = arena.terrain.state(cell_of((x, y - 0.01, z)))
    on_edge = body.on_ground and not arena.game.has(floor, flags.COLLIDES)
    walled = body.hit_wall or obstructed(arena.game, arena.terrain, box)
    return not (on_edge or walled or body.in_water)


def physics(arena, peer):
    dice, walks = arena.dice("walks"), []
    for x, y, z in arena.places(dice, WALKS, margin=16):
        turns = [(dice.uniform(-180, 180), *dice.choices((True, False), k=2)) for _ in range(4)]
        keys = [turn for turn in turns for _ in range(WALK_TICKS // 4)]
        walks.append({"start": (x + 0.5, y + 0.0, z + 0.5), "keys": keys})
    held = [
        [Controls(1.0, jump=jump, sprint=sprint, yaw=yaw) for yaw, jump, sprint in walk["keys"]]
        for walk in walks
    ]

    def walk_all():
        terrain, trails = arena.fresh(), []
        for walk, keys in zip(walks, held, strict=True):
            trail = [Body(walk["start"])]
            for controls in keys:
                trail.append(advance(arena.game, terrain, trail[-1], controls))
            trails.append(trail)
        return trails

    def same(ends, others):
        return sum(math.dist(a, b) < SAME_PLACE for a, b in zip(ends, others, strict=True))

    ours, trails = timed(walk_all)
    theirs, others = peer.timed("physics", walks=walks)
    # The peer rounds corners and enters water in its own way, so only what comes before must agree.
    plain = [[t[0], *takewhile(lambda body: _in_the_open(arena, body), t[1:])] for t in trails]
    cut = [w | {"keys": w["keys"][: len(t) - 1]} for w, t in zip(walks, plain, strict=True)]
    agreed = same([trail[-1].position for trail in plain], peer.timed("physics", walks=cut)[1])
    counts = {"walks": len(walks), "same": same([trail[-1].position for trail in trails], others)}
    counts["compared"], ticks = sum(len(walk["keys"]) for walk in cut), len(walks) * WALK_TICKS
    yield Sample(ours / ticks, theirs / ticks, agreed == len(walks), counts)


def compile_all(game):
    """The other cases warm themselves; a game is played only once, so its kernels go first."""
    for group in KERNEL_GROUPS:
        group(game)
    Scene.natural(0).do({"skill": "collect", "block": "dirt"})


def play(seed):
    """CPU seconds a tick, beside the game's own pace. Joining and making land are included."""
    start = time.process_time()
    scene = Scene.natural(seed)
    won = iron_pickaxe(lambda tool, given: scene.call(tool, **given).data, lambda *_: None)
    spent = (time.process_time() - start) / scene.ticks
    return Sample(spent, 1 / TICKS_PER_SECOND, won, {"ticks": scene.ticks})
