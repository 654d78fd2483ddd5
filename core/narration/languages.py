"""The languages: for each, one catalogue of sentences, and its names for things."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from blockwright.core.base.config import Language
from blockwright.core.game.tables import Game
from blockwright.core.narration import en


@dataclass(frozen=True)
class Tongue:
    catalogue: Mapping[str, str]
    name: Callable[[str], str]


LANGUAGES: dict[Language, Tongue] = {
    "en": Tongue(en.CATALOGUE, str),
    "zh": Tongue(en.CATALOGUE, str),
}


def aliases(game: Game) -> Mapping[str, str]:
    """Names in any language other than ids, with the ids that they stand for."""
    return {}
