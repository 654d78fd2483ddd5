import pytest

from blockwright.core.game.stacks import Stack
from blockwright.core.sandbox import truth
from blockwright.core.sandbox.server import Closed

CELL = (2, 64, 0)
RIGHT, SHIFT = 1, 1


def contents(stage, cell=CELL):
    return truth.contents(stage.server, cell)


@pytest.fixture
def state(stage, ada):
    """Ada holds eight dirt, and this is the state id of window 0."""
    stage.command("give Ada dirt 8")
    found = ada.heard("set_slot")[-1]["stateId"]
    ada.inbox.clear()
    return found


def test_a_correctly_predicted_click_gets_no_reply(stage, ada, state):
    ada.click(36, state=state, claims={36: None}, cursor=Stack("dirt", 8))
    stage.tick()
    assert (ada.inbox, ada.truth("unstowed")) == ([], {"dirt": 8})


def test_a_wrong_prediction_gets_only_the_differences(ada, state):
    ada.click(36, state=state, claims={36: None, 9: Stack("diamond")})
    assert [(p["windowId"], p["slot"], p["item"]) for p in ada.heard("set_slot")] == [
        (0, 9, None),
        (255, -1, Stack("dirt", 8)),
    ]


def test_a_stale_click_is_carried_out_and_the_window_resent(ada, state):
    ada.click(36, state=state - 1)
    ((name, window),) = ada.inbox
    assert (name, window["stateId"], window["carriedItem"]) == (
        "window_items",
        state + 1,
        Stack("dirt", 8),
    )


@pytest.mark.parametrize(("window", "slot"), [(1, 36), (0, 46)])
def test_a_wrong_window_or_slot_gets_silence(ada, state, window, slot):
    ada.window = window
    ada.click(slot)
    assert (ada.inbox, ada.truth("items")) == ([], {"dirt": 8})


def test_a_click_outside_throws_the_cursor(stage, ada, state):
    ada.click(36)
    ada.click(-999)
    assert stage.drops() == {"dirt": 8}


def test_planks_in_the_small_grid(stage, ada):
    stage.command("give Ada birch_log 3")
    ada.click(36)
    ada.click(1)
    assert ada.heard("set_slot")[-1]["item"] == Stack("birch_planks", 4)
    ada.click(0, mode=SHIFT)
    assert (ada.truth("items"), ada.truth("unstowed")) == ({"birch_planks": 12}, {})


def test_a_pickaxe_at_a_table_and_closing_returns_the_rest(stage, ada):
    stage.command("setblock 2 64 0 crafting_table", "give Ada cobblestone 5", "give Ada stick 2")
    ada.use(CELL)
    for source, cells in ((38, (5, 8)), (37, (1, 2, 3, 3))):
        ada.click(source)
        for cell in cells:
            ada.click(cell, RIGHT)
    ada.click(0, mode=SHIFT)
    assert ada.truth("unstowed") == {"cobblestone": 2}
    ada.close_window()
    assert ada.truth("items") == {"stone_pickaxe": 1, "cobblestone": 2}


def test_leaving_drops_the_cursor(stage, ada, state):
    ada.click(36)
    stage.receive(Closed(ada.connection))
    assert (ada.truth("items"), stage.drops()) == ({}, {"dirt": 8})


@pytest.mark.parametrize("block", ["chest", "barrel"])
def test_two_players_share_a_container_and_it_spills_when_broken(stage, ada, block):
    bo = stage.join("Bo")
    stage.command(f"setblock 2 64 0 {block}", "give Ada dirt 50")
    ada.use(CELL)
    bo.use(CELL)
    ada.click(54, mode=SHIFT)
    stage.tick()
    assert (bo.heard("set_slot")[0]["slot"], contents(stage)) == (0, {"dirt": 50})
    ada.close_window()
    ada.dig(CELL, 75)
    assert stage.drops() == {"dirt": 50, block: 1}
    stage.tick()
    assert bo.heard("close_window") == [{"windowId": 1}]


def test_two_placed_chests_are_one_window_until_one_goes(stage, ada):
    stage.command("give Ada chest 2")
    ada.use((0, 63, 2))
    ada.use((1, 63, 2))
    assert [stage.properties(x, 64, 2)["type"] for x in (0, 1)] == ["left", "right"]
    stage.command("item replace block 0 64 2 container.0 with coal")
    for x in (0, 1):
        ada.use((x, 64, 2))
        assert ada.heard("open_window")[-1]["inventoryType"] == 5
        assert ada.heard("window_items")[-1]["items"].index(Stack("coal")) == 27
    stage.command("setblock 1 64 2 air")
    assert (stage.properties(0, 64, 2)["type"], ada.truth("open_window")) == ("single", None)


@pytest.mark.parametrize(("lid", "window"), [("stone", None), ("glass", "generic_9x3")])
def test_a_solid_block_keeps_a_chest_shut(stage, ada, lid, window):
    stage.command("setblock 2 64 0 chest", f"setblock 2 65 0 {lid}")
    ada.use(CELL)
    assert ada.truth("open_window") == window


def test_walking_off_closes_a_window(stage, ada):
    stage.command("setblock 2 64 0 chest")
    ada.use(CELL)
    ada.move(-6.0, 64.0, 0.5)
    assert ada.truth("open_window") == "generic_9x3"
    ada.move(-7.0, 64.0, 0.5)
    assert ada.heard("close_window") == [{"windowId": 1}]


def load(stage, ada, block, source, fuel):
    stage.command(f"setblock 2 64 0 {block}", f"give Ada {source}", f"give Ada {fuel}")
    ada.use(CELL)
    ada.click(30, mode=SHIFT)
    ada.click(31, mode=SHIFT)


@pytest.mark.parametrize(
    ("block", "source", "result", "ticks"),
    [
        ("furnace", "raw_iron", "iron_ingot", 200),
        ("blast_furnace", "raw_iron", "iron_ingot", 100),
        ("smoker", "beef", "cooked_beef", 100),
    ],
)
def test_one_coal_cooks_eight_with_the_window_closed(stage, ada, block, source, result, ticks):
    load(stage, ada, block, f"{source} 9", "coal")
    ada.close_window()
    stage.tick(ticks - 1)
    assert (contents(stage), stage.properties(*CELL)["lit"]) == ({source: 9}, "true")
    stage.tick()
    assert contents(stage) == {source: 8, result: 1}
    stage.tick(7 * ticks + 1)
    assert (contents(stage), stage.properties(*CELL)["lit"]) == ({source: 1, result: 8}, "false")


def test_an_open_furnace_shows_its_bars(stage, ada):
    load(stage, ada, "furnace", "raw_iron", "stick")
    stage.tick(10)
    bars = {bar["property"]: bar["value"] for bar in ada.heard("craft_progress_bar")}
    assert bars == {0: 91, 1: 100, 2: 10, 3: 200}
    stage.tick(200)
    assert contents(stage) == {"raw_iron": 1}


def test_a_furnace_far_from_everyone_waits(stage, ada):
    stage.command("setblock 500 64 0 furnace{Items:[{id:sand},{id:coal,Slot:1b}]}")
    stage.tick(210)
    assert contents(stage, (500, 64, 0)) == {"sand": 1, "coal": 1}
    stage.command("tp Ada 490 64 0")
    stage.tick(200)
    assert contents(stage, (500, 64, 0)) == {"glass": 1}


def test_armour_goes_on_by_a_click_or_by_use(stage, ada):
    stage.command("give Ada iron_boots", "give Ada iron_helmet")
    ada.click(37, mode=SHIFT)
    ada.send("use_item", hand=0, sequence=1)
    assert ada.truth("slots")[5:9] == (Stack("iron_helmet"), None, None, Stack("iron_boots"))


def test_only_creative_players_make_items(stage, ada):
    ada.send("set_creative_slot", slot=36, item=Stack("diamond"))
    assert ada.truth("items") == {}
    stage.command("gamemode creative Ada")
    ada.send("set_creative_slot", slot=36, item=Stack("diamond"))
    assert ada.truth("items") == {"diamond": 1}
