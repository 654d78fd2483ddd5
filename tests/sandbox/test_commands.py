import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwright.core.sandbox import server as sandbox
from blockwright.core.sandbox.saving import changes, restore
from blockwright.core.sandbox.server import COMMANDS
from blockwright.core.wire import nbt
from tests.sandbox.scripted import Stage

SIGN = """oak_sign{front_text:{messages:['"Hi"','""','""','""']}}"""
SWORD = """diamond_sword[damage=5,enchantments={levels:{"minecraft:sharpness":3}},custom_name='{"text":"Edge"}']"""  # noqa: E501
# Each command is run on the prepared scene, alone.
SUCCESSES = {
    "setblock 1 64 -2 minecraft:oak_log[axis=x]": "Changed the block at 1, 64, -2",
    "setblock ~1 ~ ~-1 dirt keep": "Changed the block at 1, 64, -1",
    f"setblock 1 64 1 {SIGN}": "Changed the block at 1, 64, 1",
    "fill 10 63 0 12 65 2 stone": "Successfully filled 18 block(s)",
    "fill 10 64 0 12 66 2 glass outline": "Successfully filled 26 block(s)",
    "fill 10 60 0 12 62 2 stone hollow": "Successfully filled 1 block(s)",
    "fill 10 63 0 11 64 0 dirt replace #base_stone_overworld": "Successfully filled 2 block(s)",
    "give @a diamond 3": "Gave 3 [Diamond] to 2 players",
    f"give @p {SWORD}": "Gave 1 [Edge] to Ada",
    "clear Ada": "Removed 70 item(s) from player Ada",
    "clear Ada #planks 0": "Found 70 matching item(s) on player Ada",
    "clear @a * 66": "Removed 66 item(s) from 2 players",
    "tp Ada 10 64 -3.25": "Teleported Ada to 10.500000, 64.000000, -3.250000",
    "teleport @e[type=cow] Bo": "Teleported Daisy to Bo",
    "execute as Bo at @s run tp @s ~1 ~ ~ 90 0": "Teleported Bo to 9.500000, 64.000000, 0.500000",
    "summon minecraft:iron_golem 3 64 3": "Summoned new Iron Golem",
    "kill @e[type=!player]": "Killed Daisy",
    "kill @a[sort=furthest,limit=1]": "Killed Bo",
    "damage Ada 3.5 minecraft:fall": "Applied 3.5 damage to Ada",
    "effect give Ada minecraft:haste 10 1 true": "Applied effect Haste to Ada",
    "effect clear Bo": "Removed every effect from Bo",
    "time set night": "Set the time to 13000",
    "time add 1d": "Set the time to 1004",
    "time query gametime": "The time is 4",
    "weather thunder 10s": "Set the weather to rain & thunder",
    "difficulty": "The difficulty is Normal",
    "difficulty hard": "The difficulty has been set to Hard",
    "gamemode creative Ada": "Set Ada's game mode to Creative Mode",
    "gamerule doDaylightCycle false": "Gamerule doDaylightCycle is now set to: false",
    "gamerule randomTickSpeed": "Gamerule randomTickSpeed is currently set to: 3",
    "experience add Ada 5 levels": "Gave 5 experience levels to Ada",
    "xp query Bo levels": "Bo has 30 experience levels",
    "say hello": "",
    "tick freeze": "The game is frozen",
    "item replace entity Ada armor.head with iron_helmet": (
        "Replaced a slot on Ada with [Iron Helmet]"
    ),
    "data get entity Bo Pos": "Bo has the following entity data: [8.5d, 64.0d, 0.5d]",
    "data get entity Ada Health": "Ada has the following entity data: 20.0f",
    "data get entity Bo Pos[0] 10": "Pos[0] on Bo after scale factor of 10.00 is 85",
    "data get entity Ada Inventory[{Slot:1b}].count": "Ada has the following entity data: 6",
    "data get block 2 64 0 Items": '2, 64, 0 has the following block data: [{Slot: 3b, count: 9, id: "minecraft:coal"}]',  # noqa: E501
    "execute if block 2 64 0 chest[facing=north]": "Test passed",
    "execute unless block 0 63 0 air": "Test passed",
    "execute if entity @e": "Test passed, count: 3",
    "execute if entity @e[x=8,y=64,z=0,distance=..2,name=Bo,level=30..]": "Test passed, count: 1",
    "execute if entity @e[x=4,y=64,z=4,dx=0,dy=0,dz=0,tag=pet,type=cow]": "Test passed, count: 1",
    "execute if entity @a[nbt={SelectedItem:{count:64}}]": "Test passed, count: 1",
    "execute if items entity Ada container.* oak_planks": "Test passed, count: 70",
    "execute if items block 2 64 0 container.3 *": "Test passed, count: 9",
    "list": "There are 2 of a max of 20 players online: Ada, Bo",
    "op Ada": "Made Ada a server operator",
    "kick Bo too loud": "Kicked Bo: too loud",
}
FAILURES = {
    "fly": "Unknown or incomplete command, see below for error\nfly<--[HERE]",
    "setblock 0 63 0 stone": "Could not set the block",
    "setblock 0 320 0 stone": "That position is out of this world!",
    "setblock 0 64 0 rock": "Unknown block type 'minecraft:rock'\n...ck 0 64 0 rock<--[HERE]",
    "setblock 0 64 0 stone[axis=x]": "Block minecraft:stone does not have property 'axis'",
    "setblock 0 64 0 oak_sign{front_text:{messages:[]}}": "Invalid sign: front_text needs",
    "setblock 0.5 64 0 stone": "Invalid integer '0.5'",
    "fill 0 0 0 32 31 31 air": (
        "Too many blocks in the specified area (maximum 32768, specified 33792)"
    ),
    "fill 0 0 0 30000 0 0 air": "That position is not loaded",
    "fill 0 0 0 1 1 1 stone": "No blocks were filled",
    "give Cy dirt": "No player was found",
    "give Ada dirt 0": "Integer must not be less than 1, found 0",
    "give Ada dirt 6401": "Can't give more than 6400 of [Dirt]",
    "give Ada dirt 1 2": "Incorrect argument for command",
    "give Ada stick[damage=-1]": "Malformed 'minecraft:damage' component",
    "give Ada stick[custom_name='{']": "Invalid chat component",
    "give @e dirt": "Only players may be affected by this command",
    "clear Bo": "No items were found on player Bo",
    "clear": "A player is required to run this command here",
    "tp Ada 30000001 64 0": "Invalid position for teleport",
    "tp Ada @a": "Only one entity is allowed",
    "kill @e[colour=red]": "Unknown option 'colour'",
    "summon item 0 64 0": "Invalid item",
    "summon item 0 64 0 {Item:" + "[" * 1000: "NBT is nested at most 64 deep",
    "difficulty normal": "The difficulty did not change; it is already set to normal",
    "effect give Bo speed 1": "Unable to apply this effect",
    "tick step": "Unable to step the game - the game must be frozen first",
    "data get entity Ada Wings": "Found no elements matching Wings",
    "data get block 0 63 0": "The target block is not a block entity",
    "execute if block 0 63 0 air": "Test failed",
    "execute unless entity @a": "Test failed, count: 2",
    "deop Ada": "Nothing changed. The player is not an operator",
}


@pytest.fixture(scope="module")
def scene():
    stage = Stage()
    stage.join("Ada")
    stage.join("Bo")
    stage.command(
        "tp Bo 8 64 0",
        "give Ada oak_planks 70",
        "effect give Bo speed infinite",
        "xp add Bo 1395",
        "setblock 2 64 0 chest{Items:[{Slot:3b,id:'minecraft:coal',count:9}]}",
        """summon cow 4 64 4 {CustomName:'"Daisy"',Tags:[pet],NoAI:1b}""",
    )
    return stage.server


@pytest.mark.parametrize("text", SUCCESSES)
def test_replies(scene, text):
    _, result, _ = sandbox.command(scene, text)
    assert (result.output, result.success) == (SUCCESSES[text], True)


@pytest.mark.parametrize("text", FAILURES, ids=lambda text: text[:50])
def test_a_refusal_names_its_cause_and_changes_nothing(scene, text):
    after, result, _ = sandbox.command(scene, text)
    assert (result.output[: len(FAILURES[text])], result.success) == (FAILURES[text], False)
    assert changes(scene, after) is None


def test_every_command_is_tried():
    assert {text.split()[0] for text in (*SUCCESSES, *FAILURES)} == COMMANDS | {"fly"}


@settings(max_examples=400)
@given(
    st.sampled_from(list(SUCCESSES)),
    st.integers(0, 120),
    st.integers(0, 12),
    st.sampled_from(
        ["", "9" * 30, "-1", "1e99", "[]", "{}", "[I;1]", "@e", "é\ud800", *" ~^.,:=!\"'[]{}"]
    ),
)
def test_a_mistyped_command_is_answered_and_leaves_a_sound_world(scene, text, at, cut, inserted):
    at %= len(text) + 1
    after, result, _ = sandbox.command(scene, text[:at] + inserted + text[at + cut :])
    after, _ = sandbox.tick(after)
    assert isinstance(result.output, str)
    assert restore(scene.game, [changes(None, after)]).level.age == after.level.age


def test_players_need_op(stage, ada):
    ada.send("chat_command", command="give @s diamond")
    assert ada.lines()[0] == "Unknown or incomplete command, see below for error"
    stage.command("op Ada")
    ada.send("chat_command", command="give @s diamond")
    assert (ada.lines()[-1], ada.truth("items")) == ("Gave 1 [Diamond] to Ada", {"diamond": 1})


def test_components_reach_the_client(stage, ada):
    stage.command(f"give Ada {SWORD}")
    components = ada.heard("set_slot")[0]["item"].components
    assert components["damage"] == 5
    assert components["enchantments"]["enchantments"] == [{"id": 13, "level": 3}]
    assert nbt.parse(components["custom_name"]) == {"text": "Edge"}


def test_a_set_sign_reaches_clients_present_and_later(stage, ada):
    stage.command(f"setblock 2 64 0 {SIGN}")
    told = ada.heard("tile_entity_data")[0]
    assert (told["action"], nbt.parse(told["nbtData"])["front_text"]["messages"][0]) == (7, '"Hi"')
    chunks = [fields for name, fields in stage.join("Bo").greeting if name == "map_chunk"]
    assert [e["nbtData"] for chunk in chunks for e in chunk["blockEntities"]] == [told["nbtData"]]


@pytest.mark.parametrize(
    ("mode", "drops"), [("replace", {}), ("destroy", {"coal": 1, "furnace": 1})]
)
def test_only_destroy_drops_a_container(stage, mode, drops):
    stage.command("setblock 2 64 0 furnace{Items:[{id:coal}]}", f"setblock 2 64 0 air {mode}")
    assert stage.drops() == drops


def test_a_frozen_world_moves_only_by_steps(stage, ada):
    stage.command("tick freeze", "setblock 5 64 0 water")
    stage.tick(50)
    assert stage.command("time query gametime") == "The time is 2"
    stage.command("tick step 5")
    stage.tick(50)
    assert (stage.block(6, 64, 0), stage.block(7, 64, 0)) == ("water", "air")


def test_an_effect_is_announced_works_and_ends(stage, ada):
    stage.command("effect give Ada fire_resistance 1", "setblock 0 64 0 lava")
    assert ada.heard("entity_effect")[0]["effectId"] == 11
    stage.tick(19)
    assert ada.truth("health") == 20
    stage.tick()
    assert (ada.truth("health"), len(ada.heard("remove_entity_effect"))) == (16, 1)
