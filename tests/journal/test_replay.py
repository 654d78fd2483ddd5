import json
import os
import shutil
import subprocess
import sys

import pytest
from typer import Typer
from typer.testing import CliRunner

from blockwright.core.base.notes import note
from blockwright.core.skills.skill import Act, done, skill
from blockwright.core.steps.step import Step
from blockwright.journal.framing import file_header
from blockwright.journal.kit import Scene
from blockwright.journal.recording import Folder
from blockwright.journal.replay import seek, verify
from blockwright.journal.reports import Report
from blockwright.shell.problems import Problem
from blockwright.shell.replay_command import replay
from tests.journal.folders import contents, flip

SECRET = "the gold is under the oak"
HERE = "tests.journal.test_replay"
WORDS = {"en": {"skill.wave": "Waves.", "wave.waved": "Waved."}}
app = Typer()
app.command()(replay)


class Wave(Step):
    skill = "wave"
    clumsily: bool = False


def waving(hand):
    @skill(Wave, WORDS)
    def wave(step, view):
        yield from [Act()] * 6
        if step.clumsily:
            raise RuntimeError("dropped the hat")
        yield Act(packets=(("arm_animation", {"hand": hand}),))
        return done(note("wave.waved"))

    return wave


WAVE, ALTERED = waving(0), waving(1)


def run(*arguments, skills="WAVE", code=0):
    line = [*map(str, arguments), *(["--skills", f"{HERE}:{skills}"] if skills else [])]
    result = CliRunner().invoke(app, line, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout


def rows(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, "--json", **options).splitlines()]


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    """Five tasks over several checkpoints and a crash, and where the agent stood at each tick."""
    folder, trail, receipts = tmp_path_factory.mktemp("day"), {}, {}
    with Scene.flat(data=folder, skills=[WAVE], checkpoint_ticks=30, latency_ms=100) as scene:
        scene.give({"oak_log": 2})
        scene.command(f"say {SECRET}")
        scene.do({"skill": "craft", "item": "oak_planks", "count": 4})
        scene.submit({"skill": "goto", "at": [30, 64, 5]})
        for count in range(70):
            scene.run(1)
            if count == 40:
                scene.command(f"say Wright, {SECRET}")
                scene.call("mc_wait", timeout=0)
            trail[scene.ticks] = scene.driver.state.world.body.position
        scene.sync()
        scene.crash()
        scene.call("mc_queue", action="resume", task=2)
        scene.finish(2)
        receipts["waved_from"] = scene.ticks
        scene.do({"skill": "wave"})
        receipts["clumsy"] = scene.do(
            {"skill": "wave", "clumsily": True}, {"skill": "wait", "seconds": 0.1, "needs": []}
        )
        scene.do({"skill": "wait", "seconds": 1})
    return folder, trail, receipts


def test_the_timeline_of_one_task(day):
    lines = [line[9:] for line in run(day[0], "--task", 1, "--kind", "task,call").splitlines()]
    assert lines == [
        'call     #1    mc_do {"steps":[{"skill":"craft","item":"oak_planks","count":4}]}',
        "task     #1    accepted: craft oak_planks x4",
        "task     #1    running.",
        "task     #1    done.",
        'call     #1    mc_queue {"action":"get","task":1}',
    ]


def test_a_range_of_ticks_is_that_part_of_the_whole_and_ends_with_the_state(day):
    whole = rows(day[0], "--kind", "all")
    *part, state = rows(day[0], "--kind", "all", "--from", 45, "--until", 70)
    assert part == [row for row in whole if 45 <= row["tick"] <= 70]
    assert "chat" in {row["kind"] for row in part}
    assert (state["kind"], state["tick"]) == ("state", 70)
    assert state["items"] == {"oak_log": 1, "oak_planks": 4}
    assert "Queue: #2 running: goto [30,64,5]" in state["text"]


def test_seeking_gives_the_state_that_the_live_agent_had(day):
    folder, trail, _ = day
    for tick in [*list(trail)[::6], max(trail)]:
        state = seek(Folder(folder), tick, [WAVE]).driver.state
        assert (state.tick, state.world.body.position) == (tick, trail[tick])


def test_a_run_verifies_with_or_without_its_checkpoints_and_is_never_changed(day, tmp_path):
    before = contents(day[0])
    verdict = verify(Folder(day[0]), [WAVE])
    assert (verdict.first_tick, verdict.divergence, verdict.remarks) == (0, None, [])
    assert verdict.last_tick == Folder(day[0]).last_tick()
    assert contents(day[0]) == before

    shutil.copytree(day[0] / "journal", tmp_path / "journal")
    assert verify(Folder(tmp_path), [WAVE]) == verdict
    assert seek(Folder(tmp_path), 70, [WAVE]).driver.state.world.body.position == day[1][70]


def test_an_altered_skill_is_caught_at_the_tick_where_it_acts_differently(day):
    assert run(day[0], "--verify", "--task", 3, skills="ALTERED", code=1).splitlines() == [
        f"Diverged at tick {day[2]['waved_from'] + 7}: the frames differ.",
        '  recorded: {"packet":"arm_animation","hand":0}',
        '  now:      {"packet":"arm_animation","hand":1}',
    ]
    assert rows(day[0], "--verify", "--task", 1, skills="ALTERED")[0]["divergence"] is None


def test_a_skill_that_raises_blocks_its_step_alone_and_the_command_shows_why(day):
    receipt = day[2]["clumsy"]
    assert [outcome.status for outcome in receipt.outcomes] == ["blocked", "done"]
    assert "blockwright replay" in receipt.text
    assert "--task 4 --verify" in receipt.text

    shown = run(day[0], "--task", 4, "--verify")

    assert "A skill of task #4 raised at tick" in shown
    assert 'raise RuntimeError("dropped the hat")' in shown
    assert shown.splitlines()[-1].startswith("Identical")


def everything_in(path):
    report = Report(path)
    stretches = list(report.stretches())
    return repr([(stretch.state(), list(stretch.moments)) for stretch in stretches])


def test_a_report_holds_one_task_across_a_crash_without_the_chat(day, tmp_path):
    private, frank = tmp_path / "private.report", tmp_path / "frank.report"
    run(day[0], "--task", 2, "--report", private)
    run(day[0], "--task", 2, "--report", frank, "--keep-chat")

    assert "under the oak" not in everything_in(private)
    assert everything_in(frank).count(SECRET) >= 4
    for path in (private, frank):
        assert run(path, "--verify").splitlines()[-1].startswith("Identical")
        assert {row["task"] for row in rows(path, "--kind", "task")} == {2}
        assert path.stat().st_size < 40_000
    frames = [
        [moment.decision.frames for part in Report(path).stretches() for moment in part.moments]
        for path in (private, frank)
    ]
    assert frames[0] == frames[1]


def test_a_report_reproduces_the_exception_and_catches_an_altered_skill(day, tmp_path):
    run(day[0], "--task", 4, "--report", tmp_path / "4")
    assert "RuntimeError: dropped the hat" in run(tmp_path / "4", "--verify")
    run(day[0], "--task", 3, "--report", tmp_path / "3")
    assert "Diverged" in run(tmp_path / "3", "--verify", skills="ALTERED", code=1)
    with pytest.raises(Problem, match="cannot be taken out without hiding the difference"):
        run(day[0], "--task", 3, "--report", tmp_path / "3", skills="ALTERED")


def test_a_snapshot_of_a_tick_becomes_a_sandbox(day, tmp_path):
    run(day[0], "--at", 70, "--snapshot", tmp_path / "here", "--radius", 1)
    scene = Scene.load(tmp_path / "here")
    assert scene.position() == pytest.approx(day[1][70])
    assert scene.items() == {"oak_log": 1, "oak_planks": 4}
    assert scene.do({"skill": "craft", "item": "stick", "count": 4}).status == "done"


def test_a_folder_is_read_while_it_is_written(tmp_path):
    with Scene.flat(data=tmp_path) as scene:
        scene.do({"skill": "wait", "seconds": 1})
        (segment,) = tmp_path.glob("journal/*")
        with segment.open("ab") as file:
            file.write(b"\0\0\1")
        before = contents(tmp_path)
        shown = run(tmp_path, "--verify")
        assert contents(tmp_path) == before
    assert "The last 3 bytes" in shown
    assert shown.endswith(f"ticks 0 to {scene.ticks}.\n")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--task", 9], "Task #9 is not in this journal; the newest is #5"),
        (["--at", 99999], "Tick 99999 is not in this journal"),
        (["--verify", "--from", 99999], "Tick 99999 is not in this journal"),
        (["--kind", "gossip"], "There is no kind 'gossip'"),
        (["--from", 9, "--until", 3], "--from 9 is after tick 3"),
        (["--report", "somewhere"], "Say which with --task"),
        (["--at", 0, "--snapshot", "somewhere"], "not in a world at tick 0"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(day, arguments, complaint):
    with pytest.raises(Problem, match=complaint):
        run(day[0], *arguments)


def test_what_is_not_a_sound_journal_says_why(day, tmp_path):
    with pytest.raises(Problem, match="skills that are not loaded: wave"):
        run(day[0], "--verify", skills=None)
    with pytest.raises(Problem, match="holds no journal"):
        run(tmp_path)
    for content, complaint in [(b"hello", "does not begin as"), (file_header(2), "format 2")]:
        (tmp_path / "file").write_bytes(content)
        with pytest.raises(Problem, match=complaint):
            run(tmp_path / "file")
    copy = shutil.copytree(day[0], tmp_path / "copy")
    flip(copy / "journal" / "000000000001.segment", 800)
    with pytest.raises(Problem, match=r"000000000001\.segment is damaged at byte 16"):
        run(copy, "--verify")


def test_the_demo_replays_identically_under_two_hash_seeds(tmp_path):
    def blockwright(hash_seed, *arguments):
        command = [sys.executable, "-m", "blockwright.shell", *map(str, arguments)]
        variables = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run(command, capture_output=True, env=variables, timeout=240, check=True)

    blockwright("0", "demo", "--seed", 0, "--data", tmp_path)
    for hash_seed in ("1", "2"):
        verdict = json.loads(
            blockwright(hash_seed, "replay", tmp_path, "--verify", "--json").stdout
        )
        assert (verdict["first_tick"], verdict["divergence"]) == (0, None)
        assert verdict["last_tick"] == Folder(tmp_path).last_tick() > 2000
