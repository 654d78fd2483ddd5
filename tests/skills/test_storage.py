from blockwright.core.sandbox import truth
from tests.skills.scenes import arrange


def chest(x, *stacks):
    filling = (f"item replace block {x} 64 2 container.{i} with {s}" for i, s in enumerate(stacks))
    return f"setblock {x} 64 2 chest", *filling


def slots(scene):
    scene.run(5)
    return [stack and stack.name for stack in truth.slots(scene.server, "Wright")]


def test_takes_an_exact_count_across_chests(scene):
    arrange(scene, *chest(1, "coal 10", "dirt 3"), *chest(9, "coal 64"))
    assert scene.do({"skill": "take", "item": "coal", "count": 16}).status == "done"
    assert scene.items() == {"coal": 16}
    assert truth.contents(scene.server, (9, 64, 2)) == {"coal": 58}


def test_too_few_to_take_is_partial(scene):
    arrange(scene, *chest(1, "coal 10"))
    receipt = scene.do({"skill": "take", "item": "coal", "count": 16})
    assert (receipt.status, scene.items()) == ("partial", {"coal": 10})


def test_empties_a_chest(scene):
    arrange(scene, *chest(1, "coal 10", "bow", "dirt 64"))
    assert scene.do({"skill": "take", "at": [1, 64, 2], "all": True}).status == "done"
    assert scene.items() == {"coal": 10, "bow": 1, "dirt": 64}


def test_a_full_bag_comes_first_in_the_receipt(scene):
    arrange(scene, *chest(1, "coal 10"), "give @p stick 2304")
    receipt = scene.do({"skill": "take", "item": "coal", "count": 1})
    assert (receipt.status, receipt.outcomes[0].notes[0].key) == ("blocked", "bag.full")


def test_pick_chooses_by_enchantment(scene):
    arrange(scene, *chest(1, "bow[enchantments={levels:{power:2}}]", "bow"))
    scene.do({"skill": "take", "item": "bow", "count": 1, "pick": "Power II"})
    assert [bool(stack.components) for _, stack in scene.driver.state.world.bag.stored()] == [True]


def test_stows_part_of_a_stack(scene):
    arrange(scene, *chest(1), "give @p dirt 100")
    assert scene.do({"skill": "stow", "item": "dirt", "count": 70}).status == "done"
    assert (scene.items(), truth.contents(scene.server, (1, 64, 2))) == ({"dirt": 30}, {"dirt": 70})


def test_stow_without_a_chest_is_blocked(scene):
    arrange(scene, "give @p dirt")
    assert scene.do({"skill": "stow", "item": "dirt"}).status == "blocked"


def test_tosses_a_few(scene):
    arrange(scene, "give @p dirt 10")
    assert scene.do({"skill": "toss", "item": "dirt", "count": 3}).status == "done"
    assert scene.items() == {"dirt": 7}


def test_equips_hand_armour_and_shield_then_takes_the_helmet_off(scene):
    gear = "iron_sword", "iron_helmet", "shield"
    arrange(scene, "give @p dirt 576", *(f"give @p {item}" for item in gear))
    assert scene.do(*({"skill": "equip", "item": item} for item in gear)).status == "done"
    held = 36 + scene.driver.state.world.bag.held
    assert [slots(scene)[slot] for slot in (held, 5, 45)] == list(gear)
    assert scene.do({"skill": "equip", "slot": "head"}).status == "done"
    assert slots(scene)[5] is None and scene.items()["iron_helmet"] == 1


def test_equip_of_what_is_not_carried_is_blocked(scene):
    assert scene.do({"skill": "equip", "item": "iron_sword"}).status == "blocked"


def test_the_bag_counts_what_is_in_the_off_hand(scene):
    arrange(scene, "item replace entity @p weapon.offhand with torch 5")
    assert "In the off hand slot: 5 torch." in scene.call("mc_bag").data["text"]
