"""What every step has."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from blockwright.core.game.tables import Game
from blockwright.core.steps.fields import (
    Anchor,
    AnchorOrColumn,
    BlockName,
    Count,
    Fields,
    Invalid,
    ItemName,
    Listed,
    Number,
)


class Has(Fields):
    item: ItemName
    count: Count = 1


class Holding(Fields):
    item: ItemName


class Expect(Fields):
    """What must be true of the world once a step has ended."""

    has: Has | None = None
    near: AnchorOrColumn | None = None
    within: Annotated[float, Number, Field(ge=0, le=1024)] = 2
    block: BlockName | None = None
    at: Anchor | None = None
    holding: Holding | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        forms = {"has"}, {"near"}, {"near", "within"}, {"block", "at"}, {"holding"}
        if self.model_fields_set not in forms:
            raise Invalid("invalid.expect")
        return self


class Step(Fields):
    """Subclass this to declare a skill's fields, and set `skill` to its name."""

    skill: ClassVar[str]
    # True if the skill changes nothing, so that mc_scout may run it.
    read_only: ClassVar[bool] = False

    needs: Annotated[tuple[Annotated[int, Number], ...], Listed] | None = None
    expect: Expect | None = None

    def wants(self, game: Game) -> frozenset[str]:
        """Items that it uses. An earlier step that gives one of them is a step that it needs."""
        return frozenset()

    def gives(self, game: Game) -> frozenset[str]:
        return frozenset()

    def implied(self, game: Game) -> Expect | None:
        """What to verify afterwards, if the step states no expectation of its own."""
        return None


def require_one(step: Fields, *names: str) -> None:
    if sum(getattr(step, name) is not None for name in names) != 1:
        raise Invalid("invalid.one_of", fields=list(names))
