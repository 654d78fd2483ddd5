"""Hypothesis strategies for the offline kit. Hypothesis comes with `blockwright[test]`.

Cells are drawn around `origin`, the cell of the agent's feet, and `terrains` never fills that
cell. Everything drawn is plain data, so a failing example prints as something to paste.
"""

from collections.abc import Sequence
from typing import Literal, get_args

from hypothesis import strategies as st
from msgspec import Struct

from blockwright.core.geometry.cells import Cell
from blockwright.journal.kit import Scene, Step

FLAT_ORIGIN: Cell = (0, 64, 0)
REACH = 7
BLOCKS = ("cherry_log", "cherry_planks", "white_wool")
CRAFTED = ("cherry_planks", "cherry_slab", "cherry_door", "crafting_table")
TOOLS = ("stone_pickaxe", "stone_axe", "iron_helmet")
ITEMS = (*BLOCKS, "crafting_table", "raw_iron", "coal", *TOOLS)
STATIONS = ("chest", "furnace", "crafting_table")

Mishap = Literal["pause", "stop", "checkpoint", "disconnect", "crash", "crash_alone"]
MISHAPS: tuple[Mishap, ...] = get_args(Mishap)


class Interruption(Struct, frozen=True):
    """`crash` takes the sandbox down with the agent; `crash_alone` leaves the server running."""

    kind: Mishap
    after_ticks: int

    def strike(self, scene: Scene, *tasks: int) -> None:
        """Lets the ticks pass, interrupts, and resumes those of the tasks that are left paused."""
        scene.run(self.after_ticks)
        match self.kind:
            case "pause":
                scene.call("mc_queue", action="pause", task=tasks[0])
                scene.run(3)
            case "stop":
                scene.call("mc_stop")
            case "checkpoint":
                scene.run_until(lambda: scene.driver.at_rest, 2400, "no unit of work had ended")
                scene.simulation.checkpoint()
            case "disconnect":
                scene.simulation.disconnect()
                scene.join()
            case "crash" | "crash_alone":
                scene.crash(server_survives=self.kind == "crash_alone")
        for task in tasks:
            if scene.call("mc_queue", action="get", task=task).data["status"] == "paused":
                scene.call("mc_queue", action="resume", task=task)


def latencies() -> st.SearchStrategy[int]:
    """Round trips in milliseconds."""
    return st.sampled_from((0, 50, 100, 150, 300, 500))


def interruptions(
    kinds: Sequence[Mishap] = MISHAPS, *, within_ticks: int = 80
) -> st.SearchStrategy[Interruption]:
    # Most short steps are over in a few ticks, so early moments get half of the draws.
    ticks = st.integers(0, min(8, within_ticks)) | st.integers(0, within_ticks)
    return st.builds(Interruption, st.sampled_from(kinds), ticks)


def bags(items: Sequence[str] = ITEMS) -> st.SearchStrategy[dict[str, int]]:
    """For `Scene.give`. Each item is there more often than not."""
    return st.fixed_dictionaries(
        {
            item: st.sampled_from((1, 0) if item in TOOLS else (8, 0, 1, 2, 3, 16, 63, 64, 70))
            for item in items
        }
    ).map(lambda bag: {item: count for item, count in bag.items() if count})


def cells(origin: Cell = FLAT_ORIGIN, low: int = 0, high: int = 0) -> st.SearchStrategy[Cell]:
    """Within REACH sideways, and from `low` to `high` above the feet."""
    x, y, z = origin
    side = st.sampled_from(sorted(range(-REACH, REACH + 1), key=abs)[1:])
    return st.builds(
        lambda dx, dy, dz: (x + dx, y + dy, z + dz), side, st.integers(low, high), side
    )


def terrains(origin: Cell = FLAT_ORIGIN) -> st.SearchStrategy[list[str]]:
    """Server commands, for `Scene.command`: trees, heaps, walls, pits, ponds, then stations."""

    def fill(block: str, cell: Cell, low: int, high: int, length: int = 1) -> str:
        x, y, z = cell
        return f"fill {x} {y + low} {z} {x + length - 1} {y + high} {z} {block}"

    def tree(cell: Cell, height: int) -> list[str]:
        x, y, z = cell
        crown = f"fill {x - 1} {y + height} {z - 1} {x + 1} {y + height} {z + 1} cherry_leaves keep"
        return [fill("dirt", cell, -1, -1), fill("cherry_log", cell, 0, height - 1), crown]

    def feature(block: str, low: int, high: int) -> st.SearchStrategy[list[str]]:
        return st.builds(lambda c, n: [fill(block, c, low, high, n)], spot, st.integers(1, 4))

    spot = cells(origin)
    features = st.one_of(
        st.builds(tree, spot, st.integers(3, 5)),
        feature("white_wool", 0, 0),
        feature("stone", 0, 1),
        feature("air", -2, -1),
        feature("water", -1, -1),
    )
    stations = st.lists(spot, min_size=len(STATIONS), max_size=len(STATIONS), unique=True).map(
        lambda at: [fill(block, cell, 0, 0) for block, cell in zip(STATIONS, at, strict=True)]
    )
    return st.builds(
        lambda drawn, placed: [*(command for each in drawn for command in each), *placed],
        st.lists(features, min_size=1, max_size=6),
        stations,
    )


def _step(skill: str, **fields: st.SearchStrategy[object]) -> st.SearchStrategy[Step]:
    return st.fixed_dictionaries({"skill": st.just(skill), **fields})


def _anchors(origin: Cell, low: int = 0, high: int = 0) -> st.SearchStrategy[list[int]]:
    return cells(origin, low, high).map(list)


def consuming_steps(origin: Cell = FLAT_ORIGIN) -> st.SearchStrategy[Step]:
    """Steps that use items up or part with them."""
    count, item = st.integers(1, 9), st.sampled_from(ITEMS)
    return st.one_of(
        _step("craft", item=st.sampled_from(CRAFTED), count=count),
        _step("toss", item=item, count=count),
        _step("stow", item=item, count=count),
        _step("smelt", input=st.just("raw_iron"), fuel=st.just("coal"), count=st.integers(1, 2)),
        _step(
            "build",
            material=st.sampled_from(BLOCKS),
            anchors=st.lists(_anchors(origin), min_size=1, max_size=3, unique_by=tuple),
        ),
    )


def plannable_steps(origin: Cell = FLAT_ORIGIN) -> st.SearchStrategy[Step]:
    """Steps that take `dryRun`."""
    corner = _anchors(origin, -1, 0)
    boxes = corner.map(lambda at: [at, [at[0] + 1, at[1], at[2] + 1]])
    return st.one_of(
        _step("goto", at=_anchors(origin, 0, 1)),
        _step("tunnel", at=_anchors(origin, -2, 0)),
        _step("excavate", shape=st.just("box"), anchors=boxes),
        _step("build", material=st.sampled_from(BLOCKS), shape=st.just("box"), anchors=boxes),
    )


def steps(origin: Cell = FLAT_ORIGIN) -> st.SearchStrategy[Step]:
    """Any well-formed step, whether or not it can succeed."""
    block = st.sampled_from(("cherry_log", "white_wool", "stone"))
    return st.one_of(
        _step("collect", block=block, count=st.integers(1, 3)),
        consuming_steps(origin),
        plannable_steps(origin),
        _step("take", item=st.sampled_from(ITEMS), count=st.integers(1, 9)),
        _step("equip", item=st.sampled_from(TOOLS)),
        _step("find", target=block),
        _step("pickup"),
        _step("goto_player", name=st.just("Alex")),
        _step("follow", name=st.just("Alex")),
        _step(
            "probe",
            shape=st.just("line"),
            anchors=st.lists(_anchors(origin), min_size=2, max_size=2),
        ),
        _step("chat", text=st.just("hello")),
        _step("wait", seconds=st.just(1)),
    )
