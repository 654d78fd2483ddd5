"""A bad packet costs only itself, and a server may start configuration again at any time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blockwright.core.base.exchange import Received, Ticked
from blockwright.core.driver import Driver
from blockwright.core.game.stacks import Stack
from blockwright.core.sandbox import truth
from blockwright.core.wire import nbt
from blockwright.core.wire.codec import codec
from blockwright.core.wire.varints import varint
from blockwright.core.world.fold import WANTED
from blockwright.journal.kit import Scene
from tests.contract.play import (
    NO_UUID,
    Stranger,
    commands,
    goto,
    inject,
    look,
    packet_name,
    say,
    settled,
    status,
    to_client,
    wait,
    warnings,
)

TAKE = {"skill": "take", "at": [2, 64, 0], "all": True}


def slot_with_unknown_component(scene, window):
    fields = {"windowId": window, "stateId": 1, "slot": 36, "item": Stack("stick")}
    # A plain stack ends with its counts of added and removed components.
    return to_client(scene, "set_slot", **fields)[:-2] + b"\x01\x00" + varint(9999) + b"\x07"


@pytest.mark.parametrize("damage", ["truncated", "unknown component"])
def test_an_unreadable_chest_is_never_taken_for_empty(lagged, damage):
    commands(lagged, "setblock 2 64 0 chest", "item replace block 2 64 0 container.0 with coal 3")

    def spoil(frame):
        if packet_name(lagged, frame) != "window_items" or frame[1] == 0:
            return [frame]
        if damage == "truncated":
            return [frame[:-9]]
        return [frame, slot_with_unknown_component(lagged, frame[1])]

    lagged.simulation.to_agent = spoil
    receipt = lagged.do(TAKE)
    assert receipt.status == "blocked" and "it may not be empty" in receipt.text
    assert len(warnings(lagged)) == 1 and "last held" not in look(lagged)
    lagged.simulation.to_agent = None
    assert lagged.do(TAKE).status == "done"
    assert lagged.items() == {"coal": 3} and lagged.violations() == []


def test_an_unreadable_slot_makes_the_bag_unknown_until_it_has_been_listed_again(lagged):
    lagged.give({"dirt": 5})
    lagged.simulation.feed(Received((slot_with_unknown_component(lagged, 0),)))
    assert lagged.call("mc_check", checks=[{"inv": {"dirt": 0}}]).data["holds"] is None
    lagged.run(10)
    assert lagged.call("mc_bag").data["items"] == {"dirt": 5}
    assert len(warnings(lagged)) == 1 and lagged.violations() == []


def test_the_packets_around_a_truncated_one_still_count(scene):
    health = to_client(scene, "update_health", health=17.0, food=11, foodSaturation=0.0)
    block = to_client(scene, "block_change", location=(2, 64, 0), type=scene.game.state("tnt"))
    inject(scene, block, health[:3], health)
    assert "Health 17/20, food 11/20" in look(scene) and "tnt" in look(scene)
    [warning] = warnings(scene)
    assert warning.startswith("Skipped a bad update_health packet")


@pytest.fixture(scope="module")
def traffic():
    """A scene in mid-task, and one frame of each kind that its server has sent."""
    scene, frames = Scene.flat(), {}

    def record(frame):
        if scene.driver.state.link.phase == "play":
            frames[packet_name(scene, frame)] = frame
        return [frame]

    scene.simulation.to_agent = record
    scene.simulation.disconnect()
    scene.join()
    Stranger(scene).say("hello")
    commands(scene, "setblock 2 64 0 chest", "setblock 1 64 2 oak_sign", "say hi", "kill Wright")
    scene.join()
    commands(scene, "effect give Wright speed", "fill 5 64 5 6 64 6 dirt", "weather thunder")
    commands(
        scene,
        'summon item 3 66 3 {Item:{id:"egg"}}',
        "item replace block 2 64 0 container.0 with coal",
    )
    scene.do(TAKE)
    scene.submit(goto(20, 64, 0))
    scene.run(30)
    kinds = [frames[name] for name in sorted(WANTED & frames.keys())]
    assert len(kinds) > 20
    return scene, kinds


@settings(max_examples=400)
@given(st.data())
def test_no_damaged_packet_raises_or_ends_the_connection(traffic, data):
    scene, frames = traffic
    frame = bytearray(data.draw(st.sampled_from(frames)))
    for at, byte in data.draw(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 255)))):
        frame[1 + at % (len(frame) - 1)] = byte
    frame = frame[: data.draw(st.none() | st.integers(0, len(frame)))]
    driver = Driver(scene.game, scene.driver.state)
    outputs = [driver.feed(Ticked((bytes(frame),) * (tick == 0), 0)) for tick in range(21)]
    assert not any(output.hang_up for output in outputs)
    raised = [line for output in outputs for line in output.log if "trace" in line.note.values]
    assert raised == []


def reconfiguration(scene, min_y, height):
    """What a proxy sends between its request to start again and the end of configuration."""

    def frame(packet, **fields):
        return to_client(scene, packet, "configuration", **fields)

    kind = {"key": "minecraft:overworld", "value": nbt.dump({"min_y": min_y, "height": height})}
    pack = {"url": "http://127.0.0.1:1/pack.zip", "hash": "", "forced": True, "promptMessage": None}
    return (
        frame("select_known_packs", packs=[]),
        frame("registry_data", id="minecraft:dimension_type", entries=[kind]),
        frame("add_resource_pack", uuid=NO_UUID, **pack),
        frame("finish_configuration"),
    )


def test_configuration_may_start_again_in_mid_task_and_every_request_is_answered(traffic):
    scene, frames = traffic
    login = next(frame for frame in frames if packet_name(scene, frame) == "login")
    driver, answers = (
        Driver(scene.game, scene.driver.state),
        codec(scene.game, "configuration", "toServer"),
    )
    task = driver.state.mind.running.id
    for min_y, height in ((0, 256), (-64, 384), (-16, 64)):
        asked = driver.feed(Ticked((to_client(scene, "start_configuration"),), 0)).frames
        assert [packet_name(scene, f, "toServer") for f in asked] == ["configuration_acknowledged"]
        assert driver.feed(Ticked((), 0)).frames == [] and driver.state.world is None
        sent = driver.feed(Ticked(reconfiguration(scene, min_y, height), 0)).frames
        assert [answers.decode(frame)[0] for frame in sent] == [
            "select_known_packs",
            "resource_pack_receive",
            "resource_pack_receive",
            "finish_configuration",
        ]
        driver.feed(Ticked((login,), 0))
        world = driver.state.world
        assert (world.terrain.min_y, world.terrain.height) == (min_y, height)
        assert not world.terrain.columns and not world.entities
    ended = driver.state.mind.tasks[task]
    assert (ended.status, ended.cause.key) == ("cancelled", "cause.switched")
    assert ended.outcomes[-1].status == "interrupted"


def test_a_change_of_dimension_cancels_all_that_was_meant_for_the_old_one(traffic):
    scene = settled(Scene.flat())
    play = codec(scene.game, "play", "toClient")
    respawn = next(play.decode(f)[1] for f in traffic[1] if play.name(f) == "respawn")
    respawn["worldState"]["name"] = "minecraft:the_nether"
    tasks = [scene.submit(wait(60), goto(5, 64, 0), queue="append") for _ in range(2)]
    inject(scene, play.encode("respawn", respawn))
    assert [scene.driver.state.mind.status_of(task) for task in tasks] == ["cancelled"] * 2
    assert "you are now in the_nether" in say(scene, "mc_queue", task=1)


def test_a_kick_cancels_the_task_and_its_reason_is_quoted(scene):
    task = scene.submit(wait(60))
    scene.command("kick Wright Too slow")
    assert 'ended the connection: "Too slow"' in say(scene, "mc_wait")
    scene.join()
    assert status(scene, task) == "cancelled" and truth.online(scene.server) == ["Wright"]
