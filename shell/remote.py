"""A `serve` in another process, over HTTP."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx2

from blockwright.core.base.exchange import Reply
from blockwright.shell import access
from blockwright.shell.backend import refused
from blockwright.shell.problems import Refusal


class Unreachable(Refusal):
    """No serve answered. Unless `maybe_heard`, the request cannot have had any effect."""

    def __init__(self, message: str, *, maybe_heard: bool = False) -> None:
        super().__init__("NOT_IN_WORLD", message)
        self.maybe_heard = maybe_heard


class Remote:
    """Given a data folder, it looks up the address and token anew for each request."""

    def __init__(self, http: httpx2.AsyncClient, place: Path | str, token: str | None) -> None:
        self._http, self._place, self._token = http, place, token

    async def request(
        self, path: str, body: dict[str, Any] | None = None, role: access.Role = "agent"
    ) -> dict[str, Any]:
        place, token = self._place, self._token
        if isinstance(place, Path):
            address, token = access.announced(place), token or access.stored_token(place, role)
            if address is None:
                raise Unreachable(f"No serve is running on {place}.")
            place = f"http://{address}"
        try:
            request = self._http.build_request(
                "GET" if body is None else "POST",
                place.rstrip("/") + path,
                json=body,
                headers={"Authorization": f"Bearer {token}"},
            )
        except (ValueError, TypeError, RecursionError) as error:
            raise Refusal("BAD_REQUEST", f"The arguments are not JSON: {error}.") from None
        try:
            answer = (await self._http.send(request)).json()
            if answer["ok"]:
                return dict(answer["data"])
            raise Refusal(answer["error"]["code"], answer["error"]["message"])
        except httpx2.ConnectError:
            raise Unreachable(f"No serve answers at {place}.") from None
        except httpx2.TransportError:
            raise Unreachable(
                "The serve stopped before it answered. A task that it had stored comes back "
                "paused: look at mc_queue before sending it again.",
                maybe_heard=True,
            ) from None
        except (ValueError, LookupError, TypeError):
            raise Unreachable(f"What answers at {place} is not Blockwright.") from None

    async def ask(self, tool: str, arguments: dict[str, Any]) -> Reply:
        """As `call`, but raises the refusal."""
        return Reply(0, await self.request(f"/tools/{quote(tool, safe='')}", arguments))

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        try:
            return await self.ask(tool, arguments)
        except Refusal as refusal:
            return refused(refusal)

    async def status(self) -> dict[str, Any]:
        return await self.request("/status")

    async def events(self) -> dict[str, Any]:
        return await self.request("/events")

    async def command(self, text: str) -> dict[str, Any]:
        return await self.request("/command", {"cmd": text}, "operator")


@asynccontextmanager
async def open_remote(place: Path | str, token: str | None = None) -> AsyncIterator[Remote]:
    # No proxy from the environment may see the token. No connection is kept, so that a refused
    # one tells that the request never arrived.
    limits = httpx2.Limits(max_keepalive_connections=0)
    timeout = httpx2.Timeout(70, connect=None)
    async with httpx2.AsyncClient(trust_env=False, timeout=timeout, limits=limits) as http:
        yield Remote(http, place, token)
