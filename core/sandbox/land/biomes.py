"""The biomes of natural land, and what grows in each."""

from msgspec import Struct


class Biome(Struct, frozen=True):
    name: str
    # The top block, the three under it, and the two under those.
    ground: tuple[str, str, str] = ("grass_block", "dirt", "stone")
    trees: dict[str, float] = {}  # attempts in a chunk
    plants: dict[str, float] = {}  # the chance on each block
    snowy: bool = False


_SAND = ("sand", "sand", "sandstone")
_FLOWERS = {"dandelion": 0.006, "poppy": 0.004}
_SPRUCE_FLOOR = {"fern": 0.05, "short_grass": 0.02}

BIOMES = (
    Biome(
        "plains",
        trees={"oak": 0.05},
        plants={"short_grass": 0.2, **_FLOWERS, "cornflower": 0.002, "oxeye_daisy": 0.002},
    ),
    Biome("forest", trees={"oak": 7, "birch": 2}, plants={"short_grass": 0.05, **_FLOWERS}),
    Biome("birch_forest", trees={"birch": 9}, plants={"short_grass": 0.05, **_FLOWERS}),
    Biome("taiga", trees={"spruce": 8}, plants={**_SPRUCE_FLOOR, "sweet_berry_bush": 0.002}),
    Biome("snowy_taiga", trees={"spruce": 7}, plants=_SPRUCE_FLOOR, snowy=True),
    Biome("snowy_plains", trees={"spruce": 0.1}, plants={"short_grass": 0.02}, snowy=True),
    Biome("savanna", trees={"acacia": 0.9, "oak": 0.2}, plants={"short_grass": 0.35}),
    Biome("jungle", trees={"jungle": 11, "oak": 1}, plants={"short_grass": 0.3, "fern": 0.1}),
    Biome("desert", _SAND, plants={"dead_bush": 0.006, "cactus": 0.016}),
    Biome("windswept_hills", trees={"spruce": 0.1, "oak": 0.05}, plants={"short_grass": 0.03}),
    Biome("stony_peaks", ("stone", "stone", "stone")),
    Biome("beach", _SAND),
    Biome("river", ("sand", "dirt", "stone"), plants={"seagrass": 0.1}),
    Biome("ocean", ("gravel", "stone", "stone"), plants={"seagrass": 0.12}),
    Biome("frozen_river", ("gravel", "dirt", "stone"), snowy=True),
)
INDEX = {biome.name: index for index, biome in enumerate(BIOMES)}

# Rows run from frozen to hot, and each row from dry to wet.
CLIMATES = (
    ("snowy_plains", "snowy_plains", "snowy_taiga", "snowy_taiga"),
    ("plains", "forest", "taiga", "taiga"),
    ("plains", "plains", "forest", "birch_forest"),
    ("savanna", "plains", "forest", "jungle"),
    ("desert", "desert", "savanna", "jungle"),
)
WARMTH_STEPS = (-1.25, -0.45, 0.5, 1.25)
WETNESS_STEPS = (-0.75, -0.1, 0.7)
