"""Where a scenario runs: a fresh sandbox in memory, or a server over TCP and RCON."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from math import ceil
from pathlib import Path
from typing import Any, Protocol

import trio

from blockwright.core.base.exchange import Reply
from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.core.sandbox.server import Options
from blockwright.core.skills.skill import Skill
from blockwright.journal.game_files import load_game
from blockwright.journal.kit import Scene
from blockwright.journal.store import Store
from blockwright.shell.addresses import RCON_PORT, parse_address
from blockwright.shell.problems import Problem
from blockwright.shell.rcon import RconClient, succeeded
from blockwright.shell.runtime.runtime import Runtime
from blockwright.shell.scenario.planning import Run
from blockwright.shell.settings import Settings
from blockwright.shell.worlds import saved_land

_JOIN_SECONDS = 20


class Target(Protocol):
    async def command(self, text: str) -> tuple[str, bool]:
        """The output, and whether it succeeded."""

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply: ...

    async def wait(self, seconds: float) -> None: ...

    def seconds(self) -> float:
        """Game time."""


class _Sandbox:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    async def command(self, text: str) -> tuple[str, bool]:
        result = self._scene.simulation.command(text)
        return result.output, result.success

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        return self._scene.call(tool, **arguments)

    async def wait(self, seconds: float) -> None:
        self._scene.run(ceil(seconds * TICKS_PER_SECOND))

    def seconds(self) -> float:
        return self._scene.ticks / TICKS_PER_SECOND


class _Server:
    def __init__(self, runtime: Runtime, rcon: RconClient | None) -> None:
        self._runtime, self._rcon = runtime, rcon

    async def command(self, text: str) -> tuple[str, bool]:
        assert self._rcon, "a scenario with commands is refused without RCON"
        output = await self._rcon.command(text)
        return output, succeeded(output)

    async def call(self, tool: str, arguments: dict[str, Any]) -> Reply:
        return await self._runtime.call(tool, arguments)

    async def wait(self, seconds: float) -> None:
        await trio.sleep(seconds)

    def seconds(self) -> float:
        return trio.current_time()


@asynccontextmanager
async def joined(
    run: Run, settings: Settings, skills: Sequence[Skill], journal: Path
) -> AsyncIterator[Target]:
    """An agent with an empty memory, in the world, and journalled in that folder."""
    settings = settings.model_copy(update={"data": journal, "lang": run.scenario.lang})
    if not settings.server:
        with _scene(run, settings, skills) as scene:
            yield _Sandbox(scene)
        return
    async with AsyncExitStack() as stack:
        rcon = None
        if settings.rcon and settings.rcon_password:
            address = parse_address(settings.rcon, RCON_PORT)
            client = RconClient(address, settings.rcon_password.get_secret_value())
            rcon = await stack.enter_async_context(client)
        runtime = Runtime(settings, stack.enter_context(Store(journal)), skills)
        nursery = await stack.enter_async_context(trio.open_nursery())
        stack.callback(nursery.cancel_scope.cancel)
        nursery.start_soon(runtime.run)
        await runtime.started.wait()
        deadline = trio.current_time() + _JOIN_SECONDS
        while not (status := await runtime.status())["inWorld"]:
            if trio.current_time() > deadline:
                raise Problem(f"The agent could not join {settings.server}. {status['text']}")
            await trio.sleep(0.05)
        yield _Server(runtime, rcon)


def _scene(run: Run, settings: Settings, skills: Sequence[Skill]) -> Scene:
    game, scenario = load_game(run.version), run.scenario
    land = None if scenario.world else saved_land(game, settings.world)
    flat = scenario.world != "natural" and land is None
    return Scene(
        Options(seed=run.seed or 0, flat=flat, difficulty=scenario.difficulty),
        game=game,
        land=land,
        latency_ms=run.latency or 0,
        config=settings.agent_config(),
        skills=skills,
        data=settings.data,
    )
