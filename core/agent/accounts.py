"""Keeps a step's tally true to the world."""

from msgspec.structs import replace

from blockwright.core.base.facts import Attempt, Counts, Tally, Work
from blockwright.core.game.tables import Game
from blockwright.core.rules.placing import blocks_of_item
from blockwright.core.senses.changes import difference
from blockwright.core.world.snapshot import World


def _sum(first: Counts, second: Counts) -> Counts:
    return difference({name: -count for name, count in first.items()}, second)


def _achieved(game: Game, world: World, attempt: Attempt, change: Counts) -> Counts:
    if attempt.cell is not None:
        if not world.terrain.loaded(attempt.cell):
            return {}
        there = game.name(world.terrain.state(attempt.cell))
        broke = attempt.deed in ("mined", "cleared")
        worked = there != attempt.name if broke else there in blocks_of_item(game, attempt.name)
        return {attempt.name: 1} if worked else {}
    sign = -1 if attempt.deed == "moved_out" else 1
    named = {name: delta * sign for name, delta in change.items() if attempt.name in ("", name)}
    return {name: count for name, count in named.items() if count > 0}


def settled(game: Game, world: World, work: Work) -> Work:
    """Adds what has happened since the baseline to the tally, and starts a new baseline."""
    carried = world.carried()
    change = {} if work.baseline is None else difference(work.baseline, carried)
    deeds, attempt = work.tally.deeds, work.attempt
    if attempt and (achieved := _achieved(game, world, attempt, change)):
        deeds = deeds | {attempt.deed: _sum(deeds.get(attempt.deed, {}), achieved)}
    return replace(
        work, tally=Tally(deeds, _sum(work.tally.net, change)), baseline=carried, attempt=None
    )
