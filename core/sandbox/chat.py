"""Chat and commands from players."""

import re

from blockwright.core.sandbox import commands
from blockwright.core.sandbox.draft import Draft, Kick, translated
from blockwright.core.sandbox.state import Player
from blockwright.core.wire import nbt
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.errors import BadPacket

_ILLEGAL = re.compile("[\x00-\x1f\x7f§]")
_MESSAGE_UNITS, _COMMAND_UNITS, _REPLY_CHARACTERS = 256, 32767, 8192
_SPAM_STEP, _SPAM_LIMIT = 20, 200


def on_acknowledgement(draft: Draft, player: Player, packet: Fields) -> None:
    """Nothing here is signed, so a client never has anything to acknowledge."""
    counts = (packet.get(field) for field in ("count", "offset", "messageCount"))
    if any(counts) or any(packet.get("acknowledged", b"")):
        raise Kick(translated("multiplayer.disconnect.chat_validation_failed"))


def _admit(draft: Draft, player: Player, packet: Fields, text: str, units: int) -> None:
    if len(text.encode("utf-16-le")) > 2 * units:
        raise BadPacket("chat", f"it is longer than {units} characters")
    on_acknowledgement(draft, player, packet)
    if _ILLEGAL.search(text):
        raise Kick(translated("multiplayer.disconnect.illegal_characters"))


def _count_spam(draft: Draft, player: Player) -> None:
    player.spam += _SPAM_STEP
    if player.spam > _SPAM_LIMIT and not draft.is_op(player):
        raise Kick(translated("disconnect.spam"))


def on_message(draft: Draft, player: Player, packet: Fields) -> None:
    _admit(draft, player, packet, packet["message"], _MESSAGE_UNITS)
    draft.broadcast(
        "player_chat",
        senderUuid=player.uuid,
        index=player.chat_index,
        plainMessage=packet["message"],
        timestamp=packet["timestamp"],
        salt=0,
        previousMessages=[],
        filterType=0,
        type=draft.registry_id("chat_type", "chat"),
        networkName=nbt.dump({"text": player.name}),
    )
    player.chat_index += 1
    _count_spam(draft, player)


def on_command(draft: Draft, player: Player, packet: Fields) -> None:
    _admit(draft, player, packet, packet["command"], _COMMAND_UNITS)
    result = commands.run(draft, packet["command"], player)
    if player.name not in draft.players:
        return
    if draft.level.rules["sendCommandFeedback"] or not result.success:
        colour = {} if result.success else {"color": "red"}
        for line in result.output[:_REPLY_CHARACTERS].splitlines():
            content = nbt.dump({"text": line, **colour})
            draft.send(player, "system_chat", content=content, isActionBar=False)
    _count_spam(draft, player)
