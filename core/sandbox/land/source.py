"""What the sandbox asks of a world, and the shape of the overworld that every land fills."""

from typing import Protocol

import numpy as np

from blockwright.core.game import flags
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import Section

MIN_Y, HEIGHT = -64, 384
SECTIONS = HEIGHT // 16
_HARMFUL = flags.LAVA | flags.HURTS | flags.TRAPS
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


def standing_place(
    game: Game, column: Column, near: tuple[int, int], *, picky: bool = True
) -> Cell | None:
    """Feet on dry ground under the open sky, in this column and as close to (x, z) as may be.

    Unless `picky`, any harmless surface will do: water, or the top of a tree.
    """
    states = np.concatenate([section.values for section in column.sections]).reshape(HEIGHT, 256)
    marks = game.flags_of[states]
    tops = (
        HEIGHT - 1 - (marks[::-1] & (flags.COLLIDES | flags.WATER | _HARMFUL) != 0).argmax(axis=0)
    )
    spots = sorted(
        range(256), key=lambda at: (at % 16 - near[0] % 16) ** 2 + (at // 16 - near[1] % 16) ** 2
    )
    for at in spots:
        row = int(tops[at])
        mark, name = marks.item(row, at), game.name(states.item(row, at))
        safe = mark & (flags.COLLIDES | flags.WATER) and not mark & _HARMFUL
        firm = mark & (flags.FULL | flags.WATER) == flags.FULL
        if safe and (not picky or (firm and not name.endswith(("_leaves", "_log")))):
            return near[0] & ~15 | at % 16, MIN_Y + row + 1, near[1] & ~15 | at // 16
    return None
