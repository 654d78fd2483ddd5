"""equip."""

from blockwright.core.base.notes import note
from blockwright.core.game.naming import items_named
from blockwright.core.game.stacks import Stack
from blockwright.core.rules.gear import worn_slot
from blockwright.core.rules.labels import label_of
from blockwright.core.skills import clicking
from blockwright.core.skills.clicking import (
    Click,
    carried_stacks,
    click,
    hold,
    matcher,
    room_for,
)
from blockwright.core.skills.skill import (
    Blocked,
    Run,
    Unit,
    Verdict,
    View,
    done,
    noop,
    skill,
)
from blockwright.core.steps.items import Equip
from blockwright.core.world.bag import HOTBAR, STORAGE, WORN


def _take_off(view: View, place: str) -> Run[Verdict]:
    worn = view.world.bag.slots[WORN[place]]
    if worn is None:
        return noop(note("equip.bare", slot=place))
    if not (room := room_for(view, worn)):
        raise Blocked("bag.full")
    yield from click(view, [Click(WORN[place]), Click(max(room, key=room.__getitem__))])
    if view.world.bag.slots[WORN[place]]:
        raise Blocked("bag.not_moved", item=worn.name)
    return done(note("equip.removed", item=worn.name))


def _empty_hand(view: View) -> Run[Verdict]:
    bag = view.world.bag
    if bag.in_hand is None:
        return noop(note("equip.empty_hand"))
    free = [slot for slot in (*HOTBAR, *STORAGE) if bag.slots[slot] is None]
    if not free:
        raise Blocked("bag.full")
    yield from hold(view, free[0])
    return done(note("equip.empty_hand"))


@skill(Equip)
def equip(step: Equip, view: View) -> Unit:
    bare = step.item in (None, "air")
    if step.slot or (bare and step.hand == "off"):
        return (yield from _take_off(view, step.slot or "offhand"))
    if step.item is None or bare:
        return (yield from _empty_hand(view))
    game, fits = view.game, matcher(view, step.item, step.pick)
    usual = worn_slot(game, items_named(game, step.item)[0])
    place = {"off": "offhand", "main": None, None: usual}[step.hand]

    def there() -> Stack | None:
        stack = view.world.bag.slots[WORN[place]] if place else view.world.bag.in_hand
        return stack if stack and fits(stack) else None

    if already := there():
        return noop(note("equip.has", label=label_of(game, already), slot=place or "hand"))
    slot, stack = carried_stacks(view, step.item, step.pick)[0]
    if place is None:
        yield from hold(view, slot)
    elif place == "offhand":
        yield from click(view, [clicking.swap(slot, clicking.OFF_HAND_BUTTON)])
    else:
        yield from click(view, [Click(slot), Click(WORN[place]), Click(slot)])
    if not there():
        raise Blocked("bag.not_moved", item=stack.name)
    return done(note("equip.has", label=label_of(game, stack), slot=place or "hand"))


SKILLS = (equip,)
