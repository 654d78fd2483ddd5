"""Checks as a model writes them."""

import re
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, ValidationInfo, WithJsonSchema, model_validator

from blockwright.core.checks.assertions import Amount
from blockwright.core.steps.fields import (
    Anchor,
    BlockName,
    EntityId,
    Fields,
    Invalid,
    ItemName,
    Listed,
    Number,
    Unstrung,
    as_pick,
    block_name,
)

_AMOUNT = re.compile(r"(>=|<=|==|=|>|<|≥|≤)?\s*(\d{1,9})")
_ENCHANTMENT = re.compile(r"\w[\w :]{0,79}")
_STATE = re.compile(r"(.*?)(?:\[((?:\w+=\w+,?\s*)*)\])?\s*", re.DOTALL)


def amount_of(value: Any) -> Amount:
    if isinstance(value, dict) and value.keys() <= {"enchant", "count"}:
        enchant, amount = value.get("enchant"), amount_of(str(value.get("count", ">=1")))
        if isinstance(enchant, str) and _ENCHANTMENT.fullmatch(enchant):
            return Amount(amount.least, amount.most, enchant)
    match = _AMOUNT.fullmatch(str(value).strip().removesuffix(".0"))
    if match is None:
        raise Invalid("invalid.amount")
    sign, count = match[1] or "=", int(match[2])
    if sign in (">=", "≥", ">"):
        return Amount(count + (sign == ">"))
    return Amount(0, count - (sign == "<")) if sign in ("<=", "≤", "<") else Amount(count, count)


def _amount(value: Any, info: ValidationInfo) -> Any:
    enchant = amount_of(value).enchant
    return value | {"enchant": as_pick(enchant, info)} if enchant else value


def block_and_state(text: str) -> tuple[str, dict[str, str]]:
    match = _STATE.fullmatch(text[:400])
    assert match
    return match[1], dict(re.findall(r"(\w+)=(\w+)", match[2] or ""))


def _block_state(value: Any, info: ValidationInfo) -> str:
    name, properties = block_and_state(value) if isinstance(value, str) else (value, {})
    listed = ",".join(f"{key}={wanted}" for key, wanted in properties.items())
    return block_name(name, info) + (f"[{listed}]" if listed else "")


Wanted = Annotated[Any, PlainValidator(_amount), WithJsonSchema({})]
Corners = Annotated[tuple[Anchor, ...], Listed, Field(min_length=2, max_length=2)]
_SMALL = Field(min_length=1, max_length=32)
_FORMS = (
    {"at", "is_"},
    {"box", "count"},
    {"box", "all"},
    {"box", "air"},
    {"box", "sealed"},
    {"box", "sealed", "from_"},
    {"inv"},
    {"mark"},
)


class Check(Fields):
    at: Anchor | None = None
    is_: Annotated[str, PlainValidator(_block_state), WithJsonSchema({"type": "string"})] | None = (
        Field(None, alias="is")
    )
    box: Corners | None = None
    count: Annotated[dict[BlockName, Wanted], Unstrung, _SMALL] | None = None
    all: BlockName | None = None
    air: bool | None = None
    sealed: bool | None = None
    from_: Anchor | None = Field(None, alias="from")
    inv: Annotated[dict[ItemName, Wanted], Unstrung, _SMALL] | None = None
    mark: Annotated[str, Field(min_length=1, max_length=40)] | None = None

    def _forms(self) -> tuple[set[str], ...]:
        return _FORMS

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.model_fields_set not in self._forms():
            raise Invalid(f"invalid.{type(self).__name__.lower()}")
        return self


class Evidence(Check):
    """What a goal's step is verified by: any check, or where the agent is and how it fares."""

    near: Anchor | None = None
    within: Annotated[float, Number, Field(ge=0, le=1024)] = 4
    entities: Annotated[dict[EntityId, Wanted], Unstrung, _SMALL] | None = None
    drops: Annotated[dict[ItemName, Wanted], Unstrung, _SMALL] | None = None
    health: Wanted = None
    food: Wanted = None

    def _forms(self) -> tuple[set[str], ...]:
        more = (
            {"near"},
            {"near", "within"},
            {"box", "entities"},
            {"box", "drops"},
            {"health"},
            {"food"},
        )
        return (*_FORMS, *more)
