"""Dropped items: how they fall, drift, merge, burn and are picked up."""

from itertools import product

from msgspec.structs import replace

from blockwright.core.game import flags
from blockwright.core.geometry.cells import FACE_STEPS, Cell, Point, cell_of, overlap, shifted
from blockwright.core.physics.collisions import entity_box, obstructed, sweep
from blockwright.core.rules.menus import stack_limit
from blockwright.core.sandbox import bag, tracking
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.fluids import current, surface
from blockwright.core.sandbox.spawning import box_of
from blockwright.core.sandbox.state import Entity, Player

LIFETIME, GRAVITY, DRAG = 6000, 0.04, 0.98
_HALF, _HEIGHT = 0.125, 0.25
_DAMAGE = {"lava": 4, "fire": 1, "soul_fire": 2, "cactus": 1}


def tick_items(draft: Draft) -> None:
    age, sociable = draft.level.age, []
    for item in [entity for entity in draft.entities.values() if entity.stack]:
        if age - item.born >= LIFETIME:
            del draft.entities[item.id]
        elif not item.resting and draft.terrain.loaded(cell_of(item.position)):
            moved = _moved(draft, item)
            if moved.health <= 0:
                del draft.entities[item.id]
                continue
            draft.entities[item.id] = moved
            crossed = cell_of(moved.position) != cell_of(item.position)
            if moved.resting or (age - item.born) % (2 if crossed else 40) == 0:
                sociable.append(item.id)
    if sociable:
        _merge_all(draft, sociable)


def _moved(draft: Draft, item: Entity) -> Entity:
    game, (x, y, z), (vx, vy, vz) = draft.game, item.position, item.velocity
    cell = cell_of((x, y + 0.001, z))
    state = draft.state(cell)
    depth = 0.0
    if game.has(state, flags.LIQUID):
        top = cell_of((x, y + _HEIGHT, z))
        depth = surface(draft, top if draft.has(top, flags.LIQUID) else cell) - y
    in_water = depth > 0 and game.has(state, flags.WATER)
    if in_water:
        east, south = current(draft, cell)
        vx, vz = vx + east * 0.014, vz + south * 0.014
    if depth > 0.1:
        drag = 0.99 if in_water else 0.95
        vx, vy, vz = vx * drag, vy + (5e-4 if vy < 0.06 else 0.0), vz * drag
    else:
        vy -= GRAVITY

    box = entity_box(item.position, _HALF, _HEIGHT)
    buried = obstructed(game, draft.terrain, box)
    if buried:
        dx, dy, dz = vx, vy, vz = _way_out(draft, (x, y + _HALF, z), (vx, vy, vz))
    else:
        dx, dy, dz = sweep(game, draft.terrain, box, (vx, vy, vz))
    on_ground, position = dy != vy and vy < 0, (x + dx, y + dy, z + dz)
    floor = draft.state(cell_of((position[0], position[1] - 0.5, position[2])))
    slip = DRAG * game.surfaces.item(game.block_of.item(floor), 0) if on_ground else DRAG
    velocity = (
        vx * slip if dx == vx else 0.0,
        vy * DRAG if dy == vy else 0.0,
        vz * slip if dz == vz else 0.0,
    )
    damage = _DAMAGE.get(game.name(state), 0)
    if damage and item.stack and item.stack.name.startswith(("netherite", "ancient_debris")):
        damage = 0
    if position[1] < draft.terrain.min_y - 64:
        damage = int(item.health)
    still = on_ground and not (in_water or damage) and velocity[0] ** 2 + velocity[2] ** 2 <= 1e-5
    moved = replace(
        item,
        position=position,
        velocity=(0.0, 0.0, 0.0) if still else velocity,
        on_ground=on_ground,
        health=item.health - damage,
    )
    # As in vanilla, clients hear once a second and after a jolt, and must work out the rest.
    jolt = sum((now - was) ** 2 for now, was in zip(velocity, item.velocity, strict=True)) > 0.01
    if jolt or in_water or (draft.level.age - item.born) % 20 == 0:
        return replace(tracking.show_motion(draft, moved), resting=still)
    return moved


def _way_out(draft: Draft, point: Point, velocity: Point) -> Point:
    """An item inside a block is pushed towards the nearest open side, or else upwards."""
    cell, axis, sign, nearest = cell_of(point), 1, 1, 2.0
    for step in (*FACE_STEPS[2:], FACE_STEPS[1]):
        along = next(i for i in range(3) if step[i])
        inside = point[along] - cell[along]
        distance = 1 - inside if step[along] > 0 else inside
        if distance < nearest and not draft.has(shifted(cell, step), flags.FULL):
            axis, sign, nearest = along, step[along], distance
    push = sign * (draft.roll() * 0.2 + 0.1)
    x, y, z = (push if i == axis else velocity[i] * 0.75 for i in range(3))
    return x, y, z


def _merge_all(draft: Draft, sociable: list[int]) -> None:
    piles: dict[tuple[str, Cell], list[int]] = {}
    for item in draft.entities.values():
        if item.stack and item.stack.count < stack_limit(draft.game, item.stack):
            piles.setdefault((item.stack.name, cell_of(item.position)), []).append(item.id)
    for key in sociable:
        one = draft.entities.get(key)
        if one and one.stack and one.stack.count < stack_limit(draft.game, one.stack):
            cell = cell_of(one.position)
            for x, y, z in product((-1, 0, 1), repeat=3):
                for other in piles.get((one.stack.name, shifted(cell, (x, y, z))), ()):
                    if other != key and other in draft.entities and key in draft.entities:
                        _merge(draft, draft.entities[key], draft.entities[other])


def _merge(draft: Draft, one: Entity, other: Entity) -> None:
    if not (one.stack and other.stack and one.stack.stacks_with(other.stack)):
        return
    count = one.stack.count + other.stack.count
    near = overlap(entity_box(one.position, _HALF + 0.5, _HEIGHT), box_of(draft.game, other))
    if not near or count > stack_limit(draft.game, one.stack):
        return
    kept, lost = (one, other) if other.stack.count < one.stack.count else (other, one)
    del draft.entities[lost.id]
    draft.entities[kept.id] = kept = replace(
        kept,
        stack=one.stack.resized(count),
        born=max(one.born, other.born),
        pickup_at=max(one.pickup_at, other.pickup_at),
    )
    tracking.show_metadata(draft, kept)


def pick_up(draft: Draft, player: Player) -> None:
    x0, y0, z0, x1, y1, z1 = player.box
    age, reach = draft.level.age, 1 + _HALF
    within_reach = [
        item
        for item in draft.entities.values()
        if x0 - reach < item.position[0] < x1 + reach
        and z0 - reach < item.position[2] < z1 + reach
        and y0 - 0.5 - _HEIGHT < item.position[1] < y1 + 0.5
        and item.pickup_at <= age
    ]
    for item in within_reach:
        if item.stack is None or (left := bag.add(draft.game, player, item.stack)) == item.stack:
            continue
        # Vanilla reports the whole stack even when only part of it fits.
        draft.send_to(
            draft.watching(item.id),
            "collect",
            collectedEntityId=item.id,
            collectorEntityId=player.id,
            pickupItemCount=item.stack.count,
        )
        if left:
            draft.entities[item.id] = rest = replace(item, stack=left)
            tracking.show_metadata(draft, rest)
        else:
            del draft.entities[item.id]
