"""Plays one scenario on a target that has been joined."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from msgspec import Struct

from blockwright.core.base.limits import WAIT_SECONDS
from blockwright.shell.scenario.expectations import Answer, differences
from blockwright.shell.scenario.format import PLAYER, Step
from blockwright.shell.scenario.targets import Target

_ENDED = ("done", "partial", "blocked", "cancelled")
# Between a command and the next call, so that the agent has heard of its effects.
_SETTLE_SECONDS = 0.5
_RETRY_SECONDS, _LOADING_RETRIES = 1, 10
# The game calls it a failure when the world already is as a command would make it.
_ALREADY_SO = {
    "clear": "No items were found",
    "difficulty": "The difficulty did not change",
    "effect": "Target has no effects",
    "fill": "No blocks were filled",
    "kill": "No entity was found",
    "op": "Nothing changed",
    "setblock": "Could not set the block",
}


class Unprepared(Exception):
    """A set-up or tear-down command failed."""


class StepResult(Struct, frozen=True):
    step: str
    tries: int
    differences: list[str]
    answer: Answer


class Player:
    def __init__(self, target: Target, name: str) -> None:
        self._target, self._name = target, name
        self._unsettled = False

    async def prepare(self, stage: str, commands: Sequence[str]) -> None:
        for number, command in enumerate(commands, 1):
            for _ in range(_LOADING_RETRIES):
                output, success = await self._command(command)
                # A real server loads chunks some time after a teleport.
                if success or "not loaded" not in output:
                    break
                await self._target.wait(_RETRY_SECONDS)
            harmless = _ALREADY_SO.get(command.split()[0])
            if not (success or (harmless and output.startswith(harmless))):
                raise Unprepared(f"{stage} {number} (/{command}) failed: {output}")

    async def play(self, step: Step) -> StepResult:
        for tries in range(1, step.retries + 2):
            if tries > 1:
                await self._target.wait(_RETRY_SECONDS)
            answer = await self._answer(step)
            if not (found := differences(step, answer)):
                break
        if found and step.do is not None and answer.get("status", "done") not in _ENDED:
            found.insert(0, f"the task had not ended after {step.timeout:g} s")
        return StepResult(step.label, tries, found, answer)

    async def _answer(self, step: Step) -> Answer:
        if step.command is not None:
            output, success = await self._command(step.command)
            return {"text": output, "output": output, "success": success}
        if step.tool is not None:
            return await self._call(step.tool, step.arguments)
        if step.do is not None:
            return await self._do({**step.arguments, "steps": step.do}, step.timeout)
        await self._target.wait(step.wait or 0)
        return {"text": ""}

    async def _command(self, text: str) -> tuple[str, bool]:
        self._unsettled = True
        return await self._target.command(text.replace(PLAYER, self._name))

    async def _call(self, tool: str, arguments: dict[str, Any]) -> Answer:
        if self._unsettled:
            self._unsettled = False
            await self._target.wait(_SETTLE_SECONDS)
        reply = await self._target.call(tool, arguments)
        return {**reply.data, "error": reply.error} if reply.error else reply.data

    async def _do(self, arguments: dict[str, Any], patience: float) -> Answer:
        answer = await self._call("mc_do", arguments)
        if "error" in answer:
            return answer
        task, deadline = answer["task"], self._target.seconds() + patience
        while (
            answer.get("status") not in _ENDED and (left := deadline - self._target.seconds()) > 0
        ):
            seconds = min(ceil(left), WAIT_SECONDS)
            answer = await self._call("mc_wait", {"task": task, "timeout": seconds})
            # The last packets of a task are still on their way; and a wait may end early.
            await self._target.wait(_SETTLE_SECONDS)
        return {"task": task, **await self._call("mc_queue", {"action": "get", "task": task})}
