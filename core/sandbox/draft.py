"""The working copy of a server, which lives for one call."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

from msgspec.structs import astuple

from blockwright.core.game.flags import UNLOADED
from blockwright.core.geometry.cells import Cell, contains, corners
from blockwright.core.sandbox.spelling import restored_column
from blockwright.core.sandbox.state import (
    Delivery,
    FrozenLevel,
    FrozenPlayer,
    Incident,
    Level,
    Player,
    Sent,
    Server,
)
from blockwright.core.sandbox.timers import Timers
from blockwright.core.wire import nbt
from blockwright.core.wire.codec import codec
from blockwright.core.wire.columns import Column
from blockwright.core.world.terrain import ChunkKey

_KEPT_INCIDENTS = 1000
_MASK = 2**64 - 1


class Kick(Exception):
    """Ends the connection whose packet or tick is being handled. `reason` is a text component."""

    def __init__(self, reason: dict[str, Any]) -> None:
        self.reason = reason


def translated(key: str, *arguments: str) -> dict[str, Any]:
    return {"translate": key, "with": list(arguments)} if arguments else {"translate": key}


def chunk_of(point: tuple[float, float, float]) -> ChunkKey:
    return int(point[0] // 16), int(point[2] // 16)


class Draft:
    def __init__(self, server: Server) -> None:
        self.base = server
        self.game, self.options, self.terrain = server.game, server.options, server.terrain
        self.level = Level(*astuple(server.level))
        self.players = {name: Player(*astuple(player)) for name, player in server.players.items()}
        self.absent = server.absent
        self.guests = dict(server.guests)
        self.entities = dict(server.entities)
        self.chests = dict(server.chests)
        self.furnaces = dict(server.furnaces)
        self.due = Timers(server.due)
        self.touched = server.touched
        self.unannounced = dict.fromkeys(server.unannounced)
        self.incidents = server.incidents
        self.out: list[Delivery] = []
        self.encode = codec(server.game, "play", "toClient").encode

    def freeze(self) -> Server:
        return Server(
            self.game,
            self.options,
            self.base.land,
            self.terrain,
            FrozenLevel(*astuple(self.level)),
            {name: FrozenPlayer(*astuple(player)) for name, player in self.players.items()},
            self.absent,
            self.guests,
            self.entities,
            self.chests,
            self.furnaces,
            self.due,
            self.touched,
            tuple(self.unannounced),
            self.incidents,
            self.base.encoded,
            self.base.shelved,
        )

    def bits(self) -> int:
        """64 random bits, by SplitMix64."""
        self.level.random = value = self.level.random + 0x9E3779B97F4A7C15 & _MASK
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
        return value ^ value >> 31

    def roll(self) -> float:
        return (self.bits() >> 11) / 2**53

    def new_entity_id(self) -> int:
        self.level.last_entity += 1
        return self.level.last_entity

    def send(self, player: Player, packet: str, /, **fields: Any) -> None:
        self.out.append(Sent(player.connection, self.encode(packet, fields)))

    def send_to(self, players: Iterable[Player], packet: str, /, **fields: Any) -> None:
        if connections := [player.connection for player in players]:
            frame = self.encode(packet, fields)
            self.out += (Sent(connection, frame) for connection in connections)

    def broadcast(self, packet: str, /, **fields: Any) -> None:
        self.send_to(self.players.values(), packet, **fields)

    def announce(self, text: dict[str, Any]) -> None:
        self.broadcast("system_chat", content=nbt.dump(text), isActionBar=False)

    def watching(self, entity: int) -> list[Player]:
        """Those who see an entity, a player seeing itself."""
        return [p for p in self.players.values() if entity in p.watched or p.id == entity]

    def viewing(self, key: ChunkKey) -> list[Player]:
        return [player for player in self.players.values() if key in player.chunks]

    def record(
        self, name: str, kind: Literal["correction", "violation", "kick"], rule: str
    ) -> None:
        incident = Incident(self.level.tick, name, kind, rule)
        self.incidents = (*self.incidents[1 - _KEPT_INCIDENTS :], incident)

    def violation(self, player: Player, rule: str) -> None:
        self.record(player.name, "violation", rule)

    def load(self, keys: Iterable[ChunkKey]) -> None:
        columns = self.terrain.columns
        if missing := [key for key in dict.fromkeys(keys) if key not in columns]:
            self.terrain = self.terrain.with_columns({key: self._column(key) for key in missing})

    def _column(self, key: ChunkKey) -> Column | None:
        if key not in self.base.shelved:
            return self.base.land.column(*key)
        self.touched |= {key}
        biome = partial(self.registry_id, "worldgen/biome")
        return restored_column(self.game, *self.base.shelved[key], biome)

    def state(self, cell: Cell) -> int:
        """The block, its column being loaded if need be. UNLOADED where the land has none."""
        state = self.terrain.state(cell)
        if state == UNLOADED:
            self.load([chunk_of(cell)])
            return self.terrain.state(cell)
        return state

    def name(self, cell: Cell) -> str:
        return self.game.name(self.state(cell))

    def has(self, cell: Cell, flag: int) -> bool:
        return self.game.has(self.state(cell), flag)

    def in_height(self, cell: Cell) -> bool:
        return 0 <= cell[1] - self.terrain.min_y < self.terrain.height

    def is_op(self, player: Player) -> bool:
        return player.name in self.level.ops

    def protects(self, cell: Cell, player: Player) -> bool:
        boxes = self.options.protected
        return not self.is_op(player) and any(contains(*corners(*box), cell) for box in boxes)

    def registry_id(self, registry: str, name: str) -> int:
        return [entry for entry, _ in self.game.synced_registries[registry]].index(name)
