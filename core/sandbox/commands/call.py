"""One command being run: who gave it, from where, and the arguments that depend on that."""

from collections.abc import Sequence

from msgspec import Struct

from blockwright.core.base.limits import WORLD_RADIUS
from blockwright.core.game.flags import UNLOADED
from blockwright.core.geometry.cells import Cell, Point, cell_of
from blockwright.core.sandbox.commands.reader import Reader, Refusal
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.state import Entity, Player
from blockwright.core.wire import nbt
from blockwright.core.wire.text import plain

Target = Player | Entity
NOT_LOADED = "That position is not loaded"


class Source(Struct, frozen=True):
    name: str
    position: Point
    yaw: float = 0.0
    pitch: float = 0.0
    entity: int | None = None


class Call(Reader):
    def __init__(self, draft: Draft, source: Source, text: str, at: int = 0) -> None:
        super().__init__(text, at)
        self.draft, self.game, self.source = draft, draft.game, source

    def coordinate(self, base: float, *, whole: bool = False, centred: bool = False) -> float:
        start = self.at
        if not self.more:
            raise self.fault("Incomplete (expected 3 coordinates)")
        if self.next_is("^"):
            raise self.fault("The sandbox does not take local (^) coordinates")
        if self.skip("~"):
            value = base + (self.bare_number() if self.next_is("0123456789.-") else 0.0)
        else:
            value = float(self.bare_number("integer" if whole else "double"))
            value += 0.5 * (centred and "." not in self.text[start : self.at])
        self.gap()
        return value

    def point(self) -> Point:
        self.begin()
        x, y, z = (self.coordinate(at, centred=i != 1) for i, at in enumerate(self.source.position))
        return x, y, z

    def cell(self) -> Cell:
        self.begin()
        cell = cell_of([self.coordinate(axis, whole=True) for axis in self.source.position])
        if max(abs(cell[0]), abs(cell[2])) >= WORLD_RADIUS or not self.draft.in_height(cell):
            raise Refusal("That position is out of this world!")
        if self.draft.state(cell) == UNLOADED:
            raise Refusal(NOT_LOADED)
        return cell


def title(name: str) -> str:
    """The English name of most items, entities and effects."""
    words = name.split("_")
    return " ".join(w if w in ("of", "the", "and", "on", "a") else w.title() for w in words)


def label(target: Target) -> str:
    if isinstance(target, Player):
        return target.name
    if target.custom_name:
        return plain(nbt.parse(target.custom_name))
    return title(target.stack.name if target.stack else target.kind)


def named(targets: Sequence[Target], plural: str, single: str = "") -> str:
    return single + label(targets[0]) if len(targets) == 1 else f"{len(targets)} {plural}"
