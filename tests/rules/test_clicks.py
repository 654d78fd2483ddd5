from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwright.core.game.stacks import Stack
from blockwright.core.rules import clicks
from blockwright.core.rules.clicks import DRAG, OUTSIDE, PICKUP, PICKUP_ALL, QUICK_MOVE, SWAP, THROW
from blockwright.core.rules.menus import LAYOUTS, Menu, room


def stack(text):
    return text and Stack(text.split()[-1], int(text.split()[0]))


def menu(kind, contents, cursor=None):
    return Menu(
        kind, tuple(stack(contents.get(at)) for at in range(LAYOUTS[kind].size)), stack(cursor)
    )


def shown(window, thrown=()):
    places = {**dict(enumerate(window.slots)), "cursor": window.cursor, "offhand": window.offhand}
    places |= {f"thrown {at}": each for at, each in enumerate(thrown)}
    return {at: f"{each.count} {each.name}" for at, each in places.items() if each}


def after(game, window, *presses):
    thrown = []
    for press in presses:
        window, lost = clicks.click(game, window, *press)
        thrown += lost
    return shown(window, thrown)


def drag(button, *slots):
    start, add, end = (button << 2 | stage for stage in range(3))
    return (OUTSIDE, start, DRAG), *((slot, add, DRAG) for slot in slots), (OUTSIDE, end, DRAG)


SCENES = {
    "right click takes the larger half": (
        "inventory",
        {9: "5 dirt"},
        None,
        [(9, 1, PICKUP)],
        {9: "2 dirt", "cursor": "3 dirt"},
    ),
    "left click tops up": (
        "inventory",
        {9: "60 dirt"},
        "9 dirt",
        [(9, 0, PICKUP)],
        {9: "64 dirt", "cursor": "5 dirt"},
    ),
    "unlike stacks trade": (
        "inventory",
        {9: "2 dirt"},
        "3 sand",
        [(9, 1, PICKUP)],
        {9: "3 sand", "cursor": "2 dirt"},
    ),
    "outside drops one": (
        "inventory",
        {},
        "3 sand",
        [(OUTSIDE, 1, PICKUP)],
        {"cursor": "2 sand", "thrown 0": "1 sand"},
    ),
    "the border drops nothing": (
        "inventory",
        {},
        "3 sand",
        [(-1, 0, PICKUP), (46, 0, PICKUP)],
        {"cursor": "3 sand"},
    ),
    "boots stay off the head": (
        "inventory",
        {},
        "1 iron_boots",
        [(5, 0, PICKUP)],
        {"cursor": "1 iron_boots"},
    ),
    "shift puts armour on": (
        "inventory",
        {9: "1 iron_boots"},
        None,
        [(9, 0, QUICK_MOVE)],
        {8: "1 iron_boots"},
    ),
    "shift wears one pumpkin": (
        "inventory",
        {9: "3 carved_pumpkin"},
        None,
        [(9, 0, QUICK_MOVE)],
        {5: "1 carved_pumpkin", 36: "2 carved_pumpkin"},
    ),
    "a result is taken whole": (
        "inventory",
        {1: "2 oak_log"},
        None,
        [(0, 1, PICKUP)],
        {0: "4 oak_planks", 1: "1 oak_log", "cursor": "4 oak_planks"},
    ),
    "a result that does not fit stays": (
        "inventory",
        {1: "1 oak_log"},
        "61 oak_planks",
        [(0, 0, PICKUP)],
        {0: "4 oak_planks", 1: "1 oak_log", "cursor": "61 oak_planks"},
    ),
    "shift crafts all, from the right": (
        "crafting",
        {5: "17 oak_log"},
        None,
        [(0, 0, QUICK_MOVE)],
        {45: "64 oak_planks", 44: "4 oak_planks"},
    ),
    "shift fills a table's grid": (
        "crafting",
        {10: "2 dirt"},
        None,
        [(10, 0, QUICK_MOVE)],
        {1: "2 dirt"},
    ),
    "a bottle stays in the grid": (
        "inventory",
        {1: "1 honey_bottle"},
        None,
        [(0, 0, PICKUP)],
        {1: "1 glass_bottle", "cursor": "3 sugar"},
    ),
    "a bottle with no room goes to the bag": (
        "inventory",
        {1: "2 honey_bottle"},
        None,
        [(0, 0, PICKUP)],
        {0: "3 sugar", 1: "1 honey_bottle", 36: "1 glass_bottle", "cursor": "3 sugar"},
    ),
    "shift sorts ore from fuel": (
        "furnace",
        {3: "8 raw_iron", 4: "1 coal", 5: "2 dirt"},
        None,
        [(at, 0, QUICK_MOVE) for at in (3, 4, 5)],
        {0: "8 raw_iron", 1: "1 coal", 30: "2 dirt"},
    ),
    "dirt is no fuel and no result": (
        "furnace",
        {},
        "1 dirt",
        [(1, 0, PICKUP), (2, 0, PICKUP)],
        {"cursor": "1 dirt"},
    ),
    "a chest empties from the right": (
        "generic_9x3",
        {0: "10 dirt", 27: "60 dirt"},
        None,
        [(0, 0, QUICK_MOVE)],
        {27: "64 dirt", 62: "6 dirt"},
    ),
    "a number key swaps": (
        "generic_9x3",
        {0: "1 dirt", 56: "2 sand"},
        None,
        [(0, 2, SWAP)],
        {0: "2 sand", 56: "1 dirt"},
    ),
    "the off hand swaps from a chest": (
        "generic_9x3",
        {0: "1 torch"},
        None,
        [(0, 40, SWAP)],
        {"offhand": "1 torch"},
    ),
    "throwing one, then all": (
        "inventory",
        {9: "5 dirt"},
        None,
        [(9, 0, THROW), (9, 1, THROW)],
        {"thrown 0": "1 dirt", "thrown 1": "4 dirt"},
    ),
    "a left drag shares out": (
        "inventory",
        {},
        "7 dirt",
        drag(0, 9, 10, 11),
        {9: "2 dirt", 10: "2 dirt", 11: "2 dirt", "cursor": "1 dirt"},
    ),
    "a right drag runs out": (
        "inventory",
        {},
        "2 dirt",
        drag(1, 9, 10, 11),
        {9: "1 dirt", 10: "1 dirt"},
    ),
    "a click cancels a drag": (
        "inventory",
        {},
        "2 dirt",
        [*drag(0, 9)[:2], (10, 0, PICKUP), (OUTSIDE, 2, DRAG)],
        {"cursor": "2 dirt"},
    ),
    "a double click spares full stacks": (
        "inventory",
        {9: "64 dirt", 10: "60 dirt"},
        "1 dirt",
        [(11, 0, PICKUP_ALL)],
        {9: "61 dirt", "cursor": "64 dirt"},
    ),
}


@pytest.mark.parametrize("scene", SCENES)
def test_clicks(game, scene):
    kind, contents, cursor, presses, expected = SCENES[scene]
    assert after(game, menu(kind, contents, cursor), *presses) == expected


def test_closing_returns_the_grid_and_drops_what_does_not_fit(game):
    full = dict.fromkeys(range(10, 46), "64 sand") | {12: "63 dirt"}
    outcome = clicks.closed(game, menu("crafting", full | {1: "3 dirt"}))
    assert shown(*outcome) == full | {12: "64 dirt", "thrown 0": "2 dirt"}


def test_cursed_armour_stays_on(game):
    curse = game.registries["enchantment"].index("binding_curse")
    boots = Stack("iron_boots", 1, {"enchantments": {"enchantments": [{"id": curse, "level": 1}]}})
    window = Menu("inventory", tuple(boots if at == 8 else None for at in range(46)))
    assert after(game, window, *((8, 0, mode) for mode in range(7))) == {8: "1 iron_boots"}


ITEMS = {
    "dirt": 64,
    "ender_pearl": 16,
    "iron_boots": 1,
    "shield": 1,
    "carved_pumpkin": 64,
    "beef": 64,
    "oak_log": 64,
}
stacks = st.sampled_from(sorted(ITEMS)).flatmap(
    lambda n: st.builds(Stack, st.just(n), st.integers(1, ITEMS[n]))
)


def wealth(window, thrown):
    real = window.slots[1:] if LAYOUTS[window.kind].side else window.slots
    total = Counter()
    for each in filter(None, (*real, window.cursor, window.offhand, *thrown)):
        total[each.name] += each.count
    # Planks go on to make buttons, plates, sticks and tables, so wood is not counted.
    return {name: count for name, count in total.items() if name in ITEMS and name != "oak_log"}


@settings(max_examples=60)
@given(st.data(), st.sampled_from(["inventory", "crafting", "furnace", "generic_9x1"]))
def test_no_run_of_clicks_makes_or_loses_an_item_or_overfills_a_slot(game, data, kind):
    size = LAYOUTS[kind].size
    places = st.one_of(st.integers(0, 11), st.integers(size - 10, size - 1))
    laid = data.draw(st.dictionaries(places, stacks, min_size=6))
    slots = (
        laid[at] if at in laid and laid[at].count <= room(game, kind, at, laid[at]) else None
        for at in range(size)
    )
    window, thrown = Menu(kind, tuple(slots), data.draw(stacks)), []
    before = wealth(window, ())
    press = st.tuples(
        places | st.just(OUTSIDE), st.sampled_from([0, 0, 1, 1, 2, 8, 40]), st.integers(0, 6)
    )
    drags = st.builds(
        lambda button, at: drag(button, *at), st.integers(0, 2), st.lists(places, max_size=4)
    )
    for gesture in data.draw(st.lists(st.tuples(press) | drags, min_size=10, max_size=30)):
        for each in gesture:
            window, lost = clicks.click(game, window, *each)
            thrown += lost
        assert wealth(window, thrown) == before
        for at, held in enumerate(window.slots):
            assert (
                held is None
                or (at == 0 and LAYOUTS[kind].side)
                or 0 < held.count <= room(game, kind, at, held)
            )
    window, lost = clicks.closed(game, window)
    assert wealth(window, [*thrown, *lost]) == before
