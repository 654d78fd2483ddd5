"""What a player's body is in, and the pose that fits there."""

from functools import cache

from blockwright.core.game import flags
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import cell_of, cells_between
from blockwright.core.physics.collisions import entity_box, obstructed
from blockwright.core.physics.kernels import HALF_WIDTH
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.fluids import surface
from blockwright.core.sandbox.state import CROUCHING, POSE_HEIGHTS, STANDING, SWIMMING, Player

_NOTHING: frozenset[str] = frozenset()
_NOTABLE = flags.LIQUID | flags.HURTS | flags.TRAPS | flags.CLIMBABLE


@cache
def _harmless_walls(game: Game) -> frozenset[int]:
    return game.states(name for name in game.blocks if name.endswith(("_leaves", "mangrove_roots")))


def touching(draft: Draft, player: Player) -> frozenset[str]:
    """The names of the notable blocks met, and "underwater", "in_wall", "hot_floor", "climbing"."""
    if player.touching is None:
        player.touching = _sense(draft, player)
    return player.touching


def _sense(draft: Draft, player: Player) -> frozenset[str]:
    game, box, found, solid = draft.game, player.box, set(), False
    low = cell_of((box[0] + 1e-3, box[1] + 1e-3, box[2] + 1e-3))
    high = cell_of((box[3] - 1e-3, box[4] - 1e-3, box[5] - 1e-3))
    for cell in cells_between(low, high):
        state = draft.state(cell)
        bits = game.flags_of.item(state)
        solid = solid or bool(bits & flags.COLLIDES)
        if not bits & _NOTABLE:
            continue
        if bits & flags.LIQUID and surface(draft, cell) >= box[1] + 1e-3:
            found.add("water" if bits & flags.WATER else "lava")
        if bits & flags.CLIMBABLE and cell == cell_of(player.position):
            found.add("climbing")
        if not bits & flags.LIQUID and game.properties(state).get("lit") != "false":
            found.add(game.name(state))
    if solid or "water" in found:
        eye = player.eye
        head = cell_of(eye)
        state = draft.state(head)
        if game.has(state, flags.WATER) and surface(draft, head) > eye[1] - 0.1111:
            found.add("underwater")
        whole = game.has(state, flags.FULL) and not game.has(state, flags.CLEAR)
        if whole and state not in _harmless_walls(game) and state != flags.UNLOADED:
            found.add("in_wall")
    x, y, z = player.position
    if (
        player.on_ground
        and not player.sneaking
        and draft.name(cell_of((x, y - 0.2, z))) == "magma_block"
    ):
        found.add("hot_floor")
    swims = player.sprinting and ("water" if player.pose == SWIMMING else "underwater") in found
    wanted = SWIMMING if swims else CROUCHING if player.sneaking else STANDING
    if solid or wanted != player.pose:
        was, player.pose = player.pose, _fitting_pose(draft, player, wanted)
        if player.pose != was:
            return _sense(draft, player)
    return frozenset(found) if found else _NOTHING


def _fitting_pose(draft: Draft, player: Player, wanted: int) -> int:
    for pose in (wanted, CROUCHING, SWIMMING):
        box = entity_box(player.position, HALF_WIDTH, POSE_HEIGHTS[pose])
        if player.mode == "spectator" or not obstructed(draft.game, draft.terrain, box):
            return pose
    return player.pose
