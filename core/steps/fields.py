"""The types of the fields that models fill in. Each accepts bent syntax and names real mistakes."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Annotated, Any

import msgspec
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic.alias_generators import to_camel

from blockwright.core.base.limits import ITEM_COUNT, WORLD_RADIUS
from blockwright.core.base.notes import note
from blockwright.core.game.naming import blocks_named, items_named
from blockwright.core.game.tables import Game
from blockwright.core.geometry import anchors

_RELATIVE = re.compile(r"~([+-]?\d{1,8})?")
_LEVELLED = re.compile(r"(\S+?)\s*(\d*|[IViv]+)")
_HEIGHT = 2032
_LONGEST_NAME = 80


@dataclass(frozen=True)
class Vocabulary:
    """What a field may name."""

    game: Game
    # Names in the user's language, with their ids.
    aliases: Mapping[str, str] = field(default_factory=dict)
    # The marks of this dimension; None where a mark is not looked up until it is used.
    marks: tuple[str, ...] | None = None


class Invalid(ValueError):
    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.note = note(key, **values)


def without_nulls(given: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if value is not None}


class Fields(BaseModel):
    """Base of everything that a model fills in. Names are camelCase on the wire."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", alias_generator=to_camel, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: Any) -> Any:
        given = unstrung(given)
        return without_nulls(given) if isinstance(given, dict) else given


def nearest(word: str, known: Iterable[str]) -> list[str]:
    return get_close_matches(word[:_LONGEST_NAME], sorted(known), n=3, cutoff=0.5)


def unknown(kind: str, word: str, known: Iterable[str]) -> Invalid:
    close = nearest(word, known)
    return Invalid(f"invalid.{kind}", close=note("invalid.close", names=close) if close else None)


def unstrung(value: Any) -> Any:
    """A list or an object that was sent as a JSON string."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(msgspec.DecodeError, ValueError, RecursionError):
            return msgspec.json.decode(value)
    return value


def listed(value: Any) -> Any:
    value = unstrung(value)
    return value if isinstance(value, list | tuple) else [value]


def as_id(value: Any, info: ValidationInfo) -> str:
    if not isinstance(value, str):
        raise Invalid("invalid.type", expected=note("expected.text"))
    words = value.strip()[:_LONGEST_NAME]
    words = info.context.aliases.get(words, words) if info.context else words
    return re.sub(r"[\s-]+", "_", words.lower()).replace("minecraft:", "", 1)


def as_pick(text: str, info: ValidationInfo) -> str:
    """An enchantment named in the user's language becomes its id. Any other text stays as it is."""
    named = _LEVELLED.fullmatch(text.strip()[:_LONGEST_NAME])
    if named and isinstance(info.context, Vocabulary):
        enchantment = info.context.aliases.get(named[1])
        if enchantment in info.context.game.registries["enchantment"]:
            return f"{enchantment} {named[2]}".rstrip()
    return text


def _name(
    kind: str, exists: Callable[[Game, str], object], known: Callable[[Game], Iterable[str]]
) -> Callable[[Any, ValidationInfo], str]:
    def check(value: Any, info: ValidationInfo) -> str:
        assert isinstance(info.context, Vocabulary)
        game, name = info.context.game, as_id(value, info)
        if exists(game, name):
            return name
        tags = (f"#{tag}" for tag in (*game.block_tags, *game.item_tags) if exists(game, f"#{tag}"))
        raise unknown(kind, name, set(tags if name.startswith("#") else known(game)))

    return check


def _checked(
    kind: str, exists: Callable[[Game, str], object], known: Callable[[Game], Iterable[str]]
) -> BeforeValidator:
    return BeforeValidator(_name(kind, exists, known))


block_name = _name("block", blocks_named, lambda game: game.blocks)


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise Invalid("invalid.type", expected=note("expected.number"))
    return value


def _coordinate(value: Any, limit: int) -> anchors.Coordinate:
    if isinstance(value, str) and (relative := _RELATIVE.fullmatch(value.strip())):
        return f"~{_coordinate(relative[1] or 0, limit) or ''}"
    try:
        number = float(_not_a_flag(value))
    except (TypeError, ValueError, OverflowError):
        raise Invalid("invalid.anchor") from None
    if not abs(number) <= limit:
        raise Invalid("invalid.coordinate", limit=limit)
    return math.floor(number)


def _anchor(*lengths: int) -> PlainValidator:
    def check(value: Any, info: ValidationInfo) -> anchors.Anchor:
        value = unstrung(value)
        if isinstance(value, str):
            marks = info.context.marks if info.context else None
            if marks is None or value in marks:
                return value
            parts = re.split(r"[\s,]+", value.strip("() "))
            if len(parts) not in lengths or not re.fullmatch(r"[-+~\d.\s,()]+", value):
                raise unknown("mark", value, marks)
            value = parts
        if isinstance(value, dict) and set(value) in ({"x", "y", "z"}, {"x", "z"}):
            value = [value[axis] for axis in sorted(value) if value[axis] is not None]
        if not isinstance(value, list | tuple) or len(value) not in lengths:
            raise Invalid("invalid.anchor")
        limits = (WORLD_RADIUS, _HEIGHT, WORLD_RADIUS) if len(value) == 3 else (WORLD_RADIUS,) * 2
        return tuple(map(_coordinate, value, limits))

    return PlainValidator(check)


Word = BeforeValidator(as_id)
Number = BeforeValidator(_not_a_flag)
Listed = BeforeValidator(listed)
Unstrung = BeforeValidator(unstrung)
_ANCHOR_SCHEMA = WithJsonSchema(
    {"type": ["array", "string"], "items": {"type": ["number", "string"]}}
)

Anchor = Annotated[anchors.Anchor, _anchor(3), _ANCHOR_SCHEMA]
AnchorOrColumn = Annotated[anchors.Anchor, _anchor(2, 3), _ANCHOR_SCHEMA]
Count = Annotated[int, Number, Field(ge=1, le=ITEM_COUNT)]
ItemId = Annotated[str, _checked("item", lambda g, name: name in g.items, lambda g: g.items)]
ItemName = Annotated[str, _checked("item", items_named, lambda g: g.items)]
BlockName = Annotated[str, BeforeValidator(block_name)]
BlockOrDrop = Annotated[
    str,
    _checked(
        "block", lambda g, n: blocks_named(g, n) or n in g.items, lambda g: (*g.blocks, *g.items)
    ),
]
BlockOrEntity = Annotated[
    str,
    _checked(
        "target",
        lambda g, n: blocks_named(g, n) or n in g.entities,
        lambda g: (*g.blocks, *g.entities),
    ),
]
EntityId = Annotated[
    str, _checked("entity", lambda g, name: name in g.entities, lambda g: g.entities)
]
ToolName = Annotated[
    str,
    _checked("item", lambda g, n: n == "fastest" or n in g.items, lambda g: ("fastest", *g.items)),
]
BlockNames = Annotated[tuple[BlockName, ...], Listed, Field(max_length=32)]
ItemNames = Annotated[tuple[ItemName, ...], Listed, Field(max_length=32)]
