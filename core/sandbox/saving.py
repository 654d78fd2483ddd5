"""A sandbox as stored records.

A column is stored whole when it first changes, and by single blocks after that. So whatever anyone
has built or dug stays as it was, even if a later release generates other land around it.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TypeVar

import numpy as np
from msgspec import Raw, msgpack
from msgspec.structs import asdict, astuple

from blockwright.core.base.facts import SandboxChanged
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.sandbox import bag, records
from blockwright.core.sandbox.land.flat import FlatLand
from blockwright.core.sandbox.land.natural import GENERATOR, NaturalLand
from blockwright.core.sandbox.records import Record
from blockwright.core.sandbox.registries import BLOCK_ENTITIES
from blockwright.core.sandbox.restoring import UnreadableWorld, restore, stored_options
from blockwright.core.sandbox.spelling import block_name, saved_section, saved_slots, saved_stack
from blockwright.core.sandbox.state import Entity, Level, Player, Server
from blockwright.core.wire.columns import Column
from blockwright.core.world.terrain import ChunkKey

__all__ = ["UnreadableWorld", "changes", "restore", "stored_options"]

K = TypeVar("K")
V = TypeVar("V")
# When nothing else happens, the clock is stored this often.
_IDLE_TICKS = 100
_encode = msgpack.Encoder().encode


def changes(before: Server | None, after: Server) -> SandboxChanged | None:
    """What turns `before` into `after`. With no `before`, the whole world."""
    found: list[Record] = []
    if before is None:
        found.append(_began(after))
        unread = sorted(after.shelved.keys() - after.touched)
        found += [records.WholeColumn(*key, *after.shelved[key]) for key in unread]
    if before is None or _settings_differ(before.level, after.level):
        level = after.level
        settings = level.spawn, level.dimension, level.difficulty, level.ops, level.weather
        found.append(records.Settings(*settings, dict(level.rules)))
    old = before or Server(after.game, after.options, after.land, after.terrain, after.level)
    if before is None or old.terrain is not after.terrain:
        found += _terrain(old, after)
    found += _holdings(old, after)
    for players in (after.players, after.absent):
        for name, player in players.items():
            found += _player(after.game, old.players.get(name) or old.absent.get(name), player)
    if not found and _only_idled(old.level, after.level):
        return None
    level = after.level
    found.append(records.Clock(level.age, level.day_time, level.random, level.last_entity))
    return SandboxChanged(records.VERSION, _encode(found))


def _began(server: Server) -> records.Began:
    generated = isinstance(server.land, FlatLand if server.options.flat else NaturalLand)
    shape = server.terrain.min_y, server.terrain.height
    generator = GENERATOR if generated else None
    return records.Began(server.options, server.game.version, generator, *shape)


def _settings_differ(a: Level, b: Level) -> bool:
    return (a.difficulty, a.ops, a.weather, a.rules) != (b.difficulty, b.ops, b.weather, b.rules)


def _only_idled(old: Level, new: Level) -> bool:
    return (
        old.age // _IDLE_TICKS == new.age // _IDLE_TICKS
        and new.day_time - old.day_time == (new.age - old.age) * new.rules["doDaylightCycle"]
        and (old.random, old.last_entity) == (new.random, new.last_entity)
    )


def _differences(old: Mapping[K, V], new: Mapping[K, V]) -> list[tuple[K, V | None]]:
    """Entries that are new or changed, and with None, those that are gone."""
    if old == new:
        return []
    gone: list[tuple[K, V | None]] = [(key, None) for key in old if key not in new]
    return gone + [(k, v) for k, v in new.items() if old.get(k) is not v and old.get(k) != v]


def _terrain(old: Server, new: Server) -> Iterator[Record]:
    game, biomes = new.game, new.game.synced_registries["worldgen/biome"]
    for key in sorted(new.touched):
        was = old.terrain.columns[key] if key in old.touched else None
        now = new.terrain.columns[key]
        if was is now:
            continue
        if was is None:
            yield records.WholeColumn(
                *key,
                Raw(_encode([saved_section(s, partial(block_name, game)) for s in now.sections])),
                Raw(_encode([saved_section(s, lambda b: biomes[b][0]) for s in now.biomes])),
            )
        else:
            yield from _blocks(new, key, was, now)
        for cell, entity in _differences(was.block_entities if was else {}, now.block_entities):
            kind, data = (BLOCK_ENTITIES[entity[0]], entity[1]) if entity else (None, None)
            yield records.BlockData(cell, kind, data)


def _blocks(server: Server, key: ChunkKey, was: Column, now: Column) -> Iterator[Record]:
    cells: dict[int, list[Cell]] = {}
    for index, (old, new) in enumerate(zip(was.sections, now.sections, strict=True)):
        if old is not new:
            x, y, z = key[0] * 16, server.terrain.min_y + index * 16, key[1] * 16
            for at in np.flatnonzero(old.values != new.values).tolist():
                cell = x + (at & 15), y + (at >> 8), z + (at >> 4 & 15)
                cells.setdefault(new.values.item(at), []).append(cell)
    for state, changed in cells.items():
        yield records.Blocks(block_name(server.game, state), tuple(changed))


def _holdings(old: Server, new: Server) -> Iterator[Record]:
    game = new.game
    for cell, slots in _differences(old.chests, new.chests):
        yield records.Chest(cell, saved_slots(game, slots) if slots else None)
    for cell, furnace in _differences(old.furnaces, new.furnaces):
        if furnace:
            yield records.Oven(cell, saved_slots(game, furnace.slots), *astuple(furnace)[1:])
        else:
            yield records.Oven(cell, None)
    for cell, age in _differences(old.due, new.due):
        yield records.Due(cell, age)
    for key, entity in _differences(old.entities, new.entities):
        yield _thing(game, entity) if entity else records.Gone(key)


def _thing(game: Game, entity: Entity) -> records.Thing:
    fields = asdict(entity)
    del fields["shown"]
    fields["stack"] = entity.stack and saved_stack(game, entity.stack)
    fields["block"] = block_name(game, entity.block) if entity.block else None
    return records.Thing(**fields)


def _pose(p: Player) -> records.Pose:
    return records.Pose(p.name, p.position, p.yaw, p.pitch, p.on_ground, p.fallen)


def _condition(p: Player) -> records.Condition:
    effects = {name: (effect.amplifier, effect.until) for name, effect in p.effects.items()}
    vitals = p.mode, p.health, p.air, p.fire, p.experience, p.corrections
    return records.Condition(p.name, *vitals, effects)


def _belongings(p: Player) -> tuple[object, ...]:
    return p.slots, p.held, p.cursor, p.table, p.owed


def _player(game: Game, was: Player | None, now: Player) -> Iterator[Record]:
    if was is now:
        return
    for part in (_pose, _condition):
        record = part(now)
        if was is None or part(was) != record:
            yield record
    if was is None or _belongings(was) != _belongings(now):
        # No window survives a restart, so the cursor and the grids are stored as put away.
        tidy = Player(*astuple(now))
        owed = bag.add_all(game, tidy, [*now.owed, *bag.take_loose(tidy)])
        spare = tuple(saved_stack(game, stack) for stack in owed)
        yield records.Bag(now.name, now.held, saved_slots(game, tidy.slots), spare)
