"""Changing blocks, and what follows: spilled contents, lost support, falls and flows."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from blockwright.core.game import flags
from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import FACE_STEPS, Cell, above, below, cell_of, shifted
from blockwright.core.physics.collisions import sweep
from blockwright.core.rules.drops import drops
from blockwright.core.rules.facings import opposite, toward
from blockwright.core.rules.joints import CHESTS, reshaped
from blockwright.core.rules.support import survives
from blockwright.core.sandbox import fluids, signs, tracking
from blockwright.core.sandbox.chunks import is_simulated
from blockwright.core.sandbox.draft import Draft, chunk_of
from blockwright.core.sandbox.items import DRAG, GRAVITY
from blockwright.core.sandbox.registries import BLOCK_ENTITIES
from blockwright.core.sandbox.spawning import box_of, pop, spawn, spill
from blockwright.core.sandbox.state import Entity
from blockwright.core.world.terrain import ChunkKey, Terrain

Changes = Iterable[tuple[Cell, int]]
BlockEntity = tuple[int, bytes | None]
_FALL_DELAY, _LONGEST_FALL, _UNATTENDED_WAIT = 2, 600, 100
_SELF_AND_NEIGHBOURS = ((0, 0, 0), *FACE_STEPS)


@cache
def new_block_entity(name: str) -> BlockEntity | None:
    if name.endswith("_sign"):
        kind = "hanging_sign" if name.endswith("_hanging_sign") else "sign"
        return BLOCK_ENTITIES.index(kind), signs.BLANK
    return (
        (BLOCK_ENTITIES.index(name), None) if name in BLOCK_ENTITIES and name != "piston" else None
    )


def emptied(game: Game, state: int) -> int:
    """What is left where a block was removed."""
    wet = game.has(state, flags.WATER) and game.name(state) != "water"
    return game.state("water" if wet else "air")


def break_block(draft: Draft, cell: Cell, tool: Stack | None = None) -> None:
    state = draft.state(cell)
    pop(draft, cell, drops(draft.game, state, tool, draft.roll))
    change(draft, [(cell, emptied(draft.game, state))])


def change(draft: Draft, changes: Changes) -> None:
    pending = dict(changes)
    while pending:
        before, cells = _write(draft, pending)
        pending = _reactions(draft, before, cells)


def _write(draft: Draft, wanted: dict[Cell, int]) -> tuple[Terrain, dict[Cell, int]]:
    game, olds = draft.game, {cell: draft.state(cell) for cell in wanted if draft.in_height(cell)}
    made = {c: wanted[c] for c, old in olds.items() if old not in (wanted[c], flags.UNLOADED)}
    before, draft.terrain = draft.terrain, draft.terrain.with_blocks(made.items())
    entities: dict[Cell, BlockEntity | None] = {}
    for cell, state in made.items():
        draft.unannounced[cell] = None
        was, now = game.name(olds[cell]), game.name(state)
        if was == now:
            continue
        spill(draft, cell, take_contents(draft, cell))
        if new_block_entity(now) or cell in before.columns[chunk_of(cell)].block_entities:
            entities[cell] = new_block_entity(now)
    set_block_entities(draft, entities)
    _touch(draft, made)
    for player in draft.players.values():
        player.touching = None
    return before, made


def _touch(draft: Draft, cells: Iterable[Cell]) -> None:
    keys = {(x >> 4, z >> 4) for x, _, z in cells}
    if not keys <= draft.touched:
        draft.touched = draft.touched | keys


def take_contents(draft: Draft, cell: Cell) -> tuple[Stack | None, ...]:
    furnace = draft.furnaces.pop(cell, None)
    return furnace.slots if furnace else draft.chests.pop(cell, ())


def set_block_entities(draft: Draft, entities: dict[Cell, BlockEntity | None]) -> None:
    merged: dict[ChunkKey, dict[Cell, BlockEntity]] = {}
    for cell, entity in entities.items():
        key = chunk_of(cell)
        if key not in merged:
            merged[key] = dict(draft.terrain.columns[key].block_entities)
        merged[key].pop(cell, None)
        if entity:
            merged[key][cell] = entity
        draft.unannounced[cell] = None
    if merged:
        columns = draft.terrain.columns
        changed = {key: replace(columns[key], block_entities=new) for key, new in merged.items()}
        draft.terrain = draft.terrain.with_columns(changed)
        _touch(draft, entities)


def _reactions(draft: Draft, before: Terrain, made: dict[Cell, int]) -> dict[Cell, int]:
    game, following = draft.game, {}
    for cell in dict.fromkeys(shifted(c, step) for c in made for step in _SELF_AND_NEIGHBOURS):
        state = draft.state(cell)
        bits = game.flags_of.item(state)
        if bits & flags.AIR:
            continue
        if bits & flags.LAVA and (rock := fluids.hardened(draft, cell)) is not None:
            following[cell] = rock
        elif bits & flags.FALLS:
            draft.due.start(cell, draft.level.age + _FALL_DELAY)
        elif bits & flags.LIQUID and not bits & flags.COLLIDES:
            draft.due.start(cell, draft.level.age + fluids.DELAY[bits & flags.LIQUID])
        if bits & flags.FULL:
            continue
        # What a command left hanging stays, until a support that it once had is taken away.
        fallen = cell not in made and not _stands(game, draft.terrain, cell, state)
        if fallen and _stands(game, before, cell, state):
            pop(draft, cell, drops(game, state, None, draft.roll))
            following[cell] = emptied(game, state)
        elif (shaped := reshaped(game, draft.terrain, cell, state)) != state:
            # A command sets a double chest one half at a time, so the first must keep its type.
            following[cell] = state if cell in made and game.name(state) in CHESTS else shaped
    return following


def other_half(game: Game, cell: Cell, state: int) -> Cell | None:
    """Where the rest of a door, a tall plant or a bed belongs."""
    properties = game.properties(state)
    if part := properties.get("part"):
        facing = properties["facing"]
        return toward(cell, facing if part == "foot" else opposite(facing))
    return {"lower": above(cell), "upper": below(cell)}.get(properties.get("half", ""))


def _stands(game: Game, terrain: Terrain, cell: Cell, state: int) -> bool:
    half = other_half(game, cell, state)
    whole = half is None or game.name(terrain.state(half)) == game.name(state)
    return whole and survives(game, terrain, cell, state)


def wake_items(draft: Draft) -> None:
    """Resting items look again at the blocks that have changed beside them."""
    keys = {
        (x + i >> 4, z + k >> 4) for x, _, z in draft.unannounced for i in (-1, 1) for k in (-1, 1)
    }
    for item in draft.entities.values():
        if item.resting and item.stack and chunk_of(item.position) in keys:
            draft.entities[item.id] = replace(item, resting=False)


def tick_blocks(draft: Draft) -> None:
    age = draft.level.age
    for cell in draft.due.expired(age):
        draft.due.stop(cell)
        if not is_simulated(draft, cell):
            draft.due.start(cell, age + _UNATTENDED_WAIT)
            continue
        state = draft.state(cell)
        if draft.game.has(state, flags.FALLS):
            _start_falling(draft, cell, state)
        elif kind := draft.game.flags_of.item(state) & flags.LIQUID:
            _flow(draft, cell, kind)


def _flow(draft: Draft, cell: Cell, kind: int) -> None:
    state = fluids.settled(draft, cell, kind)
    if state != draft.state(cell):
        change(draft, [(cell, state)])
    if draft.has(cell, kind) and (reached := fluids.spread(draft, cell, kind)):
        for flooded, _ in reached:
            if kind == flags.WATER and not draft.has(flooded, flags.AIR):
                pop(draft, flooded, drops(draft.game, draft.state(flooded), None, draft.roll))
        change(draft, reached)


def _start_falling(draft: Draft, cell: Cell, state: int) -> None:
    if draft.in_height(below(cell)) and draft.has(below(cell), flags.REPLACEABLE):
        change(draft, [(cell, draft.terrain.air)])
        feet = cell[0] + 0.5, float(cell[1]), cell[2] + 0.5
        spawn(draft, "falling_block", feet, block=state, resting=False)


def tick_falling(draft: Draft) -> None:
    for entity in [entity for entity in draft.entities.values() if entity.block]:
        if draft.terrain.loaded(cell_of(entity.position)):
            _fall(draft, entity)


def _fall(draft: Draft, entity: Entity) -> None:
    game, (x, y, z), speed = draft.game, entity.position, entity.velocity[1] - GRAVITY
    drop = sweep(game, draft.terrain, box_of(game, entity), (0.0, speed, 0.0))[1]
    age = draft.level.age - entity.born
    if drop == speed and age < _LONGEST_FALL:
        entity = replace(entity, position=(x, y + drop, z), velocity=(0.0, speed * DRAG, 0.0))
        draft.entities[entity.id] = entity if age % 20 else tracking.show_motion(draft, entity)
        return
    del draft.entities[entity.id]
    cell, name = cell_of((x, y + drop + 1e-6, z)), game.name(entity.block)
    if drop != speed and draft.in_height(cell) and draft.has(cell, flags.REPLACEABLE):
        change(draft, [(cell, entity.block)])
    elif draft.in_height(cell) and name in game.items:
        pop(draft, cell, [Stack(name)])
