"""A sandbox made from what a client saw on any server."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, Point
from blockwright.core.sandbox import windows
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.server import new_server
from blockwright.core.sandbox.spawning import spawn, spawn_item
from blockwright.core.sandbox.state import EMPTY_BAG, FULL_HEALTH, FrozenPlayer, Options, Server
from blockwright.core.wire import nbt
from blockwright.core.wire.columns import Column
from blockwright.core.wire.connection import offline_uuid
from blockwright.core.world.body import Body
from blockwright.core.world.terrain import Terrain


class SeenLand:
    """The columns of a terrain, and nothing beyond them."""

    def __init__(self, terrain: Terrain, feet: Cell) -> None:
        self._columns, self._feet = terrain.columns, feet

    def column(self, x: int, z: int) -> Column | None:
        column = self._columns.get((x, z))
        if column is None:
            return None
        unlit = (None,) * len(column.sky_light)
        return replace(column, sky_light=unlit, block_light=unlit)

    def spawn(self) -> Cell:
        return self._feet


def _dimension(game: Game, terrain: Terrain, wanted: str) -> str:
    kinds = {name: nbt.parse(data) for name, data in game.synced_registries["dimension_type"]}
    for name in (wanted.removeprefix("minecraft:"), *kinds):
        kind = kinds.get(name, {})
        if (kind.get("min_y"), kind.get("height")) == (terrain.min_y, terrain.height):
            return name
    raise ValueError(
        f"The sandbox has no dimension {terrain.height} blocks high from y={terrain.min_y}."
    )


def imported(
    game: Game,
    terrain: Terrain,
    name: str,
    body: Body,
    slots: Sequence[Stack | None] = EMPTY_BAG,
    drops: Iterable[tuple[Point, Stack]] = (),
    *,
    held: int = 0,
    health: float = FULL_HEALTH,
    time_of_day: int = 1000,
    dimension: str = "overworld",
    entities: Iterable[tuple[Point, str]] = (),
    containers: Mapping[Cell, Sequence[Stack | None]] | None = None,
    options: Options | None = None,
) -> Server:
    """The player is offline, and on joining as `name` has this body and these slots of window 0."""
    if len(slots) != len(EMPTY_BAG):
        raise ValueError(f"A player has {len(EMPTY_BAG)} slots, not {len(slots)}.")
    draft = Draft(new_server(game, options or Options(), SeenLand(terrain, body.cell)))
    draft.terrain = Terrain(terrain.min_y, terrain.height, terrain.air)
    draft.level.day_time, draft.level.dimension = time_of_day, _dimension(game, terrain, dimension)
    pose = body.position, body.yaw, body.pitch, body.on_ground
    player = FrozenPlayer(name, offline_uuid(name), *pose, tuple(slots), held, health=health)
    draft.absent = {name: player}
    for position, stack in drops:
        spawn_item(draft, stack, position, (0.0, 0.0, 0.0), 0)
    for position, kind in entities:
        if kind in game.entities and kind not in ("player", "item"):
            spawn(draft, kind, position)
    for cell, stacks in (containers or {}).items():
        if len(stacks) != windows.container_size(draft.name(cell)) or not stacks:
            raise ValueError(f"The {draft.name(cell)} at {cell} does not have {len(stacks)} slots.")
        windows.store(draft, cell, tuple(stacks))
    return draft.freeze()
