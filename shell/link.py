"""A TCP connection to a Minecraft server, as frames."""

import json
import math
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import trio

from blockwright.core.base.exchange import LinkFault
from blockwright.core.game.tables import Game
from blockwright.core.wire.codec import Fields, codec
from blockwright.core.wire.errors import BadData, BadStream
from blockwright.core.wire.stream import Stream
from blockwright.core.wire.text import plain
from blockwright.shell.addresses import Address
from blockwright.shell.cipher import Encryption

CONNECT_SECONDS = 10
PING_SECONDS = 5
# Servers send a keep-alive every 15 s, and the game's own client gives up after 30.
SILENCE_SECONDS = 30


class LinkLost(Exception):
    def __init__(self, fault: LinkFault, detail: str = "") -> None:
        super().__init__(fault, detail)
        self.fault: LinkFault = fault
        self.detail = detail


@contextmanager
def _faults_named() -> Iterator[None]:
    try:
        yield
    except trio.TooSlowError:
        raise LinkLost("timeout") from None
    except trio.BrokenResourceError:
        raise LinkLost("closed") from None
    except (BadStream, BadData) as error:
        raise LinkLost("garbled", str(error)) from None
    except socket.gaierror as error:
        raise LinkLost("unresolved", error.strerror or "") from None
    except OSError:
        raise LinkLost("refused") from None


async def connect(address: Address) -> trio.SocketStream:
    with _faults_named(), trio.fail_after(CONNECT_SECONDS):
        return await trio.open_tcp_stream(address.host, address.port)


async def check_version(game: Game, address: Address) -> None:
    """Raises LinkLost if the server is out of reach, or says that it runs another version.

    A server may refuse status pings and still take players, so silence proves nothing.
    """
    hello = {
        "protocolVersion": game.protocol,
        "serverHost": address.host,
        "serverPort": address.port,
        "nextState": 1,
    }
    ask = [
        codec(game, "handshaking", "toServer").encode("set_protocol", hello),
        codec(game, "status", "toServer").encode("ping_start", {}),
    ]
    stream, frames = Stream(), list[bytes]()
    async with await connect(address) as tcp:
        try:
            with _faults_named(), trio.fail_after(PING_SECONDS):
                await tcp.send_all(stream.send(ask))
                while not frames and (data := await tcp.receive_some()):
                    frames += stream.receive(bytes(data))
                _, fields = codec(game, "status", "toClient").decode(frames[0])
            version = json.loads(fields["response"])["version"]
            protocol, name = version["protocol"], version["name"]
        except (LinkLost, LookupError, TypeError, ValueError, RecursionError):
            return
    if protocol != game.protocol:
        raise LinkLost("version", " ".join(plain(name).split())[:60])


class Link:
    """Frames gather in `arrived` until the next tick takes them. Sending never blocks."""

    def __init__(self, game: Game, tcp: trio.SocketStream) -> None:
        self._tcp = tcp
        self._game, self._login = game, codec(game, "login", "toClient")
        self._stream = Stream(self._login)
        self._encryption: Encryption | None = None
        self._post, self._posted = trio.open_memory_channel[bytes](math.inf)
        self._arrived: list[bytes] = []
        self._scope = trio.CancelScope()
        self.lost = LinkLost("closed")

    def take(self) -> tuple[bytes, ...]:
        frames, self._arrived = tuple(self._arrived), []
        return frames

    def send(self, frames: list[bytes]) -> None:
        data = self._stream.send(frames)
        self._post.send_nowait(self._encryption.encipher(data) if self._encryption else data)

    def hang_up(self) -> None:
        """Closes the connection once what was sent has left."""
        self._post.send_nowait(b"")

    async def run(self) -> None:
        """Returns when the connection has ended, with the reason in `lost`."""
        async with self._tcp:
            with self._scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._read)
                    nursery.start_soon(self._write)

    def _receive(self, data: bytes) -> None:
        for frame in self._stream.receive(
            self._encryption.decipher(data) if self._encryption else data
        ):
            if self._stream.logging_in and self._login.name(frame) == "encryption_begin":
                self._encrypt(*self._login.decode(frame))
            else:
                self._arrived.append(frame)

    def _encrypt(self, name: str, request: Fields) -> None:
        # The agent learns that it was asked, but no key or token enters its journal.
        self._arrived.append(
            self._login.encode(name, request | {"publicKey": b"", "verifyToken": b""})
        )
        encryption = Encryption(request)
        self.send([codec(self._game, "login", "toServer").encode(name, encryption.response)])
        self._encryption = encryption

    async def _read(self) -> None:
        try:
            with _faults_named():
                while True:
                    with trio.fail_after(SILENCE_SECONDS):
                        data = await self._tcp.receive_some()
                    if not data:
                        break
                    self._receive(bytes(data))
        except LinkLost as lost:
            self.lost = lost
        self._scope.cancel()

    async def _write(self) -> None:
        try:
            with trio.fail_after(math.inf) as patience:
                while data := await self._posted.receive():
                    patience.relative_deadline = SILENCE_SECONDS
                    await self._tcp.send_all(data)
                    patience.deadline = math.inf
        except trio.TooSlowError:
            self.lost = LinkLost("timeout")
        except trio.BrokenResourceError:
            # The server's parting words may still be on their way in.
            return
        self._scope.cancel()
