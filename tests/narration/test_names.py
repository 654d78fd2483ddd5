from collections import Counter

import pytest

from blockwright.core.game.naming import FAMILIES
from blockwright.core.narration.languages import aliases
from blockwright.core.narration.zh.names import name, thing
from blockwright.journal.kit import Scene


def unnamed(ids):
    return [id_ for id_ in ids if name(id_).isascii() or "_" in name(id_)]


def tags(game):
    return {f"#{tag}" for tag in (*game.block_tags, *game.item_tags)}


def biomes(game):
    return [id_.removeprefix("minecraft:") for id_, _ in game.synced_registries["worldgen/biome"]]


def test_every_block_item_entity_biome_and_enchantment_has_a_chinese_name(game):
    kinds = game.blocks, game.items, game.entities, biomes(game), game.registries["enchantment"]
    assert [len(ids) for ids in kinds] == [1060, 1330, 130, 64, 42]
    assert [unnamed(ids) for ids in kinds] == [[], [], [], [], []]


def test_every_tag_and_family_has_a_chinese_name(game):
    assert unnamed([*tags(game), *FAMILIES, "logs", "pickaxes"]) == []


@pytest.mark.parametrize(
    ("identifier", "chinese"),
    [
        ("oak_log", "橡木原木"),
        ("birch_planks", "白桦木板"),
        ("spruce_fence_gate", "云杉木栅栏门"),
        ("stone_pickaxe", "石镐"),
        ("deepslate_coal_ore", "深层煤矿石"),
        ("mossy_stone_brick_stairs", "苔石砖楼梯"),
        ("cobblestone_wall", "圆石墙"),
        ("oak_wall_sign", "墙上的橡木告示牌"),
        ("light_blue_wool", "淡蓝色羊毛"),
        ("waxed_weathered_cut_copper_slab", "涂蜡的锈蚀的切制铜台阶"),
        ("potted_poppy", "虞美人盆栽"),
        ("cod_bucket", "鳕鱼桶"),
        ("cow_spawn_egg", "牛刷怪蛋"),
        ("#logs", "任意原木"),
        ("#shulker_boxes", "任意潜影盒"),
        ("planks", "木板"),
    ],
)
def test_names_are_built_from_morphemes(identifier, chinese):
    assert name(identifier) == chinese


@pytest.mark.parametrize("identifier", ["rubber_log", "create:cogwheel", "#gears", "polished", "_"])
def test_an_id_without_a_name_is_shown_as_it_is(identifier):
    assert name(identifier) == identifier


def test_a_chicken_is_a_bird_in_the_world_and_meat_in_the_bag(game):
    assert (thing("chicken"), name("chicken")) == ("鸡", "生鸡肉")
    assert (aliases(game)["鸡"], aliases(game)["生鸡肉"]) == ("chicken", "chicken")


def test_every_name_that_is_shown_reads_back_as_its_id(game):
    ids = {*game.blocks, *game.items, *game.registries["enchantment"], *tags(game), *FAMILIES}
    assert [id_ for id_ in ids if aliases(game)[name(id_)] != id_] == []
    assert [kind for kind in game.entities if aliases(game)[thing(kind)] != kind] == []


def test_no_two_biomes_share_a_name(game):
    assert Counter(map(name, biomes(game))).most_common(1)[0][1] == 1


@pytest.mark.parametrize(
    ("lang", "noted"),
    [
        ("en", 'Step 1: item "橡木木板" was read as "oak_planks".'),
        ("zh", '第1步：item 的 "橡木木板" 已理解为 "oak_planks"。'),
    ],
)
def test_a_chinese_item_name_is_accepted_and_noted_in_either_language(lang, noted):
    scene = Scene.flat(lang=lang)
    scene.give({"oak_log": 1})
    reply = scene.call("mc_do", steps=[{"skill": "craft", "item": "橡木木板", "count": 4}], wait=20)
    assert noted in reply.data["text"]
    assert scene.items() == {"oak_planks": 4}


def test_a_chinese_direction_tag_and_nickname_are_accepted():
    step = {"skill": "find", "target": "任意原木", "direction": "东北", "until": ["岩浆"]}
    text = Scene.flat().call("mc_do", steps=[step]).data["text"]
    assert 'target "任意原木" was read as "#logs"' in text
    assert 'direction "东北" was read as "northeast"' in text
    assert 'until ["岩浆"] was read as ["lava"]' in text


@pytest.fixture
def three_swords():
    scene = Scene.flat(lang="zh")
    scene.give({"iron_sword[enchantments={levels:{sharpness:1}}]": 1})
    scene.give({"iron_sword[enchantments={levels:{sharpness:4}}]": 1})
    scene.give({"""iron_sword[custom_name='"钻石"']""": 1})
    scene.run(2)
    return scene


@pytest.mark.parametrize(
    ("pick", "held"), [("锋利 4", "锋利 4"), ("锋利IV", "锋利 4"), ("钻石", '名为"钻石"')]
)
def test_pick_takes_a_chinese_enchantment_and_leaves_other_names_alone(three_swords, pick, held):
    receipt = three_swords.do({"skill": "equip", "item": "铁剑", "pick": pick})
    assert f"主手：铁剑（{held}、" in receipt.text


def test_a_check_takes_a_chinese_enchantment(three_swords):
    checks = [{"inv": {"铁剑": {"enchant": "锋利", "count": count}}} for count in (2, 3)]
    assert three_swords.call("mc_check", checks=checks).data["results"] == [True, False]
