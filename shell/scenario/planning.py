"""Turns files into runs, and refuses what the target cannot do before anything has run."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from blockwright.core.sandbox.server import COMMANDS
from blockwright.core.skills.skill import Skill
from blockwright.core.tools.registry import tool_specs
from blockwright.journal.game_files import DEFAULT_VERSION, versions
from blockwright.shell.problems import Problem
from blockwright.shell.scenario.format import Scenario
from blockwright.shell.scenario.loading import load, scenario_files, suggestion
from blockwright.shell.settings import Settings

RUNS_PER_FILE = 1000


class Run(NamedTuple):
    """One cell of a scenario's matrix. A server has its own seed and latency."""

    file: Path
    scenario: Scenario
    version: str
    seed: int | None = None
    latency: int | None = None

    @property
    def name(self) -> str:
        return self.scenario.name or self.file.stem

    @property
    def label(self) -> str:
        where = "server" if self.seed is None else f"seed {self.seed}, {self.latency} ms"
        return f"{self.name} [{self.version}, {where}]"


def plan(given: Sequence[Path], settings: Settings, skills: Sequence[Skill]) -> list[Run]:
    """Raises one Problem for all the faults in all the files."""
    if settings.rcon and not settings.server:
        raise Problem("--rcon goes with --server: the commands and the agent need the same world.")
    runs, faults = list[Run](), list[str]()
    for file in scenario_files(given):
        try:
            scenario = load(file)
            faults += [f"{file}: {lack}" for lack in _lacks(scenario, settings, skills)]
            runs += _runs(file, scenario, settings)
        except Problem as problem:
            faults.append(str(problem))
    if faults:
        raise Problem("\n".join([*faults, "Nothing was run."]))
    return runs


def _runs(file: Path, scenario: Scenario, settings: Settings) -> list[Run]:
    version, matrix = settings.mc_version or DEFAULT_VERSION, scenario.matrix
    if settings.server:
        return [Run(file, scenario, version)]
    chosen = dict.fromkeys([version] if settings.mc_version else matrix.versions or [version])
    seeds = dict.fromkeys((matrix.seeds or [0]) if settings.seed is None else [settings.seed])
    latencies = dict.fromkeys(matrix.latencies or [0])
    if "latency" in settings.model_fields_set:
        latencies = {settings.latency: None}
    if (count := len(chosen) * len(seeds) * len(latencies)) > RUNS_PER_FILE:
        raise Problem(f"{file}: matrix: it makes {count} runs; the limit is {RUNS_PER_FILE}.")
    return [Run(file, scenario, *cell) for cell in product(chosen, seeds, latencies)]


def _lacks(scenario: Scenario, settings: Settings, skills: Sequence[Skill]) -> Iterator[str]:
    if settings.server and "sandbox" in scenario.needs:
        yield "needs: it runs only in the sandbox. Leave out --server."
    if not settings.server and "server" in scenario.needs:
        yield "needs: it runs only on a server. Give --server and --rcon."
    yield from _lacking_versions(scenario.matrix.versions, settings)
    commands = [
        *((f"setup {number}", text) for number, text in enumerate(scenario.setup, 1)),
        *((f"step {n}", step.command) for n, step in enumerate(scenario.steps, 1) if step.command),
        *((f"teardown {number}", text) for number, text in enumerate(scenario.teardown, 1)),
    ]
    if settings.server and commands and not settings.rcon:
        yield f"{commands[0][0]}: commands on a server need --rcon HOST[:PORT] and its password."
    for place, text in commands:
        if not settings.server and (word := text.split()[0]) not in COMMANDS:
            hint = suggestion(word, sorted(COMMANDS), "commands")
            yield f"{place}: the sandbox has no command {word!r}. {hint}"
    specs = {spec.name: spec for spec in tool_specs(scenario.lang, skills)}
    tools = list(specs)
    known = specs["mc_do"].input_schema["properties"]["steps"]["items"]["properties"]["skill"][
        "enum"
    ]
    for number, step in enumerate(scenario.steps, 1):
        if step.expect.error:
            continue
        if step.tool is not None and step.tool not in tools:
            hint = suggestion(step.tool, tools, "tools")
            yield f"step {number}: there is no tool {step.tool!r}. {hint}"
        for skill in (str(entry.get("skill")) for entry in step.do or ()):
            if skill not in known:
                hint = suggestion(skill, known, "skills")
                yield f"step {number}: there is no skill {skill!r}. {hint}"


def _lacking_versions(wanted: Sequence[str], settings: Settings) -> Iterator[str]:
    if settings.server or settings.mc_version:
        version = settings.mc_version or DEFAULT_VERSION
        if wanted and version not in wanted:
            yield f"matrix.versions: it is for {', '.join(wanted)}, and the target is {version}."
        return
    for version in wanted:
        if version not in versions():
            supported = ", ".join(versions())
            yield f"matrix.versions: Minecraft {version} is not supported. Supported: {supported}."
