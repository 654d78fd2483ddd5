"""What the agent keeps about one world: marks, containers seen, and policy."""

import math
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from pyrsistent import PMap, pmap

from blockwright.core.base.facts import Counts, Remembered
from blockwright.core.geometry.cells import Cell

T = TypeVar("T")
MarkKind = Literal[
    "home", "bed", "chest", "workstation", "farm", "mine", "portal", "site", "danger", "landmark"
]


class Mark(Struct, frozen=True, omit_defaults=True):
    name: str
    pos: Cell
    kind: MarkKind
    dimension: str
    note: str | None = None
    radius: int | None = None


class Container(Struct, frozen=True, omit_defaults=True):
    """A container or workstation, as it was when last opened or placed."""

    block: str
    cell: Cell
    dimension: str
    items: Counts = {}
    # For a furnace: input, fuel and output, and the tick by which it should have finished.
    slots: tuple[Counts, ...] = ()
    due: int | None = None


class DeathSite(Struct, frozen=True):
    """Where the agent died, until the tick at which what it dropped there vanishes."""

    cell: Cell
    due: int


class Policy(Struct, frozen=True, omit_defaults=True):
    scaffold: tuple[str, ...] = ("dirt", "cobblestone", "cobbled_deepslate", "netherrack")
    light: tuple[str, ...] = ("torch",)
    light_when: Literal["dig", "anywhere"] = "dig"
    travel: Literal["auto", "dig", "place"] = "auto"
    reserve: tuple[str, ...] = ()
    fight: Literal["armed", "auto", "off"] = "armed"


def remembered(ledger: str, key: str, record: Struct | None) -> Remembered:
    # Through msgpack, so that the live value is exactly what a restart reads back.
    return Remembered(ledger, key, msgspec.msgpack.decode(msgspec.msgpack.encode(record)))


def container_key(dimension: str, cell: Cell) -> str:
    return f"{dimension} {cell[0]} {cell[1]} {cell[2]}"


class Memory(Struct, frozen=True):
    ledgers: PMap[str, PMap[str, Any]] = pmap()

    def with_entry(self, fact: Remembered) -> "Memory":
        ledger = self.ledgers.get(fact.ledger, pmap())
        ledger = (
            ledger.discard(fact.key) if fact.value is None else ledger.set(fact.key, fact.value)
        )
        return Memory(self.ledgers.set(fact.ledger, ledger))

    def entry(self, ledger: str, key: str, kind: type[T]) -> T | None:
        value = self.ledgers.get(ledger, pmap()).get(key)
        return None if value is None else msgspec.convert(value, kind)

    def entries(self, ledger: str, kind: type[T]) -> list[T]:
        stored = self.ledgers.get(ledger, pmap())
        return [msgspec.convert(stored[key], kind) for key in sorted(stored)]

    @property
    def policy(self) -> Policy:
        return self.entry("policy", "", Policy) or Policy()

    def mark(self, name: str) -> Mark | None:
        return self.entry("marks", name, Mark)

    def marks(self) -> list[Mark]:
        return self.entries("marks", Mark)

    def marks_near(self, dimension: str, cell: Cell) -> list[Mark]:
        """Those of one dimension, nearest first."""
        marks = (mark for mark in self.marks() if mark.dimension == dimension)
        return sorted(marks, key=lambda mark: math.dist(mark.pos, cell))

    def container(self, dimension: str, cell: Cell) -> Container | None:
        return self.entry("containers", container_key(dimension, cell), Container)

    def containers(self, dimension: str) -> list[Container]:
        return [c for c in self.entries("containers", Container) if c.dimension == dimension]
