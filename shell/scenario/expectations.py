"""Compares what came back from a step with what the file expects."""

import json
import operator
import re
from collections.abc import Iterator, Mapping
from typing import Any

from blockwright.shell.scenario.format import Step

Answer = dict[str, Any]
"""Always `text`; then a tool's data and any `error`, or a command's `output` and `success`."""

_ABSENT = object()
_BOUND = re.compile(r"\s*(>=|<=|>|<)\s*(-?\d+(?:\.\d+)?)\s*")
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


def differences(step: Step, answer: Answer) -> list[str]:
    """Unless the file says otherwise a call is accepted, a task is done, and a check holds."""
    expect, found = step.expect, list[str]()
    if (error := answer.get("error")) != expect.error:
        actual = f"it was refused with {error}" if error else "it was accepted"
        return [f"{actual}, expected {expect.error or 'no refusal'}"]
    fields = dict(_flattened(expect.fields))
    if step.command is not None:
        fields.setdefault("success", expect.success is not False)
    if step.tool == "mc_check" and not error:
        fields.setdefault("holds", True)
    statuses: list[str] = [*expect.status]
    if step.do is not None and not (statuses or error or "status" in fields):
        statuses = ["done"]
    if statuses and answer.get("status") not in statuses:
        found.append(
            f"status is {answer.get('status', 'absent')}, expected {' or '.join(statuses)}"
        )
    for path, wanted in (*fields.items(), *((path, _ABSENT) for path in expect.absent)):
        if not _matches(value := _at(answer, path), wanted):
            found.append(f"{path} is {_shown(value)}, expected {_shown(wanted)}")
    text = answer["text"]
    found += [f"the text lacks {_shown(part)}" for part in expect.contains if part not in text]
    found += [f"the text has {_shown(part)}" for part in expect.not_contains if part in text]
    return found


def _flattened(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted dotted key as nested tables."""
    for key, wanted in fields.items():
        if isinstance(wanted, dict) and wanted:
            yield from _flattened(wanted, f"{prefix}{key}.")
        else:
            yield prefix + key, wanted


def _at(value: Any, path: str) -> Any:
    for key in path.split("."):
        if isinstance(value, Mapping):
            value = value.get(key, _ABSENT)
        elif isinstance(value, list | tuple) and re.fullmatch(r"-?\d{1,9}", key):
            value = value[int(key)] if -len(value) <= int(key) < len(value) else _ABSENT
        else:
            return _ABSENT
    return value


def _matches(value: Any, wanted: Any) -> bool:
    if isinstance(value, bool) or isinstance(wanted, bool):
        return value is wanted
    if isinstance(value, int | float) and isinstance(wanted, str):
        bound = _BOUND.fullmatch(wanted)
        return bool(bound and _COMPARISONS[bound[1]](value, float(bound[2])))
    if isinstance(value, list | tuple) and isinstance(wanted, list):
        return len(value) == len(wanted) and all(map(_matches, value, wanted))
    return bool(value == wanted)


def _shown(value: Any) -> str:
    return (
        "absent" if value is _ABSENT else json.dumps(value, ensure_ascii=False, default=str)[:200]
    )
