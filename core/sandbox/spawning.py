"""New entities, and the speeds at which the game lets items go."""

import math
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Box, Cell, Point
from blockwright.core.physics.collisions import entity_box
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.state import Entity, Player, Shown

BLOCK_DROP_DELAY, THROWN_DELAY, ITEM_HEALTH = 10, 40, 5.0


def box_of(game: Game, entity: Entity) -> Box:
    kind = game.entities[entity.kind]
    return entity_box(entity.position, kind.width / 2, kind.height)


def spawn(draft: Draft, kind: str, position: Point, **details: Any) -> Entity:
    uuid = str(UUID(int=draft.bits() << 64 | draft.bits(), version=4))
    entity = Entity(
        draft.new_entity_id(), uuid, kind, position, Shown(position), draft.level.age, **details
    )
    draft.entities[entity.id] = entity
    return entity


def spawn_item(draft: Draft, stack: Stack, position: Point, velocity: Point, delay: int) -> Entity:
    return spawn(
        draft,
        "item",
        position,
        velocity=velocity,
        resting=False,
        health=ITEM_HEALTH,
        stack=stack,
        pickup_at=draft.level.age + delay,
    )


def pop(draft: Draft, cell: Cell, stacks: Iterable[Stack]) -> None:
    """What a broken block leaves."""
    if not draft.level.rules["doTileDrops"]:
        return
    for stack in stacks:
        x, y, z = (axis + 0.25 + draft.roll() / 2 for axis in cell)
        velocity = draft.roll() * 0.2 - 0.1, 0.2, draft.roll() * 0.2 - 0.1
        spawn_item(draft, stack, (x, y - 0.125, z), velocity, BLOCK_DROP_DELAY)


def spill(draft: Draft, cell: Cell, stacks: Iterable[Stack | None]) -> None:
    """The contents of a broken container, which leave in handfuls."""
    for stack in stacks:
        x, y, z = (axis + draft.roll() * 0.75 for axis in cell)
        left = stack
        while left and (part := left.resized(min(left.count, 10 + int(draft.roll() * 21)))):
            vx, vy, vz = ((draft.roll() - draft.roll()) * 0.11485 for _ in range(3))
            spawn_item(draft, part, (x + 0.125, y, z + 0.125), (vx, vy + 0.2, vz), 0)
            left = left.resized(left.count - part.count)


def throw(draft: Draft, player: Player, stack: Stack, delay: int = THROWN_DELAY) -> None:
    yaw, pitch = math.radians(player.yaw), math.radians(player.pitch)
    angle, spread = draft.roll() * math.tau, draft.roll() * 0.02
    velocity = (
        -math.sin(yaw) * math.cos(pitch) * 0.3 + math.cos(angle) * spread,
        -math.sin(pitch) * 0.3 + 0.1 + (draft.roll() - draft.roll()) * 0.1,
        math.cos(yaw) * math.cos(pitch) * 0.3 + math.sin(angle) * spread,
    )
    spawn_item(draft, stack, _hands(player), velocity, delay)


def scatter(draft: Draft, player: Player, stack: Stack) -> None:
    """What a dying player lets fall."""
    speed, angle = draft.roll() * 0.5, draft.roll() * math.tau
    velocity = -math.sin(angle) * speed, 0.2, math.cos(angle) * speed
    spawn_item(draft, stack, _hands(player), velocity, THROWN_DELAY)


def _hands(player: Player) -> Point:
    x, y, z = player.eye
    return x, y - 0.3, z
