import struct
from contextlib import asynccontextmanager
from functools import partial

import pytest
import trio
from mctools import RCONClient

from blockwright.core.sandbox import server as sandbox
from blockwright.shell.addresses import Address
from blockwright.shell.rcon import RconClient, RconError, serve_rcon, succeeded

LONG = "".join(f"{number} " for number in range(3000))


async def answer(text):
    if text == "hang":
        await trio.sleep_forever()
    return {"long": LONG, "exact": "x" * 4096, "wide": "矿" * 5000, "quiet": ""}.get(
        text, text[::-1]
    )


@asynccontextmanager
async def listening(serve):
    listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
    with trio.fail_after(30):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(serve, listeners)
            yield Address(*listeners[0].socket.getsockname())
            nursery.cancel_scope.cancel()


def ours():
    return listening(lambda listeners: serve_rcon(listeners, "sesame", answer))


async def test_another_client_logs_in_and_reads_a_split_answer():
    def visit(address, password):
        client = RCONClient(*address, format_method=RCONClient.RAW, timeout=10)
        try:
            return client.login(password) and [client.command(text) for text in ("abc", "long")]
        finally:
            client.stop()

    async with ours() as address:
        assert await trio.to_thread.run_sync(visit, address, "wrong") is False
        assert await trio.to_thread.run_sync(visit, address, "sesame") == ["cba", LONG]


async def test_our_client_reads_answers_of_every_length():
    async with ours() as address, RconClient(address, "sesame") as client:
        answers = [await client.command(text) for text in ("long", "exact", "wide", "quiet", "é矿")]
    assert answers == [LONG, "x" * 4096, "矿" * 5000, "", "矿é"]


async def test_a_cancelled_command_does_not_spoil_the_next():
    async with ours() as address, RconClient(address, "sesame") as client:
        with trio.move_on_after(0.05):
            await client.command("hang")
        assert await client.command("abc") == "cba"


async def test_the_client_names_what_went_wrong():
    async with ours() as address:
        with pytest.raises(RconError, match="refused the password"):
            await RconClient(address, "wrong").command("list")
        with pytest.raises(RconError, match="1447 bytes; RCON carries 1446"):
            await RconClient(address, "sesame").command("x" * 1447)

    async def web(stream):
        await stream.receive_some()
        await stream.send_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    async with listening(partial(trio.serve_listeners, web)) as address:
        with pytest.raises(RconError, match="does not speak RCON"):
            await RconClient(address, "sesame").command("list")


@pytest.mark.parametrize(
    ("sent", "answered"),
    [
        (struct.pack("<iii", 14, 7, 2) + b"hang\0\0", struct.pack("<iii", 10, -1, 2) + b"\0\0"),
        (struct.pack("<iii", 2**30, 7, 3), b""),
    ],
    ids=["a command before the login", "a huge length"],
)
async def test_a_bad_request_ends_only_its_connection(sent, answered):
    async with ours() as address, RconClient(address, "sesame") as client:
        async with await trio.open_tcp_stream(*address) as stream:
            await stream.send_all(sent)
            assert b"".join([data async for data in stream]) == answered
        assert await client.command("abc") == "cba"


COMMANDS = {
    "setblock 0 64 0 dirt": True,
    "setblock 0 63 0 stone": False,
    "setblock 0 64 0 dirtt": False,
    "setblock 0 999 0 dirt": False,
    "fill 0 70 0 1 70 1 air": False,
    "fill 0 70 0 1 70 1 glass": True,
    "execute if block 0 63 0 stone": True,
    "execute unless block 0 63 0 stone": False,
    "give Nobody dirt": False,
    "kill @e[type=pig]": False,
    "item replace block 0 63 0 container.0 with dirt": False,
    "data get block 0 63 0": False,
    "difficulty normal": False,
    "time set day": True,
    "frobnicate": False,
}


def test_success_is_read_from_the_wording(game):
    server = sandbox.new_server(game, sandbox.Options(flat=True))
    for text, success in COMMANDS.items():
        result = sandbox.command(server, text)[1]
        assert (result.success, succeeded(result.output)) == (success, success), result.output
