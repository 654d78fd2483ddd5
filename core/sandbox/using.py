"""Right clicks: using a block, placing one, writing on a sign and putting armour on."""

import re

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import FACE_STEPS, Box, Cell, Point, overlap, shifted
from blockwright.core.rules.facings import heading, opposite
from blockwright.core.rules.gear import enchantments, worn_slot
from blockwright.core.rules.menus import WORN_SLOTS
from blockwright.core.rules.placing import is_interactive, placement
from blockwright.core.sandbox import bag, blocks, signs, windows
from blockwright.core.sandbox.chunks import send_block
from blockwright.core.sandbox.digging import acknowledge
from blockwright.core.sandbox.draft import Draft, chunk_of
from blockwright.core.sandbox.spawning import box_of
from blockwright.core.sandbox.state import ARMOUR, OFF_HAND, Player
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.errors import BadPacket

_OFF_CENTRE, _SIGN_LINE, _SIGN_SLACK, _TOUCH = 1.0000001, 384, 4.0, 1e-7
_FORMATTING = re.compile("§[0-9a-fk-or]", re.IGNORECASE)
_NOT_IN_THE_WAY = ("item", "experience_orb", "arrow", "marker", "item_frame", "painting")


def _hand(player: Player, packet: Fields) -> int:
    if packet["hand"] not in (0, 1):
        raise BadPacket("use", f"{packet['hand']} is no hand")
    return OFF_HAND if packet["hand"] else player.hand


def on_use_block(draft: Draft, player: Player, packet: Fields) -> None:
    cell, face, hand = packet["location"], packet["direction"], _hand(player, packet)
    if not 0 <= face < len(FACE_STEPS):
        raise BadPacket("block_place", f"{face} is no face")
    acknowledge(player, packet)
    cursor = packet["cursorX"], packet["cursorY"], packet["cursorZ"]
    if not player.reaches(cell):
        draft.violation(player, "used a block out of reach")
        return
    if not all(abs(axis - 0.5) < _OFF_CENTRE for axis in cursor):
        draft.violation(player, "clicked a point off the block")
        return
    able = player.alive and player.teleported_at is None and player.mode != "spectator"
    if able and draft.in_height(cell) and not draft.protects(cell, player):
        holding = player.slots[player.hand] or player.slots[OFF_HAND]
        if is_interactive(draft.game, draft.state(cell)) and not (player.sneaking and holding):
            if hand != OFF_HAND:
                _use(draft, player, cell)
        elif player.mode != "adventure":
            _place(draft, player, hand, cell, face, cursor)
    send_block(draft, player, cell)
    send_block(draft, player, shifted(cell, FACE_STEPS[face]))


def _use(draft: Draft, player: Player, cell: Cell) -> None:
    game, state = draft.game, draft.state(cell)
    name, properties = game.name(state), game.properties(state)
    if name.endswith(("_door", "_trapdoor", "_fence_gate")):
        swung = {"open": str(properties["open"] == "false").lower()}
        # A gate opens away from whoever opens it.
        away = name.endswith("_gate") and properties["facing"] == opposite(heading(player.yaw))
        if away and swung["open"] == "true":
            swung["facing"] = heading(player.yaw)
        halves = filter(None, (cell, blocks.other_half(game, cell, state)))
        parts = [half for half in halves if draft.name(half) == name]
        blocks.change(draft, [(at, game.changed(draft.state(at), **swung)) for at in parts])
    elif name.endswith("_sign"):
        _open_sign(draft, player, cell, front=signs.faces(properties, cell, player.position))
    else:
        windows.open_block(draft, player, cell)


def _boxes(game: Game, cell: Cell, state: int) -> list[Box]:
    (x, y, z), t = cell, _TOUCH
    return [
        (x + x0 + t, y + y0 + t, z + z0 + t, x + x1 - t, y + y1 - t, z + z1 - t)
        for x0, y0, z0, x1, y1, z1 in game.shape(state).tolist()
    ]


def _place(draft: Draft, player: Player, hand: int, cell: Cell, face: int, cursor: Point) -> None:
    game, stack = draft.game, player.slots[hand]
    if stack is None:
        return
    aim = cell, face, cursor, player.yaw, player.pitch
    parts = placement(game, draft.terrain, stack.name, *aim, sneaking=player.sneaking)
    if not parts or any(draft.protects(at, player) for at, _ in parts):
        return
    bodies = [p.box for p in draft.players.values() if p.alive and p.mode != "spectator"]
    bodies += (box_of(game, e) for e in draft.entities.values() if e.kind not in _NOT_IN_THE_WAY)
    if any(overlap(box, body) for box in _boxes(game, *parts[0]) for body in bodies):
        return
    blocks.change(draft, parts)
    if player.mode != "creative":
        bag.take(player, hand, 1)
    if stack.name.endswith("_sign"):
        _open_sign(draft, player, parts[0][0], front=True)


def _sign_at(draft: Draft, cell: Cell) -> blocks.BlockEntity | None:
    """The block entity of a sign that can still be written on."""
    if not draft.name(cell).endswith("_sign"):
        return None
    entities = draft.terrain.columns[chunk_of(cell)].block_entities
    sign = entities.get(cell) or blocks.new_block_entity(draft.name(cell))
    return None if sign is None or signs.is_waxed(sign[1]) else sign


def _open_sign(draft: Draft, player: Player, cell: Cell, *, front: bool) -> None:
    if _sign_at(draft, cell):
        player.editing = cell
        send_block(draft, player, cell)
        draft.send(player, "open_sign_entity", location=cell, isFrontText=front)


def on_update_sign(draft: Draft, player: Player, packet: Fields) -> None:
    cell, lines = packet["location"], [packet[f"text{line}"] for line in range(1, 5)]
    if max(map(len, lines)) > _SIGN_LINE:
        raise BadPacket("update_sign", f"a line is longer than {_SIGN_LINE} characters")
    allowed, player.editing = player.editing == cell and player.reaches(cell, _SIGN_SLACK), None
    if allowed and (sign := _sign_at(draft, cell)):
        plain = [_FORMATTING.sub("", line) for line in lines]
        text = signs.written(sign[1], packet["isFrontText"], plain)
        blocks.set_block_entities(draft, {cell: (sign[0], text)})
    else:
        draft.violation(player, "wrote on a sign that it had not opened")


def on_use_item(draft: Draft, player: Player, packet: Fields) -> None:
    hand = _hand(player, packet)
    acknowledge(player, packet)
    stack = player.slots[hand]
    if stack is None or draft.game.stack_size(stack.name) > 1:
        return
    slot = WORN_SLOTS.get(worn_slot(draft.game, stack.name) or "", 0)
    if slot in ARMOUR and "binding_curse" not in enchantments(draft.game, player.slots[slot]):
        bag.put(player, hand, player.slots[slot])
        bag.put(player, slot, stack)
