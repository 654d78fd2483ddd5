"""Item stacks."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace


class Stack(Struct, frozen=True, omit_defaults=True):
    """Some of one item. An empty slot is None, never a stack of zero."""

    name: str
    count: int = 1
    # Where this stack differs from its item's defaults, as the codec reads each component.
    components: dict[str, Any] = {}
    removed: tuple[str, ...] = ()

    @property
    def damage(self) -> int:
        return int(self.components.get("damage", 0))

    def resized(self, count: int) -> "Stack | None":
        return replace(self, count=count) if count > 0 else None

    def stacks_with(self, other: "Stack") -> bool:
        return (self.name, self.components, self.removed) == (
            other.name,
            other.components,
            other.removed,
        )
