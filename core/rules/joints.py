"""Blocks whose shape follows their neighbours: stairs, fences, panes, walls and chests."""

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, above
from blockwright.core.rules.facings import HORIZONTAL, axis_of, opposite, toward, turned
from blockwright.core.rules.support import sturdy
from blockwright.core.world.terrain import Terrain

CHESTS = ("chest", "trapped_chest")
_NEVER_JOINED = ("barrier", "pumpkin", "carved_pumpkin", "jack_o_lantern", "melon")


def _stair_shape(game: Game, terrain: Terrain, cell: Cell, state: int) -> str:
    own = game.properties(state)
    facing = own["facing"]

    def stair_at(direction: str) -> str | None:
        """The facing of a neighbouring stair that is the same way up."""
        other = terrain.state(toward(cell, direction))
        found = game.properties(other)
        alike = game.name(other).endswith("_stairs") and found["half"] == own["half"]
        return found["facing"] if alike else None

    for corner, direction in (("outer", facing), ("inner", opposite(facing))):
        across = stair_at(direction)
        if across is None or axis_of(across) == axis_of(facing):
            continue
        if stair_at(opposite(across) if corner == "outer" else across) != facing:
            return f"{corner}_{'left' if across == turned(facing, -1) else 'right'}"
    return "straight"


def _family(game: Game, name: str) -> str | None:
    if name in game.block_tags["wooden_fences"]:
        return "wooden_fence"
    if name.endswith(("_pane", "iron_bars")):
        return "pane"
    return "wall" if name.endswith("_wall") else name if name.endswith("_fence") else None


def _joins(game: Game, family: str, other: int, side: str) -> bool:
    name = game.name(other)
    if name.endswith("_fence_gate"):
        return family != "pane" and axis_of(game.properties(other)["facing"]) != axis_of(side)
    if theirs := _family(game, name):
        return theirs == family or {theirs, family} == {"pane", "wall"}
    shunned = name in _NEVER_JOINED or name.endswith("shulker_box")
    return not shunned and sturdy(game, other, opposite(side))


def _wall(game: Game, state: int, sides: set[str], over: int) -> int:
    """Only a whole face above makes the sides tall; a narrower block is taken to leave them low."""
    height = "tall" if sturdy(game, over, "down") else "low"
    straight = sides in ({"north", "south"}, {"east", "west"}, set(HORIZONTAL))
    name = game.name(over)
    topped = name.endswith("torch") or (
        name.endswith("_wall") and game.properties(over)["up"] == "true"
    )
    heights = {side: height if side in sides else "none" for side in HORIZONTAL}
    return game.changed(state, up=str(topped or not straight).lower(), **heights)


def chest_partner(game: Game, cell: Cell, state: int) -> Cell | None:
    """Where the other half of a double chest is."""
    if game.name(state) not in CHESTS or (own := game.properties(state))["type"] == "single":
        return None
    return toward(cell, turned(own["facing"], 1 if own["type"] == "left" else -1))


def _chest_type(game: Game, terrain: Terrain, cell: Cell, state: int) -> str:
    facing = game.properties(state)["facing"]
    for kind, quarters in (("left", 1), ("right", -1)):
        beside = toward(cell, turned(facing, quarters))
        other = terrain.state(beside)
        alike = game.name(other) == game.name(state) and game.properties(other)["facing"] == facing
        if alike and chest_partner(game, beside, other) == cell:
            return kind
    return "single"


def reshaped(game: Game, terrain: Terrain, cell: Cell, state: int) -> int:
    """The state that a block takes after a neighbour has changed."""
    name = game.name(state)
    if name.endswith("_stairs"):
        return game.changed(state, shape=_stair_shape(game, terrain, cell, state))
    if name in CHESTS:
        partner = chest_partner(game, cell, state)
        if partner and game.name(terrain.state(partner)) == name:
            return state
        return game.changed(state, type=_chest_type(game, terrain, cell, state))
    family = _family(game, name)
    if family is None:
        return state
    sides = {s for s in HORIZONTAL if _joins(game, family, terrain.state(toward(cell, s)), s)}
    if family == "wall":
        return _wall(game, state, sides, terrain.state(above(cell)))
    return game.changed(state, **{side: str(side in sides).lower() for side in HORIZONTAL})
