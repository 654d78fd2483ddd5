"""Everything that the server holds.

A `Server` never changes. Its mappings are dicts that a `Draft` copies before it writes: they keep
their order, which the simulation depends on, and cost a tenth of a pmap on every tick.
"""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Raw, Struct, field

from blockwright.core.game.stacks import Stack
from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Box, Cell, Point, cell_box, distance_to_box
from blockwright.core.physics.collisions import entity_box
from blockwright.core.physics.kernels import CROUCH_HEIGHT, HALF_WIDTH, HEIGHT
from blockwright.core.rules.menus import INVENTORY, Drag
from blockwright.core.sandbox.land.source import Land
from blockwright.core.sandbox.timers import Timers
from blockwright.core.wire.codec import Phase
from blockwright.core.wire.columns import Column
from blockwright.core.world.body import CROUCH_EYE_HEIGHT, EYE_HEIGHT
from blockwright.core.world.terrain import ChunkKey, Terrain

Slots = tuple[Stack | None, ...]

DIFFICULTIES = ("peaceful", "easy", "normal", "hard")
MODES = ("survival", "creative", "adventure", "spectator")
# Slots are numbered as in window 0.
GRID, ARMOUR, MAIN, HOTBAR, OFF_HAND = range(1, 5), range(5, 9), range(9, 36), range(36, 45), 45
EMPTY_BAG: Slots = (None,) * 46
FULL_HEALTH, FULL_AIR = 20.0, 300
STANDING, SWIMMING, CROUCHING = 0, 3, 5
POSE_HEIGHTS = {STANDING: HEIGHT, CROUCHING: CROUCH_HEIGHT, SWIMMING: 2 * HALF_WIDTH}
_POSE_EYES = {STANDING: EYE_HEIGHT, CROUCHING: CROUCH_EYE_HEIGHT, SWIMMING: 0.4}
GAME_RULES: Mapping[str, bool | int] = {
    "announceAdvancements": True,
    "commandModificationBlockLimit": 32768,
    "doDaylightCycle": True,
    "doFireTick": True,
    "doImmediateRespawn": False,
    "doInsomnia": True,
    "doMobLoot": True,
    "doMobSpawning": True,
    "doPatrolSpawning": True,
    "doTileDrops": True,
    "doTraderSpawning": True,
    "doWeatherCycle": True,
    "drowningDamage": True,
    "fallDamage": True,
    "fireDamage": True,
    "keepInventory": False,
    "mobGriefing": True,
    "naturalRegeneration": True,
    "randomTickSpeed": 3,
    "sendCommandFeedback": True,
    "showDeathMessages": True,
    "spawnRadius": 10,
}


class Options(Struct, frozen=True):
    seed: int = 0
    flat: bool = False
    difficulty: str = "normal"
    view_distance: int = 6
    max_players: int = 20
    ops: tuple[str, ...] = ()
    # Boxes, each by two corners, in which only ops may dig, place or use a block.
    protected: tuple[tuple[Cell, Cell], ...] = ()

    def __post_init__(self) -> None:
        if self.difficulty not in DIFFICULTIES:
            raise ValueError(f"The difficulty must be one of: {', '.join(DIFFICULTIES)}.")
        if not 2 <= self.view_distance <= 32:
            raise ValueError("The view distance must be from 2 to 32 chunks.")
        if not -(2**63) <= self.seed < 2**63:
            raise ValueError("The seed must fit in a signed 64-bit number.")


class Opened(Struct, frozen=True):
    connection: int


class Sent(Struct, frozen=True):
    connection: int
    frame: bytes


class Closed(Struct, frozen=True):
    connection: int


Arrival = Opened | Sent | Closed
Delivery = Sent | Closed


class Incident(Struct, frozen=True):
    """A rule that a client broke. The real server keeps quiet about most of these."""

    tick: int
    player: str
    kind: Literal["correction", "violation", "kick"]
    rule: str


class Guest(Struct, frozen=True):
    """A connection that has not reached the play phase."""

    since: int
    phase: Phase = "handshaking"
    # The packet that moves the login on.
    awaited: str = "set_protocol"
    name: str = ""
    view_distance: int = 2


class Effect(Struct, frozen=True):
    amplifier: int
    until: int | None  # the world's age at its end


class Dig(Struct, frozen=True):
    cell: Cell
    since: int


class Window(Struct, frozen=True):
    """An open window, with what its client is believed to show."""

    id: int
    kind: str
    cells: tuple[Cell, ...] = ()
    block: str = ""
    seen: Slots = ()
    seen_cursor: Stack | None = None
    seen_bars: tuple[int, ...] = ()
    state_id: int = 0


class Shown(Struct, frozen=True):
    """How an entity was last described to those who watch it."""

    position: Point
    yaw: int = 0
    pitch: int = 0
    on_ground: bool = False


class Entity(Struct, frozen=True):
    id: int
    uuid: str
    kind: str
    position: Point
    shown: Shown
    born: int
    velocity: Point = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    on_ground: bool = False
    # Nothing moves it until a block nearby changes.
    resting: bool = True
    health: float = FULL_HEALTH
    stack: Stack | None = None
    pickup_at: int = 0
    block: int = 0  # the state of a falling block
    custom_name: bytes | None = None
    tags: tuple[str, ...] = ()


class Furnace(Struct, frozen=True):
    slots: Slots = (None, None, None)
    burn_left: int = 0
    burn_total: int = 0
    cooked: int = 0
    cook_total: int = 0


class Player(Struct):
    """Writable inside a draft. A server holds it as a `FrozenPlayer`."""

    name: str
    uuid: str
    position: Point
    yaw: float = 0.0
    pitch: float = 0.0
    on_ground: bool = False
    slots: Slots = EMPTY_BAG
    held: int = 0
    mode: str = "survival"
    health: float = FULL_HEALTH
    air: int = FULL_AIR
    fire: int = 0
    fallen: float = 0.0
    effects: Mapping[str, Effect] = {}
    experience: int = 0
    corrections: int = 0
    # What was on the cursor or a grid at a restart, with no room in the bag. It drops on joining.
    owed: tuple[Stack, ...] = ()

    # The rest lasts for one connection.
    connection: int = -1
    id: int = 0
    keep_alive_at: int = 0
    keep_alive: int | None = None
    spam: int = 0
    chat_index: int = 0
    sequence: int = -1

    teleport_id: int = 0
    teleported_at: int | None = None
    tick_start: Point = (0.0, 0.0, 0.0)
    moves: int = 0
    floating: bool = False
    floated: int = 0
    sneaking: bool = False
    sprinting: bool = False
    pose: int = STANDING
    # What the body touches, or None when that must be worked out again.
    touching: frozenset[str] | None = None

    hurt_at: int = -20
    last_hurt: float = 0.0
    seen_health: float | None = None

    dig: Dig | None = None
    delayed_dig: Dig | None = None
    editing: Cell | None = None

    cursor: Stack | None = None
    drag: Drag | None = None
    window: Window = Window(0, INVENTORY)
    behind: Window = Window(0, INVENTORY)  # window 0, while another is open
    table: Slots = ()  # the result and the grid of an open crafting table
    windows_opened: int = 0

    view_distance: int = 2
    centre: ChunkKey | None = None
    chunks: frozenset[ChunkKey] = frozenset()
    unsent: tuple[ChunkKey, ...] = ()
    chunk_rate: float = 9.0
    chunk_quota: float = 0.0
    batches: int = 0
    batch_limit: int = 1

    watched: frozenset[int] = frozenset()
    watched_for: tuple[Any, ...] = ()  # the circumstances in which `watched` was worked out
    shown: Shown = Shown((0.0, 0.0, 0.0))
    shown_metadata: tuple[Any, ...] = ()
    shown_gear: Slots = (None,) * 6

    @property
    def hand(self) -> int:
        return HOTBAR[self.held]

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def mortal(self) -> bool:
        return self.mode in ("survival", "adventure")

    @property
    def box(self) -> Box:
        return entity_box(self.position, HALF_WIDTH, POSE_HEIGHTS[self.pose])

    @property
    def eye(self) -> Point:
        x, y, z = self.position
        return x, y + _POSE_EYES[self.pose], z

    def reaches(self, cell: Cell, slack: float = 1.0) -> bool:
        reach = 5.0 if self.mode == "creative" else 4.5
        return distance_to_box(self.eye, cell_box(cell)) < reach + slack

    def effect_level(self, name: str) -> int:
        effect = self.effects.get(name)
        return effect.amplifier + 1 if effect else 0


class FrozenPlayer(Player, frozen=True):  # type: ignore[misc]
    pass


class Level(Struct):
    """The clocks and settings of the world. A server holds it as a `FrozenLevel`."""

    spawn: Cell
    random: int
    difficulty: str
    ops: tuple[str, ...]
    age: int = 0
    day_time: int = 1000
    dimension: str = "overworld"
    weather: str = "clear"
    rules: Mapping[str, bool | int] = field(default_factory=lambda: GAME_RULES)
    last_entity: int = 0
    # Connections keep ticking while `tick freeze` stops the world's age.
    tick: int = 0
    frozen: bool = False
    steps: int = 0


class FrozenLevel(Level, frozen=True):  # type: ignore[misc]
    pass


class Server(Struct, frozen=True):
    game: Game
    options: Options
    land: Land
    terrain: Terrain
    level: FrozenLevel
    players: Mapping[str, FrozenPlayer] = {}
    absent: Mapping[str, FrozenPlayer] = {}
    guests: Mapping[int, Guest] = {}
    entities: Mapping[int, Entity] = {}
    chests: Mapping[Cell, Slots] = {}
    furnaces: Mapping[Cell, Furnace] = {}
    due: Timers = Timers()
    # Columns that differ from the land. They are never unloaded.
    touched: frozenset[ChunkKey] = frozenset()
    # Changed blocks that clients hear of on the next tick.
    unannounced: tuple[Cell, ...] = ()
    incidents: tuple[Incident, ...] = ()
    # A memo that forks share. An entry counts only for the very column that it was made from.
    encoded: dict[ChunkKey, tuple[Column, bytes]] = {}
    # Stored columns, as blocks and biomes. One is read, and becomes touched, when it is first
    # needed, so a restart does not slow down as the world grows.
    shelved: Mapping[ChunkKey, tuple[Raw, Raw]] = {}

    def __repr__(self) -> str:
        return f"Server(tick={self.level.tick}, players={list(self.players)})"
