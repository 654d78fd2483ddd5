"""Open windows: their slots, their clicks, and keeping the client's copy right."""

from msgspec.structs import replace

from blockwright.core.game import flags
from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, above
from blockwright.core.rules import clicks
from blockwright.core.rules.cooking import FURNACES
from blockwright.core.rules.crafting import crafted
from blockwright.core.rules.joints import CHESTS, chest_partner
from blockwright.core.rules.menus import LAYOUTS, Menu, stack_limit
from blockwright.core.sandbox import bag, furnaces
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.spawning import throw
from blockwright.core.sandbox.state import GRID, MAIN, OFF_HAND, Furnace, Player, Slots, Window
from blockwright.core.wire import nbt
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.errors import BadPacket

CHEST_SLOTS, _CARRIED = 27, slice(MAIN.start, OFF_HAND)
_CURSOR_WINDOW, _LAST_WINDOW, _STATE_IDS, _MOST_CLAIMS = 255, 100, 32768, 128
_STAYS_OPEN_SLACK = 4.0
_KINDS = {
    "crafting_table": "crafting",
    **dict.fromkeys((*CHESTS, "barrel"), "generic_9x3"),
    **{name: name for name in FURNACES},
}
_TITLES = {"crafting_table": "crafting", "trapped_chest": "chest"}


def container_size(block: str) -> int:
    return LAYOUTS[_KINDS[block]].own if block in _KINDS and block != "crafting_table" else 0


def contents(draft: Draft, cell: Cell) -> Slots:
    """Empty if the block is no container."""
    if furnace := draft.furnaces.get(cell):
        return furnace.slots
    return draft.chests.get(cell) or (None,) * container_size(draft.name(cell))


def store(draft: Draft, cell: Cell, slots: Slots) -> None:
    if len(slots) == CHEST_SLOTS:
        draft.chests[cell] = slots
    else:
        draft.furnaces[cell] = furnaces.refilled(draft, cell, slots)


def _slots(draft: Draft, player: Player) -> Slots:
    if player.window.id == 0:
        return player.slots
    own = player.table or sum((contents(draft, cell) for cell in player.window.cells), ())
    return own + player.slots[_CARRIED]


def _bars(draft: Draft, window: Window) -> tuple[int, ...]:
    if window.kind not in FURNACES:
        return ()
    furnace = draft.furnaces.get(window.cells[0], Furnace())
    return furnace.burn_left, furnace.burn_total, furnace.cooked, furnace.cook_total


def refresh_result(game: Game, player: Player) -> None:
    bag.put(player, 0, crafted(game, player.slots[GRID.start : GRID.stop], 2))


def open_block(draft: Draft, player: Player, cell: Cell) -> None:
    """Does nothing for a block without a window, or a chest with a solid block on its lid."""
    game, state = draft.game, draft.state(cell)
    name, cells = game.name(state), [cell]
    if name not in _KINDS:
        return
    kind, title = _KINDS[name], _TITLES.get(name, name)
    partner = chest_partner(game, cell, state)
    if partner and chest_partner(game, partner, draft.state(partner)) == cell:
        cells.insert(game.properties(state)["type"] == "right", partner)
        kind, title = "generic_9x6", "chestDouble"
    if name in CHESTS and any(_weighs_on_lid(draft, above(half)) for half in cells):
        return
    if player.window.id:
        close(draft, player, tell=True)
    player.windows_opened = player.windows_opened % _LAST_WINDOW + 1
    player.behind, player.drag = player.window, None
    player.window = Window(player.windows_opened, kind, tuple(cells), name)
    player.table = (None,) * LAYOUTS[kind].own if kind == "crafting" else ()
    draft.send(
        player,
        "open_window",
        windowId=player.window.id,
        inventoryType=game.registries["menu"].index(kind),
        windowTitle=nbt.dump({"translate": f"container.{title}"}),
    )
    resend(draft, player)


def _weighs_on_lid(draft: Draft, cell: Cell) -> bool:
    return draft.has(cell, flags.OPAQUE) and not draft.name(cell).endswith(("_leaves", "lava"))


def close(draft: Draft, player: Player, *, tell: bool = False, leaving: bool = False) -> None:
    """The cursor and the grids go back in the bag. As in vanilla, one who leaves drops them."""
    window, stacks = player.window, bag.take_loose(player)
    for stack in stacks if leaving else bag.add_all(draft.game, player, stacks):
        throw(draft, player, stack)
    if tell:
        draft.send(player, "close_window", windowId=window.id)
    if window.id:
        seen = list(player.behind.seen)
        seen[_CARRIED] = window.seen[LAYOUTS[window.kind].own :]
        player.window = replace(player.behind, seen=tuple(seen))
    player.drag = None


def on_close(draft: Draft, player: Player, packet: Fields) -> None:
    close(draft, player)


def _next_state(player: Player) -> int:
    player.window = replace(player.window, state_id=(player.window.state_id + 1) % _STATE_IDS)
    return player.window.state_id


def resend(draft: Draft, player: Player) -> None:
    slots = _slots(draft, player)
    player.window = replace(player.window, seen=slots, seen_cursor=player.cursor, seen_bars=())
    header = {"windowId": player.window.id, "stateId": _next_state(player)}
    draft.send(player, "window_items", **header, items=slots, carriedItem=player.cursor)
    _send_differences(draft, player)


def _send_slot(draft: Draft, player: Player, slot: int, slots: Slots) -> None:
    header = {"windowId": player.window.id, "stateId": _next_state(player)}
    draft.send(player, "set_slot", **header, slot=slot, item=slots[slot])
    believe(player, slot, slots[slot])


def believe(player: Player, slot: int, stack: Stack | None) -> None:
    """Notes what the client shows in a slot of its open window."""
    player.window = replace(player.window, seen=bag.with_slot(player.window.seen, slot, stack))


def _send_differences(draft: Draft, player: Player) -> None:
    window, slots = player.window, _slots(draft, player)
    if slots is not window.seen:
        for slot, (now, seen) in enumerate(zip(slots, window.seen, strict=True)):
            if now != seen:
                _send_slot(draft, player, slot, slots)
        player.window = replace(player.window, seen=slots)
    if player.cursor != window.seen_cursor:
        header = {"windowId": _CURSOR_WINDOW, "stateId": _next_state(player)}
        draft.send(player, "set_slot", **header, slot=-1, item=player.cursor)
        player.window = replace(player.window, seen_cursor=player.cursor)
    if (bars := _bars(draft, window)) != window.seen_bars:
        for index, value in enumerate(bars):
            if window.seen_bars[index : index + 1] != (value,):
                bar = {"property": index, "value": value}
                draft.send(player, "craft_progress_bar", windowId=window.id, **bar)
        player.window = replace(player.window, seen_bars=bars)


def _still_valid(draft: Draft, player: Player) -> bool:
    window = player.window
    return player.alive and all(
        draft.name(cell) == window.block and player.reaches(cell, _STAYS_OPEN_SLACK)
        for cell in window.cells
    )


def tick_window(draft: Draft, player: Player) -> None:
    if player.window.id and not _still_valid(draft, player):
        close(draft, player, tell=True)
    _send_differences(draft, player)


def on_click(draft: Draft, player: Player, packet: Fields) -> None:
    window, slot = player.window, packet["slot"]
    if not clicks.PICKUP <= packet["mode"] <= clicks.PICKUP_ALL:
        raise BadPacket("window_click", f"{packet['mode']} is no mode")
    if len(packet["changedSlots"]) > _MOST_CLAIMS:
        raise BadPacket("window_click", f"it changes more than {_MOST_CLAIMS} slots")
    if packet["windowId"] != window.id:
        draft.violation(player, "clicked in a window that is not open")
    elif not _still_valid(draft, player):
        draft.violation(player, "clicked in a window out of reach")
    elif slot >= len(window.seen):
        draft.violation(player, "clicked a slot that is not there")
    elif player.mode == "spectator":
        resend(draft, player)
    else:
        _click(draft, player, slot, packet["mouseButton"], packet["mode"])
        if packet["stateId"] != window.state_id:
            resend(draft, player)
            return
        for claim in packet["changedSlots"]:
            if 0 <= claim["location"] < len(window.seen):
                believe(player, claim["location"], claim["item"])
        player.window = replace(player.window, seen_cursor=packet["cursorItem"])
        _send_differences(draft, player)


def _click(draft: Draft, player: Player, slot: int, button: int, mode: int) -> None:
    window, before = player.window, _slots(draft, player)
    menu = Menu(
        window.kind, before, player.cursor, player.slots[OFF_HAND], player.held, player.drag
    )
    menu, thrown = clicks.click(draft.game, menu, slot, button, mode)
    player.cursor, player.drag, layout = menu.cursor, menu.drag, LAYOUTS[window.kind]
    own, carried = menu.slots[: layout.own], menu.slots[layout.own :]
    player.slots = (
        (*player.slots[: MAIN.start], *carried, menu.offhand) if window.id else menu.slots
    )
    if player.table:
        player.table = own
    elif own != before[: layout.own]:
        for index, cell in enumerate(window.cells):
            store(draft, cell, own[index * CHEST_SLOTS : (index + 1) * CHEST_SLOTS])
    for stack in thrown:
        throw(draft, player, stack)
    # Vanilla sends the result whenever the grid changes, ahead of its answer to the click.
    if any(menu.slots[at] != before[at] for at in layout.grid):
        _send_slot(draft, player, 0, menu.slots)


def on_creative_slot(draft: Draft, player: Player, packet: Fields) -> None:
    slot, stack = packet["slot"], packet["item"]
    known = stack is None or (
        stack.name in draft.game.items and stack.count <= stack_limit(draft.game, stack)
    )
    if player.mode != "creative" or not known:
        draft.violation(player, "made an item from nothing")
    elif 1 <= slot <= OFF_HAND:
        bag.put(player, slot, stack)
        refresh_result(draft.game, player)
    elif slot < 0 and stack:
        throw(draft, player, stack)
