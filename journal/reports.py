"""One task's stretch as one small file, to attach to a bug report."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from blockwright.core.agent.mind import Mind
from blockwright.core.agent.state import AgentState
from blockwright.core.base.exchange import Configured
from blockwright.core.base.facts import Fact, TaskAccepted, TaskEnded
from blockwright.core.skills.skill import Skill
from blockwright.core.world.terrain import ChunkKey
from blockwright.journal import privacy
from blockwright.journal.errors import Damaged, NotRecorded
from blockwright.journal.files import FINAL_LEVEL, packed, read_part, write_new
from blockwright.journal.game_files import load_game
from blockwright.journal.recording import Moment, Recording, Stretch, ticks_of_task, with_ticks
from blockwright.journal.records import Decision, Opening, decision
from blockwright.journal.replay import Decider, compare, turns
from blockwright.journal.values import Blobs, Unreadable, flatten, rebuild

_KIND = "report"
# Columns kept around the body's path: the fewest with which every decision comes out the same.
_RADII = (1, 3, 5)
Entries = list[tuple[Decision, list[Fact]]]


class _StoredPart(Struct, frozen=True):
    opening: Opening
    state: Any
    entries: Entries


class _Stored(Struct, frozen=True):
    parts: list[_StoredPart]
    blobs: Blobs


class _Part(NamedTuple):
    """What one driver did. A restart during the task begins another part."""

    opening: Opening
    state: AgentState
    entries: Entries


class Report:
    """A report file, read as a recording."""

    def __init__(self, path: Path) -> None:
        if read_part(path, 0, str) != _KIND:
            raise NotRecorded(f"{path} is not a report. Give a data folder or a --report file.")
        self._stored = read_part(path, 1, _Stored)
        if not self._stored.parts:
            raise Damaged(path, 0, "it holds nothing")

    def stretches(self, since: int = 0) -> Iterator[Stretch]:
        return map(self._stretch, self._stored.parts)

    def task_ticks(self, task: int) -> tuple[int, int | None]:
        return ticks_of_task(task, ((m.tick, fact) for m in self._moments() for fact in m.facts))

    def last_tick(self) -> int:
        return max((moment.tick for moment in self._moments()), default=0)

    def check(self) -> list[str]:
        return []

    def _moments(self) -> Iterator[Moment]:
        return (moment for stretch in self.stretches() for moment in stretch.moments)

    def _stretch(self, part: _StoredPart) -> Stretch:
        def state() -> AgentState:
            with suppress(Unreadable):
                if isinstance(found := rebuild(part.state, self._stored.blobs), AgentState):
                    return found
            raise NotRecorded(
                f"The state in this report does not fit this build; build {part.opening.build} "
                "wrote it. Open it with the release that did."
            )

        def mind() -> Mind:
            return state().mind

        return Stretch(part.opening, state, mind, with_ticks(part.opening.tick, part.entries))


def write_report(
    recording: Recording,
    task: int,
    path: Path,
    skills: Sequence[Skill] = (),
    *,
    keep_chat: bool = False,
) -> None:
    parts, visited = _cut(recording, task, skills)
    parts[0] = _cropped(parts[0], visited, skills)
    if not keep_chat:
        parts = [_without_chat(part, skills) for part in parts]
    blobs: Blobs = {}
    stored = [_StoredPart(part.opening, flatten(part.state, blobs), part.entries) for part in parts]
    write_new(path, packed(_KIND, _Stored(stored, blobs), level=FINAL_LEVEL))


def _cut(
    recording: Recording, task: int, skills: Sequence[Skill]
) -> tuple[list[_Part], set[ChunkKey]]:
    """The task's inputs, from the last moment before it at which the state said everything."""
    accepted, _ = recording.task_ticks(task)
    parts: list[_Part] = []
    visited: set[ChunkKey] = set()
    opening, idle, begun = None, None, False
    for turn in turns(recording, skills, accepted):
        driver, fresh = turn.decider.driver, turn.opening is not opening
        opening = turn.opening
        if fresh and not begun:
            parts, idle = [], None
        if fresh and (opening.restart or not parts):
            parts.append(_Part(opening, driver.state, []))
        if not begun and any(type(f) is TaskAccepted and f.task == task for f in turn.facts):
            begun = True
            if driver.at_rest:
                idle = replace(opening, tick=turn.tick), driver.state, len(parts[0].entries)
        if not begun and turn.tick > accepted:
            break
        turn.decider.feed(turn.recorded.input)
        parts[-1].entries.append((turn.recorded, turn.facts))
        if begun and (world := driver.state.world):
            x, _, z = world.body.cell
            visited.add((x >> 4, z >> 4))
        if any(type(fact) is TaskEnded and fact.task == task for fact in turn.facts):
            break
    if not begun:
        raise NotRecorded(f"The trace of task #{task} is not kept.")
    if idle:
        later = _Part(idle[0], idle[1], parts[0].entries[idle[2] :])
        if _agreed(later, skills) == _agreed(parts[0], skills) - idle[2]:
            parts[0] = later
    return parts, visited


def _agreed(part: _Part, skills: Sequence[Skill]) -> int:
    """How many inputs are decided as they were recorded, before the first that is not."""
    decider = Decider(part.opening, part.state, skills)
    for index, (recorded, facts) in enumerate(part.entries):
        if compare(decider.game, Moment(0, recorded, facts), decider.feed(recorded.input)):
            return index
    return len(part.entries)


def _cropped(part: _Part, visited: set[ChunkKey], skills: Sequence[Skill]) -> _Part:
    world = part.state.world
    if world is None or _agreed(part, skills) < len(part.entries):
        return part
    for radius in _RADII:
        near = range(-radius, radius + 1)
        kept = {(x + dx, z + dz) for x, z in visited for dx in near for dz in near}
        terrain = world.terrain.with_columns(dict.fromkeys(world.terrain.columns.keys() - kept))
        smaller = part._replace(state=replace(part.state, world=replace(world, terrain=terrain)))
        if _agreed(smaller, skills) == len(part.entries):
            return smaller
    return part


def _without_chat(part: _Part, skills: Sequence[Skill]) -> _Part:
    """Replies and events repeat chat, so they are decided again from inputs that lack it."""
    game, name = load_game(part.opening.game_version), part.state.config.name
    state = privacy.state_without_chat(part.state)
    inputs = []
    for recorded, _ in part.entries:
        if isinstance(recorded.input, Configured):
            name = recorded.input.config.name
        inputs.append(privacy.input_without_chat(game, recorded.input, name))
    if state == part.state and inputs == [recorded.input for recorded, _ in part.entries]:
        return part
    if _agreed(part, skills) < len(part.entries):
        raise NotRecorded(
            "This build decides differently from the recording, so the chat cannot be taken out "
            "without hiding the difference. Use the release that recorded it, or --keep-chat."
        )
    decider, entries = Decider(part.opening, state, skills), Entries()
    for given in inputs:
        output = decider.feed(given)
        entries.append((decision(given, output), output.facts))
    return _Part(part.opening, state, entries)
