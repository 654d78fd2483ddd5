"""Commands that move, make, hurt and change entities."""

from typing import Any

from msgspec.structs import replace

from blockwright.core.base.limits import TICKS_PER_SECOND, WORLD_RADIUS
from blockwright.core.geometry.cells import Point, look_at
from blockwright.core.sandbox import effects, health, movement, tracking
from blockwright.core.sandbox.commands import selectors
from blockwright.core.sandbox.commands.call import Call, Target, label, named, title
from blockwright.core.sandbox.commands.reader import LARGEST, Refusal
from blockwright.core.sandbox.commands.stacks import stack_from_data, text_component
from blockwright.core.sandbox.draft import Draft, chunk_of
from blockwright.core.sandbox.registries import EFFECTS
from blockwright.core.sandbox.spawning import spawn, spawn_item
from blockwright.core.sandbox.state import FULL_HEALTH, Entity, Player

_COORDINATE = "0123456789.-~^"
_HIGHEST, _FASTEST = 20_000_000, 10


def _not_found(registry: str) -> str:
    return f"Can't find element '{{}}' of type 'minecraft:{registry}'"


def _inside(point: Point, action: str) -> Point:
    if max(abs(point[0]), abs(point[2])) >= WORLD_RADIUS or abs(point[1]) >= _HIGHEST:
        raise Refusal(f"Invalid position for {action}")
    return point


def _move(draft: Draft, target: Target, point: Point, turn: tuple[float, float] | None) -> None:
    yaw, pitch = turn or (target.yaw, target.pitch)
    yaw, pitch = movement.wrapped(yaw), min(max(pitch, -90.0), 90.0)
    if isinstance(target, Player):
        target.yaw, target.pitch, target.floating = yaw, pitch, False
        movement.teleport(draft, target, point, turn=turn is not None)
        return
    draft.load([chunk_of(point)])
    moved = replace(target, position=point, yaw=yaw, pitch=pitch, resting=target.stack is None)
    draft.entities[target.id] = tracking.show_motion(draft, moved)


def teleport(call: Call) -> str:
    words = call.text[call.begin() :].split(" ")
    to_place = len(words) == 3 and call.next_is(_COORDINATE)
    targets = selectors.own_entity(call) if to_place else selectors.entities(call)
    who, turn, facing = named(targets, "entities"), None, None
    if call.next_is(_COORDINATE) and " " in call.text[call.at :]:
        point = _inside(call.point(), "teleport")
        where = "{:f}, {:f}, {:f}".format(*point)
        if call.literal("facing"):
            facing = call.point()
        elif call.more:
            turn = call.coordinate(call.source.yaw), call.coordinate(call.source.pitch)
    else:
        if call.more:
            destination = selectors.entities(call, single=True)[0]
        else:
            destination, targets = targets[0], selectors.own_entity(call)
            who = named(targets, "entities")
        point, where = destination.position, label(destination)
        turn = destination.yaw, destination.pitch
    call.end()
    for target in targets:
        _move(call.draft, target, point, look_at(point, facing) if facing else turn)
    return f"Teleported {who} to {where}"


def _numbers(data: dict[str, Any], key: str, default: list[float]) -> list[float]:
    given = data.get(key, default)
    listed = given if isinstance(given, list) else [given]
    if len(listed) != len(default) or not all(isinstance(n, int | float) for n in listed):
        raise Refusal(f"{key} needs {len(default)} number(s)")
    return [float(number) for number in listed]


def summon(call: Call) -> str:
    draft = call.draft
    kind = call.known_name(call.game.entities, _not_found("entity_type"))
    call.gap()
    point, data = (
        _inside(call.point() if call.more else call.source.position, "summon"),
        call.compound(),
    )
    call.end()
    if kind in ("player", "fishing_bobber"):
        raise Refusal(f"Can't summon entity of type minecraft:{kind}")
    name = text_component(data["CustomName"]) if "CustomName" in data else None
    tags = tuple(map(str, data["Tags"])) if isinstance(data.get("Tags"), list) else ()
    yaw, pitch = _numbers(data, "Rotation", [0, 0])
    draft.load([chunk_of(point)])
    if kind == "item":
        vx, vy, vz = (v * (abs(v) <= _FASTEST) for v in _numbers(data, "Motion", [0, 0, 0]))
        stack, delay = (
            stack_from_data(call.game, data.get("Item", {})),
            _numbers(data, "PickupDelay", [0]),
        )
        entity = spawn_item(draft, stack, point, (vx, vy, vz), min(int(delay[0]), LARGEST))
    else:
        entity = spawn(draft, kind, point, health=_numbers(data, "Health", [FULL_HEALTH])[0])
    draft.entities[entity.id] = entity = replace(
        entity, custom_name=name, tags=tags, yaw=yaw, pitch=pitch
    )
    return f"Summoned new {label(entity)}"


def _hurt(draft: Draft, target: Target, amount: float, cause: str) -> bool:
    if not isinstance(target, Entity):
        return health.hurt(draft, target, amount, cause)
    if amount >= target.health:
        del draft.entities[target.id]
    else:
        draft.entities[target.id] = target = replace(target, health=target.health - amount)
        health.show_damage(draft, target.id, cause)
        tracking.show_metadata(draft, target)
    return True


def kill(call: Call) -> str:
    targets = selectors.entities(call) if call.more else selectors.own_entity(call)
    call.end()
    for target in targets:
        _hurt(call.draft, target, float("inf"), "generic_kill")
    return f"Killed {named(targets, 'entities')}"


def damage(call: Call) -> str:
    target, amount, cause = selectors.entities(call, single=True)[0], call.number(0.0), "generic"
    if call.more:
        kinds = dict(call.game.synced_registries["damage_type"])
        cause = call.known_name(kinds, _not_found("damage_type"))
    call.end()
    if not _hurt(call.draft, target, amount, cause):
        raise Refusal("Target is invulnerable to the given damage type")
    return f"Applied {amount} damage to {label(target)}"


def _effect_name(call: Call) -> str:
    name = call.known_name(EFFECTS, _not_found("mob_effect"))
    call.gap()
    return name


def effect(call: Call) -> str:
    if call.choice(("give", "clear")) == "clear":
        return _clear_effects(call)
    targets, name = selectors.entities(call), _effect_name(call)
    ticks = None if call.literal("infinite") else call.integer(1, 10**6, 30) * TICKS_PER_SECOND
    amplifier = call.integer(0, 255, 0)
    if call.more:
        call.boolean()
    call.end()
    players = [target for target in targets if isinstance(target, Player)]
    if not sum(effects.give(call.draft, player, name, amplifier, ticks) for player in players):
        raise Refusal(
            "Unable to apply this effect "
            "(target is either immune to effects, or has something stronger)"
        )
    return f"Applied effect {title(name)} to {named(targets, 'targets')}"


def _clear_effects(call: Call) -> str:
    targets = selectors.entities(call) if call.more else selectors.own_entity(call)
    only = _effect_name(call) if call.more else None
    call.end()
    players = [target for target in targets if isinstance(target, Player)]
    found = [
        (player, name) for player in players for name in player.effects if only in (None, name)
    ]
    if not found:
        raise Refusal(
            "Target doesn't have the requested effect"
            if only
            else "Target has no effects to remove"
        )
    for player, name in found:
        effects.remove(call.draft, player, name)
    what = f"effect {title(only)}" if only else "every effect"
    return f"Removed {what} from {named(targets, 'targets')}"


def experience(call: Call) -> str:
    action = call.choice(("add", "set", "query"))
    players = selectors.players(call, single=action == "query")
    amount = 0 if action == "query" else call.integer(0 if action == "set" else -LARGEST)
    unit = call.choice(("points", "levels"), None if action == "query" else "points")
    call.end()
    for player in players:
        level, gathered, needed = effects.level_of(player.experience)
        if action == "query":
            return f"{player.name} has {level if unit == 'levels' else gathered} experience {unit}"
        if unit == "levels":
            level = max(amount + level * (action == "add"), 0)
            start, end = effects.points_for_level(level), effects.points_for_level(level + 1)
            points = start + (end - start) * gathered // needed
        elif action == "set" and amount >= needed:
            raise Refusal(
                "Cannot set experience points above the maximum points "
                "for the player's current level"
            )
        else:
            points = player.experience + amount - gathered * (action == "set")
        player.experience = min(max(points, 0), LARGEST)
        effects.show_experience(call.draft, player)
    verb, preposition = ("Gave", "to") if action == "add" else ("Set", "on")
    return f"{verb} {amount} experience {unit} {preposition} {named(players, 'players')}"
