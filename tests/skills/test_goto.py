import pytest

from blockwright.core.sandbox import truth
from tests.skills.scenes import arrange, blocks, cell, health, lose_once


def goto(scene, *at):
    return scene.do({"skill": "goto", "at": list(at)}, seconds=240)


def test_walks_across_open_ground_at_a_sprint(scene):
    receipt = goto(scene, 30, 64, -12)
    assert (receipt.status, cell(scene)) == ("done", (30, 64, -12))
    assert receipt.outcomes[0].ticks < 150


def test_goes_on_through_land_as_it_loads(scene):
    assert (goto(scene, 200, 40).status, cell(scene)) == ("done", (200, 64, 40))


@pytest.mark.parametrize(("dx", "dz"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
@pytest.mark.parametrize("base", [0, -1024, 100000])
def test_climbs_five_steps_from_pressed_against_the_first(scene, dx, dz, base):
    arrange(scene, f"tp @p {base + 0.5 + dx * 0.19} 64 {base + 0.5 + dz * 0.19}")
    for step in range(1, 6):
        x, z = base + dx * step, base + dz * step
        scene.command(f"fill {x} 64 {z} {x} {63 + step} {z} bedrock")
    top = base + dx * 5, 69, base + dz * 5
    assert (goto(scene, *top).status, cell(scene)) == ("done", top)


def test_takes_the_long_way_down_rather_than_a_fall_that_hurts(scene):
    stairs = [f"fill 0 64 {z} 0 {71 - 2 * z} {z} bedrock" for z in range(4)]
    arrange(scene, *stairs, "tp @p 0.5 72 0.5")
    assert (goto(scene, 1, 64, 0).status, cell(scene), health(scene)) == ("done", (1, 64, 0), 20)


def test_swims_up_from_the_bottom_of_a_pool_and_climbs_out(scene):
    arrange(scene, "fill -2 59 -2 2 63 2 water", "tp @p 0.5 59 0.5")
    assert (goto(scene, 5, 64, 0).status, cell(scene), health(scene)) == ("done", (5, 64, 0), 20)


def flooded_corridor(length):
    return (
        f"fill -2 63 -1 {length + 5} 66 1 bedrock",
        f"fill -1 64 0 {length + 4} 65 0 air",
        "fill 1 64 0 1 65 0 oak_sign",
        f"fill {length + 2} 64 0 {length + 2} 65 0 oak_sign",
        f"fill 2 64 0 {length + 1} 65 0 water",
    )


def test_dives_through_six_flooded_blocks(scene):
    arrange(scene, *flooded_corridor(6))
    assert (goto(scene, 10, 64, 0).status, cell(scene), health(scene)) == ("done", (10, 64, 0), 20)


def test_does_not_enter_more_water_than_one_breath_allows(scene):
    arrange(scene, *flooded_corridor(36))
    assert (goto(scene, 40, 64, 0).status, health(scene)) == ("blocked", 20)
    assert cell(scene) == (0, 64, 0)


@pytest.mark.parametrize(
    "floor", ["stone_slab", "soul_sand", "farmland", "dirt_path", "white_carpet", "snow[layers=3]"]
)
def test_starts_and_ends_on_part_blocks(scene, floor):
    arrange(scene, f"setblock 4 64 0 {floor}")
    assert goto(scene, 4, 65, 0).status == "done"
    assert cell(scene)[::2] == (4, 0)
    assert (goto(scene, 0, 64, 0).status, cell(scene)) == ("done", (0, 64, 0))


def test_jumps_a_stair_that_has_its_back_turned(scene):
    walls = "fill -1 64 -1 8 67 1 bedrock", "fill 0 64 0 7 67 0 air"
    arrange(scene, *walls, "setblock 3 64 0 oak_stairs[facing=west]")
    assert (goto(scene, 7, 64, 0).status, cell(scene)) == ("done", (7, 64, 0))


def test_pillars_up_to_a_ledge_though_one_placement_is_lost(scene):
    arrange(scene, "fill 1 64 -3 4 71 3 bedrock", "give @p dirt 16")
    lose_once(scene, "block_place", skip=2)
    receipt = scene.do({"skill": "goto", "at": [2, 72, 0]})
    assert (receipt.status, cell(scene), health(scene)) == ("done", (2, 72, 0), 20)
    assert receipt.outcomes[0].tally.deeds == {"scaffolded": {"dirt": 16 - scene.items()["dirt"]}}


def test_bridges_a_chasm_though_one_placement_is_lost(scene):
    walls = "fill -2 34 -2 12 67 2 bedrock", "fill -1 64 -1 11 67 1 air"
    arrange(scene, *walls, "fill 2 35 -1 7 63 1 air", "give @p dirt 16")
    lose_once(scene, "block_place", skip=2)
    receipt = goto(scene, 10, 64, 0)
    assert (receipt.status, cell(scene), health(scene)) == ("done", (10, 64, 0), 20)
    assert scene.items() == {"dirt": 10}
    assert receipt.outcomes[0].tally.deeds == {"scaffolded": {"dirt": 6}}


@pytest.mark.parametrize("rungs", ["ladder[facing=west]", "vine[east=true]"])
def test_climbs_a_cliff_and_comes_down_again_placing_nothing(scene, rungs):
    arrange(scene, "fill 3 64 -4 9 69 4 bedrock", f"fill 2 64 0 2 69 0 {rungs}", "give @p dirt 9")
    for goal in ((6, 70, 2), (0, 64, 0)):
        receipt = goto(scene, *goal)
        assert (receipt.status, cell(scene), health(scene)) == ("done", goal, 20)
        assert receipt.outcomes[0].ticks < 200
    assert scene.items() == {"dirt": 9}


def test_swims_a_channel_under_hanging_vines(scene):
    banks = "fill -1 60 -1 12 68 1 bedrock", "fill 0 64 0 11 67 0 air"
    arrange(scene, *banks, "fill 2 62 0 9 63 0 water", "fill 3 64 0 8 67 0 vine[north=true]")
    assert (goto(scene, 11, 64, 0).status, cell(scene)) == ("done", (11, 64, 0))


def test_comes_down_through_the_crown_of_a_tree(scene):
    arrange(scene, "fill -2 66 -2 2 70 2 oak_leaves[persistent=true]", "tp @p 0.5 71 0.5")
    assert (goto(scene, 5, 64, 0).status, health(scene)) == ("done", 20)


def test_steps_down_beside_a_field_and_not_onto_it(scene):
    field = "fill 1 63 -2 4 63 2 farmland"
    arrange(scene, field, "fill 0 64 -1 0 65 1 bedrock", "tp @p 0.5 66 0.5")
    assert goto(scene, 6, 64, 0).status == "done"
    assert set(blocks(scene, (1, 63, -2), (4, 63, 2))) == {"farmland"}


@pytest.mark.parametrize(
    ("top", "status", "left"), [(67, "done", 19), (69, "done", 17), (70, "blocked", 20)]
)
def test_jumps_off_a_roof_only_if_it_is_low(scene, top, status, left):
    arrange(scene, f"fill -2 64 -2 2 {top} 2 oak_planks", f"tp @p 0.5 {top + 1} 0.5")
    receipt = goto(scene, 8, 64, 0)
    assert (receipt.status, health(scene)) == (status, left)
    assert ("Fell" in receipt.text) == (status == "done")


def test_digs_down_to_a_buried_goal(scene):
    arrange(scene, "give @p iron_pickaxe")
    assert (goto(scene, 0, 54, 0).status, cell(scene)) == ("done", (0, 54, 0))


def test_walks_round_lava(scene):
    arrange(scene, "fill 2 63 -4 4 63 4 lava")
    assert (goto(scene, 7, 64, 0).status, health(scene)) == ("done", 20)


def test_sealed_in_bedrock_is_blocked_at_once_with_the_distance_left(scene):
    arrange(scene, "fill -1 63 -1 1 66 1 bedrock hollow")
    receipt = goto(scene, 20, 64, 0)
    assert receipt.status == "blocked" and receipt.outcomes[0].ticks < 100
    assert "Sealed in" in receipt.text and "20" in receipt.text


def test_a_goal_in_mid_air_is_not_standable_without_blocks(scene):
    receipt = goto(scene, 3, 80, 0)
    assert receipt.status == "blocked" and "not standable" in receipt.text


HUT = "fill 4 63 -2 8 67 2 oak_planks hollow"


@pytest.mark.parametrize("facing", ["east", "west", "north", "south"])
@pytest.mark.parametrize("hinge", ["left", "right"])
@pytest.mark.parametrize("is_open", ["true", "false"])
def test_uses_the_door_and_leaves_it_as_found(scene, facing, hinge, is_open):
    door = f"oak_door[facing={facing},hinge={hinge},open={is_open},half="
    arrange(scene, HUT, f"setblock 4 64 0 {door}lower]", f"setblock 4 65 0 {door}upper]")
    arrange(scene, "give @p iron_axe")
    before = blocks(scene, (3, 62, -3), (9, 68, 3))
    assert (goto(scene, 6, 64, 0).status, cell(scene)) == ("done", (6, 64, 0))
    assert blocks(scene, (3, 62, -3), (9, 68, 3)) == before
    assert truth.properties(scene.server, (4, 64, 0))["open"] == is_open


def test_does_not_break_into_a_hut_without_a_door(scene):
    arrange(scene, HUT, "give @p iron_axe", "give @p iron_pickaxe")
    before = blocks(scene, (-3, 60, -5), (11, 68, 5))
    receipt = goto(scene, 6, 64, 0)
    assert receipt.status == "blocked" and blocks(scene, (-3, 60, -5), (11, 68, 5)) == before


def test_an_iron_door_is_named_with_its_place(scene):
    halves = (
        f"setblock 4 {y} 0 iron_door[half={half}]" for y, half in ((64, "lower"), (65, "upper"))
    )
    arrange(scene, HUT, *halves)
    receipt = goto(scene, 6, 64, 0)
    assert receipt.status == "blocked" and "iron_door at [4,64,0]" in receipt.text


def test_shuts_the_gate_behind_it(scene):
    pen = "fill 3 64 -2 7 64 2 oak_fence", "fill 4 64 -1 6 64 1 air"
    arrange(scene, *pen, "setblock 3 64 0 oak_fence_gate[facing=east]")
    assert (goto(scene, 5, 64, 0).status, cell(scene)) == ("done", (5, 64, 0))
    assert truth.properties(scene.server, (3, 64, 0))["open"] == "false"


def test_a_dry_run_compares_three_ways_and_moves_nothing(scene):
    receipt = scene.do({"skill": "goto", "at": [9, 64, 0], "dryRun": True})
    assert receipt.text.count("9 steps") == 3 and cell(scene) == (0, 64, 0)
