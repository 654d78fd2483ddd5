"""Sky light and block light.

Light is the one solution of this rule: a cell has its own glow, or its brightest neighbour's light
less its own dimming (at least 1), whichever is more; and full sky light falls through undimming
cells without loss. `lit` solves it from nothing. `relit` mends it around a change.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from blockwright.core.game.kernel import kernel
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import FACE_STEPS, Cell
from blockwright.core.wire.columns import BRIGHT, DARK, Column, Light
from blockwright.core.wire.sections import Section
from blockwright.core.world.terrain import ChunkKey, Terrain

Levels = NDArray[np.uint8]
_SKY, _BLOCK = 0, 1
_QUEUED = 16  # a bit above the level, set while a cell waits in the queue
_ALL_BLOCKED = 2**256 - 1
_SHARED = {DARK: DARK, BRIGHT: BRIGHT}
# Past this many cells for each channel, the kernel is quicker than mending cell by cell.
_MENDED_CELLS = 160


@kernel
def _flood(
    states: NDArray[np.uint16],
    depth: int,
    width: int,
    glow_of: Levels,
    dimming_of: Levels,
    sky: bool,
    light: Levels,
    queue: NDArray[np.int32],
) -> None:
    """Fills `light`, which starts dark. Arrays are flat [y, z, x]; open sky is above the last y."""
    size, layer = len(states), depth * width
    head = tail = 0
    if sky:
        for at in range(size - 1, -1, -1):
            if at + layer >= size or light[at + layer] == 15:
                level = 15 - dimming_of[states[at]]
                light[at] = level
                if 0 < level < 15:
                    light[at] = level | _QUEUED
                    queue[tail] = at
                    tail += 1
        # Full light need spread only where it stands beside shade that lets light in.
        for at in range(width, size - width):
            if light[at] != 15 and light[at] != 15 | _QUEUED and dimming_of[states[at]] < 15:
                for beside in (at - 1, at + 1, at - width, at + width):
                    if light[beside] == 15:
                        light[beside] = 15 | _QUEUED
                        queue[tail] = beside
                        tail += 1
    else:
        for at in range(size):
            if glow_of[states[at]]:
                light[at] = glow_of[states[at]] | _QUEUED
                queue[tail] = at
                tail += 1
    # Steps wrap round the sides of the box, but those are too far from its middle to matter.
    while head != tail:
        at = queue[head]
        head = head + 1 if head < size else 0
        light[at] &= 15
        for near in (at - 1, at + 1, at - width, at + width, at - layer, at + layer):
            if 0 <= near < size:
                reaching = np.int64(light[at]) - np.int64(max(1, dimming_of[states[near]]))
                if reaching > light[near] & 15:
                    if light[near] < _QUEUED:
                        queue[tail] = near
                        tail = tail + 1 if tail < size else 0
                    light[near] = reaching | _QUEUED


@cache
def _glowing(game: Game) -> frozenset[int]:
    return frozenset(np.flatnonzero(game.glow_of).tolist())


@lru_cache(maxsize=1024)
def _blocked(game: Game, section: Section) -> int:
    """A bit for each of the 256 shafts of a section in which something dims the sky."""
    dims = game.dimming_of.take(section.values).reshape(16, 256).any(axis=0)
    return int.from_bytes(np.packbits(dims).tobytes())


def _half_lit(game: Game, columns: Sequence[Column]) -> range:
    """The sections between full sky above and none below."""
    bottom, top = len(columns[0].sections), 0
    for column in columns:
        blocked = 0
        for index in reversed(range(len(column.sections))):
            blocked |= _blocked(game, column.sections[index])
            if blocked:
                top = max(top, index + 1)
            if blocked == _ALL_BLOCKED:
                break
        bottom = min(bottom, max(index - 1, 0))
    return range(bottom, max(top, bottom + 1))


def _glowing_runs(game: Game, columns: Sequence[Column]) -> Iterator[range]:
    """The stretches of sections that block light can reach."""
    glowing, count = _glowing(game), len(columns[0].sections)
    sources = {
        index
        for column in columns
        for index, section in enumerate(column.sections)
        if not glowing.isdisjoint(section.palette)
    }
    start = None
    for index in range(count + 1):
        if index < count and not sources.isdisjoint((index - 1, index, index + 1)):
            start = index if start is None else start
        elif start is not None:
            yield range(start, index)
            start = None


def _solve(
    game: Game, terrain: Terrain, keys: Sequence[ChunkKey], run: range, channel: int
) -> Iterator[list[bytes]]:
    """For each key, the nibbles of the sections in `run`."""
    xs, zs = zip(*keys, strict=True)
    low = (min(xs) - 1) * 16, terrain.min_y + run.start * 16, (min(zs) - 1) * 16
    high = (max(xs) + 1) * 16, terrain.min_y + run.stop * 16 - 1, (max(zs) + 1) * 16
    # A terrain of its own keeps this box out of the windows that physics reuses.
    states = (
        Terrain(terrain.min_y, terrain.height, terrain.air, terrain.columns)
        .window(low, high)
        .states
    )
    light = np.zeros(states.shape, np.uint8)
    _flood(
        states.reshape(-1),
        states.shape[1],
        states.shape[2],
        game.glow_of,
        game.dimming_of,
        channel == _SKY,
        light.reshape(-1),
        np.empty(states.size + 1, np.int32),
    )
    for x, z in keys:
        east, south = x * 16 - low[0], z * 16 - low[2]
        pairs = light[:, south : south + 16, east : east + 16].copy().view("<u2")
        packed = (pairs | pairs >> 4).astype(np.uint8).reshape(len(run), -1)
        yield [_SHARED.get(nibbles, nibbles) for nibbles in map(bytes, packed)]


def _lit_together(game: Game, terrain: Terrain, keys: Sequence[ChunkKey]) -> dict[ChunkKey, Column]:
    around = dict.fromkeys(near for key in keys for near in _around(key))
    columns = [terrain.columns[key] for key in around if key in terrain.columns]
    layers = terrain.height // 16 + 2
    run = _half_lit(game, columns)
    skies = [
        (*[DARK] * (run.start + 1), *middle, *[BRIGHT] * (layers - run.stop - 1))
        for middle in _solve(game, terrain, keys, run, _SKY)
    ]
    glows = [[DARK] * layers for _ in keys]
    for run in _glowing_runs(game, columns):
        for glow, middle in zip(glows, _solve(game, terrain, keys, run, _BLOCK), strict=True):
            glow[run.start + 1 : run.stop + 1] = middle
    return {
        key: replace(terrain.columns[key], sky_light=sky, block_light=tuple(glow))
        for key, sky, glow in zip(keys, skies, glows, strict=True)
    }


def _around(key: ChunkKey) -> list[ChunkKey]:
    return [(key[0] + x, key[1] + z) for x in (-1, 0, 1) for z in (-1, 0, 1)]


def lit(game: Game, terrain: Terrain, keys: Sequence[ChunkKey]) -> Terrain:
    """Lights those columns, exactly if their neighbours are loaded. Absent ones count as rock."""
    loaded = [key for key in dict.fromkeys(keys) if key in terrain.columns]
    if not loaded:
        return terrain
    # Columns in one tile share a box, and with it the cost of its margin.
    west, north = min(x for x, _ in loaded), min(z for _, z in loaded)
    tiles: dict[ChunkKey, list[ChunkKey]] = {}
    for x, z in loaded:
        tiles.setdefault(((x - west) // 5, (z - north) // 5), []).append((x, z))
    columns: dict[ChunkKey, Column] = {}
    for tile in tiles.values():
        columns |= _lit_together(game, terrain, tile)
    return terrain.with_columns(columns)


def _mend(
    game: Game, terrain: Terrain, cells: Sequence[Cell], channel: int
) -> dict[Cell, int] | None:
    """The levels that change, or None if they are many or border on an unlit column."""
    levels: dict[Cell, int] = {}
    bottom, top = terrain.min_y, terrain.min_y + terrain.height
    waiting = deque(cells)
    for _ in range(_MENDED_CELLS):
        if not waiting:
            return levels
        cell = x, y, z = waiting.popleft()
        if not (bottom <= y < top and terrain.loaded(cell)):
            continue
        neighbours = [(x + dx, y + dy, z + dz) for dx, dy, dz in FACE_STEPS]
        state = terrain.state(cell)
        dimming = game.dimming_of.item(state)
        known = []
        for near in (cell, *neighbours) if dimming < 15 else (cell,):
            level = levels[near] if near in levels else terrain.light(near)[channel]
            if level is None and terrain.loaded(near):
                return None
            known.append(level or 0)
        level = max(0, max(known[1:], default=0) - max(1, dimming))
        if channel == _BLOCK:
            level = max(level, game.glow_of.item(state))
        elif dimming == 0 and known[2] == 15:  # the cell above
            level = 15
        if level != known[0]:
            levels[cell] = level
            waiting.extend(neighbours)
    return None


def _with_level(light: Light, layer: int, cell: Cell, level: int) -> Light:
    index = (cell[1] & 15) << 8 | (cell[2] & 15) << 4 | cell[0] & 15
    nibbles, shift = bytearray(light[layer] or DARK), (index & 1) * 4
    nibbles[index >> 1] = nibbles[index >> 1] & 0xF0 >> shift | level << shift
    return (*light[:layer], bytes(nibbles), *light[layer + 1 :])


def _mended(game: Game, terrain: Terrain, cells: Sequence[Cell]) -> dict[ChunkKey, Column] | None:
    columns: dict[ChunkKey, Column] = {}
    for channel in (_SKY, _BLOCK):
        levels = _mend(game, terrain, cells, channel)
        if levels is None:
            return None
        for cell, level in levels.items():
            key, layer = (cell[0] >> 4, cell[2] >> 4), (cell[1] - terrain.min_y >> 4) + 1
            column = columns.get(key, terrain.columns[key])
            lights = [column.sky_light, column.block_light]
            lights[channel] = _with_level(lights[channel], layer, cell, level)
            columns[key] = replace(column, sky_light=lights[_SKY], block_light=lights[_BLOCK])
    return columns


def relit(
    game: Game, terrain: Terrain, cells: Sequence[Cell]
) -> tuple[Terrain, dict[ChunkKey, set[int]]]:
    """The light after the blocks at `cells` changed, and the light indexes that now differ.

    Columns that were never lit stay so.
    """
    columns = _mended(game, terrain, cells)
    if columns is None:
        touched = dict.fromkeys((x >> 4, z >> 4) for x, _, z in cells)
        keys = [
            key
            for key in dict.fromkeys(near for key in touched for near in _around(key))
            if key in terrain.columns and terrain.columns[key].sky_light[-1] is not None
        ]
        solved = lit(game, terrain, keys)
        columns = {key: solved.columns[key] for key in keys}
    changed = {}
    for key, new in columns.items():
        old = terrain.columns[key]
        if indexes := {
            index
            for index, sky in enumerate(new.sky_light)
            if sky != old.sky_light[index] or new.block_light[index] != old.block_light[index]
        }:
            changed[key] = indexes
    if not changed:
        return terrain, changed
    return terrain.with_columns({key: columns[key] for key in changed}), changed
