"""Which item places which block. minecraft-data only implies it, where the two share a name."""

import re
from collections.abc import Sequence

_NAMED_OTHERWISE = {
    "redstone": "redstone_wire",
    "string": "tripwire",
    "wheat_seeds": "wheat",
    "carrot": "carrots",
    "potato": "potatoes",
    "beetroot_seeds": "beetroots",
    "melon_seeds": "melon_stem",
    "pumpkin_seeds": "pumpkin_stem",
    "torchflower_seeds": "torchflower_crop",
    "pitcher_pod": "pitcher_crop",
    "cocoa_beans": "cocoa",
    "sweet_berries": "sweet_berry_bush",
    "glow_berries": "cave_vines",
    "powder_snow_bucket": "powder_snow",
}
_WALL_FORM = re.compile(r"wall_(?=torch|sign|hanging_sign|skull|head|banner|fan)")


def placed_blocks(items: Sequence[str], blocks: Sequence[str]) -> dict[str, list[str]]:
    shared = set(items) - {"air", "wheat"}
    placed = {block: [block] for block in blocks if block in shared}
    for block in blocks:
        if _WALL_FORM.search(block):
            placed[_WALL_FORM.sub("", block)].append(block)
    return placed | {item: [block] for item, block in _NAMED_OTHERWISE.items()}
