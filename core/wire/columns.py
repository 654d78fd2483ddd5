"""A chunk column, and the packets that carry it."""

from collections.abc import Collection

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from blockwright.core.game import flags
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.wire import nbt
from blockwright.core.wire.codec import Fields
from blockwright.core.wire.errors import BadData
from blockwright.core.wire.sections import BIOMES, BLOCKS, Section, read_section

LIGHT_BYTES = 2048
DARK, BRIGHT = bytes(LIGHT_BYTES), b"\xff" * LIGHT_BYTES
Light = tuple[bytes | None, ...]
"""Nibbles for each section, with one more below and above the world. None: never sent."""


class Column(Struct, frozen=True):
    sections: tuple[Section, ...]
    biomes: tuple[Section, ...]
    sky_light: Light
    block_light: Light
    # Each block entity's type id and raw NBT, by absolute cell.
    block_entities: dict[Cell, tuple[int, bytes | None]] = {}


def read_sections(data: bytes, count: int) -> tuple[tuple[Section, ...], tuple[Section, ...]]:
    """The blocks and the biomes in a chunk's section buffer, which may have bytes to spare."""
    sections, biomes, at = [], [], 0
    try:
        for _ in range(count):
            section, at = read_section(data, at + 2, BLOCKS)
            biome, at = read_section(data, at, BIOMES)
            sections.append(section)
            biomes.append(biome)
    except IndexError:
        raise BadData(f"the chunk ends after {len(sections)} of {count} sections") from None
    return tuple(sections), tuple(biomes)


def read_column(packet: Fields, section_count: int) -> Column:
    sections, biomes = read_sections(packet["chunkData"], section_count)
    x, z = packet["x"] * 16, packet["z"] * 16
    entities = {
        (x + entity["x"], entity["y"], z + entity["z"]): (entity["type"], entity["nbtData"])
        for entity in packet["blockEntities"]
    }
    unlit = (None,) * (section_count + 2)
    return with_light(Column(sections, biomes, unlit, unlit, entities), packet)


def with_light(column: Column, packet: Fields) -> Column:
    sky = _merged(
        column.sky_light, packet["skyLightMask"], packet["emptySkyLightMask"], packet["skyLight"]
    )
    block = _merged(
        column.block_light,
        packet["blockLightMask"],
        packet["emptyBlockLightMask"],
        packet["blockLight"],
    )
    return replace(column, sky_light=sky, block_light=block)


def _bits(longs: list[int]) -> int:
    return sum((word & 2**64 - 1) << 64 * place for place, word in enumerate(longs[:8]))


def _merged(light: Light, sent: list[int], empty: list[int], arrays: list[bytes]) -> Light:
    sent_bits, empty_bits, remaining = _bits(sent), _bits(empty), iter(arrays)
    merged = list(light)
    for index in range(len(light)):
        if sent_bits >> index & 1:
            nibbles = next(remaining, b"")
            if len(nibbles) != LIGHT_BYTES:
                raise BadData(f"a light array has {len(nibbles)} bytes")
            merged[index] = BRIGHT if nibbles == BRIGHT else nibbles
        elif empty_bits >> index & 1:
            merged[index] = DARK
    return tuple(merged)


def _longs(bits: int) -> list[int]:
    raw = bits.to_bytes(-(-bits.bit_length() // 64) * 8, "little")
    return [int(word) for word in np.frombuffer(raw, "<i8")]


def light_fields(column: Column, only: Collection[int] | None = None) -> Fields:
    """The light part of a chunk or light packet; with `only`, just those light indexes."""
    fields: Fields = {}
    for kind, light in (("Sky", column.sky_light), ("Block", column.block_light)):
        known = {i: a for i, a in enumerate(light) if a is not None and (only is None or i in only)}
        lit = {index: nibbles for index, nibbles in known.items() if nibbles != DARK}
        fields[f"{kind.lower()}LightMask"] = _longs(sum(1 << index for index in lit))
        fields[f"empty{kind}LightMask"] = _longs(sum(1 << i for i in known if i not in lit))
        fields[f"{kind.lower()}Light"] = list(lit.values())
    return fields


def _heightmap(game: Game, column: Column) -> nbt.LongArray:
    heights = np.zeros(256, np.int64)
    stops = flags.COLLIDES | flags.LIQUID
    for index, section in reversed(list(enumerate(column.sections))):
        if any(game.has(state, stops) for state in section.palette):
            solid = (game.flags_of.take(section.values) & stops).reshape(16, 256) != 0
            tops = (index * 16 + 16 - solid[::-1].argmax(axis=0)) * solid.any(axis=0)
            heights = np.maximum(heights, tops)
            if heights.all():
                break
    bits = (len(column.sections) * 16).bit_length()
    per_word = 64 // bits
    padded = np.concatenate([heights, np.zeros(-256 % per_word, np.int64)]).reshape(-1, per_word)
    return nbt.LongArray((padded << np.arange(per_word) * bits).sum(axis=1).astype(">i8").tobytes())


def _filled(game: Game, section: Section) -> int:
    airs = [state for state in section.palette if game.has(state, flags.AIR)]
    if len(airs) == len(section.palette):
        return 0
    return BLOCKS - sum(int(np.count_nonzero(section.values == air)) for air in airs)


def column_fields(game: Game, x: int, z: int, column: Column) -> Fields:
    """The fields of the packet that sends `column`."""
    block_bits = game.catalog.blocks[-1].last_state.bit_length()
    biome_bits = (len(game.synced_registries["worldgen/biome"]) - 1).bit_length()
    data = b"".join(
        _filled(game, section).to_bytes(2) + section.encode(block_bits) + biomes.encode(biome_bits)
        for section, biomes in zip(column.sections, column.biomes, strict=True)
    )
    return {
        "x": x,
        "z": z,
        "heightmaps": nbt.dump({"MOTION_BLOCKING": _heightmap(game, column)}),
        "chunkData": data,
        "blockEntities": [
            {"x": cell[0] & 15, "y": cell[1], "z": cell[2] & 15, "type": kind, "nbtData": data}
            for cell, (kind, data) in column.block_entities.items()
        ],
        **light_fields(column),
    }
