"""Places as a model writes them."""

from blockwright.core.geometry.cells import Cell

Coordinate = int | str  # "~" and "~-3" count from the feet
Anchor = tuple[Coordinate, ...] | str  # x y z, x z, or the name of a mark


def is_relative(anchor: Anchor) -> bool:
    return not isinstance(anchor, str) and any(isinstance(part, str) for part in anchor)


def absolute(anchor: tuple[Coordinate, ...], feet: Cell) -> tuple[int, ...]:
    origin = feet if len(anchor) == 3 else feet[::2]
    return tuple(
        base + int(part[1:] or 0) if isinstance(part, str) else part
        for part, base in zip(anchor, origin, strict=True)
    )
