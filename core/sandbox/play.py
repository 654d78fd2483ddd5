"""The play phase: who handles each packet, and the order of a tick."""

from collections.abc import Callable

from blockwright.core.sandbox import (
    blocks,
    chat,
    chunks,
    digging,
    effects,
    furnaces,
    health,
    items,
    login,
    movement,
    presence,
    tracking,
    using,
    windows,
)
from blockwright.core.sandbox.draft import Draft, Kick, translated
from blockwright.core.sandbox.state import Player
from blockwright.core.wire.codec import Fields, codec
from blockwright.core.wire.errors import BadPacket

_ATTACK, _SWING_MAIN, _SWING_OFF = 1, 0, 3
_NOT_TARGETS = ("item", "experience_orb", "arrow", "spectral_arrow", "trident")
_UNLOAD_TICKS, _TIME_TICKS = 100, 20


def _on_client_command(draft: Draft, player: Player, packet: Fields) -> None:
    if packet["actionId"] == "request_stats":
        draft.send(player, "statistics", entries=[])
    elif not player.alive:
        presence.respawn(draft, player)


def _on_settings(draft: Draft, player: Player, packet: Fields) -> None:
    presence.set_view_distance(draft, player, packet["viewDistance"])
    chunks.follow(draft, player)


def _on_held_slot(draft: Draft, player: Player, packet: Fields) -> None:
    if 0 <= packet["slotId"] < 9:
        player.held = packet["slotId"]
    else:
        draft.violation(player, "chose a slot outside the hotbar")


def _on_swing(draft: Draft, player: Player, packet: Fields) -> None:
    others = [other for other in draft.players.values() if player.id in other.watched]
    swing = _SWING_OFF if packet["hand"] else _SWING_MAIN
    draft.send_to(others, "animation", entityId=player.id, animation=swing)


def _on_use_entity(draft: Draft, player: Player, packet: Fields) -> None:
    player.sneaking, player.touching = packet["sneaking"], None
    target = draft.entities.get(packet["target"])
    forbidden = packet["target"] == player.id or (target and target.kind in _NOT_TARGETS)
    if packet["mouse"] == _ATTACK and forbidden:
        raise Kick(translated("multiplayer.disconnect.invalid_entity_attacked"))


def _on_ping(draft: Draft, player: Player, packet: Fields) -> None:
    draft.send(player, "ping_response", **packet)


def _on_unasked(draft: Draft, player: Player, packet: Fields) -> None:
    raise Kick(translated("multiplayer.disconnect.unexpected_query_response"))


_HANDLERS: dict[str, Callable[[Draft, Player, Fields], None]] = {
    **dict.fromkeys(("position", "position_look", "look", "flying"), movement.on_move),
    **dict.fromkeys(("chat_command", "chat_command_signed"), chat.on_command),
    **dict.fromkeys(("configuration_acknowledged", "cookie_response"), _on_unasked),
    "arm_animation": _on_swing,
    "block_dig": digging.on_dig,
    "block_place": using.on_use_block,
    "chat_message": chat.on_message,
    "chunk_batch_received": chunks.on_batch_received,
    "client_command": _on_client_command,
    "close_window": windows.on_close,
    "entity_action": movement.on_entity_action,
    "held_item_slot": _on_held_slot,
    "keep_alive": presence.on_keep_alive,
    "message_acknowledgement": chat.on_acknowledgement,
    "ping_request": _on_ping,
    "set_creative_slot": windows.on_creative_slot,
    "settings": _on_settings,
    "teleport_confirm": movement.on_teleport_confirm,
    "update_sign": using.on_update_sign,
    "use_entity": _on_use_entity,
    "use_item": using.on_use_item,
    "window_click": windows.on_click,
}


def on_frame(draft: Draft, player: Player, frame: bytes) -> None:
    try:
        name, packet = codec(draft.game, "play", "toServer").decode(frame)
        if handler := _HANDLERS.get(name):
            handler(draft, player, packet)
    except BadPacket as fault:
        presence.kick(draft, player, presence.unreadable(fault))
    except Kick as kick:
        presence.kick(draft, player, kick.reason)


def tick(draft: Draft) -> None:
    level = draft.level
    level.tick += 1
    if not level.frozen or level.steps:
        level.steps = max(level.steps - 1, 0)
        _tick_world(draft)
    for player in list(draft.players.values()):
        try:
            _tick_player(draft, player)
        except Kick as kick:
            presence.kick(draft, player, kick.reason)
    publish(draft)
    for player in draft.players.values():
        chunks.send_due(draft, player)
    if draft.guests:
        login.drop_slow_guests(draft)
    if level.tick % _TIME_TICKS == 0:
        presence.show_time(draft, draft.players.values())
    if level.tick % _UNLOAD_TICKS == 0:
        chunks.unload_unused(draft)


def _tick_world(draft: Draft) -> None:
    draft.level.age += 1
    draft.level.day_time += draft.level.rules["doDaylightCycle"]
    if draft.due:
        blocks.tick_blocks(draft)
    if draft.furnaces:
        furnaces.tick_furnaces(draft)
    if draft.entities:
        blocks.tick_falling(draft)
        items.tick_items(draft)


def _tick_player(draft: Draft, player: Player) -> None:
    presence.keep_alive(draft, player)
    movement.tick_movement(player)
    player.spam = max(player.spam - 1, 0)
    if player.delayed_dig:
        digging.tick_delayed_dig(draft, player, player.delayed_dig)
    if player.effects:
        effects.tick_effects(draft, player)
    if player.alive:
        health.tick_health(draft, player)
    if draft.entities and player.alive and player.mode != "spectator":
        items.pick_up(draft, player)


def publish(draft: Draft) -> None:
    """Sends what has changed. Blocks come before the acknowledgement, and slots after it."""
    if draft.unannounced:
        blocks.wake_items(draft)
        chunks.announce_blocks(draft)
    for player in draft.players.values():
        tracking.show_player(draft, player)
    for player in draft.players.values():
        if draft.entities or player.watched or len(draft.players) > 1:
            tracking.update_watched(draft, player)
        if player.sequence >= 0:
            draft.send(player, "acknowledge_player_digging", sequenceId=player.sequence)
            player.sequence = -1
        windows.tick_window(draft, player)
        health.show_health(draft, player)
