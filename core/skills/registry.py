"""The skills that `mc_do` offers."""

from collections.abc import Sequence

from blockwright.core.skills import (
    building,
    company,
    crafting,
    equipping,
    excavating,
    fetching,
    gathering,
    probing,
    smelting,
    storage,
    talking,
    travel,
    tunnelling,
)
from blockwright.core.skills.skill import Skill

_FAMILIES = (
    travel,
    company,
    gathering,
    fetching,
    building,
    tunnelling,
    excavating,
    probing,
    crafting,
    smelting,
    storage,
    equipping,
    talking,
)
BUILT_IN: tuple[Skill, ...] = tuple(skill for family in _FAMILIES for skill in family.SKILLS)


def skills_by_name(own: Sequence[Skill] = ()) -> dict[str, Skill]:
    """The built-in skills, then a user's own."""
    named: dict[str, Skill] = {}
    for skill in (*BUILT_IN, *own):
        if named.setdefault(skill.step.skill, skill) is not skill:
            raise ValueError(f"Two skills are named {skill.step.skill!r}.")
    return named
