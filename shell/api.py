"""The tools for Python code.

Under trio use `open_agent` or `attach_agent`; in plain code, `play` or `attach`.

with play(data="run", flat=True, speed="max") as agent:
    print(agent.do({"skill": "goto", "at": [8, 64, 8]}, wait=45))
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import msgspec
from anyio.from_thread import BlockingPortal, start_blocking_portal

from blockwright.core.base.limits import WAIT_SECONDS
from blockwright.shell.problems import Problem, Refusal
from blockwright.shell.remote import Remote, open_remote
from blockwright.shell.results import (
    Accepted,
    Bag,
    Checked,
    Commanded,
    Queued,
    Result,
    Status,
    Waited,
)
from blockwright.shell.runtime.opening import running
from blockwright.shell.runtime.runtime import Runtime
from blockwright.shell.settings import Sources
from blockwright.shell.settings_file import data_folder

__all__ = [
    "Agent",
    "BlockingAgent",
    "Problem",
    "Refusal",
    "attach",
    "attach_agent",
    "open_agent",
    "play",
]

P = ParamSpec("P")
R = TypeVar("R", bound=Result)
Json = dict[str, Any]


def _typed(kind: type[R], data: Json) -> R:
    return msgspec.convert({**data, "data": data}, kind)


class Agent:
    """A refused call raises Refusal. A blocked task is a result, with that status."""

    def __init__(self, backend: Runtime | Remote) -> None:
        self._backend = backend

    async def _call(self, kind: type[R], tool: str, /, **arguments: Any) -> R:
        given = {name: value for name, value in arguments.items() if value is not None}
        reply = await self._backend.call(tool, given)
        if reply.error:
            raise Refusal(reply.error, reply.data["text"])
        return _typed(kind, reply.data)

    async def call(self, tool: str, /, **arguments: Any) -> Result:
        """Any tool, by its name."""
        return await self._call(Result, tool, **arguments)

    async def do(
        self,
        *steps: Json,
        wait: float | None = None,
        queue: str | None = None,
        request_key: str | None = None,
    ) -> Accepted:
        return await self._call(
            Accepted, "mc_do", steps=steps, wait=wait, queue=queue, request_key=request_key
        )

    async def finish(self, *steps: Json, request_key: str | None = None) -> Accepted:
        """Does the steps, and waits however long it takes until the task ends or is paused."""
        result = await self.do(*steps, wait=WAIT_SECONDS, request_key=request_key)
        task = result.task
        while not result.ended and result.status != "paused":
            waited = await self.wait(task=task, timeout=WAIT_SECONDS)
            result = _typed(Accepted, {**waited.data, "task": task})
        return result

    async def scout(
        self, *steps: Json, wait: float | None = None, queue: str | None = None
    ) -> Accepted:
        return await self._call(Accepted, "mc_scout", steps=steps, wait=wait, queue=queue)

    async def wait(
        self,
        *,
        after: int | None = None,
        task: int | None = None,
        timeout: float | None = None,  # noqa: ASYNC109 (the tool's own argument, in game seconds)
    ) -> Waited:
        return await self._call(Waited, "mc_wait", after=after, task=task, timeout=timeout)

    async def check(self, *checks: Json) -> Checked:
        return await self._call(Checked, "mc_check", checks=checks)

    async def bag(self) -> Bag:
        return await self._call(Bag, "mc_bag")

    async def queue(
        self,
        action: Literal["get", "pause", "resume", "cancel"] | None = None,
        task: int | None = None,
        page: int | None = None,
    ) -> Queued:
        return await self._call(Queued, "mc_queue", action=action, task=task, page=page)

    async def stop(self) -> Result:
        return await self._call(Result, "mc_stop")

    async def help(self, topic: str | None = None) -> Result:
        return await self._call(Result, "mc_help", topic=topic)

    async def status(self) -> Status:
        return _typed(Status, await self._backend.status())

    async def command(self, text: str) -> Commanded:
        """A server command, as the operator: in the sandbox, or through RCON."""
        return _typed(Commanded, await self._backend.command(text))


def _blocking(
    method: Callable[Concatenate[Agent, P], Awaitable[R]],
) -> Callable[Concatenate["BlockingAgent", P], R]:
    @wraps(method)
    def call(self: "BlockingAgent", /, *positional: P.args, **named: P.kwargs) -> R:
        return self._portal.call(partial(method, self._agent, *positional, **named))

    return call


class BlockingAgent:
    """`Agent` for plain code. The world runs in a thread of its own meanwhile."""

    def __init__(self, portal: BlockingPortal, agent: Agent) -> None:
        self._portal, self._agent = portal, agent

    call = _blocking(Agent.call)
    do = _blocking(Agent.do)
    finish = _blocking(Agent.finish)
    scout = _blocking(Agent.scout)
    wait = _blocking(Agent.wait)
    check = _blocking(Agent.check)
    bag = _blocking(Agent.bag)
    queue = _blocking(Agent.queue)
    stop = _blocking(Agent.stop)
    help = _blocking(Agent.help)
    status = _blocking(Agent.status)
    command = _blocking(Agent.command)


@asynccontextmanager
async def open_agent(**settings: Any) -> AsyncIterator[Agent]:
    """Runs an agent in this process. Takes `config` and any setting. Raises Problem."""
    sources = Sources(settings)
    async with running(sources.load(), sources) as runtime:
        yield Agent(runtime)


@asynccontextmanager
async def attach_agent(
    data: Path | str | None = None, *, url: str | None = None, token: str | None = None
) -> AsyncIterator[Agent]:
    """Uses a running `serve`, found by its data folder, or else by `url` and `token`."""
    async with open_remote(url or data_folder(Path(data) if data else None, None), token) as remote:
        await remote.status()
        yield Agent(remote)


@contextmanager
def _in_thread(opening: AbstractAsyncContextManager[Agent]) -> Iterator[BlockingAgent]:
    with (
        start_blocking_portal("trio") as portal,
        portal.wrap_async_context_manager(opening) as agent,
    ):
        yield BlockingAgent(portal, agent)


@contextmanager
def play(**settings: Any) -> Iterator[BlockingAgent]:
    """`open_agent` for plain code."""
    with _in_thread(open_agent(**settings)) as agent:
        yield agent


@contextmanager
def attach(
    data: Path | str | None = None, *, url: str | None = None, token: str | None = None
) -> Iterator[BlockingAgent]:
    """`attach_agent` for plain code."""
    with _in_thread(attach_agent(data, url=url, token=token)) as agent:
        yield agent
