"""What a block needs around it in order to stay where it is. Light is not considered."""

from collections.abc import Callable
from functools import cache

from blockwright.core.game import flags
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import FACES, Cell, above, below
from blockwright.core.rules.facings import HORIZONTAL, axis_of, opposite, toward
from blockwright.core.world.terrain import Terrain

# These sink a little underfoot, but hold things as a whole cube does.
_SOFT_CUBES = ("soul_sand", "mud")


def _patches(game: Game, state: int, face: str) -> list[tuple[float, float, float, float]]:
    """The rectangles in which the block's shape meets one face of its cell."""
    name = game.name(state)
    if name in game.block_tags["leaves"]:
        return []
    if name in _SOFT_CUBES or (name == "snow" and game.properties(state)["layers"] == "8"):
        return [(0.0, 0.0, 1.0, 1.0)]
    axis = "xyz".index(axis_of(face))
    u, v = (other for other in range(3) if other != axis)
    return [
        (box[u], box[v], box[u + 3], box[v + 3])
        for box in game.shape(state).tolist()
        if (box[axis + 3] >= 1 if FACES.index(face) & 1 else box[axis] <= 0)
    ]


@cache
def sturdy(game: Game, state: int, face: str) -> bool:
    """Whether the whole face is solid, as a ladder or a door needs."""
    return sum((u1 - u0) * (v1 - v0) for u0, v0, u1, v1 in _patches(game, state, face)) >= 1


def _centred(game: Game, state: int, face: str) -> bool:
    """Whether the middle of the face is solid, as a torch needs: a fence post will do."""
    patches = _patches(game, state, face)
    return all(
        any(u0 <= u <= u1 and v0 <= v <= v1 for u0, v0, u1, v1 in patches)
        for u in (7 / 16, 9 / 16)
        for v in (7 / 16, 9 / 16)
    )


class _Site:
    """A block state at a cell, with the questions that the rules ask about its neighbours."""

    def __init__(self, game: Game, terrain: Terrain, cell: Cell, state: int) -> None:
        self.game, self.terrain, self.cell = game, terrain, cell
        self.name, self.properties = game.name(state), game.properties(state)

    def at(self, direction: str) -> int:
        return self.terrain.state(toward(self.cell, direction))

    def beside(self, direction: str, *kinds: str) -> bool:
        """Whether that neighbour is one of the blocks, or in one of the `#tags`."""
        name, tags = self.game.name(self.at(direction)), self.game.block_tags
        return any(name in tags[kind[1:]] if kind[0] == "#" else name == kind for kind in kinds)

    def held(self, direction: str) -> bool:
        return sturdy(self.game, self.at(direction), opposite(direction))

    def pinned(self, direction: str) -> bool:
        return _centred(self.game, self.at(direction), opposite(direction))

    def solid(self, direction: str) -> bool:
        return self.game.has(self.at(direction), flags.COLLIDES) or (
            self.beside(direction, "#all_signs", "#banners")
        )

    @property
    def back(self) -> str:
        return opposite(self.properties["facing"])


_Rule = Callable[[_Site], bool]


def _on(*kinds: str) -> _Rule:
    return lambda site: site.beside("down", *kinds)


def _two_high(lower: _Rule) -> _Rule:
    return lambda s: s.beside("down", s.name) if s.properties["half"] == "upper" else lower(s)


def _stalk(root: str) -> _Rule:
    def rule(site: _Site) -> bool:
        tip = site.name.removesuffix("_plant")
        return site.held(root) or site.beside(root, tip, f"{tip}_plant")

    return rule


def _switch(site: _Site) -> bool:
    return site.held({"floor": "down", "ceiling": "up", "wall": site.back}[site.properties["face"]])


def _sugar_cane(site: _Site) -> bool:
    banks = (site.terrain.state(toward(below(site.cell), side)) for side in HORIZONTAL)
    return site.beside("down", "sugar_cane") or (
        site.beside("down", "#dirt", "#sand") and any(site.game.has(s, flags.WATER) for s in banks)
    )


def _cactus(site: _Site) -> bool:
    crowded = any(site.solid(side) or site.beside(side, "lava") for side in HORIZONTAL)
    flooded = site.game.has(site.terrain.state(above(site.cell)), flags.LIQUID)
    return site.beside("down", "cactus", "#sand") and not crowded and not flooded


def _clinging(site: _Site) -> bool:
    sides = [side for side in FACES if site.properties.get(side) == "true"]
    hangs = site.name == "vine" and site.beside("up", "vine")
    return any(hangs or site.held(side) or site.beside(side, "#leaves") for side in sides)


def _snow(site: _Site) -> bool:
    slippery = site.beside("down", "ice", "packed_ice", "barrier")
    return not slippery and (site.held("down") or site.beside("down", "#leaves", "honey_block"))


_SOIL = _on("#dirt", "farmland")
# Names, `#tags` and `*suffixes`. The first row that has the block decides.
_RULES: dict[str, _Rule] = {
    "#flower_pots *_wall_hanging_sign piston_head": lambda s: True,
    "*wall_torch ladder tripwire_hook *_wall_fan *_amethyst_bud amethyst_cluster": lambda s: s.held(
        s.back
    ),
    "*_wall_sign *_wall_banner": lambda s: s.solid(s.back),
    "*_hanging_sign spore_blossom": lambda s: s.pinned("up"),
    "#all_signs #banners cake *candle_cake": lambda s: s.solid("down"),
    "*torch #candles #pressure_plates sea_pickle": lambda s: s.pinned("down"),
    "lantern soul_lantern": lambda s: s.pinned(
        "up" if s.properties["hanging"] == "true" else "down"
    ),
    "#buttons lever": _switch,
    "#doors": _two_high(lambda s: s.held("down")),
    "#rails redstone_wire repeater comparator": lambda s: (
        s.held("down") or s.beside("down", "hopper")
    ),
    "*_coral *_coral_fan seagrass": lambda s: s.held("down"),
    "tall_seagrass": _two_high(lambda s: s.held("down")),
    "*_carpet": lambda s: not s.game.has(s.at("down"), flags.AIR),
    "snow": _snow,
    "pitcher_crop": _two_high(_on("farmland")),
    "#crops attached_melon_stem attached_pumpkin_stem": _on("farmland"),
    "#tall_flowers tall_grass large_fern": _two_high(_SOIL),
    "mangrove_propagule": lambda s: (
        s.beside("up", "mangrove_leaves")
        if s.properties["hanging"] == "true"
        else s.beside("down", "#dirt", "farmland", "clay")
    ),
    "azalea flowering_azalea": _on("#dirt", "farmland", "clay"),
    "wither_rose": _on("#dirt", "farmland", "netherrack", "#soul_fire_base_blocks"),
    "#saplings #small_flowers short_grass fern sweet_berry_bush pink_petals": _SOIL,
    "dead_bush": _on("#dirt", "#sand", "#terracotta"),
    "*_fungus crimson_roots warped_roots nether_sprouts": _on(
        "#dirt", "farmland", "#nylium", "soul_soil"
    ),
    "red_mushroom brown_mushroom": lambda s: s.game.has(s.at("down"), flags.OPAQUE),
    "nether_wart": _on("soul_sand"),
    "bamboo bamboo_sapling": _on("#dirt", "#sand", "gravel", "bamboo", "bamboo_sapling"),
    "sugar_cane": _sugar_cane,
    "cactus": _cactus,
    "cocoa": lambda s: s.beside(s.properties["facing"], "#jungle_logs"),
    "lily_pad": lambda s: s.game.has(s.at("down"), flags.WATER) or s.beside("down", "ice"),
    "kelp kelp_plant twisting_vines twisting_vines_plant": _stalk("down"),
    "cave_vines cave_vines_plant weeping_vines weeping_vines_plant": _stalk("up"),
    "hanging_roots": lambda s: s.held("up"),
    "vine glow_lichen sculk_vein": _clinging,
}


@cache
def _rule(game: Game, name: str) -> _Rule | None:
    def names(word: str) -> bool:
        if word[0] == "#":
            return name in game.block_tags[word[1:]]
        return name.endswith(word[1:]) if word[0] == "*" else name == word

    return next((rule for words, rule in _RULES.items() if any(map(names, words.split()))), None)


def survives(game: Game, terrain: Terrain, cell: Cell, state: int) -> bool:
    """Whether the block has the support that it needs. Sand falls, but survives."""
    rule = _rule(game, game.name(state))
    return rule is None or rule(_Site(game, terrain, cell, state))
