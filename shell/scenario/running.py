"""Runs each cell of each matrix, with its retries, and keeps the journals of what failed."""

import re
import shutil
import tempfile
import time
import traceback
from collections.abc import Sequence
from pathlib import Path

import trio

from blockwright.core.agent.warmup import KERNEL_GROUPS
from blockwright.core.skills.skill import Skill
from blockwright.journal.errors import JournalError
from blockwright.journal.user_skills import BadSkills, load_skills
from blockwright.shell.problems import Problem, sole
from blockwright.shell.scenario import reports
from blockwright.shell.scenario.planning import Run, plan
from blockwright.shell.scenario.playing import Player, StepResult, Unprepared
from blockwright.shell.scenario.reports import Attempt, Outcome, Result
from blockwright.shell.scenario.targets import joined
from blockwright.shell.settings import Settings
from blockwright.shell.warmup import compile_kernels, make_land
from blockwright.shell.worlds import chosen_game, saved_land


def run_scenarios(files: Sequence[Path], settings: Settings, out: Path) -> bool:
    """Whether all went as the files expect."""
    try:
        skills = load_skills(settings.skills)
    except BadSkills as error:
        raise Problem(str(error)) from None
    game, runs = chosen_game(settings), plan(files, settings, skills)
    saved_land(game, settings.world)  # a bad save is refused once, and not in every run
    journals, results = out.absolute() / "journals", list[Result]()
    journals.mkdir(parents=True, exist_ok=True)

    async def run_all() -> None:
        if not settings.server:
            await compile_kernels(game, (*KERNEL_GROUPS, make_land))
        for run in runs:
            results.append(await _result(run, settings, skills, journals))
            print(reports.described(results[-1]), flush=True)

    try:
        trio.run(run_all)
    finally:
        # Even when interrupted, so that an earlier run's report cannot pass for this one's.
        results += [_summed_up(run, "skipped", []) for run in runs[len(results) :]]
        reports.write(out, results)
    print(f"{reports.totals(results)}. Reports are in {out}.")
    return all(result.ok for result in results)


async def _result(run: Run, settings: Settings, skills: Sequence[Skill], journals: Path) -> Result:
    attempts, expected = [], run.scenario.expected_failure
    for _ in range(run.scenario.retries + 1):
        attempts.append(last := await _attempt(run, settings, skills, journals))
        if last.outcome == "passed" or (expected and last.outcome == "failed"):
            break
    outcome = last.outcome
    if expected and outcome != "error":
        outcome = "expected_failure" if outcome == "failed" else "unexpected_pass"
    return _summed_up(run, outcome, attempts)


def _summed_up(run: Run, outcome: Outcome, attempts: list[Attempt]) -> Result:
    return Result(
        name=run.label,
        file=str(run.file),
        version=run.version,
        seed=run.seed,
        latency=run.latency,
        outcome=outcome,
        expected_failure=run.scenario.expected_failure,
        attempts=attempts,
    )


async def _attempt(run: Run, settings: Settings, skills: Sequence[Skill], kept: Path) -> Attempt:
    prefix = re.sub(r"\W+", "-", run.label, flags=re.ASCII).lstrip("-")[-80:]
    journal = Path(tempfile.mkdtemp(prefix=prefix, dir=kept))
    steps, errors, began = list[StepResult](), list[str](), time.monotonic()
    try:
        async with joined(run, settings, skills, journal) as target:
            player = Player(target, settings.name)
            try:
                await player.prepare("setup", run.scenario.setup)
                for step in run.scenario.steps:
                    steps.append(await player.play(step))
                    if steps[-1].differences:
                        break
            except Exception as error:
                errors.append(_explained(error))
            await player.prepare("teardown", run.scenario.teardown)
    except Exception as raised:
        errors.append(_explained(sole(raised)))
    failed = bool(steps and steps[-1].differences)
    outcome: Outcome = "error" if errors else "failed" if failed else "passed"
    telling = outcome != "passed" or run.scenario.expected_failure
    keep = telling and list(await trio.Path(journal).iterdir())
    if not keep:
        shutil.rmtree(journal)
    seconds = round(time.monotonic() - began, 3)
    return Attempt(outcome, seconds, steps, errors, str(journal) if keep else None)


def _explained(error: BaseException) -> str:
    if isinstance(error, Unprepared | Problem | JournalError):
        return str(error)
    return "".join(traceback.format_exception(error)).rstrip()
