"""goto_player and follow."""

import math

from msgspec import Struct

from blockwright.core.base.notes import note
from blockwright.core.geometry.cells import cell_of
from blockwright.core.skills.hands import facing
from blockwright.core.skills.places import offset
from blockwright.core.skills.skill import Act, Again, Blocked, Run, Unit, View, done, skill
from blockwright.core.skills.walking import beside, walk_stretch
from blockwright.core.steps.moving import Follow, GotoPlayer
from blockwright.core.world.body import EYE_HEIGHT
from blockwright.core.world.snapshot import Entity

_NEAR_ENOUGH = 4.0
# Short stretches, since the player moves meanwhile.
_MOVES = 12
_STRETCHES = 100


def _player(view: View, name: str) -> Entity:
    world = view.world
    others = {uuid: n for uuid, n in world.players.items() if n != view.config.name}
    uuids = [uuid for uuid, listed in others.items() if listed.casefold() == name.casefold()]
    if not uuids:
        raise Blocked("player.offline", player=name)
    for _, entity in sorted(world.entities.items()):
        if entity.uuid in uuids:
            return entity
    raise Blocked("player.far", player=name)


def _close_in(view: View, player: Entity) -> Run[bool]:
    """True if the player is near already."""
    x, y, z = player.position
    if math.dist(player.position, view.world.body.position) <= _NEAR_ENOUGH:
        yield Act(facing(view, (x, y + EYE_HEIGHT, z)))
        return True
    yield from walk_stretch(view, beside(cell_of(player.position), 2, 1), most=_MOVES)
    return False


class Chase(Struct, frozen=True):
    stretches: int = 0


@skill(GotoPlayer)
def goto_player(step: GotoPlayer, view: View) -> Unit:
    player, stretches = _player(view, step.name), view.progress(Chase).stretches
    away = offset(view, player.position)
    if stretches == _STRETCHES:
        raise Blocked("player.not_reached", player=step.name, offset=away)
    if (yield from _close_in(view, player)):
        return done(note("player.reached", player=step.name, offset=away))
    return Again(Chase(stretches + 1))


@skill(Follow)
def follow(step: Follow, view: View) -> Unit:
    if view.awaited:
        return done(note("player.followed", player=step.name, at=view.world.body.cell))
    yield from _close_in(view, _player(view, step.name))
    return Again()


SKILLS = (goto_player, follow)
