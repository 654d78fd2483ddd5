"""Every route, and the descriptions that are derived from them."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from blockwright.core.base.toolspec import ToolSpec
from blockwright.shell.http import acting, reading
from blockwright.shell.http.route import STATUS, Data, Params, Route, Routes
from blockwright.shell.runtime.runtime import Runtime

API_VERSION = 1
ROUTES = Routes()


@ROUTES.add("GET", "/status", "core", "viewer")
async def _status(runtime: Runtime, params: Params) -> Data:
    """`linked`, `inWorld`, the reason in `text`, and this instance's `traits`."""
    traits = {route.trait for route in ROUTES if route.available(runtime.settings)}
    return {**await runtime.status(), "api": API_VERSION, "traits": sorted(traits)}


@ROUTES.add("GET", "/meta/routes", "core", "viewer")
async def _routes(runtime: Runtime, params: Params) -> Data:
    """Every route with its trait, least token and parameters, and whether it is `available`."""
    routes = [
        {
            "method": route.method,
            "path": route.path,
            "trait": route.trait,
            "token": route.role,
            "available": route.available(runtime.settings),
            "summary": route.summary,
            "params": route.params.model_json_schema(),
        }
        for route in ROUTES
    ]
    return {"routes": routes}


ROUTES += reading.ROUTES + acting.ROUTES


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def _record(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _operation(route: Route, summary: str, schema: dict[str, Any]) -> dict[str, Any]:
    operation: dict[str, Any] = {
        "description": summary,
        "tags": [route.trait],
        "x-least-token": route.role,
        "responses": {
            "200": {"$ref": "#/components/responses/Success"},
            "default": {"$ref": "#/components/responses/Failure"},
        },
    }
    if route.method == "POST":
        operation["requestBody"] = _json(schema)
    else:
        required = schema.get("required", ())
        operation["parameters"] = [
            {"name": name, "in": "query", "required": name in required, "schema": field}
            for name, field in schema["properties"].items()
        ]
    return {route.method.lower(): operation}


def openapi(tools: Sequence[ToolSpec]) -> dict[str, Any]:
    paths = {}
    for route in ROUTES:
        if route.params is acting.ToolCall:
            for tool in tools:
                path = route.path.format(name=tool.name)
                paths[path] = _operation(route, tool.description, tool.input_schema)
        else:
            paths[route.path] = _operation(route, route.summary, route.params.model_json_schema())
    error = _record(code={"enum": list(STATUS)}, message={"type": "string"})
    success = _record(ok={"const": True}, data={"type": "object"})
    failure = _record(ok={"const": False}, error=error)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Blockwright", "version": version("blockwright")},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {
                "Success": {"description": "The answer.", **_json(success)},
                "Failure": {"description": "A refusal.", **_json(failure)},
            },
        },
    }
