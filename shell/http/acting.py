"""Routes that change something: tools, single actions, commands and the sandbox's clock."""

from typing import Annotated, Any

from pydantic import Field

from blockwright.core.base.limits import TICKS_PER_SECOND, WAIT_SECONDS
from blockwright.shell.http.route import Data, Params, Routes
from blockwright.shell.problems import Refusal
from blockwright.shell.runtime.runtime import Runtime

ROUTES = Routes()
STEP_TICKS = 60 * TICKS_PER_SECOND
At = Annotated[tuple[int, int, int], Field(description="A block, as [x, y, z].")]


class ToolCall(Params):
    name: str
    arguments: dict[str, Any]


class Command(Params):
    cmd: str = Field(min_length=1, max_length=32_500, description="With or without its slash.")


class Action(Params):
    wait: float = Field(WAIT_SECONDS, ge=0, le=WAIT_SECONDS, description="Seconds to wait for it.")


class Move(Action):
    at: At


class Mine(Action):
    at: At
    tool: str | None = None


class Place(Action):
    at: At
    item: str


class Equip(Action):
    item: str
    hand: str | None = None


class Freeze(Params):
    frozen: bool = True


class Step(Params):
    ticks: int = Field(1, ge=1, le=STEP_TICKS)


async def _tool(runtime: Runtime, name: str, arguments: Data) -> Data:
    reply = await runtime.call(name, arguments)
    if reply.error:
        raise Refusal(reply.error, reply.data["text"])
    return reply.data


async def _task(runtime: Runtime, action: Action, **step: Any) -> Data:
    given = {field: value for field, value in step.items() if value is not None}
    frozen = (await runtime.session()).frozen
    return await _tool(runtime, "mc_do", {"steps": [given], "wait": 0 if frozen else action.wait})


@ROUTES.add("POST", "/tools/{name}", "tools", "agent")
async def _call(runtime: Runtime, params: ToolCall) -> Data:
    """Calls a tool. The body is its arguments."""
    return await _tool(runtime, params.name, params.arguments)


@ROUTES.add("POST", "/action/move", "action", "agent")
async def _move(runtime: Runtime, params: Move) -> Data:
    """Walks to a cell, as a task of one `goto` step."""
    return await _task(runtime, params, skill="goto", at=params.at)


@ROUTES.add("POST", "/action/mine", "action", "agent")
async def _mine(runtime: Runtime, params: Mine) -> Data:
    """Digs one block, as a task of one `excavate` step."""
    box = [params.at, params.at]
    return await _task(
        runtime, params, skill="excavate", shape="box", anchors=box, tool=params.tool
    )


@ROUTES.add("POST", "/action/place", "action", "agent")
async def _place(runtime: Runtime, params: Place) -> Data:
    """Places one block, as a task of one `build` step."""
    return await _task(runtime, params, skill="build", material=params.item, anchors=[params.at])


@ROUTES.add("POST", "/action/equip", "action", "agent")
async def _equip(runtime: Runtime, params: Equip) -> Data:
    """Holds or wears an item, as a task of one `equip` step."""
    return await _task(runtime, params, skill="equip", item=params.item, hand=params.hand)


@ROUTES.add("POST", "/command", "command", "operator")
async def _command(runtime: Runtime, params: Command) -> Data:
    """Runs a server command, and answers `output` and `success`."""
    return await runtime.command(params.cmd)


@ROUTES.add("POST", "/tick/freeze", "tick", "operator")
async def _freeze(runtime: Runtime, params: Freeze) -> Data:
    """Stops the sandbox and the agent together, or with `frozen` false lets them go on."""
    session = await runtime.session()
    await session.perform(lambda: setattr(session, "frozen", params.frozen))
    return await runtime.status()


@ROUTES.add("POST", "/tick/step", "tick", "operator")
async def _step(runtime: Runtime, params: Step) -> Data:
    """Runs so many ticks at full speed, frozen or not."""
    await (await runtime.session()).step(params.ticks)
    return await runtime.status()
