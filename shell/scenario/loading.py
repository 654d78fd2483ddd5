"""Reads scenario files, and says where and why one is wrong."""

import json
import re
import tomllib
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from blockwright.core.base.limits import REQUEST_BYTES
from blockwright.shell.problems import Problem
from blockwright.shell.scenario.format import TABLES, Scenario

_SUFFIXES = (".toml", ".json")
_SHOWN_FAULTS = 10


def scenario_files(given: Iterable[Path]) -> list[Path]:
    """A folder stands for the scenario files that lie directly in it."""
    files = []
    for path in given:
        if not path.is_dir():
            files.append(path)
            continue
        inside = [
            file
            for file in sorted(path.iterdir())
            if file.suffix.lower() in _SUFFIXES and not file.name.startswith(".")
        ]
        if not inside:
            raise Problem(f"{path}: the folder has no .toml or .json file.")
        files += inside
    return list(dict.fromkeys(files))


def load(path: Path) -> Scenario:
    try:
        return Scenario.model_validate(_parsed(path))
    except ValidationError as invalid:
        # A misspelt key also shows as a missing one; the misspelling is the cause.
        errors = sorted(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        faults = (f"{path}: {_fault(error)}" for error in errors[:_SHOWN_FAULTS])
        raise Problem("\n".join(faults)) from None


def suggestion(wrong: str, known: Sequence[str], plural: str) -> str:
    near = get_close_matches(wrong.strip().lower(), known, 1)
    return f"Did you mean {near[0]}?" if near else f"The {plural} are: {', '.join(known)}."


def _parsed(path: Path) -> Any:
    suffix = path.suffix.lower()
    try:
        if path.stat().st_size > REQUEST_BYTES:
            raise Problem(f"{path}: it is larger than the limit of {REQUEST_BYTES >> 20} MiB.")
        if suffix not in _SUFFIXES:
            raise Problem(f"{path}: a scenario's file name ends in .toml or .json.")
        if suffix == ".toml":
            return tomllib.loads(text := path.read_text(encoding="utf-8-sig"))
        return json.loads(path.read_bytes(), object_pairs_hook=_once_each)
    except OSError as error:
        raise Problem(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Problem(f"{path}: it is not UTF-8. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Problem(
            f"{path}: not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}"
            f"{_quoted(error.doc, error.lineno)}. JSON has no comments or trailing commas."
        ) from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+), column \d+\)$", str(error))
        shown = _quoted(text, int(line[1])) if line else ""
        raise Problem(f"{path}: not valid TOML: {error}{shown}.") from None
    except ValueError as error:
        raise Problem(f"{path}: not valid {suffix[1:].upper()}: {error}.") from None
    except RecursionError:
        raise Problem(f"{path}: it is nested too deeply.") from None


def _quoted(text: str, number: int) -> str:
    """With escapes, so that a no-break space pasted from a web page can be seen."""
    line = text.split("\n")[number - 1].strip(" \t\r")
    return f", in {line[:80]!r}"


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {key!r} is in one object twice")
        table[key] = value
    return table


def _place(location: Sequence[int | str]) -> str:
    """Such as "step 2, expect.status". Lists count from 1, as the reports do."""
    place = "".join(f" {at + 1}," if isinstance(at, int) else f".{at}" for at in location)
    return place.replace(",.", ", ").strip(".,").replace("steps ", "step ", 1) or "the top level"


def _fault(error: ErrorDetails) -> str:
    location, kind = error["loc"], error["type"]
    if kind == "extra_forbidden":
        *parents, key = location
        table = next((at for at in reversed(parents) if isinstance(at, str)), "")
        return f"{_place(parents)}: unknown key {key!r}. {_right_key(str(key), table)}"
    if kind == "missing":
        return f"{_place(location[:-1])}: {location[-1]} is missing."
    reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if kind in ("model_type", "dict_type"):
        reason = "it should be a table of keys and values"
    found = "" if isinstance(error["input"], dict) else f", not {error['input']!r:.60}"
    return f"{_place(location)}: {reason}{found}."


def _right_key(key: str, table: str) -> str:
    for home, model in TABLES.items():
        if key in model.model_fields:
            if home:
                return f"It belongs under {home}."
            return "It belongs at the top level; in TOML that is before the first [table]."
    if key == "skill":
        return 'Put it under do, as in do = { skill = "goto", at = [5, 64, 0] }.'
    return suggestion(key, list(TABLES[table].model_fields), "keys here")
