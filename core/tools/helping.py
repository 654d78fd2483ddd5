"""mc_help."""

from typing import Annotated

from blockwright.core.narration.words import Words
from blockwright.core.steps.fields import Fields, Word, unknown
from blockwright.core.steps.step import Step
from blockwright.core.tools.schemas import signature
from blockwright.core.tools.tool import Answer, Context, Refusal, tool

TOPICS = ("steps", "checks", "goals", "events")


class Help(Fields):
    topic: Annotated[str, Word] | None = None


def skill_help(words: Words, step: type[Step]) -> str:
    text = words.catalogue.get(f"skill.{step.skill}") or step.__doc__ or ""
    return f"{signature(step)}\n{text}".strip()


@tool(Help, read_only=True, needs_world=False)
def mc_help(context: Context, arguments: Help) -> Answer:
    words, skills, topic = context.words, context.agent.skills, arguments.topic
    if not topic:
        topics = words.say("help.topics", topics=[*TOPICS, "skills", *skills])
        return Answer(f"{words.catalogue['guide']}\n{topics}")
    if topic == "skills":
        return Answer("\n\n".join(skill_help(words, skill.step) for skill in skills.values()))
    if topic in skills:
        return Answer(skill_help(words, skills[topic].step))
    if text := words.catalogue.get(f"help.on.{topic}") or words.catalogue.get(f"tool.{topic}"):
        return Answer(text)
    problem = unknown("topic", topic, (*TOPICS, "skills", *skills)).note
    raise Refusal(
        "NOT_FOUND", "mistake.field", field="topic", value=words.quote(topic), problem=problem
    )


TOOLS = (mc_help,)
