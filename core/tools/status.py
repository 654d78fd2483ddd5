"""Whether the agent is in the world, and if not, why."""

from typing import Any

from blockwright.core.agent.agent import Agent
from blockwright.core.base.notes import Note, note
from blockwright.core.narration.words import Words
from blockwright.core.tools.tool import Refusal


def absence(agent: Agent) -> Note:
    state = agent.state
    if state.link.phase is None:
        return note("status.offline", why=state.link.trouble or note("link.not_yet"))
    return note("status.respawning" if state.arrived else "status.joining")


def require_world(agent: Agent) -> None:
    if not agent.in_world:
        raise Refusal.of("NOT_IN_WORLD", absence(agent))


def presence(agent: Agent) -> Note:
    key = "status.in_sandbox" if agent.state.link.sandbox else "status.in_world"
    return note(key, player=agent.config.name, world=agent.mind.world, version=agent.game.version)


def status(agent: Agent, words: Words) -> dict[str, Any]:
    state, running = agent.state, agent.mind.running
    return {
        "linked": state.link.phase is not None,
        "inWorld": agent.in_world,
        "text": words.note(presence(agent) if agent.in_world else absence(agent)),
        "name": agent.config.name,
        "version": agent.game.version,
        "world": agent.mind.world or None,
        "sandbox": state.link.sandbox,
        "tick": state.tick,
        "task": running.id if running else None,
        "cursor": agent.mind.last_event,
    }
