"""The tools over MCP, whatever the transport."""

import json
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import Any

import mcp_types as types
import trio
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.exceptions import MCPError
from starlette.types import ASGIApp

from blockwright.core.base.limits import REQUEST_BYTES
from blockwright.shell.backend import Backend
from blockwright.shell.problems import Refusal

Context = ServerRequestContext[Any]
_RESOURCES = {
    "blockwright://status": ("status", "Whether the agent is in a world, and if not, why."),
    "blockwright://events": ("events", "The latest events. Reading them leaves them for mc_wait."),
}


def mcp_server(backend: Backend) -> Server[Any]:
    async def list_tools(_: Context, __: Any) -> types.ListToolsResult:
        tools = [
            types.Tool(
                name=spec.name,
                description=spec.description,
                input_schema=spec.input_schema,
                annotations=types.ToolAnnotations(
                    read_only_hint=spec.read_only, destructive_hint=spec.destructive
                ),
            )
            for spec in backend.listing().tools
        ]
        return types.ListToolsResult(tools=tools)

    async def call_tool(_: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        reply = await backend.call(params.name, params.arguments or {})
        text = types.TextContent(type="text", text=reply.data["text"])
        return types.CallToolResult(content=[text], is_error=reply.error is not None)

    async def list_resources(_: Context, __: Any) -> types.ListResourcesResult:
        resources = [
            types.Resource(uri=uri, name=name, description=about, mime_type="application/json")
            for uri, (name, about) in _RESOURCES.items()
        ]
        return types.ListResourcesResult(resources=resources)

    async def read_resource(
        _: Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        uri = str(params.uri)
        if uri not in _RESOURCES:
            raise MCPError(types.INVALID_PARAMS, f"The resources are {', '.join(_RESOURCES)}.")
        read: Callable[[], Awaitable[dict[str, Any]]] = getattr(backend, _RESOURCES[uri][0])
        try:
            text = json.dumps(await read(), ensure_ascii=False)
        except Refusal as refusal:
            raise MCPError(types.INTERNAL_ERROR, refusal.message) from None
        contents = types.TextResourceContents(uri=uri, mime_type="application/json", text=text)
        return types.ReadResourceResult(contents=[contents])

    return Server(
        "blockwright",
        version=version("blockwright"),
        instructions=backend.listing().instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_read_resource=read_resource,
    )


async def serve_over_http(backend: Backend, task_status: trio.TaskStatus[ASGIApp]) -> None:
    """Starts with the application for /mcp. Host, Origin and token are checked before it."""
    manager = StreamableHTTPSessionManager(
        mcp_server(backend), max_request_body_size=REQUEST_BYTES, session_idle_timeout=24 * 3600
    )
    async with manager.run():
        task_status.started(manager.handle_request)
        await trio.sleep_forever()
