"""Commands, in vanilla's syntax and with vanilla's replies."""

from collections.abc import Callable

from msgspec import Struct

from blockwright.core.sandbox.commands import building, entities, inventory, queries, settings
from blockwright.core.sandbox.commands.call import Call, Source
from blockwright.core.sandbox.commands.execute import execute
from blockwright.core.sandbox.commands.reader import UNKNOWN_COMMAND, Refusal
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.state import Player

_LONGEST = 32767


class CommandResult(Struct, frozen=True):
    output: str
    success: bool


def _dispatch(call: Call) -> str:
    start, name = call.at, call.word()
    if name not in _HANDLERS:
        raise call.fault(UNKNOWN_COMMAND, start)
    return _HANDLERS[name](call)


_HANDLERS: dict[str, Callable[[Call], str]] = {
    "clear": inventory.clear,
    "damage": entities.damage,
    "data": queries.data,
    "deop": settings.deop,
    "difficulty": settings.difficulty,
    "effect": entities.effect,
    "execute": lambda call: execute(call, _dispatch),
    "experience": entities.experience,
    "fill": building.fill,
    "gamemode": settings.gamemode,
    "gamerule": settings.gamerule,
    "give": inventory.give,
    "item": inventory.item,
    "kick": settings.kick,
    "kill": entities.kill,
    "list": queries.list_players,
    "op": settings.op,
    "say": settings.say,
    "setblock": building.setblock,
    "summon": entities.summon,
    "teleport": entities.teleport,
    "tick": settings.tick,
    "time": settings.time,
    "tp": entities.teleport,
    "weather": settings.weather,
    "xp": entities.experience,
}
COMMANDS = frozenset(_HANDLERS)


def run(draft: Draft, text: str, player: Player | None = None) -> CommandResult:
    """From the console, unless a player is given."""
    x, y, z = draft.level.spawn
    source = Source("Server", (float(x), float(y), float(z)))
    if player:
        source = Source(player.name, player.position, player.yaw, player.pitch, player.id)
    call = Call(draft, source, text.encode(errors="replace").decode())
    try:
        if len(text) > _LONGEST:
            raise Refusal(f"A command has at most {_LONGEST} characters")
        if player and not draft.is_op(player) and text != "list":
            raise call.fault(UNKNOWN_COMMAND, 0)
        return CommandResult(_dispatch(call), True)
    except Refusal as refusal:
        return CommandResult(str(refusal), False)
