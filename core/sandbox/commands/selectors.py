"""Player names, and the selectors @a, @e, @p, @r and @s."""

import math
import re
from collections.abc import Callable

from blockwright.core.geometry.cells import Box, Point, overlap
from blockwright.core.sandbox.commands.call import Call, Target, label
from blockwright.core.sandbox.commands.reader import Refusal, nbt_matches
from blockwright.core.sandbox.commands.views import entity_data
from blockwright.core.sandbox.effects import level_of
from blockwright.core.sandbox.spawning import box_of
from blockwright.core.sandbox.state import MODES, Player

_RANGE = re.compile(r"(-?\d{1,18}(?:\.\d+)?)?(\.\.)?(-?\d{0,18}\.?\d{1,18})?")
_SORTS = ("nearest", "furthest", "random", "arbitrary")
_Test = Callable[[Target], bool]


def number_range(call: Call) -> tuple[float, float]:
    low, dots, high = call.match(_RANGE).partition("..")
    try:
        if dots and (low or high):
            return float(low or "-inf"), float(high or "inf")
        return float(low), float(low)
    except ValueError:
        raise call.fault("Expected value or range of values") from None


def _kind(target: Target) -> str:
    return "player" if isinstance(target, Player) else target.kind


class _Selector:
    def __init__(self, call: Call, letter: str) -> None:
        self.call, self.letter = call, letter
        self.only_players = letter in "apr"
        self.limit = 1 if letter in "prs" else None
        self.sort = {"p": "nearest", "r": "random"}.get(letter, "arbitrary")
        self.numbers: dict[str, float] = {}
        self.distance = 0.0, math.inf
        self.tests: list[tuple[_Test, bool]] = []
        for _ in call.entries("[", "]"):
            self._option()

    def _option(self) -> None:
        call = self.call
        start, key = call.at, call.string()
        call.expect("=")
        if key in ("x", "y", "z", "dx", "dy", "dz"):
            self.numbers[key] = call.bare_number()
        elif key == "distance":
            self.distance = number_range(call)
        elif key == "limit":
            self.limit = int(call.bare_number("integer"))
            if self.limit < 1:
                raise call.fault("Limit must be at least 1", start)
        elif key == "sort":
            self.sort = call.string()
            if self.sort not in _SORTS:
                raise call.fault(f"Invalid or unknown sort type '{self.sort}'", start)
        else:
            wanted = not call.skip("!")
            self.tests.append((self._test(key, wanted, start), wanted))

    def _test(self, key: str, wanted: bool, start: int) -> _Test:
        call = self.call
        if key == "type":
            kind = call.known_name(call.game.entities, "Invalid or unknown entity type '{}'")
            self.only_players |= wanted and kind == "player"
            return lambda target: _kind(target) == kind
        if key == "name":
            name = call.string()
            return lambda target: label(target) == name
        if key == "tag":
            tag = call.string()
            return lambda t: tag in ((() if isinstance(t, Player) else t.tags) or ("",))
        if key == "nbt":
            pattern = call.compound()
            return lambda target: nbt_matches(pattern, entity_data(call.draft, target))
        self.only_players = True
        if key == "gamemode":
            mode = call.known_name(MODES, "Invalid or unknown game mode '{}'")
            return lambda target: isinstance(target, Player) and target.mode == mode
        if key == "level":
            low, high = number_range(call)
            return lambda t: isinstance(t, Player) and low <= level_of(t.experience)[0] <= high
        raise call.fault(f"Unknown option '{key}'", start)

    def _area(self, origin: Point) -> Box | None:
        if not any(f"d{axis}" in self.numbers for axis in "xyz"):
            return None
        spans = [self.numbers.get(f"d{axis}", 0.0) for axis in "xyz"]
        x0, y0, z0 = (at + min(span, 0) for at, span in zip(origin, spans, strict=True))
        x1, y1, z1 = (at + max(span, 0) + 1 for at, span in zip(origin, spans, strict=True))
        return x0, y0, z0, x1, y1, z1

    def chosen(self) -> list[Target]:
        draft, source = self.call.draft, self.call.source
        x, y, z = (self.numbers.get(a, at) for a, at in zip("xyz", source.position, strict=True))
        found: list[Target] = [p for p in draft.players.values() if p.alive or self.letter != "e"]
        if not self.only_players:
            found += draft.entities.values()
        if self.letter == "s":
            found = [target for target in found if target.id == source.entity]
        if area := self._area((x, y, z)):
            boxes = (t.box if isinstance(t, Player) else box_of(draft.game, t) for t in found)
            found = [t for t, box in zip(found, boxes, strict=True) if overlap(area, box)]
        found = [
            target
            for target in found
            if self.distance[0] <= math.dist(target.position, (x, y, z)) <= self.distance[1]
            and all(test(target) == wanted for test, wanted in self.tests)
        ]
        if self.sort == "random":
            found.sort(key=lambda _: draft.roll())
        elif self.sort != "arbitrary":
            found.sort(
                key=lambda t: math.dist(t.position, (x, y, z)), reverse=self.sort == "furthest"
            )
        return found[: self.limit]


def matching(call: Call, *, single: bool = False, only_players: bool = False) -> list[Target]:
    start, draft = call.begin(), call.draft
    if not call.skip("@"):
        word = call.word().lower()
        everyone: list[Target] = [*draft.players.values(), *draft.entities.values()]
        return [
            t
            for t in everyone
            if word == t.uuid or (isinstance(t, Player) and word == t.name.lower())
        ]
    letter = call.text[call.at : call.at + 1]
    if not call.skip("aeprs"):
        raise call.fault(f"Unknown selector type '@{letter}'", start)
    selector = _Selector(call, letter)
    call.gap()
    if single and selector.limit != 1:
        noun = "player" if only_players else "entity"
        complaint = f"Only one {noun} is allowed, but the provided selector allows more than one"
        raise call.fault(complaint, start)
    if only_players and not selector.only_players and letter != "s":
        raise call.fault(
            "Only players may be affected by this command, "
            "but the provided selector includes entities",
            start,
        )
    return selector.chosen()


def entities(call: Call, *, single: bool = False) -> list[Target]:
    found = matching(call, single=single)
    if not found:
        raise Refusal("No entity was found")
    return found


def players(call: Call, *, single: bool = False) -> list[Player]:
    found = [t for t in matching(call, single=single, only_players=True) if isinstance(t, Player)]
    if not found:
        raise Refusal("No player was found")
    return found


def own_entity(call: Call) -> list[Target]:
    found = _Selector(Call(call.draft, call.source, ""), "s").chosen()
    if not found:
        raise Refusal("An entity is required to run this command here")
    return found


def players_or_self(call: Call) -> list[Player]:
    if call.more:
        return players(call)
    found = [player for player in call.draft.players.values() if player.id == call.source.entity]
    if not found:
        raise Refusal("A player is required to run this command here")
    return found
