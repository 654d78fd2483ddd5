"""Packets about blocks and light."""

from msgspec.structs import replace

from blockwright.core.game.flags import UNKNOWN
from blockwright.core.geometry.cells import Cell
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.columns import Column, read_column, with_light
from blockwright.core.world.draft import Draft, Handlers
from blockwright.core.world.terrain import ChunkKey


def _replace_column(draft: Draft, key: ChunkKey, column: Column | None) -> None:
    if draft.blocks:
        draft.write_terrain()
    draft.columns[key] = column


def _chunk(draft: Draft, packet: Fields) -> None:
    column = read_column(packet, draft.world.terrain.height >> 4)
    _replace_column(draft, (packet["x"], packet["z"]), column)


def _light(draft: Draft, packet: Fields) -> None:
    key = packet["chunkX"], packet["chunkZ"]
    if column := draft.column(key):
        draft.columns[key] = with_light(column, packet)


def _set_block(draft: Draft, cell: Cell, state: int) -> None:
    draft.blocks.append((cell, state if 0 <= state < UNKNOWN else UNKNOWN))


def _blocks(draft: Draft, packet: Fields) -> None:
    x, y, z = (packet["chunkCoordinates"][axis] * 16 for axis in "xyz")
    for record in packet["records"]:
        cell = x + (record >> 8 & 15), y + (record & 15), z + (record >> 4 & 15)
        _set_block(draft, cell, record >> 12)


def _block_entity(draft: Draft, packet: Fields) -> None:
    cell = packet["location"]
    key = cell[0] >> 4, cell[2] >> 4
    if column := draft.column(key):
        entities = column.block_entities | {cell: (packet["action"], packet["nbtData"])}
        draft.columns[key] = replace(column, block_entities=entities)


HANDLERS: Handlers = {
    "map_chunk": _chunk,
    "unload_chunk": lambda d, p: _replace_column(d, (p["chunkX"], p["chunkZ"]), None),
    "update_light": _light,
    "block_change": lambda d, p: _set_block(d, p["location"], p["type"]),
    "multi_block_change": _blocks,
    "tile_entity_data": _block_entity,
    "acknowledge_player_digging": lambda d, p: d.set(acknowledged=p["sequenceId"]),
}
