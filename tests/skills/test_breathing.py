from tests.skills.scenes import arrange, cell, health


def test_ore_that_holds_gravel_over_the_head_is_not_dug_from_below(scene):
    overhead = "setblock 0 66 0 iron_ore", "fill 0 67 0 0 69 0 gravel"
    arrange(scene, "give @p iron_pickaxe", *overhead)
    receipt = scene.do({"skill": "collect", "block": "iron_ore"})
    scene.run(40)
    assert "down on your head" in receipt.text and health(scene) == 20


def test_gravel_lands_before_the_agent_goes_in_for_the_drop(scene):
    wall = "fill 2 64 -2 4 74 2 stone", "setblock 2 65 0 iron_ore", "setblock 2 64 0 air"
    arrange(scene, "give @p iron_pickaxe", *wall, "fill 2 66 0 2 72 0 gravel")
    scene.do({"skill": "collect", "block": "iron_ore"})
    scene.run(40)
    assert (scene.block((2, 65, 0)), health(scene)) == ("gravel", 20)


def test_a_walk_digs_itself_out_of_fallen_gravel(scene):
    scene.command("fill 0 64 0 0 65 0 gravel")
    assert scene.do({"skill": "goto", "at": [5, 64, 0]}).status == "done"
    assert cell(scene) == (5, 64, 0) and health(scene) >= 17


def test_a_walk_that_is_short_of_air_swims_for_it(scene):
    cave = "fill -1 58 -1 9 62 1 bedrock", "fill 0 59 0 8 60 0 water", "fill 8 61 0 8 63 0 water"
    arrange(scene, *cave, "tp @p 0.5 59 0.5")
    scene.run(190)
    assert scene.do({"skill": "goto", "at": [12, 64, 0]}).status == "done"
    assert health(scene) == 20
