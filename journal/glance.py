"""A replayed agent's state, with the words that a model would have been given."""

from typing import Any

from msgspec import Struct

from blockwright.core.base.exchange import Called
from blockwright.core.driver import Driver
from blockwright.core.geometry.cells import Point

_CALL = -1


class Glance(Struct, frozen=True, tag_field="kind", tag="state"):
    tick: int
    text: str
    status: dict[str, Any]
    # Unfinished tasks, each with the stored progress of its step.
    tasks: list[Any]
    position: Point | None = None
    health: float | None = None
    items: dict[str, int] | None = None


def glance(driver: Driver) -> Glance:
    """Looking round moves the agent's cursors, so this driver cannot replay any further."""
    state, status = driver.state, driver.status()
    tasks, world = state.mind.unfinished(), state.world
    if world is None or not status["inWorld"]:
        return Glance(state.tick, status["text"], status, tasks)
    look = Called(_CALL, "mc_wait", {"timeout": 0}, state.now)
    replies = driver.feed(look).replies
    seen = next(reply.data for reply in replies if reply.call == _CALL)
    text = f"{status['text']}\n{seen.get('snapshot') or seen['text']}"
    return Glance(
        state.tick, text, status, tasks, world.body.position, world.health, world.carried()
    )
