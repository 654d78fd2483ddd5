"""What a right click on a block places. Whether a body is in the way is the caller's to check."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from blockwright.core.game import flags
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import FACES, Cell, Point, above
from blockwright.core.rules.facings import (
    HORIZONTAL,
    STEPS,
    axis_of,
    heading,
    nearest_directions,
    opposite,
    toward,
    turned,
)
from blockwright.core.rules.joints import CHESTS, reshaped
from blockwright.core.rules.support import survives
from blockwright.core.world.terrain import Terrain

__all__ = ["blocks_of_item", "is_interactive", "placement", "survives"]

# These are all endings of names.
_USED = (
    *("chest", "barrel", "shulker_box", "furnace", "smoker", "hopper", "dispenser", "dropper"),
    *("crafting_table", "cartography_table", "smithing_table", "enchanting_table", "crafter"),
    *("anvil", "beacon", "brewing_stand", "grindstone", "loom", "stonecutter", "lectern", "bell"),
    *("_door", "_trapdoor", "_fence_gate", "_button", "lever", "repeater", "comparator", "_bed"),
    *("note_block", "daylight_detector", "_sign", "cake", "dragon_egg", "flower_pot"),
    "decorated_pot",
)
_FACING_AS_THE_PLAYER = (
    "_stairs",
    "_door",
    "_bed",
    "_fence_gate",
    "campfire",
    "decorated_pot",
    "calibrated_sculk_sensor",
    "bell",
)
_FACING_OFF_THE_FACE = ("_rod", "shulker_box", "_bud", "amethyst_cluster")
_ON_WALLS = ("ladder", "tripwire_hook")
_CLINGING = ("vine", "glow_lichen", "sculk_vein")
# Properties that count how many of the item share the cell.
_PILES = ("layers", "candles", "pickles", "eggs", "flower_amount")


class _Click(NamedTuple):
    cell: Cell  # where the block goes
    face: str
    hit: Point  # from the corner of `cell`
    inside: bool  # the block takes the place of the one that was clicked
    yaw: float
    pitch: float

    @property
    def heading(self) -> str:
        return heading(self.yaw)

    @property
    def half(self) -> str:
        high = self.face == "down" or (self.face != "up" and self.hit[1] > 0.5)
        return "top" if high else "bottom"

    def supports(self) -> list[str]:
        """The directions in which the game looks for something to attach to, in order."""
        looks = nearest_directions(self.yaw, self.pitch)
        return looks if self.inside else sorted(looks, key=lambda to: to != opposite(self.face))


def blocks_of_item(game: Game, item_name: str) -> tuple[str, ...]:
    """The block that the item places, then its form for walls; empty if it places none."""
    return game.placed_blocks.get(item_name, ())


def is_interactive(game: Game, state: int) -> bool:
    """Whether a right click uses the block, so that placing against it needs sneaking."""
    name = game.name(state)
    if name in ("iron_door", "iron_trapdoor"):
        return False
    return name.endswith(_USED) or name.startswith("potted_")


def _grown(game: Game, state: int) -> int | None:
    """The state after one more of the same item goes into the cell."""
    properties = game.properties(state)
    if game.name(state).endswith("_slab") and properties["type"] != "double":
        return game.changed(state, type="double", waterlogged="false")
    for name, values in game.block(state).properties:
        if name in _PILES and properties[name] != values[-1]:
            return game.changed(state, **{name: str(int(properties[name]) + 1)})
    return None


def _gives_way(game: Game, state: int, forms: tuple[str, ...], click: _Click) -> bool:
    name = game.name(state)
    if name not in forms:
        return game.has(state, flags.REPLACEABLE)
    if _grown(game, state) is None:
        return False
    if click.inside and name.endswith("_slab"):
        open_side = "up" if game.properties(state)["type"] == "bottom" else "down"
        side_half = "up" if click.hit[1] > 0.5 else "down"
        return open_side == (side_half if click.face in HORIZONTAL else click.face)
    return not click.inside or name != "snow" or click.face == "up"


def _facing(name: str, click: _Click, six_ways: bool) -> str:
    if name == "hopper":
        return opposite(click.face) if click.face in HORIZONTAL else "down"
    if name.endswith(_FACING_OFF_THE_FACE):
        return click.face
    if six_ways:
        look = nearest_directions(click.yaw, click.pitch)[0]
        return look if name == "observer" else opposite(look)
    if name.endswith("_trapdoor") and click.face in HORIZONTAL and not click.inside:
        return click.face
    quarters = 0 if name.endswith(_FACING_AS_THE_PLAYER) else 1 if name.endswith("anvil") else 2
    return turned(click.heading, quarters)


def _upright(game: Game, name: str, click: _Click) -> int:
    """The state of a block that does not choose between several things to attach to."""
    values = dict(game.blocks[name].properties)
    chosen = {}
    if "axis" in values:
        chosen["axis"] = axis_of(click.face)
    if "facing" in values:
        chosen["facing"] = _facing(name, click, "up" in values["facing"])
    if "rotation" in values:
        turn = 0 if name.endswith(("_skull", "_head")) else 8
        chosen["rotation"] = str((math.floor(click.yaw / 22.5 + 0.5) + turn) % 16)
    if name.endswith("_slab"):
        chosen["type"] = click.half
    if name.endswith("_stairs"):
        chosen["half"] = click.half
    if name.endswith("_trapdoor"):
        on_side = click.face in HORIZONTAL and not click.inside
        chosen["half"] = click.half if on_side else "bottom" if click.face == "up" else "top"
    if name.endswith("_leaves"):
        chosen["persistent"] = "true"
    if name.endswith("rail"):
        chosen["shape"] = "east_west" if axis_of(click.heading) == "x" else "north_south"
    return game.state(name, **chosen)


def _candidates(game: Game, forms: tuple[str, ...], click: _Click) -> Iterator[int]:
    """The states that the game tries. The first that survives is placed."""
    name = forms[0]
    values = dict(game.blocks[name].properties)
    wall_form = name if name in _ON_WALLS else forms[1] if len(forms) > 1 else None
    if not (
        wall_form or "face" in values or name in (*_CLINGING, "cocoa", "lantern", "soul_lantern")
    ):
        yield _upright(game, name, click)
        return
    for support in click.supports():
        sideways = support in HORIZONTAL
        if "face" in values:
            face = {"down": "floor", "up": "ceiling"}.get(support, "wall")
            yield game.state(
                name, face=face, facing=opposite(support) if sideways else click.heading
            )
        elif name in _CLINGING:
            if support in values:
                yield game.state(name, **{support: "true"})
        elif "hanging" in values:
            if not sideways:
                yield game.state(name, hanging=str(support == "up").lower())
        elif sideways:
            facing = support if name == "cocoa" else opposite(support)
            yield game.state(wall_form or name, facing=facing)
        elif len(forms) > 1 and support == ("up" if name.endswith("_hanging_sign") else "down"):
            yield _upright(game, name, click)


def _hinge(game: Game, terrain: Terrain, click: _Click) -> str:
    """A door or a wall beside it decides the hinge, or else the side that was clicked."""
    left, right = (toward(click.cell, turned(click.heading, quarters)) for quarters in (-1, 1))

    def walls(cell: Cell) -> int:
        return sum(game.has(terrain.state(at), flags.FULL) for at in (cell, above(cell)))

    def door(cell: Cell) -> bool:
        state = terrain.state(cell)
        return game.name(state).endswith("_door") and game.properties(state)["half"] == "lower"

    if door(left) > door(right) or walls(right) > walls(left):
        return "right"
    if door(right) > door(left) or walls(left) > walls(right):
        return "left"
    x, _, z = STEPS[turned(click.heading, 1)]
    return "right" if x * (click.hit[0] - 0.5) + z * (click.hit[2] - 0.5) > 0 else "left"


def _paired(game: Game, terrain: Terrain, click: _Click, state: int, sneaking: bool) -> int:
    """A chest joins a single one beside it; while sneaking, only the one that was clicked."""
    own = game.properties(state)["facing"]
    for side in [opposite(click.face)] if sneaking else [turned(own, 1), turned(own, -1)]:
        other = terrain.state(toward(click.cell, side))
        if side not in HORIZONTAL or game.name(other) != game.name(state):
            continue
        found = game.properties(other)
        facing = found["facing"]
        aligned = axis_of(facing) != axis_of(side) if sneaking else facing == own
        if found["type"] == "single" and aligned:
            kind = "left" if side == turned(facing, 1) else "right"
            return game.changed(state, facing=facing, type=kind)
    return state


def _parts(game: Game, terrain: Terrain, click: _Click, state: int) -> list[tuple[Cell, int]]:
    properties = game.properties(state)
    if "hinge" in properties:
        state = game.changed(state, hinge=_hinge(game, terrain, click))
    parts = [(click.cell, state)]
    if "part" in properties:
        parts.append((toward(click.cell, click.heading), game.changed(state, part="head")))
    elif properties.get("half") == "lower" and game.name(state) != "pitcher_crop":
        parts.append((above(click.cell), game.changed(state, half="upper")))
    return parts


def _soaked(game: Game, state: int, replaced: int) -> int:
    if "waterlogged" not in game.properties(state):
        return state
    source = game.has(replaced, flags.WATER) and game.properties(replaced).get("level", "0") == "0"
    return game.changed(state, waterlogged=str(source).lower())


def placement(
    game: Game,
    terrain: Terrain,
    item_name: str,
    clicked: Cell,
    face: int,
    cursor: Point,
    yaw: float,
    pitch: float,
    *,
    sneaking: bool = False,
) -> list[tuple[Cell, int]]:
    """The cells that the item fills, with their states; empty if the game would refuse.

    `cursor` is the point that was clicked, from the corner of `clicked`. Neighbours that change
    shape in response are not listed: see `joints.reshaped`.
    """
    forms = blocks_of_item(game, item_name)
    if not forms:
        return []
    click = _Click(clicked, FACES[face], cursor, True, yaw, pitch)
    if not _gives_way(game, terrain.state(clicked), forms, click):
        x, y, z = (at - step for at, step in zip(cursor, STEPS[click.face], strict=True))
        click = _Click(toward(clicked, click.face), click.face, (x, y, z), False, yaw, pitch)
    cell, replaced = click.cell, terrain.state(click.cell)
    if not _gives_way(game, replaced, forms, click):
        return []
    if game.name(replaced) in forms and (grown := _grown(game, replaced)) is not None:
        return [(cell, grown)]
    states = (s for s in _candidates(game, forms, click) if survives(game, terrain, cell, s))
    state = next(states, None)
    if state is None or (item_name in ("kelp", "seagrass") and game.name(replaced) != "water"):
        return []
    if game.name(state) in CHESTS:
        state = _paired(game, terrain, click, state, sneaking)
    parts = _parts(game, terrain, click, reshaped(game, terrain, cell, state))
    for at, _ in parts:
        in_world = 0 <= at[1] - terrain.min_y < terrain.height
        if not in_world or not game.has(terrain.state(at), flags.REPLACEABLE):
            return []
    return [(at, _soaked(game, part, terrain.state(at))) for at, part in parts]
