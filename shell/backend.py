"""What every front end talks to: a runtime in this process, or a `serve` in another."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from blockwright.core.base.exchange import Reply
from blockwright.core.base.toolspec import ToolSpec
from blockwright.shell.problems import Refusal


class Listing(NamedTuple):
    tools: Sequence[ToolSpec]
    instructions: str


class Backend(Protocol):
    def listing(self) -> Listing: ...

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        """A refusal is a reply too. Cancelling the call does not cancel a task that it made."""

    async def status(self) -> dict[str, Any]: ...

    async def events(self) -> dict[str, Any]:
        """The latest events, which stay undelivered. Raises Refusal."""


def refused(refusal: Refusal) -> Reply:
    return Reply(0, {"text": refusal.message}, refusal.code)
