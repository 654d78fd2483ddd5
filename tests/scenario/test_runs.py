import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import trio
from mctools import RCONClient
from typer.testing import CliRunner

from blockwright.shell.cli.commands import app
from blockwright.shell.problems import Problem
from tests.outside import ROOT

SHIPPED = ROOT / "fixtures" / "scenarios"
HOLDS = {"command": "execute if block 0 63 0 stone"}
FAILS = {"command": "execute if block 0 63 0 dirt"}


class Runner:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def __call__(self, *arguments, **scenarios):
        for name, scenario in scenarios.items():
            (self.folder / f"{name}.json").write_text(json.dumps(scenario))
        files = [self.folder / f"{name}.json" for name in scenarios]
        words = map(str, ["scenario", "--out", self.out, *arguments, *files])
        return CliRunner().invoke(app, list(words), catch_exceptions=False)

    @property
    def runs(self):
        return json.loads((self.out / "results.json").read_bytes())["runs"]


@pytest.fixture
def run(tmp_path):
    return Runner(tmp_path)


@pytest.mark.parametrize("file", sorted(SHIPPED.iterdir()), ids=lambda file: file.stem)
def test_a_shipped_scenario_passes_at_both_latencies(run, file):
    result = run(file)
    assert result.exit_code == 0, result.output
    assert [(r["latency"], r["outcome"]) for r in run.runs] == [(0, "passed"), (250, "passed")]
    assert list((run.out / "journals").iterdir()) == []


def test_the_example_in_the_docs_passes(run, tmp_path):
    page = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")
    (tmp_path / "example.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.S)[1])
    result = run(tmp_path / "example.toml", "--latency", 0)
    assert result.exit_code == 0, result.output


def test_each_outcome_in_each_report(run):
    result = run(
        good={"steps": HOLDS},
        bad={"name": "a <b> \x1b", "retries": 1, "steps": [HOLDS, FAILS, HOLDS]},
        known={"expected_failure": "no dirt", "steps": FAILS},
        mended={"expected_failure": "no stone", "steps": HOLDS},
        broken={"expected_failure": "hides nothing", "setup": "give Nobody dirt", "steps": FAILS},
    )
    assert result.exit_code == 1
    assert [(r["outcome"], len(r["attempts"])) for r in run.runs] == [
        ("passed", 1),
        ("failed", 2),
        ("expected_failure", 1),
        ("unexpected_pass", 1),
        ("error", 1),
    ]
    cause = "step 2 (/execute if block 0 63 0 dirt): success is false, expected true"
    for text in (result.output, (run.out / "summary.md").read_text(encoding="utf-8")):
        assert cause in text
        assert "setup 1 (/give Nobody dirt) failed: No player was found" in text
        assert "1 passed, 1 failed, 1 expected failure, 1 unexpected pass, 1 error" in text
    suite = ElementTree.parse(run.out / "junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("5211")
    tags = [[child.tag for child in case] for case in suite]
    assert tags == [[], ["failure"], ["skipped"], ["failure"], ["error"]]
    journal = Path(run.runs[1]["attempts"][0]["journal"])
    assert len(list(journal.parent.iterdir())) == 5
    assert CliRunner().invoke(app, ["replay", str(journal), "--verify"]).exit_code == 0


def test_an_expected_failure_alone_exits_0(run):
    assert run(known={"expected_failure": "no dirt", "steps": FAILS}).exit_code == 0


def test_the_matrix_and_the_options_that_narrow_it(run):
    scenario = {"matrix": {"versions": "1.20.6", "seeds": [1, 2], "latencies": [0, 90]}}
    run(a=scenario | {"steps": HOLDS})
    assert [(r["seed"], r["latency"]) for r in run.runs] == [(1, 0), (1, 90), (2, 0), (2, 90)]
    run("--seed", 7, "--latency", 0, a=scenario | {"steps": HOLDS})
    assert [r["name"] for r in run.runs] == ["a [1.20.6, seed 7, 0 ms]"]


def test_a_step_is_tried_again_while_the_world_moves(run):
    fallen = {"command": "execute if entity @a[x=0.5,y=64,z=0.5,distance=..0.1]", "retries": 5}
    assert run(a={"setup": "tp {player} 0.5 67 0.5", "steps": fallen}).exit_code == 0
    assert run.runs[0]["attempts"][0]["steps"][0]["tries"] == 2


def test_a_task_that_outlasts_its_timeout_fails(run):
    result = run(a={"steps": {"do": {"skill": "wait", "seconds": 20}, "timeout": 2}})
    assert "the task had not ended after 2 s; status is running, expected done" in result.output


def test_a_refusal_can_be_expected(run):
    step = {"do": {"skill": "levitate"}, "expect": {"error": "BAD_REQUEST", "contains": "levitate"}}
    assert run(a={"steps": step}).exit_code == 0


SERVER = ("--server", "127.0.0.1:1")  # never reached: the file is refused first


@pytest.mark.parametrize(
    ("options", "scenario", "lack"),
    [
        ((), {"needs": "server"}, "needs: it runs only on a server"),
        (SERVER, {"needs": "sandbox"}, "needs: it runs only in the sandbox"),
        (SERVER, {"setup": "time set day"}, "setup 1: commands on a server need --rcon"),
        (SERVER, {"matrix": {"versions": "1.12"}}, "it is for 1.12, and the target is 1.20.6"),
        ((), {"matrix": {"versions": "1.12"}}, "Minecraft 1.12 is not supported"),
        ((), {"matrix": {"seeds": [*range(1001)]}}, "it makes 1001 runs; the limit is 1000"),
        ((), {"teardown": "worldborder set 9"}, "the sandbox has no command 'worldborder'"),
        ((), {"steps": {"tool": "mc_bags"}}, r"no tool 'mc_bags'\. Did you mean mc_bag\?"),
        ((), {"steps": {"do": {"skill": "go_to"}}}, r"no skill 'go_to'\. Did you mean goto\?"),
    ],
)
def test_what_the_target_lacks_is_refused_before_anything_runs(run, options, scenario, lack):
    with pytest.raises(Problem, match=rf"second\.json: .*{lack}"):
        run(*options, first={"steps": {"wait": 1}}, second={"steps": {"wait": 1}} | scenario)
    assert not run.out.exists()


@pytest.fixture
def sandbox_ports():
    options = "--flat --host 127.0.0.1 --port 0 --rcon-port 0 --rcon-password sesame"
    command = [sys.executable, "-m", "blockwright.shell", "sandbox", *options.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:

        async def announced():
            with trio.fail_after(180):
                read = process.stdout.readline
                return [await trio.to_thread.run_sync(read, abandon_on_cancel=True) for _ in "12"]

        try:
            yield [int(re.search(r"127\.0\.0\.1:(\d+)", line)[1]) for line in trio.run(announced)]
        finally:
            process.kill()


def test_the_same_file_runs_over_tcp_and_rcon(run, sandbox_ports):
    port, rcon_port = sandbox_ports
    options = f"--server 127.0.0.1:{port} --rcon 127.0.0.1:{rcon_port} --rcon-password sesame"
    failing = {"steps": FAILS, "teardown": "setblock 1 70 1 glass"}
    result = run(*options.split(), SHIPPED / "walk.toml", failing=failing)
    assert [(r["name"], r["outcome"]) for r in run.runs] == [
        ("walk [1.20.6, server]", "passed"),
        ("failing [1.20.6, server]", "failed"),
    ], result.output
    assert not any(b"sesame" in file.read_bytes() for file in run.out.rglob("*") if file.is_file())
    other = RCONClient("127.0.0.1", rcon_port, format_method=RCONClient.RAW, timeout=10)
    assert other.login("sesame")
    assert other.command("execute if block 1 70 1 glass") == "Test passed"
    other.stop()
