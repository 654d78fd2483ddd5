"""How light it is."""

from collections import Counter

from blockwright.core.game import flags
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import FACE_STEPS, Cell, above, shifted
from blockwright.core.wire.columns import DARK
from blockwright.core.world.snapshot import World

DAY_TICKS, DUSK, DAWN = 24000, 13000, 23000
_NIGHT_DIMMING = 11
_RADIUS, _SAMPLES = 4, 96
_DARKEST_SEEN = 1


def is_night(world: World) -> bool:
    return DUSK <= world.time_of_day % DAY_TICKS < DAWN


def _sky_light(world: World, cell: Cell) -> int:
    """Where a section has no sky light of its own, that of the next one above it, or open sky."""
    if world.dimension != "overworld":
        return 0
    terrain = world.terrain
    column = terrain.columns[cell[0] >> 4, cell[2] >> 4]
    first = max((cell[1] - terrain.min_y >> 4) + 1, 0)
    for layer, nibbles in enumerate(column.sky_light[first:], first):
        if nibbles is not None:
            y = max(cell[1], terrain.min_y + (layer - 1) * 16)
            return 0 if nibbles is DARK else terrain.light((cell[0], y, cell[2]))[0] or 0
    return 15


def brightness(world: World, cell: Cell) -> int | None:
    if not world.terrain.loaded(cell):
        return None
    sky = _sky_light(world, cell) - _NIGHT_DIMMING * is_night(world)
    return max(sky, world.terrain.light(cell)[1] or 0)


def is_dark(game: Game, world: World) -> bool | None:
    """By the commonest light among the open cells connected to the body. None if there are none.

    Solid blocks read as unlit, so a plain sphere would call a lit tunnel dark.
    """
    feet = world.body.cell
    queue, met, levels = [feet, above(feet)], {feet, above(feet)}, Counter[int]()
    for cell in queue:
        if levels.total() == _SAMPLES:
            break
        level = brightness(world, cell)
        if level is None or game.has(world.terrain.state(cell), flags.OPAQUE):
            continue
        levels[level] += 1
        for step in FACE_STEPS:
            other = shifted(cell, step)
            if other not in met and max(map(abs, shifted(other, feet, -1))) <= _RADIUS:
                met.add(other)
                queue.append(other)
    if not levels:
        return None
    return max(levels, key=lambda level: (levels[level], level)) <= _DARKEST_SEEN
