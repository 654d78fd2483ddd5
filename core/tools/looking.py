"""mc_check and mc_bag."""

from typing import Annotated

from pydantic import Field

from blockwright.core.agent.checking import evaluate
from blockwright.core.base.limits import CHECKS_PER_CALL
from blockwright.core.narration.snapshot import bag_text
from blockwright.core.skills.skill import Blocked
from blockwright.core.steps.checks import Check
from blockwright.core.steps.fields import Fields, Listed
from blockwright.core.tools.tool import Answer, Context, Refusal, tool


class Checks(Fields):
    checks: Annotated[tuple[Check, ...], Listed, Field(min_length=1, max_length=CHECKS_PER_CALL)]


@tool(Checks, read_only=True)
def mc_check(context: Context, arguments: Checks) -> Answer:
    words, findings = context.words, []
    for number, check in enumerate(arguments.checks, 1):
        try:
            findings.append(evaluate(context.agent, check))
        except Blocked as blocked:
            raise Refusal(
                "LIMIT_EXCEEDED", "check.refused", check=number, why=blocked.cause
            ) from None
    verdicts = [finding.holds for finding in findings]
    holds = False if False in verdicts else None if None in verdicts else True
    key = {True: "check.holds", False: "check.differs", None: "check.unknown"}[holds]
    lines = [words.say(key, total=len(verdicts), count=verdicts.count(holds))]
    lines += [
        words.say(
            "check.line" if finding.holds is False else "check.line_unknown",
            check=number,
            text=words.sentences(finding.differences),
        )
        for number, finding in enumerate(findings, 1)
        if not finding.holds
    ]
    return Answer("\n".join(lines), {"holds": holds, "results": verdicts})


@tool(Fields, read_only=True)
def mc_bag(context: Context, _: Fields) -> Answer:
    world = context.agent.world
    if not world.bag.known:
        raise Refusal("CONFLICT", "bag.unknown")
    return Answer(bag_text(context.words, context.agent), {"items": world.carried()})


TOOLS = (mc_check, mc_bag)
