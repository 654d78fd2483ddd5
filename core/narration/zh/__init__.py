"""The Chinese catalogue. It mirrors the English one, file by file."""

from blockwright.core.narration.zh import guide, mistakes, skills, tools, world

CATALOGUE = world.TEXT | skills.TEXT | tools.TEXT | mistakes.TEXT | guide.TEXT
