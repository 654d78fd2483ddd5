import numpy as np

from blockwright.core.sandbox.land.source import HEIGHT, MIN_Y
from blockwright.core.world.terrain import Terrain


def square(low, high):
    return [(x, z) for x in range(low, high + 1) for z in range(low, high + 1)]


def terrain_of(game, land, keys):
    columns = {key: column for key in keys if (column := land.column(*key))}
    return Terrain(MIN_Y, HEIGHT, game.state("air"), columns)


def states_of(column):
    """Indexed [y - MIN_Y, z, x]."""
    return np.concatenate([section.values for section in column.sections]).reshape(HEIGHT, 16, 16)


def named(game, states, *names):
    return np.isin(states, list(game.states(names)))
