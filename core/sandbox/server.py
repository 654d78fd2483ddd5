"""The built-in server. Each function takes a `Server` and returns the next; none changes one."""

from collections.abc import Iterable

from blockwright.core.game.tables import Game
from blockwright.core.sandbox import chunks, commands, login, play, presence
from blockwright.core.sandbox.commands import COMMANDS, CommandResult
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.land.flat import FlatLand
from blockwright.core.sandbox.land.natural import NaturalLand
from blockwright.core.sandbox.land.source import HEIGHT, MIN_Y, Land
from blockwright.core.sandbox.login import BRAND
from blockwright.core.sandbox.state import (
    Arrival,
    Closed,
    Delivery,
    FrozenLevel,
    Guest,
    Opened,
    Options,
    Sent,
    Server,
)
from blockwright.core.world.terrain import Terrain

__all__ = [
    "BRAND",
    "COMMANDS",
    "Arrival",
    "Closed",
    "CommandResult",
    "Delivery",
    "Opened",
    "Options",
    "Sent",
    "Server",
    "command",
    "new_server",
    "receive",
    "tick",
]
VERSION = "1.20.6"


def new_server(game: Game, options: Options, land: Land | None = None) -> Server:
    if game.version != VERSION:
        raise ValueError(f"The sandbox runs Minecraft {VERSION}, not {game.version}.")
    land = land or (FlatLand(game) if options.flat else NaturalLand(game, options.seed))
    level = FrozenLevel(land.spawn(), options.seed % 2**64, options.difficulty, options.ops)
    return Server(game, options, land, Terrain(MIN_Y, HEIGHT, game.state("air")), level)


def receive(server: Server, arrivals: Iterable[Arrival]) -> tuple[Server, list[Delivery]]:
    """Handles what came in between two ticks. Frames on a closed connection are ignored."""
    draft = Draft(server)
    for arrival in arrivals:
        connection, player = arrival.connection, None
        for candidate in draft.players.values():
            if candidate.connection == connection:
                player = candidate
        if isinstance(arrival, Sent):
            if player:
                play.on_frame(draft, player, arrival.frame)
            elif connection in draft.guests:
                login.on_guest_frame(draft, connection, arrival.frame)
            continue
        draft.guests.pop(connection, None)
        if player:
            presence.leave(draft, player)
        if isinstance(arrival, Opened):
            draft.guests[connection] = Guest(draft.level.tick)
    return draft.freeze(), draft.out


def tick(server: Server) -> tuple[Server, list[Delivery]]:
    draft = Draft(server)
    play.tick(draft)
    return draft.freeze(), draft.out


def command(server: Server, text: str) -> tuple[Server, CommandResult, list[Delivery]]:
    """Runs a command from the console. No time passes, and clients are told of every effect."""
    draft = Draft(server)
    result = commands.run(draft, text.strip().removeprefix("/"))
    moved = [
        p for p in draft.players.values() if p.teleport_id != server.players[p.name].teleport_id
    ]
    play.publish(draft)
    for player in moved:
        chunks.send_batch(draft, player, len(player.unsent))
    if moved:
        play.publish(draft)
    return draft.freeze(), result, draft.out
