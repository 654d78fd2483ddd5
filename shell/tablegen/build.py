"""Every table of one game version, as the arrays that `Game` is built from."""

from typing import Any

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from blockwright.shell.tablegen import furnaces, tags
from blockwright.shell.tablegen.block_items import placed_blocks
from blockwright.shell.tablegen.catalog import catalog, translations
from blockwright.shell.tablegen.loot import loot
from blockwright.shell.tablegen.protocol import description, synced_registries
from blockwright.shell.tablegen.recipes import recipes
from blockwright.shell.tablegen.source import Source
from blockwright.shell.tablegen.states import state_arrays


def build(source: Source) -> dict[str, NDArray[Any]]:
    records = catalog(source)
    blocks = [block.name for block in records.blocks]
    items = [item.name for item in records.items]
    item_tags, placed = tags.item_tags(items), placed_blocks(items, blocks)
    packed = {
        "catalog": records,
        "description": description(source),
        "synced_registries": synced_registries(source),
        "translations": translations(source),
        "block_tags": tags.block_tags(source, blocks),
        "item_tags": item_tags,
        "recipes": recipes(source, items, item_tags),
        "cooking": furnaces.cooking(items, item_tags),
        "fuels": furnaces.fuels(items, item_tags),
        "placed_blocks": placed,
        "loot": loot(blocks, placed),
    }
    blobs = {name: np.frombuffer(msgpack.encode(value), np.uint8) for name, value in packed.items()}
    return state_arrays(source, records.blocks) | blobs
