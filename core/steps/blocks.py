"""Steps that read, break and place blocks."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, model_validator

from blockwright.core.base import limits
from blockwright.core.game.naming import blocks_sought
from blockwright.core.game.tables import Game
from blockwright.core.geometry import anchors, shapes
from blockwright.core.geometry.cells import Cell
from blockwright.core.rules.drops import blocks_dropping, possible_drops
from blockwright.core.rules.placing import blocks_of_item
from blockwright.core.steps.fields import (
    Anchor,
    BlockNames,
    BlockOrDrop,
    Count,
    Fields,
    Invalid,
    ItemId,
    Listed,
    ToolName,
    Vocabulary,
    Word,
)
from blockwright.core.steps.step import Expect, Step, require_one

Shape = Annotated[shapes.Shape, Word]
Fill = Annotated[shapes.Fill, Word]
Face = Annotated[Literal["down", "up", "north", "south", "west", "east"], Word]
Anchors = Annotated[tuple[Anchor, ...], Listed, Field(min_length=1, max_length=limits.LISTED_CELLS)]


def _game(info: ValidationInfo) -> Game:
    assert isinstance(info.context, Vocabulary)
    return info.context.game


def _minable(name: str, info: ValidationInfo) -> str:
    if not (blocks_sought(_game(info), name) or blocks_dropping(_game(info), name)):
        raise Invalid("invalid.not_mined")
    return name


def _placeable(name: str, info: ValidationInfo) -> str:
    if not blocks_of_item(_game(info), name):
        raise Invalid("invalid.not_placed")
    return name


def _named_tool(tool: str | None) -> frozenset[str]:
    return frozenset({tool} if tool and tool != "fastest" else ())


def shape_cells(
    shape: shapes.Shape | None, points: Sequence[Cell], fill: shapes.Fill, limit: int
) -> list[Cell]:
    try:
        return shapes.rasterise(shape, points, fill, limit)
    except shapes.TooLarge:
        raise Invalid("invalid.cells", limit=limit) from None
    except shapes.NotFlat:
        raise Invalid("invalid.not_flat") from None


class Shaped(Step):
    """A step over the cells of a shape."""

    shape: Shape
    anchors: Anchors
    fill: Fill = "solid"

    @property
    def cell_limit(self) -> int:
        raise NotImplementedError

    @model_validator(mode="after")
    def _fits(self) -> Self:
        _check_shape(self.shape, self.anchors, self.fill, self.cell_limit)
        return self


def _check_shape(
    shape: shapes.Shape, given: Sequence[anchors.Anchor], fill: shapes.Fill, limit: int
) -> None:
    if len(given) != shapes.ANCHORS[shape]:
        raise Invalid("invalid.anchor_count", shape=shape, count=shapes.ANCHORS[shape])
    points = [anchor for anchor in given if not isinstance(anchor, str)]
    kinds = {tuple(isinstance(part, str) for part in point) for point in points}
    # Its size is known now, unless it depends on a mark or on where the agent will stand.
    if len(points) == len(given) and len(kinds) == 1:
        cells = [(x, y, z) for x, y, z in (anchors.absolute(point, (0, 0, 0)) for point in points)]
        shape_cells(shape, cells, fill, limit)


def _single_cell(given: Sequence[anchors.Anchor], block: str) -> Expect | None:
    if len(set(given)) != 1 or anchors.is_relative(given[0]):
        return None
    return Expect.model_construct(block=block, at=given[0])


class Collect(Step):
    skill = "collect"
    block: Annotated[BlockOrDrop, AfterValidator(_minable)]
    count: Count = 1
    buried: bool = False
    mature: bool = False
    tool: ToolName | None = None

    def wants(self, game: Game) -> frozenset[str]:
        return _named_tool(self.tool)

    def gives(self, game: Game) -> frozenset[str]:
        if blocks_dropping(game, self.block):
            return frozenset({self.block})
        return frozenset().union(
            *(possible_drops(game, b) for b in blocks_sought(game, self.block))
        )


class On(Fields):
    at: Anchor
    face: Face


class Build(Step):
    skill = "build"
    material: Annotated[ItemId, AfterValidator(_placeable)]
    anchors: Anchors | None = None
    shape: Shape | None = None
    fill: Fill = "solid"
    on: (
        Annotated[tuple[On, ...], Listed, Field(min_length=1, max_length=limits.LISTED_CELLS)]
        | None
    ) = None
    dry_run: bool = False

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        require_one(self, "anchors", "on")
        if self.shape and self.on:
            raise Invalid("invalid.one_of", fields=["shape", "on"])
        if self.shape and self.anchors:
            _check_shape(self.shape, self.anchors, self.fill, limits.SHAPED_BUILD_CELLS)
        elif "fill" in self.model_fields_set:
            raise Invalid("invalid.needs_field", field="fill", other="shape")
        return self

    def wants(self, game: Game) -> frozenset[str]:
        return frozenset(() if self.dry_run else {self.material})

    def implied(self, game: Game) -> Expect | None:
        blocks = blocks_of_item(game, self.material)
        if self.dry_run or not self.anchors or len(blocks) > 1:
            return None
        return _single_cell(self.anchors, blocks[0])


class Excavate(Shaped):
    skill = "excavate"
    tool: ToolName | None = None
    dry_run: bool = False

    @property
    def cell_limit(self) -> int:
        return limits.EXCAVATED_CELLS

    def wants(self, game: Game) -> frozenset[str]:
        return _named_tool(self.tool)

    def implied(self, game: Game) -> Expect | None:
        return None if self.dry_run else _single_cell(self.anchors, "air")


class Probe(Shaped):
    skill = "probe"
    read_only = True
    where: BlockNames = ()

    @property
    def cell_limit(self) -> int:
        return limits.PROBE_CELLS


class Tunnel(Step):
    skill = "tunnel"
    at: Anchor
    spiral: bool = False
    until: BlockNames = ()
    tool: ToolName | None = None
    dry_run: bool = False

    def wants(self, game: Game) -> frozenset[str]:
        return _named_tool(self.tool)

    def implied(self, game: Game) -> Expect | None:
        if self.dry_run or self.until or anchors.is_relative(self.at):
            return None
        return Expect.model_construct(near=self.at, within=0.6)
