"""The records of one game version. Names carry no `minecraft:` prefix."""

from typing import Any, Literal

from msgspec import Struct


class Block(Struct, frozen=True, array_like=True):
    name: str
    first_state: int
    last_state: int
    default_state: int
    # Each property with its values; the last property varies fastest between states.
    properties: tuple[tuple[str, tuple[str, ...]], ...] = ()
    hardness: float = -1.0  # negative: unbreakable
    resistance: float = 0.0
    needs_tool: bool = False  # drops nothing unless dug with the right tool


class Item(Struct, frozen=True, array_like=True):
    name: str
    id: int
    stack_size: int
    durability: int = 0


class EntityKind(Struct, frozen=True, array_like=True):
    name: str
    id: int
    width: float
    height: float
    category: str
    metadata: tuple[str, ...]


class Catalog(Struct, frozen=True):
    version: str
    protocol: int
    blocks: tuple[Block, ...]
    items: tuple[Item, ...]
    entities: tuple[EntityKind, ...]
    # Other registries whose ids the version fixes, such as "menu": names in id order.
    registries: dict[str, tuple[str, ...]]


class Recipe(Struct, frozen=True, array_like=True):
    result: str
    count: int
    width: int  # 0: shapeless
    # Row by row. Each cell lists the items that it accepts, the commonest first; () is empty.
    cells: tuple[tuple[str, ...], ...]


class Cooking(Struct, frozen=True, array_like=True):
    result: str
    ticks: int


class Drop(Struct, frozen=True, omit_defaults=True):
    """One thing that a broken block may leave."""

    item: str  # "": nothing
    low: int = 1  # a count below 1 is nothing
    high: int = 1
    # By level of Fortune; the last also serves every higher level.
    chances: tuple[float, ...] = (1.0,)
    # Any one of "silk_touch", "shears" and "pickaxe"; empty if any tool will do.
    needs: tuple[str, ...] = ()
    state: dict[str, str] = {}
    # Properties that give the count in place of `low` and `high`: numbers add up, and true is 1.
    counted: tuple[str, ...] = ()
    # How Fortune raises the count, and the most that it can reach.
    bonus: Literal["", "multiply", "add", "add_double", "crop"] = ""
    most: int = 64


Loot = tuple[tuple[Drop, ...], ...]
"""A block's pools. Each pool yields its first drop whose conditions hold and whose chance hits."""

Description = dict[str, Any]
"""A version's protocol description, in the ProtoDef dialect of minecraft-data."""

SyncedRegistries = dict[str, tuple[tuple[str, bytes], ...]]
"""What a vanilla server sends during configuration: each entry's name and NBT, in id order."""
