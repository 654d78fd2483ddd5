"""Small data folders, and ways to look at them."""

from msgspec import msgpack

from blockwright.core.agent.state import new_state
from blockwright.core.base.config import AgentConfig
from blockwright.core.base.exchange import Ticked
from blockwright.core.base.facts import TaskAccepted
from blockwright.journal.build import build_id
from blockwright.journal.recorder import Batch, Start
from blockwright.journal.records import Decision, Opening


def accepting(task, start_from=None, padding=b""):
    """A batch that accepts one task, at the tick of its number. With a mind, it opens a segment."""
    fact = TaskAccepted(task, ({"skill": "wait", "seconds": 1},), now=0, tick=task)
    start = None
    if start_from is not None:
        opening = Opening(task - 1, build_id(), "1.20.6", AgentConfig(), restart=True)
        start = Start(opening, new_state(AgentConfig(), start_from), None, ())
    trace = [Decision(Ticked((padding,), 0), facts=1)]
    return Batch(task, msgpack.encode([(task, fact)]), msgpack.encode(trace), start)


def add_segment(store, *tasks, padding=b""):
    mind = store.recover().mind
    for task in tasks:
        store.write([accepting(task, mind if task == tasks[0] else None, padding)])


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".lock"
    }


def names(folder, pattern):
    return sorted(path.name for path in folder.rglob(pattern))


def flip(path, bit):
    with path.open("r+b") as file:
        file.seek(bit // 8)
        byte = file.read(1)[0]
        file.seek(bit // 8)
        file.write(bytes([byte ^ 1 << bit % 8]))
