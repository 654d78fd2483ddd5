"""Reads a model's JSON as declared fields, noting each change and naming each mistake."""

import json
import re
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from returns.result import Failure, Result, Success

from blockwright.core.base.notes import Note, note
from blockwright.core.steps.fields import Fields, Invalid, Vocabulary, nearest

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
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"


def written(fields: Fields) -> dict[str, Any]:
    return fields.model_dump(mode="json", by_alias=True, exclude_unset=True, warnings=False)


def _without_nulls(value: Any, depth: int = 4) -> Any:
    if isinstance(value, dict) and depth:
        return {k: _without_nulls(v, depth - 1) for k, v in value.items() if v is not None}
    if isinstance(value, list) and depth:
        return [_without_nulls(entry, depth - 1) for entry in value]
    return value


def _problem(kind: type[Fields], error: ErrorDetails) -> Note:
    context, name = error.get("ctx", {}), error["type"]
    if isinstance(context.get("error"), Invalid):
        problem: Note = context["error"].note
        return problem
    if name == "missing":
        return note("invalid.missing")
    if name == "extra_forbidden":
        known = [field.alias or key for key, field in kind.model_fields.items()]
        if len(error["loc"]) > 1:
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


def read(
    kind: type[F], raw: dict[str, Any], vocabulary: Vocabulary
) -> Result[tuple[F, list[Note]], Note]:
    given = _without_nulls(raw)
    try:
        fields = kind.model_validate(given, context=vocabulary)
    except ValidationError as faults:
        # A misspelt field also leaves one missing, and the misspelling is the cause.
        errors = sorted(faults.errors(), key=lambda error: error["type"] != "extra_forbidden")
        return Failure(_mistake(kind, errors[0]))
    changes = [
        note("read.as", field=name, given=shown(given[name]), value=shown(value))
        for name, value in written(fields).items()
        if name in given and value != json.loads(json.dumps(given[name], default=str))
    ]
    if nulls := [shown(name)[1:-1] for name, value in raw.items() if value is None]:
        changes.append(note("read.nulls", fields=nulls[:3], more=(len(nulls) > 3 and "…") or ""))
    return Success((fields, changes))
