"""Folds one tick's packets into the snapshot."""

from collections.abc import Iterable

from msgspec import Struct

from blockwright.core.game.tables import Game
from blockwright.core.wire.codec import Packet
from blockwright.core.wire.connection import Link
from blockwright.core.wire.errors import BadData
from blockwright.core.world import fold_entities, fold_player, fold_terrain, fold_windows
from blockwright.core.world.draft import Draft, Happening
from blockwright.core.world.snapshot import World

_HANDLERS = (
    fold_terrain.HANDLERS | fold_windows.HANDLERS | fold_entities.HANDLERS | fold_player.HANDLERS
)
WANTED = frozenset({"login", *_HANDLERS})


class Folded(Struct):
    world: World | None
    replies: list[Packet] = []
    happenings: list[Happening] = []
    # The name of each packet that made no sense, with the reason. It changed nothing.
    rejected: list[tuple[str, str]] = []


def fold(
    game: Game, link: Link, world: World | None, packets: Iterable[Packet], lost: Iterable[str] = ()
) -> Folded:
    """`lost` names the packets of this batch that could not be decoded."""
    draft = Draft(game, link, world) if world else None
    rejected = []
    for name, packet in packets:
        try:
            if name == "login":
                world = fold_player.new_world(game, link, packet["entityId"], packet["worldState"])
                draft = Draft(game, link, world)
            elif draft:
                _HANDLERS[name](draft, packet)
        except (BadData, LookupError, TypeError, ValueError, OverflowError) as fault:
            rejected.append((name, str(fault)))
    if draft is None:
        return Folded(None, rejected=rejected)
    if any(name in ("window_items", "set_slot") for name in lost):
        fold_windows.mark_unreadable(draft)
    return Folded(draft.finish(), draft.replies, draft.happenings, rejected)
