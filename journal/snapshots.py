"""The world as the agent knew it at one tick, as a file that becomes a sandbox.

Blocks and items are stored by name, so a snapshot opens on later releases. It holds no chat and no
sign text. Field names are the storage format: only add, with defaults.
"""

import zlib
from functools import partial
from pathlib import Path

from msgspec import Struct

from blockwright.core.agent.state import AgentState
from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, Point
from blockwright.core.memory.ledgers import Container
from blockwright.core.sandbox import spelling
from blockwright.core.sandbox.imported import imported
from blockwright.core.sandbox.records import SavedSection, SavedSlots
from blockwright.core.sandbox.server import Options, Server
from blockwright.core.sandbox.windows import container_size
from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import BIOMES, BLOCKS
from blockwright.core.world.bag import BAG_SLOTS
from blockwright.core.world.body import ON_GROUND, Body
from blockwright.core.world.terrain import Terrain
from blockwright.journal.errors import NotRecorded
from blockwright.journal.files import FINAL_LEVEL, packed, read_part, write_new

_KIND = "snapshot"
_PLAIN_BIOME = "plains"


class SavedColumn(Struct, frozen=True):
    x: int
    z: int
    sections: tuple[SavedSection, ...]
    biomes: tuple[SavedSection, ...]


class Snapshot(Struct, frozen=True):
    game_version: str
    dimension: str
    min_y: int
    height: int
    columns: tuple[SavedColumn, ...]
    position: Point
    yaw: float
    pitch: float
    on_ground: bool
    slots: SavedSlots
    held: int
    health: float
    time_of_day: int
    drops: tuple[tuple[Point, Stack], ...]
    entities: tuple[tuple[Point, str], ...]
    # As the agent last saw them. A server never tells what is in the others.
    containers: tuple[tuple[Cell, SavedSlots], ...]

    def __repr__(self) -> str:
        return f"Snapshot({len(self.columns)} columns, at {self.position})"

    @property
    def body(self) -> Body:
        contact = ON_GROUND if self.on_ground else 0
        return Body(self.position, yaw=self.yaw, pitch=self.pitch, contact=contact)


def snapshot_of(game: Game, state: AgentState, radius: int | None = None) -> Snapshot:
    """With `radius`, only that many chunks around the body."""
    world = state.world
    if world is None or not world.playable:
        raise NotRecorded(f"The agent was not in a world at tick {state.tick}.")
    body, terrain, biomes = world.body, world.terrain, state.link.biomes
    here = body.cell[0] >> 4, body.cell[2] >> 4
    kept = {
        key
        for key in terrain.columns
        if radius is None or max(abs(key[0] - here[0]), abs(key[1] - here[1])) <= radius
    }

    def inside(point: Point) -> bool:
        return (int(point[0] // 16), int(point[2] // 16)) in kept

    def biome_name(biome: int) -> str:
        return biomes[biome] if biome < len(biomes) else _PLAIN_BIOME

    def saved(x: int, z: int) -> SavedColumn:
        column, block_name = terrain.columns[x, z], partial(spelling.block_name, game)
        sections = tuple(spelling.saved_section(each, block_name) for each in column.sections)
        climate = tuple(spelling.saved_section(each, biome_name) for each in column.biomes)
        return SavedColumn(x, z, sections, climate)

    entities = [entity for _, entity in sorted(world.entities.items()) if inside(entity.position)]
    return Snapshot(
        game.version,
        world.dimension,
        terrain.min_y,
        terrain.height,
        tuple(saved(*key) for key in sorted(kept)),
        body.position,
        body.yaw,
        body.pitch,
        body.on_ground,
        spelling.saved_slots(game, (None, *world.bag.slots[1:])),
        world.bag.held,
        world.health,
        world.time_of_day,
        tuple((e.position, spelling.saved_stack(game, e.item)) for e in entities if e.item),
        tuple((e.position, e.kind) for e in entities if not e.item),
        tuple(
            (known.cell, _stacks(game, known))
            for known in state.mind.memory.containers(world.dimension)
            if inside(known.cell) and game.name(terrain.state(known.cell)) == known.block
        ),
    )


def _stacks(game: Game, known: Container) -> SavedSlots:
    if known.slots:
        held = ((slot, item) for slot, counts in enumerate(known.slots) for item in counts.items())
        return {slot: Stack(*item) for slot, item in held}
    stacks = [
        Stack(name, min(left, game.stack_size(name)))
        for name, count in sorted(known.items.items())
        for left in range(count, 0, -game.stack_size(name))
    ]
    return dict(enumerate(stacks))


def save_snapshot(snapshot: Snapshot, path: Path) -> None:
    write_new(path, packed(_KIND, snapshot, level=FINAL_LEVEL))


def load_snapshot(path: Path | str) -> Snapshot:
    path = Path(path)
    if read_part(path, 0, str) != _KIND:
        raise NotRecorded(f"{path} is not a snapshot. `blockwright replay --snapshot` saves one.")
    return read_part(path, 1, Snapshot)


def sandbox_of(game: Game, snapshot: Snapshot, name: str, options: Options | None = None) -> Server:
    """The player `name` is offline, and on joining stands where the agent stood."""
    try:
        terrain = _terrain(game, snapshot)
        sizes = (
            (c, s, container_size(game.name(terrain.state(c)))) for c, s in snapshot.containers
        )
        return imported(
            game,
            terrain,
            name,
            snapshot.body,
            spelling.restored_slots(game, snapshot.slots, BAG_SLOTS),
            [(at, spelling.restored_stack(game, stack)) for at, stack in snapshot.drops],
            held=snapshot.held,
            health=snapshot.health,
            time_of_day=snapshot.time_of_day,
            dimension=snapshot.dimension,
            entities=snapshot.entities,
            containers={c: spelling.restored_slots(game, s, size) for c, s, size in sizes if size},
            options=options,
        )
    except (LookupError, ValueError, zlib.error) as fault:
        raise NotRecorded(f"The sandbox cannot hold this snapshot: {fault!r}.") from None


def _terrain(game: Game, snapshot: Snapshot) -> Terrain:
    listed = game.synced_registries["worldgen/biome"]
    biomes = {name.removeprefix("minecraft:"): index for index, (name, _) in enumerate(listed)}
    unlit = (None,) * (snapshot.height // 16 + 2)

    def biome(name: str) -> int:
        return biomes.get(name, biomes[_PLAIN_BIOME])

    def column(saved: SavedColumn) -> Column:
        state = partial(spelling.block_state, game)
        sections = tuple(spelling.restored_section(each, BLOCKS, state) for each in saved.sections)
        climate = tuple(spelling.restored_section(each, BIOMES, biome) for each in saved.biomes)
        return Column(sections, climate, unlit, unlit)

    columns = {(saved.x, saved.z): column(saved) for saved in snapshot.columns}
    return Terrain(snapshot.min_y, snapshot.height, game.state("air"), columns)
