"""Finds skills that users declare in their own packages."""

from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import entry_points
from types import ModuleType

from blockwright.core.skills.registry import BUILT_IN, skills_by_name
from blockwright.core.skills.skill import Skill

GROUP = "blockwright.skills"


class BadSkills(Exception):
    """The message names the module and what is wrong with it."""


def load_skills(modules: Iterable[str] = ()) -> tuple[Skill, ...]:
    """The skills of every installed entry point, then those of `modules`.

    Each is `package.module`, for every skill that the module holds at its top level, or
    `package.module:NAME`, for one skill or a sequence of them.
    """
    installed = sorted(point.value for point in entry_points(group=GROUP))
    found: list[Skill] = []
    for source in (*installed, *modules):
        found += _declared(source)
        try:
            skills_by_name(found)
        except ValueError as fault:
            raise BadSkills(f"Cannot load skills from {source}: {fault}") from None
    return tuple(skills_by_name(found).values())[len(BUILT_IN) :]


def _declared(source: str) -> list[Skill]:
    module, _, name = source.partition(":")
    try:
        holder: object = import_module(module)
        if name:
            holder = getattr(holder, name)
    except Exception as fault:
        raise BadSkills(
            f"Cannot load skills from {source}: {type(fault).__name__}: {fault}"
        ) from fault
    values = list(vars(holder).values()) if isinstance(holder, ModuleType) else [holder]
    skills = [
        item
        for value in values
        for item in (value if isinstance(value, list | tuple) else [value])
        if isinstance(item, Skill)
    ]
    if not skills:
        raise BadSkills(f"{source} holds no Skill.")
    return skills
