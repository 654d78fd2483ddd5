"""mc_map and mc_policy."""

import math
from typing import Annotated, Literal

from msgspec.structs import asdict, replace
from pydantic import AfterValidator, Field, ValidationInfo

from blockwright.core.agent.checking import mark_finding
from blockwright.core.base.limits import MARKS
from blockwright.core.base.notes import note
from blockwright.core.game import flags
from blockwright.core.game.naming import items_named
from blockwright.core.geometry.anchors import is_relative
from blockwright.core.memory.ledgers import Mark, MarkKind, remembered
from blockwright.core.narration.snapshot import mark_text
from blockwright.core.rules.placing import blocks_of_item
from blockwright.core.skills.places import resolve
from blockwright.core.steps.fields import (
    Anchor,
    Fields,
    Invalid,
    ItemName,
    ItemNames,
    Listed,
    Number,
    Vocabulary,
    Word,
    unknown,
)
from blockwright.core.steps.reading import shown
from blockwright.core.tools.tool import Answer, Context, Refusal, tool

_DIMENSIONS = ("overworld", "the_nether", "the_end")
MarkName = Annotated[str, Field(min_length=1, max_length=40)]


class NewMark(Fields):
    name: MarkName
    pos: Anchor = ("~", "~", "~")
    kind: Annotated[MarkKind, Word] = "landmark"
    dimension: Annotated[str, Word] | None = None
    note: Annotated[str, Field(max_length=200)] | None = None
    radius: Annotated[int, Number, Field(ge=1, le=1024)] | None = None


class Rename(Fields):
    from_: MarkName = Field(alias="from")
    to: MarkName


class Map(Fields):
    set: Annotated[tuple[NewMark, ...], Listed, Field(max_length=MARKS)] = ()
    drop: Annotated[tuple[MarkName, ...], Listed, Field(max_length=MARKS)] = ()
    rename: Rename | None = None


def _remapped(context: Context, arguments: Map) -> dict[str, Mark]:
    """The marks as they would be afterwards. Nothing is stored unless all of the call is right."""
    agent = context.agent
    marks = {mark.name: mark for mark in agent.memory.marks()}

    def taken_out(name: str) -> Mark:
        if name not in marks:
            raise Refusal(
                "NOT_FOUND", "mark.unknown", name=name, problem=unknown("mark", name, marks).note
            )
        return marks.pop(name)

    for name in arguments.drop:
        taken_out(name)
    if rename := arguments.rename:
        if rename.to in marks:
            raise Refusal("CONFLICT", "mark.exists", name=rename.to)
        marks[rename.to] = replace(taken_out(rename.from_), name=rename.to)
    dimensions = sorted(
        {*_DIMENSIONS, agent.world.dimension, *(m.dimension for m in marks.values())}
    )
    for new in arguments.set:
        dimension = new.dimension or agent.world.dimension
        if dimension not in dimensions:
            problem = note("invalid.choice", known=dimensions, close=None)
            why = {"field": "dimension", "value": shown(dimension), "problem": problem}
            raise Refusal("BAD_REQUEST", "mistake.field", **why)
        if dimension != agent.world.dimension and is_relative(new.pos):
            raise Refusal("BAD_REQUEST", "mark.elsewhere", name=new.name)
        marks[new.name] = Mark(
            new.name, resolve(agent, new.pos), new.kind, dimension, new.note, new.radius
        )
    if len(marks) > MARKS:
        raise Refusal("LIMIT_EXCEEDED", "mark.too_many", limit=MARKS)
    return marks


@tool(Map)
def mc_map(context: Context, arguments: Map) -> Answer:
    agent, words, world = context.agent, context.words, context.agent.world
    old, marks = {mark.name: mark for mark in agent.memory.marks()}, _remapped(context, arguments)
    for name in sorted(old | marks):
        if old.get(name) != marks.get(name):
            agent.record(remembered("marks", name, marks.get(name)))
    listed = [asdict(mark) for mark in marks.values()]
    if not (arguments.set or arguments.drop or arguments.rename):
        order = sorted(
            marks.values(),
            key=lambda m: (
                m.dimension != world.dimension,
                m.dimension,
                math.dist(m.pos, world.body.cell),
            ),
        )
        lines = [
            words.say("mark.count", count=len(marks)),
            *(mark_text(words, agent, mark) for mark in order),
        ]
        return Answer("\n".join(lines), {"marks": listed})
    lines = [words.say("mark.dropped", name=name) for name in arguments.drop]
    if arguments.rename:
        lines.append(
            words.say("mark.renamed", old=arguments.rename.from_, name=arguments.rename.to)
        )
    for new in arguments.set:
        mark = marks[new.name]
        doubt = mark_finding(agent, mark)
        lines.append(
            words.say("mark.set", line=mark_text(words, agent, mark), dimension=mark.dimension)
        )
        lines += [words.sentences(doubt.differences)] * (doubt.holds is False)
    return Answer("\n".join(lines), {"marks": listed})


def _placeable(name: str, info: ValidationInfo) -> str:
    assert isinstance(info.context, Vocabulary)
    game = info.context.game
    if not all(blocks_of_item(game, item) for item in items_named(game, name)):
        raise Invalid("invalid.not_placed")
    return name


def _firm(name: str, info: ValidationInfo) -> str:
    assert isinstance(info.context, Vocabulary)
    game = info.context.game
    states = (game.state(blocks_of_item(game, item)[0]) for item in items_named(game, name))
    if not all(
        game.has(s, flags.FULL) and not game.has(s, flags.FALLS | flags.HURTS) for s in states
    ):
        raise Invalid("invalid.not_firm")
    return name


Placeable = Annotated[ItemName, AfterValidator(_placeable)]


class PolicyChange(Fields):
    scaffold: (
        Annotated[
            tuple[Annotated[Placeable, AfterValidator(_firm)], ...], Listed, Field(max_length=32)
        ]
        | None
    ) = None
    light: Annotated[tuple[Placeable, ...], Listed, Field(max_length=32)] | None = None
    light_when: Annotated[Literal["dig", "anywhere"], Word] | None = None
    travel: Annotated[Literal["auto", "dig", "place"], Word] | None = None
    reserve: ItemNames | None = None
    fight: Annotated[Literal["armed", "auto", "off"], Word] | None = None


@tool(PolicyChange)
def mc_policy(context: Context, arguments: PolicyChange) -> Answer:
    agent = context.agent
    changes = {name: getattr(arguments, name) for name in sorted(arguments.model_fields_set)}
    policy = replace(agent.memory.policy, **changes)
    if policy != agent.memory.policy:
        agent.record(remembered("policy", "", policy))
    return Answer(
        context.words.note(note("policy.listing", **asdict(policy))), {"policy": asdict(policy)}
    )


TOOLS = (mc_map, mc_policy)
