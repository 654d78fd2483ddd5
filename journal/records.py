"""What a segment holds. Field names and order are the storage format: only add, with defaults."""

from msgspec import Struct, msgpack

from blockwright.core.base.config import AgentConfig
from blockwright.core.base.exchange import Input, LogLine, Output, Reply
from blockwright.core.base.facts import Fact


class Opening(Struct, frozen=True):
    """How a segment begins. `tick` counts every tick that this data folder has seen."""

    tick: int
    build: str
    game_version: str
    config: AgentConfig
    skills: tuple[str, ...] = ()
    # The process started here, so the facts alone give the state that the trace starts from.
    restart: bool = False


class Decision(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One entry of the trace: an input and what the driver made of it."""

    input: Input
    frames: list[bytes] = []
    # How many of the batch's facts, taken in order, came of this input.
    facts: int = 0
    replies: list[Reply] = []
    log: list[LogLine] = []
    job: int | None = None
    irreversible: bool = False
    hang_up: bool = False


class StoredBatch(Struct, frozen=True, omit_defaults=True):
    """The body of one frame. The agent's facts come first, then the sandbox's."""

    tick: int
    # Each is the next stretch of a zstd stream that runs through the segment. The facts unpack to
    # list[tuple[int, Fact]], each with its tick, and the trace to list[Decision].
    facts: bytes
    trace: bytes = b""
    opening: Opening | None = None


FACTS = msgpack.Decoder(list[tuple[int, Fact]])
DECISIONS = msgpack.Decoder(list[Decision])
BATCH = msgpack.Decoder(StoredBatch)


def decision(given: Input, output: Output) -> Decision:
    return Decision(
        given,
        output.frames,
        len(output.facts),
        output.replies,
        output.log,
        output.job.id if output.job else None,
        output.irreversible,
        output.hang_up,
    )
