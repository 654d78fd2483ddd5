"""The working copy that one batch of packets is folded into."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.wire import nbt, text
from blockwright.core.wire.codec import Fields, Packet
from blockwright.core.wire.columns import Column
from blockwright.core.wire.connection import Link
from blockwright.core.world.snapshot import ChatLine, Entity, World
from blockwright.core.world.terrain import ChunkKey


class Died(Struct, frozen=True):
    cause: str


class Presence(Struct, frozen=True):
    player: str
    joined: bool


Happening = ChatLine | Died | Presence


class Draft:
    """Blocks, columns and entities are gathered here, and written once by `finish`."""

    def __init__(self, game: Game, link: Link, world: World) -> None:
        self.game, self.link, self.world = game, link, world
        self.replies: list[Packet] = []
        self.happenings: list[Happening] = []
        self.blocks: list[tuple[Cell, int]] = []
        self.columns: dict[ChunkKey, Column | None] = {}
        self.entities: dict[int, Entity | None] = {}

    def set(self, **fields: Any) -> None:
        self.world = replace(self.world, **fields)

    def plain(self, component: bytes) -> str:
        return text.plain(nbt.parse(component), self.game.translations)

    def entity(self, entity_id: int) -> Entity | None:
        if entity_id in self.entities:
            return self.entities[entity_id]
        return self.world.entities.get(entity_id)

    def column(self, key: ChunkKey) -> Column | None:
        return self.columns[key] if key in self.columns else self.world.terrain.columns.get(key)

    def write_terrain(self) -> None:
        """Columns, then the block changes that came after them."""
        terrain = self.world.terrain
        terrain = terrain.with_columns(self.columns) if self.columns else terrain
        self.set(terrain=terrain.with_blocks(self.blocks) if self.blocks else terrain)
        self.blocks, self.columns = [], {}

    def finish(self) -> World:
        if self.blocks or self.columns:
            self.write_terrain()
        if self.entities:
            evolver = self.world.entities.evolver()
            for entity_id, entity in self.entities.items():
                if entity is not None:
                    evolver[entity_id] = entity
                elif entity_id in self.world.entities:
                    del evolver[entity_id]
            self.set(entities=evolver.persistent())
            self.entities = {}
        return self.world


Handlers = dict[str, Callable[[Draft, Fields], None]]
