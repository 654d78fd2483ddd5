"""The per-state arrays."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blockwright.core.game import flags
from blockwright.core.game.records import Block
from blockwright.core.game.tables import FULL_SHAPE
from blockwright.core.geometry.cells import FACES
from blockwright.shell.tablegen.patterns import matches
from blockwright.shell.tablegen.source import Source

_NAMED_FLAGS = {
    flags.AIR: "air cave_air void_air",
    flags.WATER: "water bubble_column kelp kelp_plant seagrass tall_seagrass",
    flags.LAVA: "lava",
    flags.OPAQUE: "lava powder_snow",
    flags.CLEAR: "glass *_stained_glass *glass_pane iron_bars barrier",
    flags.CLIMBABLE: "ladder vine scaffolding weeping_vines* twisting_vines* cave_vines*",
    flags.HURTS: "lava *fire cactus magma_block sweet_berry_bush wither_rose pointed_dripstone "
    "lava_cauldron",
    flags.TRAPS: "cobweb powder_snow *_portal end_gateway bubble_column big_dripleaf tripwire",
    flags.FALLS: "sand red_sand gravel suspicious_* *_concrete_powder *anvil dragon_egg",
    flags.REPLACEABLE: "air cave_air void_air water lava short_grass fern dead_bush seagrass "
    "tall_seagrass fire soul_fire snow vine glow_lichen light tall_grass large_fern "
    "structure_void bubble_column warped_roots nether_sprouts crimson_roots hanging_roots",
}
# Columns of the `surfaces` table, where a block differs from (0.6, 1, 1, 0, 0, 0).
_SURFACES: dict[str, dict[int, float]] = {
    "ice packed_ice frosted_ice": {0: 0.98},
    "blue_ice": {0: 0.989},
    "slime_block": {0: 0.8, 3: 1.0},
    "soul_sand": {1: 0.4},
    "honey_block": {1: 0.4, 2: 0.5},
    "*_bed": {3: 0.66},
    "cobweb": {4: 0.25, 5: 0.05},
    "sweet_berry_bush": {4: 0.8, 5: 0.75},
    "powder_snow": {4: 0.9, 5: 1.5},
}


def _flags(name: str, properties: dict[str, str], shape: int) -> int:
    bits = sum(bit for bit, patterns in _NAMED_FLAGS.items() if matches(name, patterns))
    if properties.get("waterlogged") == "true":
        bits |= flags.WATER
    if name == "snow" and properties["layers"] != "1":
        bits &= ~flags.REPLACEABLE
    if shape:
        bits |= flags.COLLIDES
    if shape == FULL_SHAPE:
        bits |= flags.FULL if bits & flags.CLEAR else flags.FULL | flags.OPAQUE
    return bits


def _fluid(name: str, properties: dict[str, str], bits: int) -> int:
    if not bits & flags.LIQUID:
        return 0
    level = int(properties["level"]) if name in ("water", "lava") else 0
    return 8 if level >= 8 else 8 - level


def _glow(name: str, properties: dict[str, str], listed: int) -> int:
    """minecraft-data gives only the default state's light, which leaves a lit furnace dark."""
    if properties.get("lit") == "false" or properties.get("berries") == "false":
        return 0
    if name == "light":
        return int(properties["level"])
    if name == "glow_lichen":
        return 7 if any(properties[face] == "true" for face in FACES) else 0
    if "candles" in properties:
        return 3 * int(properties["candles"])
    switched_on = {
        "furnace blast_furnace smoker": 13,
        "*redstone_ore": 9,
        "redstone_lamp": 15,
        "cave_vines*": 14,
        "*candle_cake": 3,
    }
    return next((glow for names, glow in switched_on.items() if matches(name, names)), listed)


def _surface(name: str) -> list[float]:
    row = [0.6, 1.0, 1.0, 0.0, 0.0, 0.0]
    for patterns, changes in _SURFACES.items():
        if matches(name, patterns):
            row = [changes.get(column, usual) for column, usual in enumerate(row)]
    return row


def state_arrays(source: Source, blocks: Sequence[Block]) -> dict[str, NDArray[Any]]:
    collisions = source.read("blockCollisionShapes")
    shapes = [collisions["shapes"][str(index)] for index in range(len(collisions["shapes"]))]
    if shapes[0] or shapes[FULL_SHAPE] != [[0, 0, 0, 1, 1, 1]]:
        raise ValueError("shapes 0 and 1 are expected to be nothing and the whole cube")
    rows = []
    for index, (block, listed) in enumerate(zip(blocks, source.read("blocks"), strict=True)):
        names = [name for name, _ in block.properties]
        shape_ids = collisions["blocks"][block.name]
        for offset, values in enumerate(product(*(values for _, values in block.properties))):
            properties = dict(zip(names, values, strict=True))
            shape = shape_ids if isinstance(shape_ids, int) else shape_ids[offset]
            bits = _flags(block.name, properties, shape)
            dimming = max(listed["filterLight"], 1 if bits & flags.LIQUID else 0)
            if properties.get("type") == "double":
                dimming = 15
            glow = _glow(block.name, properties, listed["emitLight"])
            top = round(16 * max((box[4] for box in shapes[shape]), default=0))
            rows.append(
                (index, bits, shape, glow, dimming, _fluid(block.name, properties, bits), top)
            )
    columns = np.array(rows).T
    wide = dict(zip(("block", "flags", "shape"), columns[:3].astype(np.uint16), strict=True))
    narrow = dict(
        zip(("glow", "dimming", "fluid", "top"), columns[3:].astype(np.uint8), strict=True)
    )
    return {
        **wide,
        **narrow,
        "shape_start": np.cumsum([0, *map(len, shapes)], dtype=np.int32),
        "boxes": np.array([box for shape in shapes for box in shape], np.float64),
        "surfaces": np.array([*(_surface(b.name) for b in blocks), _surface("")], np.float32),
    }
