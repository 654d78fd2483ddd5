import random

import pytest

from blockwright.core.game.stacks import Stack
from blockwright.core.wire.codec import Codec, codec
from blockwright.core.wire.errors import BadPacket, CannotEncode
from blockwright.shell.tablegen.source import Source
from tests.outside import PEERS, node, real_data
from tests.wire.samples import DIRECTIONS, PHASES, Samples


@pytest.fixture
def play(game):
    return codec(game, "play", "toClient")


def test_a_block_change_by_hand(play):
    frame = bytes.fromhex("09 4607632c15b4833f 01")
    fields = {"location": (18357644, 831, -20882616), "type": 1}
    assert play.decode(frame) == ("block_change", fields)
    assert play.encode("block_change", fields) == frame


@pytest.mark.parametrize(
    ("stack", "written"),
    [
        (None, "00"),
        (Stack("stone", 64), "40 01 00 00"),
        (Stack("stone", 1, {"damage": 5}, ("lore",)), "01 01 01 01 0305 07"),
        (Stack("unknown_5000"), "01 8827 00 00"),
        (
            Stack(
                "stone",
                1,
                {"potion_contents": {"potionId": 2, "customColor": None, "customEffects": []}},
            ),
            "01 01 01 00 1f 0102 00 00",
        ),
        (
            Stack(
                "stone",
                1,
                {
                    "food": {
                        "nutrition": 4,
                        "saturationModifier": 0.5,
                        "canAlwaysEat": True,
                        "secondsToEat": 2.0,
                        "effects": [],
                    }
                },
            ),
            "01 01 01 00 14 04 3f000000 01 40000000 00",
        ),
    ],
)
def test_a_slot_by_hand(play, stack, written):
    frame = bytes.fromhex(f"15 00 01 0024 {written}")
    fields = {"windowId": 0, "stateId": 1, "slot": 36, "item": stack}
    assert play.decode(frame) == ("set_slot", fields)
    assert play.encode("set_slot", fields) == frame


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("", "no packet has the id nothing"),
        ("7f", "no packet has the id 7f"),
        ("09 4607", "block_change: it is cut short"),
        ("09 4607632c15b4833f 01 00", "block_change: 1 bytes are left over"),
        ("42 ffffffff07", "entity_destroy: it is cut short"),
        ("42 ffffffff0f", "entity_destroy: it is cut short"),
        ("15 00 01 0024 01 01 01 00 7f", "set_slot: unknown id 127"),
        pytest.param(
            "15 00 01 0024" + "01 01 01 00 1e 01" * 5000, "nested too deeply", id="bundles"
        ),
    ],
)
def test_a_damaged_frame_is_refused_by_name(play, written, reason):
    with pytest.raises(BadPacket, match=reason):
        play.decode(bytes.fromhex(written))


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("no_such", {}),
        ("block_change", {}),
        ("held_item_slot", {"slot": 300}),
        ("block_change", {"location": (0, 0, 0), "type": 2**40}),
    ],
)
def test_what_the_protocol_cannot_carry_is_our_own_error(play, name, fields):
    with pytest.raises(CannotEncode, match=name):
        play.encode(name, fields)


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("phase", PHASES)
def test_every_packet_survives_and_damage_to_it_raises_only_our_error(game, phase, direction):
    bare, ours = Codec(game.description, phase, direction), codec(game, phase, direction)
    samples, dice = Samples(game.description, phase, direction), random.Random(1)
    for name in [*bare.names.values()] * 8:
        fields = samples.packet(name)
        frame = bare.encode(name, fields)
        assert bare.decode(frame) == (name, fields)
        for _ in range(12):
            at = dice.randint(1 + (frame[0] > 127), len(frame))
            noise = dice.choice((dice.randbytes(1), dice.randbytes(9), b"\xff\xff\xff\xff\x07"))
            try:
                assert ours.decode(frame[:at] + noise + frame[at + dice.randrange(6) :])[0] == name
            except BadPacket as fault:
                assert fault.name == name


def test_packets_from_a_real_server_decode_and_encode_to_the_same_bytes():
    node()
    source = Source(PEERS / "node_modules" / "minecraft-data", "1.20.1")
    packets = Codec(source.read("protocol"), "play", "toClient")
    captures = sorted((real_data() / "packets" / "1.20.1").glob("*/*.raw"))
    assert len(captures) == 127
    for path in captures:
        name, fields = packets.decode(path.read_bytes())
        assert name == path.parent.name
        assert packets.encode(name, fields) == path.read_bytes(), name
