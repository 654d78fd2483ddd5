import contextlib
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockwright.core.wire.codec import codec
from blockwright.core.wire.errors import BadStream
from blockwright.core.wire.stream import Stream
from blockwright.core.wire.varints import varint

COMPRESS_FROM_64 = b"\x03\x40"
FRAMES = [b"\x05short", b"\x06" + b"long" * 100, b"\x07"]


@pytest.fixture
def login(game):
    return codec(game, "login", "toClient")


def framed(body):
    return varint(len(body)) + body


def compressing(login):
    client = Stream(login)
    assert list(client.receive(framed(COMPRESS_FROM_64))) == [COMPRESS_FROM_64]
    return client


def test_a_frame_is_its_length_and_its_bytes():
    assert Stream().send([b"\x00", b"\x01ab"]) == b"\x01\x00\x03\x01ab"


@pytest.mark.parametrize(
    "frames", [FRAMES, [COMPRESS_FROM_64, *FRAMES]], ids=["plain", "compressed"]
)
@pytest.mark.parametrize("piece", [1, 7, 10_000])
def test_frames_come_out_however_the_bytes_are_cut(login, frames, piece):
    data, client = Stream(login, server=True).send(frames), Stream(login)
    assert (len(data) < 100) == (COMPRESS_FROM_64 in frames)
    pieces = (data[at : at + piece] for at in range(0, len(data), piece))
    assert [frame for each in pieces for frame in client.receive(each)] == frames


def test_trailing_bytes_wait_for_the_rest_of_their_frame():
    stream = Stream()
    assert list(stream.receive(b"\x01\x00\x03\x01a")) == [b"\x00"]
    assert list(stream.receive(b"b")) == [b"\x01ab"]


def test_only_frames_at_the_threshold_are_deflated(login):
    client = compressing(login)
    assert client.send([bytes(63)]) == b"\x40\x00" + bytes(63)
    sent = client.send([bytes(64)])
    assert (sent[1], zlib.decompress(sent[2:])) == (64, bytes(64))


def test_after_login_a_packet_with_the_same_id_starts_no_compression(login):
    frames = [b"\x02", COMPRESS_FROM_64, b"\x09x"]
    assert list(Stream(login).receive(b"".join(map(framed, frames)))) == frames


@pytest.mark.parametrize(
    "body",
    [
        b"\x50not zlib",
        b"\x50" + zlib.compress(bytes(79)),
        b"\x50" + zlib.compress(bytes(10**6)),
        varint(2**30) + zlib.compress(b""),
        varint(-1),
        b"",
    ],
    ids=["garbage", "shorter than it says", "a bomb", "over the limit", "negative", "empty"],
)
def test_a_frame_that_does_not_inflate_costs_only_itself(login, body):
    assert list(compressing(login).receive(framed(body) + framed(b"\0\x09"))) == [b"", b"\x09"]


@pytest.mark.parametrize("start", [varint(2**21), varint(-1), b"\xff" * 5])
def test_a_forged_length_ends_the_stream_at_once(start):
    with pytest.raises(BadStream):
        list(Stream().receive(start))


@given(st.binary(max_size=200), st.booleans())
def test_noise_raises_only_our_error_and_yields_no_more_than_came(game, noise, compressed):
    login = codec(game, "login", "toClient")
    stream = compressing(login) if compressed else Stream(login)
    with contextlib.suppress(BadStream):
        assert len(list(stream.receive(noise))) <= len(noise)
