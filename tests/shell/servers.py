"""Game servers on loopback for the agent to join."""

import json
import socket
from contextlib import contextmanager, suppress
from functools import partial

import trio

from blockwright.core.sandbox.server import Options, new_server
from blockwright.core.wire.codec import codec
from blockwright.core.wire.stream import Stream
from blockwright.shell.sandbox_host import SandboxHost
from tests.shell.running import in_thread


@contextmanager
def reserved():
    """A port that is ours, and refuses connections until it listens."""
    with socket.socket() as sock:
        sock.bind(("127.0.0.1", 0))
        yield sock, f"127.0.0.1:{sock.getsockname()[1]}"


async def _accept(attend, sock):
    sock.listen()
    listener = trio.SocketListener(trio.socket.from_stdlib_socket(sock.dup()))
    await trio.serve_listeners(attend, [listener])


@contextmanager
def flat_sandbox(game, sock):
    host = SandboxHost(game, new_server(game, Options(flat=True, view_distance=2)))

    async def run():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(host.keep_time, 1)
            nursery.start_soon(_accept, host.attend, sock)

    with in_thread(run) as portal:
        yield host, partial(portal.call, host.command)


@contextmanager
def doorman(game, sock, version, login_answer):
    """Answers a status ping with `version`, and a login with one packet."""

    async def attend(tcp):
        stream, frames = Stream(), []
        with suppress(trio.BrokenResourceError):
            while len(frames) < 2 and (data := await tcp.receive_some()):
                frames += stream.receive(data)
            if codec(game, "handshaking", "toServer").decode(frames[0])[1]["nextState"] == 1:
                info = {"response": json.dumps({"version": version})}
                answer = codec(game, "status", "toClient").encode("server_info", info)
            else:
                answer = codec(game, "login", "toClient").encode(*login_answer)
            await tcp.send_all(stream.send([answer]))

    with in_thread(partial(_accept, attend, sock)):
        yield
