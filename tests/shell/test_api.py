import re

import pytest

from blockwright.shell.api import Problem, Refusal, attach, open_agent, play
from tests.outside import ROOT
from tests.shell.running import FLAT, serving


async def test_typed_results_under_trio(tmp_path):
    async with open_agent(data=tmp_path, **FLAT) as agent:
        assert (await agent.status()).in_world is True
        assert (await agent.command("give Wright oak_log")).success is True
        accepted = await agent.do({"skill": "craft", "item": "oak_planks"})
        assert (accepted.task, accepted.ended) == (1, False)
        waited = await agent.wait(task=1)
        assert waited.status == "done"
        assert waited.cursor == waited.events[-1].seq
        assert (await agent.bag()).items == {"oak_planks": 4}
        assert (await agent.check({"inv": {"oak_planks": 5}})).holds is False
        with pytest.raises(Refusal, match="fly") as refused:
            await agent.do({"skill": "fly"})
        assert refused.value.code == "BAD_REQUEST"


def test_the_same_calls_give_the_same_run_at_max_speed(tmp_path):
    def run(folder):
        with play(data=tmp_path / folder, **FLAT) as agent:
            walked = agent.finish(
                {"skill": "goto", "at": [30, 64, 9]}, {"skill": "wait", "seconds": 50}
            )
            without_clocks = re.sub(r"\d\d:\d\d:\d\d|Real time: .*", "", walked.text)
            return walked.status, without_clocks, agent.status().data["tick"]

    first = run("a")
    assert first[0] == "done"
    assert run("b") == first


def test_a_callers_own_error_comes_out_bare_and_frees_the_folder(tmp_path):
    for _ in range(2):
        with pytest.raises(KeyError), play(data=tmp_path, **FLAT):
            raise KeyError("mine")


def test_a_misspelt_setting_and_a_missing_skills_module(tmp_path):
    with pytest.raises(Problem, match="Did you mean speed"):
        play(data=tmp_path, sped=2).__enter__()
    with pytest.raises(Problem, match="Cannot load skills from no_such_module"):
        play(data=tmp_path, skills=["no_such_module"]).__enter__()


def test_attaching_to_a_running_serve(tmp_path):
    with pytest.raises(Refusal, match="No serve is running"):
        attach(tmp_path).__enter__()
    with serving(tmp_path, **FLAT) as http:
        http.joined()
        with attach(tmp_path) as agent:
            agent.command("give Wright apple 2")
        with attach(url=http.url, token=http.token("agent")) as agent:
            assert agent.bag().items == {"apple": 2}
            with pytest.raises(Refusal, match="operator token"):
                agent.command("give Wright diamond")


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, {})
    assert "{'oak_planks': 8}" in capsys.readouterr().out
