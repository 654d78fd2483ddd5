"""What `blockwright replay` does and prints."""

import os
import sys
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from msgspec import Struct, json

from blockwright.core.skills.skill import Skill
from blockwright.journal import replay, timeline
from blockwright.journal.errors import JournalError
from blockwright.journal.glance import glance
from blockwright.journal.recording import Folder, Recording
from blockwright.journal.reports import Report, write_report
from blockwright.journal.snapshots import save_snapshot, snapshot_of
from blockwright.journal.user_skills import BadSkills, load_skills
from blockwright.shell.problems import Problem, say

_ALL_KINDS = (*timeline.KINDS, *timeline.DETAIL_KINDS)
_INDENT = "\n" + " " * 24
# A report may come from a stranger, and control characters would steer the terminal.
_VISIBLE = {code: f"\\x{code:02x}" for code in (*range(10), *range(11, 32), *range(127, 160))}


class Request(Struct, frozen=True, kw_only=True):
    source: Path
    task: int | None
    kinds: list[str]
    since: int
    until: int | None
    at: int | None
    as_json: bool
    verify: bool
    snapshot: Path | None
    radius: int | None
    report: Path | None
    keep_chat: bool
    skills: list[str]

    @property
    def end(self) -> int | None:
        return self.until if self.at is None else self.at


def run_replay(request: Request) -> bool:
    _check(request)
    try:
        skills = load_skills(request.skills)
        source = request.source
        return _run(request, Report(source) if source.is_file() else Folder(source), skills)
    except (JournalError, BadSkills) as error:
        raise Problem(str(error)) from None
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return not request.verify


def _check(request: Request) -> None:
    if unknown := [kind for kind in request.kinds if kind not in (*_ALL_KINDS, "all")]:
        raise Problem(
            f"There is no kind {unknown[0]!r}. Choose from: {', '.join(_ALL_KINDS)}, all."
        )
    if request.at is not None and request.until is not None:
        raise Problem("Give --at or --until, not both.")
    if request.end is not None and request.end < request.since:
        raise Problem(f"--from {request.since} is after tick {request.end}.")
    if request.report and request.task is None:
        raise Problem("A report holds one task's stretch. Say which with --task N.")
    source = request.source.resolve()
    read = source / "journal", source / "checkpoints"
    for target in filter(None, (request.report, request.snapshot)):
        if target.resolve() == source or target.resolve().parent in read:
            raise Problem(f"{target} is part of what is being read. Choose another place.")
        if not target.parent.is_dir() or target.is_dir():
            raise Problem(f"Cannot write {target}: give a file in a folder that exists.")


def _run(request: Request, recording: Recording, skills: Sequence[Skill]) -> bool:
    if request.report and request.task is not None:
        write_report(recording, request.task, request.report, skills, keep_chat=request.keep_chat)
        chat = "with" if request.keep_chat else "without"
        _saved(request, request.report, f"task #{request.task}, {chat} other people's chat")
    if request.snapshot:
        _save_snapshot(request, request.snapshot, recording, skills)
    if request.verify:
        return _verify(request, recording, skills)
    if request.report or request.snapshot:
        return True
    if request.at is None:
        _print_timeline(request, recording, skills)
    if request.end is not None:
        tick = request.end if request.at is not None else min(request.end, recording.last_tick())
        state = glance(replay.seek(recording, tick, skills).driver)
        _print(request, state, f"At tick {tick}:\n{state.text}")
    return True


def _print(request: Request, data: object, text: str) -> None:
    print(json.encode(data).decode() if request.as_json else text.translate(_VISIBLE))


def _saved(request: Request, path: Path, what: str) -> None:
    size = path.stat().st_size
    data = {"kind": "saved", "file": str(path), "bytes": size}
    _print(request, data, f"Saved {what}, in {path} ({-(-size // 1024)} KB).")


def _print_timeline(request: Request, recording: Recording, skills: Sequence[Skill]) -> None:
    kinds = _ALL_KINDS if "all" in request.kinds else request.kinds or timeline.KINDS
    shown = False
    for entry in timeline.timeline(
        recording, skills, task=request.task, kinds=kinds, since=request.since, until=request.until
    ):
        task = f"#{entry.task}" if entry.task else ""
        text = entry.text.removeprefix(f"{task} ").replace("\n", _INDENT)
        _print(request, entry, f"{entry.tick:>8} {entry.kind:<8} {task:<5} {text}")
        shown = True
    if not shown:
        say(f"Nothing matches. The journal ends at tick {recording.last_tick()}.")


def _save_snapshot(
    request: Request, path: Path, recording: Recording, skills: Sequence[Skill]
) -> None:
    tick = request.end
    if tick is None:
        tick = recording.task_ticks(request.task)[0] if request.task else recording.last_tick()
    decider = replay.seek(recording, tick, skills)
    save_snapshot(snapshot_of(decider.game, decider.driver.state, request.radius), path)
    _saved(request, path, f"the world at tick {tick}")


def _verify(request: Request, recording: Recording, skills: Sequence[Skill]) -> bool:
    since, until = request.since, request.end
    if request.task is not None:
        accepted, ended = recording.task_ticks(request.task)
        since, until = max(since, accepted), ended if until is None else until
    verdict = replay.verify(recording, skills, since=since, until=until)
    verdict.raised = [raised for raised in verdict.raised if request.task in (None, raised.task)]
    lines = list(verdict.remarks)
    for raised in verdict.raised:
        how = "and does so again" if raised.again else "but does not on this build"
        lines += [f"A skill of task #{raised.task} raised at tick {raised.tick}, {how}:"]
        lines += [raised.trace.rstrip(), ""]
    if divergence := verdict.divergence:
        lines.append(f"Diverged at tick {divergence.tick}: the {divergence.part} differ.")
        lines += _both_sides(divergence.recorded, divergence.decided)
    else:
        ticks = f"ticks {verdict.first_tick} to {verdict.last_tick}"
        lines.append(f"Identical: {verdict.inputs} inputs, {ticks}.")
    _print(request, verdict, "\n".join(lines))
    return divergence is None


def _both_sides(recorded: list[Any], decided: list[Any]) -> list[str]:
    lines = []
    for pair in zip_longest(recorded, decided):
        old, new = ("nothing" if side is None else json.encode(side).decode() for side in pair)
        if old != new:
            lines += [f"  recorded: {old}", f"  now:      {new}"]
    return lines
