import pytest

from blockwright.core.geometry.cells import FACES
from blockwright.core.rules.joints import reshaped
from blockwright.core.rules.placing import blocks_of_item, is_interactive, placement, survives
from tests.ground import ground, state_of

HERE, UP, FLOOR, EAST, SOUTH = (0, 0, 0), (0, 1, 0), (0, -1, 0), (1, 0, 0), (0, 0, 1)
WALL = {SOUTH: "stone"}
# The player looks south and down. A click is the block, its face and the height on it.
ON_FLOOR, LOW_ON_WALL, HIGH_ON_WALL = (
    (FLOOR, "up", 1.0),
    (SOUTH, "north", 0.2),
    (SOUTH, "north", 0.8),
)

SCENES = {
    "a log lies along the click": ("oak_log", WALL, LOW_ON_WALL, {HERE: "oak_log axis=z"}),
    "a furnace faces the player": ("furnace", {}, ON_FLOOR, {HERE: "furnace facing=north"}),
    "a piston faces up at the player": ("piston", {}, ON_FLOOR, {HERE: "piston facing=up"}),
    "a hopper points into the click": ("hopper", WALL, LOW_ON_WALL, {HERE: "hopper facing=south"}),
    "stairs rise away": (
        "oak_stairs",
        WALL,
        HIGH_ON_WALL,
        {HERE: "oak_stairs facing=south half=top"},
    ),
    "stairs turn a corner": (
        "oak_stairs",
        {SOUTH: "oak_stairs facing=east"},
        ON_FLOOR,
        {HERE: "oak_stairs facing=south shape=outer_left"},
    ),
    "a slab takes the upper half": ("oak_slab", WALL, HIGH_ON_WALL, {HERE: "oak_slab type=top"}),
    "a slab doubles": (
        "oak_slab",
        {HERE: "oak_slab"},
        (HERE, "up", 0.5),
        {HERE: "oak_slab type=double"},
    ),
    "another slab goes on top": (
        "stone_slab",
        {HERE: "oak_slab"},
        (HERE, "up", 0.5),
        {UP: "stone_slab"},
    ),
    "snow piles up": ("snow", {HERE: "snow layers=2"}, (HERE, "up", 0.25), {HERE: "snow layers=3"}),
    "grass gives way": ("dirt", {HERE: "short_grass"}, (HERE, "up", 0.8), {HERE: "dirt"}),
    "a flower does not": ("dirt", {HERE: "poppy"}, ON_FLOOR, {}),
    "a torch stands": ("torch", WALL, ON_FLOOR, {HERE: "torch"}),
    "a torch leans": ("torch", WALL, LOW_ON_WALL, {HERE: "wall_torch facing=north"}),
    "a torch stands on a fence": ("torch", {FLOOR: "oak_fence"}, ON_FLOOR, {HERE: "torch"}),
    "no torch on a low slab": ("torch", {FLOOR: "oak_slab"}, ON_FLOOR, {}),
    "no ladder without a wall": ("ladder", {}, ON_FLOOR, {}),
    "a lever on the floor": ("lever", {}, ON_FLOOR, {HERE: "lever face=floor facing=south"}),
    "a sign faces the player": ("oak_sign", {}, ON_FLOOR, {HERE: "oak_sign rotation=8"}),
    "a lantern hangs": (
        "lantern",
        {UP: "stone"},
        (UP, "down", 0.0),
        {HERE: "lantern hanging=true"},
    ),
    "a door is two high": (
        "oak_door",
        {},
        ON_FLOOR,
        {HERE: "oak_door facing=south", UP: "oak_door facing=south half=upper"},
    ),
    "a second door mirrors the first": (
        "oak_door",
        {EAST: "oak_door"},
        ON_FLOOR,
        {
            HERE: "oak_door facing=south hinge=right",
            UP: "oak_door facing=south hinge=right half=upper",
        },
    ),
    "no door under a ceiling": ("oak_door", {UP: "stone"}, ON_FLOOR, {}),
    "a bed lies away": (
        "red_bed",
        {},
        ON_FLOOR,
        {HERE: "red_bed facing=south", SOUTH: "red_bed facing=south part=head"},
    ),
    "a fence joins a wall": ("oak_fence", WALL, ON_FLOOR, {HERE: "oak_fence south=true"}),
    "a chest joins a chest": ("chest", {EAST: "chest"}, ON_FLOOR, {HERE: "chest type=left"}),
    "still water soaks a slab": (
        "oak_slab",
        {HERE: "water"},
        ON_FLOOR,
        {HERE: "oak_slab waterlogged=true"},
    ),
    "running water does not": ("oak_slab", {HERE: "water level=2"}, ON_FLOOR, {HERE: "oak_slab"}),
    "seeds need farmland": ("wheat_seeds", {FLOOR: "dirt"}, ON_FLOOR, {}),
    "seeds on farmland": ("wheat_seeds", {FLOOR: "farmland"}, ON_FLOOR, {HERE: "wheat"}),
    "wheat is not a block": ("wheat", {FLOOR: "farmland"}, ON_FLOOR, {}),
    "nothing above the world": ("dirt", {(0, 31, 0): "stone"}, ((0, 31, 0), "up", 1.0), {}),
    "nothing in an unloaded chunk": ("dirt", {}, ((15, -1, 0), "east", 0.5), {}),
}


@pytest.mark.parametrize("scene", SCENES)
def test_placing(game, scene):
    item, blocks, (clicked, face, height), expected = SCENES[scene]
    placed = placement(
        game, ground(game, blocks), item, clicked, FACES.index(face), (0.5, height, 0.5), 0.0, 60.0
    )
    assert dict(placed) == {cell: state_of(game, text) for cell, text in expected.items()}


def test_every_block_item_places_one_of_its_blocks_or_is_refused(game):
    terrain, placed = ground(game, {SOUTH: "dirt", (0, 2, 0): "dirt"}, "dirt"), set()
    for item, forms in game.placed_blocks.items():
        for clicked, face in ((FLOOR, 1), (SOUTH, 2), ((0, 2, 0), 0)):
            for _, state in placement(game, terrain, item, clicked, face, (0.5,) * 3, 90.0, 10.0):
                assert game.name(state) in forms
                placed.add(item)
    assert set(game.placed_blocks) - placed == {
        *("wheat_seeds", "carrot", "potato", "beetroot_seeds", "melon_seeds", "pumpkin_seeds"),
        *("torchflower_seeds", "pitcher_pod", "cocoa_beans", "nether_wart"),
        *("cactus", "sugar_cane", "kelp", "seagrass", "lily_pad"),
    }


def test_support(game):
    cane = game.state("sugar_cane")
    assert not survives(game, ground(game, floor="sand"), HERE, cane)
    assert survives(game, ground(game, {(1, -1, 0): "water"}, "sand"), HERE, cane)
    assert not survives(game, ground(game), UP, game.state("oak_door", half="upper"))
    assert survives(game, ground(game), (0, 9, 0), game.state("sand"))


def test_a_chest_follows_its_other_half(game):
    single, right = game.state("chest"), game.state("chest", type="right")
    assert reshaped(game, ground(game, {HERE: "chest type=left"}), EAST, single) == right
    assert reshaped(game, ground(game), EAST, right) == single


def test_what_a_right_click_uses(game):
    names = ("chest", "crafting_table", "oak_door", "red_bed", "iron_door", "stone", "oak_fence")
    assert [name for name in names if is_interactive(game, game.state(name))] == list(names[:4])


def test_the_blocks_of_an_item(game):
    assert blocks_of_item(game, "torch") == ("torch", "wall_torch")
    assert blocks_of_item(game, "redstone") == ("redstone_wire",)
    assert blocks_of_item(game, "stick") == ()
