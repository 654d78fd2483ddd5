import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import msgpack
from pyrsistent import pmap

from blockwright.core.base.exchange import Received
from blockwright.core.base.notes import note
from blockwright.core.sandbox import truth
from blockwright.core.skills.skill import Act, Think, done, skill
from blockwright.core.steps.step import Step
from blockwright.core.wire import text
from blockwright.core.wire.codec import codec
from blockwright.journal.kit import Scene, SceneFailed
from blockwright.journal.privacy import input_without_chat
from blockwright.journal.recording import Folder
from blockwright.journal.replay import verify
from blockwright.journal.snapshots import save_snapshot
from blockwright.journal.values import Unreadable, flatten, rebuild


@pytest.mark.parametrize(("latency", "ticks"), [(0, 1), (50, 2), (100, 3), (120, 4), (500, 11)])
def test_an_answer_takes_the_round_trip_and_the_servers_tick(latency, ticks):
    scene = Scene.flat(latency_ms=latency)
    packets, sent, echoed = codec(scene.game, "play", "toClient"), [], []

    def going(frame):
        sent.extend([scene.ticks] * (b"ping!" in frame))
        return [frame]

    def coming(frame):
        echoed.extend([scene.ticks + 1] * (packets.name(frame) == "player_chat"))
        return [frame]

    scene.simulation.to_server, scene.simulation.to_agent = going, coming
    scene.submit({"skill": "chat", "text": "ping!"})
    scene.run(20)
    assert [echo - sent[0] for echo in echoed] == [ticks]


def test_a_command_reaches_the_agent_with_no_time_passing():
    scene = Scene.flat(latency_ms=300)
    before = scene.ticks
    scene.command("give @p diamond 2")
    assert scene.call("mc_bag").data["items"] == {"diamond": 2}
    assert scene.ticks == before


def test_the_agent_rejoins_after_a_kick():
    scene = Scene.flat()
    kick = codec(scene.game, "play", "toClient").encode(
        "kick_disconnect", {"reason": text.component("Go away")}
    )
    scene.simulation.inject([kick])
    scene.run(5)
    assert "Go away" in scene.driver.status()["text"]
    assert truth.online(scene.server) == []
    scene.join()
    assert truth.online(scene.server) == ["Wright"]


def test_a_long_computation_answers_after_the_ticks_it_says_it_took(tmp_path):
    class Ponder(Step):
        skill = "ponder"

    @skill(Ponder, {"en": {"skill.ponder": "Thinks.", "ponder.took": "{answer} in {took}."}})
    def ponder(step, view):
        began, thought = view.tick, Think(lambda: (42, 9))
        yield thought
        return done(note("ponder.took", answer=thought.answer, took=view.tick - began))

    with Scene.flat(skills=[ponder], data=tmp_path) as scene:
        assert "42 in 9." in scene.do({"skill": "ponder"}).text
    assert verify(Folder(tmp_path), [ponder]).divergence is None


def test_a_skill_whose_note_cannot_be_stored_blocks_only_its_step():
    class Odd(Step):
        skill = "odd"

    @skill(Odd, {"en": {"skill.odd": "Is odd.", "odd.thing": "{thing}"}})
    def odd(step, view):
        yield Act()
        return done(note("odd.thing", thing=object()))

    scene = Scene.flat(skills=[odd])
    assert scene.do({"skill": "odd"}).status == "blocked"
    assert scene.do({"skill": "wait", "seconds": 1}).status == "done"


@pytest.mark.parametrize("value", [10**30, "\ud800"], ids=["huge", "half a character"])
def test_arguments_that_cannot_be_stored_are_refused_before_anything_happens(value):
    scene = Scene.flat()
    reply = scene.call("mc_do", steps=[{"skill": "chat", "text": value}])
    assert (reply.error, scene.driver.state.mind.last_task) == ("BAD_REQUEST", 0)
    assert scene.do({"skill": "wait", "seconds": 1}).task == 1


def test_what_goes_wrong_in_a_scene_is_said():
    scene = Scene.flat()
    with pytest.raises(SceneFailed, match="/give @p unobtainium failed"):
        scene.command("give @p unobtainium")
    with pytest.raises(SceneFailed, match="mc_do was refused"):
        scene.do({"skill": "fly"})
    with pytest.raises(SceneFailed, match="After 20 ticks task #1 had not ended"):
        scene.do({"skill": "wait", "seconds": 60}, seconds=1)


@pytest.mark.parametrize("server_survives", [False, True])
def test_a_crash_loses_the_unsynced_walk_unless_the_server_survives(server_survives):
    scene = Scene.flat()
    task = scene.submit({"skill": "goto", "at": [20, 64, 0]})
    scene.run(15)
    scene.crash(server_survives=server_survives)
    assert (scene.position()[0] > 2) == server_survives
    assert scene.call("mc_queue", action="get", task=task).data["status"] == "paused"


def test_a_snapshot_keeps_blocks_bag_drops_and_opened_chests(tmp_path):
    scene = Scene.flat()
    scene.command("setblock 2 64 0 chest")
    scene.command("setblock -3 65 4 oak_stairs[facing=east]")
    scene.give({"cobblestone": 100, "iron_pickaxe": 1, "apple": 3})
    scene.do(
        {"skill": "stow", "item": "cobblestone", "count": 70}, {"skill": "toss", "item": "apple"}
    )
    scene.run(30)
    save_snapshot(scene.snapshot(radius=1), tmp_path / "camp")

    again = Scene.load(tmp_path / "camp")

    assert again.items() == {"cobblestone": 30, "iron_pickaxe": 1}
    assert (again.contents((2, 64, 0)), again.drops()) == ({"cobblestone": 70}, {"apple": 3})
    assert truth.properties(again.server, (-3, 65, 4))["facing"] == "east"
    assert again.do({"skill": "take", "item": "cobblestone", "count": 70}).status == "done"


def test_a_players_chat_is_left_out_even_if_its_packet_is_cut_short():
    scene, frames = Scene.flat(), []
    scene.simulation.to_agent = lambda frame: frames.append(frame) or [frame]
    scene.do({"skill": "chat", "text": "a secret"})
    scene.run(3)
    (said,) = [frame for frame in frames if b"a secret" in frame]

    whole, cut = input_without_chat(scene.game, Received((said, said[:-1])), "Other").frames

    fields = codec(scene.game, "play", "toClient").decode(whole)[1]
    assert (fields["plainMessage"], cut) == ("(chat left out)", said[:1])


SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.text() | st.binary()


@settings(max_examples=40)
@given(
    st.recursive(
        SCALARS | st.floats(allow_nan=False),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.lists(inner, max_size=3).map(tuple)
            | st.dictionaries(st.tuples(SCALARS), inner, max_size=3)
            | st.dictionaries(st.integers(0, 9), inner, max_size=1).map(pmap)
            | inner.map(lambda value: note("key", value=value))
        ),
        max_leaves=8,
    )
)
def test_stored_state_comes_back_with_the_same_types(value):
    assert repr(rebuild(msgpack.decode(msgpack.encode(flatten(value, {}))), {})) == repr(value)


@pytest.mark.parametrize("place", [("builtins", "dict"), ("builtins", "len"), ("absent", "Thing")])
def test_stored_state_can_name_nothing_but_records(place):
    with pytest.raises(Unreadable):
        rebuild(["record", *place, {}], {})
