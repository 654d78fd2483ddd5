"""RCON, as Minecraft speaks it: a client for any server, and a server for the sandbox."""

import hmac
import struct
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple, Self

import trio

from blockwright.core.base.limits import PACKET_BYTES
from blockwright.shell.addresses import Address
from blockwright.shell.problems import Problem

_RESPONSE, _COMMAND, _LOGGED_IN, _LOGIN = 0, 2, 2, 3
_REFUSED = -1
_HEAD = struct.Struct("<iii")
# The game reads a request in one piece of 1460 bytes, and splits a reply at 4096 characters.
COMMAND_BYTES, _PART_CHARACTERS = 1446, 4096
_PART_BYTES = 4 * _PART_CHARACTERS
_LOGIN_SECONDS, _ANSWER_SECONDS = 10, 30

# RCON carries no success flag, so it is read from how the game words its failures.
_FAILURES = (
    "A player is required",
    "An entity is required",
    "An unexpected error",
    "Cannot ",
    "Can't ",
    "Chat message was too long",
    "Could not ",
    "Expected ",
    "Found no elements",
    "Incorrect argument",
    "Invalid ",
    "Malformed ",
    "Maximum number of",
    "No blocks were filled",
    "No entity was found",
    "No items were found",
    "No player was found",
    "No targets accepted",
    "No tick step",
    "Nothing changed",
    "Only one ",
    "Only players",
    "Source position",
    "Target has no effects",
    "Target doesn't have",
    "Target is invulnerable",
    "Target position",
    "Test failed",
    "That player does not exist",
    "That position is",
    "The difficulty did not change",
    "The target block is not",
    "The target does not have",
    "This argument accepts",
    "Too many blocks",
    "Unable to ",
    "Unknown ",
)


class RconError(Problem):
    pass


class _Packet(NamedTuple):
    id: int
    kind: int
    body: bytes = b""

    def encode(self) -> bytes:
        return _HEAD.pack(len(self.body) + 10, self.id, self.kind) + self.body + b"\0\0"


def succeeded(output: str) -> bool:
    return not (
        output.startswith(_FAILURES) or "<--[HERE]" in output or " can only stack up to " in output
    )


async def _exactly(stream: trio.SocketStream, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := await stream.receive_some(size - len(data))):
            raise trio.BrokenResourceError("the connection was closed")
        data += more
    return data


async def _receive(stream: trio.SocketStream) -> _Packet:
    length, number, kind = _HEAD.unpack(await _exactly(stream, _HEAD.size))
    if not 10 <= length <= 10 + _PART_BYTES:
        raise trio.BrokenResourceError("what answers there does not speak RCON")
    return _Packet(number, kind, (await _exactly(stream, length - 8))[:-2])


class RconClient:
    """Connects when first used, and again after a failure. Raises RconError.

    `async with` logs in at once and closes at the end.
    """

    def __init__(self, address: Address, password: str) -> None:
        self.address, self._password = address, password
        self._stream: trio.SocketStream | None = None
        self._ids, self._turn = count(1), trio.Lock()

    async def __aenter__(self) -> Self:
        await self._ask(None)
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._stream:
            self._stream.socket.close()
        self._stream = None

    async def command(self, text: str) -> str:
        """The command's output. It is never sent twice, since it may have run."""
        body = text.encode(errors="replace")
        if len(body) > COMMAND_BYTES:
            raise RconError(f"The command has {len(body)} bytes; RCON carries {COMMAND_BYTES}.")
        return await self._ask(body)

    async def _ask(self, command: bytes | None) -> str:
        async with self._turn:
            answer = None
            try:
                with trio.fail_after(_LOGIN_SECONDS):
                    stream = self._stream or await self._log_in()
                with trio.fail_after(_ANSWER_SECONDS):
                    answer = "" if command is None else await self._exchange(stream, command)
            except trio.TooSlowError:
                raise RconError(f"RCON at {self.address} did not answer in time.") from None
            except trio.BrokenResourceError as error:
                raise RconError(f"RCON at {self.address} failed: {error}.") from None
            finally:
                # After a cancellation too, or the next command would read this one's answer.
                if answer is None:
                    self.close()
            return answer

    async def _log_in(self) -> trio.SocketStream:
        try:
            stream = self._stream = await trio.open_tcp_stream(*self.address)
        except OSError:
            raise RconError(
                f"Cannot reach RCON at {self.address}. Check that the server is running, "
                "with enable-rcon=true and that rcon.port in server.properties."
            ) from None
        await stream.send_all(_Packet(next(self._ids), _LOGIN, self._password.encode()).encode())
        while (answer := await _receive(stream)).kind != _LOGGED_IN:
            pass
        if answer.id == _REFUSED:
            raise RconError(f"RCON at {self.address} refused the password.")
        return stream

    async def _exchange(self, stream: trio.SocketStream, command: bytes) -> str:
        number = next(self._ids)
        await stream.send_all(_Packet(number, _COMMAND, command).encode())
        output = bytearray((await _receive(stream)).body)
        if len(output) >= _PART_CHARACTERS:
            # Nothing marks the last part, but the answer to a later request follows it.
            await stream.send_all(_Packet(next(self._ids), _RESPONSE).encode())
            while (part := await _receive(stream)).id == number:
                output += part.body
                if len(output) > PACKET_BYTES:
                    raise trio.BrokenResourceError(f"its answer is over {PACKET_BYTES >> 20} MiB")
        return output.decode(errors="replace")


async def serve_rcon(
    listeners: Sequence[trio.SocketListener],
    password: str,
    run_command: Callable[[str], Awaitable[str]],
) -> None:
    """Runs until cancelled. A wrong password or a broken packet ends that connection alone."""
    if not password:
        raise RconError("RCON needs a password that is not empty.")

    async def attend(stream: trio.SocketStream) -> None:
        with suppress(trio.BrokenResourceError, trio.TooSlowError):
            with trio.fail_after(_LOGIN_SECONDS):
                request = await _receive(stream)
            while True:
                if request.kind != _LOGIN or not hmac.compare_digest(
                    request.body, password.encode()
                ):
                    await stream.send_all(_Packet(_REFUSED, _LOGGED_IN).encode())
                    return
                await stream.send_all(_Packet(request.id, _LOGGED_IN).encode())
                while (request := await _receive(stream)).kind != _LOGIN:
                    await answer(stream, request)

    async def answer(stream: trio.SocketStream, request: _Packet) -> None:
        if request.kind == _COMMAND:
            output = await run_command(request.body.decode(errors="replace"))
        else:
            output = f"Unknown request {request.kind:x}"
        for start in range(0, max(len(output), 1), _PART_CHARACTERS):
            part = output[start : start + _PART_CHARACTERS].encode(errors="replace")
            await stream.send_all(_Packet(request.id, _RESPONSE, part).encode())

    await trio.serve_listeners(attend, list(listeners))
