"""The records of one game version. Names carry no `minecraft:` prefix."""

from typing import Any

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


Description = dict[str, Any]
"""A version's protocol description, in the ProtoDef dialect of minecraft-data."""

SyncedRegistries = dict[str, tuple[tuple[str, bytes], ...]]
"""What a vanilla server sends during configuration: each entry's name and NBT, in id order."""
