"""The kinds of move, their costs, and what each block means to a walker."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from blockwright.core.game import flags
from blockwright.core.game.tables import Game

WALK, JUMP, DROP, SINK, RISE, DIG_DOWN, PILLAR, BRIDGE = range(8)

# Costs are tenths of a tick, measured on the follower, plus a reluctance to change the world.
TICK = 10
STEP_COST, DIAGONAL_COST, SWIM_COST, JUMP_COST, FALL_COST = 40, 57, 100, 50, 25
DIG_COST, PLACE_COST = 150, 300
SAFE_FALL, LONGEST_PLUNGE = 3, 24
# The ticks of air that a route may spend between breaths, out of 300.
BREATH = 170

# A block's entry in the footing table. The height at which it bears a walker, in sixteenths, is in
# the low bits, and the cost of digging it (0: not allowed) in the high ones.
TREAD = 31
OPEN = 1 << 5  # the body fits
THIN = 1 << 6  # feet fit above it, as on a carpet
WET = 1 << 7
LIQUID = 1 << 8
LOOSE = 1 << 9
FILLABLE = 1 << 10
DANGER = 1 << 11
VOID = 1 << 12  # not loaded
DOOR = 1 << 13  # open to a walker, who swings it by hand
CLIMB = 1 << 14  # holds a walker up, as a ladder does
FRAGILE = 1 << 15  # spoilt by a landing
DIG_SHIFT = 16
THIN_TOP = 3


@cache
def footing(game: Game) -> NDArray[np.int32]:
    """Each state's entry, without digging."""
    boxes, starts = game.boxes, game.shape_start
    central = (boxes[:, [0, 2]] < 0.7).all(axis=1) & (boxes[:, [3, 5]] > 0.3).all(axis=1)
    tops = np.zeros(len(starts) - 1, np.int32)
    owners = np.repeat(np.arange(len(tops)), np.diff(starts))
    np.maximum.at(tops, owners, np.rint(boxes[:, 4] * 16 * central).astype(np.int32))
    tread = tops[game.shape_of]

    def flagged(bits: int) -> NDArray[np.bool_]:
        return np.asarray(game.flags_of & bits != 0)

    danger = flagged(flags.HURTS | flags.TRAPS)
    table: NDArray[np.int32] = (
        np.where((tread > THIN_TOP) & (tread <= 16) & ~danger, tread, 0)
        | OPEN * (~flagged(flags.COLLIDES) & ~danger)
        | THIN * ((game.top_of <= THIN_TOP) & ~danger)
        | WET * flagged(flags.WATER)
        | LIQUID * flagged(flags.LIQUID)
        | LOOSE * flagged(flags.FALLS)
        | FILLABLE * (flagged(flags.REPLACEABLE) & ~danger)
        | DANGER * danger
    ).astype(np.int32)
    doors = (name for name in game.blocks if name.endswith(("_door", "_fence_gate")))
    table[list(game.states(set(doors) - {"iron_door"}))] = DOOR | OPEN | THIN
    # Scaffolding is left out: it is climbed from inside, but its shape is that of a platform.
    rungs = flagged(flags.CLIMBABLE) & (tread == 0)
    table[rungs] |= CLIMB | OPEN | THIN
    table[list(game.states(["farmland", "turtle_egg"]))] |= FRAGILE
    table[flags.UNLOADED] = VOID
    return table
