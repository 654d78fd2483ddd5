"""Furnaces, smokers and blast furnaces, which burn whether or not anyone looks."""

from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import Cell
from blockwright.core.rules.cooking import burn_ticks, cooked
from blockwright.core.rules.crafting import remainder
from blockwright.core.sandbox import blocks
from blockwright.core.sandbox.chunks import is_simulated
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.state import Furnace, Slots

_USUAL_TICKS = 200


def refilled(draft: Draft, cell: Cell, slots: Slots) -> Furnace:
    """The furnace with other contents. A different input starts from nothing."""
    furnace = draft.furnaces.get(cell, Furnace())
    was, now = furnace.slots[0], slots[0]
    progress, total = furnace.cooked, furnace.cook_total
    if was != now and not (was and now and was.stacks_with(now)):
        recipe = cooked(draft.game, draft.name(cell), now.name) if now else None
        progress, total = 0, recipe.ticks if recipe else _USUAL_TICKS
    return Furnace(slots, furnace.burn_left, furnace.burn_total, progress, total)


def tick_furnaces(draft: Draft) -> None:
    for cell, furnace in list(draft.furnaces.items()):
        busy = furnace.burn_left or furnace.cooked or (furnace.slots[0] and furnace.slots[1])
        if busy and is_simulated(draft, cell):
            draft.furnaces[cell] = after = _burn(draft, draft.name(cell), furnace)
            if bool(after.burn_left) != bool(furnace.burn_left):
                lit = "true" if after.burn_left else "false"
                blocks.change(draft, [(cell, draft.game.changed(draft.state(cell), lit=lit))])


def _product(draft: Draft, block: str, source: Stack | None, done: Stack | None) -> Stack | None:
    """The output slot after one more item is cooked; None if that cannot happen."""
    recipe = cooked(draft.game, block, source.name) if source else None
    if recipe is None:
        return None
    product = Stack(recipe.result, done.count + 1 if done else 1)
    fits = product.count <= draft.game.stack_size(product.name)
    return product if fits and (done is None or done.stacks_with(product)) else None


def _burn(draft: Draft, block: str, furnace: Furnace) -> Furnace:
    source, fuel, done = furnace.slots
    left, total, progress = max(furnace.burn_left - 1, 0), furnace.burn_total, furnace.cooked
    if not left and not (source and fuel):
        return Furnace(furnace.slots, 0, total, max(progress - 2, 0), furnace.cook_total)
    product = _product(draft, block, source, done)
    if not left and product and fuel:
        left = total = burn_ticks(draft.game, fuel.name) // (1 if block == "furnace" else 2)
        if left:
            rest = remainder(fuel.name)
            fuel = fuel.resized(fuel.count - 1) or (Stack(rest) if rest else None)
    progress = progress + 1 if left and product else 0
    if source and progress and progress >= furnace.cook_total:
        source, done, progress = source.resized(source.count - 1), product, 0
    return Furnace((source, fuel, done), left, total, progress, furnace.cook_total)
