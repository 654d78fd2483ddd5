import pytest

from blockwright.core.search.moves import BRIDGE, DIG_DOWN, DROP, JUMP, PILLAR, RISE, SINK, WALK
from blockwright.core.search.routes import QUICK, THOROUGH, Effort, Goal, Means, plan
from tests.search.scenes import built

START, END = (0, 30, 0), (4, 30, 0)
FLOOR = ("stone", (-16, 29, -16), (15, 29, 15))
# Cut into bedrock, this leaves one way to go.
CORRIDOR = ("air", (0, 30, 0), (4, 31, 0))
DETOUR = ("air", (8, 30, -12), (10, 31, 8)), ("bedrock", (9, 30, -11), (9, 31, 8))
NOTHING, PICK = Means(), Means(dig_ticks=(("stone", 12), ("sand", 15)))


@pytest.fixture
def route(game):
    def route(*boxes, to=END, means=NOTHING, fill="bedrock", effort=QUICK, start=START):
        goal = to if isinstance(to, Goal) else Goal(to, to)
        return plan(game, built(game, *boxes, fill=fill), start, goal, means, effort)

    return route


def kinds(route):
    assert route.status == "found"
    return [kind for _, kind in route.moves]


def cells(route):
    assert route.status == "found"
    return [cell for cell, _ in route.moves]


def test_walks_a_corridor(route):
    found = route(CORRIDOR)
    assert found.moves == tuple(((x, 30, 0), WALK) for x in (1, 2, 3, 4))
    assert found.ticks == 16


def test_is_already_there(route):
    found = route(CORRIDOR, to=START)
    assert (found.status, found.moves, found.ticks) == ("found", (), 0)


def test_crosses_open_ground_diagonally(route):
    assert cells(route(FLOOR, to=(-3, 30, 3), fill="air")) == [(-n, 30, n) for n in (1, 2, 3)]


def test_does_not_cut_a_corner(route):
    found = route(FLOOR, ("stone", (1, 30, 0), (1, 31, 0)), to=(1, 30, 1), fill="air")
    assert cells(found) == [(0, 30, 1), (1, 30, 1)]


def test_jumps_one_block_and_not_two(route):
    hall = ("air", (0, 30, 0), (4, 35, 0))
    assert kinds(route(hall, ("bedrock", (2, 30, 0)))) == [WALK, JUMP, DROP, WALK]
    assert route(hall, ("bedrock", (2, 30, 0), (2, 31, 0))).status == "no_route"
    assert route(hall, ("oak_fence", (2, 30, 0))).status == "no_route"


def test_needs_headroom_to_jump(route):
    step = ("air", (1, 31, 0), (1, 32, 0))
    assert route(("air", START, (0, 31, 0)), step, to=(1, 31, 0)).status == "no_route"
    assert kinds(route(("air", START, (0, 32, 0)), step, to=(1, 31, 0))) == [JUMP]


def test_steps_up_and_down_diagonally(route):
    top = (1, 31, 1)
    scene = FLOOR, ("stone", (1, 30, 1))
    assert route(*scene, to=top, fill="air").moves == ((top, JUMP),)
    assert route(*scene, start=top, to=START, fill="air").moves == ((START, DROP),)


@pytest.mark.parametrize("corner", ["air", "lava"])
def test_takes_no_diagonal_step_past_a_pit_or_lava(route, corner):
    top = (1, 31, 1)
    scene = FLOOR, ("stone", (1, 30, 1)), (corner, (1, 29, 0))
    assert cells(route(*scene, to=top, fill="air")) == [(0, 30, 1), top]
    assert cells(route(*scene, start=top, to=START, fill="air")) == [(0, 30, 1), START]


@pytest.mark.parametrize(
    ("depth", "bottom", "status"),
    [(3, "air", "found"), (4, "air", "no_route"), (15, "water", "found"), (2, "lava", "no_route")],
)
def test_drops_only_where_it_does_not_hurt(route, depth, bottom, status):
    end = (1, 30 - depth, 0)
    shaft = ("air", end, (1, 31, 0))
    assert route(("air", START, (0, 31, 0)), shaft, (bottom, end), to=end).status == status


def test_swims_across_a_pool(route):
    found = route(("air", START, (4, 32, 0)), ("water", (1, 25, 0), (3, 29, 0)))
    assert found.moves == (
        ((1, 29, 0), DROP),
        ((2, 29, 0), WALK),
        ((3, 29, 0), WALK),
        (END, JUMP),
    )


def test_sinks_and_rises(route):
    well, bottom = (("water", (0, 27, 0), START), ("air", (0, 31, 0))), (0, 27, 0)
    assert kinds(route(*well, to=bottom)) == [SINK] * 3
    assert kinds(route(*well, start=bottom, to=START)) == [RISE] * 3


@pytest.mark.parametrize(
    ("length", "breath", "status"),
    [(17, 170, "found"), (18, 170, "no_route"), (5, 50, "found"), (6, 50, "no_route")],
)
def test_a_flooded_tunnel_must_end_within_one_breath(route, length, breath, status):
    start, end = (-12, 30, 0), (length - 11, 30, 0)
    dry, wet = ("air", start, (end[0], 31, 0)), ("water", (-11, 30, 0), (end[0] - 1, 31, 0))
    assert route(dry, wet, start=start, to=end, means=Means(breath=breath)).status == status


def test_digs_only_what_it_may(route):
    plug = (2, 30, 0), (2, 31, 0)
    assert route(CORRIDOR, ("stone", *plug), means=PICK).ticks == 16 + 2 * (12 + 15)
    assert route(CORRIDOR, ("stone", *plug)).status == "no_route"
    assert route(CORRIDOR, ("oak_planks", *plug), means=PICK).status == "no_route"


def test_walks_round_a_wall_that_it_could_dig(route):
    found = route(FLOOR, ("stone", (2, 30, -2), (2, 31, 2)), means=PICK, fill="air")
    assert {(2, 30, -3), (2, 30, 3)} & set(cells(found))


def test_digs_straight_down_but_not_into_a_cave(route):
    scene = ("air", START, (0, 31, 0)), ("stone", (0, 20, 0), (0, 29, 0))
    assert kinds(route(*scene, to=(0, 20, 0), means=PICK)) == [DIG_DOWN] * 10
    cave = ("air", (0, 20, 0), (0, 25, 0))
    assert route(*scene, cave, to=(0, 20, 0), means=PICK).status == "no_route"


@pytest.mark.parametrize("liquid", ["water", "lava"])
@pytest.mark.parametrize("at", [(2, 32, 0), (2, 31, 1), (2, 30, -1)])
def test_never_lets_a_liquid_in(route, liquid, at):
    plug = ("stone", (2, 30, 0), (2, 31, 0))
    assert route(CORRIDOR, plug, (liquid, at), means=PICK).status == "no_route"


def test_does_not_dig_under_sand(route):
    plug = ("stone", (2, 30, 0), (2, 31, 0))
    assert route(CORRIDOR, plug, ("sand", (2, 32, 0)), means=PICK).status == "no_route"


@pytest.mark.parametrize(
    "hazard",
    [
        ("lava", (2, 30, 0)),
        ("fire", (2, 30, 0)),
        ("cobweb", (2, 31, 0)),
        ("magma_block", (2, 29, 0)),
    ],
)
def test_does_not_walk_through_harm(route, hazard):
    assert route(CORRIDOR, hazard).status == "no_route"


def test_pillars_while_blocks_last(route):
    shaft, top = ("air", START, (0, 36, 0)), (0, 34, 0)
    assert kinds(route(shaft, to=top, means=Means(blocks=4))) == [PILLAR] * 4
    assert route(shaft, to=top, means=Means(blocks=3)).status == "no_route"


def test_bridges_while_blocks_last(route):
    gap = ("air", (1, 20, 0), (3, 29, 0))
    assert kinds(route(CORRIDOR, gap, means=Means(blocks=3))) == [BRIDGE] * 3 + [WALK]
    assert route(CORRIDOR, gap, means=Means(blocks=2)).status == "no_route"


@pytest.mark.parametrize(
    ("obstacle", "end", "barred"),
    [
        (("stone", (2, 30, 0), (2, 31, 0)), END, (2, 31, 0)),
        (("air", (2, 20, 0), (2, 29, 0)), END, (2, 29, 0)),
        (("air", START, (0, 33, 0)), (0, 31, 0), START),
    ],
)
def test_neither_digs_nor_places_in_a_barred_box(route, obstacle, end, barred):
    def status(cell):
        means = Means(PICK.dig_ticks, 1, barred=((cell, cell),))
        return route(CORRIDOR, obstacle, to=end, means=means).status

    assert (status((9, 9, 9)), status(barred)) == ("found", "no_route")


def test_keeps_out_of_shunned_cells(route):
    assert route(CORRIDOR, means=Means(shunned=((2, 30, 0),))).status == "no_route"
    assert route(CORRIDOR, means=Means(shunned=(START, (900, 30, 0)))).status == "found"


def test_sealed_in_is_told_from_out_of_budget(route):
    sealed = route(CORRIDOR, to=(9, 30, 0))
    assert (sealed.status, sealed.nodes, sealed.moves[-1][0]) == ("no_route", 5, END)
    tired = route(FLOOR, to=(9, 40, 0), fill="air", effort=Effort(50, 14))
    assert (tired.status, tired.nodes) == ("budget", 51)


def test_a_detour_beyond_the_window_needs_the_thorough_search(route):
    trip = {"start": (8, 30, 8), "to": (10, 30, 8)}
    assert route(*DETOUR, **trip, effort=Effort(6000, 4)).status == "cut_off"
    assert len(cells(route(*DETOUR, **trip, effort=THOROUGH))) == 42


def test_a_goal_past_loaded_land_gives_a_leg(route):
    leg = route(FLOOR, to=(500, 30, 0), fill="air")
    assert (leg.status, leg.moves[-1][0]) == ("leg", (5, 30, 0))


def test_a_tall_pillar_is_found_before_the_budget_ends(game):
    """With an even estimate, the search would first try shorter pillars all over the plain."""
    column = built(game, ("stone", (0, 0, 0), (15, 0, 15))).columns[0, 0]
    plain = {(x, z): column for x in range(-4, 4) for z in range(-4, 4)}
    terrain, top = built(game).with_columns(plain), (0, 61, 0)
    found = plan(game, terrain, (0, 1, 0), Goal(top, top), Means(blocks=64), THOROUGH)
    assert kinds(found) == [PILLAR] * 60


def test_pillars_no_higher_than_the_world(route):
    def up_to(y):
        ledge = ("stone", (15, 60, 15))
        return route(ledge, start=(15, 61, 15), to=(15, y, 15), means=Means(blocks=4), fill="air")

    assert kinds(up_to(64)) == [PILLAR] * 3
    assert up_to(65).status == "no_route"


def test_does_not_dig_through_the_bottom_of_the_world(route):
    shaft = ("stone", (0, 0, 0), (0, 5, 0))
    found = route(shaft, start=(0, 6, 0), to=(0, -9, 0), means=PICK, fill="air")
    assert (found.status, found.moves[-1]) == ("no_route", ((0, 1, 0), DIG_DOWN))


def test_a_route_does_not_depend_on_windows_kept_from_before(game):
    terrain = built(game, *DETOUR, fill="bedrock")
    terrain.window((-16, 0, -16), (15, 63, 15))
    goal = Goal((10, 30, 8), (10, 30, 8))
    assert plan(game, terrain, (8, 30, 8), goal, NOTHING, Effort(6000, 4)).status == "cut_off"


def test_the_thorough_search_follows_a_valley_far_below_both_ends(route):
    """Two flights of stairs meet 44 blocks down; the only way is through the bottom."""
    turns = [(x, 0) for x in range(-12, 12)] + [(12, z) for z in range(4)]
    turns += [(x, 4) for x in range(12, -5, -1)]
    flight = [(x, 52 - n, z) for n, (x, z) in enumerate(turns)]
    other = [(x, y, -z - 2) for x, y, z in flight]
    boxes = [("air", (x, y, z), (x, y + 2, z)) for x, y, z in flight + other]
    link = ("air", other[-1], (-4, 9, 4))
    found = route(*boxes, link, start=flight[0], to=other[0], effort=THOROUGH)
    assert min(y for _, y, _ in cells(found)) == 8
