"""How a route is declared, and the one envelope in which every answer comes."""

from collections.abc import Awaitable, Callable
from inspect import getdoc
from typing import Any, Literal, NamedTuple, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict
from starlette.responses import JSONResponse

from blockwright.core.base.exchange import ErrorCode
from blockwright.shell.access import Role
from blockwright.shell.problems import Refusal
from blockwright.shell.runtime.runtime import Runtime
from blockwright.shell.settings import Settings

Trait = Literal["core", "tools", "world", "inventory", "chat", "action", "command", "tick"]
Method = Literal["GET", "POST"]
Data = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[[Runtime, Any], Awaitable[Data]])

STATUS: dict[ErrorCode, int] = {
    "BAD_REQUEST": 400,
    "UNAUTHORIZED": 401,
    "FORBIDDEN": 403,
    "NOT_FOUND": 404,
    "CONFLICT": 409,
    "NOT_IN_WORLD": 409,
    "LIMIT_EXCEEDED": 413,
    "INTERNAL": 500,
    "TRAIT_UNAVAILABLE": 501,
    "TIMEOUT": 504,
    "STORAGE_FAILED": 507,
}
# Traits that an instance may lack: what each needs, and whether these settings give it.
NEEDS: dict[Trait, tuple[str, Callable[[Settings], bool]]] = {
    "command": ("the sandbox, or --rcon", lambda given: not given.server or bool(given.rcon)),
    "tick": ("the sandbox", lambda given: not given.server),
}


class Params(BaseModel):
    """The query of a GET, or the JSON body of a POST."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Route(NamedTuple):
    method: Method
    path: str
    trait: Trait
    # The least token that may use it.
    role: Role
    summary: str
    params: type[BaseModel]
    handler: Callable[[Runtime, Any], Awaitable[Data]]

    def available(self, settings: Settings) -> bool:
        return self.trait not in NEEDS or NEEDS[self.trait][1](settings)


class Routes(list[Route]):
    def add(
        self, method: Method, path: str, trait: Trait, role: Role
    ) -> Callable[[Handler], Handler]:
        """The handler's docstring is the summary, and the type of its `params` the schema."""

        def declare(handler: Handler) -> Handler:
            summary = " ".join((getdoc(handler) or "").split())
            params = get_type_hints(handler)["params"]
            self.append(Route(method, path, trait, role, summary, params, handler))
            return handler

        return declare


def success(data: Data) -> JSONResponse:
    return JSONResponse({"ok": True, "data": data})


def failure(refusal: Refusal, **more: Any) -> JSONResponse:
    error = {"code": refusal.code, "message": refusal.message, **more}
    headers = {"WWW-Authenticate": "Bearer"} if refusal.code == "UNAUTHORIZED" else None
    return JSONResponse({"ok": False, "error": error}, STATUS[refusal.code], headers)
