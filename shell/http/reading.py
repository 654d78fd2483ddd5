"""Routes that only look. All but the log give the world as the server has told it to the agent."""

from collections.abc import Iterable

from pydantic import Field

from blockwright.core.game.stacks import Stack
from blockwright.core.world.snapshot import World
from blockwright.shell.http.route import Data, Params, Routes
from blockwright.shell.problems import Refusal
from blockwright.shell.runtime.runtime import LOG_LINES, Runtime

ROUTES = Routes()


class Cell(Params):
    x: int
    y: int
    z: int


class Tail(Params):
    n: int = Field(50, ge=1, le=LOG_LINES, description="How many lines, at most.")


class LogTail(Tail):
    lane: str | None = Field(None, description="Only this lane.")
    after: int = Field(0, description="Only lines with a greater `seq`.")


async def _world(runtime: Runtime) -> World:
    world = (await runtime.state()).world
    if world is None:
        raise Refusal("NOT_IN_WORLD", (await runtime.status())["text"])
    return world


def _stack(stack: Stack) -> Data:
    return {"item": stack.name, "count": stack.count, "damage": stack.damage}


def _slots(slots: Iterable[Stack | None]) -> list[Data]:
    return [{"slot": slot, **_stack(stack)} for slot, stack in enumerate(slots) if stack]


@ROUTES.add("GET", "/events", "core", "viewer")
async def _events(runtime: Runtime, params: Params) -> Data:
    """The latest `events`. Reading them here leaves them for `mc_wait`."""
    return await runtime.events()


@ROUTES.add("GET", "/log/tail", "core", "viewer")
async def _log(runtime: Runtime, params: LogTail) -> Data:
    """The agent's latest log `lines` since it started, and the `lanes` that they are in."""
    words = runtime.words
    chosen = [
        entry
        for entry in runtime.log
        if entry.seq > params.after and params.lane in (None, entry.line.lane)
    ]
    lines = [
        {
            "seq": seq,
            "tick": tick,
            "lane": line.lane,
            "task": line.task,
            "warning": line.warning,
            "text": words.note(line.note),
        }
        for seq, tick, line in chosen[-params.n :]
    ]
    return {"lines": lines, "lanes": sorted({entry.line.lane for entry in runtime.log})}


@ROUTES.add("GET", "/world/block", "world", "operator")
async def _block(runtime: Runtime, params: Cell) -> Data:
    """A `block`, its `properties` and its light, seen or not. Null where nothing is `loaded`."""
    terrain, cell = (await _world(runtime)).terrain, (params.x, params.y, params.z)
    loaded, state, (sky, glow) = terrain.loaded(cell), terrain.state(cell), terrain.light(cell)
    return {
        "at": cell,
        "loaded": loaded,
        "block": runtime.game.name(state) if loaded else None,
        "properties": runtime.game.properties(state) if loaded else None,
        "skyLight": sky,
        "blockLight": glow,
    }


@ROUTES.add("GET", "/player", "inventory", "viewer")
async def _player(runtime: Runtime, params: Params) -> Data:
    """The body, its health and its `slots`, numbered as in the inventory window."""
    world = await _world(runtime)
    body, bag = world.body, world.bag
    return {
        "position": body.position,
        "yaw": body.yaw,
        "pitch": body.pitch,
        "onGround": body.on_ground,
        "dimension": world.dimension,
        "gameMode": world.game_mode,
        "health": world.health,
        "food": world.food,
        "air": world.air,
        "timeOfDay": world.time_of_day,
        "held": bag.held,
        "slots": _slots(bag.slots) if bag.known else None,
    }


@ROUTES.add("GET", "/container", "inventory", "viewer")
async def _container(runtime: Runtime, params: Params) -> Data:
    """Whether a window is `open`, its `menu` and `slots` (null if unread), and the `cursor`."""
    world = await _world(runtime)
    window, cursor = world.window, world.bag.cursor
    return {
        "open": window is not None,
        "menu": window.menu if window else None,
        "slots": _slots(window.slots) if window and window.slots is not None else None,
        "cursor": _stack(cursor) if cursor else None,
    }


@ROUTES.add("GET", "/chat/tail", "chat", "viewer")
async def _chat(runtime: Runtime, params: Tail) -> Data:
    """The latest chat `lines`, each with its `sender` (null for the server) and `text`."""
    chat = (await _world(runtime)).chat[-params.n :]
    return {"lines": [{"sender": line.sender, "text": line.text} for line in chat]}
