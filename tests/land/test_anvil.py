import gzip
import json
import struct
import zlib
from collections import Counter

import numpy as np
import pytest

from blockwright.core.sandbox.land.source import biome_ids
from blockwright.core.wire import nbt
from blockwright.journal import regions
from blockwright.journal.anvil import BadSave, SavedLand
from tests.land.helpers import square, states_of, terrain_of
from tests.outside import real_data


def chunk(name="stone", properties=None, **tags):
    """One block fills y=0 to y=15."""
    entry = {"Name": name if ":" in name else f"minecraft:{name}", "Properties": properties or {}}
    section = {
        "Y": nbt.Byte(0),
        "block_states": {"palette": [entry]},
        "biomes": {"palette": ["minecraft:desert"]},
    }
    return {"DataVersion": 3839, "Status": "minecraft:full", "sections": [section]} | tags


def deflated(value):
    return b"\2" + zlib.compress(nbt.dump(value, named=True))


def write_region(folder, chunks, name="r.0.0.mca"):
    header, body = bytearray(8192), b""
    for (x, z), stored in chunks.items():
        stored = stored if isinstance(stored, bytes) else deflated(stored)
        record = len(stored).to_bytes(4) + stored
        record += bytes(-len(record) % 4096)
        at = (z % 32 * 32 + x % 32) * 4
        header[at : at + 4] = (2 + len(body) // 4096).to_bytes(3) + bytes([len(record) // 4096])
        body += record
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(header + body)


def write_level(folder, **tags):
    level = nbt.dump({"Data": {"DataVersion": 3839} | tags}, named=True)
    (folder / "level.dat").write_bytes(gzip.compress(level))


def state_in(land, x=0, z=0):
    return int(states_of(land.column(x, z))[64, 0, 0])


@pytest.mark.parametrize(("version", "ground"), [("1.18.2", "water"), ("1.20.6", "grass_block")])
def test_real_regions_hold_what_another_decoder_found(game, version, ground):
    folder = real_data() / "regions" / version
    expected = json.loads((folder / "expected.json").read_text())
    land = SavedLand(game, folder)
    terrain = terrain_of(game, land, square(-1, 31))
    assert sorted(map(list, terrain.columns)) == sorted(expected["fullChunks"])
    for wanted in expected["chunks"]:
        x, z = wanted["x"], wanted["z"]
        counts = Counter()
        for state, count in zip(
            *np.unique(states_of(terrain.columns[x, z]), return_counts=True), strict=True
        ):
            counts[game.name(state)] += int(count)
        assert counts == wanted["blockCounts"]
        for sample in wanted["samples"]:
            cell = x * 16 + sample["x"], sample["y"], z * 16 + sample["z"]
            assert game.name(terrain.state(cell)) == sample["name"]
            if version == game.version:
                assert terrain.state(cell) == sample["stateId"]
                assert terrain.biome(cell) == sample["biomeId"]
    x, y, z = land.spawn()
    assert game.name(terrain.state((x, y - 1, z))) == ground
    assert game.name(terrain.state((x, y + 1, z))) == "air"
    assert land.problems == []


def test_a_real_level_file_gives_the_spawn(game, tmp_path):
    write_region(tmp_path / "region", {key: chunk() for key in square(0, 4)})
    level = real_data() / "leveldat" / "1.20" / "level_1_20.dat"
    (tmp_path / "level.dat").write_bytes(level.read_bytes())
    assert SavedLand(game, tmp_path).spawn() == (0, 16, 0)


@pytest.mark.parametrize("within", ["", "region"])
@pytest.mark.parametrize(
    ("tags", "spawn"),
    [
        ({"SpawnX": -3, "SpawnZ": -20}, (-3, 16, -20)),
        ({"spawn": {"pos": nbt.IntArray(struct.pack(">3i", -3, 70, -20))}}, (-3, 16, -20)),
        ({"SpawnX": 9000, "SpawnZ": 0}, (-40, 16, -40)),
    ],
)
def test_the_spawn_is_the_levels_or_else_the_middle(game, tmp_path, within, tags, spawn):
    write_region(tmp_path / "region", {key: chunk() for key in square(-5, -1)}, "r.-1.-1.mca")
    (tmp_path / "region" / "r.0.0.mca").touch()
    write_level(tmp_path, **tags)
    assert SavedLand(game, tmp_path / within).spawn() == spawn


def test_blocks_are_matched_by_name_and_properties(game, tmp_path):
    chunks = [
        chunk("oak_log", {"axis": "x", "creaking": "true"}),
        chunk("grass"),
        chunk("somemod:pipe"),
        chunk(Status="minecraft:carvers"),
    ]
    write_region(tmp_path, {(x, 0): value for x, value in enumerate(chunks)})
    land = SavedLand(game, tmp_path)
    assert state_in(land, 0) == game.state("oak_log", axis="x")
    assert [game.name(state_in(land, x)) for x in (1, 2)] == ["short_grass", "stone"]
    assert land.column(0, 0).biomes[4].palette == (biome_ids(game)["desert"],)
    assert land.column(3, 0) is land.column(4, 0) is land.column(99, 0) is None
    assert land.problems == ["Minecraft 1.20.6 has no block 'somemod:pipe'; it becomes stone."]


def test_every_way_of_storing_a_chunk(game, tmp_path):
    plain = nbt.dump(chunk("dirt"), named=True)
    (tmp_path / "c.2.0.mcc").write_bytes(zlib.compress(plain))
    stored = b"\1" + gzip.compress(plain), b"\3" + plain, b"\x82"
    write_region(tmp_path, {(x, 0): data for x, data in enumerate(stored)})
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    land = SavedLand(game, tmp_path)
    assert [game.name(state_in(land, x)) for x in range(3)] == ["dirt"] * 3
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def two_blocks(data):
    states = {"palette": [{"Name": "stone"}, {"Name": "dirt"}], "data": nbt.LongArray(data)}
    return chunk(sections=[{"Y": nbt.Byte(0), "block_states": states}])


DAMAGE = {
    "saved before Minecraft 1.18": {"DataVersion": 2730, "Level": {}},
    "compressed data is damaged": b"\2not zlib",
    "compressed data is cut short": deflated(chunk())[:-9],
    "compressed with LZ4": b"\4LZ4Block",
    "compression, 9, is unknown": b"\x09?",
    r"c\.0\.0\.mcc": b"\x82",
    "no 'sections' tag": {"DataVersion": 3839, "Status": "full"},
    "wrong type": chunk(sections=7),
    "8 bytes cannot hold": two_blocks(bytes(8)),
    "entry 15 of a palette of 2": two_blocks(b"\xff" * 2048),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_chunk_costs_itself_and_a_save_of_them_is_refused(game, tmp_path, caplog, cause):
    write_region(tmp_path, {(0, 0): DAMAGE[cause]})
    with pytest.raises(BadSave, match=rf"r\.0\.0\.mca: chunk \(0, 0\) cannot be read: .*{cause}"):
        SavedLand(game, tmp_path)
    write_region(tmp_path, {(0, 0): DAMAGE[cause], (1, 0): chunk()})
    caplog.clear()
    land = SavedLand(game, tmp_path)
    assert (land.column(0, 0), land.spawn()) == (None, (24, 16, 8))
    assert caplog.messages == land.problems
    assert len(land.problems) == 1


def test_a_chunk_that_inflates_past_the_limit_is_refused(game, tmp_path, monkeypatch):
    monkeypatch.setattr(regions, "NBT_BYTES", 2**20)
    write_region(tmp_path, {(0, 0): chunk(padding=bytes(2**20))})
    with pytest.raises(BadSave, match="larger than the limit of 1 MiB"):
        SavedLand(game, tmp_path)


@pytest.mark.parametrize(("size", "cause"), [(100, "only 100 bytes"), (8200, "beyond the end")])
def test_a_region_file_cut_short(game, tmp_path, size, cause):
    write_region(tmp_path, {(0, 0): chunk()})
    path = tmp_path / "r.0.0.mca"
    path.write_bytes(path.read_bytes()[:size])
    with pytest.raises(BadSave, match=cause):
        SavedLand(game, tmp_path)


def test_folders_that_are_no_playable_save(game, tmp_path):
    with pytest.raises(BadSave, match="is not a folder"):
        SavedLand(game, tmp_path / "absent")
    with pytest.raises(BadSave, match="has no region files"):
        SavedLand(game, tmp_path)
    write_region(tmp_path / "region", {(0, 0): chunk("lava")})
    with pytest.raises(BadSave, match="no ground to stand on"):
        SavedLand(game, tmp_path)
    write_level(tmp_path, DataVersion=2586)
    with pytest.raises(BadSave, match=r"saved before Minecraft 1\.18"):
        SavedLand(game, tmp_path)
