"""Decides again from a trace: to reach the state at a tick, or to compare with the record."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct, msgpack, to_builtins

from blockwright.core.agent.state import AgentState
from blockwright.core.base.exchange import (
    Connected,
    Disconnected,
    Input,
    Job,
    LogLine,
    Output,
    Searched,
)
from blockwright.core.base.facts import Fact
from blockwright.core.driver import Driver
from blockwright.core.game.tables import Game
from blockwright.core.skills.skill import Skill
from blockwright.core.wire.codec import codec
from blockwright.core.wire.errors import BadPacket
from blockwright.journal.build import build_id
from blockwright.journal.errors import NotRecorded
from blockwright.journal.game_files import load_game
from blockwright.journal.recording import Moment, Recording, Stretch
from blockwright.journal.records import Decision, Opening, decision

SKILL_RAISED = "log.skill_raised"


class Divergence(Struct, frozen=True):
    tick: int
    input: str
    # facts, frames, replies or requests
    part: str
    recorded: list[Any]
    decided: list[Any]


class Raised(Struct, frozen=True):
    tick: int
    task: int | None
    trace: str
    # False if only the recording has it, and this build got through.
    again: bool


class Verdict(Struct):
    first_tick: int | None = None
    last_tick: int = 0
    inputs: int = 0
    divergence: Divergence | None = None
    raised: list[Raised] = []
    remarks: list[str] = []


class Decider:
    """A driver that runs each job when the trace says that its answer came."""

    def __init__(self, opening: Opening, state: AgentState, skills: Sequence[Skill]) -> None:
        if missing := sorted(set(opening.skills) - {skill.step.skill for skill in skills}):
            raise NotRecorded(
                f"This run had skills that are not loaded: {', '.join(missing)}. "
                "Install their package, or name their module with --skills."
            )
        try:
            self.game = load_game(opening.game_version)
        except ValueError as fault:
            raise NotRecorded(str(fault)) from None
        named = {skill.step.skill: skill for skill in skills}
        self.driver = Driver(self.game, state, [named[name] for name in opening.skills])
        self._job: Job | None = None

    def feed(self, given: Input) -> Output:
        if type(given) is Searched and self._job and self._job.id == given.job:
            self._job.run()
        output = self.driver.feed(given)
        self._job = output.job or self._job
        return output


class Turn(NamedTuple):
    """A recorded input, and the driver that is ready for it."""

    opening: Opening
    tick: int
    recorded: Decision
    facts: list[Fact]
    decider: Decider


def turns(recording: Recording, skills: Sequence[Skill], since: int = 0) -> Iterator[Turn]:
    """From the last checkpoint before `since`. The caller feeds each input to its decider."""
    decider = None
    for stretch in _from_usable_checkpoint(recording, since):
        opening = stretch.opening
        # Another build's checkpoint may lack what this one keeps, so a running driver is better.
        if decider is None or opening.restart or opening.build == build_id():
            state = stretch.state() if stretch.traced else None
            if state is not None:
                decider = Decider(opening, state, skills)
            elif not stretch.traced:
                decider = None
        for tick, recorded, facts in stretch.moments if decider else ():
            if recorded and decider:
                yield Turn(opening, tick, recorded, facts, decider)


def _from_usable_checkpoint(recording: Recording, since: int) -> Iterator[Stretch]:
    while True:
        stretches = recording.stretches(since)
        first = next(stretches, None)
        if first is None:
            return
        state = first.state() if first.traced else None
        if state is not None or not first.traced or first.opening.tick >= since:
            break
        since = first.opening.tick
    yield first._replace(state=lambda: state)
    yield from stretches


def _require_tick(recording: Recording, tick: int) -> None:
    if not 0 <= tick <= (last := recording.last_tick()):
        raise NotRecorded(f"Tick {tick} is not in this journal, which ends at tick {last}.")


def seek(recording: Recording, tick: int, skills: Sequence[Skill] = ()) -> Decider:
    """A driver as it stood at the end of that tick, or just before the link ended in it."""
    _require_tick(recording, tick)
    reached = None
    for turn in turns(recording, skills, tick):
        if turn.tick > tick:
            if reached is None:
                raise NotRecorded(
                    f"The trace of tick {tick} is not kept; it begins at tick {turn.opening.tick}."
                )
            break
        given = turn.recorded.input
        ends = isinstance(given, Disconnected) or turn.decider is not reached
        if reached and turn.tick == tick and ends and reached.driver.state.tick == tick:
            break
        reached = turn.decider
        reached.feed(given)
    if reached is None:
        raise NotRecorded(f"The trace of tick {tick} is not kept.")
    return reached


def verify(
    recording: Recording,
    skills: Sequence[Skill] = (),
    *,
    since: int = 0,
    until: int | None = None,
) -> Verdict:
    """Stops at the first input whose facts, frames, replies or requests differ."""
    verdict = Verdict(remarks=recording.check())
    _require_tick(recording, since)
    builds = set()
    for turn in turns(recording, skills, since):
        if until is not None and turn.tick > until:
            break
        if verdict.first_tick is None:
            verdict.first_tick = turn.tick
        builds.add(turn.opening.build)
        output = turn.decider.feed(turn.recorded.input)
        verdict.last_tick = turn.tick
        verdict.inputs += 1
        if output.log or turn.recorded.log:
            again = _raised(turn.tick, output.log, again=True)
            verdict.raised += again or _raised(turn.tick, turn.recorded.log, again=False)
        verdict.divergence = compare(
            turn.decider.game, Moment(turn.tick, turn.recorded, turn.facts), output
        )
        if verdict.divergence:
            break
    if verdict.first_tick is None:
        raise NotRecorded("The trace of those ticks is not kept, so there is nothing to verify.")
    if verdict.first_tick > since:
        verdict.remarks.append(f"The trace begins at tick {verdict.first_tick}.")
    if builds - {build_id()}:
        verdict.remarks.append("Another build of Blockwright recorded this, so it may differ.")
    return verdict


def compare(game: Game, moment: Moment, output: Output) -> Divergence | None:
    tick, recorded, facts = moment
    assert recorded is not None
    decided = decision(recorded.input, output)
    parts: tuple[tuple[str, Sequence[Any], Sequence[Any]], ...] = (
        ("facts", facts, output.facts),
        ("frames", recorded.frames, decided.frames),
        ("replies", recorded.replies, decided.replies),
        ("requests", _requests(recorded), _requests(decided)),
    )
    for part, old, new in parts:
        # Storage turns tuples into lists, so unequal values may still be the same record.
        if old != new and msgpack.encode(old) != msgpack.encode(new):
            if part == "frames":
                joining = isinstance(recorded.input, Connected)
                old, new = ([_packet(game, f, joining) for f in side] for side in (old, new))
            kind = str(type(recorded.input).__struct_config__.tag)
            return Divergence(tick, kind, part, to_builtins(old), to_builtins(new))
    return None


def _requests(made: Decision) -> list[str]:
    asked = [] if made.job is None else [f"search {made.job}"]
    if made.irreversible:
        asked.append("sync before sending")
    if made.hang_up:
        asked.append("hang up")
    return asked


def _packet(game: Game, frame: bytes, joining: bool) -> dict[str, Any]:
    if not joining:
        try:
            name, fields = codec(game, "play", "toServer").decode(frame)
        except BadPacket:
            pass
        else:
            return {"packet": name, **fields}
    return {"bytes": frame.hex()}


def _raised(tick: int, log: list[LogLine], *, again: bool) -> list[Raised]:
    return [
        Raised(tick, line.task, str(line.note.values.get("trace", "")), again)
        for line in log
        if line.note.key == SKILL_RAISED
    ]
