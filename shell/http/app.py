"""The ASGI application, and the server that carries it."""

import json
import socket
import traceback
from collections.abc import Awaitable, Callable
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from typing import Any

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config, Sockets
from hypercorn.trio.run import worker_serve
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route as Path
from starlette.routing import Router
from starlette.types import ASGIApp, Receive, Scope, Send

from blockwright.core.base.limits import REQUEST_BYTES
from blockwright.shell.http.guard import Guard
from blockwright.shell.http.route import NEEDS, Route, failure, success
from blockwright.shell.http.table import ROUTES, openapi
from blockwright.shell.lifetime import race
from blockwright.shell.problems import Refusal, say, sole
from blockwright.shell.runtime.runtime import Runtime

_TOO_LARGE = f"A request may hold at most {REQUEST_BYTES // 2**20} MiB."


class Application:
    def __init__(self, runtime: Runtime, guard: Guard, nursery: trio.Nursery) -> None:
        self._runtime, self._guard, self._nursery = runtime, guard, nursery
        self._mcp: ASGIApp | None = None
        self._mcp_loading = trio.Lock()
        paths = [Path(r.path, partial(self._answer, r), methods=[r.method]) for r in ROUTES]
        paths.append(Path("/openapi.json", self._openapi))
        self._router = Router(paths, redirect_slashes=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._router(scope, receive, send)
            return
        # With an "app" in its scope, the router raises for an unknown path instead of answering.
        request = Request({**scope, "app": self})
        is_mcp = scope["path"].rstrip("/") == "/mcp"
        try:
            self._guard.admit(request.headers, "agent" if is_mcp else "viewer")
            if int(request.headers.get("content-length", 0)) > REQUEST_BYTES:
                raise Refusal("LIMIT_EXCEEDED", _TOO_LARGE)
            await (await self._mcp_app() if is_mcp else self._router)(request.scope, receive, send)
            return
        except Refusal as refused:
            refusal = refused
        except HTTPException:
            refusal = _no_route(request)
        await failure(refusal)(scope, receive, send)

    async def _mcp_app(self) -> ASGIApp:
        """The SDK takes a second to import, so only an MCP client waits for that."""
        async with self._mcp_loading:
            if self._mcp is None:
                module = await trio.to_thread.run_sync(
                    import_module, "blockwright.shell.mcp_server"
                )
                with trio.CancelScope(shield=True):
                    self._mcp = await self._nursery.start(module.serve_over_http, self._runtime)
        assert self._mcp is not None
        return self._mcp

    async def _openapi(self, _: Request) -> Response:
        return JSONResponse(openapi(self._runtime.listing().tools))

    async def _answer(self, route: Route, request: Request) -> Response:
        self._guard.admit(request.headers, route.role)
        if not route.available(self._runtime.settings):
            why = f"This serve lacks the trait {route.trait}, which needs {NEEDS[route.trait][0]}."
            return failure(Refusal("TRAIT_UNAVAILABLE", why), trait=route.trait)
        try:
            params = _validated(route.params, await _given(request))
            data = await _unless_gone(request, partial(route.handler, self._runtime, params))
            return success(data)
        except Exception as raised:
            error = sole(raised)
        if isinstance(error, ClientDisconnect):
            return Response(status_code=400)
        if not isinstance(error, Refusal):
            say("".join(traceback.format_exception(error)))
            error = Refusal("INTERNAL", f"A fault in Blockwright: {error!r}.")
        return failure(error)


def _no_route(request: Request) -> Refusal:
    known = [f"{route.method} {route.path}" for route in ROUTES]
    asked = f"{request.method} {request.scope['path'][:80]}"
    near = "".join(f" Did you mean {route}?" for route in get_close_matches(asked, known, 1))
    return Refusal("NOT_FOUND", f"There is no route {asked}.{near} GET /meta/routes lists them.")


async def _given(request: Request) -> dict[str, Any]:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > REQUEST_BYTES:
            raise Refusal("LIMIT_EXCEEDED", _TOO_LARGE)
    if request.method != "POST":
        return dict(request.query_params)
    try:
        given = json.loads(body.strip() or b"{}")
    except (ValueError, RecursionError) as error:
        raise Refusal("BAD_REQUEST", f"The body is not JSON: {error}.") from None
    if not isinstance(given, dict):
        raise Refusal("BAD_REQUEST", "The body must be a JSON object of named arguments.")
    return {**request.path_params, "arguments": given} if request.path_params else given


def _validated(model: type[BaseModel], given: dict[str, Any]) -> BaseModel:
    try:
        return model.model_validate(given)
    except ValidationError as invalid:
        faults = [f"{'.'.join(map(str, e['loc']))[:60]}: {e['msg']}." for e in invalid.errors()[:5]]
        fields = ", ".join(model.model_fields) or "none"
        raise Refusal("BAD_REQUEST", f"{' '.join(faults)} The fields are: {fields}.") from None


async def _unless_gone(
    request: Request, work: Callable[[], Awaitable[dict[str, Any]]]
) -> dict[str, Any]:
    """Cancels the work if the client hangs up, so that nothing counts as delivered to it."""
    results = []

    async def finish() -> None:
        results.append(await work())

    await race(finish, request.receive)
    if not results:
        raise ClientDisconnect
    return results[0]


async def serve_http(runtime: Runtime, guard: Guard, listener: socket.socket) -> None:
    config = Config()
    config.loglevel, config.include_server_header = "ERROR", False
    # Longer than clients keep an idle connection, so that none is closed under a request.
    config.keep_alive_timeout = 120
    async with trio.open_nursery() as nursery:
        application: Any = Application(runtime, guard, nursery)
        await worker_serve(ASGIWrapper(application), config, sockets=Sockets([], [listener], []))
