"""The agent's surroundings and its bag, as text."""

import math
from collections import Counter

from blockwright.core.agent.agent import Agent
from blockwright.core.base.notes import note
from blockwright.core.geometry.cells import FACE_STEPS, FACES, Cell, cell_of, shifted
from blockwright.core.geometry.compass import direction_of
from blockwright.core.memory.ledgers import Container, Mark
from blockwright.core.narration.receipts import queue_text
from blockwright.core.narration.words import Words
from blockwright.core.rules.labels import label_of
from blockwright.core.senses import survey
from blockwright.core.senses.changes import biome_at, weather_of
from blockwright.core.senses.light import DAWN, DAY_TICKS, DUSK, is_dark
from blockwright.core.skills.hands import submerged
from blockwright.core.skills.places import offset
from blockwright.core.world.bag import WORN
from blockwright.core.world.snapshot import FULL_AIR

_DAYTIMES = (
    (5000, "morning"),
    (7000, "noon"),
    (11500, "afternoon"),
    (DUSK, "dusk"),
    (DAWN, "night"),
    (DAY_TICKS, "dawn"),
)
_BAG_KINDS, _NEAR_CONTAINERS, _NEAR_MARKS, _PLAYERS = 12, 3, 2, 8
_CONTAINER_KINDS = 4
_NEAR, _DANGER_RADIUS = 16, 8


def _body(words: Words, agent: Agent) -> str:
    world, body = agent.world, agent.world.body
    yaw = math.radians(body.yaw)
    parts = [
        words.say(
            "look.place",
            motion=survey.motion_of(world),
            at=body.cell,
            facing=direction_of(-math.sin(yaw), math.cos(yaw)),
            biome=biome_at(agent.state.link, world) or "unknown",
            dimension=world.dimension,
        ),
        words.say("look.health", health=math.ceil(world.health), food=world.food),
    ]
    if submerged(agent):
        parts.append(words.say("look.air", air=max(world.air, 0) * 20 // FULL_AIR))
    if world.game_mode != "survival":
        parts.append(words.say("look.mode", mode=world.game_mode))
    if world.dimension == "overworld":
        daytime = next(name for end, name in _DAYTIMES if world.time_of_day % DAY_TICKS < end)
        parts.append(words.say("look.sky", daytime=daytime, weather=weather_of(world)))
    if is_dark(agent.game, world):
        parts.append(words.say("look.dark"))
    return words.catalogue["join.sentences"].join(parts)


def _herd(words: Words, agent: Agent, herd: survey.Herd) -> str:
    entity = herd.nearest
    place = {
        "count": herd.count,
        "offset": offset(agent, entity.position),
        "at": cell_of(entity.position),
    }
    if entity.kind == "player":
        return words.say("look.player", player=agent.world.players.get(entity.uuid, "?"), **place)
    if entity.item:
        return words.say("look.drop", label=label_of(agent.game, entity.item), **place)
    if entity.label:
        return words.say("look.named", name=entity.kind, label=entity.label, **place)
    return words.say("look.thing" if herd.count == 1 else "look.things", name=entity.kind, **place)


def _sights(words: Words, agent: Agent) -> list[str]:
    game, world = agent.game, agent.world
    seen = survey.blocks_in_sight(game, world)
    blocks = [
        words.say(
            "look.thing" if p.count == 1 else "look.things",
            name=p.name,
            count=p.count,
            at=p.nearest,
            offset=offset(agent, p.nearest),
        )
        for p in seen.patches
    ]
    herds = [_herd(words, agent, herd) for herd in survey.entities_in_sight(game, world)]
    lines = [words.say("look.blocks", things=words.clauses(blocks))] if blocks else []
    lines += [words.say("look.entities", things=words.clauses(herds))] if herds else []
    lines += [words.say("look.sign", at=at, text=text) for at, text in seen.signs]
    return lines + _containers(words, agent, seen.containers)


def mark_text(words: Words, agent: Agent, mark: Mark) -> str:
    here = agent.state.world is not None and mark.dimension == agent.world.dimension
    where = words.bearing(offset(agent, mark.pos)) if here else words.word(mark.dimension)
    line = words.say("mark.line", name=mark.name, kind=mark.kind, at=mark.pos, where=where)
    extras = [words.say("mark.radius", radius=mark.radius)] if mark.radius else []
    return " ".join((line, *extras, *([words.quote(mark.note)] if mark.note else ())))


def _container(words: Words, agent: Agent, record: Container) -> str:
    place = {"block": record.block, "at": record.cell}
    if not record.slots:
        items = dict(Counter(record.items).most_common(_CONTAINER_KINDS))
        more = "…" * (len(record.items) > len(items))
        return words.say("look.container", items=items, more=more, **place)
    slots = dict(zip(("input", "fuel", "output"), record.slots, strict=True))
    parts = [note("look.furnace", **slots, **place)]
    if record.due:
        # In steps of ten seconds, or the snapshot would never be unchanged.
        parts.append(note("look.due", ticks=max(record.due - agent.tick, 0) // 200 * 200 + 200))
    return words.sentences(parts)


def _containers(words: Words, agent: Agent, in_sight: list[Cell]) -> list[str]:
    """What each held when last opened. One that was never opened is not said to hold anything."""
    here = agent.world.body.cell
    records = {
        record.cell: record
        for record in agent.memory.containers(agent.world.dimension)
        if record.block.endswith(survey.CONTAINERS)
    }
    near = sorted((math.dist(cell, here), cell) for cell in records)[:_NEAR_CONTAINERS]
    lines = [_container(words, agent, records[cell]) for away, cell in near if away <= _NEAR]
    unopened = [cell for cell in in_sight if records.keys().isdisjoint(_halves(agent, cell))]
    if unopened:
        places = words.join([words.cell(cell) for cell in unopened[:_NEAR_CONTAINERS]])
        more = "…" * (len(unopened) > _NEAR_CONTAINERS)
        lines.append(words.say("look.unopened", places=places + more))
    return lines


def _halves(agent: Agent, cell: Cell) -> tuple[Cell, ...]:
    """The cell, and for a double chest its other half."""
    state = agent.game.properties(agent.world.terrain.state(cell))
    turn = {"left": 1, "right": -1}.get(state.get("type", ""))
    if turn is None:
        return (cell,)
    dx, _, dz = FACE_STEPS[FACES.index(state["facing"])]
    return cell, shifted(cell, (-dz, 0, dx), turn)


def _marks(words: Words, agent: Agent) -> list[str]:
    here = agent.world.body.cell
    marks = agent.memory.marks_near(agent.world.dimension, here)
    dangers = [
        m
        for m in marks
        if m.kind == "danger" and math.dist(m.pos, here) <= (m.radius or _DANGER_RADIUS)
    ]
    lines = [words.say("look.danger", name=mark.name) for mark in dangers[:_NEAR_MARKS]]
    near = [
        words.say("look.mark", name=m.name, offset=offset(agent, m.pos))
        for m in marks[:_NEAR_MARKS]
    ]
    return lines + [words.say("look.marks", things=words.clauses(near))] * bool(near)


def _bag_line(words: Words, agent: Agent) -> str:
    bag = agent.world.bag
    if not bag.known:
        return words.say("bag.unknown")
    counts = bag.counts()
    shown = dict(list(counts.items())[:_BAG_KINDS])
    held = words.label(label_of(agent.game, bag.in_hand)) if bag.in_hand else words.say("nothing")
    key = "look.bag" if len(shown) == len(counts) else "look.bag_more"
    return words.say(
        key, held=held, items=shown, more=len(counts) - len(shown), free=bag.free_slots
    )


def snapshot_text(words: Words, agent: Agent) -> str:
    """Without the real clock, so that an unchanged world gives the same text."""
    others = sorted(set(agent.world.players.values()) - {agent.config.name})
    names = words.join([words.player(name) for name in others[:_PLAYERS]]) + "…" * (
        len(others) > _PLAYERS
    )
    lines = [
        _body(words, agent),
        _bag_line(words, agent),
        *_sights(words, agent),
        *_marks(words, agent),
    ]
    lines += [words.say("look.online", players=names)] if others else []
    return "\n".join((*lines, queue_text(words, agent.mind)))


def real_clock(words: Words, now: int) -> str:
    moment = words.moment(now)
    return words.say("look.real_clock", month=moment.month, day=moment.day, time=f"{moment:%H:%M}")


def bag_text(words: Words, agent: Agent) -> str:
    game, bag = agent.game, agent.world.bag
    kinds = Counter[str]()
    for _, stack in bag.stored():
        kinds[words.label(label_of(game, stack))] += stack.count
    items = words.join(
        [words.say("bag.entry", label=label, count=count) for label, count in kinds.items()]
    )
    lines = [words.say("bag.listing", items=items or words.say("nothing"), free=bag.free_slots)]
    equipped = {"hand": bag.in_hand} | {place: bag.slots[slot] for place, slot in WORN.items()}
    for place, held in equipped.items():
        # The off hand is not in the listing, so its count is given here.
        if held and place == "offhand" and held.count > 1:
            label = words.label(label_of(game, held))
            entry = words.say("bag.entry", label=label, count=held.count)
            lines.append(words.say("bag.offhand", entry=entry))
        elif held:
            lines.append(words.say("equip.has", label=label_of(game, held), slot=place))
    return "\n".join(lines)
