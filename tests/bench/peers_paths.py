"""Path search on both sides, and the two yardsticks that price a route."""

import math
from functools import cache

from blockwright.core.game import flags
from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import above, around, below
from blockwright.core.rules.digging import dig_ticks
from blockwright.core.search import moves
from blockwright.core.search.routes import QUICK, THOROUGH, Goal, Means, plan
from blockwright.core.senses.origins import clearable
from blockwright.core.skills.steering import cells_to_clear
from tests.bench.peers_land import SCAFFOLD, TOOL, Sample, timed

PEER_DEFAULTS = {"digCost": 1, "placeCost": 1, "liquidCost": 1}


@cache
def _ticks(game, state):
    return min(dig_ticks(game, state, stack) or 0 for stack in (None, Stack(TOOL)))


@cache
def means(game):
    times = tuple((name, _ticks(game, game.state(name))) for name in sorted(clearable(game)))
    return Means(times, SCAFFOLD)


def _peer_labour(ticks):
    return 1 + 3 * ticks / 20


def matched_costs(game):
    """Our prices in the peer's unit, the step. Its one factor for digging is matched on stone."""
    stone = _ticks(game, game.state("stone"))
    return {
        "digCost": (stone * moves.TICK + moves.DIG_COST) / moves.STEP_COST / _peer_labour(stone),
        "placeCost": moves.PLACE_COST / moves.STEP_COST,
        "liquidCost": moves.SWIM_COST / moves.STEP_COST - 1,
    }


def our_route(game, terrain, start, goal):
    route = plan(game, terrain, start, Goal(goal, goal), means(game), QUICK)
    if route.status in ("cut_off", "budget"):
        route = plan(game, terrain, start, Goal(goal, goal), means(game), THOROUGH)
    return route


def steps_of(game, terrain, here, route):
    """As the peer gives them: the cell reached, the cells dug, and how many blocks are placed."""
    footing, steps = moves.footing(game), []
    for there, kind in route.moves:
        dug = [
            cell
            for cell in cells_to_clear(here, there)
            if not footing[terrain.state(cell)] & (moves.THIN if cell == there else moves.OPEN)
        ]
        steps.append((there, dug, kind in (moves.PILLAR, moves.BRIDGE)))
        here = there
    return steps


def prices(game, terrain, here, steps, costs):
    """A route's cost by our rules, in ticks, and by the peer's with `costs`, in steps."""

    def wet(cell):
        return game.has(terrain.state(cell), flags.WATER)

    ours = theirs = 0
    for there, dug, placed in steps:
        axes, rise = (here[0] != there[0]) + (here[2] != there[2]), there[1] - here[1]
        ticks = [_ticks(game, terrain.state(cell)) for cell in dug]
        ground = (0, moves.STEP_COST, moves.DIAGONAL_COST)[axes]
        if wet(here) and not axes:
            ours += moves.SWIM_COST
        else:
            swims = wet(here) or (wet(there) and rise == 0)
            ours += ground * moves.SWIM_COST // moves.STEP_COST if swims else ground
            ours += moves.JUMP_COST * max(rise, 0) + moves.FALL_COST * max(-rise, 0)
        ours += moves.SWIM_COST * wet(above(there)) + moves.PLACE_COST * placed
        ours += sum(each * moves.TICK + moves.DIG_COST for each in ticks)
        theirs += math.sqrt(axes or 1) + (rise > 0 and axes > 0) + costs["placeCost"] * placed
        theirs += costs["liquidCost"] * (wet(here) and (rise == 0 or axes == 2))
        theirs += costs["digCost"] * sum(map(_peer_labour, ticks))
        here = there
    return ours / moves.TICK, theirs


def across(arena, distance, margin):
    dice = arena.dice(distance)
    for start in arena.places(dice, 60, margin):
        for _ in range(4):
            angle = dice.uniform(0, math.tau)
            x = start[0] + round(distance * math.cos(angle))
            z = start[2] + round(distance * math.sin(angle))
            if goal := arena.ground(x, z, margin):
                yield start, goal
                break


def down(arena, depth, margin):
    """Goals inside dry rock, so that there is always a way."""
    for start in arena.places(arena.dice(depth), 60, margin):
        goal = below(start, depth)
        box = around(goal, 2)
        if (arena.game.flags_of[arena.terrain.window(*box).box(*box)] & flags.FULL).all():
            yield start, goal


def _compared(arena, peer, start, goal, costs, patience):
    game, terrain = arena.game, arena.terrain
    ours, route = timed(lambda: our_route(game, arena.fresh(), start, goal))
    rules = {"diggable": sorted(clearable(game)), "costs": costs, "patience": patience}
    theirs, found = peer.timed("path", start=start, goal=goal, **rules)
    arrived = route.status == "found" and route.moves[-1][0] == goal
    if found["status"] == "partial":
        # Its time so far understates the speed-up, and there is no route to price.
        return Sample(ours, theirs, arrived, {"unfinished": 1})
    our_steps = steps_of(game, terrain, start, route)
    their_steps = [(tuple(to), list(map(tuple, dug)), placed) for to, dug, placed in found["steps"]]
    counts = {}
    for side, steps in (("our", our_steps), ("their", their_steps)):
        counts[f"{side} ticks"], counts[f"{side} steps"] = prices(
            game, terrain, start, steps, costs
        )
    return Sample(ours, theirs, arrived and their_steps[-1][0] == goal, counts)


def compare(arena, peer, trips, costs, seconds, patience):
    """Trips in their order, until the peer has spent `seconds` and finished one or tried 3."""
    spent, finished = 0, False
    for tried, (start, goal) in enumerate(trips, 1):
        yield (sample := _compared(arena, peer, start, goal, costs, patience))
        spent += sample.theirs
        finished |= "unfinished" not in sample.counts
        if spent >= seconds and (finished or tried >= 3):
            return
