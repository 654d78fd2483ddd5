"""Checkpoints: caches of the state at the start of a segment. Losing one loses no fact.

N.state     the agent's whole state, where replay of segment N begins
N.restart   only the mind and the sandbox, so that a restart need not fold every fact
HASH.pack   the sections that no earlier checkpoint had stored
"""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from msgspec import Struct

from blockwright.core.agent.mind import Mind
from blockwright.core.agent.state import AgentState
from blockwright.core.base.facts import SandboxChanged
from blockwright.journal.build import build_id
from blockwright.journal.errors import JournalError
from blockwright.journal.files import packed, read_part, size_of, write_new
from blockwright.journal.framing import scan
from blockwright.journal.segments import numbered, numbered_files
from blockwright.journal.values import Blobs, Unreadable, flatten, rebuild

_UNUSABLE = (OSError, JournalError, Unreadable)
_KEPT_RESTARTS = 2


class _Restart(Struct, frozen=True):
    build: str
    mind: Any
    sandbox: list[SandboxChanged]


class Checkpoints:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "checkpoints"
        self._pack_of: dict[bytes, str] | None = None

    def state(self, sequence: int) -> AgentState | None:
        """Another build's state is welcome if it fits, since replay is how builds are compared."""
        path = numbered(self.folder, sequence, ".state")
        with suppress(*_UNUSABLE):
            blobs: Blobs = {}
            for name in read_part(path, 0, list[str]):
                pack = self.folder / f"{name}.pack"
                keys, values = read_part(pack, 0, list[bytes]), read_part(pack, 1, list[bytes])
                blobs.update(zip(keys, values, strict=True))
            state = rebuild(read_part(path, 1, list[Any]), blobs)
            if isinstance(state, AgentState):
                return state
        return None

    def check(self) -> None:
        """Raises Damaged at the first file that fails a checksum."""
        for suffix in (".state", ".restart", ".pack"):
            for path in sorted(self.folder.glob("*" + suffix)):
                # The writer may have removed it since it was listed.
                with suppress(FileNotFoundError):
                    scan(path, path.read_bytes(), 0)

    def restarts(self) -> list[int]:
        return list(numbered_files(self.folder, ".restart"))

    def restart(self, sequence: int) -> tuple[Mind, list[SandboxChanged]] | None:
        with suppress(*_UNUSABLE):
            found = read_part(numbered(self.folder, sequence, ".restart"), 0, _Restart)
            if found.build == build_id():
                return rebuild(found.mind, {}), found.sandbox
        return None

    def files(
        self, sequence: int, state: AgentState, sandbox: list[SandboxChanged]
    ) -> Iterator[tuple[Path, bytes]]:
        """What to write, in order. If any of it is not written, call `forget`."""
        blobs: Blobs = {}
        tree = flatten(state, blobs)
        pack_of = self._index() if blobs else {}
        if new := [key for key in blobs if key not in pack_of]:
            name = blake2b(b"".join(new), digest_size=12).hexdigest()
            yield self.folder / f"{name}.pack", packed(new, [blobs[key] for key in new])
            pack_of.update(dict.fromkeys(new, name))
        packs = sorted({pack_of[key] for key in blobs})
        yield numbered(self.folder, sequence, ".state"), packed(packs, tree)
        restart = _Restart(build_id(), flatten(state.mind, {}), sandbox)
        yield numbered(self.folder, sequence, ".restart"), packed(restart)

    def write(self, path: Path, data: bytes) -> None:
        # Later checkpoints lean on a pack, so it alone is worth a sync.
        write_new(path, data, sync=path.suffix == ".pack")

    def forget(self) -> None:
        self._pack_of = None

    def size(self) -> int:
        return size_of([*self.folder.glob("*.state"), *self.folder.glob("*.pack")])

    def state_size(self, sequence: int) -> int:
        path = numbered(self.folder, sequence, ".state")
        return path.stat().st_size if path.exists() else 0

    def drop_from(self, sequence: int) -> None:
        for suffix in (".state", ".restart"):
            for found, path in numbered_files(self.folder, suffix).items():
                if found >= sequence:
                    path.unlink()

    def drop_old_restarts(self) -> None:
        for sequence in self.restarts()[:-_KEPT_RESTARTS]:
            numbered(self.folder, sequence, ".restart").unlink()

    def drop_before(self, sequence: int) -> None:
        """Removes older states, and then every pack that no state refers to."""
        wanted: set[str] = set()
        for found, path in numbered_files(self.folder, ".state").items():
            if found < sequence:
                path.unlink()
            else:
                with suppress(JournalError):
                    wanted.update(read_part(path, 0, list[str]))
        unwanted = [pack for pack in self.folder.glob("*.pack") if pack.stem not in wanted]
        if self._pack_of is not None:
            self._pack_of = {key: name for key, name in self._pack_of.items() if name in wanted}
        for pack in unwanted:
            pack.unlink()

    def _index(self) -> dict[bytes, str]:
        if self._pack_of is None:
            self._pack_of = {}
            for pack in sorted(self.folder.glob("*.pack")):
                with suppress(*_UNUSABLE):
                    self._pack_of.update(dict.fromkeys(read_part(pack, 0, list[bytes]), pack.stem))
        return self._pack_of
