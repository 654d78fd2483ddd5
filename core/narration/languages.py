"""The languages: for each, one catalogue of sentences, and its names for things."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from blockwright.core.base.config import Language
from blockwright.core.game.naming import FAMILIES
from blockwright.core.game.tables import Game
from blockwright.core.narration import en, zh
from blockwright.core.narration.zh import glossary, names


@dataclass(frozen=True)
class Tongue:
    catalogue: Mapping[str, str]
    name: Callable[[str], str]
    # As `name`, but where an item and a creature share an id, the creature.
    thing: Callable[[str], str]


LANGUAGES: dict[Language, Tongue] = {
    "en": Tongue(en.CATALOGUE, str, str),
    "zh": Tongue(zh.CATALOGUE, names.name, names.thing),
}


class _Aliases(Mapping[str, str]):
    """Built when a name that is not ASCII is first looked up, so that ids never wait for it."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @cached_property
    def _ids(self) -> dict[str, str]:
        game = self._game
        tags = (f"#{tag}" for tag in (*game.block_tags, *game.item_tags))
        ids = (*game.blocks, *game.items, *game.registries["enchantment"], *sorted(FAMILIES), *tags)
        found = glossary.NICKNAMES | {
            chinese: key.partition(".")[2]
            for key, chinese in zh.CATALOGUE.items()
            if key.startswith(("word.", "slot."))
        }
        found |= {names.thing(kind): kind for kind in game.entities}
        found |= {names.name(identifier): identifier for identifier in ids}
        return {name: identifier for name, identifier in found.items() if not name.isascii()}

    def __getitem__(self, name: str) -> str:
        if name.isascii():
            raise KeyError(name)
        return self._ids[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)


@lru_cache(4)
def aliases(game: Game) -> Mapping[str, str]:
    """The Chinese names of things, directions, slots and kinds of mark, with their ids."""
    return _Aliases(game)
