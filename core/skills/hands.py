"""Breaking and placing one block that is within reach."""

import math
from collections.abc import Sequence

from blockwright.core.base.facts import Attempt, Deed
from blockwright.core.base.notes import Note, note
from blockwright.core.game import flags
from blockwright.core.game.naming import items_named
from blockwright.core.geometry.cells import (
    FACE_STEPS,
    Cell,
    Point,
    above,
    cell_box,
    cell_of,
    centre,
    look_at,
    overlap,
    shifted,
)
from blockwright.core.memory.ledgers import container_key, remembered
from blockwright.core.physics.collisions import entity_box, player_box
from blockwright.core.physics.motion import Controls
from blockwright.core.physics.rays import aim_at
from blockwright.core.rules.digging import can_harvest, dig_progress, dig_ticks, tool_worth
from blockwright.core.rules.placing import blocks_of_item, is_interactive, placement
from blockwright.core.skills.clicking import carried_stacks, hold
from blockwright.core.skills.places import (
    fitting_on,
    has_flag,
    held_up,
    name_at,
    require_unprotected,
)
from blockwright.core.skills.skill import Act, Blocked, Commit, Run, Settle, View, until
from blockwright.core.wire.codec import Packet
from blockwright.core.world.bag import HOTBAR
from blockwright.core.world.snapshot import Entity

REPLY_TICKS = 60
DIG_START, DIG_ABORT, DIG_FINISH = 0, 1, 2
SWING: Packet = ("arm_animation", {"hand": 0})
_PAUSE_AFTER_DIG = 5
_LONGEST_DIG = 6000
_HASTE, _FATIGUE = 2, 3
# Floor first: it gives most blocks their usual upright state.
ANY_FACE = (1, 0, 2, 3, 4, 5)
_NOT_IN_THE_WAY = ("item", "experience_orb", "arrow", "item_frame", "painting")


def facing(view: View, point: Point, *, sneak: bool = False) -> Controls:
    body = view.world.body
    yaw, pitch = look_at(body.eye, point)
    afloat = body.in_water and (not body.on_ground or submerged(view))
    return Controls(jump=afloat, sneak=sneak, yaw=yaw, pitch=pitch)


def submerged(view: View) -> bool:
    return has_flag(view, cell_of(view.world.body.eye), flags.WATER)


def _reserved(view: View) -> set[str]:
    return {item for name in view.memory.policy.reserve for item in items_named(view.game, name)}


def reserve_drawn_on(view: View) -> list[Note]:
    """The reserved tools without which the blocks dug in this step would have given nothing."""
    deeds, reserved = view.tally.deeds, _reserved(view)
    dug = (*deeds.get("mined", ()), *deeds.get("cleared", ()))
    states = (view.game.state(block) for block in dug if block in view.game.blocks)
    held = (view.world.bag.slots[tool_slot(view, state)] for state in states)
    used = reserved.intersection(stack.name for stack in held if stack) if reserved else ()
    return [note("dig.reserve", tool=tool) for tool in sorted(used)]


def tool_slot(view: View, state: int, tool: str | None = None) -> int:
    """The cheapest thing to hold that yields the drop, or with `fastest`, the fastest."""
    game, bag = view.game, view.world.bag
    if tool and tool != "fastest":
        return carried_stacks(view, tool)[0][0]
    reserved = _reserved(view)

    def rank(slot: int) -> tuple[float, ...]:
        stack = bag.slots[slot]
        name = stack.name if stack else ""
        worth, speed = tool_worth(game, name), dig_progress(game, state, stack)
        merit = (-speed, worth) if tool else (worth, -speed)
        handy = slot != HOTBAR.start + bag.held, slot not in HOTBAR
        return not can_harvest(game, state, stack), name in reserved, *merit, *handy

    tools = [slot for slot, stack in bag.stored() if tool_worth(game, stack.name)]
    return min(dict.fromkeys((*HOTBAR, *tools)), key=rank)


def _dig_packet(status: int, cell: Cell, face: int) -> Packet:
    return "block_dig", {"status": status, "location": cell, "face": face, "sequence": None}


def _would_bury(view: View, cell: Cell) -> bool:
    x0, _, z0, x1, top, z1 = player_box(view.world.body.position)
    overhead = overlap((x0, top, z0, x1, math.inf, z1), cell_box(cell))
    in_it_already = cell == cell_of(view.world.body.eye)
    return overhead and not in_it_already and has_flag(view, above(cell), flags.FALLS)


def dig(view: View, cell: Cell, deed: Deed, tool: str | None = None) -> Run[None]:
    """Returns once the server has shown the block gone."""
    game, state = view.game, view.world.terrain.state(cell)
    name = game.name(state)
    require_unprotected(view, cell, *held_up(view, cell))
    if deed == "cleared" and (fitting := fitting_on(view, cell)):
        raise Blocked(fitting.key, **fitting.values)
    if dig_ticks(game, state, None) is None:
        raise Blocked("dig.unbreakable", block=name, at=cell)
    if view.world.game_mode in ("adventure", "spectator"):
        raise Blocked("dig.game_mode", mode=view.world.game_mode)
    if _would_bury(view, cell):
        raise Blocked("dig.would_bury", block=name_at(view, above(cell)), at=cell)
    yield from hold(view, tool_slot(view, state, tool))
    yield from until(lambda: view.world.body.on_ground or view.world.body.in_water, 20)
    aim = aim_at(game, view.world.terrain, view.world.body.eye, cell)
    if aim is None:
        raise Blocked("dig.out_of_reach", block=name, at=cell)

    def gone() -> bool:
        return name_at(view, cell) != name

    def rate() -> float:
        world = view.world
        if world.game_mode == "creative":
            return 1.0
        return dig_progress(
            game,
            state,
            world.bag.in_hand,
            on_ground=world.body.on_ground,
            underwater=submerged(view),
            haste=world.effects.get(_HASTE, 0),
            fatigue=world.effects.get(_FATIGUE, 0),
        )

    yield Act(facing(view, aim.point))
    if gone():
        return
    yield Commit(Attempt(deed, name, cell))
    progress, ticks = rate() if rate() >= 1 else 0.0, 0
    yield Act(facing(view, aim.point), (_dig_packet(DIG_START, cell, aim.face), SWING))
    while progress < 1 - 1e-6 and not gone():
        progress, ticks = progress + rate(), ticks + 1
        if ticks > _LONGEST_DIG or (submerged(view) and view.world.air < 60):
            yield Act(packets=(_dig_packet(DIG_ABORT, cell, aim.face),))
            yield Commit()
            raise Blocked("dig.too_slow", block=name, at=cell)
        finish = (_dig_packet(DIG_FINISH, cell, aim.face),) if progress >= 1 - 1e-6 else ()
        yield Act(facing(view, aim.point), (*finish, SWING))
    if progress < 1 - 1e-6:
        # Someone else broke it, so it is not ours to count.
        yield Commit()
        yield Act(packets=(_dig_packet(DIG_ABORT, cell, aim.face),))
        return
    finished = view.tick
    yield from until(lambda: gone() or view.world.acknowledged >= view.sent.sequence, REPLY_TICKS)
    # A server that finds the dig early finishes it by itself, after the acknowledgement.
    broken = yield from until(gone, 4 + ticks // 2)
    yield Settle()
    if not broken:
        raise Blocked("dig.refused", block=name, at=cell)
    if view.memory.container(view.world.dimension, cell):
        yield remembered("containers", container_key(view.world.dimension, cell), None)
    yield from until(
        lambda: view.tick >= finished + _PAUSE_AFTER_DIG - 1, bool(ticks) * _PAUSE_AFTER_DIG
    )
    yield from _settled(view, cell)


def _settled(view: View, cell: Cell) -> Run[None]:
    """Waits for what was resting on a dug block to land, so that nobody walks in under it."""

    def falling() -> bool:
        blocks = (e for e in view.world.entities.values() if e.kind == "falling_block")
        return any(math.dist(block.position[::2], centre(cell)[::2]) < 2 for block in blocks)

    yield from until(falling, 10 * has_flag(view, above(cell), flags.FALLS))
    yield from until(lambda: not falling(), 100)


def clear(view: View, cell: Cell, deed: Deed, tool: str | None = None) -> Run[None]:
    """Digs a cell, and whatever sand or gravel then falls into it."""
    for _ in range(64):
        yield from dig(view, cell, deed, tool)
        if not has_flag(view, cell, flags.FALLS):
            return


def occupant(view: View, cell: Cell) -> Entity | None:
    for _, entity in sorted(view.world.entities.items()):
        kind = view.game.entities.get(entity.kind)
        if kind and entity.kind not in _NOT_IN_THE_WAY:
            box = entity_box(entity.position, kind.width / 2, kind.height)
            if overlap(box, cell_box(cell)):
                return entity
    return None


def support(view: View, cell: Cell, faces: Sequence[int] = ANY_FACE) -> int | None:
    """The face of a neighbouring block against which `cell` can be filled."""
    for face in faces:
        state = view.world.terrain.state(shifted(cell, FACE_STEPS[face], -1))
        if view.game.has(state, flags.COLLIDES) and state != flags.UNLOADED:
            return face
    return None


def use_on(cell: Cell, face: int) -> tuple[Point, Packet]:
    """The middle of a face, and the packet that right-clicks it."""
    step, middle = FACE_STEPS[face], centre(cell)
    cursor = {f"cursor{axis}": 0.5 + along / 2 for axis, along in zip("XYZ", step, strict=True)}
    fields = {
        "hand": 0,
        "location": cell,
        "direction": face,
        "insideBlock": False,
        "sequence": None,
    }
    point = middle[0] + step[0] / 2, middle[1] + step[1] / 2, middle[2] + step[2] / 2
    return point, ("block_place", fields | cursor)


def _would_fill(view: View, item: str, against: Cell, face: int, point: Point) -> list[Cell]:
    """With the second half of a bed or a door."""
    x, y, z = (along - corner for along, corner in zip(point, against, strict=True))
    look = look_at(view.world.body.eye, point)
    parts = placement(view.game, view.world.terrain, item, against, face, (x, y, z), *look)
    return [cell for cell, _ in parts]


def place(
    view: View, item: str, cell: Cell, face: int, deed: Deed, *, sneak: bool = False
) -> Run[None]:
    """Returns once the server has shown the block there."""
    yield from ready_to_place(view, item, cell)
    against = shifted(cell, FACE_STEPS[face], -1)
    point, packet = use_on(against, face)
    sneak = sneak or is_interactive(view.game, view.world.terrain.state(against))
    yield Act(facing(view, point, sneak=sneak))
    filled = _would_fill(view, item, against, face, point)
    require_unprotected(view, *filled)
    if filled and cell not in filled:
        # A slab clicked onto a slab would double the one below.
        raise Blocked("build.no_support", at=cell)
    yield from send_placement(view, item, cell, deed, Act(facing(view, point, sneak=sneak)), packet)


def ready_to_place(view: View, item: str, cell: Cell) -> Run[None]:
    require_unprotected(view, cell)
    solid = view.game.has(view.game.state(blocks_of_item(view.game, item)[0]), flags.COLLIDES)
    if solid and (entity := occupant(view, cell)):
        raise Blocked("place.occupied", entity=entity.kind, at=cell)
    held = view.world.bag.in_hand
    if held is None or held.name != item:
        yield from hold(view, carried_stacks(view, item)[0][0])


def send_placement(
    view: View, item: str, cell: Cell, deed: Deed, waiting: Act, packet: Packet
) -> Run[None]:
    def placed() -> bool:
        return name_at(view, cell) in blocks_of_item(view.game, item)

    carried = view.world.carried().get(item, 0)
    yield Commit(Attempt(deed, item, cell))
    yield Act(waiting.controls, (packet, SWING), waiting.assume)
    yield from until(
        lambda: view.world.acknowledged >= view.sent.sequence or placed(), REPLY_TICKS, waiting
    )
    there = placed()
    if there and view.world.game_mode != "creative":
        # The bag's update may trail the block's by a tick.
        yield from until(lambda: view.world.carried().get(item, 0) < carried, 3, waiting)
    yield Settle()
    if not there:
        raise Blocked("place.refused", item=item, at=cell, found=name_at(view, cell))
