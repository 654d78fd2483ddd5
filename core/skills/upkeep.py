"""Small chores done in passing. Without the materials they are skipped, and they decide nothing."""

from blockwright.core.game import flags
from blockwright.core.game.naming import items_named
from blockwright.core.geometry.cells import FACE_STEPS, above, shifted
from blockwright.core.senses.light import is_dark
from blockwright.core.skills.hands import place
from blockwright.core.skills.places import has_flag
from blockwright.core.skills.skill import Run, View, attempt
from blockwright.core.skills.steering import standing_cell


def keep_lit(view: View) -> Run[None]:
    """Puts up a light where it is dark: on a wall if there is one, since the floor may be dug."""
    carried = view.world.bag.counts()
    lights = [
        i for name in view.memory.policy.light for i in items_named(view.game, name) if i in carried
    ]
    if not lights or not is_dark(view.game, view.world):
        return
    feet = standing_cell(view)
    for cell, face in (*((above(feet), wall) for wall in range(2, 6)), (feet, 1)):
        if has_flag(view, cell, flags.AIR) and has_flag(
            view, shifted(cell, FACE_STEPS[face], -1), flags.FULL
        ):
            yield from attempt(place(view, lights[0], cell, face, "scaffolded"))
            return
