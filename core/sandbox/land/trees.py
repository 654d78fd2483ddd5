"""Trees: their shapes, where they stand, and how far each leaf is from a log."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from blockwright.core.game.kernel import kernel
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import SIDES, Cell
from blockwright.core.sandbox.land.biomes import BIOMES
from blockwright.core.sandbox.land.caves import States
from blockwright.core.sandbox.land.noise import rolls
from blockwright.core.sandbox.land.relief import SEA_Y, STEEP, Ints, Relief
from blockwright.core.sandbox.land.source import MIN_Y

_Roll = Callable[[], float]
_Shape = tuple[list[Cell], list[Cell]]  # logs and leaves, from the foot of the trunk
_VARIANTS = 24
_PLOTS = 4  # along a chunk's side; each holds one tree at most, so trunks never touch
_FURTHEST = 6  # a leaf further from a log than this decays
_SIDE = 16 + 2 * (_FURTHEST + 1)
_NOTHING = 255


def _disc(middle: Cell, radius: int, corners: float, roll: _Roll) -> Iterator[Cell]:
    for x in range(-radius, radius + 1):
        for z in range(-radius, radius + 1):
            if radius == 0 or abs(x) + abs(z) < 2 * radius or roll() < corners:
                yield middle[0] + x, middle[1], middle[2] + z


def _round_crowned(shortest: int, spread: int, roll: _Roll) -> _Shape:
    height = shortest + int(roll() * spread)
    layers = ((-3, 2, 0.5), (-2, 2, 0.5), (-1, 1, 0.5), (0, 1, 0))
    leaves = [
        cell
        for rise, radius, corners in layers
        for cell in _disc((0, height + rise, 0), radius, corners, roll)
    ]
    return [(0, y, 0) for y in range(height)], leaves


def _spruce(roll: _Roll) -> _Shape:
    height = 6 + int(roll() * 4)
    tiers = zip(
        range(height + 1, int(roll() * 2), -1), (0, 1, 0, 1, 2, 1, 2, 3, 2, 3), strict=False
    )
    leaves = [cell for y, radius in tiers for cell in _disc((0, y, 0), radius, 0, roll)]
    return [(0, y, 0) for y in range(height)], leaves


def _acacia(roll: _Roll) -> _Shape:
    straight, lean = 3 + int(roll() * 3), 1 + int(roll() * 3)
    dx, _, dz = SIDES[int(roll() * 4)]
    logs = [(0, y, 0) for y in range(straight)]
    logs += [(dx * step, straight + step - 1, dz * step) for step in range(1, lean + 1)]
    x, y, z = logs[-1]
    return logs, [*_disc((x, y, z), 3, 0, roll), *_disc((x, y + 1, z), 2, 0, roll)]


_SHAPES: dict[str, Callable[[_Roll], _Shape]] = {
    "oak": partial(_round_crowned, 4, 3),
    "birch": partial(_round_crowned, 5, 3),
    "jungle": partial(_round_crowned, 4, 9),
    "spruce": _spruce,
    "acacia": _acacia,
}


def _parts(game: Game, kind: str, variant: int) -> Ints:
    logs, leaves = _SHAPES[kind](iter(rolls(64, kind, variant).tolist()).__next__)
    log, leaf = game.state(f"{kind}_log"), game.state(f"{kind}_leaves", distance="1")
    stride = game.changed(leaf, distance="2") - leaf
    return np.array(
        [(*cell, log, 0) for cell in logs] + [(*cell, leaf, stride) for cell in leaves], np.int64
    )


@kernel
def _grow(
    states: States,
    parts: Ints,
    floors: Ints,
    west: int,
    north: int,
    distances: NDArray[np.uint8],
    places: Ints,
) -> None:
    """`floors` covers the 3 by 3 chunks around; `distances` is a flat box with a smaller margin."""
    margin, layer = _FURTHEST + 1, _SIDE * _SIDE
    for index in range(len(parts)):
        x, row, z = parts[index, 0] - west, parts[index, 1], parts[index, 2] - north
        near = -margin < x < 15 + margin and -margin < z < 15 + margin
        if near and row > floors[z + 16, x + 16]:
            at = places[index] = row * layer + (z + margin) * _SIDE + x + margin
            distances[at] = _FURTHEST + 1 if parts[index, 4] and distances[at] else 0
    for distance in range(_FURTHEST):
        for at in places:
            if at and distances[at] == distance:
                for beside in (at - 1, at + 1, at - _SIDE, at + _SIDE, at - layer, at + layer):
                    if distances[beside] == _FURTHEST + 1:
                        distances[beside] = distance + 1
    for index in range(len(parts)):
        x, row, z = parts[index, 0] - west, parts[index, 1], parts[index, 2] - north
        if places[index] and 0 <= x < 16 and 0 <= z < 16:
            found, stride = np.int64(distances[places[index]]), parts[index, 4]
            if stride == 0 or 0 < found <= _FURTHEST:
                states[row, z, x] = parts[index, 3] + (found - 1) * stride


class Trees:
    """A part is a row: x, y - MIN_Y, z, a state, and for a leaf the step between its distances."""

    def __init__(self, game: Game, seed: int) -> None:
        self._seed = seed
        self._shapes = {
            kind: [_parts(game, kind, variant) for variant in range(_VARIANTS)] for kind in _SHAPES
        }

    def rooted_in(
        self, x: int, z: int, relief: Relief, firm: Callable[[int, int], bool]
    ) -> tuple[list[Cell], Ints]:
        """The foot of each tree in this chunk, as (x, row, z) within it, and all their parts."""
        feet, parts = [], [np.empty((0, 5), np.int64)]
        dice = rolls(_PLOTS * _PLOTS * 4, self._seed, "trees", x, z).reshape(-1, 4).tolist()
        for plot, (across, along, chance, variant) in enumerate(dice):
            east, south = plot % _PLOTS * 4 + int(across * 3), plot // _PLOTS * 4 + int(along * 3)
            for kind, attempts in BIOMES[relief.biomes.item(south, east)].trees.items():
                chance -= attempts / _PLOTS**2
                if chance < 0:
                    height = relief.heights.item(south, east)
                    if relief.drops.item(south, east) < STEEP and firm(east, south):
                        row = height + 1 - MIN_Y
                        feet.append((east, row, south))
                        shape = self._shapes[kind][int(variant * _VARIANTS)]
                        parts.append(shape + np.array((x * 16 + east, row, z * 16 + south, 0, 0)))
                    break
        return feet, np.concatenate(parts)

    def grow(self, states: States, x: int, z: int, around: Sequence[tuple[Ints, Relief]]) -> None:
        """`around` is the parts and the relief of nine chunks, row by row from the north-west."""
        parts = np.concatenate([parts for parts, _ in around])
        heights = np.array([relief.heights for _, relief in around])
        heights = heights.reshape(3, 3, 16, 16).transpose(0, 2, 1, 3).reshape(48, 48)
        distances = np.full((parts[:, 1].max(initial=0) + 2) * _SIDE * _SIDE, _NOTHING, np.uint8)
        places = np.zeros(len(parts), np.int64)
        _grow(states, parts, np.maximum(heights, SEA_Y) - MIN_Y, x * 16, z * 16, distances, places)
