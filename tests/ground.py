"""Small terrains for tests of rules and physics."""

from blockwright.core.wire.columns import Column
from blockwright.core.wire.sections import BIOMES, uniform
from blockwright.core.world.terrain import Terrain


def state_of(game, text):
    """From a block's name and properties, such as "oak_slab type=top"."""
    name, *properties = text.split()
    return game.state(name, **dict(pair.split("=") for pair in properties))


def ground(game, blocks=(), floor="stone"):
    """Four chunks around the origin: `floor` below y=0, and air up to y=31 but for `blocks`."""
    air = uniform(game.state("air"))
    column = Column(
        (uniform(game.state(floor)), air, air), (uniform(0, BIOMES),) * 3, (None,) * 5, (None,) * 5
    )
    terrain = Terrain(
        -16, 48, game.state("air"), {(x, z): column for x in (-1, 0) for z in (-1, 0)}
    )
    return terrain.with_blocks((cell, state_of(game, text)) for cell, text in dict(blocks).items())
