"""Steps that go and look."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from blockwright.core.game.tables import Game
from blockwright.core.geometry.anchors import is_relative
from blockwright.core.geometry.compass import Direction
from blockwright.core.senses.sight import SIGHT_RANGE
from blockwright.core.steps.fields import (
    AnchorOrColumn,
    BlockNames,
    BlockOrEntity,
    Invalid,
    Number,
    Word,
)
from blockwright.core.steps.step import Expect, Step


class Goto(Step):
    skill = "goto"
    at: AnchorOrColumn
    dimension: Annotated[str, Word] | None = None
    dry_run: bool = False

    def implied(self, game: Game) -> Expect | None:
        if self.dry_run or self.dimension or is_relative(self.at):
            return None
        return Expect.model_construct(near=self.at)


class Find(Step):
    skill = "find"
    target: BlockOrEntity
    direction: Annotated[Direction, Word] | None = None
    distance: Annotated[int, Number, Field(ge=1, le=1024)] = SIGHT_RANGE
    until: BlockNames = ()

    @model_validator(mode="after")
    def _within_sight(self) -> Self:
        if self.direction is None and self.distance > SIGHT_RANGE:
            raise Invalid("invalid.sight", limit=SIGHT_RANGE)
        return self


PlayerName = Annotated[str, Field(min_length=1, max_length=32)]


class GotoPlayer(Step):
    skill = "goto_player"
    name: PlayerName


class Follow(Step):
    skill = "follow"
    name: PlayerName


class Wait(Step):
    skill = "wait"
    seconds: Annotated[float, Number, Field(ge=0.05, le=3600)]


class Chat(Step):
    skill = "chat"
    text: Annotated[str, Field(min_length=1, max_length=2000)]

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.text.strip():
            raise Invalid("invalid.blank")
        return self
