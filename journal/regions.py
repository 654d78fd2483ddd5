"""The files of a Java Edition save: region files and level.dat. They are only ever read."""

import re
import zlib
from pathlib import Path
from typing import Any

from blockwright.core.base.limits import NBT_BYTES
from blockwright.core.wire import nbt
from blockwright.core.wire.errors import BadData
from blockwright.core.world.terrain import ChunkKey

_SECTOR, _SIDE = 4096, 32
_NAME = re.compile(r"r\.(-?\d+)\.(-?\d+)\.mca")
_PLACES = ("region", "dimensions/minecraft/overworld/region", ".")
_GZIP, _ZLIB, _PLAIN, _LZ4, _EXTERNAL = 1, 2, 3, 4, 128
_EITHER_HEADER = zlib.MAX_WBITS | 32


def region_files(folder: Path) -> dict[ChunkKey, Path]:
    """By region coordinates. The game leaves empty files behind, which hold no chunks."""
    for place in _PLACES:
        found = {
            (int(match[1]), int(match[2])): path
            for path in sorted((folder / place).glob("*.mca"))
            if (match := _NAME.fullmatch(path.name)) and path.is_file() and path.stat().st_size
        }
        if found:
            return found
    return {}


def region_of(key: ChunkKey) -> ChunkKey:
    return key[0] // _SIDE, key[1] // _SIDE


def chunk_offsets(path: Path, region: ChunkKey) -> dict[ChunkKey, int]:
    """Where in the file each of its chunks starts."""
    with path.open("rb") as file:
        header = file.read(_SECTOR)
    if len(header) < _SECTOR:
        raise BadData(f"the file has only {len(header)} bytes, too few for its header")
    return {
        (region[0] * _SIDE + index % _SIDE, region[1] * _SIDE + index // _SIDE): sector * _SECTOR
        for index in range(_SIDE * _SIDE)
        if (sector := int.from_bytes(header[index * 4 : index * 4 + 3]))
    }


def read_chunk(path: Path, key: ChunkKey, offset: int) -> Any:
    with path.open("rb") as file:
        file.seek(offset)
        head = file.read(5)
        length = int.from_bytes(head[:4]) - 1
        if len(head) < 5 or not 0 <= length <= path.stat().st_size - offset - 5:
            raise BadData("it lies beyond the end of the file")
        data, kind = file.read(_within_limit(length)), head[4]
    if kind & _EXTERNAL:
        data, kind = _whole(path.with_name(f"c.{key[0]}.{key[1]}.mcc")), kind - _EXTERNAL
    if kind == _LZ4:
        raise BadData(
            "it is compressed with LZ4; set region-file-compression=deflate in server.properties "
            "and run the server once with --recreateRegionFiles"
        )
    if kind not in (_GZIP, _ZLIB, _PLAIN):
        raise BadData(f"its kind of compression, {kind}, is unknown")
    return nbt.parse(data if kind == _PLAIN else _inflated(data), named=True)


def read_level(path: Path) -> Any:
    return nbt.parse(_inflated(_whole(path)), named=True)


def _whole(path: Path) -> bytes:
    _within_limit(path.stat().st_size)
    return path.read_bytes()


def _within_limit(size: int) -> int:
    if size > NBT_BYTES:
        raise BadData(f"it is larger than the limit of {NBT_BYTES // 2**20} MiB")
    return size


def _inflated(data: bytes) -> bytes:
    inflater = zlib.decompressobj(_EITHER_HEADER)
    try:
        inflated = inflater.decompress(data, NBT_BYTES + 1)
    except zlib.error as error:
        raise BadData(f"its compressed data is damaged ({error})") from None
    _within_limit(len(inflated))
    if not inflater.eof:
        raise BadData("its compressed data is cut short")
    return inflated
