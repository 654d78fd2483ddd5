"""Runs the first task of the queue, a tick at a time."""

import traceback
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from returns.result import Failure

from blockwright.core.agent.accounts import settled
from blockwright.core.agent.agent import Agent
from blockwright.core.agent.goals import review_goals
from blockwright.core.agent.judging import judged, unmet_need
from blockwright.core.agent.mind import Task
from blockwright.core.agent.motor import letting_go, require_performable
from blockwright.core.base import facts
from blockwright.core.base.exchange import LogLine
from blockwright.core.base.facts import Attempt, EndStatus, Outcome, StepStatus, Work
from blockwright.core.base.notes import Note, note
from blockwright.core.geometry.cells import Cell
from blockwright.core.skills.clicking import catch_up
from blockwright.core.skills.hands import reserve_drawn_on
from blockwright.core.skills.skill import (
    Act,
    Again,
    Blocked,
    Command,
    Commit,
    Run,
    Saw,
    Settle,
    Sighting,
    Think,
    Verdict,
)
from blockwright.core.steps.fields import Vocabulary
from blockwright.core.steps.parsing import parse_step
from blockwright.core.steps.step import Step
from blockwright.core.world.bag import GRID

IDLE = Act()
_COMMANDS = Act, Commit, Settle, Saw, Think, facts.Remembered, LogLine
_COMMANDS_PER_TICK = 256
_UNIT_TICKS, _STEP_TICKS = 24_000, 20 * 3600 * 4
_SIGHTINGS_KEPT = 256
_ROUTE_LOG_TICKS = 100


class Executor:
    """Holds the generator, which is disposable: all else that matters is in the agent's state."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self._generator: Run[Any] | None = None
        self._thinking: Think[Any] | None = None
        self._parsed: tuple[int, list[Step]] = (0, [])

    @property
    def at_rest(self) -> bool:
        return self._generator is None

    def drop(self) -> None:
        if self._generator is not None:
            self._generator = self._thinking = None
            self.agent.set(unsettled=True)

    def answered(self, job: int) -> None:
        if self._thinking and self._thinking.id == job:
            self._thinking = None

    def start_next(self) -> None:
        agent = self.agent
        if agent.mind.running is None and agent.in_world:
            for task in agent.mind.unfinished("queued")[:1]:
                agent.record(facts.TaskStarted(task.id, agent.tick))
                agent.set(unsaved_ticks=0)

    def pause(self, task: Task) -> None:
        if task.status == "running":
            self.drop()
            self.agent.set(unsettled=True)
            self._save(task.work, always=True)
        self.agent.record(facts.TaskPaused(task.id))

    def cancel(self, task: Task, cause: Note) -> None:
        """A step in progress is reported as far as the server has confirmed it."""
        agent, work = self.agent, task.work
        ticks = task.step_ticks + agent.state.unsaved_ticks * (task.status == "running")
        if task.status == "running":
            self.drop()
        if work != Work() or ticks:
            # After a death the bag says nothing about what the step did.
            if work.baseline is not None and agent.in_world and agent.world.bag.known:
                work = settled(agent.game, agent.world, work)
            unsure = task.work.attempt is not None and work.tally.deeds == task.work.tally.deeds
            outcome = Outcome(
                "interrupted", (note("step.unconfirmed"),) * unsure, (), work.tally, ticks
            )
            agent.record(facts.StepEnded(task.id, len(task.outcomes) + 1, outcome))
        self._end(task, "cancelled", cause)

    def _end(self, task: Task, status: EndStatus, cause: Note | None = None) -> None:
        agent = self.agent
        agent.record(facts.TaskEnded(task.id, status, agent.state.now, agent.tick, cause))
        agent.announce("task", "ordinary" if status == "cancelled" else "urgent", task=task.id)

    def act(self) -> Act:
        agent = self.agent
        if self._generator is None:
            if agent.state.unsettled:
                self._generator = self._settle_up()
            elif agent.state.mind.queue and (task := agent.mind.running):
                self._generator = self._unit(task)
            else:
                return IDLE
        if not agent.state.unsettled:
            agent.set(unsaved_ticks=agent.state.unsaved_ticks + 1)
        if self._thinking:
            return IDLE
        for command in self._generator:
            if isinstance(command, Act):
                return command
            self._obey(command)
            if self._thinking:
                return IDLE
        self._generator = None
        self.start_next()
        return IDLE

    def _settle_up(self) -> Run[None]:
        """After an interruption: lets go, hears the server out, and reconciles the tally."""
        agent = self.agent
        yield Act(packets=letting_go(agent.state.motor))
        yield from catch_up(agent)
        for task in agent.mind.unfinished():
            if task.work.baseline is not None and task.world == agent.mind.world:
                work = replace(settled(agent.game, agent.world, task.work), baseline=None)
                agent.record(facts.WorkSaved(task.id, work, task.step_ticks))
        agent.set(unsettled=False)

    def _save(self, work: Work, *, always: bool = False) -> None:
        agent, task = self.agent, self.agent.mind.running
        assert task is not None
        if always or work != task.work:
            agent.record(
                facts.WorkSaved(task.id, work, task.step_ticks + agent.state.unsaved_ticks)
            )
            agent.set(unsaved_ticks=0)

    def _settle(
        self, progress: Struct | None = None, attempt: Attempt | None = None, *, void: bool = False
    ) -> None:
        agent, work = self.agent, self.agent.work
        work = settled(agent.game, agent.world, replace(work, attempt=None) if void else work)
        if progress is not None:
            # Through msgpack, so that the live value is exactly what a restart reads back.
            work = replace(work, progress=msgspec.msgpack.decode(msgspec.msgpack.encode(progress)))
        self._save(replace(work, attempt=attempt))

    def _obey(self, command: Command) -> None:
        agent = self.agent
        match command:
            case Commit():
                self._settle(command.progress, command.attempt, void=True)
                agent.out.irreversible = True
            case Settle():
                self._settle()
            case Saw():
                _remember_sight(agent, command.cells)
            case LogLine():
                _log(agent, command)
            case Think():
                command.id = agent.state.jobs + 1
                agent.set(jobs=command.id)
                agent.out.job = self._thinking = command
            case facts.Remembered():
                agent.record(command)

    def _steps(self, task: Task) -> list[Step]:
        """The task's steps, up to the one in progress."""
        if self._parsed[0] != task.id:
            self._parsed = task.id, []
        declared = {name: skill.step for name, skill in self.agent.skills.items()}
        steps = self._parsed[1]
        for stored in task.steps[len(steps) : len(task.outcomes) + 1]:
            parsed = parse_step(stored, declared, Vocabulary(self.agent.game))
            if isinstance(parsed, Failure) and len(steps) == len(task.outcomes):
                raise Blocked("step.unreadable", problem=parsed.failure())
            steps.append(parsed.map(lambda got: got[0]).value_or(Step()))
        return steps

    def _bounded(self, run: Run[Any]) -> Run[Any]:
        """Passes on a skill's commands, and stops one that never lets a tick pass or never ends."""
        ticks = commands = 0
        while ticks < _UNIT_TICKS and commands < _COMMANDS_PER_TICK:
            try:
                command = next(run)
            except StopIteration as stop:
                # What cannot be stored must fail here, where it costs only this step.
                msgspec.msgpack.encode(stop.value)
                return stop.value
            except Blocked as blocked:
                msgspec.msgpack.encode((blocked.cause, blocked.scene))
                raise
            if not isinstance(command, _COMMANDS):
                raise TypeError(
                    f"a skill yielded {type(command).__name__}; did it mean `yield from`?"
                )
            if isinstance(command, Act):
                require_performable(self.agent.game, command)
            passes = isinstance(command, Act | Think)
            ticks, commands = ticks + passes, 0 if passes else commands + 1
            yield command
        raise Blocked("step.endless")

    def _unit(self, task: Task) -> Run[None]:
        agent, step = self.agent, None
        try:
            steps = self._steps(task)
            step = steps[-1]
            if task.work == Work() and (need := unmet_need(agent, steps, task.outcomes)):
                self._step_ended(task, "skipped", (need,))
                return
            if task.step_ticks > _STEP_TICKS:
                raise Blocked("step.endless")
            self._settle()
            result = yield from self._bounded(agent.skills[step.skill].run(step, agent))
            if isinstance(result, Again):
                self._settle(result.progress)
                self._save(agent.work, always=agent.state.unsaved_ticks > _UNIT_TICKS // 20)
                return
            verdict = judged(agent, step, Verdict(result.status, result.notes, result.scene))
        except Blocked as blocked:
            verdict = Verdict("blocked", (blocked.cause,), blocked.scene)
            verdict = judged(agent, step, verdict) if step else verdict
        except Exception as fault:
            agent.log(
                "skill",
                note("log.skill_raised", trace=traceback.format_exc()),
                task.id,
                warning=True,
            )
            verdict = Verdict("blocked", _fault_notes(agent, task, fault))
        self._settle()
        notes = (*verdict.notes, *reserve_drawn_on(agent))
        self._step_ended(task, verdict.status, notes, verdict.scene)
        world = agent.world
        loose = world.window or world.bag.cursor or any(world.bag.slots[slot] for slot in GRID)
        if loose or (agent.state.motor.digging and verdict.status == "blocked"):
            agent.set(unsettled=True)

    def _step_ended(
        self, task: Task, status: StepStatus, notes: tuple[Note, ...], scene: tuple[Note, ...] = ()
    ) -> None:
        agent = self.agent
        task = agent.mind.tasks[task.id]
        ticks = 0 if status == "skipped" else task.step_ticks + agent.state.unsaved_ticks
        agent.record(
            facts.StepEnded(
                task.id,
                len(task.outcomes) + 1,
                Outcome(status, notes, scene, task.work.tally, ticks),
            )
        )
        agent.set(unsaved_ticks=0)
        statuses = {status, *(outcome.status for outcome in task.outcomes)}
        if len(task.outcomes) + 1 == len(task.steps):
            failed = statuses & {"blocked", "skipped"}
            self._end(task, "blocked" if failed else "partial" if "partial" in statuses else "done")
            review_goals(agent)


def _remember_sight(agent: Agent, cells: tuple[Cell, ...]) -> None:
    terrain, name = agent.world.terrain, agent.game.name
    fresh = {cell: Sighting(cell, name(terrain.state(cell)), agent.tick) for cell in cells[::-1]}
    kept = (sighting for sighting in agent.sightings if sighting.cell not in fresh)
    agent.set(sightings=(*kept, *fresh.values())[-_SIGHTINGS_KEPT:])


def _log(agent: Agent, line: LogLine) -> None:
    """A skill's own line. Routes are found all the time, so most of those are only counted."""
    said, running = line.note, agent.mind.running
    if said.key == "log.route":
        last, unlogged = agent.state.routes_logged
        if said.values["status"] == "found" and agent.tick - last < _ROUTE_LOG_TICKS:
            agent.set(routes_logged=(last, unlogged + 1))
            return
        agent.set(routes_logged=(agent.tick, 0))
        said = note(said.key, **said.values, unlogged=unlogged)
    agent.log(line.lane, said, running.id if running else None, warning=line.warning)


def _fault_notes(agent: Agent, task: Task, fault: Exception) -> tuple[Note, ...]:
    raised = note("step.raised", fault=f"{type(fault).__name__}: {fault}")
    folder = agent.config.data_folder
    return (raised, note("step.reproduce", folder=folder, task=task.id)) if folder else (raised,)
