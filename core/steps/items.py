"""Steps that make and move items."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from blockwright.core.game.naming import items_named
from blockwright.core.game.tables import Game
from blockwright.core.rules.crafting import recipes_for
from blockwright.core.rules.gear import worn_slot
from blockwright.core.steps.fields import (
    Anchor,
    Count,
    Invalid,
    ItemId,
    ItemName,
    Unstrung,
    Word,
    as_pick,
)
from blockwright.core.steps.step import Expect, Has, Holding, Step, require_one

Pick = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(as_pick)]


def _blank_is_empty(cell: Any) -> Any:
    return "air" if cell in (None, "", " ") else cell


GridRow = Annotated[
    tuple[Annotated[ItemName, BeforeValidator(_blank_is_empty)], ...],
    Field(min_length=1, max_length=3),
]


class Craft(Step):
    skill = "craft"
    item: ItemId | None = None
    grid: Annotated[tuple[GridRow, ...], Unstrung, Field(min_length=1, max_length=3)] | None = None
    count: Count = 1

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        require_one(self, "item", "grid")
        return self

    def wants(self, game: Game) -> frozenset[str]:
        if self.item is None:
            return frozenset(
                i for row in self.grid or () for n in row for i in items_named(game, n)
            )
        return frozenset(i for r in recipes_for(game, self.item) for cell in r.cells for i in cell)

    def gives(self, game: Game) -> frozenset[str]:
        return frozenset({self.item} if self.item else ())

    def implied(self, game: Game) -> Expect | None:
        if self.item is None:
            return None
        return Expect.model_construct(has=Has.model_construct(item=self.item, count=self.count))


class Smelt(Step):
    skill = "smelt"
    input: ItemName
    fuel: ItemName
    count: Count | None = None
    at: Anchor | None = None

    def wants(self, game: Game) -> frozenset[str]:
        return frozenset(items_named(game, self.input) + items_named(game, self.fuel))


class Take(Step):
    skill = "take"
    item: ItemName | None = None
    count: Count | None = None
    pick: Pick | None = None
    at: Anchor | None = None
    all: bool = False

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        by_item = self.item and (self.count is None) == self.all
        emptying = self.at and self.all and not (self.item or self.count)
        if not (by_item or emptying):
            raise Invalid("invalid.take")
        return self

    def gives(self, game: Game) -> frozenset[str]:
        return frozenset(items_named(game, self.item) if self.item else ())


class Pickup(Step):
    skill = "pickup"
    item: ItemName | None = None

    def gives(self, game: Game) -> frozenset[str]:
        return frozenset(items_named(game, self.item) if self.item else ())


class Parting(Step):
    """A step that takes items out of the bag; without `count`, all of that kind."""

    item: ItemName
    count: Count | None = None
    pick: Pick | None = None
    at: Anchor | None = None

    def wants(self, game: Game) -> frozenset[str]:
        return frozenset(items_named(game, self.item))


class Stow(Parting):
    skill = "stow"


class Toss(Parting):
    skill = "toss"


class Equip(Step):
    skill = "equip"
    item: ItemName | None = None
    pick: Pick | None = None
    hand: Annotated[Literal["main", "off"], Word] | None = None
    slot: Annotated[Literal["head", "chest", "legs", "feet", "offhand"], Word] | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.slot and (self.item or self.hand):
            raise Invalid("invalid.one_of", fields=["item", "slot"])
        return self

    def wants(self, game: Game) -> frozenset[str]:
        return frozenset(items_named(game, self.item) if self.item else ()) - {"air"}

    def implied(self, game: Game) -> Expect | None:
        if self.item in (None, "air") or self.hand == "off" or worn_slot(game, self.item or ""):
            return None
        return Expect.model_construct(holding=Holding.model_construct(item=self.item))
