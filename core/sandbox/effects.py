"""Status effects and experience."""

from blockwright.core.physics.motion import WALK_SPEED
from blockwright.core.sandbox import health
from blockwright.core.sandbox.draft import Draft
from blockwright.core.sandbox.registries import EFFECTS
from blockwright.core.sandbox.state import Effect, Player

_PARTICLES_AND_ICON, _MULTIPLY_TOTAL = 0b110, 2
# The id of each speed modifier, and its size for one level.
_SPEEDS = {
    "speed": ("91aeaa56-376b-4498-935b-2f7f68070635", 0.2),
    "slowness": ("7107de5e-7ce8-4030-940e-514c1f160890", -0.15),
}
_PERIODS = {"regeneration": 50, "poison": 25, "wither": 40}


def give(draft: Draft, player: Player, name: str, amplifier: int, ticks: int | None) -> bool:
    """False if the player has it already, and no weaker or shorter."""
    if name == "instant_health":
        health.heal(player, 4 << amplifier)
    elif name == "instant_damage":
        health.hurt(draft, player, 6 << amplifier, "magic")
    else:
        new = Effect(amplifier, None if ticks is None else draft.level.age + ticks)
        old = player.effects.get(name)
        if old and _strength(old) >= _strength(new):
            return False
        player.effects = {**player.effects, name: new}
        show(draft, player, name)
    return True


def _strength(effect: Effect) -> tuple[int, bool, int]:
    return effect.amplifier, effect.until is None, effect.until or 0


def remove(draft: Draft, player: Player, name: str) -> None:
    player.effects = {key: effect for key, effect in player.effects.items() if key != name}
    show(draft, player, name)


def show(draft: Draft, player: Player, name: str) -> None:
    which = {"entityId": player.id, "effectId": EFFECTS.index(name)}
    if effect := player.effects.get(name):
        ticks = -1 if effect.until is None else effect.until - draft.level.age
        details = {"amplifier": effect.amplifier, "duration": ticks, "flags": _PARTICLES_AND_ICON}
        draft.send(player, "entity_effect", **which, **details)
    else:
        draft.send(player, "remove_entity_effect", **which)
    if name in _SPEEDS:
        modifiers = [
            {"uuid": uuid, "amount": step * player.effect_level(key), "operation": _MULTIPLY_TOTAL}
            for key, (uuid, step) in _SPEEDS.items()
            if key in player.effects
        ]
        speed = {"key": "generic.movement_speed", "value": WALK_SPEED, "modifiers": modifiers}
        draft.send(player, "entity_update_attributes", entityId=player.id, properties=[speed])


def tick_effects(draft: Draft, player: Player) -> None:
    age = draft.level.age
    for name, effect in player.effects.items():
        if effect.until is not None and age >= effect.until:
            remove(draft, player, name)
        elif name in _PERIODS and age % max(_PERIODS[name] >> effect.amplifier, 1) == 0:
            if name == "regeneration":
                health.heal(player, 1)
            elif name == "wither" or player.health > 1:
                health.hurt(draft, player, 1, "wither" if name == "wither" else "magic")


def points_for_level(level: int) -> int:
    if level <= 16:
        return level**2 + 6 * level
    if level <= 31:
        return (5 * level**2 - 81 * level + 720) // 2
    return (9 * level**2 - 325 * level + 4440) // 2


def level_of(points: int) -> tuple[int, int, int]:
    """The level, the points gathered towards the next, and the points that the next takes."""
    level = 0
    while points_for_level(level + 1) <= points:
        level += 1
    start = points_for_level(level)
    return level, points - start, points_for_level(level + 1) - start


def show_experience(draft: Draft, player: Player) -> None:
    level, gathered, needed = level_of(player.experience)
    bar, total = gathered / needed, player.experience
    draft.send(player, "experience", experienceBar=bar, level=level, totalExperience=total)
