"""Turns what happens around the agent into events."""

import math
import re

from msgspec.structs import replace

from blockwright.core.agent.agent import Agent
from blockwright.core.agent.goals import review_goals
from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.core.base.notes import note
from blockwright.core.geometry.cells import Cell, cell_of
from blockwright.core.memory.ledgers import DeathSite, container_key, remembered
from blockwright.core.senses.changes import hostiles_in_sight
from blockwright.core.senses.light import is_night
from blockwright.core.senses.sight import sees_block
from blockwright.core.skills.places import name_at, offset
from blockwright.core.world.draft import Presence
from blockwright.core.world.snapshot import ChatLine

_NOTABLE_HARM, _SEVERE_HARM, _NEAR_DEATH = 2, 4, 6
_HARM_TICKS = 6 * TICKS_PER_SECOND
_CHAT_CHARACTERS = 300
DESPAWN_TICKS = 5 * 60 * TICKS_PER_SECOND


def heard(agent: Agent, line: ChatLine) -> None:
    name, text = agent.config.name, line.text[:_CHAT_CHARACTERS]
    if line.sender == name or not text.strip():
        return
    named = _names(name, line.text)
    if line.sender is not None:
        said = note("chat.player", player=line.sender[:_CHAT_CHARACTERS], text=text)
        agent.announce("chat", "urgent" if named else "ordinary", said)
    # Plugins send players' chat as the server's lines, the agent's own among them.
    elif not text.startswith((f"{name} ", f"<{name}>")):
        agent.announce("chat", "urgent" if named else "piggyback", note("chat.server", text=text))


def _names(name: str, text: str) -> bool:
    return (
        re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text, re.IGNORECASE) is not None
    )


def noticed(agent: Agent, presence: Presence) -> None:
    if presence.player != agent.config.name:
        key = "player.joined" if presence.joined else "player.left"
        agent.announce("event", "ordinary", note(key, player=presence.player))


def _harm(agent: Agent) -> None:
    baseline, world = agent.state.baseline, agent.world
    assert baseline is not None
    lost = baseline.health - world.health
    grave = lost >= _SEVERE_HARM or (lost > 0 and world.health <= _NEAR_DEATH < baseline.health)
    if lost < 0:
        agent.set(baseline=replace(baseline, health=world.health))
    elif grave or (lost >= _NOTABLE_HARM and agent.tick - baseline.hurt_tick >= _HARM_TICKS):
        agent.set(baseline=replace(baseline, health=world.health, hurt_tick=agent.tick))
        notes = [note("body.hurt", lost=round(lost, 1), health=math.ceil(world.health))]
        for entity in hostiles_in_sight(agent.game, world)[:1]:
            notes.append(
                note(
                    "change.hostile",
                    entity=entity.kind,
                    offset=offset(agent, cell_of(entity.position)),
                )
            )
        agent.announce("event", "urgent" if grave else "ordinary", *notes, danger=grave)


def _containers(agent: Agent) -> None:
    for record in agent.memory.containers(agent.world.dimension):
        key, cell = container_key(record.dimension, record.cell), record.cell
        gone = agent.world.terrain.loaded(cell) and name_at(agent, cell) != record.block
        if gone and sees_block(agent.game, agent.world, cell):
            agent.record(remembered("containers", key, None))
        elif record.due is not None and record.due <= agent.tick:
            agent.record(remembered("containers", key, replace(record, due=None)))
            agent.announce("event", "piggyback", note("furnace.due", block=record.block, at=cell))


def await_despawn(agent: Agent, cell: Cell) -> None:
    site = DeathSite(cell, agent.tick + DESPAWN_TICKS)
    agent.record(remembered("deaths", str(site.due), site))


def _death_sites(agent: Agent) -> None:
    for site in agent.memory.entries("deaths", DeathSite):
        if site.due <= agent.tick:
            agent.record(remembered("deaths", str(site.due), None))
            agent.announce("event", "ordinary", note("body.drops_due", at=site.cell))


def watch(agent: Agent) -> None:
    """Once a tick."""
    baseline, world = agent.state.baseline, agent.world
    if baseline is None:
        return
    if world.health != baseline.health:
        _harm(agent)
    if agent.tick % TICKS_PER_SECOND:
        return
    if is_night(world) != baseline.night and world.dimension == "overworld":
        agent.set(baseline=replace(agent.state.baseline or baseline, night=not baseline.night))
        agent.announce("event", "urgent", note("sky.dawn" if baseline.night else "sky.dusk"))
    _containers(agent)
    _death_sites(agent)
    review_goals(agent)
    if agent.tick - baseline.tick >= agent.config.tuning.summary_seconds * TICKS_PER_SECOND:
        agent.summarise()
