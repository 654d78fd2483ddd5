"""Rasterisation, and that doing, probing and dry runs share it."""

import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwright.core.geometry.shapes import ANCHORS, TooLarge, rasterise

CELLS = st.tuples(*[st.integers(-9, 9)] * 3)


@pytest.mark.parametrize(
    ("shape", "anchors", "fill", "count"),
    [
        ("line", [(0, 0, 0), (7, 2, -3)], "solid", 8),
        ("rect", [(0, 5, 0), (4, 5, 3)], "solid", 20),
        ("rect", [(0, 0, 0), (0, 4, 3)], "outline", 14),
        ("box", [(3, 3, 3), (0, 0, 0)], "solid", 64),
        ("box", [(0, 0, 0), (3, 3, 3)], "outline", 56),
        ("box", [(0, 0, 0), (3, 3, 3)], "edges", 32),
        ("triangle", [(0, 0, 0), (4, 0, 0), (0, 0, 4)], "solid", 15),
        ("triangle", [(0, 0, 0), (4, 0, 0), (0, 0, 4)], "outline", 12),
        ("arc", [(0, 0, 0), (2, 0, 0), (5, 0, 0)], "solid", 6),
    ],
)
def test_how_many_cells_a_shape_has(shape, anchors, fill, count):
    assert len(rasterise(shape, anchors, fill, 512)) == count


def test_an_arc_follows_the_circle_through_its_three_points_without_a_gap():
    cells = rasterise("arc", [(-6, 0, 0), (0, 6, 0), (6, 0, 0)], "solid", 512)
    assert all(abs(math.hypot(x, y) - 6) < 0.75 and y >= 0 and z == 0 for x, y, z in cells)
    assert all(math.dist(a, b) < 1.5 for a, b in pairwise(cells))


@given(st.sampled_from(["line", "triangle", "arc", "box"]), st.tuples(CELLS, CELLS, CELLS))
def test_a_shape_holds_its_anchors_and_no_cell_twice(shape, points):
    anchors = points[: ANCHORS[shape]]
    try:
        cells = rasterise(shape, anchors, "solid", 8192)
    except TooLarge:
        assert shape == "arc"
    else:
        assert set(anchors) <= set(cells) and len(set(cells)) == len(cells)


def test_a_huge_shape_is_refused_without_being_traced():
    with pytest.raises(TooLarge):
        rasterise("box", [(0, 0, 0), (8000, 2000, 8000)], "solid", 8192)


def test_a_dry_run_a_build_and_a_probe_mean_the_same_cells(scene):
    shape = {"shape": "triangle", "anchors": [[2, 64, 0], [6, 64, 0], [2, 64, 4]]}
    build = {"skill": "build", "material": "oak_planks", **shape}
    scene.give({"oak_planks": 20})
    assert "15 cells: 15 to fill" in scene.do(build | {"dryRun": True}).text
    assert scene.items() == {"oak_planks": 20}
    assert scene.do(build).status == "done"
    assert scene.blocks((0, 64, -2), (8, 66, 6))["oak_planks"] == 15
    assert scene.do({"skill": "probe", **shape}).text.count("] oak_planks.") == 15
