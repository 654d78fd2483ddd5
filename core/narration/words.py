"""Notes as sentences.

A template names its values as `{value:how}`, where `how` is in `FORMATS`, each a method of `Words`,
or else is an ordinary format specification. Text from other people must go through `quote`.
"""

import json
import math
import re
import shlex
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from string import Formatter
from typing import Any

from blockwright.core.base.config import AgentConfig
from blockwright.core.base.limits import TICKS_PER_SECOND
from blockwright.core.base.notes import Note
from blockwright.core.geometry.compass import direction_of
from blockwright.core.narration.languages import LANGUAGES
from blockwright.core.skills.skill import Skill

QUOTE_CHARACTERS = 200
FORMATS = frozenset(
    """
    note sentences join quote player name names thing word motion slot counts deltas totals tasks
    cell bearing time clock shell label labels
    """.split()  # noqa: SIM905
)
_PLAYER_NAME = re.compile(r"\w{1,16}", re.ASCII)
_IDENTIFIER = re.compile(r"#?[\w./:-]{1,80}", re.ASCII)


def _one_line(text: str) -> str:
    """Without line breaks, controls, or marks that reorder or hide text."""
    if text.isprintable():
        return text
    return "".join(" " if unicodedata.category(c)[0] in "CZ" else c for c in text)


class Words(Formatter):
    def __init__(self, config: AgentConfig, skills: Sequence[Skill] = ()) -> None:
        self._language, self._offset = LANGUAGES[config.lang], config.utc_offset_minutes
        self.catalogue = dict(self._language.catalogue)
        for skill in skills:
            self.catalogue |= {**skill.wording.get("en", {}), **skill.wording.get(config.lang, {})}

    def say(self, key: str, /, **values: Any) -> str:
        try:
            return self.vformat(self.catalogue[key], (), values)
        except (LookupError, TypeError, ValueError):
            # A note from another release, or from a skill that is no longer installed.
            return f"{key} {self.quote(json.dumps(values, default=str, ensure_ascii=False))}"

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in FORMATS:
            return str(getattr(self, format_spec)(value))
        return format(value, format_spec)

    def sentences(self, notes: Sequence[Note]) -> str:
        return self.catalogue["join.sentences"].join(map(self.note, notes))

    def note(self, note: Note | Sequence[Any] | None) -> str:
        if note is None:
            return ""
        # A note among the values of another comes back from storage as a list.
        whole = note if isinstance(note, Note) else Note(*note)
        return self.say(whole.key, **whole.values)

    def join(self, parts: Sequence[Any]) -> str:
        return self.catalogue["join.list"].join(_one_line(str(part)) for part in parts)

    def clauses(self, parts: Sequence[str]) -> str:
        return self.catalogue["join.clauses"].join(parts)

    def quote(self, text: str) -> str:
        """On one line, capped, and in quotes that nothing inside can close."""
        line = " ".join(_one_line(text[: QUOTE_CHARACTERS * 2]).split())
        cut = len(line) > QUOTE_CHARACTERS or len(text) > QUOTE_CHARACTERS * 2
        return json.dumps(line[:QUOTE_CHARACTERS] + "…" * cut, ensure_ascii=False)

    def player(self, name: str) -> str:
        return name if _PLAYER_NAME.fullmatch(name) else self.quote(name[:40])

    def name(self, identifier: str) -> str:
        """An item, block, entity or biome. In English that is its id, which the model needs."""
        return (
            self._language.name(identifier)
            if _IDENTIFIER.fullmatch(identifier)
            else self.quote(identifier)
        )

    def thing(self, identifier: str) -> str:
        """A block or an entity. A chicken that stands in the world is not the item of that id."""
        is_id = _IDENTIFIER.fullmatch(identifier)
        return self._language.thing(identifier) if is_id else self.quote(identifier)

    def names(self, identifiers: Sequence[str]) -> str:
        return self.join([self.name(name) for name in identifiers]) or self.say("nothing")

    def word(self, key: str) -> str:
        return self.catalogue.get(f"word.{key}") or self.name(key)

    def motion(self, key: str) -> str:
        return self.catalogue[f"motion.{key}"]

    def slot(self, key: str) -> str:
        return self.catalogue[f"slot.{key}"]

    def counts(self, counts: Mapping[str, int]) -> str:
        parts = [self.say("count", name=name, count=count) for name, count in counts.items()]
        return self.join(parts) or self.say("nothing")

    def deltas(self, deltas: Mapping[str, int]) -> str:
        return self.join(
            [self.say("delta", name=name, delta=delta) for name, delta in deltas.items()]
        )

    def totals(self, changes: Sequence[Sequence[Any]]) -> str:
        return self.join(
            [self.say("total", name=n, delta=delta, total=total) for n, delta, total in changes]
        )

    def tasks(self, numbers: Sequence[int]) -> str:
        return self.join([f"#{number}" for number in numbers])

    def cell(self, cell: Sequence[Any]) -> str:
        return f"[{','.join(map(str, cell))}]"

    def bearing(self, offset: Sequence[int]) -> str:
        dx, dy, dz = offset
        away = round(math.hypot(dx, dz))
        parts = (
            [self.say("bearing.along", blocks=away, direction=direction_of(dx, dz))] if away else []
        )
        if dy:
            parts.append(self.say("bearing.up" if dy > 0 else "bearing.down", blocks=abs(dy)))
        return self.join(parts) or self.say("bearing.here")

    def time(self, ticks: int) -> str:
        seconds = ticks / TICKS_PER_SECOND
        if seconds < 90:
            return self.say("time.seconds", seconds=round(seconds, 1 if seconds < 10 else 0))
        return self.say("time.minutes", minutes=round(seconds) // 60, seconds=round(seconds) % 60)

    def moment(self, now: int) -> datetime:
        return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(minutes=self._offset, milliseconds=now)

    def clock(self, now: int) -> str:
        return f"{self.moment(now):%H:%M:%S}"

    def shell(self, argument: str) -> str:
        return shlex.quote(argument)

    def label(self, label: Mapping[str, Any]) -> str:
        """A stack that has something of its own."""
        details = [self.say("label.name", name=label["name"])] if "name" in label else []
        details += [
            f"{self.name(name)} {level}" for name, level in label.get("enchantments", {}).items()
        ]
        details += [self.say("label.uses", uses=label["uses"])] if "uses" in label else []
        return (
            self.say("label", name=label["item"], details=details)
            if details
            else self.name(label["item"])
        )

    def labels(self, labels: Sequence[Mapping[str, Any]]) -> str:
        return self.join([self.label(label) for label in labels])
