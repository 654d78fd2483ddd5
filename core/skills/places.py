"""Anchors, names and protections, as they stand at this moment."""

from collections.abc import Sequence

from blockwright.core.base.notes import Note, note
from blockwright.core.game import flags
from blockwright.core.geometry import anchors, shapes
from blockwright.core.geometry.cells import FACE_STEPS, Cell, above, cell_of, contains, shifted
from blockwright.core.rules.placing import survives
from blockwright.core.senses.origins import fittings, trunks
from blockwright.core.skills.skill import Blocked, View
from blockwright.core.steps.blocks import shape_cells
from blockwright.core.steps.fields import Invalid


def coordinates(view: View, anchor: anchors.Anchor) -> tuple[int, ...]:
    if not isinstance(anchor, str):
        return anchors.absolute(anchor, view.world.body.cell)
    mark = view.memory.mark(anchor)
    if mark is None or mark.dimension != view.world.dimension:
        raise Blocked("place.no_mark", name=anchor)
    return mark.pos


def resolve(view: View, anchor: anchors.Anchor) -> Cell:
    x, y, z = coordinates(view, anchor)
    return x, y, z


def cells_of(
    shape: shapes.Shape | None, points: Sequence[Cell], fill: shapes.Fill, limit: int
) -> list[Cell]:
    try:
        return shape_cells(shape, points, fill, limit)
    except Invalid as invalid:
        raise Blocked(invalid.note.key, **invalid.note.values) from None


def name_at(view: View, cell: Cell) -> str:
    return view.game.name(view.world.terrain.state(cell))


def has_flag(view: View, cell: Cell, flag: int) -> bool:
    return view.game.has(view.world.terrain.state(cell), flag)


def offset(view: View, target: Sequence[float]) -> Cell:
    """From the feet to a cell or a point, for narration to give as a bearing."""
    (x, y, z), here = cell_of(target), view.world.body.cell
    return x - here[0], y - here[1], z - here[2]


def protected_boxes(view: View) -> tuple[tuple[Cell, Cell], ...]:
    return tuple(
        (b.low, b.high) for b in view.config.protected if b.dimension == view.world.dimension
    )


def protection(view: View, cell: Cell) -> str | None:
    for box in view.config.protected:
        if box.dimension == view.world.dimension and contains(box.low, box.high, cell):
            return box.name
    return None


def require_unprotected(view: View, *cells: Cell) -> None:
    for cell in cells:
        if (name := protection(view, cell)) is not None:
            raise Blocked("place.protected", at=cell, box=name)


def held_up(view: View, cell: Cell) -> list[Cell]:
    """The neighbours that would break off or fall if this block went."""
    game, terrain = view.game, view.world.terrain
    without = terrain.with_blocks([(cell, game.state("air"))])
    return [
        other
        for other in (shifted(cell, step) for step in FACE_STEPS)
        if terrain.loaded(other)
        and (
            not survives(game, without, other, terrain.state(other))
            or (other == above(cell) and has_flag(view, other, flags.FALLS))
        )
    ]


def fitting_on(view: View, cell: Cell) -> Note | None:
    """Why a block that the agent chose by itself stays: someone fixed something to it."""
    for other in held_up(view, cell):
        if name_at(view, other) in fittings(view.game):
            return note("dig.holds_up", at=cell, block=name_at(view, other))
    return None


def surface(view: View, x: int, z: int) -> Cell | None:
    """Where the feet would be on top of the land or the water, under any trees."""
    terrain, game = view.world.terrain, view.game
    if not terrain.loaded((x, 0, z)):
        return None
    for y in range(terrain.min_y + terrain.height - 1, terrain.min_y - 1, -1):
        state = terrain.state((x, y, z))
        if game.has(state, flags.COLLIDES):
            name = game.name(state)
            grows = name.endswith("_leaves") or name in (*trunks(game), "cactus", "bamboo")
            if not grows:
                return x, y + (game.top_of.item(state) > 3), z
        elif game.has(state, flags.LIQUID):
            return x, y, z
    return None
