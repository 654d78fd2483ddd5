"""craft. The grid is filled by clicks, and the server says what it makes."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from blockwright.core.base.facts import Attempt
from blockwright.core.base.notes import Note, note
from blockwright.core.game.naming import items_named
from blockwright.core.game.records import Recipe
from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.rules.crafting import fits, recipes_for
from blockwright.core.skills.clicking import click, close, deal, own_slots, quick_move, room_for
from blockwright.core.skills.skill import (
    Again,
    Blocked,
    Commit,
    Run,
    Settle,
    Unit,
    Verdict,
    View,
    done,
    fell_short,
    skill,
)
from blockwright.core.skills.stations import known_stations, open_window, station
from blockwright.core.steps.items import Craft
from blockwright.core.world.bag import GRID, Slots

_TABLE = ("crafting_table",)
_RESULT = 0
_MISSES = 2


class Bench(Struct, frozen=True):
    table: Cell | None = None
    misses: int = 0


def _allot(
    game: Game, recipe: Recipe, carried: dict[str, int], times: int
) -> tuple[dict[int, str], list[int]]:
    """An item for each cell, `times` deep; and the cells that could not be given one."""
    left, chosen, lacking = dict(carried), {}, []
    for index in sorted(range(len(recipe.cells)), key=lambda i: len(recipe.cells[i])):
        enough = [
            i for i in recipe.cells[index] if min(left.get(i, 0), game.stack_size(i)) >= times
        ]
        if enough:
            chosen[index] = item = max(enough, key=left.__getitem__)
            left[item] -= times
        elif recipe.cells[index]:
            lacking.append(index)
    return chosen, lacking


def _family(game: Game, items: tuple[str, ...]) -> str:
    """One name for a cell's choices: the item, the tag that lists them, or else the first."""
    tags = (f"#{tag}" for tag, members in game.item_tags.items() if members == frozenset(items))
    return items[0] if len(items) == 1 else min(tags, default=items[0])


def _shortfall(view: View, recipes: tuple[Recipe, ...], wanted: int) -> Note:
    """What the nearest recipe still needs, for all that is wanted."""
    options = []
    for recipe in recipes:
        left, lacking = dict(view.world.bag.counts()), Counter[str]()
        for items, cells in sorted(
            Counter(filter(None, recipe.cells)).items(), key=lambda at: len(at[0])
        ):
            needed = cells * -(-wanted // recipe.count)
            for item in items:
                used = min(needed, left.get(item, 0))
                needed, left[item] = needed - used, left.get(item, 0) - used
            lacking[_family(view.game, items)] += needed
        options.append(+lacking)
    best = min(
        options, key=lambda lacking: (lacking.total(), not any("#" in name for name in lacking))
    )
    return note("craft.lacking", items=dict(best))


def _recipes(step: Craft, game: Game) -> tuple[Recipe, ...]:
    if step.item:
        return recipes_for(game, step.item)
    rows = step.grid or ()
    width = max(map(len, rows))
    names = (name for row in rows for name in (*row, *("air",) * (width - len(row))))
    return (Recipe("", 1, width, tuple(() if n == "air" else items_named(game, n) for n in names)),)


def _batch(
    view: View, recipes: tuple[Recipe, ...], wanted: int
) -> tuple[Recipe, dict[int, str], int] | None:
    carried = view.world.bag.counts()
    for recipe in sorted(recipes, key=lambda recipe: not fits(recipe, 2)):
        room = sum(room_for(view, Stack(recipe.result)).values()) // recipe.count
        most = min(-(-wanted // recipe.count), max(room, 1), 64) if recipe.result else 1
        for times in range(most, 0, -1):
            chosen, lacking = _allot(view.game, recipe, carried, times)
            if chosen and not lacking:
                return recipe, chosen, times
    return None


def _bench(view: View) -> Slots:
    """The result slot, then the grid."""
    return own_slots(view) if view.world.window else view.world.bag.slots[: GRID.stop]


def _empty_grid(view: View) -> Run[None]:
    if filled := [slot for slot, stack in enumerate(_bench(view)) if stack and slot != _RESULT]:
        yield from click(view, [quick_move(slot) for slot in filled])


def _make(view: View, recipe: Recipe, chosen: dict[int, str], times: int) -> Run[Note | None]:
    """One filling of the grid. Gives the reason if nothing could be taken."""
    yield from _empty_grid(view)
    side = 3 if view.world.window else 2
    width, clicks = recipe.width or side, []
    for item in dict.fromkeys(chosen.values()):
        slots = [
            1 + index // width * side + index % width for index in chosen if chosen[index] == item
        ]
        clicks += deal(view, item, [(slot, times) for slot in slots], {})
    yield from click(view, clicks)
    result, trouble = _bench(view)[_RESULT], None
    if result is None or (recipe.result and result.name != recipe.result):
        trouble = note("craft.not_offered")
    elif sum(room_for(view, result).values()) < result.count * times:
        trouble = note("bag.full")
    else:
        yield Commit(Attempt("made", result.name))
        yield from click(view, [quick_move(_RESULT)])
        yield Settle()
    yield from _empty_grid(view)
    return trouble


def _made(view: View) -> dict[str, int]:
    return view.tally.deeds.get("made", {})


def _ended(step: Craft, view: View, table: Cell | None, cause: Note | None = None) -> Verdict:
    made = _made(view)
    report = [note("craft.made", items=made)] if made else []
    if table:
        own = _TABLE[0] in view.tally.deeds.get("placed", {})
        report.append(note("station.placed" if own else "station.used", block=_TABLE[0], at=table))
    if cause is None:
        return done(*report)
    short = note("collect.short", got=sum(made.values()), wanted=step.count)
    return fell_short(len(made), cause, short, *report)


@skill(Craft)
def craft(step: Craft, view: View) -> Unit:
    bench, before = view.progress(Bench), sum(_made(view).values())
    if before >= step.count:
        return _ended(step, view, bench.table)
    recipes = _recipes(step, view.game)
    if not recipes:
        raise Blocked("craft.no_recipe", item=step.item)
    batch = _batch(view, recipes, step.count - before)
    if batch is None:
        return _ended(step, view, bench.table, _shortfall(view, recipes, step.count - before))
    if not fits(batch[0], 2):
        table = yield from station(view, _TABLE, known_stations(view, _TABLE))
        bench = replace(bench, table=table)
        yield Commit(progress=bench)
        yield from open_window(view, table)
        # The walk there may have used up or picked up an ingredient.
        batch = _batch(view, recipes, step.count - before)
    trouble = (yield from _make(view, *batch)) if batch else None
    yield from close(view)
    if sum(_made(view).values()) > before:
        return Again(replace(bench, misses=0))
    if bench.misses < _MISSES:
        return Again(replace(bench, misses=bench.misses + 1))
    return _ended(step, view, bench.table, trouble or note("craft.not_given"))


SKILLS = (craft,)
