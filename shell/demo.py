"""`blockwright demo`: a script plays in the sandbox through the public tools."""

import tempfile
import time
from pathlib import Path
from typing import Any

import trio
from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    SpinnerColumn,
    TextColumn,
    TimeElapsedColumn,
)

from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.shell.demo_script import STAGES, iron_pickaxe
from blockwright.shell.lifetime import until_signalled
from blockwright.shell.problems import Problem
from blockwright.shell.runtime.opening import running
from blockwright.shell.settings import Settings
from blockwright.shell.worlds import described, new_options


class _Demo:
    def __init__(self, settings: Settings, display: Progress) -> None:
        self.won = False
        self.ticks = 0
        self._stage: int | None = None
        self._settings, self._display = settings, display
        self._bar = display.add_task("Making the world", total=len(STAGES))

    def _compiled(self, done: int, total: int) -> None:
        if done == 0:
            self._display.console.print("Compiling the game kernels; only a first start does this.")
        doing = f"Compiling kernels, {done} of {total}" if done < total else "Making the world"
        self._display.update(self._bar, description=doing)

    def _report(self, stage: int, receipt: str) -> None:
        console = self._display.console
        if stage != self._stage:
            self._stage = stage
            console.print(f"\n[{stage + 1}/{len(STAGES)}] {STAGES[stage]}", style="bold")
        console.print(receipt)
        self._display.update(self._bar, description=STAGES[stage], completed=stage)

    async def play(self) -> None:
        async with running(self._settings, progress=self._compiled) as runtime:

            def call(tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
                reply = trio.from_thread.run(runtime.call, tool, arguments)
                return {**reply.data, "error": reply.error} if reply.error else reply.data

            self._display.update(self._bar, description=STAGES[0])
            self.won = await trio.to_thread.run_sync(iron_pickaxe, call, self._report)
            self.ticks = (await runtime.state()).tick


def run_demo(settings: Settings) -> bool:
    began = time.monotonic()
    if settings.flat:
        raise Problem("The demo needs trees and iron ore, and a flat world has neither.")
    if "data" not in settings.model_fields_set:
        fresh = Path(tempfile.mkdtemp(prefix="blockwright-demo-"))
        settings = settings.model_copy(update={"data": fresh})
    elif settings.data.is_dir() and any(settings.data.iterdir()):
        raise Problem(f"The demo starts with bare hands, and {settings.data} is not empty.")
    settings = settings.model_copy(update={"server": None})
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    world = described(new_options(settings), settings.world)
    console.print(f"From bare hands to an iron pickaxe, in the sandbox ({world}).")
    console.print(f"Data folder: {settings.data}")
    columns = SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    with Progress(
        *columns, TimeElapsedColumn(), console=console, transient=True, refresh_per_second=4
    ) as display:
        demo = _Demo(settings, display)
        trio.run(until_signalled, demo.play)
    if demo.won:
        minutes, seconds = divmod(demo.ticks // TICKS_PER_SECOND, 60)
        took = f"{minutes} min {seconds} s of game time, {time.monotonic() - began:.0f} s of yours"
        console.print(f"\nThe iron pickaxe is made: {took}.", style="bold green")
    else:
        console.print("\nThe demo ended without an iron pickaxe.", style="bold red")
    console.print(f"To read the run again: blockwright replay {settings.data}")
    return demo.won
