import json

import pytest

from blockwright.core.physics.collisions import obstructed, player_box, sweep
from blockwright.core.physics.motion import Controls, advance
from blockwright.core.world.body import ON_GROUND, Body
from tests.ground import ground
from tests.outside import real_data

RESTING = (0.0, -0.0784000015258789, 0.0)
SOUTH = Controls(forward=1.0, yaw=0.0)


def path(game, terrain, controls, ticks, start=(0.5, 0.0, 0.5)):
    bodies = [Body(start, RESTING, contact=ON_GROUND)]
    for _ in range(ticks):
        bodies.append(advance(game, terrain, bodies[-1], controls))
    return bodies[1:]


def test_a_sprint_jump_follows_a_real_client(game):
    trace = json.loads(
        (real_data() / "movement" / "26.3" / "sprint_jump_first15.json").read_bytes()
    )
    keys = Controls(forward=1.0, jump=True, sprint=True, yaw=trace["yRot"])
    for body, real in zip(path(game, ground(game), keys, 15), trace["ticks"], strict=True):
        x, y, z = body.position
        assert [x, y - 60, z] == pytest.approx(real["pos"], abs=1e-6)
        assert list(body.velocity) == pytest.approx(real["vel"], abs=1e-6)
        assert body.on_ground == real["onGround"]


@pytest.mark.parametrize(
    ("floor", "keys", "speed"),
    [
        ("stone", {}, 4.317),
        ("stone", {"sprint": True}, 5.612),
        ("stone", {"sneak": True}, 1.295),
        ("soul_sand", {}, 2.508),
    ],
)
def test_blocks_a_second(game, floor, keys, speed):
    *_, before, after = path(game, ground(game, floor=floor), Controls(forward=1.0, **keys), 40)
    assert (after.position[2] - before.position[2]) * 20 == pytest.approx(speed, abs=1e-3)


def test_a_jump_peaks_at_a_block_and_a_quarter(game):
    heights = [body.position[1] for body in path(game, ground(game), Controls(jump=True), 12)]
    assert (max(heights), heights[-1]) == (pytest.approx(1.2522, abs=1e-4), 0)


@pytest.mark.parametrize(
    ("block", "top"),
    [("oak_slab", 0.5), ("oak_stairs facing=south", 1), ("stone", 0), ("oak_fence", 0)],
)
def test_what_a_walk_steps_onto(game, block, top):
    bodies = path(game, ground(game, {(0, 0, 2): block}), SOUTH, 20)
    assert max(body.position[1] for body in bodies) == top
    assert bodies[-1].hit_wall == (top == 0)


def test_sneaking_stops_at_a_ledge(game):
    terrain = ground(game, {(0, 0, 0): "stone"})
    last = path(game, terrain, Controls(forward=1.0, sneak=True), 40, (0.5, 1.0, 0.5))[-1]
    assert last.position[1] == 1
    assert 1.25 < last.position[2] < 1.3


def test_a_ladder_is_climbed_by_walking_into_it(game):
    terrain = ground(game, {(0, y, 0): "ladder facing=north" for y in range(8)})
    *_, before, after = path(game, terrain, SOUTH, 30)
    assert (after.position[1] - before.position[1]) * 20 == pytest.approx(2.352, abs=1e-3)


def test_an_unloaded_chunk_is_a_wall(game):
    assert path(game, ground(game), SOUTH, 100)[-1].position[2] == pytest.approx(15.7)


def test_a_fast_fall_does_not_pass_through_a_thin_floor(game):
    terrain = ground(game, {(0, 5, 0): "white_carpet"})
    assert sweep(game, terrain, player_box((0.5, 9.0, 0.5)), (0.0, -8.0, 0.0)) == (0, -3.9375, 0)


def test_a_shape_that_the_body_was_already_in_is_excused(game):
    terrain = ground(game, {(0, 0, 0): "stone"})
    inside, outside = player_box((0.5, 0.0, 0.5)), player_box((0.5, 0.0, 1.31))
    assert [obstructed(game, terrain, box) for box in (inside, outside)] == [True, False]
    assert not obstructed(game, terrain, inside, excused=inside)
