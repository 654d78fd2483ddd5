import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwright.core.sandbox.land.flat import FlatLand
from blockwright.core.sandbox.land.natural import NaturalLand
from blockwright.core.sandbox.lighting import lit, relit
from blockwright.journal import regions
from blockwright.journal.anvil import SavedLand
from tests.land.helpers import square, terrain_of
from tests.outside import real_data

KEYS = square(-1, 1)


@pytest.fixture(scope="module")
def flat(game):
    return lit(game, terrain_of(game, FlatLand(game), KEYS), KEYS)


def change(game, terrain, name, cells):
    return relit(game, terrain.with_blocks((cell, game.state(name)) for cell in cells), cells)


def box(low, high):
    xs, ys, zs = (range(a, b + 1) for a, b in zip(low, high, strict=True))
    return [(x, y, z) for x in xs for y in ys for z in zs]


def lights(terrain):
    return {key: (c.sky_light, c.block_light) for key, c in terrain.columns.items()}


def test_flat_land_is_stone_on_bedrock_under_a_bright_sky(game, flat):
    names = [game.name(flat.state((5, y, -7))) for y in (-64, -63, 63, 64, 319)]
    assert names == ["bedrock", "stone", "stone", "air", "air"]
    assert [flat.light((5, y, -7)) for y in (63, 64, 319)] == [(0, 0), (15, 0), (15, 0)]
    assert FlatLand(game).spawn() == (0, 64, 0)


def test_a_torch_in_a_sealed_room_across_chunk_borders(game, flat):
    room, _ = change(game, flat, "air", box((-3, 13, -3), (3, 19, 3)))
    bright, changed = change(game, room, "torch", [(0, 16, 0)])
    for dx, dy, dz in ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)):
        line = [bright.light((dx * n, 16 + dy * n, dz * n)) for n in range(5)]
        assert line == [(0, 14), (0, 13), (0, 12), (0, 11), (0, 0)]
    assert changed == {key: {5, 6} for key in square(-1, 0)}
    dark, _ = change(game, bright, "air", [(0, 16, 0)])
    assert dark.light((0, 16, 0)) == (0, 0)
    assert lights(dark) == lights(room)


def test_sky_falls_down_a_shaft_and_fades_along_a_gallery(game, flat):
    dug, _ = change(
        game, flat, "air", box((0, -20, 0), (0, 63, 0)) + box((1, -20, 0), (20, -20, 0))
    )
    assert [dug.light((x, -20, 0))[0] for x in (0, 1, 2, 14, 15)] == [15, 14, 13, 1, 0]
    wet, _ = change(game, dug, "water", [(0, 63, 0)])
    assert [wet.light((0, y, 0))[0] for y in (63, 62, 50, 49, -20)] == [14, 13, 1, 0, 0]
    glazed, _ = change(game, wet, "glass", [(0, 63, 0)])
    assert glazed.light((0, -20, 0))[0] == 15


def test_digging_in_the_dark_changes_no_light(game, flat):
    assert change(game, flat, "air", [(3, 10, 3)])[1] == {}


def test_unlit_columns_stay_unlit(game):
    terrain = lit(game, terrain_of(game, FlatLand(game), KEYS), [(0, 0), (9, 9)])
    after, changed = change(game, terrain, "glowstone", [(-1, 64, 0)])
    assert after.light((0, 64, 0)) == (15, 14)
    assert after.light((-2, 64, 0)) == (None, None)
    assert list(changed) == [(0, 0)]


def test_columns_lit_alone_match_columns_lit_together(game):
    keys = square(-1, 4)
    terrain = alone = terrain_of(game, NaturalLand(game, 3), keys)
    for key in keys:
        alone = lit(game, alone, [key])
    assert lights(alone) == lights(lit(game, terrain, keys))


NEAR = st.integers(-2, 1)
CELLS = st.tuples(NEAR, st.sampled_from([-64, -63, 60, 61, 62, 63, 64, 65, 319]), NEAR)
BLOCKS = st.sampled_from(["air", "air", "stone", "water", "torch", "oak_leaves", "magma_block"])


@settings(max_examples=60)
@given(st.lists(st.tuples(BLOCKS, st.lists(CELLS, min_size=1, max_size=5)), min_size=3, max_size=8))
def test_mended_light_equals_light_from_nothing(game, flat, edits):
    terrain = flat
    for name, cells in edits:
        before = lights(terrain)
        terrain, changed = change(game, terrain, name, cells)
        after = lights(terrain)
        assert after == lights(lit(game, terrain, KEYS))
        assert {(key, index) for key in changed for index in changed[key]} == {
            (key, index)
            for key in KEYS
            for index in range(26)
            if any(before[key][kind][index] != after[key][kind][index] for kind in (0, 1))
        }


def nibbles(data):
    packed = np.frombuffer(data, np.uint8)
    return np.stack([packed & 15, packed >> 4], axis=1).ravel()


@pytest.mark.parametrize(
    ("version", "keys", "differing"),
    [
        # Four leaves lie under snow, whose thin shape stops light only in the real game.
        ("1.20.6", square(1, 2), {"SkyLight": 4, "BlockLight": 0}),
        ("1.18.2", [(x, 1) for x in range(1, 8)], {"SkyLight": 0, "BlockLight": 0}),
    ],
)
def test_light_agrees_with_what_the_game_saved(game, version, keys, differing):
    folder = real_data() / "regions" / version
    terrain = lit(game, terrain_of(game, SavedLand(game, folder), square(0, 8)), keys)
    offsets = regions.chunk_offsets(folder / "r.0.0.mca", (0, 0))
    compared = {"SkyLight": [], "BlockLight": []}
    for key in keys:
        column = terrain.columns[key]
        for saved in regions.read_chunk(folder / "r.0.0.mca", key, offsets[key])["sections"]:
            for tag, ours in (("SkyLight", column.sky_light), ("BlockLight", column.block_light)):
                if tag in saved:
                    compared[tag].append((nibbles(saved[tag]), nibbles(ours[saved["Y"] + 5])))
    for tag, pairs in compared.items():
        real, ours = map(np.concatenate, zip(*pairs, strict=True))
        assert np.count_nonzero((real > 0) & (real < 15)) > 50
        assert np.count_nonzero(real != ours) == differing[tag]
