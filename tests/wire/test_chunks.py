import contextlib
import json
import random
from collections import Counter

import numpy as np
import pytest

from blockwright.core.game.flags import UNKNOWN
from blockwright.core.wire.columns import (
    DARK,
    column_fields,
    read_column,
    read_sections,
    with_light,
)
from blockwright.core.wire.errors import BadData
from blockwright.core.wire.sections import BIOMES, BLOCKS, Section, read_section
from blockwright.core.world.terrain import Terrain
from blockwright.shell.tablegen.source import Source
from tests.outside import PEERS, node, real_data

MASKS = ("skyLightMask", "blockLightMask", "emptySkyLightMask", "emptyBlockLightMask")


def captured(folder):
    meta = json.loads((folder / "chunk.meta").read_bytes())
    return {
        "x": 0,
        "z": 0,
        "blockEntities": [],
        "chunkData": (folder / "chunk.dump").read_bytes(),
        **{mask: [high << 32 | low & 0xFFFFFFFF for high, low in meta[mask]] for mask in MASKS},
        **{kind: list(map(bytes, meta[kind])) for kind in ("skyLight", "blockLight")},
    }


@pytest.mark.parametrize(("version", "count"), [("1.18", 4), ("1.19", 4), ("1.20", 8)])
def test_chunks_from_a_real_server(version, count):
    node()
    blocks = Source(PEERS / "node_modules" / "minecraft-data", version).read("blocks")
    names = {s: b["name"] for b in blocks for s in range(b["minStateId"], b["maxStateId"] + 1)}
    folders = sorted((real_data() / "chunks" / version).iterdir())
    assert len(folders) == count
    for folder in folders:
        expected, packet = json.loads((folder / "expected.json").read_bytes()), captured(folder)
        column = read_column(packet, 24)
        states = np.concatenate([section.values for section in column.sections])
        assert Counter(map(names.get, states.tolist())) == expected["blockCounts"]
        terrain = Terrain(-64, 384, 0, {(0, 0): column})
        for sample in expected["samples"]:
            cell = sample["x"], sample["y"], sample["z"]
            assert (terrain.state(cell), terrain.biome(cell)) == (
                sample["stateId"],
                sample["biomeId"],
            )
            # With no array sent, a section is dark if its empty mask says so, and else unknown.
            layer = (sample["y"] + 64 >> 4) + 1
            dark = [0 if sum(packet[mask]) >> layer & 1 else None for mask in MASKS[2:]]
            sent = sample["skyLight"], sample["blockLight"]
            assert list(terrain.light(cell)) == [
                d if s is None else s for s, d in zip(sent, dark, strict=True)
            ]


def test_a_real_chunk_is_sent_on_as_it_came(game):
    packet = captured(real_data() / "chunks" / "1.20" / "chunk_-10_1")
    column = read_column(packet, 24)
    fields = column_fields(game, 0, 0, column)
    again = read_column(fields, 24)
    for ours, theirs in zip(
        again.sections + again.biomes, column.sections + column.biomes, strict=True
    ):
        assert np.array_equal(ours.values, theirs.values)
    assert [fields[key] for key in (*MASKS, "skyLight")] == [
        packet[key] for key in (*MASKS, "skyLight")
    ]


@pytest.mark.parametrize(
    ("size", "kinds", "bits"),
    [
        (BLOCKS, 1, 0),
        (BLOCKS, 2, 4),
        (BLOCKS, 17, 5),
        (BLOCKS, 256, 8),
        (BLOCKS, 257, 15),
        (BIOMES, 2, 1),
        (BIOMES, 8, 3),
        (BIOMES, 9, 15),
    ],
)
def test_a_section_takes_the_narrowest_width_and_survives(size, kinds, bits):
    values = (np.arange(size) % kinds * 100 + 7).astype(np.uint16)
    data = Section.of(values.copy()).encode(15)
    section, end = read_section(data, 0, size)
    assert (data[0], end) == (bits, len(data))
    assert section.values.tolist() == values.tolist()
    assert set(section.palette) == set(values.tolist())


def test_a_palette_of_one_entry_may_still_come_with_longs():
    section, end = read_section(b"\x04\x01\x09\x80\x02" + bytes(2048) + b"next", 0, BLOCKS)
    assert (set(section.values.tolist()), end, section.encode()) == ({9}, 2053, b"\x00\x09\x00")


def test_direct_values_start_at_the_low_end_of_each_long():
    word = (1 | 2 << 15 | 3 << 30 | 26000 << 45).to_bytes(8)
    section, _ = read_section(b"\x0f\x80\x08" + word * 1024, 0, BLOCKS)
    assert section.values[:5].tolist() == [1, 2, 3, 26000, 1]


def test_no_id_from_the_network_passes_for_an_unloaded_block():
    direct, _ = read_section(b"\x10\x80\x08" + b"\xff" * 8192, 0, BLOCKS)
    past_the_palette, _ = read_section(b"\x04\x02\x01\x02\x80\x02" + b"\xff" * 2048, 0, BLOCKS)
    assert {*direct.values.tolist(), *past_the_palette.values.tolist()} == {UNKNOWN}


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("11", "17 bits wide"),
        ("04 11", "has 17 entries"),
        ("04 02 0102 00", "0 longs cannot"),
        ("04 02 0102 ffffffff07", "ends after 0 of 24"),
        ("04 02 0102 ffffffff0f", "ends after 0 of 24"),
    ],
)
def test_a_forged_section_is_refused(written, reason):
    with pytest.raises(BadData, match=reason):
        read_sections(bytes.fromhex(f"0000 {written}"), 24)


def test_a_damaged_real_chunk_raises_only_our_error():
    data, dice = (
        captured(real_data() / "chunks" / "1.20" / "chunk_-10_1")["chunkData"],
        random.Random(1),
    )
    read = 0
    for _ in range(300):
        at = dice.randrange(40)
        with contextlib.suppress(BadData):
            sections, _ = read_sections(data[:at] + dice.randbytes(2) + data[at + 2 :], 24)
            assert len(sections[0].values) == BLOCKS
            read += 1
    assert 0 < read < 300


def test_a_light_update_leaves_unnamed_sections_alone():
    column = read_column(captured(real_data() / "chunks" / "1.20" / "chunk_-10_1"), 24)
    update = {key: [] for key in (*MASKS, "skyLight", "blockLight")}
    after = with_light(column, update | {"emptySkyLightMask": [1 << 11]})
    assert [i for i in range(26) if after.sky_light[i] != column.sky_light[i]] == [11]
    assert after.sky_light[11] == DARK
    with pytest.raises(BadData, match="0 bytes"):
        with_light(column, update | {"skyLightMask": [1]})
