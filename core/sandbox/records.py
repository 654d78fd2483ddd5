"""The stored form of a sandbox. Blocks, items, biomes and enchantments go by name.

Tags and field names are the storage format. Add fields with defaults; never rename one. A change
that an older release would misread needs a new VERSION.
"""

from msgspec import Raw, Struct

from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import Cell, Point
from blockwright.core.sandbox.state import Options

VERSION = 1
SavedSlots = dict[int, Stack]


class _Record(Struct, frozen=True, tag_field="is", omit_defaults=True):
    pass


class Began(_Record, frozen=True, tag="began"):
    """Starts a whole world. `generator` is None when the land came from outside."""

    options: Options
    game_version: str
    generator: int | None
    min_y: int
    height: int


class Clock(_Record, frozen=True, tag="clock"):
    age: int
    day_time: int
    random: int
    last_entity: int


class Settings(_Record, frozen=True, tag="settings"):
    spawn: Cell
    dimension: str
    difficulty: str
    ops: tuple[str, ...]
    weather: str
    rules: dict[str, bool | int]


class SavedSection(Struct, frozen=True):
    names: tuple[str, ...]
    # Deflated little-endian 16-bit indexes into `names`; empty when there is one name.
    indexes: bytes


class WholeColumn(_Record, frozen=True, tag="column"):
    x: int
    z: int
    # Each is a list of SavedSection, left encoded until the column is loaded.
    sections: Raw
    biomes: Raw


class Blocks(_Record, frozen=True, tag="blocks"):
    name: str
    cells: tuple[Cell, ...]


class BlockData(_Record, frozen=True, tag="block_data"):
    cell: Cell
    kind: str | None = None  # None removes it
    nbt: bytes | None = None


class Chest(_Record, frozen=True, tag="chest"):
    cell: Cell
    slots: SavedSlots | None  # None removes it


class Oven(_Record, frozen=True, tag="furnace"):
    cell: Cell
    slots: SavedSlots | None  # None removes it
    burn_left: int = 0
    burn_total: int = 0
    cooked: int = 0
    cook_total: int = 0


class Due(_Record, frozen=True, tag="due"):
    cell: Cell
    age: int | None  # None removes it


class Pose(_Record, frozen=True, tag="pose"):
    name: str
    position: Point
    yaw: float
    pitch: float
    on_ground: bool
    fallen: float


class Condition(_Record, frozen=True, tag="condition"):
    name: str
    mode: str
    health: float
    air: int
    fire: int
    experience: int
    corrections: int
    effects: dict[str, tuple[int, int | None]]


class Bag(_Record, frozen=True, tag="bag"):
    name: str
    held: int
    slots: SavedSlots
    owed: tuple[Stack, ...] = ()


class Thing(_Record, frozen=True, tag="entity"):
    id: int
    uuid: str
    kind: str
    position: Point
    born: int
    velocity: Point
    yaw: float
    pitch: float
    on_ground: bool
    resting: bool
    health: float
    pickup_at: int
    custom_name: bytes | None
    tags: tuple[str, ...]
    stack: Stack | None = None
    block: str | None = None


class Gone(_Record, frozen=True, tag="entity_gone"):
    id: int


Record = (
    Began
    | Clock
    | Settings
    | WholeColumn
    | Blocks
    | BlockData
    | Chest
    | Oven
    | Due
    | Pose
    | Condition
    | Bag
    | Thing
    | Gone
)
