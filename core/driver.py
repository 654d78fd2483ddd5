"""One agent as a function from inputs to outputs. The shell feeds it, and so does replay."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from blockwright.core.agent.agent import Agent
from blockwright.core.agent.executor import Executor
from blockwright.core.agent.life import Life
from blockwright.core.agent.state import AgentState
from blockwright.core.base import exchange
from blockwright.core.base.exchange import Input, Output
from blockwright.core.game.tables import Game
from blockwright.core.narration.logbook import log_lines
from blockwright.core.narration.words import Words
from blockwright.core.skills.registry import skills_by_name
from blockwright.core.skills.skill import Skill
from blockwright.core.tools import dispatch
from blockwright.core.tools.status import status
from blockwright.core.tools.tool import Context


class Driver:
    """The same state and the same inputs give the same outputs, on any machine."""

    def __init__(self, game: Game, state: AgentState, skills: Sequence[Skill] = ()) -> None:
        self.game, self._skills = game, skills
        self._agent = Agent(game, state, skills_by_name(skills))
        self._executor = Executor(self._agent)
        self._life = Life(self._agent, self._executor)
        self._context = Context(self._agent, self._executor, Words(state.config, skills))

    @property
    def state(self) -> AgentState:
        return self._agent.state

    @property
    def words(self) -> Words:
        return self._context.words

    @property
    def at_rest(self) -> bool:
        """Between units of work, where a checkpoint loses nothing."""
        return self._executor.at_rest

    @property
    def waiting(self) -> bool:
        """Whether time must pass: for joining, for respawning, or for a call that waits."""
        return bool(self._agent.state.desk.waiters) or self._agent.arriving

    def status(self) -> dict[str, Any]:
        return status(self._agent, self.words)

    def feed(self, given: Input) -> Output:
        agent, life = self._agent, self._life
        agent.out = Output()
        match given:
            case exchange.Ticked():
                agent.state = replace(agent.state, tick=agent.state.tick + 1, now=given.now)
                if given.frames:
                    life.receive(given.frames)
                life.tick()
            case exchange.Received():
                life.receive(given.frames)
            case exchange.Called():
                agent.set(now=given.now)
                dispatch.called(self._context, given)
            case exchange.Abandoned():
                dispatch.forget(self._context, given.call)
            case exchange.Searched():
                self._executor.answered(given.job)
            case exchange.Checkpointed():
                self._executor.drop()
            case exchange.Connected():
                life.connected(given)
            case exchange.Disconnected():
                agent.set(now=given.now)
                life.disconnected(given)
            case exchange.Started():
                agent.set(now=given.now)
                life.started()
            case exchange.Configured():
                agent.set(config=given.config)
                self._context.words = Words(given.config, self._skills)
        if agent.state.desk.waiters or agent.state.desk.early:
            dispatch.answer_due(self._context)
        if agent.out.facts:
            agent.out.log += log_lines(self.words, agent.mind, agent.out.facts)
        return agent.out
