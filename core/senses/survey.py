"""A look round: what is in sight and worth a mention."""

import math
from contextlib import suppress
from functools import cache
from itertools import islice

import numpy as np
from msgspec import Struct

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.senses.changes import is_hostile
from blockwright.core.senses.origins import background
from blockwright.core.senses.sight import seen_cells, seen_entities
from blockwright.core.wire import nbt, text
from blockwright.core.wire.errors import BadData
from blockwright.core.world.snapshot import Entity, World

_BLOCK_RANGE, _ENTITY_RANGE, _SIGN_RANGE = 16, 32, 8
_BLOCK_KINDS, _ENTITY_KINDS, _SIGNS = 10, 8, 3
_HAZARDS = ("lava", "fire", "soul_fire", "powder_snow", "cobweb", "water")


class Patch(Struct, frozen=True):
    name: str
    nearest: Cell
    count: int


class Herd(Struct, frozen=True):
    nearest: Entity
    count: int


@cache
def _notable(game: Game) -> frozenset[int]:
    return game.states(game.blocks.keys() - background(game))


def blocks_in_sight(game: Game, world: World) -> list[Patch]:
    """One patch a kind, so that a lake cannot crowd out an ore. Hazards are never left out."""
    window = world.terrain.window
    cells = seen_cells(game, world.terrain, world.body.eye, _notable(game), _BLOCK_RANGE)
    if not len(cells):
        return []
    states, origin, _ = window(tuple(cells.min(axis=0).tolist()), tuple(cells.max(axis=0).tolist()))
    x, y, z = (cells - origin).T
    blocks, firsts, counts = np.unique(
        game.block_of[states[y, z, x]], return_index=True, return_counts=True
    )
    patches = [
        Patch(game.block_list[blocks[i]].name, tuple(cells[firsts[i]].tolist()), int(counts[i]))
        for i in np.argsort(firsts)
    ]
    kept = sorted(patches, key=lambda patch: patch.name not in _HAZARDS)[:_BLOCK_KINDS]
    return [patch for patch in patches if patch in kept]


def entities_in_sight(game: Game, world: World) -> list[Herd]:
    """By kind, hostile ones and players first. Each player, and each kind of drop, is its own."""
    herds: dict[tuple[str, str | None], Herd] = {}
    for entity in seen_entities(game, world, _ENTITY_RANGE, lambda _: True):
        own = (
            entity.uuid
            if entity.kind == "player"
            else entity.item.name
            if entity.item
            else entity.label
        )
        herd = herds.get((entity.kind, own)) or Herd(entity, 0)
        herds[entity.kind, own] = Herd(
            herd.nearest, herd.count + (entity.item.count if entity.item else 1)
        )
    urgent = sorted(
        herds.values(),
        key=lambda h: not (h.nearest.kind == "player" or is_hostile(game, h.nearest)),
    )
    return urgent[:_ENTITY_KINDS]


def _sign_text(raw: bytes) -> str:
    lines: list[str] = []
    with suppress(BadData, LookupError, TypeError):
        for side in ("front_text", "back_text"):
            lines += map(text.stored_plain, nbt.parse(raw)[side]["messages"][:4])
    return " / ".join(filter(None, lines))


def signs_in_sight(game: Game, world: World) -> list[tuple[Cell, str]]:
    signs = []
    for row in islice(
        seen_cells(game, world.terrain, world.body.eye, _signs(game), _SIGN_RANGE), _SIGNS
    ):
        x, y, z = row.tolist()
        _, raw = world.terrain.columns[x >> 4, z >> 4].block_entities.get((x, y, z), (0, None))
        if raw and (words := _sign_text(raw)):
            signs.append(((x, y, z), words))
    return signs


@cache
def _signs(game: Game) -> frozenset[int]:
    return game.states(name for name in game.blocks if name.endswith("_sign"))


def motion_of(world: World) -> str:
    body = world.body
    vx, vy, vz = body.velocity
    if body.in_water:
        return "surfacing" if vy > 0.05 and world.air < 300 else "swimming"
    if not body.on_ground and vy < -0.4:
        return "falling"
    # The velocity after a tick's friction: 0.118 at a walk, 0.153 at a sprint.
    speed = math.hypot(vx, vz)
    return "running" if speed > 0.135 else "walking" if speed > 0.02 else "standing"
