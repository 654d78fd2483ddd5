import json

import pytest

from blockwright.core.sandbox import server as sandbox
from blockwright.core.sandbox import truth
from blockwright.core.sandbox.registries import BLOCK_ENTITIES, EFFECTS, FLUID_TAGS
from blockwright.core.sandbox.server import Closed, Options, Sent
from blockwright.core.wire import nbt
from blockwright.core.wire.columns import read_column
from tests.outside import real_data
from tests.sandbox.scripted import NO_UUID, Stage


def refusal(client):
    assert client.closed
    return json.loads(client.heard("disconnect")[0]["reason"])


def test_status_lists_players_and_echoes_the_ping(stage, ada):
    asker = stage.connect(intent=1)
    asker.send("ping_start")
    asker.send("ping", time=77)
    status = json.loads(asker.heard("server_info")[0]["response"])
    assert status["version"] == {"name": "1.20.6", "protocol": 766}
    assert [player["name"] for player in status["players"]["sample"]] == ["Ada"]
    assert asker.heard("ping") == [{"time": 77}]
    assert asker.closed


def test_login_comes_in_vanillas_order_with_an_offline_uuid(stage):
    greeting = stage.join("Notch").greeting
    assert list(dict(greeting))[:9] == [
        *("compress", "success", "custom_payload", "feature_flags", "select_known_packs"),
        *("registry_data", "tags", "finish_configuration", "login"),
    ]
    assert dict(greeting)["success"]["uuid"] == "b50ad385-829d-3141-a216-7e7d7539ba7f"
    # The first eight bytes of the SHA-256 of eight zero bytes, af5570f5a1810b7a, little-endian.
    assert dict(greeting)["login"]["worldState"]["hashedSeed"] == 0x7A0B81A1F57055AF
    assert truth.position(stage.server, "Notch") == (0.5, 64.0, 0.5)


@pytest.mark.parametrize(
    ("protocol", "key"), [(767, "incompatible"), (765, "incompatible"), (47, "outdated_client")]
)
def test_another_version_is_told_ours(stage, protocol, key):
    reason = refusal(stage.connect(protocol=protocol))
    assert reason == {"translate": f"multiplayer.disconnect.{key}", "with": ["1.20.6"]}


@pytest.mark.parametrize("name", ["", "a" * 17, "two words", "名字"])
def test_a_bad_name_is_refused(stage, name):
    client = stage.connect()
    client.send("login_start", username=name, playerUUID=NO_UUID)
    assert "1 to 16" in refusal(client)["with"][0]


def test_a_full_server_refuses():
    stage = Stage(max_players=1)
    stage.join("Ada")
    client = stage.connect()
    client.send("login_start", username="Bo", playerUUID=NO_UUID)
    assert refusal(client) == {"translate": "multiplayer.disconnect.server_full"}


def test_a_login_has_600_ticks(stage):
    client = stage.connect()
    stage.tick(600)
    assert not client.closed
    stage.tick()
    assert refusal(client) == {"translate": "multiplayer.disconnect.slow_login"}


def test_a_second_login_replaces_the_first_and_keeps_the_bag(stage, ada):
    stage.command("give Ada dirt 5")
    again = stage.join("Ada")
    assert ada.kicked == "multiplayer.disconnect.duplicate_login"
    assert dict(again.greeting)["window_items"]["items"][36].count == 5


def test_only_the_exact_known_packs_omit_registry_data(stage):
    core = {"namespace": "minecraft", "id": "core", "version": "1.20.6"}

    def has_data(packs):
        registries = stage.configure(packs=packs).heard("registry_data")
        return {entry["value"] is not None for each in registries for entry in each["entries"]}

    assert has_data([core]) == {False}
    assert has_data([]) == has_data([core | {"version": "1.21"}]) == {True}


def test_an_unanswered_keep_alive_is_a_kick_at_the_next(stage, ada):
    bo = stage.join("Bo")
    ada.ignored.add("keep_alive")
    stage.tick(595)
    assert len(ada.heard("keep_alive")) == 1
    assert not ada.closed
    stage.tick(10)
    assert ada.kicked == "disconnect.timeout"
    assert not bo.closed


@pytest.mark.parametrize(
    "damage", [lambda f: f + b"\0", lambda f: f[:-1], lambda _: b"\x7f", lambda _: b""]
)
def test_a_malformed_packet_is_a_kick(stage, ada, damage):
    stage.receive(Sent(ada.connection, damage(ada.frame("flying", onGround=True))))
    assert ada.kicked == "disconnect.genericReason"


def test_statistics_come_after_the_answers_to_earlier_packets(stage, ada):
    ada.click(-1)
    ada.send("client_command", actionId="request_stats")
    assert ada.names() == ["window_items", "statistics"]


def test_chunks_wait_for_the_first_batch_to_be_answered(stage):
    client = stage.configure()
    client.ignored.add("chunk_batch_finished")
    client.send("finish_configuration")
    stage.tick(20)
    assert client.heard("chunk_batch_finished") == [{"batchSize": 9}]
    client.send("chunk_batch_received", chunksPerTick=2.0)
    stage.tick(20)
    assert client.heard("chunk_batch_finished")[1:] == [{"batchSize": 2}] * 10


def test_the_view_follows_a_teleport_and_what_is_left_behind_is_unloaded(stage, ada):
    stage.command("setblock 0 64 0 dirt", "tp Ada 1000 64 0")
    assert ada.heard("update_view_position") == [{"chunkX": 62, "chunkZ": 0}]
    assert len(ada.heard("unload_chunk")) == len(ada.heard("map_chunk")) == 45
    stage.tick(100)
    assert [key for key in stage.server.terrain.columns if key[0] < 50] == [(0, 0)]
    stage.command("tp Ada 3 64 0")
    home = [chunk for chunk in ada.heard("map_chunk") if (chunk["x"], chunk["z"]) == (0, 0)]
    assert stage.game.name(read_column(home[0], 24).sections[8].values[0]) == "dirt"


def test_a_torch_lights_a_sealed_room(stage, ada):
    stage.command("fill 2 63 -3 8 67 3 stone hollow")
    ada.inbox.clear()
    stage.command("setblock 3 64 0 torch")
    assert ada.names()[0] == "update_light"
    assert [stage.server.terrain.light((x, 64, 0)) for x in (3, 4, 5)] == [
        (0, 14),
        (0, 13),
        (0, 12),
    ]


def test_players_see_each_other_come_move_equip_and_go(stage, ada):
    bo = stage.join("Bo")
    assert ada.lines() == ["Bo joined the game"]
    assert [entity["type"] for entity in ada.heard("spawn_entity")] == [128]
    assert dict(bo.greeting)["spawn_entity"]["entityId"] == 1
    bo.move(0.75, 64.0, 0.5)
    assert ada.heard("rel_entity_move")[0]["dX"] == 1024
    stage.command("give Bo stick")
    assert ada.heard("entity_equipment")[0]["equipments"][0]["item"].name == "stick"
    stage.receive(Closed(bo.connection))
    stage.tick()
    assert ada.heard("entity_destroy") == [{"entityIds": [2]}]
    assert ada.lines()[-1] == "Bo left the game"


def test_chat_reaches_everyone_as_text(stage, ada):
    bo = stage.join("Bo")
    ada.say("你好 /op Ada")
    line = bo.heard("player_chat")[0]
    assert (line["plainMessage"], nbt.parse(line["networkName"])) == (
        "你好 /op Ada",
        {"text": "Ada"},
    )


@pytest.mark.parametrize(
    ("message", "kick"),
    [
        ("x" * 256, None),
        ("x" * 257, "disconnect.genericReason"),
        ("😀" * 129, "disconnect.genericReason"),
        *((text, "multiplayer.disconnect.illegal_characters") for text in ("a\nb", "§c", "\x7f")),
    ],
)
def test_what_chat_may_hold(ada, message, kick):
    ada.say(message)
    assert ada.kicked == kick


def test_acknowledging_what_was_never_signed_is_a_kick(ada):
    ada.say("hello", offset=1)
    assert ada.kicked == "multiplayer.disconnect.chat_validation_failed"


def test_the_eleventh_line_of_a_burst_is_spam_unless_from_an_op(stage, ada):
    bo = stage.join("Bo")
    stage.command("op Bo")
    for _ in range(30):
        bo.say("hello")
        ada.say("one a second")
        stage.tick(20)
    for _ in range(10):
        ada.say("hello")
        bo.say("hello")
        bo.say("again")
    assert not ada.closed
    ada.say("hello")
    assert (ada.kicked, bo.kicked) == ("disconnect.spam", None)


def test_bad_options_name_their_range():
    with pytest.raises(ValueError, match="peaceful, easy, normal, hard"):
        Options(difficulty="brutal")
    with pytest.raises(ValueError, match="2 to 32"):
        Options(view_distance=1)


def test_a_server_cannot_be_written_to(stage, ada):
    with pytest.raises(AttributeError):
        stage.server.players["Ada"].health = 1
    fork, _, _ = sandbox.command(stage.server, "setblock 0 63 0 air")
    assert (truth.block(fork, (0, 63, 0)), stage.block(0, 63, 0)) == ("air", "stone")


def test_fixed_ids_agree_with_the_game():
    registries = json.loads((real_data() / "gamedata/1.20.6/registries.json").read_text())

    def in_order(registry):
        entries = registries[f"minecraft:{registry}"]["entries"]
        names = sorted(entries, key=lambda name: entries[name]["protocol_id"])
        return tuple(name.removeprefix("minecraft:") for name in names)

    assert in_order("block_entity_type") == BLOCK_ENTITIES
    assert in_order("mob_effect") == EFFECTS
    assert [in_order("fluid")[i] for i in FLUID_TAGS["lava"]] == ["lava", "flowing_lava"]
