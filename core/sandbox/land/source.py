"""What the sandbox asks of a world, and the shape of the overworld that every land fills."""

from typing import Protocol

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import Section

MIN_Y, HEIGHT = -64, 384
SECTIONS = HEIGHT // 16
_UNLIT = (None,) * (SECTIONS + 2)


class Land(Protocol):
    def column(self, x: int, z: int) -> Column | None:
        """The untouched, unlit column at these chunk coordinates; None where there is no chunk."""

    def spawn(self) -> Cell:
        """Where a new player's feet are."""


def unlit_column(sections: tuple[Section, ...], biomes: tuple[Section, ...]) -> Column:
    return Column(sections, biomes, _UNLIT, _UNLIT)


def biome_ids(game: Game) -> dict[str, int]:
    entries = game.synced_registries["worldgen/biome"]
    return {name.removeprefix("minecraft:"): index for index, (name, _) in enumerate(entries)}
