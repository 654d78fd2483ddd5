"""Every tool, and how the tools are described to a client."""

from collections.abc import Sequence

from blockwright.core.base.config import AgentConfig, Language
from blockwright.core.base.toolspec import ToolSpec
from blockwright.core.narration.words import Words
from blockwright.core.skills.registry import skills_by_name
from blockwright.core.skills.skill import Skill
from blockwright.core.tools import goals, helping, looking, remembering, tasks, waiting
from blockwright.core.tools.schemas import schema_of, signature, steps_schema
from blockwright.core.tools.tool import Tool

_MODULES = tasks, waiting, looking, remembering, goals, helping
TOOLS: dict[str, Tool] = {tool.name: tool for module in _MODULES for tool in module.TOOLS}


def instructions(lang: Language) -> str:
    return Words(AgentConfig(lang=lang)).catalogue["guide"]


def tool_specs(lang: Language, skills: Sequence[Skill] = ()) -> list[ToolSpec]:
    words = Words(AgentConfig(lang=lang), skills)
    steps = [skill.step for skill in skills_by_name(skills).values()]
    offered = {"mc_do": steps, "mc_scout": list(filter(tasks.scoutable, steps))}
    specs = []
    for name, tool in TOOLS.items():
        schema, description = schema_of(tool.arguments), words.catalogue[f"tool.{name}"]
        if name in offered:
            schema = schema | {
                "properties": schema["properties"] | {"steps": steps_schema(offered[name])}
            }
            description += "\n" + " ".join(map(signature, offered[name]))
        specs.append(ToolSpec(name, description, schema, tool.read_only, tool.destructive))
    return specs
