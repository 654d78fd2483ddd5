import numpy as np
import pytest

from blockwright.core.game import flags
from blockwright.core.game.stacks import Stack
from blockwright.journal.game_files import DATA, load_game
from blockwright.shell.tablegen.build import build
from blockwright.shell.tablegen.patterns import select
from blockwright.shell.tablegen.source import Source
from tests.outside import PEERS, node


def test_the_shipped_tables_are_what_the_generator_makes():
    node()
    fresh = build(Source(PEERS / "node_modules" / "minecraft-data", "1.20.6"))
    with np.load(DATA / "1.20.6.npz") as shipped:
        assert sorted(shipped) == sorted(fresh)
        assert [name for name in fresh if not np.array_equal(shipped[name], fresh[name])] == []


def test_patterns_pick_in_order_and_take_back():
    names = ["oak_log", "oak_wood", "birch_log", "stone"]
    assert select("stone {birch,oak}_log", names, {}) == ("stone", "birch_log", "oak_log")
    assert select("#oak *_log !oak_log", names, {"oak": ["oak_wood"]}) == ("oak_wood", "birch_log")


def test_an_unsupported_version_is_refused_with_the_supported_ones():
    with pytest.raises(ValueError, match=r"1\.8 is not supported\. Supported: 1\.20\.6"):
        load_game("1.8")


@pytest.mark.parametrize("state", [40_000, flags.UNKNOWN, flags.UNLOADED])
def test_an_id_that_the_game_lacks_is_unbreakable_rock(game, state):
    assert (game.name(state), game.block(state).hardness) == ("unknown", -1)
    assert game.has(state, flags.FULL)
    assert game.shape(state).tolist() == [[0, 0, 0, 1, 1, 1]]


def test_a_wrong_property_or_value_is_refused(game):
    with pytest.raises(KeyError, match="colour"):
        game.state("furnace", colour="red")
    with pytest.raises(ValueError):
        game.state("furnace", facing="up")


def test_light_follows_the_state(game):
    assert [game.glow_of[game.state("furnace", lit=lit)] for lit in ("false", "true")] == [0, 13]
    assert game.glow_of[game.state("torch")] == 14
    assert game.glow_of[game.state("candle", lit="true", candles="3")] == 9


def test_translations_cover_chat_and_deaths(game):
    assert game.translations["chat.type.text"] == "<%s> %s"
    assert game.translations["death.attack.lava"] == "%1$s tried to swim in lava"


def test_stacks_merge_only_with_the_same_components():
    assert Stack("dirt", 3).stacks_with(Stack("dirt", 60))
    assert not Stack("bow").stacks_with(Stack("bow", 1, {"damage": 4}))
    assert Stack("dirt", 3).resized(0) is None
