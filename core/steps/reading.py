"""Reads a model's JSON as declared fields, noting each change and naming each mistake."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from returns.result import Failure, Result, Success

from blockwright.core.base.notes import Note, note
from blockwright.core.steps.fields import (
    Fields,
    Invalid,
    Vocabulary,
    listed,
    nearest,
    unstrung,
    without_nulls,
)

F = TypeVar("F", bound=Fields)
_SHOWN = 120
_EXPECTED = {
    "int": "whole",
    "float": "number",
    "finite": "number",
    "bool": "flag",
    "string": "text",
    "tuple": "list",
    "list": "list",
    "model": "object",
    "dict": "object",
}
_BOUNDS = {"greater_than_equal": "least", "less_than_equal": "most"}


def shown(value: Any) -> str:
    """A value as it was written, short, and on one line."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    # Half of a surrogate pair is valid in JSON, but cannot be stored or sent.
    text = text[: _SHOWN + 1].encode(errors="replace").decode()
    # JSON leaves U+2028 and the marks that reorder text as they are.
    head = "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text[:_SHOWN])
    return head + "…" * (len(text) > _SHOWN)


def written(fields: Fields) -> dict[str, Any]:
    return fields.model_dump(mode="json", by_alias=True, exclude_unset=True, warnings=False)


def _problem(kind: type[Fields], error: ErrorDetails) -> Note:
    context, name = error.get("ctx", {}), error["type"]
    if isinstance(context.get("error"), Invalid):
        problem: Note = context["error"].note
        return problem
    if name == "missing":
        return note("invalid.missing")
    if name == "extra_forbidden":
        known = [field.alias or key for key, field in kind.model_fields.items()]
        if len(error["loc"]) > 1 or not known:
            return note("invalid.inner_field")
        close = nearest(str(error["loc"][0]), known)[:1]
        return note(
            "invalid.field",
            known=known,
            close=note("invalid.close", names=close) if close else None,
        )
    if name == "literal_error":
        choices = re.findall(r"'([^']*)'", context["expected"])
        close = nearest(str(error["input"]), choices)[:1]
        return note(
            "invalid.choice",
            known=choices,
            close=note("invalid.close", names=close) if close else None,
        )
    if name in _BOUNDS:
        return note(
            "invalid.least" if "ge" in context else "invalid.most",
            limit=next(iter(context.values())),
        )
    if "max_length" in context:
        return note("invalid.too_long", limit=context["max_length"])
    if "min_length" in context:
        return note("invalid.too_short", limit=context["min_length"])
    expected = _EXPECTED.get(name.split("_")[0])
    if expected is None:
        return note("invalid.other", reason=error["msg"])
    return note("invalid.type", expected=note(f"expected.{expected}"))


def _mistake(kind: type[Fields], error: ErrorDetails) -> Note:
    problem = _problem(kind, error)
    if not error["loc"]:
        return problem
    path = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in error["loc"])[1:]
    path = shown(path)[1:-1]
    if error["type"] == "missing":
        return note("mistake.missing", field=path, problem=problem)
    return note("mistake.field", field=path, value=shown(error["input"]), problem=problem)


def _changes(path: str, given: Any, value: Any) -> Iterator[Note]:
    """Where `value`, as it was read, differs from what was given; each part named by its path."""
    nested = isinstance(value, dict) or (isinstance(value, list) and dict in map(type, value))
    if nested and isinstance(given, str):
        given = unstrung(given)
        yield note("read.field_string", field=path)
    if nested and isinstance(value, list):
        if isinstance(given, dict):
            yield note("read.lone", field=path)
        for index, pair in enumerate(zip(listed(given), value, strict=True)):
            yield from _changes(f"{path}[{index}]", *pair)
    elif nested and value.keys() == without_nulls(given).keys():
        for name, part in value.items():
            yield from _changes(f"{path}.{name}".lstrip("."), given[name], part)
    elif value != (list(given) if isinstance(given, tuple) else given):
        yield note("read.as", field=path, given=shown(given), value=shown(value))


def read(
    kind: type[F], raw: dict[str, Any], vocabulary: Vocabulary
) -> Result[tuple[F, list[Note]], Note]:
    try:
        fields = kind.model_validate(raw, context=vocabulary)
    except ValidationError as faults:
        # A misspelt field also leaves one missing, and the misspelling is the cause.
        errors = sorted(faults.errors(), key=lambda error: error["type"] != "extra_forbidden")
        return Failure(_mistake(kind, errors[0]))
    values = written(fields)
    changes = list(_changes("", {name: raw.get(name) for name in values}, values))
    if nulls := [shown(name)[1:-1] for name, value in raw.items() if value is None]:
        changes.append(note("read.nulls", fields=nulls[:3], more="…" * (len(nulls) > 3)))
    return Success((fields, changes))
