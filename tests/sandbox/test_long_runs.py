"""Many random steps, against rules that must hold after each."""

import random
from collections import Counter

import pytest

from blockwright.core.physics.motion import Controls, advance
from blockwright.core.sandbox import server as sandbox
from blockwright.core.sandbox import truth
from blockwright.core.sandbox.land.source import standing_place
from blockwright.core.sandbox.saving import changes, restore
from blockwright.core.sandbox.server import Options, Sent
from blockwright.core.world.body import Body
from tests.sandbox.scripted import Stage


def test_an_honest_body_is_never_corrected_on_natural_land(game):
    stage = Stage(sandbox.new_server(game, Options(seed=3, view_distance=2)))
    ada, luck = stage.join(), random.Random(1)
    stage.command("effect give Ada resistance infinite 4")
    body, visited = Body(ada.truth("position")), set()
    for tick in range(1200):
        place = tick % 150 == 149 and standing_place(
            game, stage.server.land.column(tick // 16, 0), (tick, 8)
        )
        if place:
            stage.command("tp Ada {} {} {}".format(*place))
            body = Body(ada.truth("position"))
        if tick % 30 == 0:
            keys = Controls(1.0, jump=luck.random() < 0.7, yaw=luck.uniform(-180, 180))
        body = advance(game, stage.server.terrain, body, keys)
        ada.move(*body.position, body.on_ground)
        visited.add(body.cell)
    assert (truth.incidents(stage.server), ada.truth("position")) == ([], body.position)
    assert len(visited) > 100


@pytest.mark.parametrize("block", ["chest", "furnace", "crafting_table", "stone"])
def test_random_clicks_make_and_lose_nothing_and_the_client_can_follow(stage, ada, block):
    stock = {"flint": 100, "ender_pearl": 20, "iron_helmet": 1, "stick": 30}
    stage.command(f"setblock 2 64 0 {block}", *(f"give Ada {k} {n}" for k, n in stock.items()))
    ada.use((2, 64, 0))
    ada.click(-1)
    shown, luck = ada.heard("window_items")[-1], random.Random(block)
    for _ in range(300):
        ada.inbox.clear()
        slot, mode = luck.randrange(len(shown["items"])), luck.choice([0, 0, 0, 1, 2, 4, 6])
        ada.click(
            slot, luck.randrange(2), mode, state=shown["stateId"], cursor=shown["carriedItem"]
        )
        for update in ada.heard("set_slot"):
            shown["stateId"] = update["stateId"]
            if update["slot"] < 0:
                shown["carriedItem"] = update["item"]
            else:
                shown["items"][update["slot"]] = update["item"]
        assert not ada.heard("window_items")
    ada.click(-1)
    assert ada.heard("window_items")[0]["items"] == shown["items"]
    places = ada.truth("items"), ada.truth("unstowed"), truth.contents(stage.server, (2, 64, 0))
    assert sum(map(Counter, places), Counter(stage.drops())) == stock


def test_a_damaged_packet_costs_at_most_its_own_connection(game, stage, ada):
    stage.join("Bo")
    stage.command("give Ada oak_sign 9", "setblock 1 64 1 chest")
    frames, receive = [], stage.receive
    stage.receive = lambda *sent: frames.extend(each.frame for each in sent) or receive(*sent)
    start = stage.server
    ada.use((2, 63, 0))
    ada.use((1, 64, 1))
    ada.window = 0
    ada.click(36, claims={36: ada.truth("slots")[36]})
    ada.dig_packet(0, (1, 63, 0))
    ada.say("hello")
    ada.send("position_look", x=0.6, y=64.0, z=0.5, yaw=1.0, pitch=2.0, onGround=True)
    luck = random.Random(5)
    for _ in range(3000):
        frame = bytearray(luck.choice(frames))
        for _ in range(luck.randint(1, 3)):
            frame[luck.randrange(len(frame))] = luck.choice([0, 1, 127, 255, luck.randrange(256)])
        server, _ = sandbox.receive(start, [Sent(ada.connection, bytes(frame))])
        server, _ = sandbox.tick(server)
        assert "Bo" in server.players
    assert truth.items(restore(game, [changes(None, server)]), "Bo") == {}
