"""Tells each client of the entities in its view."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from blockwright.core.geometry.cells import Point
from blockwright.core.sandbox.draft import Draft, chunk_of
from blockwright.core.sandbox.state import ARMOUR, OFF_HAND, Entity, Player, Shown, Slots
from blockwright.core.wire.codec import Fields

_ITEM_RANGE, _OTHER_RANGE = 96, 160
_PLAYER_METADATA = (
    ("shared_flags", "byte"),
    ("air_supply", "int"),
    ("pose", "pose"),
    ("health", "float"),
)


def _angle(degrees: float) -> int:
    return (int(degrees * 256 // 360) + 128) % 256 - 128


def _velocity(velocity: Point) -> Fields:
    return {a: int(min(max(v, -3.9), 3.9) * 8000) for a, v in zip("xyz", velocity, strict=True)}


def _xyz(point: Point) -> Fields:
    return dict(zip("xyz", point, strict=True))


def _now(entity: Entity | Player) -> Shown:
    return Shown(entity.position, _angle(entity.yaw), _angle(entity.pitch), entity.on_ground)


def _send_metadata(
    draft: Draft, to: list[Player], entity: int, kind: str, values: Iterable[tuple[str, str, Any]]
) -> None:
    keys = draft.game.entities[kind].metadata
    if entries := [
        {"key": keys.index(k), "type": t, "value": v} for k, t, v in values if k in keys
    ]:
        draft.send_to(to, "entity_metadata", entityId=entity, metadata=entries)


def show_metadata(draft: Draft, entity: Entity, to: list[Player] | None = None) -> None:
    values: list[tuple[str, str, Any]] = [("health", "float", entity.health)]
    if entity.stack:
        values.append(("item", "item_stack", entity.stack))
    if entity.custom_name:
        values.append(("custom_name", "optional_component", entity.custom_name))
    _send_metadata(draft, to or draft.watching(entity.id), entity.id, entity.kind, values)


def _send_move(draft: Draft, to: list[Player], entity: int, was: Shown, now: Shown) -> None:
    pairs = zip(now.position, was.position, strict=True)
    steps = [round(new * 4096) - round(old * 4096) for new, old in pairs]
    delta = dict(zip(("dX", "dY", "dZ"), steps, strict=True))
    common = {"entityId": entity, "yaw": now.yaw, "pitch": now.pitch, "onGround": now.on_ground}
    turned = (now.yaw, now.pitch) != (was.yaw, was.pitch)
    if now.on_ground != was.on_ground or max(map(abs, steps)) > 32767:
        draft.send_to(to, "entity_teleport", **common, **_xyz(now.position))
    elif any(steps):
        draft.send_to(to, "entity_move_look" if turned else "rel_entity_move", **common, **delta)
    elif turned:
        draft.send_to(to, "entity_look", **common)
    if now.yaw != was.yaw:
        draft.send_to(to, "entity_head_rotation", entityId=entity, headYaw=now.yaw)


def show_motion(draft: Draft, entity: Entity) -> Entity:
    watchers, now = draft.watching(entity.id), _now(entity)
    _send_move(draft, watchers, entity.id, entity.shown, now)
    velocity = _velocity(entity.velocity)
    draft.send_to(watchers, "entity_velocity", entityId=entity.id, velocity=velocity)
    return replace(entity, shown=now)


def _player_metadata(player: Player) -> tuple[Any, ...]:
    bits = (player.fire > 0) | player.sneaking << 1 | player.sprinting << 3
    return bits, player.air, player.pose, player.health


def _send_player_metadata(
    draft: Draft, to: list[Player], player: Player, was: tuple[Any, ...]
) -> None:
    values = zip(_PLAYER_METADATA, _player_metadata(player), strict=True)
    changed = [(*key, now) for i, (key, now) in enumerate(values) if was[i : i + 1] != (now,)]
    _send_metadata(draft, to, player.id, "player", changed)


def _gear(player: Player) -> Slots:
    return tuple(player.slots[slot] for slot in (player.hand, OFF_HAND, *reversed(ARMOUR)))


def _send_gear(draft: Draft, to: list[Player], player: Player, was: Slots) -> None:
    if changed := [{"slot": i, "item": s} for i, s in enumerate(_gear(player)) if s != was[i]]:
        draft.send_to(to, "entity_equipment", entityId=player.id, equipments=changed)


def show_player(draft: Draft, player: Player) -> None:
    metadata = _player_metadata(player)
    if metadata != player.shown_metadata:
        _send_player_metadata(draft, draft.watching(player.id), player, player.shown_metadata)
        player.shown_metadata = metadata
    if len(draft.players) > 1:
        others = [other for other in draft.players.values() if player.id in other.watched]
        _send_gear(draft, others, player, player.shown_gear)
        now = _now(player)
        _send_move(draft, others, player.id, player.shown, now)
        player.shown, player.shown_gear = now, _gear(player)


def update_watched(draft: Draft, viewer: Player) -> None:
    x, _, z = viewer.position
    # Entities that drift across the edge of the view are noticed within half a second.
    counts = draft.level.last_entity, len(draft.entities), len(draft.players)
    circumstances = *counts, draft.level.tick // 10, viewer.chunks, x // 4, z // 4
    if circumstances == viewer.watched_for and len(draft.players) == 1:
        return
    viewer.watched_for = circumstances
    view = viewer.view_distance * 16

    def in_view(position: Point, reach: int) -> bool:
        near = (position[0] - x) ** 2 + (position[2] - z) ** 2 <= min(reach, view) ** 2
        return near and chunk_of(position) in viewer.chunks

    visible: dict[int, Entity | Player] = {
        entity.id: entity
        for entity in draft.entities.values()
        if in_view(entity.position, _ITEM_RANGE if entity.stack else _OTHER_RANGE)
    }
    for other in draft.players.values():
        seen = other is not viewer and other.alive and other.mode != "spectator"
        if seen and in_view(other.position, view):
            visible[other.id] = other
    if visible.keys() == viewer.watched:
        return
    if gone := viewer.watched.difference(visible):
        draft.send(viewer, "entity_destroy", entityIds=sorted(gone))
    for key, entity in visible.items():
        if key not in viewer.watched:
            _introduce(draft, viewer, entity)
    viewer.watched = frozenset(visible)


def _introduce(draft: Draft, viewer: Player, entity: Entity | Player) -> None:
    kind, data, velocity = "player", 0, (0.0, 0.0, 0.0)
    if isinstance(entity, Entity):
        kind, data, velocity = entity.kind, entity.block, entity.velocity
    draft.send(viewer, "bundle_delimiter")
    draft.send(
        viewer,
        "spawn_entity",
        entityId=entity.id,
        objectUUID=entity.uuid,
        type=draft.game.entities[kind].id,
        **_xyz(entity.shown.position),
        pitch=_angle(entity.pitch),
        yaw=_angle(entity.yaw),
        headPitch=_angle(entity.yaw),
        objectData=data,
        velocity=_velocity(velocity),
    )
    if isinstance(entity, Entity):
        show_metadata(draft, entity, [viewer])
    else:
        _send_player_metadata(draft, [viewer], entity, ())
        _send_gear(draft, [viewer], entity, (None,) * 6)
    draft.send(viewer, "bundle_delimiter")
