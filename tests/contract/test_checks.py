"""Every form of mc_check."""

import pytest

from blockwright.journal.kit import Scene
from tests.contract.play import commands, refusal, say, settled

HUT = [[4, 63, 0], [8, 67, 4]]
FAR = [[900, 60, 0], [901, 61, 1]]


def build_hut(scene):
    commands(scene, "fill 4 63 0 8 67 4 oak_planks hollow")
    return scene


@pytest.fixture(scope="module")
def hut():
    scene = build_hut(settled(Scene.flat()))
    commands(
        scene,
        "setblock 2 64 0 oak_log[axis=x]",
        "give Wright torch 5",
        'give Wright bow[enchantments={levels:{"minecraft:power":2}}]',
        "give Wright bow",
    )
    marks = [
        {"name": "box", "pos": [0, 64, 5], "kind": "chest"},
        {"name": "log", "pos": [2, 64, 0]},
    ]
    scene.call("mc_map", set=marks)
    return scene


@pytest.mark.parametrize(
    "check",
    [
        {"at": [2, 64, 0], "is": "oak_log"},
        {"at": "log", "is": "oak_log[axis=x]"},
        {"at": ["~2", "~", "~"], "is": "#logs"},
        {"box": HUT, "count": {"oak_planks": 98, "air": ">=27", "stone": "<=0"}},
        {"box": [[8, 63, 4], [4, 63, 0]], "all": "oak_planks"},
        {"box": [[5, 64, 1], [7, 66, 3]], "air": True},
        {"box": HUT, "air": False},
        {"box": HUT, "sealed": True},
        {"box": HUT, "sealed": True, "from": [6, 65, 2]},
        {"inv": {"torch": 5, "dirt": 0, "bow": 2}},
        {"inv": {"bow": {"enchant": "power II", "count": 1}}},
        {"mark": "log"},
    ],
)
def test_a_check_that_holds_says_only_that(hut, check):
    assert hut.call("mc_check", checks=[check]).data == {
        "holds": True,
        "results": [True],
        "text": "holds: 1 of 1.",
    }


@pytest.mark.parametrize(
    ("check", "difference"),
    [
        ({"at": [2, 64, 0], "is": "stone"}, "[2,64,0] is oak_log, not stone."),
        ({"at": [2, 64, 0], "is": "oak_log[axis=y]"}, "[2,64,0] has axis=x, not y."),
        ({"box": HUT, "count": {"oak_planks": ">=99"}}, "There are 98 oak_planks, not >=99."),
        ({"box": HUT, "all": "oak_planks"}, "27 cells are not oak_planks, among them: [5,64,1]"),
        ({"box": [[1, 64, 0], [2, 64, 0]], "air": True}, "[2,64,0] is oak_log, not air."),
        ({"box": HUT, "sealed": False}, "It is sealed."),
        ({"box": HUT, "sealed": True, "from": [4, 63, 0]}, "from, [4,63,0], is not an open cell"),
        ({"inv": {"torch": "<=2"}}, "The bag has 5 torch, not <=2."),
        ({"inv": {"bow": {"enchant": "flame"}}}, "The bag has 0 bow"),
        ({"mark": "box"}, 'There is no chest at the mark "box", [0,64,5].'),
        ({"mark": "nowhere"}, 'There is no mark "nowhere"'),
    ],
)
def test_only_the_difference_is_reported(hut, check, difference):
    reply = hut.call("mc_check", checks=[{"inv": {"torch": 5}}, check]).data
    assert reply["holds"] is False and reply["text"].startswith(
        f"differs: 1 of 2.\n2. {difference}"
    )


@pytest.mark.parametrize(
    "check",
    [
        {"at": FAR[0], "is": "air"},
        {"box": FAR, "count": {"stone": 0}},
        {"box": FAR, "all": "stone"},
        {"box": FAR, "air": False},
        {"box": FAR, "sealed": True},
    ],
)
def test_unloaded_land_is_unknown_never_true_or_false(hut, check):
    reply = hut.call("mc_check", checks=[check]).data
    assert reply["holds"] is None and reply["text"].startswith("unknown: 1 of 1")


@pytest.mark.parametrize(
    ("block", "sealed"),
    [
        ("air", False),
        ("water", False),
        ("lava", False),
        ("glass", True),
        ("oak_fence_gate[open=true]", False),
        ("oak_trapdoor[open=false]", True),
    ],
)
def test_liquids_and_what_stands_open_are_ways_in(scene, block, sealed):
    build_hut(scene).command(f"setblock 6 67 2 {block}")
    reply = scene.call("mc_check", checks=[{"box": HUT, "sealed": True}]).data
    assert reply["holds"] is sealed and ("open at [6,67,2]" in reply["text"]) is not sealed


def test_a_missing_corner_is_no_leak_and_from_asks_about_one_room_only(scene):
    commands(build_hut(scene), "setblock 4 67 0 air")
    assert say(scene, "mc_check", checks=[{"box": HUT, "sealed": True}]) == "holds: 1 of 1."
    commands(scene, "fill 6 64 1 6 66 3 stone", "setblock 8 65 2 air")
    rooms = [{"box": HUT, "sealed": True, "from": [x, 65, 2]} for x in (5, 7)]
    assert scene.call("mc_check", checks=rooms).data["results"] == [True, False]


def test_a_check_takes_no_time_and_no_place_in_the_queue(hut):
    before = hut.ticks
    hut.call("mc_check", checks=[{"box": HUT, "sealed": True}])
    assert hut.ticks == before and hut.call("mc_queue").data["tasks"] == []


def test_the_limits_and_the_forms_are_named(hut):
    assert "limited to 16" in refusal(hut, "mc_check", checks=[{"inv": {"torch": 5}}] * 17)[1]
    assert "a check is {at,is}" in refusal(hut, "mc_check", checks=[{"box": HUT}])[1]
    code, text = refusal(hut, "mc_check", checks=[{"box": [[0, 0, 0], [99] * 3], "air": True}])
    assert code == "LIMIT_EXCEEDED" and "262144" in text
