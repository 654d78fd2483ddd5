"""Which columns are loaded, and what each client is told of them."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from blockwright.core.geometry.cells import Cell
from blockwright.core.sandbox.draft import Draft, chunk_of
from blockwright.core.sandbox.lighting import lit, relit
from blockwright.core.sandbox.state import Player, Sent
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.columns import column_fields, light_fields
from blockwright.core.world.terrain import ChunkKey

SIMULATION_DISTANCE, _SPAWN_CHUNKS = 10, 2
# A sent column needs its neighbours for light; one more ring spares a player who turns back.
_KEPT_BEYOND_VIEW = 3


@cache
def _view(distance: int) -> tuple[ChunkKey, ...]:
    """Vanilla's rounded view, nearest first. It has a rim of one chunk for the client's meshes."""

    def inside(x: int, z: int) -> bool:
        near, far = sorted((max(abs(x) - 1, 0), max(abs(z) - 1, 0)))
        return near**2 + max(far - 1, 0) ** 2 < distance**2

    span = range(-distance - 1, distance + 2)
    offsets = [(x, z) for x in span for z in span if inside(x, z)]
    return tuple(sorted(offsets, key=lambda offset: math.hypot(*offset)))


def with_neighbours(keys: Iterable[ChunkKey]) -> list[ChunkKey]:
    steps = (-1, 0, 1)
    return list(dict.fromkeys((x + i, z + k) for x, z in keys for i in steps for k in steps))


def _light(draft: Draft, keys: Sequence[ChunkKey]) -> None:
    draft.load(keys)
    columns = draft.terrain.columns
    if dark := [key for key in keys if key in columns and columns[key].sky_light[-1] is None]:
        draft.load(with_neighbours(dark))
        draft.terrain = lit(draft.game, draft.terrain, dark)


def is_simulated(draft: Draft, cell: Cell) -> bool:
    x, z = chunk_of(cell)
    centres = [(chunk_of(p.position), SIMULATION_DISTANCE) for p in draft.players.values()]
    centres.append((chunk_of(draft.level.spawn), _SPAWN_CHUNKS))
    return any(max(abs(x - at[0]), abs(z - at[1])) <= reach for at, reach in centres)


def follow(draft: Draft, player: Player) -> None:
    """Moves the player's view to where the player is."""
    centre = x, z = chunk_of(player.position)
    if centre == player.centre:
        return
    player.centre = centre
    draft.load(with_neighbours([centre]))
    draft.send(player, "update_view_position", chunkX=x, chunkZ=z)
    wanted = [(x + i, z + k) for i, k in _view(player.view_distance)]
    kept = player.chunks.intersection(wanted)
    for gone in sorted(player.chunks - kept):
        draft.send(player, "unload_chunk", chunkX=gone[0], chunkZ=gone[1])
    player.chunks, player.unsent = kept, tuple(key for key in wanted if key not in kept)


def unload_unused(draft: Draft) -> None:
    reach = draft.options.view_distance + _KEPT_BEYOND_VIEW
    centres = [chunk_of(player.position) for player in draft.players.values()]
    unused = [key for key in draft.terrain.columns if key not in draft.touched]
    for x, z in centres:
        unused = [key for key in unused if abs(key[0] - x) > reach or abs(key[1] - z) > reach]
    if unused:
        draft.terrain = draft.terrain.with_columns(dict.fromkeys(unused))
        for key in unused:
            draft.base.encoded.pop(key, None)


def send_due(draft: Draft, player: Player) -> None:
    if player.unsent and player.batches < player.batch_limit:
        rate = player.chunk_rate
        player.chunk_quota = min(player.chunk_quota + rate, max(rate, 1.0))
        if count := min(int(player.chunk_quota), len(player.unsent)):
            player.chunk_quota -= count
            send_batch(draft, player, count)


def send_batch(draft: Draft, player: Player, count: int) -> None:
    keys, player.unsent = player.unsent[:count], player.unsent[count:]
    _light(draft, keys)
    keys = tuple(key for key in keys if key in draft.terrain.columns)
    if not keys:
        return
    draft.send(player, "chunk_batch_start")
    draft.out += (Sent(player.connection, _frame(draft, key)) for key in keys)
    draft.send(player, "chunk_batch_finished", batchSize=len(keys))
    player.chunks = player.chunks.union(keys)
    player.batches += 1


def _frame(draft: Draft, key: ChunkKey) -> bytes:
    column, known = draft.terrain.columns[key], draft.base.encoded.get(key)
    if known is None or known[0] is not column:
        frame = draft.encode("map_chunk", column_fields(draft.game, *key, column))
        known = draft.base.encoded[key] = column, frame
    return known[1]


def on_batch_received(draft: Draft, player: Player, packet: Fields) -> None:
    rate = packet["chunksPerTick"]
    player.chunk_rate = 0.01 if math.isnan(rate) else min(max(rate, 0.01), 64.0)
    player.batches, player.batch_limit = max(player.batches - 1, 0), 10
    if player.batches == 0:
        player.chunk_quota = 1.0


def send_block(draft: Draft, player: Player, cell: Cell) -> None:
    draft.send(player, "block_change", location=cell, type=draft.state(cell))


def announce_blocks(draft: Draft) -> None:
    """Relights around the blocks that changed since the last tick, and tells those in view."""
    if not draft.unannounced:
        return
    cells, draft.unannounced = list(draft.unannounced), {}
    sections: dict[Cell, list[Cell]] = {}
    for cell in cells:
        sections.setdefault((cell[0] >> 4, cell[1] >> 4, cell[2] >> 4), []).append(cell)
    _light(draft, with_neighbours((x, z) for x, _, z in sections))
    draft.terrain, layers = relit(draft.game, draft.terrain, cells)
    for key in sorted(layers):
        light = light_fields(draft.terrain.columns[key], layers[key])
        draft.send_to(draft.viewing(key), "update_light", chunkX=key[0], chunkZ=key[1], **light)
    for section, changed in sections.items():
        _announce_section(draft, section, changed)


def _announce_section(draft: Draft, section: Cell, cells: list[Cell]) -> None:
    key = section[0], section[2]
    viewers, state = draft.viewing(key), draft.terrain.state
    if len(cells) == 1:
        draft.send_to(viewers, "block_change", location=cells[0], type=state(cells[0]))
    else:
        records = [state(c) << 12 | (c[0] & 15) << 8 | (c[2] & 15) << 4 | c[1] & 15 for c in cells]
        where = dict(zip("xyz", section, strict=True))
        draft.send_to(viewers, "multi_block_change", chunkCoordinates=where, records=records)
    entities = draft.terrain.columns[key].block_entities
    for cell in cells:
        kind, data = entities.get(cell, (0, None))
        if data:
            draft.send_to(viewers, "tile_entity_data", location=cell, action=kind, nbtData=data)
