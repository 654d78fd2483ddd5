"""`blockwright sandbox`: the sandbox as a TCP server, for any number of players."""

import itertools
import secrets
import socket
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import trio

from blockwright.core.agent.warmup import collide
from blockwright.core.game.tables import Game
from blockwright.core.sandbox import server as sandbox
from blockwright.core.sandbox.server import Closed, Opened, Sent, Server
from blockwright.core.wire.codec import codec
from blockwright.core.wire.errors import BadStream
from blockwright.core.wire.stream import Stream
from blockwright.shell.addresses import GAME_PORT, bound, listen
from blockwright.shell.lifetime import Beat, race, until_signalled
from blockwright.shell.problems import Problem
from blockwright.shell.rcon import serve_rcon
from blockwright.shell.settings import Settings
from blockwright.shell.warmup import compile_kernels, make_land
from blockwright.shell.worlds import chosen_game, described, new_options, saved_land

# Batches of frames under way in one direction. A player who falls this far behind is dropped.
_BACKLOG = 4096
# When a batch is due, and its frames. None ends the connection.
_Batch = tuple[float, list[bytes] | None]


class SandboxHost:
    def __init__(self, game: Game, server: Server, latency_ms: int = 0) -> None:
        self.server = server
        self._login = codec(game, "login", "toClient")
        self._delay = latency_ms / 2000
        self._numbers = itertools.count(1)
        self._players: dict[int, tuple[trio.MemorySendChannel[_Batch], trio.CancelScope]] = {}

    async def keep_time(self, speed: float) -> None:
        beat = Beat(speed)
        while True:
            await trio.sleep_until(beat.due)
            beat.advance()
            self.server, deliveries = sandbox.tick(self.server)
            self._deliver(deliveries)

    async def command(self, text: str) -> str:
        self.server, result, deliveries = sandbox.command(self.server, text)
        self._deliver(deliveries)
        return result.output

    async def attend(self, tcp: trio.SocketStream) -> None:
        number, stream = next(self._numbers), Stream(self._login, server=True)
        to_player, for_player = trio.open_memory_channel[_Batch](_BACKLOG)
        to_server, for_server = trio.open_memory_channel[_Batch](_BACKLOG)

        async def read() -> None:
            with suppress(trio.BrokenResourceError, BadStream):
                async for data in tcp:
                    await to_server.send((self._due(), list(stream.receive(bytes(data)))))
            await to_server.send((self._due(), None))
            await trio.sleep_forever()

        async def hand_in() -> None:
            while (frames := await _when_due(for_server)) is not None:
                self._receive([Sent(number, frame) for frame in frames])

        async def write() -> None:
            with suppress(trio.BrokenResourceError):
                while (frames := await _when_due(for_player)) is not None:
                    await tcp.send_all(stream.send(frames))

        with trio.CancelScope() as scope:
            self._players[number] = to_player, scope
            self._receive([Opened(number)])
            await race(read, hand_in, write)
        del self._players[number]
        self._receive([Closed(number)])

    def _due(self) -> float:
        return trio.current_time() + self._delay

    def _receive(self, arrivals: list[Opened | Sent | Closed]) -> None:
        self.server, deliveries = sandbox.receive(self.server, arrivals)
        self._deliver(deliveries)

    def _deliver(self, deliveries: Iterable[Sent | Closed]) -> None:
        frames: dict[int, list[bytes]] = {}
        closed = []
        for delivery in deliveries:
            if isinstance(delivery, Sent):
                frames.setdefault(delivery.connection, []).append(delivery.frame)
            else:
                closed.append((delivery.connection, None))
        for number, batch in (*frames.items(), *closed):
            if number in self._players:
                channel, scope = self._players[number]
                try:
                    channel.send_nowait((self._due(), batch))
                except trio.WouldBlock:
                    scope.cancel()


async def _when_due(channel: trio.MemoryReceiveChannel[_Batch]) -> list[bytes] | None:
    due, frames = await channel.receive()
    await trio.sleep_until(due)
    return frames


def _listeners(listener: socket.socket) -> list[trio.SocketListener]:
    return [trio.SocketListener(trio.socket.from_stdlib_socket(listener))]


async def _host(settings: Settings, speed: float) -> None:
    game = chosen_game(settings)
    land, options = saved_land(game, settings.world), new_options(settings)
    listener = listen(settings.host, GAME_PORT if settings.port is None else settings.port)
    rcon = None
    if settings.rcon_port is not None:
        rcon = listen(settings.host, settings.rcon_port, "--rcon-port")
    await compile_kernels(game, (make_land, collide))
    await trio.to_thread.run_sync(collide, game)
    host = SandboxHost(game, sandbox.new_server(game, options, land), settings.latency)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(host.keep_time, speed)
        nursery.start_soon(trio.serve_listeners, host.attend, _listeners(listener))
        world = described(options, settings.world)
        print(f"Sandbox listening on {bound(listener)} (Minecraft {game.version}, {world}).")
        if rcon:
            given = settings.rcon_password
            password = given.get_secret_value() if given else secrets.token_hex(12)
            nursery.start_soon(serve_rcon, _listeners(rcon), password, host.command)
            print(f"RCON listening on {bound(rcon)}{'' if given else f' (password {password})'}.")
        print("Ctrl-C stops it. The world is not kept.", flush=True)


def run_sandbox(settings: Settings) -> None:
    if settings.speed == "max":
        raise Problem("Players on TCP need a numeric speed, such as --speed 5.")
    trio.run(until_signalled, partial(_host, settings, settings.speed or 1))
