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

    deadline: int
    task: int | None
    # Danger in any later event ends a wait for a task.
    calm_until: int
    call: int = 0
    # It is mc_wait, which reads events from `after`, or else from the agent's own cursor.
    reads: bool = False
    after: int | None = None
    look_round: bool = False
    preface: str = ""
    # Tasks whose receipts the preface holds.
    told: tuple[int, ...] = ()


class Desk(Struct, frozen=True):
    """What the tools keep between calls."""

    waiters: tuple[Waiter, ...] = ()
    # Calls that came while joining, each with the tick at which it stops waiting for the world.
    early: tuple[tuple[Called, int], ...] = ()
    pages: tuple[str, ...] = ()
    # Fingerprints of what was said last, so that it is not said again.
    last_snapshot: int = 0
    last_listing: int = 0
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
    # From a death until the respawn: the last baseline, with the place of death as its cell.
    before_death: Baseline | None = None
    sightings: tuple[Sighting, ...] = ()
    arrived: bool = False
    arriving: int = 0  # ticks spent waiting for the land around to load
    # The running step's ticks since its work was last saved.
    unsaved_ticks: int = 0
    # A generator was dropped midway, so packets may be under way and a window open.
    unsettled: bool = False
    jobs: int = 0
    # When a route was last logged, and how many have been found since.
    routes_logged: tuple[int, int] = (-1000, 0)
    # The tick at which the oldest unread ordinary event was raised.
    ordinary_since: int | None = None


def new_state(config: AgentConfig, mind: Mind | None = None, tick: int = 0) -> AgentState:
    return AgentState(config, mind or Mind(), tick=tick)
