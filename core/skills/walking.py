"""Getting somewhere: planning, following, and planning again."""

import math
from functools import lru_cache, partial

from msgspec.structs import replace
from returns.result import Failure

from blockwright.core.base.exchange import LogLine
from blockwright.core.base.notes import note
from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import SIDES, Cell, above, around
from blockwright.core.physics.rays import VANTAGE_RADIUS, aim_at, vantages
from blockwright.core.rules.digging import can_harvest, dig_ticks, tool_worth
from blockwright.core.search import moves
from blockwright.core.search.routes import QUICK, THOROUGH, Goal, Means, Route, plan
from blockwright.core.senses.origins import clearable
from blockwright.core.skills.breathing import come_up_for_air, dig_free, with_air
from blockwright.core.skills.dead_ends import no_route, walled_off
from blockwright.core.skills.houses import houses_dug
from blockwright.core.skills.places import protected_boxes
from blockwright.core.skills.skill import Blocked, Run, Think, View, attempt, until
from blockwright.core.skills.steering import (
    Move,
    centre_on,
    follow,
    footing,
    scaffold,
    standing_cell,
)

_NODES_PER_TICK = 20_000
_NEAR = 48
_UNFINISHED = "cut_off", "budget"
_REPLANS = 10
_SHORT_OF_AIR = 120
_STRETCH = 160
_WORTH_WALKING = 8
# From a cell's middle; the rest of the hand's reach allows for standing off centre.
_COMFORTABLE_REACH = 4.0
_COSTS = {"auto": (1, 1), "dig": (0.2, 4), "place": (8, 0.3)}


@lru_cache(16)
def _dig_times(game: Game, tools: tuple[str, ...]) -> tuple[tuple[str, int], ...]:
    held = [None, *(Stack(tool) for tool in tools)]
    times = []
    for name in sorted(clearable(game)):
        state = game.state(name)
        stack = next((stack for stack in held if can_harvest(game, state, stack)), None)
        # Ore that would give nothing is left for the day that there is a tool for it.
        if can_harvest(game, state, stack) or not name.endswith("_ore"):
            times.append((name, dig_ticks(game, state, stack) or 0))
    return tuple(times)


def means_of(view: View, spare: str | None = None, travel: str | None = None) -> Means:
    game, world = view.game, view.world
    tools = sorted((tool_worth(game, name), name) for name in world.bag.counts())
    digging, placing = _COSTS[travel or view.memory.policy.travel]
    may_build = world.game_mode in ("survival", "creative")
    return Means(
        _dig_times(game, tuple(name for worth, name in tools if worth)) if may_build else (),
        sum(scaffold(view, spare).values()) * may_build,
        int(moves.DIG_COST * digging),
        int(moves.PLACE_COST * placing),
        min(moves.BREATH, world.air - 100),
        protected_boxes(view),
    )


def route_to(view: View, goal: Goal, means: Means) -> Run[Route]:
    """Rock or earth near a door may be a wall, so it is dug only if there is no other way."""
    route = yield from _cheapest(view, goal, means)
    if route.status == "found" and (houses := houses_dug(view, route)):
        careful = replace(means, barred=(*means.barred, *houses))
        other = plan(view.game, view.world.terrain, standing_cell(view), goal, careful, QUICK)
        if other.status == "found":
            return other
    return route


def _cheapest(view: View, goal: Goal, means: Means) -> Run[Route]:
    """A short search runs within the tick, and a long one off it."""
    game, terrain, start = view.game, view.world.terrain, standing_cell(view)
    within = partial(plan, game, terrain, start, goal, means)
    quick = within(QUICK) if math.dist(start, goal.nearest(start)) < _NEAR else None
    if quick and quick.status not in _UNFINISHED:
        return quick

    def search() -> tuple[Route, int]:
        found = quick or within(QUICK)
        if found.status in _UNFINISHED:
            found = within(THOROUGH)
        return found, 1 + found.nodes // _NODES_PER_TICK

    thinking = Think(search)
    yield thinking
    return thinking.answer


def _first_stretch(view: View, route: Route, most: int) -> tuple[Move, ...]:
    """About `most` moves, but never so few as to end under water, on a ladder or in a doorway."""
    awkward = moves.WET | moves.CLIMB | moves.DOOR
    for count, (cell, _) in enumerate(route.moves[most - 1 :], most):
        if not footing(view, above(cell)) & awkward:
            return route.moves[:count]
    return route.moves


def _more_land(view: View) -> Run[bool]:
    known = view.world.terrain.columns.keys()
    return (yield from until(lambda: view.world.terrain.columns.keys() - known, 100))


def walk_stretch(
    view: View,
    goal: Goal,
    means: Means | None = None,
    spare: str | None = None,
    most: int = _STRETCH,
) -> Run[bool]:
    """Walks a bounded stretch towards the goal. True if it is there."""
    shunned: tuple[Cell, ...] = ()
    bearing: tuple[tuple[Cell, Cell], ...] = ()
    trouble = None
    for _ in range(_REPLANS):
        yield from until(lambda: view.world.body.supported, 60)
        yield from dig_free(view)
        if view.world.air < _SHORT_OF_AIR:
            yield from come_up_for_air(view)
        start = standing_cell(view)
        if goal.holds(start):
            return True
        now = means_of(view, spare)
        if means:
            now = replace(means, blocks=min(means.blocks, now.blocks), breath=now.breath)
        now = replace(now, barred=(*now.barred, *bearing))
        route = yield from route_to(view, goal, replace(now, shunned=shunned))
        found = {"status": route.status, "steps": len(route.moves), "nodes": route.nodes}
        yield LogLine("path", note("log.route", at=start, goal=goal.nearest(start), **found))
        if route.status not in ("found", "leg"):
            end = route.moves[-1][0] if route.moves else start
            far = math.dist(start, goal.nearest(start))
            gain = far - math.dist(end, goal.nearest(end))
            if route.status == "no_route" or far < _NEAR or gain < _WORTH_WALKING:
                blocked = trouble or walled_off(view, goal, now) or no_route(view, goal, route)
                yield from come_up_for_air(view)
                raise blocked
        if not route.moves:
            # At the edge of what is loaded: the land ahead may be on its way.
            if (yield from _more_land(view)):
                continue
            raise Blocked("walk.unloaded", at=start)
        stretch = _first_stretch(view, route, most)
        walked = yield from attempt(follow(view, start, stretch, spare))
        if not isinstance(walked, Failure):
            return goal.holds(standing_cell(view))
        cause = walked.failure().cause
        if cause.key == "dig.holds_up":
            bearing += ((cause.values["at"], cause.values["at"]),)
        elif cause.key == "walk.stuck" or (trouble and trouble.cause == cause):
            shunned += (cause.values.get("at", start),)
        trouble = walked.failure()
    raise trouble or Blocked("walk.unloaded", at=standing_cell(view))


def walk(view: View, goal: Goal, means: Means | None = None, spare: str | None = None) -> Run[None]:
    """For goals that are near."""
    for _ in range(4):
        if (yield from walk_stretch(view, goal, means, spare)):
            return
    raise Blocked("walk.stuck", at=standing_cell(view))


def within_reach(view: View, cell: Cell, reach: float = _COMFORTABLE_REACH + 0.4) -> bool:
    return aim_at(view.game, view.world.terrain, view.world.body.eye, cell, reach) is not None


def vantage_goal(view: View, cell: Cell, reach: float = _COMFORTABLE_REACH) -> Goal:
    """Where a hand reaches `cell` now, and where it would once the agent had dug its way there."""
    marks = vantages(view.game, view.world.terrain, cell, reach)
    middle = VANTAGE_RADIUS
    for dx, _, dz in SIDES:
        marks[middle - 1 : middle + 1, middle + dz, middle + dx] = True
    marks[middle - 2, middle, middle] = True
    marks[middle - 1 : middle + 1, middle, middle] = False
    return with_air(view, Goal(*around(cell, VANTAGE_RADIUS), marks))


def approach(view: View, cell: Cell, means: Means | None = None) -> Run[None]:
    """Comes within reach of a block, which is not dug or built over on the way."""
    means = means or means_of(view)
    for _ in range(3):
        if within_reach(view, cell) and view.world.body.supported:
            return
        yield from walk(
            view, vantage_goal(view, cell), replace(means, barred=(*means.barred, (cell, cell)))
        )
        yield from centre_on(view, standing_cell(view))
    if not within_reach(view, cell):
        raise Blocked("walk.not_in_reach", at=cell)


def beside(cell: Cell, radius: int, height: int) -> Goal:
    low, high = around(cell, radius)
    return Goal((low[0], cell[1] - height, low[2]), above((high[0], cell[1], high[2]), height))
