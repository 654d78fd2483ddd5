"""Rock, soil and open water, and the plants and snow on top."""

import numpy as np

from blockwright.core.game.tables import Game
from blockwright.core.sandbox.land.biomes import BIOMES
from blockwright.core.sandbox.land.caves import States
from blockwright.core.sandbox.land.noise import Floats, rolls
from blockwright.core.sandbox.land.relief import SEA_Y, STEEP, Relief
from blockwright.core.sandbox.land.source import HEIGHT, MIN_Y

_SEA_ROW, _ZERO_ROW = SEA_Y - MIN_Y, -MIN_Y
_BEDROCK_ROWS, _MIXED_ROWS = 5, 8
_SOIL = np.array([0, 1, 1, 1, 2, 2])  # at each depth, which of a biome's three kinds of ground
_DEPTHS = np.arange(len(_SOIL))[:, None]
_SPOTS = np.arange(256)
# Cacti keep to every other block each way, as two cannot stand side by side.
_CACTUS_SPOTS = _SPOTS & 0x11 == 0
_ODDS = 1000


def _thinning(rows: int) -> Floats:
    return (1 - np.arange(rows) / rows)[:, None]


class Surface:
    def __init__(self, game: Game, seed: int) -> None:
        self._seed = seed
        names = "air stone deepslate bedrock water ice snow grass_block cactus"
        self._state = {name: game.state(name) for name in names.split()}
        self._snowy_grass = game.state("grass_block", snowy="true")
        self._soils = np.array([[game.state(name) for name in b.ground] for b in BIOMES], np.uint16)
        self._snowy = np.array([biome.snowy for biome in BIOMES])
        self._plants = np.full((len(BIOMES), _ODDS), self._state["air"], np.uint16)
        for odds, biome in zip(self._plants, BIOMES, strict=True):
            plants = [
                state
                for name, chance in biome.plants.items()
                for state in [game.state(name)] * round(chance * _ODDS)
            ]
            odds[: len(plants)] = plants

    def ground(self, x: int, z: int, relief: Relief) -> States:
        state, tops = self._state, relief.heights.reshape(256) - MIN_Y
        lowest, highest = int(tops.min()), int(tops.max())
        states = np.full((HEIGHT, 256), state["air"], np.uint16)
        states[:_ZERO_ROW] = state["deepslate"]
        states[_ZERO_ROW:lowest] = state["stone"]
        states[lowest : _SEA_ROW + 1] = state["water"]
        states[lowest : highest + 1][np.arange(lowest, highest + 1)[:, None] <= tops] = state[
            "stone"
        ]
        dice = rolls(256 * (_BEDROCK_ROWS + _MIXED_ROWS), self._seed, "rock", x, z).reshape(-1, 256)
        states[:_BEDROCK_ROWS][dice[:_BEDROCK_ROWS] < _thinning(_BEDROCK_ROWS)] = state["bedrock"]
        mixed = states[_ZERO_ROW : _ZERO_ROW + _MIXED_ROWS]
        mixed[dice[_BEDROCK_ROWS:] < _thinning(_MIXED_ROWS)] = state["deepslate"]
        soils = self._soils[relief.biomes.reshape(256)]
        soils[relief.drops.reshape(256) >= STEEP] = state["stone"]
        states[tops - _DEPTHS, _SPOTS] = soils.T[_SOIL]
        return states.reshape(HEIGHT, 16, 16)

    def cover(self, column: States, x: int, z: int, relief: Relief) -> None:
        """Plants, snow and ice, wherever caves and trees have left the ground as it was."""
        state, states = self._state, column.reshape(HEIGHT, 256)
        tops, biomes = relief.heights.reshape(256) - MIN_Y, relief.biomes.reshape(256)
        ground, above, snowy = states[tops, _SPOTS], states[tops + 1, _SPOTS], self._snowy[biomes]
        plants = self._plants[biomes, (rolls(256, self._seed, "plants", x, z) * _ODDS).astype(int)]
        bare = (ground == self._soils[biomes, 0]) & ((above == state["air"]) | (tops < _SEA_ROW))
        cacti = plants == state["cactus"]
        planted = bare & (plants != state["air"]) & ~cacti
        states[tops[planted] + 1, _SPOTS[planted]] = plants[planted]
        for spot in np.flatnonzero(bare & cacti & _CACTUS_SPOTS).tolist():
            south, east, row = spot >> 4, spot & 15, tops[spot] + 1
            room = column[row : row + 3, south - 1 : south + 2, east - 1 : east + 2]
            if room.size == 27 and (room == state["air"]).all():
                room[: 1 + (row + spot // 2) % 3, 1, 1] = state["cactus"]
        if snowy.any():
            states[_SEA_ROW, snowy & (tops < _SEA_ROW)] = state["ice"]
            snowed = snowy & bare & ~planted & (ground == state["grass_block"])
            states[tops[snowed] + 1, _SPOTS[snowed]] = state["snow"]
            states[tops[snowed], _SPOTS[snowed]] = self._snowy_grass
