"""Whatever a model sends, it gets one answer, and never a fault of the program."""

import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwright.core.base.exchange import Called, Ticked
from blockwright.core.driver import Driver
from blockwright.core.tools.registry import TOOLS
from blockwright.journal.kit import Scene
from tests.contract.play import settled, wait

BOX = [[1, 63, 1], [3, 65, 3]]
CHECKS = [
    {"at": [0, 63, 0], "is": "oak_door[open=true]"},
    {"box": BOX, "count": {"stone": ">=1"}},
    {"box": BOX, "sealed": True, "from": [2, 64, 2]},
    {"inv": {"bow": {"enchant": "power 2", "count": 1}}},
    {"mark": "home"},
]
EVIDENCE = [*CHECKS, {"near": "home", "within": 2}, {"box": BOX, "drops": {"egg": 0}}, {"food": 1}]
STEPS = [
    {"skill": "goto", "at": ["~2", 64, 2], "expect": {"near": [2, 2], "within": 3}},
    {"skill": "find", "target": "cow", "direction": "north", "distance": 9, "until": ["dirt"]},
    {"skill": "collect", "block": "stone", "count": 2, "tool": "fastest", "needs": []},
    {"skill": "build", "material": "dirt", "shape": "arc", "anchors": [*BOX, [5, 64, 1]]},
    {"skill": "build", "material": "dirt", "on": [{"at": [1, 63, 1], "face": "up"}]},
    {"skill": "excavate", "shape": "box", "anchors": BOX, "fill": "edges", "dryRun": False},
    {"skill": "probe", "shape": "triangle", "anchors": [*BOX, "home"], "where": ["#logs"]},
    {"skill": "tunnel", "at": [5, 62, 0], "spiral": True, "expect": {"block": "air", "at": "home"}},
    {"skill": "craft", "grid": [["coal"], ["stick"]], "expect": {"has": {"item": "torch"}}},
    {"skill": "smelt", "input": "raw_iron", "fuel": "coal", "at": [2, 64, 0]},
    {"skill": "take", "item": "coal", "count": 1, "pick": "a"},
    {"skill": "toss", "item": "dirt", "count": 1, "at": [4, 64, 0]},
    {"skill": "equip", "item": "dirt", "hand": "off"},
    {"skill": "chat", "text": "hello"},
]
MARK = {"name": "a", "pos": [1, 64, 1], "kind": "bed", "dimension": "overworld", "note": "n"}
GOOD = {
    "mc_do": [{"steps": [step], "queue": "now", "request_key": "k", "wait": 0} for step in STEPS],
    "mc_scout": [{"steps": [step], "queue": "now", "wait": 0.1} for step in STEPS[3:8]],
    "mc_check": [{"checks": [check]} for check in CHECKS],
    "mc_queue": [{"action": "pause", "task": 1, "page": 1}, {"page": 1}],
    "mc_wait": [{"after": 0, "task": 1, "timeout": 0.1}],
    "mc_map": [{"set": [MARK], "drop": ["home"]}, {"rename": {"from": "home", "to": "b"}}],
    "mc_policy": [{"scaffold": ["dirt"], "light": ["torch"], "reserve": ["#axes"], "fight": "off"}],
    "mc_goal": [
        *({"add": {"text": "t", "plan": [{"do": "d", "verify": [check]}]}} for check in EVIDENCE),
        {"milestone": {"goal": 1, "step": 1}},
        {"reopen": {"goal": 1, "step": 1}},
        {"done": 1},
    ],
    "mc_help": [{"topic": "goto"}],
}
ODD = [
    *(0, -1, 2032, 2**31, 30_000_000, 2**64, 10**400, 1e99, float("nan"), float("inf"), 0.5),
    *("", " ", "~", "~99999999", "#", "air", "home", "1 2 3", "{}", "[", "[" * 5000, "[]", "[NaN]"),
    *("\ud800", "\x00", "a\nb", "²", "x" * 9000, "9" * 5000, "{0}", '"\\ud800"', '["\\ud800"]'),
]
JUNK = st.recursive(
    st.none() | st.booleans() | st.sampled_from(ODD) | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["x", "y", "z", "at", "skill", "\ud800"]), inner)
    ),
    max_leaves=5,
)


def spoiled(data, value):
    """The value with one part of it replaced, added or turned into a JSON string."""
    if isinstance(value, dict | list) and value and data.draw(st.integers(0, 9)) < 8:
        key = data.draw(
            st.sampled_from(list(value if isinstance(value, dict) else range(len(value))))
        )
        value = value.copy()
        value[key] = spoiled(data, value[key])
        return value
    junk = data.draw(JUNK)
    extended = value | {str(junk): junk} if isinstance(value, dict) else [value]
    return data.draw(st.sampled_from([junk, junk, junk, json.dumps(value), extended]))


@pytest.fixture(scope="module")
def busy():
    scene = settled(Scene.flat())
    scene.give({"dirt": 9, "coal": 1, "stick": 1})
    scene.call("mc_map", set=[{"name": "home"}])
    scene.call("mc_goal", add={"text": "t", "plan": [{"do": "d", "judgment": "j"}]})
    scene.submit(wait(60))
    return scene


def assert_answered(scene, tool, arguments):
    driver = Driver(scene.game, scene.driver.state)
    outputs = [driver.feed(Called(1, tool, arguments, 0))]
    outputs += [driver.feed(Ticked((), 0)) for _ in range(3)]
    replies = [reply for output in outputs for reply in output.replies]
    assert len(replies) + len(driver.state.desk.waiters) == 1
    assert [line.note.values for output in outputs for line in output.log if line.warning] == []
    for reply in replies:
        assert reply.error != "INTERNAL" and len(reply.data["text"]) <= 8000
    # All of it must be fit for the journal.
    msgspec.msgpack.encode([(output.facts, output.replies, output.log) for output in outputs])
    return replies


@pytest.mark.parametrize("tool", GOOD)
def test_the_calls_that_get_spoiled_are_well_formed(busy, tool):
    for arguments in GOOD[tool]:
        assert all(r.error != "BAD_REQUEST" for r in assert_answered(busy, tool, arguments))


@pytest.mark.parametrize("half", ["\ud800", "\\ud800"])
def test_half_a_surrogate_pair_is_refused_and_never_stored(busy, half):
    add = '{"text": "t", "plan": [{"do": "d", "verify": [%s]}]}'
    for check in ('{"mark": "%s"}', '{"inv": {"bow": {"enchant": "%s"}}}'):
        [reply] = assert_answered(busy, "mc_goal", {"add": add % check % half})
        assert reply.error == "BAD_REQUEST"
    [reply] = assert_answered(busy, "mc_do", {"steps": [wait(1)], "request_key": "\ud800"})
    assert reply.error == "BAD_REQUEST"


@pytest.mark.parametrize("tool", TOOLS)
@settings(max_examples=80)
@given(data=st.data())
def test_junk_in_any_part_of_a_call_is_answered(busy, tool, data):
    arguments = spoiled(data, data.draw(st.sampled_from(GOOD.get(tool, [{}]))))
    assert_answered(busy, tool, arguments if isinstance(arguments, dict) else {"steps": arguments})
