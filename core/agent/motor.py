"""Turns one tick's act into packets, and moves the body by the game's physics."""

import math

from msgspec import Struct
from msgspec.structs import replace

from blockwright.core.game.tables import Game
from blockwright.core.geometry.cells import Cell, Point, cell_of
from blockwright.core.physics.motion import WALK_SPEED, Controls, advance
from blockwright.core.skills.hands import DIG_ABORT, DIG_FINISH, DIG_START
from blockwright.core.skills.skill import Act, Pace
from blockwright.core.skills.talking import HEAT_PER_LINE
from blockwright.core.wire.codec import Packet, codec
from blockwright.core.world.body import Body
from blockwright.core.world.snapshot import World

_STILL, _TREADING = Controls(), Controls(jump=True)
_SMALLEST_MOVE = 2e-4
_REMINDER_TICKS = 20
_JUMP_BOOST = 7
_DROP_TICKS = 20


class Motor(Struct, frozen=True):
    """What the server was last told."""

    position: Point = (0.0, 0.0, 0.0)
    look: tuple[float, float] = (0.0, 0.0)
    on_ground: bool = False
    position_tick: int = 0
    sprinting: bool = False
    sneaking: bool = False
    digging: Cell | None = None
    # The last dig that was finished: its cell, the block's state, and the tick.
    dug: tuple[Cell, int, int] | None = None
    pace: Pace = Pace()


def _sent(
    world: World, motor: Motor, packet: Packet, tick: int, now: int
) -> tuple[World, Motor, Packet]:
    """Fills in what only the sender knows, and applies what the server does not echo."""
    name, fields = packet
    pace = motor.pace
    if "sequence" in fields:
        pace = replace(pace, sequence=pace.sequence + 1)
        fields = fields | {"sequence": pace.sequence}
    if name == "block_dig":
        cell, status = fields["location"], fields["status"]
        dug = (cell, world.terrain.state(cell), tick) if status == DIG_FINISH else None
        motor = replace(motor, digging=cell if status == DIG_START else None, dug=dug)
    elif name == "held_item_slot":
        world = replace(world, bag=replace(world.bag, held=fields["slotId"]))
    elif name == "close_window":
        world = replace(world, window=None, bag=replace(world.bag, cursor=None))
    elif name == "client_command" and fields["actionId"] == "request_stats":
        pace = replace(pace, barriers=pace.barriers + 1)
    elif name in ("chat_message", "chat_command"):
        pace = replace(pace, chat_cool_at=max(pace.chat_cool_at, tick) + HEAT_PER_LINE)
        fields = fields | {"timestamp": now}
    return world, replace(motor, pace=pace), (name, fields)


def with_dig_shown(world: World, motor: Motor, packets: list[Packet], tick: int) -> World:
    """Some servers never tell the digger that the block is gone. Its drop appearing there does."""
    if motor.dug is None or tick - motor.dug[2] > _DROP_TICKS:
        return world
    (cell, state, _), terrain = motor.dug, world.terrain
    for name, fields in packets:
        if name == "spawn_entity" and terrain.state(cell) == state:
            entity = world.entities.get(fields["entityId"])
            there = cell_of((fields["x"], fields["y"], fields["z"])) == cell
            if there and entity and entity.kind == "item":
                return replace(world, terrain=terrain.with_blocks([(cell, terrain.air)]))
    return world


def require_performable(game: Game, act: Act) -> None:
    """Raises for keys that are not numbers or a packet that cannot be sent, before either acts."""
    if keys := act.controls:
        total = keys.forward + keys.left + (keys.yaw or 0) + (keys.pitch or 0)
        if not math.isfinite(total):
            raise ValueError(f"{keys} holds a value that is not a finite number")
    for name, fields in act.packets:
        codec(game, "play", "toServer").encode(name, fields | {"sequence": 0, "timestamp": 0})


def letting_go(motor: Motor) -> tuple[Packet, ...]:
    if motor.digging is None:
        return ()
    return (
        ("block_dig", {"status": DIG_ABORT, "location": motor.digging, "face": 0, "sequence": 0}),
    )


def _report(motor: Motor, body: Body, tick: int, packets: list[Packet]) -> Motor:
    (x, y, z), (ox, oy, oz) = body.position, motor.position
    moved = (x - ox) ** 2 + (y - oy) ** 2 + (z - oz) ** 2 > _SMALLEST_MOVE**2
    moved = moved or tick - motor.position_tick >= _REMINDER_TICKS
    look, on_ground = (body.yaw, body.pitch), body.on_ground
    turned = look != motor.look
    if not (moved or turned or on_ground != motor.on_ground):
        return motor
    name = ("flying", "look", "position", "position_look")[2 * moved + turned]
    packets.append(
        (name, {"x": x, "y": y, "z": z, "yaw": look[0], "pitch": look[1], "onGround": on_ground})
    )
    if moved:
        return replace(
            motor, position=body.position, position_tick=tick, look=look, on_ground=on_ground
        )
    return replace(motor, look=look, on_ground=on_ground)


def perform(
    game: Game, world: World, motor: Motor, act: Act, tick: int, now: int
) -> tuple[World, Motor, list[Packet]]:
    """As in the game's client, what the hands do is sent before the move."""
    packets = []
    for packet in act.packets:
        world, motor, packet = _sent(world, motor, packet, tick, now)
        packets.append(packet)
    controls = act.controls or (_TREADING if world.body.in_water else _STILL)
    if (controls.sprint, controls.sneak) != (motor.sprinting, motor.sneaking):
        for doing, wanted, told in (
            ("sprinting", controls.sprint, motor.sprinting),
            ("sneaking", controls.sneak, motor.sneaking),
        ):
            if wanted != told:
                action = f"{'start' if wanted else 'stop'}_{doing}"
                packets.append(
                    (
                        "entity_action",
                        {"entityId": world.entity_id, "actionId": action, "jumpBoost": 0},
                    )
                )
        motor = replace(motor, sprinting=controls.sprint, sneaking=controls.sneak)
    terrain = world.terrain.with_blocks([act.assume]) if act.assume else world.terrain
    speed = WALK_SPEED if world.walk_speed is None else world.walk_speed
    body = advance(
        game, terrain, world.body, controls, speed, 0.1 * world.effects.get(_JUMP_BOOST, 0)
    )
    return replace(world, body=body), _report(motor, body, tick, packets), packets
