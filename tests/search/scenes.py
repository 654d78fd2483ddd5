"""Small worlds, two chunks each way and 64 high, built from boxes."""

import numpy as np

from blockwright.core.geometry.cells import cells_between
from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import BIOMES, Section, uniform
from blockwright.core.world.terrain import Terrain

SIDE, HEIGHT = 32, 64
LOW = -16


def terrain_from(game, states):
    """`states` is indexed [y, z, x], and x and z start at LOW."""
    count, columns = HEIGHT // 16, {}
    unlit = (None,) * (count + 2)
    for k in range(0, SIDE, 16):
        for i in range(0, SIDE, 16):
            cubes = np.split(states[:, k : k + 16, i : i + 16].astype(np.uint16), count)
            columns[(LOW + i) >> 4, (LOW + k) >> 4] = Column(
                tuple(map(Section.of, cubes)), (uniform(0, BIOMES),) * count, unlit, unlit
            )
    return Terrain(0, HEIGHT, game.state("air"), columns)


def built(game, *boxes, fill="air"):
    """Each box is a block's name, a corner, and the opposite corner unless it is one cell."""
    terrain = terrain_from(game, np.full((HEIGHT, SIDE, SIDE), game.state(fill)))
    for name, *ends in boxes:
        state = game.state(name)
        terrain = terrain.with_blocks((cell, state) for cell in cells_between(ends[0], ends[-1]))
    return terrain


def littered(game, seed, share):
    """That share of all cells holds a cube, a clear block or an odd shape."""
    names = "stone glass oak_stairs oak_slab oak_fence glass_pane chest water lava poppy gold_block"
    kinds = [sorted(game.states([name])) for name in names.split()]
    dice = np.random.default_rng(seed)
    states = np.full((HEIGHT, SIDE, SIDE), game.state("air"))
    for kind in kinds:
        chosen = dice.random(states.shape) < share / len(kinds)
        states[chosen] = dice.choice(kind, chosen.sum())
    return terrain_from(game, states)
