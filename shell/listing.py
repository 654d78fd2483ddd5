"""The tools on offer. As a program, it prints them as JSON for a language and skill modules."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache

import msgspec

from blockwright.core.base.config import Language
from blockwright.core.skills.registry import skills_by_name
from blockwright.core.skills.skill import Skill
from blockwright.core.tools.registry import instructions, tool_specs
from blockwright.journal.user_skills import BadSkills, load_skills
from blockwright.shell.backend import Listing
from blockwright.shell.problems import Problem


@cache
def users_skills(modules: tuple[str, ...]) -> Sequence[Skill]:
    try:
        skills = load_skills(modules)
        skills_by_name(skills)
    except (BadSkills, ValueError) as error:
        raise Problem(str(error)) from None
    return skills


@cache
def listing(lang: Language, modules: tuple[str, ...]) -> Listing:
    return Listing(tool_specs(lang, users_skills(modules)), instructions(lang))


if __name__ == "__main__":
    try:
        with redirect_stdout(sys.stderr):
            listed = listing(msgspec.convert(sys.argv[1], Language), tuple(sys.argv[2:]))
    except Problem as problem:
        sys.exit(str(problem))
    sys.stdout.buffer.write(msgspec.json.encode(listed))
