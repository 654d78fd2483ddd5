"""pickup."""

import math

from msgspec import Struct
from returns.result import Failure

from blockwright.core.base.notes import Note, note
from blockwright.core.geometry.cells import cell_of
from blockwright.core.search.routes import Goal
from blockwright.core.senses.sight import seen_entities
from blockwright.core.skills.breathing import with_air
from blockwright.core.skills.clicking import matcher, room_for
from blockwright.core.skills.skill import (
    Act,
    Again,
    Blocked,
    Run,
    Unit,
    View,
    attempt,
    done,
    fell_short,
    noop,
    skill,
    until,
)
from blockwright.core.skills.steering import centre_on, standing_cell
from blockwright.core.skills.walking import walk
from blockwright.core.steps.items import Pickup
from blockwright.core.world.snapshot import Entity

_RANGE, _DROPS, _DEEPEST_CHASE = 24, 64, 8
# A thrown item cannot be picked up for 40 ticks.
_PICKUP_TICKS = 45


def fetch(view: View, drop: Entity) -> Run[None]:
    """Returns once the drop is gone. Whether it came into the bag is for the tally to say."""

    def gone() -> bool:
        return drop.id not in view.world.entities

    # The body picks up what lies within 1.4 blocks to the side, from its feet to its head.
    for slack in (0.7, 0.0, 0.0):
        x, y, z = lay = view.world.entities[drop.id].position
        if drop.position[1] - y > _DEEPEST_CHASE:
            break
        goal = Goal(
            cell_of((x - slack, y - 0.6, z - slack)), cell_of((x + slack, y + 0.4, z + slack))
        )
        yield from walk(view, with_air(view, goal), spare=drop.item.name if drop.item else None)
        yield from centre_on(view, standing_cell(view))
        rolled = not gone() and math.dist(view.world.entities[drop.id].position, lay) > 1
        if (yield from until(gone, 0 if rolled else _PICKUP_TICKS)):
            # The bag's update may trail the pickup by a tick.
            yield Act()
            return
    raise Blocked("collect.not_picked_up", at=cell_of(view.world.entities[drop.id].position))


class Round(Struct, frozen=True):
    tried: tuple[int, ...] = ()
    trouble: Note | None = None


@skill(Pickup)
def pickup(step: Pickup, view: View) -> Unit:
    made, fits = view.progress(Round), matcher(view, step.item)

    def wanted(entity: Entity) -> bool:
        unlabelled = entity.kind == "item" and step.item is None
        return entity.id not in made.tried and (fits(entity.item) if entity.item else unlabelled)

    drops = (e for e in seen_entities(view.game, view.world, _RANGE, wanted) if e.kind == "item")
    drop, trouble = next(drops, None), made.trouble
    if drop and len(made.tried) < _DROPS:
        if drop.item and not room_for(view, drop.item):
            trouble = note("bag.full")
        elif isinstance(fetched := (yield from attempt(fetch(view, drop))), Failure):
            trouble = fetched.failure().cause
        return Again(Round((*made.tried, drop.id), trouble))
    gained = {item: count for item, count in view.tally.net.items() if count > 0}
    report = [note("pickup.got", items=gained)] if gained else []
    if drop or trouble:
        return fell_short(len(gained), trouble or note("pickup.more", count=_DROPS), *report)
    if made.tried and not gained:
        return fell_short(0, note("pickup.vanished"))
    return done(*report) if gained else noop(note("pickup.none"))


SKILLS = (pickup,)
