import hashlib
import json

import numpy as np
import pytest

from blockwright.core.game import flags
from blockwright.core.geometry.cells import above, below
from blockwright.core.sandbox.land.natural import GENERATOR, NaturalLand
from blockwright.core.sandbox.land.source import MIN_Y
from blockwright.core.sandbox.lighting import lit
from blockwright.journal.anvil import SavedLand
from tests.land.helpers import named, square, states_of, terrain_of
from tests.outside import real_data

TREES = ("oak", "birch", "spruce", "acacia", "jungle")


@pytest.fixture(scope="module")
def scattered(game):
    """Columns far enough apart to meet every biome."""
    land = NaturalLand(game, 11)
    return np.array([states_of(land.column(x * 19, z * 19)) for x, z in square(-8, 8)])


@pytest.fixture(scope="module", params=[(1, -14, -14), (1, 2, 3), (-5, 0, 0)])
def stretch(game, request):
    """Ten chunks by ten, indexed [y - MIN_Y, z, x]."""
    seed, west, north = request.param
    keys = [(west + x, north + z) for x, z in square(0, 9)]
    terrain = terrain_of(game, NaturalLand(game, seed), keys)
    low = west * 16, MIN_Y, north * 16
    return terrain.window(low, (low[0] + 159, 255, low[2] + 159)).states


def test_a_seed_gives_the_same_blocks_everywhere_in_any_order(game):
    keys = [(0, 0), (1, 0), (-7, 12), (1_874_999, -1_875_000)]
    for order in (keys, keys[::-1]):
        land = NaturalLand(game, -(2**63))
        columns = {key: states_of(land.column(*key)).astype("<u2").tobytes() for key in order}
        digest = hashlib.sha256(b"".join(columns[key] for key in keys)).hexdigest()
        assert (GENERATOR, digest[:16]) == (1, "b925f2dab849e26c")


def test_seeds_that_differ_in_one_high_bit_give_other_land(game):
    first, second = (states_of(NaturalLand(game, seed).column(0, 0)) for seed in (5, 5 + 2**62))
    assert np.count_nonzero(first != second) > 2000


def test_palettes_list_what_their_sections_hold(game):
    for section in NaturalLand(game, 2).column(3, 3).sections:
        assert sorted(section.palette) == np.unique(section.values).tolist()


@pytest.mark.parametrize("seed", [*range(12), -1, 2**63 - 1])
def test_the_spawn_is_dry_ground_with_headroom(game, seed):
    land = NaturalLand(game, seed)
    feet = land.spawn()
    terrain = terrain_of(game, land, [(feet[0] >> 4, feet[2] >> 4)])
    ground = game.name(terrain.state(below(feet)))
    assert game.has(terrain.state(below(feet)), flags.FULL)
    assert not ground.endswith(("leaves", "log", "ice"))
    for cell in (feet, above(feet)):
        assert not game.has(terrain.state(cell), flags.COLLIDES | flags.LIQUID | flags.HURTS)
    assert feet[1] >= 63


def test_the_world_has_its_variety(game, scattered):
    found = {game.name(state) for state in np.flatnonzero(np.bincount(scattered.ravel()))}
    wanted = (
        "sand sandstone gravel granite diorite andesite tuff deepslate short_grass poppy cactus"
    )
    assert found >= {*wanted.split(), "snow", "water", "lava", *(f"{tree}_log" for tree in TREES)}
    assert named(game, scattered[:, 0], "bedrock").all()
    assert named(game, scattered[:, 30:50], "water").any()
    hollow = (game.flags_of[scattered[:, 5:100]] & (flags.AIR | flags.LIQUID) != 0).mean()
    assert 0.06 < hollow < 0.16


def test_there_are_cliffs_and_caves_open_to_the_sky(game):
    keys = square(-12, 1)
    terrain = lit(game, terrain_of(game, NaturalLand(game, 1), keys), keys)
    states = terrain.window((-192, 0, -192), (31, 255, 31)).states
    rock = named(game, states, "stone", "dirt", "grass_block", "sand", "sandstone")
    heights = 255 - rock[::-1].argmax(axis=0)
    assert np.count_nonzero(np.abs(np.diff(heights)) >= 6) > 50
    roofed = np.argwhere((states == game.state("air")) & (np.arange(256)[:, None, None] < heights))
    daylit = sum(terrain.light((x - 192, y, z - 192))[0] > 0 for y, z, x in roofed[::20].tolist())
    assert daylit > 50


def test_liquids_are_contained(game, stretch):
    marks = game.flags_of[stretch]
    for liquid in (flags.WATER, flags.LAVA):
        wet = marks & liquid != 0
        leaks = ~wet & (marks & flags.FULL == 0)
        assert wet.any()
        assert not (wet[1:] & leaks[:-1]).any()
        for axis in (1, 2):
            a, b = np.moveaxis(wet, axis, 0), np.moveaxis(leaks, axis, 0)
            assert not (a[1:] & b[:-1]).any()
            assert not (a[:-1] & b[1:]).any()


def test_each_leaf_knows_its_distance_from_a_log(game, stretch):
    distance_of = np.full(flags.STATE_IDS, 7, np.int8)
    distance_of[list(game.states(f"{tree}_log" for tree in TREES))] = 0
    for state in game.states(f"{tree}_leaves" for tree in TREES):
        distance_of[state] = int(game.properties(state)["distance"])
    top = stretch[120:]
    distances = distance_of[top]
    nearest = np.min([np.roll(distances, by, axis) for by in (1, -1) for axis in range(3)], axis=0)
    leaves = named(game, top, *(f"{tree}_leaves" for tree in TREES))
    leaves[:, [0, -1]] = leaves[:, :, [0, -1]] = False
    assert leaves[:, :, 15::16].any()
    assert (distances[leaves] == nearest[leaves] + 1).all()
    assert distances[leaves].max() <= 6


def test_plants_stand_on_their_soil(game, scattered):
    for plants, soils in (
        (("short_grass", "fern", "poppy", "dandelion", "snow"), ("grass_block",)),
        (("cactus", "dead_bush"), ("sand", "cactus")),
    ):
        assert named(game, scattered[:, :-1][named(game, scattered[:, 1:], *plants)], *soils).all()


@pytest.fixture(scope="module")
def real(game):
    columns = []
    for version in ("1.18.2", "1.20.6"):
        folder = real_data() / "regions" / version
        land = SavedLand(game, folder)
        keys = json.loads((folder / "expected.json").read_text())["fullChunks"]
        columns += [states_of(land.column(*key)) for key in keys]
    return np.array(columns)


def per_thousand(game, columns, ore, low):
    band = columns[:, low - MIN_Y : low - MIN_Y + 32]
    ores = named(game, band, f"{ore}_ore", f"deepslate_{ore}_ore")
    return 1000 * ores.sum() / np.count_nonzero(game.flags_of[band] & flags.FULL)


@pytest.mark.parametrize("low", [-64, -32, 0, 32])
@pytest.mark.parametrize("ore", ["coal", "iron", "copper", "gold", "redstone", "lapis", "diamond"])
def test_ores_are_as_dense_as_in_real_saves(game, scattered, real, ore, low):
    ours, theirs = per_thousand(game, scattered, ore, low), per_thousand(game, real, ore, low)
    # One of the real regions is a dripstone cave, where copper veins are twice the usual size.
    least = 0.4 if ore == "copper" else 0.7
    assert least * theirs - 0.1 <= ours <= 1.25 * theirs + 0.1
