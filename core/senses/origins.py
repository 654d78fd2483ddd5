"""Tells what nature made from what people built."""

from fnmatch import translate
from functools import cache
from re import compile as compile_pattern

from blockwright.core.game import flags
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import (
    FACE_STEPS,
    Cell,
    above,
    around,
    below,
    cells_between,
    shifted,
)
from blockwright.core.world.terrain import Terrain

_GROUND = """
    stone deepslate granite diorite andesite tuff calcite dripstone_block dirt coarse_dirt
    rooted_dirt grass_block podzol mycelium mud clay moss_block sand red_sand gravel sandstone
    red_sandstone terracotta snow snow_block netherrack basalt smooth_basalt blackstone soul_sand
    soul_soil *_nylium end_stone *_leaves moss_carpet
"""
_PLANTS = """
    short_grass tall_grass fern large_fern dead_bush seagrass tall_seagrass kelp kelp_plant vine
    glow_lichen hanging_roots *_roots nether_sprouts bubble_column
"""
_WILD = "*_ore bedrock bee_nest cocoa *_wart_block shroomlight *azalea bamboo ice obsidian"
_FITTINGS = """
    *_door *_sign *_banner *_carpet *rail ladder lever *_button *_pressure_plate *lantern
    redstone_wire repeater comparator tripwire_hook
"""
_TRUNKS = "*_log crimson_stem warped_stem"
_LARGEST_TREE, _WIDEST_TRUNK, _SMALLEST_BUILDING = 400, 4, 5
# Further up and down than sideways, so that a trunk with a few logs cut out is still one tree.
_BRANCHES = (*cells_between(*around((0, 0, 0), 1)), *cells_between((0, -6, 0), (0, 6, 0)))


@cache
def _named(game: Game, patterns: str) -> frozenset[str]:
    pattern = compile_pattern("|".join(map(translate, patterns.split())))
    return frozenset(n for n in game.blocks if pattern.match(n) and not n.startswith("stripped_"))


def background(game: Game) -> frozenset[str]:
    """Blocks too common to mention."""
    return _named(game, f"{_GROUND} {_PLANTS} bedrock air *_air")


def clearable(game: Game) -> frozenset[str]:
    """What may be broken on the way somewhere."""
    return _named(game, f"{_GROUND} {_PLANTS} *_ore")


def natural(game: Game) -> frozenset[str]:
    return _named(game, f"{_GROUND} {_PLANTS} {_WILD} {_TRUNKS}")


def trunks(game: Game) -> frozenset[str]:
    return _named(game, _TRUNKS)


def fittings(game: Game) -> frozenset[str]:
    """What people fix to a block. Torches are left out: the agent's own line its tunnels."""
    return _named(game, _FITTINGS) - natural(game)


def _is_built(game: Game, state: int) -> bool:
    solid = game.has(state, flags.COLLIDES) and state != flags.UNLOADED
    return solid and game.name(state) not in natural(game)


def connected_logs(game: Game, terrain: Terrain, cell: Cell) -> list[Cell]:
    name, logs, met = game.name(terrain.state(cell)), [cell], {cell}
    for log in logs:
        for step in _BRANCHES:
            other = shifted(log, step)
            if other not in met and len(logs) < _LARGEST_TREE:
                met.add(other)
                if game.name(terrain.state(other)) == name:
                    logs.append(other)
    return logs


def is_tree(game: Game, terrain: Terrain, logs: list[Cell]) -> bool:
    """A tree bears leaves, and neither lies along the ground nor holds up a building."""
    beside = [terrain.state(shifted(log, step)) for log in logs for step in FACE_STEPS]
    if not any(game.name(state).endswith(("_leaves", "_wart_block")) for state in beside):
        return False
    if any(_is_built(game, terrain.state(above(log))) for log in logs):
        return False
    # One built block may be the agent's own table or scaffold.
    if sum(_is_built(game, state) and game.name(state) != "cobblestone" for state in beside) > 1:
        return False
    ground = background(game) - _named(game, f"*_leaves air *_air {_PLANTS}")
    rooted = {log for log in logs if game.name(terrain.state(below(log))) in ground}
    return all(
        sum(shifted(log, (dx, 0, dz)) in rooted for dx in range(-2, 3) for dz in range(-2, 3))
        <= _WIDEST_TRUNK
        for log in rooted
    )


def in_building(game: Game, terrain: Terrain, cell: Cell) -> bool:
    parts = [cell]
    for part in parts:
        for step in FACE_STEPS:
            other = shifted(part, step)
            if other not in parts and _is_built(game, terrain.state(other)):
                parts.append(other)
        if len(parts) >= _SMALLEST_BUILDING:
            return True
    return False
