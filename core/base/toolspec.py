"""How a tool is described to a client."""

from typing import Any

from msgspec import Struct


class ToolSpec(Struct, frozen=True):
    name: str
    description: str
    input_schema: dict[str, Any]
    read_only: bool
    destructive: bool
