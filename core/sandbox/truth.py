"""What the server holds, for tests and the probe. A player need not be online."""

from collections import Counter
from collections.abc import Iterable

from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import Cell, Point
from blockwright.core.sandbox.bag import loose
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.state import Entity, FrozenPlayer, Incident, Server, Slots


def player(server: Server, name: str) -> FrozenPlayer:
    found = server.players.get(name) or server.absent.get(name)
    if found is None:
        raise KeyError(f"No player named {name!r} has joined this sandbox.")
    return found


def online(server: Server) -> list[str]:
    return list(server.players)


def state(server: Server, cell: Cell) -> int:
    """The block state id, whether or not its column is loaded."""
    return Draft(server).state(cell)


def block(server: Server, cell: Cell) -> str:
    return server.game.name(state(server, cell))


def properties(server: Server, cell: Cell) -> dict[str, str]:
    return server.game.properties(state(server, cell))


def _counts(stacks: Iterable[Stack | None]) -> dict[str, int]:
    counts = Counter[str]()
    for stack in filter(None, stacks):
        counts[stack.name] += stack.count
    return dict(counts)


def items(server: Server, name: str) -> dict[str, int]:
    """Everything carried or worn. The cursor and crafting grids are in `unstowed`."""
    return _counts(player(server, name).slots[5:])


def unstowed(server: Server, name: str) -> dict[str, int]:
    return _counts(loose(player(server, name)))


def slots(server: Server, name: str) -> Slots:
    """The 46 slots of window 0."""
    return player(server, name).slots


def position(server: Server, name: str) -> Point:
    return player(server, name).position


def health(server: Server, name: str) -> float:
    return player(server, name).health


def open_window(server: Server, name: str) -> str | None:
    window = player(server, name).window
    return window.kind if window.id else None


def container_slots(server: Server, cell: Cell) -> Slots:
    """The slots of one chest, barrel or furnace block; empty if it was never filled."""
    furnace = server.furnaces.get(cell)
    return furnace.slots if furnace else server.chests.get(cell, ())


def contents(server: Server, cell: Cell) -> dict[str, int]:
    return _counts(container_slots(server, cell))


def entities(server: Server) -> list[Entity]:
    return list(server.entities.values())


def drops(server: Server) -> dict[str, int]:
    """The items lying in the world."""
    return _counts(entity.stack for entity in server.entities.values())


def corrections(server: Server, name: str) -> int:
    """How many of the player's moves were undone. `incidents` has the reasons."""
    return player(server, name).corrections


def incidents(server: Server, name: str | None = None) -> list[Incident]:
    """The last thousand corrections, violations and kicks."""
    return [incident for incident in server.incidents if name in (None, incident.player)]


def violations(server: Server, name: str | None = None) -> list[str]:
    """The rules broken, short of a kick. Corrections count."""
    return [incident.rule for incident in incidents(server, name) if incident.kind != "kick"]


def kicks(server: Server, name: str | None = None) -> list[str]:
    """The translation key, or else the text, of each kick."""
    return [incident.rule for incident in incidents(server, name) if incident.kind == "kick"]
