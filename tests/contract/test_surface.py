"""The tool list and the help, as a client sees them."""

import json
import re

import pytest

from blockwright.core.skills.registry import skills_by_name
from blockwright.core.tools.registry import tool_specs
from tests.contract.play import refusal, say


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_schemas_are_flat_and_descriptions_are_under_two_kilobytes(lang):
    for spec in tool_specs(lang):
        assert not re.search(r"\$ref|oneOf|anyOf|allOf", json.dumps(spec.input_schema))
        assert 0 < len(spec.description.encode()) < 2048


def test_tools_carry_their_hints():
    specs = tool_specs("en")
    reading = {"mc_scout", "mc_wait", "mc_check", "mc_bag", "mc_blocked", "mc_help"}
    assert {spec.name for spec in specs if spec.read_only} == reading
    assert {spec.name for spec in specs if spec.destructive} == {"mc_do", "mc_stop", "mc_queue"}


def test_scout_offers_only_what_changes_nothing():
    [scout] = (spec for spec in tool_specs("en") if spec.name == "mc_scout")
    skills = scout.input_schema["properties"]["steps"]["items"]["properties"]["skill"]["enum"]
    assert sorted(skills) == ["build", "excavate", "goto", "probe", "tunnel"]


def test_every_example_in_a_skills_help_is_accepted(scene):
    for name in skills_by_name():
        text = say(scene, "mc_help", topic=name)
        starts = [match.start() for match in re.finditer(r'\{"skill"', text)]
        assert starts, name
        for start in starts:
            example = json.JSONDecoder().raw_decode(text, start)[0]
            assert "read as" not in say(scene, "mc_do", steps=[{"skill": "equip"}, example])


def test_help_and_the_queue_answer_outside_the_world_and_the_rest_say_why_not(scene):
    scene.simulation.disconnect()
    assert "Topics for mc_help" in say(scene, "mc_help")
    assert say(scene, "mc_queue") == "Queue: empty."
    code, text = refusal(scene, "mc_bag")
    assert code == "NOT_IN_WORLD" and "The connection to sandbox was closed." in text
