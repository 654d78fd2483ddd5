"""Where water and lava flow. These functions only read; `blocks` applies what they decide."""

import math
from functools import cache

from blockwright.core.game import flags
from blockwright.core.game.flags import LAVA, LIQUID, WATER
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import FACE_STEPS, SIDES, Cell, above, below, shifted
from blockwright.core.sandbox.draft import Draft

DELAY = {WATER: 5, LAVA: 30}
_NAME, _DROP, _SLOPE_SEARCH = (
    {WATER: "water", LAVA: "lava"},
    {WATER: 1, LAVA: 2},
    {WATER: 4, LAVA: 2},
)
_SOURCE, _FALLING, _NO_SLOPE = 0, 8, 1000
_DAMS = ("sugar_cane", "_portal", "end_gateway", "structure_void", "_pressure_plate", "_banner")


def surface(draft: Draft, cell: Cell) -> float:
    """The height of the top of the liquid in `cell`."""
    state = draft.state(cell)
    if draft.has(above(cell), draft.game.flags_of.item(state) & LIQUID):
        return cell[1] + 1.0
    return cell[1] + int(draft.game.fluid_of[state]) / 9


def current(draft: Draft, cell: Cell) -> tuple[float, float]:
    """The direction in which the water in `cell` runs, east and south."""
    own, east, south = _amount(draft, cell, WATER), 0, 0
    for step in SIDES:
        side = shifted(cell, step)
        if beside := _amount(draft, side, WATER):
            slope = own - beside
        else:
            lower = 0 if draft.has(side, flags.COLLIDES) else _amount(draft, below(side), WATER)
            slope = own - lower + 8 if lower else 0
        east, south = east + step[0] * slope, south + step[2] * slope
    length = math.hypot(east, south) or 1.0
    return east / length, south / length


def _amount(draft: Draft, cell: Cell, kind: int) -> int:
    state = draft.state(cell)
    return int(draft.game.fluid_of[state]) if draft.game.has(state, kind) else 0


def _liquid(game: Game, kind: int, level: int) -> int:
    return game.blocks[_NAME[kind]].first_state + level


def _is_source(draft: Draft, cell: Cell, kind: int) -> bool:
    game, state = draft.game, draft.state(cell)
    if game.name(state) == _NAME[kind]:
        return state == _liquid(game, kind, _SOURCE)
    return game.has(state, kind)


@cache
def _holds_liquid(game: Game, state: int) -> bool:
    name = game.name(state)
    if game.has(state, LIQUID):
        return name in ("water", "lava")
    if "waterlogged" in game.properties(state) or name.endswith(_DAMS):
        return False
    thin = name == "snow" or name.endswith(("_carpet", "flower_pot", "repeater", "comparator"))
    return thin or not (game.has(state, flags.COLLIDES) or name.endswith(("_gate", "cobweb")))


def _is_open(draft: Draft, cell: Cell) -> bool:
    return draft.in_height(cell) and _holds_liquid(draft.game, draft.state(cell))


def hardened(draft: Draft, cell: Cell) -> int | None:
    """What the lava in `cell` turns into, if water touches it."""
    if not any(draft.has(shifted(cell, step), WATER) for step in FACE_STEPS[1:]):
        return None
    return draft.game.state("obsidian" if _is_source(draft, cell, LAVA) else "cobblestone")


def _sources_beside(draft: Draft, cell: Cell, kind: int) -> int:
    return sum(_is_source(draft, shifted(cell, step), kind) for step in SIDES)


def _fed(draft: Draft, cell: Cell, kind: int) -> int:
    """The state that its neighbours give to `cell`."""
    game, floor = draft.game, below(cell)
    pooled = kind == WATER and _sources_beside(draft, cell, kind) >= 2
    if pooled and (draft.has(floor, flags.COLLIDES) or _is_source(draft, floor, kind)):
        return _liquid(game, kind, _SOURCE)
    if draft.has(above(cell), kind):
        return _liquid(game, kind, _FALLING)
    amount = max(_amount(draft, shifted(cell, step), kind) for step in SIDES) - _DROP[kind]
    return _liquid(game, kind, 8 - amount) if amount > 0 else draft.terrain.air


def settled(draft: Draft, cell: Cell, kind: int) -> int:
    return draft.state(cell) if _is_source(draft, cell, kind) else _fed(draft, cell, kind)


def spread(draft: Draft, cell: Cell, kind: int) -> list[tuple[Cell, int]]:
    """The cells that the liquid in `cell` runs into next, and their new states."""
    floor, changes = below(cell), []
    if kind == LAVA and draft.name(floor) == "water":
        return [(floor, draft.game.state("stone"))]
    if _is_open(draft, floor) and not draft.has(floor, LIQUID):
        changes.append((floor, _fed(draft, floor, kind)))
        if _sources_beside(draft, cell, kind) < 3:
            return changes
    elif _is_open(draft, floor) and not _is_source(draft, cell, kind):
        return changes
    sides = [shifted(cell, step) for step in SIDES]
    ways = [side for side in sides if _lets_through(draft, side, kind)]
    if _amount(draft, cell, kind) <= _DROP[kind] or all(draft.has(way, LIQUID) for way in ways):
        return changes
    slopes = [_slope(draft, cell, way, kind) for way in ways]
    return changes + [
        (way, _fed(draft, way, kind))
        for way, slope in zip(ways, slopes, strict=True)
        if slope == min(slopes) and not draft.has(way, LIQUID)
    ]


def _lets_through(draft: Draft, cell: Cell, kind: int) -> bool:
    return _is_open(draft, cell) and not _is_source(draft, cell, kind)


def _slope(draft: Draft, origin: Cell, way: Cell, kind: int) -> int:
    """The steps from `way` to the nearest drop. Liquid runs only where that is least."""
    seen, ring = {origin, way}, [way]
    for distance in range(_SLOPE_SEARCH[kind] + 1):
        if any(_is_open(draft, below(cell)) for cell in ring):
            return distance
        beside = dict.fromkeys(shifted(cell, step) for cell in ring for step in SIDES)
        ring = [cell for cell in beside if cell not in seen and _lets_through(draft, cell, kind)]
        seen.update(beside)
    return _NO_SLOPE
