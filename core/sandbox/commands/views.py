"""Entities and block entities as the NBT that `data get` shows and selectors match."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import Cell
from blockwright.core.sandbox.commands.call import Target
from blockwright.core.sandbox.commands.stacks import stack_data
from blockwright.core.sandbox.draft import Draft, chunk_of
from blockwright.core.sandbox.effects import level_of
from blockwright.core.sandbox.registries import BLOCK_ENTITIES
from blockwright.core.sandbox.state import ARMOUR, HOTBAR, MAIN, MODES, OFF_HAND, Furnace, Player
from blockwright.core.sandbox.windows import container_size, contents
from blockwright.core.wire import nbt
from blockwright.core.wire.nbt import Byte, Float, Short

# The number that each slot of window 0 has in a player's saved data.
_SAVED_SLOTS = {
    **dict(enumerate((*HOTBAR, *MAIN))),
    **dict(enumerate(reversed(ARMOUR), 100)),
    -106: OFF_HAND,
}


def _listed(draft: Draft, stacks: Iterable[tuple[int, Stack | None]]) -> list[dict[str, Any]]:
    return [{"Slot": Byte(i), **stack_data(draft.game, stack)} for i, stack in stacks if stack]


def entity_data(draft: Draft, target: Target) -> dict[str, Any]:
    data = {
        "Pos": list(target.position),
        "Rotation": [Float(target.yaw), Float(target.pitch)],
        "OnGround": Byte(target.on_ground),
        "UUID": nbt.IntArray(UUID(target.uuid).bytes),
        "Health": Float(target.health),
    }
    if isinstance(target, Player):
        return data | _player_data(draft, target)
    data["Motion"] = list(target.velocity)
    if target.tags:
        data["Tags"] = list(target.tags)
    if target.stack:
        data["Item"], data["Health"] = stack_data(draft.game, target.stack), Short(target.health)
        data["Age"] = Short(draft.level.age - target.born)
        data["PickupDelay"] = Short(max(target.pickup_at - draft.level.age, 0))
    return data


def _player_data(draft: Draft, player: Player) -> dict[str, Any]:
    data = {
        "Air": Short(player.air),
        "Fire": Short(player.fire or -20),
        "FallDistance": Float(player.fallen),
        "Dimension": f"minecraft:{draft.level.dimension}",
        "playerGameType": MODES.index(player.mode),
        "foodLevel": 20,
        "foodSaturationLevel": Float(5),
        "XpLevel": level_of(player.experience)[0],
        "XpTotal": player.experience,
        "SelectedItemSlot": player.held,
        "Inventory": _listed(draft, ((i, player.slots[slot]) for i, slot in _SAVED_SLOTS.items())),
    }
    if held := player.slots[player.hand]:
        data["SelectedItem"] = stack_data(draft.game, held)
    if player.effects:
        data["active_effects"] = [
            {
                "id": f"minecraft:{name}",
                "amplifier": Byte(effect.amplifier),
                "duration": -1 if effect.until is None else effect.until - draft.level.age,
            }
            for name, effect in player.effects.items()
        ]
    return data


def block_data(draft: Draft, cell: Cell) -> dict[str, Any] | None:
    name = draft.name(cell)
    entity = draft.terrain.columns[chunk_of(cell)].block_entities.get(cell)
    size = container_size(name)
    if entity is None and not size:
        return None
    data: dict[str, Any] = dict(zip("xyz", cell, strict=True))
    data["id"] = f"minecraft:{BLOCK_ENTITIES[entity[0]] if entity else name}"
    if entity and entity[1]:
        data |= nbt.parse(entity[1])
    if size:
        data["Items"] = _listed(draft, enumerate(contents(draft, cell)))
    if size == len(Furnace().slots):
        furnace = draft.furnaces.get(cell, Furnace())
        data["BurnTime"], data["CookTime"] = Short(furnace.burn_left), Short(furnace.cooked)
        data["CookTimeTotal"] = Short(furnace.cook_total)
    return data
