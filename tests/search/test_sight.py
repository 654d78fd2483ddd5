import math
from itertools import product

import numpy as np
import pytest

from blockwright.core.game import flags
from blockwright.core.geometry.cells import cells_between
from blockwright.core.physics.rays import aim_at, first_hit, vantages
from blockwright.core.senses.sight import seen_blocks
from tests.search import oracles
from tests.search.scenes import HEIGHT, LOW, SIDE, built, littered

EYE, GOLD = (0.5, 30.5, 0.5), (4, 30, 0)


def gold_seen(game, terrain, eye=EYE, radius=48):
    return list(seen_blocks(game, terrain, eye, game.states(["gold_block"]), radius))


def points(seed, count, beyond=0):
    low, high = np.array([LOW, 0, LOW]), np.array([LOW + SIDE, HEIGHT, LOW + SIDE])
    drawn = np.random.default_rng(seed).uniform(low - beyond, high + beyond, (count, 3))
    return list(map(tuple, drawn.tolist()))


@pytest.mark.parametrize(
    ("wall", "seen", "touched"),
    [
        ("air", True, True),
        ("water", True, True),
        ("glass", True, False),
        ("stone", False, False),
        ("lava", False, False),
    ],
)
def test_what_a_wall_lets_through(game, wall, seen, touched):
    terrain = built(game, (wall, (2, 25, -5), (2, 35, 5)), ("gold_block", GOLD))
    assert gold_seen(game, terrain) == [GOLD] * seen
    assert first_hit(game, terrain, EYE, (9.5, 30.5, 0.5)) == (GOLD if seen else (2, 30, 0))
    assert (aim_at(game, terrain, EYE, GOLD) is not None) == touched


def test_a_ray_passes_over_a_slab_and_a_fence(game):
    terrain = built(game, ("oak_slab", (2, 30, 0)), ("oak_fence", (4, 30, 0)))
    hits = [first_hit(game, terrain, (0.5, y, 0.5), (9.5, y, 0.5)) for y in (30.4, 30.6, 31.2)]
    assert hits == [(2, 30, 0), (4, 30, 0), None]


def test_a_fence_is_aimed_at_from_above(game):
    aim = aim_at(game, built(game, ("oak_fence", (0, 28, 0))), EYE, (0, 28, 0))
    assert (aim.face, aim.point) == (1, (0.5, 29.0, 0.5))


@pytest.mark.parametrize("step", [s for s in product((-1, 0, 1), repeat=3) if s.count(0) < 2])
def test_nothing_shows_through_a_diagonal_crack(game, step):
    pocket, gold = ((n * step[0], 30 + n * step[1], n * step[2]) for n in (1, 2))
    terrain = built(game, ("air", (0, 30, 0)), ("air", pocket), ("gold_block", gold), fill="stone")
    assert gold_seen(game, terrain) == []
    hit = first_hit(game, terrain, EYE, tuple(v + 0.5 for v in pocket))
    assert game.name(terrain.state(hit)) == "stone"


def test_ore_in_a_cave_wall_is_seen_and_ore_behind_it_is_not(game):
    cave, vein = ("air", (-3, 29, -3), (3, 32, 3)), ("gold_block", GOLD, (6, 30, 0))
    assert gold_seen(game, built(game, cave, vein, fill="stone")) == [GOLD]


@pytest.mark.parametrize("seed", range(3))
def test_rays_agree_with_brute_force(game, seed):
    """Some start or end above the world, below it, or in unloaded land."""
    terrain = littered(game, seed, 0.05)
    pairs = list(zip(points(seed, 300, 1), points(seed + 9, 300, 4), strict=True))
    hits = [first_hit(game, terrain, *pair) for pair in pairs]
    assert hits == [oracles.first_hit(game, terrain, *pair) for pair in pairs]
    assert 30 < hits.count(None) < 270


@pytest.mark.parametrize("eye", [(0.31, 30.62, -0.43), (-15.27, 1.62, 14.6), (12.9, 66.62, 3.37)])
def test_sight_agrees_with_brute_force_nearest_first(game, eye):
    terrain, gold = littered(game, 1, 0.06), game.states(["gold_block"])
    seen = gold_seen(game, terrain, eye, 22)
    assert sorted(seen) == sorted(oracles.seen_blocks(game, terrain, eye, gold, 22))
    assert 10 < len(seen) < len(oracles.blocks_within(terrain, eye, gold, 22))
    distances = [math.dist(eye, np.add(cell, 0.5)) for cell in seen]
    assert distances == sorted(distances)


@pytest.mark.parametrize("corner", list(product((-16, 15), (0, 63), (-16, 15))))
def test_the_corners_of_the_world_are_seen_and_reached(game, corner):
    x, y, z = corner
    terrain, eye = built(game, ("gold_block", corner)), (x * 0.9, y + 0.5, z * 0.9)
    assert gold_seen(game, terrain) == [corner]
    assert gold_seen(game, terrain, (0.5, y + (9 if y else -9), 0.5)) == [corner]
    assert aim_at(game, built(game, ("gold_block", corner)), eye, corner) is not None
    assert vantages(game, built(game, ("gold_block", corner)), corner, 4.0).any()


def test_unloaded_land_stops_a_ray_and_the_sky_does_not(game):
    terrain = built(game)
    assert first_hit(game, terrain, EYE, (300.0, 30.5, 0.5)) == (16, 30, 0)
    assert first_hit(game, terrain, EYE, (0.5, 300.0, 0.5)) is None
    assert first_hit(game, terrain, EYE, EYE) is None


def test_a_ray_sees_a_change_at_once(game):
    before, end = built(game), (9.5, 30.5, 0.5)
    assert first_hit(game, before, EYE, end) is None
    after = before.with_blocks([(GOLD, game.state("stone"))])
    assert (first_hit(game, after, EYE, end), first_hit(game, before, EYE, end)) == (GOLD, None)


@pytest.mark.parametrize("low", [(-20, -3, -2), (12, 60, 12), (-3, 14, -18)])
def test_a_window_holds_what_the_terrain_does(game, low):
    terrain, high = littered(game, 5, 0.5), tuple(v + 7 for v in low)
    box = terrain.window(low, high).box(low, high)
    assert flags.UNLOADED in box
    assert not box.flags.writeable
    for x, y, z in cells_between(low, high):
        assert box[y - low[1], z - low[2], x - low[0]] == terrain.state((x, y, z))
