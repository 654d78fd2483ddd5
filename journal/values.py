"""Live state as a tree of plain data, and back, exactly: a tuple stays a tuple.

This is for caches and bug reports, never for facts. Unlike pickle it imports nothing and calls
nothing but the constructors of records, so a stranger's file is safe to open.
"""

import sys
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import blake2b
from typing import Any

from msgspec import MsgspecError, Struct, msgpack
from pyrsistent import PMap, PVector, pmap, pvector

from blockwright.core.wire.columns import Column
from blockwright.core.wire.errors import BadData
from blockwright.core.wire.sections import BIOMES, BLOCKS, Section, read_section
from blockwright.core.world.terrain import ChunkKey, Terrain

Blobs = dict[bytes, bytes]
"""Sections, light and columns, by hash."""

_HASH_BYTES = 16
_SCALARS = frozenset({type(None), bool, int, float, str, bytes})
_COLLECTIONS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "list": list,
    "frozenset": frozenset,
    "vector": pvector,
}


class Unreadable(Exception):
    """The tree does not fit this build's records."""


def flatten(value: Any, blobs: Blobs) -> Any:
    """Terrain goes into `blobs`, and the tree refers to it by hash."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    fields = getattr(kind, "__struct_fields__", None)
    if fields is not None or (fields := getattr(kind, "_fields", None)) is not None:
        named = {name: flatten(getattr(value, name), blobs) for name in fields}
        return ["record", kind.__module__, kind.__name__, named]
    if kind in (tuple, list, frozenset) or isinstance(value, PVector):
        tag = "vector" if isinstance(value, PVector) else kind.__name__
        return [tag, *(flatten(item, blobs) for item in value)]
    if kind is dict or isinstance(value, PMap):
        pairs = ([flatten(key, blobs), flatten(item, blobs)] for key, item in value.items())
        return ["dict" if kind is dict else "pmap", *pairs]
    if kind is Terrain:
        return ["terrain", *_flatten_terrain(value, blobs)]
    raise TypeError(f"a {kind.__name__} cannot be part of stored state")


def rebuild(tree: Any, blobs: Mapping[bytes, bytes]) -> Any:
    try:
        return _rebuild(tree, blobs)
    except (LookupError, TypeError, ValueError, RecursionError, BadData, MsgspecError) as fault:
        raise Unreadable(repr(fault)) from None


def _rebuild(tree: Any, blobs: Mapping[bytes, bytes]) -> Any:
    if type(tree) is not list:
        return tree
    tag, *rest = tree
    if tag == "record":
        module, name, fields = rest
        kind = vars(sys.modules[module])[name]
        if not (issubclass(kind, Struct) or (issubclass(kind, tuple) and hasattr(kind, "_fields"))):
            raise TypeError(f"{name} is not a record")
        return kind(**{field: _rebuild(item, blobs) for field, item in dict(fields).items()})
    if tag in ("dict", "pmap"):
        pairs = {_rebuild(key, blobs): _rebuild(item, blobs) for key, item in rest}
        return pairs if tag == "dict" else pmap(pairs)
    if tag == "terrain":
        min_y, height, air, columns = rest
        return Terrain(min_y, height, air, _columns(columns, blobs))
    return _COLLECTIONS[tag]([_rebuild(item, blobs) for item in rest])


def _flatten_terrain(terrain: Terrain, blobs: Blobs) -> list[Any]:
    known: dict[bytes, bytes] = {}

    def kept(data: bytes | None) -> bytes | None:
        """Data that is shorter than a hash stands for itself."""
        if data is None or len(data) < _HASH_BYTES:
            return data
        if data not in known:
            known[data] = key = blake2b(data, digest_size=_HASH_BYTES).digest()
            blobs[key] = data
        return known[data]

    # Most sections are the same few objects: all air, all stone, one biome.
    @cache
    def section_key(section: Section) -> bytes | None:
        return kept(section.encode())

    def column_key(column: Column) -> bytes | None:
        parts = (
            [section_key(section) for section in column.sections],
            [section_key(section) for section in column.biomes],
            [kept(light) for light in column.sky_light],
            [kept(light) for light in column.block_light],
            list(column.block_entities.items()),
        )
        return kept(msgpack.encode(parts))

    columns = [[x, z, column_key(column)] for (x, z), column in terrain.columns.items()]
    return [terrain.min_y, terrain.height, terrain.air, columns]


def _columns(listed: list[Any], blobs: Mapping[bytes, bytes]) -> dict[ChunkKey, Column]:
    def found(key: bytes) -> bytes:
        return blobs[key] if len(key) == _HASH_BYTES else key

    @cache
    def section(key: bytes, size: int) -> Section:
        return read_section(found(key), 0, size)[0]

    def column(key: bytes) -> Column:
        sections, biomes, sky, block, entities = msgpack.decode(found(key))
        return Column(
            tuple(section(key, BLOCKS) for key in sections),
            tuple(section(key, BIOMES) for key in biomes),
            tuple(key and found(key) for key in sky),
            tuple(key and found(key) for key in block),
            {tuple(cell): tuple(entity) for cell, entity in entities},
        )

    return {(x, z): column(key) for x, z, key in listed}
