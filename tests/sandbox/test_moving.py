import math

import pytest

INVALID = "multiplayer.disconnect.invalid_player_movement"


def drop(stage, ada, height):
    """Falls to y=64 by the game's arithmetic."""
    stage.command(f"tp Ada 0.5 {64 + height} 0.5")
    y, speed = 64.0 + height, 0.0
    while y > 64:
        speed = (speed - 0.08) * 0.98
        y = max(y + speed, 64.0)
        ada.move(0.5, y, 0.5, on_ground=y == 64)


def test_moves_are_ignored_until_a_teleport_is_confirmed_and_it_is_sent_again(stage, ada):
    ada.ignored.add("position")
    stage.command("tp Ada 5 64 5")
    for _ in range(22):
        ada.move(5.6, 64.0, 5.5)
    assert [packet["teleportId"] for packet in ada.heard("position")] == [2, 3]
    ada.send("teleport_confirm", teleportId=2)
    ada.move(5.6, 64.0, 5.5)
    assert ada.truth("position") == (5.5, 64.0, 5.5)
    ada.send("teleport_confirm", teleportId=3)
    ada.move(5.6, 64.0, 5.5)
    assert ada.truth("position") == (5.6, 64.0, 5.5)
    ada.send("teleport_confirm", teleportId=3)
    assert ada.kicked == INVALID


def test_ten_blocks_in_a_tick_is_the_most(ada):
    ada.move(10.5, 64.0, 0.5)
    ada.move(20.6, 64.0, 0.5)
    assert ada.truth("position") == (10.5, 64.0, 0.5)
    assert ada.truth("violations") == ["moved too quickly"]
    assert ada.heard("position")[0]["x"] == 10.5


def test_more_than_five_moves_in_a_tick_count_as_one(ada):
    for step in range(1, 7):
        ada.send("position", x=0.5 + 2 * step, y=64.0, z=0.5, onGround=True)
    assert (ada.truth("position")[0], ada.truth("corrections")) == (10.5, 1)


@pytest.mark.parametrize(
    ("x", "violations"),
    [(0.69999, []), (0.7, []), (0.71, ["moved into a block"]), (2.5, ["moved wrongly"])],
)
def test_a_wall(stage, ada, x, violations):
    stage.command("fill 1 64 -1 1 65 1 stone")
    ada.move(x, 64.0, 0.5)
    assert ada.truth("violations") == violations
    assert ada.truth("position")[0] == (0.5 if violations else x)


def test_a_slab_is_a_step_and_a_block_is_not(stage, ada):
    stage.command("setblock 1 64 0 stone_slab", "fill 2 64 0 2 65 0 stone")
    ada.move(1.2, 64.5, 0.5)
    ada.move(2.5, 65.0, 0.5)
    assert (ada.truth("position"), ada.truth("corrections")) == ((1.2, 64.5, 0.5), 1)


def test_one_may_walk_out_of_a_block(stage, ada):
    stage.command("setblock 0 64 0 sand")
    ada.move(0.7, 64.0, 0.5)
    assert ada.truth("corrections") == 0


def test_a_low_gap_needs_sneaking(stage, ada):
    stage.command("setblock 1 65 0 stone_slab[type=top]")
    ada.move(0.9, 64.0, 0.5)
    ada.act("start_sneaking")
    stage.tick()
    ada.move(0.9, 64.0, 0.5)
    assert (ada.truth("position")[0], ada.truth("corrections")) == (0.9, 1)


def test_floating_for_over_80_ticks_is_a_kick(stage, ada):
    ada.move(0.5, 66.0, 0.5, on_ground=True)
    stage.tick(79)
    assert not ada.closed
    stage.tick()
    assert ada.kicked == "multiplayer.disconnect.flying"


def test_creative_players_may_float(stage, ada):
    stage.command("gamemode creative Ada")
    ada.move(0.5, 66.0, 0.5, on_ground=False)
    stage.tick(90)
    assert not ada.closed


@pytest.mark.parametrize(("x", "yaw"), [(math.nan, 0.0), (0.5, math.inf)])
def test_numbers_that_are_none_are_a_kick(ada, x, yaw):
    ada.send("position_look", x=x, y=64.0, z=0.5, yaw=yaw, pitch=0.0, onGround=True)
    assert ada.kicked == INVALID


def test_infinity_is_merely_too_quick(ada):
    ada.move(math.inf, 64.0, 0.5)
    assert ada.truth("violations") == ["moved too quickly"]


@pytest.mark.parametrize(("height", "health"), [(3, 20), (4, 19), (10, 13), (30, 0)])
def test_fall_damage(stage, ada, height, health):
    drop(stage, ada, height)
    assert ada.truth("health") == health


@pytest.mark.parametrize(
    ("setup", "health"),
    [
        ("setblock 0 64 0 water", 20),
        ("setblock 0 63 0 hay_block", 18),
        ("gamerule fallDamage false", 20),
    ],
)
def test_soft_landings(stage, ada, setup, health):
    stage.command(setup)
    drop(stage, ada, 10)
    assert ada.truth("health") == health


@pytest.mark.parametrize(("height", "block"), [(0.4, "farmland"), (3, "dirt")])
def test_a_hard_landing_tramples_farmland(stage, ada, height, block):
    stage.command("setblock 0 63 0 farmland")
    drop(stage, ada, height)
    assert stage.block(0, 63, 0) == block


def test_lava_takes_four_each_half_second_and_the_fire_lasts_until_water(stage, ada):
    stage.command("setblock 0 64 0 lava")
    stage.tick(11)
    assert ada.truth("health") == 12
    stage.command("setblock 0 64 0 air")
    stage.tick(100)
    assert ada.truth("health") == 7
    stage.command("setblock 0 64 0 water")
    stage.tick(40)
    assert ada.heard("update_health")[-1]["health"] == 7


def test_breath_lasts_15_seconds_and_then_costs_two_a_second(stage, ada):
    stage.command("fill -1 63 -1 1 66 1 glass hollow", "fill 0 64 0 0 65 0 water")
    stage.tick(319)
    assert ada.truth("health") == 20
    assert ada.heard("entity_metadata")[0]["metadata"] == [{"key": 1, "type": "int", "value": 299}]
    stage.tick(21)
    assert ada.truth("health") == 16


def test_falling_gravel_buries_and_suffocates(stage, ada):
    stage.command("fill 0 68 0 0 69 0 gravel")
    stage.tick(60)
    assert [stage.block(0, y, 0) for y in (64, 65, 66, 68)] == ["gravel", "gravel", "air", "air"]
    # The second block lands on tick 18, and from then on each half second costs one.
    assert ada.truth("health") == 15


def test_death_drops_everything_and_respawn_starts_afresh(stage, ada):
    stage.command("give Ada dirt 70", "tp Ada 20 64 0", "damage Ada 25 minecraft:cactus")
    assert (ada.truth("items"), stage.drops()) == ({}, {"dirt": 70})
    assert ada.lines() == ["Ada was pricked to death"]
    ada.inbox.clear()
    ada.send("client_command", actionId="perform_respawn")
    stage.tick(3)
    assert (ada.truth("position"), ada.truth("health")) == ((0.5, 64.0, 0.5), 20)
    assert (len(ada.heard("respawn")), len(ada.heard("map_chunk"))) == (1, 45)


def test_keep_inventory(stage, ada):
    stage.command("gamerule keepInventory true", "give Ada dirt 3", "kill Ada")
    ada.send("client_command", actionId="perform_respawn")
    assert (ada.truth("items"), stage.drops()) == ({"dirt": 3}, {})
