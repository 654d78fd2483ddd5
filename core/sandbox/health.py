"""Damage, breath, fire and death."""

import math

from blockwright.core.geometry.cells import cell_of
from blockwright.core.sandbox import bag
from blockwright.core.sandbox.draft import Draft, translated
from blockwright.core.sandbox.spawning import scatter
from blockwright.core.sandbox.state import EMPTY_BAG, FULL_AIR, FULL_HEALTH, Player
from blockwright.core.sandbox.surroundings import touching
from blockwright.core.wire import nbt

UNSTOPPABLE = ("generic_kill", "out_of_world")
_FIERY = ("lava", "in_fire", "on_fire", "hot_floor")
_RULES = {"fall": "fallDamage", "drown": "drowningDamage"} | dict.fromkeys(_FIERY, "fireDamage")
_CONTACT = {
    "lava": ("lava", 4),
    "soul_fire": ("in_fire", 2),
    "soul_campfire": ("in_fire", 2),
    "fire": ("in_fire", 1),
    "campfire": ("in_fire", 1),
    "hot_floor": ("hot_floor", 1),
    "cactus": ("cactus", 1),
    "in_wall": ("in_wall", 1),
}
_BREAKS_FALL = frozenset(("water", "climbing", "cobweb", "powder_snow"))
_SOFT_FLOORS = {"hay_block": 0.2, "honey_block": 0.2, "slime_block": 0.0}
_HURT_TICKS, _DIED = 10, 3


def hurt(draft: Draft, player: Player, amount: float, cause: str) -> bool:
    """Whether it took effect. For half a second after a hit, only a harder one does."""
    tick = draft.level.tick
    shielded = (
        not player.mortal
        or (cause in _RULES and not draft.level.rules[_RULES[cause]])
        or (cause in _FIERY and "fire_resistance" in player.effects)
    )
    if not player.alive or amount <= 0 or (shielded and cause not in UNSTOPPABLE):
        return False
    if tick - player.hurt_at < _HURT_TICKS:
        if amount <= player.last_hurt:
            return False
        amount, player.last_hurt = amount - player.last_hurt, amount
    else:
        player.hurt_at, player.last_hurt = tick, amount
        show_damage(draft, player.id, cause)
    if cause not in UNSTOPPABLE:
        amount *= max(1 - player.effect_level("resistance") / 5, 0)
    player.health = max(player.health - amount, 0.0)
    if not player.alive:
        _die(draft, player, cause)
    return True


def show_damage(draft: Draft, entity: int, cause: str) -> None:
    draft.send_to(
        draft.watching(entity),
        "damage_event",
        entityId=entity,
        sourceTypeId=draft.registry_id("damage_type", cause),
        sourceCauseId=0,
        sourceDirectId=0,
    )


def heal(player: Player, amount: float) -> None:
    if player.alive:
        player.health = min(player.health + amount, FULL_HEALTH)


def _die(draft: Draft, player: Player, cause: str) -> None:
    kind = nbt.parse(dict(draft.game.synced_registries["damage_type"])[cause])["message_id"]
    key = "death.fell.accident.generic" if player.fallen > 5 and cause == "fall" else None
    message = translated(key or f"death.attack.{kind}", player.name)
    draft.send(player, "death_combat_event", playerId=player.id, message=nbt.dump(message))
    if draft.level.rules["showDeathMessages"]:
        draft.announce(message)
    dropped = bag.take_loose(player)
    if not draft.level.rules["keepInventory"]:
        dropped += filter(None, player.slots)
        player.slots, player.experience = EMPTY_BAG, 0
    for stack in dropped:
        scatter(draft, player, stack)
    draft.send_to(
        draft.watching(player.id), "entity_status", entityId=player.id, entityStatus=_DIED
    )
    player.fire, player.dig, player.delayed_dig = 0, None, None


def fall(draft: Draft, player: Player, rise: float) -> None:
    """Follows one accepted move. Landing is the client's word."""
    if not player.fallen and (rise >= 0 or player.on_ground):
        return
    if touching(draft, player) & _BREAKS_FALL or "slow_falling" in player.effects:
        player.fallen = 0.0
    elif player.on_ground:
        x, y, z = player.position
        floor = draft.name(cell_of((x, y - 0.2, z)))
        height = player.fallen / 2 if floor.endswith("_bed") else player.fallen
        excess = height - 3 - player.effect_level("jump_boost")
        hurt(draft, player, math.ceil(excess * _SOFT_FLOORS.get(floor, 1.0)), "fall")
        player.fallen = 0.0
    else:
        player.fallen = 0.0 if rise > 0 else player.fallen - rise


def tick_health(draft: Draft, player: Player) -> None:
    met = touching(draft, player)
    if met or player.fire:
        _suffer(draft, player, met)
    if "underwater" in met and player.mortal:
        if not ("water_breathing" in player.effects or "conduit_power" in player.effects):
            player.air -= 1
        if player.air <= -20:
            player.air = 0
            hurt(draft, player, 2, "drown")
    elif player.air < FULL_AIR:
        player.air = min(player.air + 4, FULL_AIR)
    if player.position[1] < draft.terrain.min_y - 64:
        hurt(draft, player, 4, "out_of_world")
    level = draft.level
    if (
        level.difficulty == "peaceful"
        and level.tick % 20 == 0
        and level.rules["naturalRegeneration"]
    ):
        heal(player, 1)


def _suffer(draft: Draft, player: Player, met: frozenset[str]) -> None:
    if "water" in met or not player.mortal:
        player.fire = 0
    elif "lava" in met:
        player.fire, player.fallen = 300, player.fallen / 2
    elif "fire" in met or "soul_fire" in met:
        player.fire = max(player.fire, 160)
    for block, (cause, amount) in _CONTACT.items():
        if block in met:
            hurt(draft, player, amount, cause)
    if player.fire:
        burns, player.fire = player.fire % 20 == 0 and "lava" not in met, player.fire - 1
        if burns:
            hurt(draft, player, 1, "on_fire")


def show_health(draft: Draft, player: Player) -> None:
    if player.health != player.seen_health:
        player.seen_health = player.health
        draft.send(player, "update_health", health=player.health, food=20, foodSaturation=5.0)
