"""Digging, and the other things that the dig packet asks for."""

from blockwright.core.game import flags
from blockwright.core.geometry.cells import Cell, below
from blockwright.core.rules.digging import dig_progress, wear
from blockwright.core.rules.gear import enchantments
from blockwright.core.sandbox import bag, blocks, windows
from blockwright.core.sandbox.chunks import send_block
from blockwright.core.sandbox.draft import Draft, Kick, translated
from blockwright.core.sandbox.spawning import throw
from blockwright.core.sandbox.state import OFF_HAND, Dig, Player
from blockwright.core.sandbox.surroundings import touching
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.errors import BadPacket

_START, _ABORT, _FINISH, _DROP_STACK, _DROP_ONE, _RELEASE, _SWAP_HANDS = range(7)
_ENOUGH, _BREAK_EFFECT = 0.7, 2001


def acknowledge(player: Player, packet: Fields) -> None:
    if packet["sequence"] < 0:
        raise Kick(translated("disconnect.genericReason", "Expected packet sequence nr >= 0"))
    player.sequence = max(player.sequence, packet["sequence"])


def on_dig(draft: Draft, player: Player, packet: Fields) -> None:
    action, cell = packet["status"], packet["location"]
    if not _START <= action <= _SWAP_HANDS:
        raise BadPacket("block_dig", f"{action} is no action")
    if action <= _FINISH:
        acknowledge(player, packet)
    if not player.alive or player.mode == "spectator" or action == _RELEASE:
        return
    if action == _SWAP_HANDS:
        main, off = player.slots[player.hand], player.slots[OFF_HAND]
        bag.put(player, player.hand, off)
        bag.put(player, OFF_HAND, main)
    elif action in (_DROP_STACK, _DROP_ONE):
        _drop(draft, player, 1 if action == _DROP_ONE else 99)
    elif action == _ABORT:
        player.dig = None
    elif not player.reaches(cell):
        draft.violation(player, "dug out of reach")
    elif action == _START:
        _start(draft, player, cell)
    else:
        _finish(draft, player, cell)


def _drop(draft: Draft, player: Player, count: int) -> None:
    if stack := bag.take(player, player.hand, count):
        throw(draft, player, stack)
        # The client is trusted to have emptied its own hand, so nothing is sent.
        if player.window.id == 0:
            windows.believe(player, player.hand, player.slots[player.hand])


def _progress(draft: Draft, player: Player, dig: Dig) -> float:
    """Vanilla applies the present speed to all the time that has passed."""
    speed = dig_progress(
        draft.game,
        draft.state(dig.cell),
        player.slots[player.hand],
        on_ground=player.on_ground,
        underwater="underwater" in touching(draft, player),
        haste=max(player.effect_level("haste"), player.effect_level("conduit_power")),
        fatigue=player.effect_level("mining_fatigue"),
    )
    return speed * (draft.level.tick - dig.since + 1)


def _is_nothing(draft: Draft, cell: Cell) -> bool:
    return draft.has(cell, flags.AIR) or draft.name(cell) in ("water", "lava")


def _start(draft: Draft, player: Player, cell: Cell) -> None:
    dig = Dig(cell, draft.level.tick)
    if draft.protects(cell, player) or player.mode == "adventure" or _is_nothing(draft, cell):
        send_block(draft, player, cell)
    elif player.mode == "creative" or _progress(draft, player, dig) >= 1:
        _destroy(draft, player, cell)
    else:
        if player.dig:
            send_block(draft, player, player.dig.cell)
        player.dig = dig


def _finish(draft: Draft, player: Player, cell: Cell) -> None:
    dig = player.dig
    if dig is None or dig.cell != cell or _is_nothing(draft, cell):
        return
    player.dig = None
    if _progress(draft, player, dig) >= _ENOUGH:
        _destroy(draft, player, cell)
    else:
        draft.violation(player, "finished digging too early")
        player.delayed_dig = player.delayed_dig or dig


def tick_delayed_dig(draft: Draft, player: Player, dig: Dig) -> None:
    if _is_nothing(draft, dig.cell):
        player.delayed_dig = None
    elif _progress(draft, player, dig) >= 1:
        player.delayed_dig = None
        _destroy(draft, player, dig.cell)


def _destroy(draft: Draft, player: Player, cell: Cell) -> None:
    game, state, tool = draft.game, draft.state(cell), player.slots[player.hand]
    others = [other for other in draft.watching(player.id) if other is not player]
    effect = {"effectId": _BREAK_EFFECT, "location": cell, "data": state, "global": False}
    draft.send_to(others, "world_event", **effect)
    if player.mode == "creative":
        blocks.change(draft, [(cell, blocks.emptied(game, state))])
        return
    blocks.break_block(draft, cell, tool)
    melts = game.name(state) == "ice" and "silk_touch" not in enchantments(game, tool)
    if melts and draft.has(below(cell), flags.COLLIDES | flags.LIQUID):
        blocks.change(draft, [(cell, game.state("water"))])
    if tool:
        bag.wear_held(draft, player, wear(game, state, tool))
