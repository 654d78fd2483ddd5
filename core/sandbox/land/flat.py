"""An endless plain of stone."""

import numpy as np

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.sandbox.land.source import HEIGHT, MIN_Y, SECTIONS, biome_ids, unlit_column
from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import BIOMES, BLOCKS, Section, uniform

_FEET_Y = 64


class FlatLand:
    def __init__(self, game: Game) -> None:
        states = np.full((HEIGHT, 256), game.state("air"), np.uint16)
        states[: _FEET_Y - MIN_Y] = game.state("stone")
        states[0] = game.state("bedrock")
        self._column = unlit_column(
            tuple(map(Section.of, states.reshape(SECTIONS, BLOCKS))),
            (uniform(biome_ids(game)["plains"], BIOMES),) * SECTIONS,
        )

    def column(self, x: int, z: int) -> Column:
        return self._column

    def spawn(self) -> Cell:
        return 0, _FEET_Y, 0
