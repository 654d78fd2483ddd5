"""A sandbox from its stored records, with no time simulated."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from msgspec import DecodeError, Raw, msgpack
from msgspec.structs import asdict, astuple, replace

from blockwright.core.base.facts import SandboxChanged
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.sandbox import blocks, records
from blockwright.core.sandbox.draft import Draft, chunk_of
from blockwright.core.sandbox.land.natural import GENERATOR
from blockwright.core.sandbox.land.source import Land
from blockwright.core.sandbox.presence import clear_of_blocks
from blockwright.core.sandbox.records import Record
from blockwright.core.sandbox.registries import BLOCK_ENTITIES
from blockwright.core.sandbox.server import new_server
from blockwright.core.sandbox.spelling import (
    block_state,
    restored_slots,
    restored_stack,
)
from blockwright.core.sandbox.state import (
    EMPTY_BAG,
    GAME_RULES,
    Effect,
    Entity,
    FrozenPlayer,
    Furnace,
    Options,
    Player,
    Server,
    Shown,
)
from blockwright.core.sandbox.windows import CHEST_SLOTS
from blockwright.core.wire.connection import offline_uuid
from blockwright.core.world.terrain import ChunkKey, Terrain

_decode = msgpack.Decoder(list[Record]).decode


class UnreadableWorld(ValueError):
    """The stored sandbox cannot be opened. The message says why."""


def _read(change: SandboxChanged) -> list[Record]:
    if change.version > records.VERSION:
        raise UnreadableWorld(
            f"This sandbox world was saved by a newer Blockwright (format {change.version}; "
            f"this one reads up to {records.VERSION}). Upgrade Blockwright to open it."
        )
    try:
        found: list[Record] = _decode(change.payload)
    except DecodeError as fault:
        raise UnreadableWorld(f"A record of the sandbox world is damaged: {fault}.") from None
    return found


def _beginning(first: Record | None) -> records.Began:
    if not isinstance(first, records.Began):
        raise UnreadableWorld("The first record of the sandbox world is missing.")
    return first


def stored_options(first_record: SandboxChanged) -> Options:
    return _beginning(next(iter(_read(first_record)), None)).options


def restore(game: Game, changes: Iterable[SandboxChanged], land: Land | None = None) -> Server:
    """Every player is offline. A world that was opened on a given land needs it again."""
    stream = chain.from_iterable(map(_read, changes))
    world = _World(game, _beginning(next(stream, None)), land)
    try:
        for record in stream:
            if isinstance(record, records.Began):
                world = _World(game, record, land)
            else:
                world.apply(record)
        return world.finished()
    except UnreadableWorld:
        raise
    except (LookupError, ValueError, zlib.error) as fault:
        raise UnreadableWorld(
            f"The sandbox world holds something that Minecraft {game.version} does not "
            f"have, or is damaged: {fault!r}."
        ) from None


class _World:
    """Terrain changes are gathered and applied once, so a long history costs only its reading."""

    def __init__(self, game: Game, began: records.Began, land: Land | None) -> None:
        if began.generator is None and land is None:
            raise UnreadableWorld(
                "This sandbox world was opened on a saved world. Give the same one again (--world)."
            )
        self.game, self.began = game, began
        self.draft = Draft(new_server(game, began.options, land))
        self.players: dict[str, Player] = {}
        self.columns: dict[ChunkKey, tuple[Raw, Raw]] = {}
        # By column, since a column that is stored whole again outdates its earlier changes.
        self.blocks: dict[ChunkKey, dict[Cell, int]] = defaultdict(dict)
        self.block_entities: dict[ChunkKey, dict[Cell, blocks.BlockEntity | None]] = defaultdict(
            dict
        )

    def _player(self, name: str) -> Player:
        if name not in self.players:
            self.players[name] = Player(name, offline_uuid(name), (0.0, 0.0, 0.0))
        return self.players[name]

    def apply(self, record: Record) -> None:
        game, draft = self.game, self.draft
        match record:
            case records.Clock() | records.Settings():
                _assign(draft.level, record)
            case records.Pose(name):
                _assign(self._player(name), record)
            case records.Condition(name):
                _assign(self._player(name), record)
                self._player(name).effects = {k: Effect(*v) for k, v in record.effects.items()}
            case records.Bag(name, held, slots, owed):
                player = self._player(name)
                player.held, player.slots = held, restored_slots(game, slots, len(EMPTY_BAG))
                player.owed = tuple(restored_stack(game, stack) for stack in owed)
            case records.WholeColumn(x, z, sections, biomes):
                self.columns[x, z] = sections, biomes
                self.blocks.pop((x, z), None)
                self.block_entities.pop((x, z), None)
            case records.Blocks(name, cells):
                state = block_state(game, name)
                for cell in cells:
                    self.blocks[chunk_of(cell)][cell] = state
            case records.BlockData(cell, kind, data):
                entity = (BLOCK_ENTITIES.index(kind), data) if kind else None
                self.block_entities[chunk_of(cell)][cell] = entity
            case records.Chest(cell, None) | records.Oven(cell, None):
                (draft.chests if isinstance(record, records.Chest) else draft.furnaces).pop(cell)
            case records.Chest(cell, dict(slots)):
                draft.chests[cell] = restored_slots(game, slots, CHEST_SLOTS)
            case records.Oven(cell, dict(slots)):
                draft.furnaces[cell] = Furnace(restored_slots(game, slots, 3), *astuple(record)[2:])
            case records.Due(cell, None):
                draft.due.stop(cell)
            case records.Due(cell, int(age)):
                draft.due.stop(cell)
                draft.due.start(cell, age)
            case records.Thing(key):
                fields = asdict(record)
                fields["stack"] = record.stack and restored_stack(game, record.stack)
                fields["block"] = block_state(game, record.block) if record.block else 0
                draft.entities[key] = Entity(**fields, shown=Shown(record.position))
            case records.Gone(key):
                del draft.entities[key]

    def finished(self) -> Server:
        draft, began = self.draft, self.began
        draft.level.rules = {**GAME_RULES, **draft.level.rules}
        draft.base = replace(draft.base, shelved=self.columns)
        draft.terrain = Terrain(began.min_y, began.height, draft.terrain.air)
        draft.load((*self.blocks, *self.block_entities))
        changed = chain.from_iterable(cells.items() for cells in self.blocks.values())
        draft.terrain = draft.terrain.with_blocks(changed)
        entities = chain.from_iterable(cells.items() for cells in self.block_entities.values())
        blocks.set_block_entities(draft, dict(entities))
        if began.generator not in (None, GENERATOR):
            # Land that nobody changed has been generated anew, and may now be where a player was.
            for player in self.players.values():
                if chunk_of(player.position) not in self.columns:
                    player.position = clear_of_blocks(draft, player.position)
        draft.absent = {name: FrozenPlayer(*astuple(p)) for name, p in self.players.items()}
        return replace(draft.freeze(), unannounced=())


def _assign(target: object, record: Record) -> None:
    for field, value in asdict(record).items():
        setattr(target, field, value)
