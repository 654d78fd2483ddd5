"""What has changed since the model was last told."""

import math

from msgspec import Struct
from msgspec.structs import replace

from blockwright.core.base.config import Tuning
from blockwright.core.base.facts import Counts
from blockwright.core.base.notes import Note, note
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, cell_of, shifted
from blockwright.core.senses.light import is_night
from blockwright.core.senses.sight import sees_entity
from blockwright.core.wire.connection import Link
from blockwright.core.world.snapshot import Entity, World

_HOSTILE_RANGE = 24
_HUNGER_STEP = 3


class Baseline(Struct, frozen=True):
    tick: int
    dimension: str
    cell: Cell
    biome: str | None
    weather: str
    # None until the server has listed the bag, or all of it would seem newly gained.
    items: Counts | None
    food: int
    hostiles: tuple[str, ...]
    night: bool
    health: float
    hurt_tick: int = -1000


class Changes(Struct, frozen=True):
    baseline: Baseline
    notes: tuple[Note, ...]
    bag_only: bool


def biome_at(link: Link, world: World) -> str | None:
    biome = world.terrain.biome(world.body.cell)
    return link.biomes[biome] if biome is not None and biome < len(link.biomes) else None


def weather_of(world: World) -> str:
    return "thunder" if world.thundering else "rain" if world.raining else "clear"


def difference(before: Counts, after: Counts) -> Counts:
    deltas = ((name, after.get(name, 0) - before.get(name, 0)) for name in sorted(before | after))
    return {name: delta for name, delta in deltas if delta}


def is_hostile(game: Game, entity: Entity) -> bool:
    kind = game.entities.get(entity.kind)
    return kind is not None and kind.category == "hostile"


def hostiles_in_sight(game: Game, world: World) -> list[Entity]:
    """The nearest of each kind, nearest first."""
    eye, nearest = world.body.eye, dict[str, Entity]()
    hostiles = (entity for entity in world.entities.values() if is_hostile(game, entity))
    for away, _, entity in sorted((math.dist(e.position, eye), e.id, e) for e in hostiles):
        wanted = away <= _HOSTILE_RANGE and entity.kind not in nearest
        if wanted and sees_entity(game, world, entity):
            nearest[entity.kind] = entity
    return list(nearest.values())


def baseline_of(link: Link, world: World, tick: int) -> Baseline:
    items = world.carried() if world.bag.known else None
    place = world.dimension, world.body.cell, biome_at(link, world), weather_of(world)
    return Baseline(tick, *place, items, world.food, (), is_night(world), world.health)


def changes_since(
    game: Game, link: Link, world: World, old: Baseline, tick: int, tuning: Tuning
) -> Changes:
    new = replace(
        baseline_of(link, world, tick), night=old.night, health=old.health, hurt_tick=old.hurt_tick
    )
    notes, here = [], world.body.cell
    if math.dist(old.cell, here) >= tuning.move_threshold:
        notes.append(note("change.moved", offset=shifted(here, old.cell, -1), at=here))
    else:
        new = replace(new, cell=old.cell)
    if new.biome and old.biome and new.biome != old.biome:
        notes.append(note("change.biome", biome=new.biome))
    if new.weather != old.weather:
        notes.append(note(f"change.{new.weather}"))
    if old.food - new.food >= _HUNGER_STEP:
        notes.append(note("change.food", food=new.food))
    elif new.food < old.food:
        new = replace(new, food=old.food)
    nearest = {entity.kind: entity for entity in hostiles_in_sight(game, world)}
    for kind in sorted(nearest.keys() - old.hostiles):
        notes.append(
            note(
                "change.hostile",
                entity=kind,
                offset=shifted(cell_of(nearest[kind].position), here, -1),
            )
        )
    bag_only = not notes
    if new.items is None:
        new = replace(new, items=old.items)
    if (
        old.items is not None
        and new.items is not None
        and (deltas := difference(old.items, new.items))
    ):
        totals = [(name, delta, new.items.get(name, 0)) for name, delta in deltas.items()]
        notes.append(note("change.bag", changes=totals))
    return Changes(replace(new, hostiles=tuple(sorted(nearest))), tuple(notes), bag_only)
