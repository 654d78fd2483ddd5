"""How light it is."""

from functools import cache

from blockwright.core.game import flags
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import FACE_STEPS, Cell, shifted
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
    sky, block = world.terrain.light(cell)
    if sky is None:
        if not world.terrain.loaded(cell):
            return None
        sky = _sky_light(world, cell)
    return max(sky - _NIGHT_DIMMING * is_night(world), block or 0)


@cache
def _neighbours(offset: Cell) -> list[Cell]:
    beside = (shifted(offset, step) for step in FACE_STEPS)
    return [other for other in beside if max(map(abs, other)) <= _RADIUS]


def is_dark(game: Game, world: World) -> bool | None:
    """By the commonest light among the open cells connected to the body. None if there are none.

    Solid blocks read as unlit, so a plain sphere would call a lit tunnel dark.
    """
    x, y, z = world.body.cell
    queue, levels, samples = [(0, 0, 0), (0, 1, 0)], [0] * 16, 0
    met = set(queue)
    for step in queue:
        cell = x + step[0], y + step[1], z + step[2]
        if game.has(world.terrain.state(cell), flags.OPAQUE):
            continue
        if (level := brightness(world, cell)) is None:
            continue
        levels[level] += 1
        samples += 1
        if samples == _SAMPLES or levels[level] > _SAMPLES // 2:
            break
        onward = [other for other in _neighbours(step) if other not in met]
        met.update(onward)
        queue += onward
    if not samples:
        return None
    return max(levels[: _DARKEST_SEEN + 1]) > max(levels[_DARKEST_SEEN + 1 :])
