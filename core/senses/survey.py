"""A look round: what is in sight and worth a mention."""

import math
from contextlib import suppress
from functools import cache

import numpy as np
from msgspec import Struct

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, centre
from blockwright.core.senses.changes import is_hostile
from blockwright.core.senses.origins import background
from blockwright.core.senses.sight import seen_cells, seen_entities
from blockwright.core.wire import nbt, text
from blockwright.core.wire.errors import BadData
from blockwright.core.world.snapshot import Entity, World

_BLOCK_RANGE, _ENTITY_RANGE, _SIGN_RANGE = 16, 32, 8
_BLOCK_KINDS, _ENTITY_KINDS, _SIGNS = 10, 8, 3
_CONTAINERS_SEEN = 16
# How the names of blocks that hold items end.
CONTAINERS = ("chest", "barrel", "shulker_box", "furnace", "smoker")
_HAZARDS = ("lava", "fire", "soul_fire", "powder_snow", "cobweb", "water")


class Patch(Struct, frozen=True):
    name: str
    nearest: Cell
    count: int


class Herd(Struct, frozen=True):
    nearest: Entity
    count: int


class Survey(Struct, frozen=True):
    """Each list is nearest first."""

    patches: list[Patch] = []
    containers: list[Cell] = []
    signs: list[tuple[Cell, str]] = []


@cache
def _notable(game: Game) -> frozenset[int]:
    return game.states(game.blocks.keys() - background(game))


def _sign_text(world: World, cell: Cell) -> str:
    _, raw = world.terrain.columns[cell[0] >> 4, cell[2] >> 4].block_entities.get(cell, (0, None))
    lines: list[str] = []
    with suppress(BadData, LookupError, TypeError):
        for side in ("front_text", "back_text") if raw else ():
            lines += map(text.stored_plain, nbt.parse(raw or b"")[side]["messages"][:4])
    return " / ".join(filter(None, lines))


def blocks_in_sight(game: Game, world: World) -> Survey:
    """One patch a kind, so that a lake cannot crowd out an ore. Hazards are never left out."""
    terrain, eye = world.terrain, world.body.eye
    cells = seen_cells(game, terrain, eye, _notable(game), _BLOCK_RANGE)
    if not len(cells):
        return Survey()
    states, origin, _ = terrain.window(*(tuple(c.tolist()) for c in (cells.min(0), cells.max(0))))
    x, y, z = (cells - origin).T
    kinds = game.block_of[states[y, z, x]]
    blocks, firsts, counts = np.unique(kinds, return_index=True, return_counts=True)
    names = [game.block_list[block].name for block in blocks]

    def nearest(endings: tuple[str, ...], limit: int) -> list[Cell]:
        wanted = [block for block, n in zip(blocks, names, strict=True) if n.endswith(endings)]
        return [tuple(c) for c in cells[np.isin(kinds, wanted)][:limit].tolist()] if wanted else []

    patches = [
        Patch(names[i], tuple(cells[firsts[i]].tolist()), int(counts[i]))
        for i in np.argsort(firsts)
    ]
    kept = sorted(patches, key=lambda patch: patch.name not in _HAZARDS)[:_BLOCK_KINDS]
    legible = (c for c in nearest(("_sign",), _SIGNS) if math.dist(centre(c), eye) <= _SIGN_RANGE)
    return Survey(
        [patch for patch in patches if patch in kept],
        nearest(CONTAINERS, _CONTAINERS_SEEN),
        [(cell, words) for cell in legible if (words := _sign_text(world, cell))],
    )


def _herd_of(entity: Entity) -> tuple[str, str | None]:
    if entity.kind == "player":
        return entity.kind, entity.uuid
    return entity.kind, entity.item.name if entity.item else entity.label


def entities_in_sight(game: Game, world: World) -> list[Herd]:
    """By kind, hostile ones and players first. Each player, and each kind of drop, is its own."""
    herds: dict[tuple[str, str | None], Herd] = {}
    for entity in seen_entities(game, world, _ENTITY_RANGE, lambda _: True):
        key = _herd_of(entity)
        herd = herds.get(key) or Herd(entity, 0)
        herds[key] = Herd(herd.nearest, herd.count + (entity.item.count if entity.item else 1))

    def harmless(herd: Herd) -> bool:
        return herd.nearest.kind != "player" and not is_hostile(game, herd.nearest)

    return sorted(herds.values(), key=harmless)[:_ENTITY_KINDS]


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
