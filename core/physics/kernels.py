"""Collisions and one tick of a player's movement, by vanilla's arithmetic.

Where the game computes in 32-bit floats, so does this: the rounding shows in the positions that
a server checks. `world` is (states, origin x, y, z, flags, shapes, shape starts, boxes).
"""

import math
from typing import Any

import numpy as np

from blockwright.core.game.flags import CLIMBABLE, COLLIDES, LAVA, UNLOADED, WATER
from blockwright.core.game.kernel import inner_kernel, lean_kernel
from blockwright.core.geometry.cells import Box, Point
from blockwright.core.world.body import CLIMBING, HIT_WALL, IN_LAVA, IN_WATER, ON_GROUND

F, D = np.float32, np.float64
HALF_WIDTH = float(F(0.6) / F(2))
HEIGHT = float(F(1.8))
CROUCH_HEIGHT = 1.5
STEP_HEIGHT = float(F(0.6))
GRAVITY = 0.08
TOUCH = 1e-7
JUMP, SNEAK, SPRINT = 1, 2, 4
NOWHERE: Box = (math.inf, 0.0, 0.0, math.inf, 0.0, 0.0)
# numba compiles a function anew for each `int` constant that it is passed, but not for these.
X, Y, Z, START, WATERY, MOLTEN = np.array([0, 1, 2, 0, WATER, LAVA], np.int64)
Solids = Any
Moved = tuple[float, float, float, float, float, float, int, int]


@inner_kernel
def _state(world: Solids, x: int, y: int, z: int) -> int:
    states = world[0]
    x, y, z = x - world[1], y - world[2], z - world[3]
    if 0 <= y < states.shape[0] and 0 <= z < states.shape[1] and 0 <= x < states.shape[2]:
        return int(states[y, z, x])
    return UNLOADED


@inner_kernel
def _moved(box: Box, dx: float, dy: float, dz: float) -> Box:
    return box[0] + dx, box[1] + dy, box[2] + dz, box[3] + dx, box[4] + dy, box[5] + dz


@inner_kernel
def _meets(a: Box, b: Box, axis: int) -> bool:
    return a[axis] + TOUCH < b[axis + 3] and b[axis] + TOUCH < a[axis + 3]


@inner_kernel
def _next_solid(world: Solids, box: Box, cursor: int) -> tuple[int, Box]:
    """Walks the collision boxes of the cells that `box` touches, and of fences rising from below.

    Begin at START and pass back the cursor that is returned, until that is 0.
    """
    _, _, _, _, _, shape_of, shape_start, boxes = world
    x0, y0, z0 = (
        math.floor(box[0] - TOUCH),
        math.floor(box[1] - TOUCH) - 1,
        math.floor(box[2] - TOUCH),
    )
    xs, zs = math.floor(box[3] + TOUCH) + 1 - x0, math.floor(box[5] + TOUCH) + 1 - z0
    cell, part, cells = cursor >> 8, cursor & 255, xs * zs * (math.floor(box[4] + TOUCH) + 1 - y0)
    while cell < cells:
        x, y, z = x0 + cell % xs, y0 + cell // (xs * zs), z0 + cell // xs % zs
        state = _state(world, x, y, z)
        i = shape_start[shape_of[state]] + part
        if i < shape_start[shape_of[state] + 1]:
            own = boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3], boxes[i, 4], boxes[i, 5]
            return (cell << 8) + part + 1, _moved(own, float(x), float(y), float(z))
        cell, part = cell + 1, 0
    return 0, box


@inner_kernel
def _overlaps(a: Box, b: Box) -> bool:
    return _meets(a, b, X) and _meets(a, b, Y) and _meets(a, b, Z)


@lean_kernel
def obstructed(world: Solids, box: Box, excused: Box) -> bool:
    """Whether `box` overlaps a shape that `excused` does not."""
    cursor, solid = _next_solid(world, box, START)
    while cursor and (not _overlaps(box, solid) or _overlaps(excused, solid)):
        cursor, solid = _next_solid(world, box, cursor)
    return cursor != 0


@inner_kernel
def _clip(solids: tuple[Solids, Box], box: Box, axis: int, distance: float) -> float:
    world, region = solids
    cursor, solid = _next_solid(world, region, START)
    while cursor:
        if abs(distance) < TOUCH:
            return 0.0
        if _meets(box, solid, (axis + 1) % 3) and _meets(box, solid, (axis + 2) % 3):
            if distance > 0 and solid[axis] - box[axis + 3] >= -TOUCH:
                distance = min(distance, solid[axis] - box[axis + 3])
            elif distance < 0 and solid[axis + 3] - box[axis] <= TOUCH:
                distance = max(distance, solid[axis + 3] - box[axis])
        cursor, solid = _next_solid(world, region, cursor)
    return distance


@inner_kernel
def _slide(solids: tuple[Solids, Box], box: Box, dx: float, dy: float, dz: float) -> Point:
    dy = _clip(solids, box, Y, dy)
    if abs(dx) < abs(dz):
        dz = _clip(solids, _moved(box, 0.0, dy, 0.0), Z, dz)
        dx = _clip(solids, _moved(box, 0.0, dy, dz), X, dx)
    else:
        dx = _clip(solids, _moved(box, 0.0, dy, 0.0), X, dx)
        dz = _clip(solids, _moved(box, dx, dy, 0.0), Z, dz)
    return dx, dy, dz


@inner_kernel
def _stretched(box: Box, dx: float, dy: float, dz: float) -> Box:
    x0, y0, z0 = box[0] + min(dx, 0.0), box[1] + min(dy, 0.0), box[2] + min(dz, 0.0)
    return x0, y0, z0, box[3] + max(dx, 0.0), box[4] + max(dy, 0.0), box[5] + max(dz, 0.0)


@lean_kernel
def sweep(world: Solids, box: Box, delta: Point, step: float, on_ground: bool) -> Point:
    """How far `box` really gets, climbing ledges up to `step` high."""
    dx, dy, dz = delta
    solids = world, _stretched(_stretched(box, dx, dy, dz), 0.0, step, 0.0)
    flat = _slide(solids, box, dx, dy, dz)
    landed = flat[1] != dy and dy < 0
    if step <= 0 or not (on_ground or landed) or (flat[0] == dx and flat[2] == dz):
        return flat
    best = _slide(solids, box, dx, step, dz)
    headroom = _clip(solids, _stretched(box, dx, 0.0, dz), Y, step)
    if headroom < step:
        x, _, z = _slide(solids, _moved(box, 0.0, headroom, 0.0), dx, 0.0, dz)
        if x * x + z * z > best[0] ** 2 + best[2] ** 2:
            best = x, headroom, z
    if best[0] ** 2 + best[2] ** 2 <= flat[0] ** 2 + flat[2] ** 2:
        return flat
    settled = _clip(solids, _moved(box, best[0], best[1], best[2]), Y, dy - best[1])
    return best[0], best[1] + settled, best[2]


@inner_kernel
def _sine(radians: Any, offset: Any) -> Any:
    """The game reads sines from a table of 65,536 floats, and cosines a quarter further on."""
    index = int(radians * F(10430.378) + offset) & 65535
    return F(math.sin(index * math.pi * 2 / 65536))


@inner_kernel
def _depth(world: Solids, fluid_of: Any, kind: int, x: int, y: int, z: int) -> float:
    state = _state(world, x, y, z)
    return float(F(fluid_of[state]) / F(9)) if world[4][state] & kind else 0.0


@inner_kernel
def _current(world: Solids, fluid_of: Any, kind: int, x: int, y: int, z: int) -> Point:
    own, east, south = _depth(world, fluid_of, kind, x, y, z), 0.0, 0.0
    for dx, dz in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        beside, slope = _depth(world, fluid_of, kind, x + dx, y, z + dz), 0.0
        if beside > 0:
            slope = own - beside
        elif not world[4][_state(world, x + dx, y, z + dz)] & (COLLIDES | WATER | LAVA):
            lower = _depth(world, fluid_of, kind, x + dx, y - 1, z + dz)
            slope = own - (lower - 8 / 9) if lower > 0 else 0.0
        east, south = east + dx * slope, south + dz * slope
    length = math.hypot(east, south)
    return (east / length, 0.0, south / length) if length >= 1e-4 else (0.0, 0.0, 0.0)


@inner_kernel
def _immersion(world: Solids, fluid_of: Any, kind: int, box: Box) -> Point:
    """How deep `box` is in a fluid (negative: not in it), and the mean current along x and z."""
    deepest, east, south, cells = -1.0, 0.0, 0.0, 0
    feet = box[1] + 0.001
    for x in range(math.floor(box[0] + 0.001), math.ceil(box[3] - 0.001)):
        for y in range(math.floor(feet), math.ceil(box[4] - 0.001)):
            for z in range(math.floor(box[2] + 0.001), math.ceil(box[5] - 0.001)):
                depth = _depth(world, fluid_of, kind, x, y, z)
                if depth > 0 and _depth(world, fluid_of, kind, x, y + 1, z) > 0:
                    depth = 1.0
                if depth > 0 and y + depth >= feet:
                    deepest = max(deepest, y + depth - feet)
                    flow = _current(world, fluid_of, kind, x, y, z)
                    share = deepest if deepest < 0.4 else 1.0
                    east, south, cells = east + flow[0] * share, south + flow[2] * share, cells + 1
    return deepest, east / max(cells, 1), south / max(cells, 1)


@inner_kernel
def _underfoot(world: Solids, box: Box, on_ground: bool, depth: float) -> int:
    """The block `depth` below the feet, in the column that bears the body."""
    x, z = (box[0] + box[3]) / 2, (box[2] + box[5]) / 2
    column, nearest = (math.floor(x), math.floor(z)), math.inf
    if on_ground:
        sole = box[0], box[1] - 1e-6, box[2], box[3], box[1], box[5]
        cursor, solid = _next_solid(world, sole, START)
        while cursor:
            cx, cz = math.floor((solid[0] + solid[3]) / 2), math.floor((solid[2] + solid[5]) / 2)
            distance = (cx + 0.5 - x) ** 2 + (cz + 0.5 - z) ** 2
            if distance <= nearest and _overlaps(sole, solid):
                column, nearest = (cx, cz), distance
            cursor, solid = _next_solid(world, sole, cursor)
    return _state(world, column[0], math.floor(box[1] - depth), column[1])


@inner_kernel
def _snare(world: Solids, block_of: Any, surfaces: Any, box: Box) -> tuple[float, float]:
    """The slow-down of a cobweb or the like that `box` is inside; zero if there is none."""
    along = upwards = 0.0
    for x in range(math.floor(box[0] + TOUCH), math.floor(box[3] - TOUCH) + 1):
        for y in range(math.floor(box[1] + TOUCH), math.floor(box[4] - TOUCH) + 1):
            for z in range(math.floor(box[2] + TOUCH), math.floor(box[5] - TOUCH) + 1):
                block = block_of[_state(world, x, y, z)]
                if surfaces[block, 4] > 0:
                    along, upwards = surfaces[block, 4], surfaces[block, 5]
    return along, upwards


@inner_kernel
def _shortened(distance: float) -> float:
    return 0.0 if -0.05 <= distance < 0.05 else distance - math.copysign(0.05, distance)


@inner_kernel
def _kept_on_ledge(world: Solids, box: Box, dx: float, dz: float) -> tuple[float, float]:
    sole = box[0], box[1] - STEP_HEIGHT - 1e-5, box[2], box[3], box[1], box[5]
    while dx != 0 and not obstructed(world, _moved(sole, dx, 0.0, 0.0), NOWHERE):
        dx = _shortened(dx)
    while dz != 0 and not obstructed(world, _moved(sole, 0.0, 0.0, dz), NOWHERE):
        dz = _shortened(dz)
    while dx != 0 and dz != 0 and not obstructed(world, _moved(sole, dx, 0.0, dz), NOWHERE):
        dx, dz = _shortened(dx), _shortened(dz)
    return dx, dz


@inner_kernel
def _can_climb_out(world: Solids, box: Box) -> bool:
    for x in range(math.floor(box[0]), math.ceil(box[3])):
        for y in range(math.floor(box[1]), math.ceil(box[4])):
            for z in range(math.floor(box[2]), math.ceil(box[5])):
                if world[4][_state(world, x, y, z)] & (WATER | LAVA):
                    return False
    return not obstructed(world, box, NOWHERE)


@inner_kernel
def _pushed(vx: float, vz: float, east: float, south: float, force: float) -> tuple[float, float]:
    length = math.hypot(east, south) * force
    if 0 < length < 0.0045 and abs(vx) < 0.003 and abs(vz) < 0.003:
        force *= 0.0045 / length
    return vx + east * force, vz + south * force


@lean_kernel
def player_tick(
    states: Any,
    origin: tuple[int, int, int],
    tables: Any,
    position: Point,
    velocity: Point,
    contact: int,
    jump_wait: int,
    yaw: float,
    forward: float,
    left: float,
    keys: int,
    walk_speed: float,
    jump_boost: float,
) -> Moved:
    """Position, velocity, contact bits and the wait before the next jump, one tick later."""
    flags_of, shape_of, shape_start, boxes, fluid_of, block_of, surfaces = tables
    world = states, origin[0], origin[1], origin[2], flags_of, shape_of, shape_start, boxes
    x, y, z = position
    vx, vy, vz = velocity
    on_ground, sneak, sprint = contact & ON_GROUND != 0, keys & SNEAK != 0, keys & SPRINT != 0
    height = CROUCH_HEIGHT if sneak else HEIGHT
    box = x - HALF_WIDTH, y, z - HALF_WIDTH, x + HALF_WIDTH, y + height, z + HALF_WIDTH

    water, east, south = _immersion(world, fluid_of, WATERY, box)
    vx, vz = _pushed(vx, vz, east, south, 0.014)
    lava, east, south = _immersion(world, fluid_of, MOLTEN, box)
    vx, vz = _pushed(vx, vz, east, south, 0.007 / 3)
    afloat = water >= 0 or lava > 0
    if water >= 0 and sneak:
        vy -= D(F(0.04))
    vx = 0.0 if abs(vx) < 0.003 else vx
    vy = 0.0 if abs(vy) < 0.003 else vy
    vz = 0.0 if abs(vz) < 0.003 else vz

    radians = F(yaw) * F(math.pi / 180)
    sin, cos = _sine(radians, F(0)), _sine(radians, F(16384))
    feet = _state(world, math.floor(x), math.floor(y), math.floor(z))
    floor = block_of[_underfoot(world, box, on_ground, 0.500001)]
    jump_wait = max(jump_wait - 1, 0) if keys & JUMP else 0
    if keys & JUMP:
        depth = lava if lava > 0 else water
        if depth > 0 and (not on_ground or depth > 0.4):
            vy += D(F(0.04))
        elif on_ground and jump_wait == 0:
            vy = F(0.42) * min(surfaces[block_of[feet], 2], surfaces[floor, 2]) + F(jump_boost)
            jump_wait = 10
            if sprint:
                vx, vz = vx - sin * 0.2, vz + cos * 0.2

    slip = surfaces[floor, 0]
    drag = slip * F(0.91) if on_ground else F(0.91)
    push = F(0.025999999) if sprint and not afloat else F(0.02)
    if on_ground and not afloat:
        speed = F(walk_speed * (1 + D(F(0.3))) if sprint else walk_speed)
        push = speed * (F(0.21600002) / (slip * slip * slip))
    pace = F(0.3) if sneak else F(1)
    ahead = D(F(forward) * pace * F(0.98))
    aside = D(F(left) * pace * F(0.98))
    scale = push / max(math.hypot(ahead, aside), 1.0)
    vx += aside * scale * cos - ahead * scale * sin
    vz += ahead * scale * cos + aside * scale * sin
    falling = velocity[1] <= 0
    if flags_of[feet] & CLIMBABLE and not afloat:
        limit = D(F(0.15))
        vx, vz = min(max(vx, -limit), limit), min(max(vz, -limit), limit)
        vy = max(vy, 0.0 if sneak else -limit)

    dx, dy, dz = vx, vy, vz
    along, upwards = _snare(world, block_of, surfaces, box)
    if along > 0:
        dx, dy, dz, vx, vy, vz = vx * along, vy * upwards, vz * along, 0.0, 0.0, 0.0
    if sneak and on_ground and dy <= 0:
        dx, dz = _kept_on_ledge(world, box, dx, dz)
    mx, my, mz = sweep(world, box, (dx, dy, dz), STEP_HEIGHT, on_ground)
    risen = 0.0
    if mx * mx + my * my + mz * mz > 1e-7:
        x, y, z, risen = x + mx, y + my, z + mz, my
        box = x - HALF_WIDTH, y, z - HALF_WIDTH, x + HALF_WIDTH, y + height, z + HALF_WIDTH
    stopped_x, stopped_z = abs(mx - dx) >= 1e-5, abs(mz - dz) >= 1e-5
    hit_wall, on_ground = stopped_x or stopped_z, my != dy and dy < 0
    vx, vz = 0.0 if stopped_x else vx, 0.0 if stopped_z else vz
    if my != dy:
        bounce = surfaces[block_of[_underfoot(world, box, on_ground, 0.2)], 3]
        vy = -vy * bounce if vy < 0 and not sneak else 0.0
    feet = _state(world, math.floor(x), math.floor(y), math.floor(z))
    grip = surfaces[block_of[feet], 1]
    if grip == 1 and not flags_of[feet] & WATER:
        grip = surfaces[block_of[_underfoot(world, box, on_ground, 0.500001)], 1]
    vx, vz = vx * grip, vz * grip

    climbing = flags_of[feet] & CLIMBABLE != 0
    if climbing and (hit_wall or (keys & JUMP != 0 and not afloat)):
        vy = 0.2
    if not afloat:
        vx, vy, vz = vx * drag, (vy - GRAVITY) * D(F(0.98)), vz * drag
    else:
        thin = water >= 0 or lava <= 0.4
        drag = (F(0.9) if sprint else F(0.8)) if water >= 0 else F(0.5)
        vx, vy, vz = vx * drag, vy * D(F(0.8 if thin else 0.5)), vz * drag
        if thin and not sprint:
            hovering = falling and abs(vy - 0.005) >= 0.003 and abs(vy - GRAVITY / 16) < 0.003
            vy = -0.003 if hovering else vy - GRAVITY / 16
        if water < 0:
            vy -= GRAVITY / 4
        if hit_wall and _can_climb_out(world, _moved(box, vx, vy + STEP_HEIGHT - risen, vz)):
            vy = D(F(0.3))

    contact = ON_GROUND * on_ground | HIT_WALL * hit_wall | CLIMBING * climbing
    return x, y, z, vx, vy, vz, contact | IN_WATER * (water >= 0) | IN_LAVA * (lava > 0), jump_wait
