"""A* over a dense window. A node is the flat index of the cell that the feet are in.

`cells` is the window, flattened; `table` gives each state's footing and the cost of digging it.
The caller owns every array, so that nothing is allocated here.
"""

from typing import Any

import numpy as np

from blockwright.core.game.kernel import inner_kernel, lean_kernel
from blockwright.core.search.moves import (
    BREATH,
    BRIDGE,
    CLIMB,
    DANGER,
    DIAGONAL_COST,
    DIG_DOWN,
    DIG_SHIFT,
    DOOR,
    DROP,
    FALL_COST,
    FILLABLE,
    FRAGILE,
    JUMP,
    JUMP_COST,
    LIQUID,
    LONGEST_PLUNGE,
    LOOSE,
    OPEN,
    PILLAR,
    RISE,
    SAFE_FALL,
    SINK,
    STEP_COST,
    SWIM_COST,
    THIN,
    TICK,
    TREAD,
    VOID,
    WALK,
    WET,
)

NEVER = 1 << 26
FOUND, EXHAUSTED, CUT_OFF, OUT_OF_BUDGET = range(4)
# The columns of `nodes`.
CELL, COST, PARENT, MOVE, PLACED, UNDERWATER, CLOSED, ESTIMATE, TOIL, COLUMNS = range(10)
_NODE_BITS = 24
# A search that grows long is filling the air with bridges and the rock with tunnels. From _WARY
# nodes on it puts those off, by their TOIL: the cost of the unbroken run of dear moves to a node.
# From _HASTY on they are evidently needed, and the estimate doubles at every interval.
_INTERVAL, _WARY, _HASTY = 8_000, 24_000, 120_000
_DEAR_MOVE, _TOIL_WEIGHT = 150, 6


@inner_kernel
def _barred(barred: Any, cell: int, row: int, layer: int) -> bool:
    x, y, z = cell % row, cell // layer, cell % layer // row
    for i in range(len(barred)):
        inside = barred[i, 0] <= x <= barred[i, 3] and barred[i, 1] <= y <= barred[i, 4]
        if inside and barred[i, 2] <= z <= barred[i, 5]:
            return True
    return False


@inner_kernel
def _digging(cells: Any, table: Any, barred: Any, cell: int, row: int, layer: int) -> int:
    """The cost of digging a cell. Never one that holds back a liquid."""
    cost = int(table[cells[cell]] >> DIG_SHIFT)
    if cost == 0:
        return NEVER
    beside = table[cells[cell - 1]] | table[cells[cell + 1]] | table[cells[cell + layer]]
    if (beside | table[cells[cell - row]] | table[cells[cell + row]]) & (LIQUID | VOID):
        return NEVER
    return NEVER if len(barred) and _barred(barred, cell, row, layer) else cost


@inner_kernel
def _room(cells: Any, table: Any, barred: Any, low: int, high: int, row: int, layer: int) -> int:
    """The cost of clearing a column, from the feet's cell `low` up to `high`."""
    cost = 0
    for cell in range(low, high + 1, layer):
        if not table[cells[cell]] & (THIN if cell == low and low != high else OPEN):
            if cell == high and table[cells[cell + layer]] & LOOSE:
                return NEVER
            cost += _digging(cells, table, barred, cell, row, layer)
    return cost


@inner_kernel
def _steady(cells: Any, table: Any, left: int, right: int, layer: int) -> bool:
    """Whether both corners of a diagonal step up or down would bear a foot, at either level."""
    first = table[cells[left]] | table[cells[left - layer]]
    second = table[cells[right]] | table[cells[right - layer]]
    return bool(first & TREAD and second & TREAD and not (first | second) & DANGER)


@inner_kernel
def _moves(
    cells: Any,
    table: Any,
    barred: Any,
    here: int,
    built: bool,
    place_cost: int,
    row: int,
    layer: int,
    out: Any,
) -> int:
    """Writes rows of (cell, cost, kind) to `out`. `built`: the floor here is one that we placed."""
    count = 0
    feet, head = table[cells[here]], table[cells[here + layer]]
    tread = 16 if built else table[cells[here - layer]] & TREAD
    # On a ladder or afloat, the feet may be anywhere in their cell.
    height = tread if tread else 32
    wet = feet & WET != 0
    # Digging afloat is 25 times as slow, and there is nothing to place against.
    most = NEVER - 1 if tread and not head & WET else 0
    place_cost = place_cost if most else NEVER
    step = SWIM_COST if wet else STEP_COST
    ceiling = _room(cells, table, barred, here + 2 * layer, here + 2 * layer, row, layer)
    for way in range(10):
        kind, cost, there = WALK, NEVER, here
        if way < 4:
            there += (1 if way & 1 else -1) * (row if way & 2 else 1)
            ahead, floor = table[cells[there]], table[cells[there - layer]]
            rise = 16 + (ahead & TREAD) - (tread if tread else 16)
            if ahead & TREAD and rise <= 20 and not head & WET:
                digs = _room(cells, table, barred, there + layer, there + 2 * layer, row, layer)
                if digs + ceiling <= most:
                    out[count, 0], out[count, 2] = there + layer, JUMP
                    out[count, 1] = step + JUMP_COST + digs + ceiling
                    count += 1
            digs = _room(cells, table, barred, there, there + layer, row, layer)
            if digs > most:
                continue
            if floor & TREAD and not (ahead & WET or wet):
                under = table[cells[there - 2 * layer]]
                stair = _digging(cells, table, barred, there - layer, row, layer)
                if under & TREAD and digs + stair <= most:
                    out[count, 0], out[count, 2] = there - layer, DROP
                    out[count, 1] = step + FALL_COST + digs + stair
                    count += 1
            if floor & TREAD or ahead & WET or (ahead & CLIMB and tread):
                cost = (SWIM_COST if ahead & (WET | DOOR) else step) + digs
            else:
                free = floor & FILLABLE and not _barred(barred, there - layer, row, layer)
                if free and tread == 16 and place_cost < NEVER:
                    out[count, 0], out[count, 2] = there, BRIDGE
                    out[count, 1] = step + digs + place_cost
                    count += 1
                for fall in range(1, LONGEST_PLUNGE):
                    there -= layer
                    if there < 2 * layer or not table[cells[there]] & THIN:
                        break
                    ground = table[cells[there - layer]] & TREAD
                    soft = ground and fall * 16 + height - ground <= SAFE_FALL * 16
                    if soft or table[cells[there]] & (WET | CLIMB if fall == 1 else WET):
                        kind, cost = DROP, step + digs + FALL_COST * fall
                    if ground or cost < NEVER or not table[cells[there]] & OPEN:
                        break
        elif way < 8:
            dx, dz = 1 if way & 1 else -1, row if way & 2 else -row
            there += dx + dz
            if table[cells[there]] & TREAD:
                if wet or ceiling or table[cells[there]] & TREAD > tread:
                    continue
                kind, there = JUMP, there + layer
            level = there - dx - dz
            low = table[cells[there]] & table[cells[level + dx]] & table[cells[level + dz]]
            high = table[cells[there + layer]] & table[cells[level + dx + layer]]
            if not (low & THIN and high & table[cells[level + dz + layer]] & OPEN):
                continue
            sides = table[cells[level + dx]] | table[cells[level + dz]]
            if (feet | sides | table[cells[there]]) & (DOOR | CLIMB):
                continue
            left, right = table[cells[level + dx - layer]], table[cells[level + dz - layer]]
            under = table[cells[there - layer]]
            if table[cells[there]] & WET and wet:
                cost = SWIM_COST * DIAGONAL_COST // STEP_COST
            elif wet or (left | right) & DANGER:
                continue
            elif kind == JUMP:
                if _steady(cells, table, level + dx - layer, level + dz - layer, layer):
                    cost = DIAGONAL_COST + JUMP_COST
            elif under & TREAD:
                if abs((under & TREAD) - tread) <= 8:
                    cost = DIAGONAL_COST + (SWIM_COST if table[cells[there]] & WET else 0)
            elif under & (OPEN | WET | DOOR) == OPEN:
                ground = table[cells[there - 2 * layer]] & TREAD
                if ground and _steady(cells, table, here + dx - layer, here + dz - layer, layer):
                    kind, cost, there = DROP, DIAGONAL_COST + FALL_COST, there - layer
        elif way == 8:
            there += layer
            if feet & head & (WET | CLIMB) and ceiling == 0:
                kind, cost = RISE, SWIM_COST
            elif tread == 16 and not wet and (feet & FILLABLE or not feet & THIN):
                placing = NEVER if _barred(barred, here, row, layer) else place_cost
                kind, cost = PILLAR, JUMP_COST + ceiling + placing
        else:
            there -= layer
            under = table[cells[there]]
            if feet & under & (WET | CLIMB) and under & OPEN:
                kind, cost = SINK, SWIM_COST
            elif most and not wet and not built:
                digs = _digging(cells, table, barred, there, row, layer)
                for fall in range(1, SAFE_FALL + 1):
                    ground = table[cells[there - layer]]
                    if ground & TREAD == 16:
                        kind, cost = DIG_DOWN, FALL_COST * fall + digs
                    if not ground & OPEN or ground & WET or there < 3 * layer:
                        break
                    there -= layer
        if cost < NEVER:
            out[count, 0], out[count, 1], out[count, 2] = there, cost, kind
            count += 1
    return count


@inner_kernel
def _slot(index: Any, nodes: Any, cell: int) -> int:
    slot = cell * 0x9E3779B1 >> 11 & len(index) - 1
    while index[slot] and nodes[index[slot], CELL] != cell:
        slot = slot + 1 & len(index) - 1
    return slot


@inner_kernel
def _sift(heap: Any, size: int, at: Any, entry: int) -> None:
    """Puts `entry` into the gap at `at`, moving it down or up to its place."""
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and heap[child + 1] < heap[child]
        heap[at], at = heap[child], child
    while at > 0 and heap[(at - 1) // 2] > entry:
        heap[at], at = heap[(at - 1) // 2], (at - 1) // 2
    heap[at] = entry


@inner_kernel
def _entry(nodes: Any, node: Any, greed: int, wary: bool) -> Any:
    rank = nodes[node, COST] + nodes[node, ESTIMATE] * greed // 100
    return (rank + wary * _TOIL_WEIGHT * nodes[node, TOIL]) << _NODE_BITS | node


@lean_kernel
def search(
    cells: Any,
    shape: Any,
    table: Any,
    barred: Any,
    shunned: Any,
    start: int,
    goal: Any,
    marks: Any,
    terms: Any,
    scratch: Any,
) -> tuple[int, int, int]:
    """The outcome, the last node (the goal, or else the nearest to it), and the nodes expanded.

    The goal is a box; if `marks` is not empty, only its marked cells count. With a `horizon`, any
    node that near to the box along the ground will do.
    """
    height, depth, row = shape
    x0, y0, z0, x1, y1, z1 = goal
    budget, horizon, blocks, place_cost, descent, greed, breath = terms
    nodes, index, heap, out = scratch
    layer = depth * row
    used = 1
    for i in range(len(shunned) + 1):
        cell = shunned[i] if i < len(shunned) else start
        index[_slot(index, nodes, cell)] = used
        nodes[used, CELL], nodes[used, COST], nodes[used, PARENT] = cell, 0, 0
        nodes[used, MOVE], nodes[used, PLACED], nodes[used, UNDERWATER] = WALK, 0, BREATH - breath
        nodes[used, CLOSED], nodes[used, TOIL] = i < len(shunned), 0
        used += 1
    heap[0], size = used - 1, 1
    best, nearest, expanded, outcome = used - 1, NEVER, 0, EXHAUSTED
    while size:
        node = heap[0] & (1 << _NODE_BITS) - 1
        size -= 1
        _sift(heap, size, np.int64(0), heap[size])
        if nodes[node, CLOSED]:
            continue
        nodes[node, CLOSED] = 1
        here: Any = np.int64(nodes[node, CELL])
        x, y, z = here % row, here // layer, here % layer // row
        across = max(x0 - x, x - x1, 0) + max(z0 - z, z - z1, 0)
        left = across + max(y0 - y, y - y1, 0)
        if left == 0 and (marks.size == 0 or marks[y - y0, z - z0, x - x0]):
            return FOUND, node, expanded
        if across < horizon and nodes[node, UNDERWATER] == 0:
            return FOUND, node, expanded
        if left < nearest and nodes[node, UNDERWATER] == 0:
            best, nearest = node, left
        if not (2 <= x < row - 2 and 2 <= z < depth - 2 and 3 <= y < height - 4):
            outcome = CUT_OFF
            continue
        expanded += 1
        if expanded > budget or max(used, size) + len(out) >= len(nodes):
            return OUT_OF_BUDGET, best, expanded
        wary = _WARY <= expanded < _HASTY
        if expanded % _INTERVAL == 0:
            greed += greed * (expanded >= _HASTY)
            for i in range(size):
                other = heap[i] & (1 << _NODE_BITS) - 1
                _sift(heap, i + 1, i, _entry(nodes, other, greed, wary))
        built = nodes[node, MOVE] == PILLAR or nodes[node, MOVE] == BRIDGE
        placing = place_cost if nodes[node, PLACED] < blocks else NEVER
        for i in range(_moves(cells, table, barred, here, built, placing, row, layer, out)):
            there, kind = out[i, 0], out[i, 2]
            if kind in (DROP, DIG_DOWN) and table[cells[there - layer]] & FRAGILE:
                continue
            cost, underwater = nodes[node, COST] + out[i, 1], 0
            if table[cells[there + layer]] & WET:
                underwater = nodes[node, UNDERWATER] + out[i, 1] // TICK
                cost += SWIM_COST
                if underwater > BREATH and kind != RISE:
                    continue
            slot = _slot(index, nodes, there)
            other = index[slot]
            if other == 0:
                index[slot] = other = used
                nodes[other, CELL], nodes[other, CLOSED] = there, 0
                used += 1
            elif nodes[other, CLOSED] or nodes[other, COST] <= cost:
                continue
            nodes[other, COST], nodes[other, PARENT], nodes[other, MOVE] = cost, node, kind
            nodes[other, PLACED] = nodes[node, PLACED] + (kind == PILLAR) + (kind == BRIDGE)
            nodes[other, UNDERWATER] = underwater
            nodes[other, TOIL] = (nodes[node, TOIL] + out[i, 1]) * (out[i, 1] > _DEAR_MOVE)
            x, y, z = there % row, there // layer, there % layer // row
            dx, dz = max(x0 - x, x - x1, 0), max(z0 - z, z - z1, 0)
            estimate = STEP_COST * max(dx, dz) + (DIAGONAL_COST - STEP_COST) * min(dx, dz)
            estimate += JUMP_COST * max(y0 - y, 0) + descent * max(y - y1, 0)
            nodes[other, ESTIMATE] = estimate
            size += 1
            _sift(heap, size, size - 1, _entry(nodes, np.int64(other), greed, wary))
    return outcome, best, expanded
