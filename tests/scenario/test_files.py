import json

import pytest

from blockwright.shell.problems import Problem
from blockwright.shell.scenario.expectations import differences
from blockwright.shell.scenario.format import Step
from blockwright.shell.scenario.loading import load

TOML = """name = "挖矿"
setup = "/give {player} dirt"

[[steps]]
tool = "mc_bag"
expect.fields.items.dirt = 1
"""
AS_JSON = {
    "name": "挖矿",
    "setup": ["give {player} dirt"],
    "steps": [{"tool": "mc_bag", "expect": {"fields": {"items": {"dirt": 1}}}}],
}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.toml", TOML.encode()),
        ("a.TOML", TOML.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.json", json.dumps(AS_JSON, indent=2).replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.json", json.dumps(AS_JSON, ensure_ascii=False).encode("utf-16")),
    ],
    ids=["plain", "notepad", "json with a mark", "powershell"],
)
def test_files_as_editors_save_them(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert load(tmp_path / name).model_dump(exclude_defaults=True) == AS_JSON


STEP = '[[steps]]\ntool = "mc_bag"\n'
FAULTS = [
    ("a.toml", "", "the top level: steps is missing"),
    ("a.toml", "[[step]]\nwait = 1", "the top level: unknown key 'step'. Did you mean steps?"),
    ("a.toml", STEP * 2 + "expect.contians = 'x'", "step 2, expect: unknown key 'contians'. Did"),
    ("a.toml", STEP + "status = 'done'", "step 1: unknown key 'status'. It belongs under expect."),
    ("a.toml", STEP + "teardown = []", "step 1: unknown key 'teardown'. It belongs at the top"),
    ("a.toml", "[[steps]]\nskill = 'goto'", "step 1: unknown key 'skill'. Put it under do"),
    ("a.toml", STEP + "wait = 1", "step 1: a step has exactly one of do, tool, command, wait;"),
    ("a.toml", STEP + "expect.success = false", "step 1: expect.success goes with command, not"),
    ("a.toml", STEP + "expect.status = 'ok'", "step 1, expect.status 1: it should be 'queued',"),
    ("a.toml", "matrix.latencies = [0, -5]\n" + STEP, "matrix.latencies 2: it should be greater"),
    ("a.toml", "matrix.versions = [1.21]\n" + STEP, "matrix.versions 1: it should be a valid str"),
    ("a.toml", "setup = ['']\n" + STEP, "setup 1: a command is one line that is not empty"),
    ("a.toml", STEP + "tool = 3", "not valid TOML: Cannot overwrite a value"),
    ("a.toml", "a =\xa01", r"not valid TOML: Invalid value (at line 1, column 4), in 'a =\xa01'"),
    ("a.json", '{\n"steps": [oops]}', "not valid JSON at line 2, column 11"),
    ("a.json", '{"steps": [], "steps": []}', "not valid JSON: the key 'steps' is in one object"),
    ("a.json", "[]", "the top level: it should be a table of keys and values"),
    ("a.json", "[" * 200_000, "it is nested too deeply"),
    ("a.yaml", "steps: []", "a scenario's file name ends in .toml or .json"),
]


@pytest.mark.parametrize(("name", "text", "fault"), FAULTS, ids=[fault for *_, fault in FAULTS])
def test_a_fault_is_named_with_its_file_and_place(tmp_path, name, text, fault):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(Problem) as raised:
        load(tmp_path / name)
    assert str(raised.value).startswith(f"{tmp_path / name}: {fault}")


ANSWER = {"text": "3 logs", "items": {"log": 3}, "events": [{"seq": 1}, {"seq": 2}], "on": True}


@pytest.mark.parametrize(
    ("expect", "found"),
    [
        ({"fields": {"items.log": ">=3", "events.-1.seq": 2}, "absent": "items.dirt"}, []),
        ({"fields": {"items": {"log": "<3"}}}, ['items.log is 3, expected "<3"']),
        ({"fields": {"items": {}}}, ['items is {"log": 3}, expected {}']),
        ({"fields": {"events.2.seq": None}}, ["events.2.seq is absent, expected null"]),
        ({"fields": {"on": 1}}, ["on is true, expected 1"]),
        ({"absent": "items.log"}, ["items.log is 3, expected absent"]),
        ({"contains": ["logs", "axe"]}, ['the text lacks "axe"']),
        ({"not_contains": ["logs", "axe"]}, ['the text has "logs"']),
        ({"status": ["done", "partial"]}, ["status is absent, expected done or partial"]),
        ({"error": "BAD_REQUEST"}, ["it was accepted, expected BAD_REQUEST"]),
    ],
)
def test_expectations(expect, found):
    assert differences(Step(tool="mc_bag", expect=expect), ANSWER) == found


@pytest.mark.parametrize(
    ("step", "answer", "found"),
    [
        ({"do": {"skill": "goto"}}, {"status": "partial"}, "status is partial, expected done"),
        ({"command": "list"}, {"success": False}, "success is false, expected true"),
        ({"tool": "mc_check"}, {"holds": None}, "holds is null, expected true"),
        (
            {"tool": "mc_bag"},
            {"error": "TIMEOUT"},
            "it was refused with TIMEOUT, expected no refusal",
        ),
    ],
)
def test_a_step_without_expectations_can_still_fail(step, answer, found):
    assert differences(Step(**step), {"text": "", **answer}) == [found]
