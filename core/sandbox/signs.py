"""The text of signs, as their block entities carry it."""

from collections.abc import Sequence
from typing import Any

from msgspec import json

from blockwright.core.geometry.cells import Cell, Point, centre, look_at
from blockwright.core.rules.facings import HORIZONTAL
from blockwright.core.wire import nbt

SIDES = ("front_text", "back_text")
_SIDE = {"messages": ['""'] * 4, "color": "black", "has_glowing_text": nbt.Byte(0)}
BLANK = nbt.dump({**dict.fromkeys(SIDES, _SIDE), "is_waxed": nbt.Byte(0)})


def merged(data: bytes | None, given: dict[str, Any]) -> bytes:
    """Raises ValueError if a side does not have four lines."""
    sign = nbt.parse(data or BLANK)
    for side in SIDES:
        text = given.get(side, {})
        sign[side] = sign.get(side, _SIDE) | (
            text if isinstance(text, dict) else {"messages": text}
        )
        lines = sign[side]["messages"]
        if not isinstance(lines, list) or [type(line) for line in lines] != [str] * 4:
            raise ValueError(f"{side} needs messages, a list of four strings")
    return nbt.dump(sign | {"is_waxed": given.get("is_waxed", sign.get("is_waxed", nbt.Byte(0)))})


def written(data: bytes | None, front: bool, lines: Sequence[str]) -> bytes:
    messages = [json.encode(line).decode() for line in lines]
    return merged(data, {SIDES[not front]: {"messages": messages}})


def faces(properties: dict[str, str], cell: Cell, point: Point) -> bool:
    """Whether the front of a sign with these block properties is towards `point`."""
    facing = properties.get("facing")
    yaw = HORIZONTAL.index(facing) * 90 if facing else int(properties["rotation"]) * 22.5
    return abs((look_at(centre(cell), point)[0] - yaw + 180) % 360 - 180) <= 90


def is_waxed(data: bytes | None) -> bool:
    return bool(nbt.parse(data or BLANK).get("is_waxed"))
