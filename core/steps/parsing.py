"""A model's `steps` as a task. One bad step rejects them all."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from returns.result import Failure, Result, Success

from blockwright.core.base.limits import STEPS_PER_TASK
from blockwright.core.base.notes import Note, note
from blockwright.core.game.tables import Game
from blockwright.core.geometry.anchors import absolute, is_relative
from blockwright.core.geometry.cells import Cell
from blockwright.core.steps.fields import Vocabulary, nearest, unstrung
from blockwright.core.steps.reading import read, shown, written
from blockwright.core.steps.step import Step

Declarations = Mapping[str, type[Step]]

# Verbs that models reach for, with the skills that do those things.
_KIN = {
    ("mine", "dig", "break", "chop", "gather", "harvest"): ("collect", "tunnel", "excavate"),
    ("go", "move", "walk", "run", "travel"): ("goto",),
    ("place", "put"): ("build", "stow"),
    ("look", "search", "explore", "scan"): ("find", "probe"),
    ("say", "talk"): ("chat",),
    ("drop", "throw", "give"): ("toss",),
    ("deposit", "store"): ("stow",),
    ("withdraw",): ("take",),
    ("cook",): ("smelt",),
}


class Parsed(Struct, frozen=True):
    steps: tuple[Step, ...]
    # Only what was read differently from how it was written.
    changes: tuple[Note, ...]


def stored(step: Step) -> dict[str, Any]:
    return {"skill": step.skill, **written(step)}


def _skills_like(name: str, declared: Declarations) -> list[str]:
    parts = set(name.split("_"))
    kin = [skill for verbs, skills in _KIN.items() if parts & set(verbs) for skill in skills]
    return [skill for skill in kin if skill in declared] or nearest(name, declared) or [*declared]


def parse_step(
    raw: Any, declared: Declarations, vocabulary: Vocabulary
) -> Result[tuple[Step, list[Note]], Note]:
    given = unstrung(raw)
    if not isinstance(given, dict) or not isinstance(given.get("skill"), str):
        return Failure(note("mistake.not_a_step", value=shown(raw)))
    name = given["skill"].strip().lower().replace(" ", "_")
    if name not in declared:
        close = _skills_like(name, declared)
        problem = note("invalid.skill", close=note("invalid.close", names=close))
        return Failure(
            note("mistake.field", field="skill", value=shown(given["skill"]), problem=problem)
        )
    bent = [] if given is raw else [note("read.string")]
    if name != given["skill"]:
        bent.append(note("read.as", field="skill", given=shown(given["skill"]), value=shown(name)))
    fields = {key: value for key, value in given.items() if key != "skill"}
    return read(declared[name], fields, vocabulary).map(lambda got: (got[0], bent + got[1]))


def parse_steps(raw: Any, declared: Declarations, vocabulary: Vocabulary) -> Result[Parsed, Note]:
    given = unstrung(raw)
    changes = [] if given is raw else [note("read.steps_string")]
    if isinstance(given, dict):
        given = [given]
        changes.append(note("read.lone_step"))
    if not isinstance(given, list | tuple) or not given:
        return Failure(note("mistake.not_steps", value=shown(raw)))
    if len(given) > STEPS_PER_TASK:
        return Failure(note("mistake.many_steps", count=len(given), limit=STEPS_PER_TASK))
    steps = []
    for number, entry in enumerate(given, 1):
        result = parse_step(entry, declared, vocabulary)
        if isinstance(result, Failure):
            return Failure(note("in_step", step=number, note=result.failure()))
        step, noted = result.unwrap()
        if not all(1 <= needed < number for needed in step.needs or ()):
            problem = note("invalid.needs")
            mistake = note("mistake.field", field="needs", value=shown(step.needs), problem=problem)
            return Failure(note("in_step", step=number, note=mistake))
        steps.append(step)
        changes += [note("in_step", step=number, note=change) for change in noted]
    return Success(Parsed(tuple(steps), tuple(changes)))


def pinned(step: dict[str, Any], feet: Cell) -> tuple[dict[str, Any], list[Note]]:
    """A stored step with its relative anchors made absolute, and a note for each."""

    def pin(anchor: Any) -> Any:
        if isinstance(anchor, dict):
            return anchor | {"at": pin(anchor["at"])}
        return list(absolute(anchor, feet)) if is_relative(anchor) else anchor

    moved = {"at": pin(step["at"])} if isinstance(step.get("at"), list) else {}
    moved |= {name: list(map(pin, step[name])) for name in ("anchors", "on") if name in step}
    changes = [
        note("read.as", field=name, given=shown(step[name]), value=shown(value))
        for name, value in moved.items()
        if value != step[name]
    ]
    return step | moved, [note("in_step", step=1, note=change) for change in changes]


def causal_needs(game: Game, steps: Sequence[Step]) -> dict[int, frozenset[str]]:
    """The earlier steps, by number, that give items which the last wants, with those items."""
    wanted = steps[-1].wants(game)
    supplies = {number: wanted & step.gives(game) for number, step in enumerate(steps[:-1], 1)}
    return {number: items for number, items in supplies.items() if items}
