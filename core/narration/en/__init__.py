"""The English catalogue."""

from blockwright.core.narration.en import guide, mistakes, skills, tools, world

CATALOGUE = world.TEXT | skills.TEXT | tools.TEXT | mistakes.TEXT | guide.TEXT
