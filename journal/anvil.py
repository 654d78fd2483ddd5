"""A real save as the sandbox's land."""

import logging
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median_low
from typing import Any

import numpy as np

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell
from blockwright.core.sandbox.land.source import (
    MIN_Y,
    SECTIONS,
    biome_ids,
    standing_place,
    unlit_column,
)
from blockwright.core.wire.columns import Column
from blockwright.core.wire.errors import BadData
from blockwright.core.wire.sections import BIOMES, BLOCKS, Section, uniform, unpacked
from blockwright.core.world.terrain import ChunkKey
from blockwright.journal import regions

_log = logging.getLogger(__name__)

_FIRST_DATA_VERSION = 2860  # 1.18
_TOO_OLD = (
    "it was saved before Minecraft 1.18; open the world in a later version "
    'and choose "Optimize World"'
)
_SAME_BLOCKS = (("grass", "short_grass"), ("chain", "iron_chain"))
_RENAMES = dict(_SAME_BLOCKS) | {new: old for old, new in _SAME_BLOCKS}
# The spawn is chosen among this many chunks, and a save is given up after as many bad ones.
_SPAWN_CHUNKS = 64


class BadSave(ValueError):
    """The folder holds no world that can be played."""


class SavedLand:
    """Chunks are read when they are asked for, and the save is never written to.

    A damaged chunk is left out, and an unknown block becomes stone. Each is logged once and kept in
    `problems`. Raises BadSave if there is nowhere to stand.
    """

    def __init__(self, game: Game, folder: Path | str) -> None:
        self._game, self._biome_ids = game, biome_ids(game)
        self.folder = folder = Path(folder)
        self.problems: list[str] = []
        self.unknown_blocks: set[str] = set()
        self._reported: set[str] = set()
        self._offsets: dict[ChunkKey, dict[ChunkKey, int]] = {}
        self._states: dict[tuple[str, tuple[tuple[str, str], ...]], int] = {}
        if not folder.is_dir():
            raise BadSave(f"{folder} is not a folder. Name a save, or its region folder.")
        self._files = regions.region_files(folder)
        if not self._files:
            raise BadSave(
                f"{folder} has no region files (r.X.Z.mca). "
                "Name a Java Edition save, or its region folder."
            )
        self._spawn = self._find_spawn()

    def spawn(self) -> Cell:
        return self._spawn

    def column(self, x: int, z: int) -> Column | None:
        key, region = (x, z), regions.region_of((x, z))
        offset = self._chunks_in(region).get(key)
        if offset is not None:
            path = self._files[region]
            with self._reporting(f"{path}: chunk ({x}, {z})"):
                return self._column(regions.read_chunk(path, key, offset))
        return None

    def _report(self, problem: str) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self.problems.append(problem)
            _log.warning("%s", problem)

    @contextmanager
    def _reporting(self, what: str) -> Iterator[None]:
        try:
            yield
        except (BadData, OSError) as error:
            self._report(f"{what} cannot be read: {error}.")
        except KeyError as error:
            self._report(f"{what} cannot be read: it has no {error} tag.")
        except (TypeError, AttributeError, struct.error):
            self._report(f"{what} cannot be read: a tag is of the wrong type.")

    def _chunks_in(self, region: ChunkKey) -> dict[ChunkKey, int]:
        if region in self._files and region not in self._offsets:
            self._offsets[region] = {}
            with self._reporting(str(self._files[region])):
                self._offsets[region] = regions.chunk_offsets(self._files[region], region)
        return self._offsets.get(region, {})

    def _column(self, chunk: Any) -> Column | None:
        if chunk.get("DataVersion", 0) < _FIRST_DATA_VERSION:
            raise BadData(_TOO_OLD)
        if chunk["Status"].removeprefix("minecraft:") != "full":
            return None
        sections = [uniform(self._game.state("air"))] * SECTIONS
        biomes = [uniform(self._biome_ids["plains"], BIOMES)] * SECTIONS
        for saved in chunk["sections"]:
            index = saved["Y"] - MIN_Y // 16
            if "block_states" not in saved:
                continue
            if not 0 <= index < SECTIONS:
                self._report(f"{self.folder}: blocks below y=-64 and above y=319 are left out.")
                continue
            sections[index] = _section(saved["block_states"], self._state, BLOCKS)
            if "biomes" in saved:
                biomes[index] = _section(saved["biomes"], self._biome, BIOMES)
        return unlit_column(tuple(sections), tuple(biomes))

    def _state(self, entry: Any) -> int:
        key = entry["Name"].removeprefix("minecraft:"), tuple(entry.get("Properties", {}).items())
        if key not in self._states:
            self._states[key] = self._match(*key)
        return self._states[key]

    def _match(self, name: str, properties: Iterable[tuple[str, str]]) -> int:
        game = self._game
        block = game.blocks.get(name) or game.blocks.get(_RENAMES.get(name, name))
        if block is None:
            self.unknown_blocks.add(name)
            self._report(f"Minecraft {game.version} has no block {name!r}; it becomes stone.")
            return game.state("stone")
        allowed = dict(block.properties)
        return game.state(block.name, **{k: v for k, v in properties if v in allowed.get(k, ())})

    def _biome(self, entry: Any) -> int:
        name = entry.removeprefix("minecraft:")
        if name not in self._biome_ids:
            self._report(
                f"Minecraft {self._game.version} has no biome {name!r}; it becomes plains."
            )
        return self._biome_ids.get(name, self._biome_ids["plains"])

    def _level_spawn(self) -> tuple[int, int] | None:
        save = self.folder.absolute().parent if self.folder.name == "region" else self.folder
        path = save / "level.dat"
        if path.is_file():
            with self._reporting(str(path)):
                level = regions.read_level(path)["Data"]
                if level.get("DataVersion", 0) < _FIRST_DATA_VERSION:
                    raise BadSave(f"{save} cannot be loaded: {_TOO_OLD}.")
                if "spawn" in level:  # since 1.21.9
                    x, _, z = struct.unpack(">3i", level["spawn"]["pos"])
                    return x, z
                return level["SpawnX"] | 0, level["SpawnZ"] | 0  # raises unless they are whole
        return None

    def _outwards(self, start: ChunkKey | None) -> Iterator[tuple[ChunkKey, Column]]:
        """Finished chunks, nearest first; without `start`, from the middle of the save."""
        bad = 0
        for region in _nearest_first(self._files, start and regions.region_of(start)):
            for key in _nearest_first(self._chunks_in(region), start):
                before = len(self.problems)
                if column := self.column(*key):
                    yield key, column
                elif (bad := bad + len(self.problems) - before) >= _SPAWN_CHUNKS:
                    return

    def _find_spawn(self) -> Cell:
        wanted = self._level_spawn()
        start = wanted and (wanted[0] >> 4, wanted[1] >> 4)
        if start and self.column(*start) is None:
            wanted = start = None
        columns = dict(islice(self._outwards(start), _SPAWN_CHUNKS))
        for picky in (True, False):
            for key in _nearest_first(columns, start):
                near = wanted if wanted and key == start else (key[0] * 16 + 8, key[1] * 16 + 8)
                if place := standing_place(self._game, columns[key], near, picky=picky):
                    return place
        if columns:
            raise BadSave(f"{self.folder} has no ground to stand on near its spawn.")
        cause = self.problems[0] if self.problems else "Visit some of the world in the game first."
        raise BadSave(f"{self.folder} has no fully generated chunk that can be read. {cause}")


def _nearest_first(keys: Iterable[ChunkKey], start: ChunkKey | None) -> list[ChunkKey]:
    keys = sorted(keys)
    if not keys:
        return keys
    x, z = start or (median_low(x for x, _ in keys), median_low(z for _, z in keys))
    return sorted(keys, key=lambda key: (key[0] - x) ** 2 + (key[1] - z) ** 2)


def _section(container: Any, id_of: Callable[[Any], int], size: int) -> Section:
    entries = container["palette"]
    if not 0 < len(entries) <= size:
        raise BadData(f"a palette has {len(entries)} entries")
    palette = [id_of(entry) for entry in entries]
    if len(palette) == 1:
        return uniform(palette[0], size)
    bits = max((len(palette) - 1).bit_length(), 4 if size == BLOCKS else 1)
    indexes = unpacked(container["data"], bits, (), size)
    if indexes.max() >= len(palette):
        raise BadData(f"a section uses entry {indexes.max()} of a palette of {len(palette)}")
    values = np.array(palette, np.uint16)[indexes]
    return Section(tuple(dict.fromkeys(palette)), size, values=values)
