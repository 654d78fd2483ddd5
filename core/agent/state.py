"""All of the agent's state at one moment. Only the running generator lives outside it."""

from msgspec import Struct

from blockwright.core.agent.mind import Mind
from blockwright.core.agent.motor import Motor
from blockwright.core.base.config import AgentConfig
from blockwright.core.base.exchange import Called
from blockwright.core.senses.changes import Baseline
from blockwright.core.skills.skill import Sighting
from blockwright.core.wire.connection import Link
from blockwright.core.world.snapshot import World


class Waiter(Struct, frozen=True):
    """A call that has not been answered yet."""

    call: int
    deadline: int
    task: int | None = None
    # For mc_wait, the cursor that it reads from; None for a call that waits only on its task.
    after: int | None = None
    # With the agent's own cursor, events that other results have shown are not told again.
    own_cursor: bool = False
    look_round: bool = False
    preface: str = ""
    # The first event that came after the call did.
    first_event: int = 0


class Desk(Struct, frozen=True):
    """What the tools keep between calls."""

    waiters: tuple[Waiter, ...] = ()
    # Calls that came while joining, each with the tick at which it stops waiting for the world.
    early: tuple[tuple[Called, int], ...] = ()
    pages: tuple[str, ...] = ()
    last_snapshot: int = 0
    greeted: bool = True


class AgentState(Struct, frozen=True):
    config: AgentConfig
    mind: Mind
    link: Link = Link()
    world: World | None = None
    tick: int = 0
    now: int = 0
    motor: Motor = Motor()
    desk: Desk = Desk()
    baseline: Baseline | None = None
    sightings: tuple[Sighting, ...] = ()
    arrived: bool = False
    arriving: int = 0  # ticks spent waiting for the land around to load
    # The running step's ticks since its work was last saved.
    unsaved_ticks: int = 0
    # A generator was dropped midway, so packets may be under way and a window open.
    unsettled: bool = False
    jobs: int = 0
    # The tick at which the oldest unread ordinary event was raised.
    ordinary_since: int | None = None


def new_state(config: AgentConfig, mind: Mind | None = None, tick: int = 0) -> AgentState:
    return AgentState(config, mind or Mind(), tick=tick)
