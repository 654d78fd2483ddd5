"""Writes docs/reference.md from the registries. Run it at the top of a checkout."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from blockwright.core.agent.state import new_state
from blockwright.core.base.config import AgentConfig
from blockwright.core.base.exchange import Called
from blockwright.core.driver import Driver
from blockwright.core.skills.registry import skills_by_name
from blockwright.core.tools.registry import tool_specs
from blockwright.journal.game_files import load_game
from blockwright.shell.http.acting import ToolCall
from blockwright.shell.http.table import ROUTES
from blockwright.shell.settings import Settings

PAGE = Path("docs/reference.md")


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    cells = ([" ".join(cell.split()).replace("|", "\\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def _fields(schema: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for name, field in schema.get("properties", {}).items():
        yield f"`{name}{'' if name in schema.get('required', ()) else '?'}`", field


def _kind(field: dict[str, Any]) -> str:
    kinds = field.get("enum") or field.get("type", "")
    return kinds if isinstance(kinds, str) else ", ".join(f"`{kind}`" for kind in kinds)


def _tools() -> Iterator[str]:
    for tool in tool_specs("en"):
        hint = " Read-only." if tool.read_only else " Destructive." if tool.destructive else ""
        yield f"### {tool.name}\n\n{tool.description}{hint}"
        fields = _fields(tool.input_schema)
        if rows := [(name, _kind(field), field.get("description", "")) for name, field in fields]:
            yield _table(("Argument", "Type", "Meaning"), rows)


def _skills() -> Iterator[str]:
    driver = Driver(load_game(), new_state(AgentConfig()))
    for call, name in enumerate(skills_by_name()):
        (reply,) = driver.feed(Called(call, "mc_help", {"topic": name}, 0)).replies
        yield f"### {name}\n\n```text\n{reply.data['text']}\n```"


def _routes() -> str:
    rows = []
    for route in ROUTES:
        schema = {} if route.params is ToolCall else route.params.model_json_schema()
        fields = ", ".join(name for name, _ in _fields(schema))
        rows.append(
            (f"`{route.method} {route.path}`", fields, route.trait, route.role, route.summary)
        )
    return _table(("Route", "Fields", "Trait", "Least token", "Does"), rows)


def _settings() -> str:
    rows = []
    for name, field in Settings.model_fields.items():
        default = f"`{field.default}`" if isinstance(field.default, str | int) else ""
        rows.append((f"`{name}`", default, field.description or ""))
    return _table(("Setting", "Default", "Meaning"), rows)


def reference() -> str:
    parts = (
        "# Reference",
        "Written by `python -m blockwright.shell.reference` from the code's own declarations. "
        "`?` marks what is optional.",
        "## Tools",
        *_tools(),
        "## Skills",
        "Each as `mc_help` gives it.",
        *_skills(),
        "## Routes",
        "[HTTP](http.md) has the tokens, the envelope and the error codes.",
        _routes(),
        "## Settings",
        "[Settings](settings.md) says where they are read from.",
        _settings(),
    )
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    print(f"Wrote {PAGE}.")
