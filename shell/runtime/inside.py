"""The sandbox inside this process, kept in the data folder."""

from collections.abc import Sequence
from pathlib import Path

import trio

from blockwright.core.game.tables import Game
from blockwright.core.sandbox.saving import stored_options
from blockwright.core.skills.skill import Skill
from blockwright.journal.errors import StorageFailed
from blockwright.journal.files import write_new
from blockwright.journal.recorder import Recovered
from blockwright.journal.simulation import Simulation
from blockwright.shell.problems import Problem
from blockwright.shell.runtime.realm import Helpers, wall_clock
from blockwright.shell.settings import Settings
from blockwright.shell.worlds import described, new_options, saved_land

_JOINING_TICKS = 1200
# Names the real save that the stored sandbox lies on. Only changes to it are in the journal.
_SAVE_NOTE = "sandbox-save.txt"


class SandboxRealm(Simulation):
    """A batch holds both sides, so no packet has to wait for the disk."""

    def __init__(
        self,
        game: Game,
        settings: Settings,
        recovered: Recovered,
        skills: Sequence[Skill],
        helpers: Helpers,
    ) -> None:
        self._speed = None if settings.speed == "max" else settings.speed or 1
        save = stored_save(settings, recovered) if recovered.sandbox else settings.world
        land = saved_land(game, save)
        if not recovered.sandbox:
            _note_save(settings.data, save)
        super().__init__(
            game,
            settings.agent_config(),
            recovered,
            new_options(settings),
            land=land,
            latency_ms=settings.latency,
            skills=skills,
            clock=wall_clock,
            start_job=helpers.start_job if self._speed else None,
        )
        if recovered.sandbox and settings.difficulty:
            self.command(f"difficulty {settings.difficulty}")
        self._joined_by = self.ticks + _JOINING_TICKS
        self.settled = False

    @property
    def speed(self) -> float | None:
        return self._speed if self.settled else None

    async def run(self) -> None:
        await trio.sleep_forever()

    def tick(self) -> None:
        super().tick()
        self.settled = self.settled or not self.waiting or self.ticks >= self._joined_by

    def stored(self) -> None:
        pass


def stored_save(settings: Settings, recovered: Recovered) -> Path | None:
    """The stored world's save, if it has one. Refuses settings that ask for another world."""
    note, stored = settings.data / _SAVE_NOTE, stored_options(recovered.sandbox[0])
    save = Path(note.read_text(encoding="utf-8").rstrip("\n")) if note.exists() else None
    conflicts = [
        option
        for option, given, kept in (
            (f"--seed {settings.seed}", settings.seed, stored.seed),
            ("--flat" if settings.flat else "flat = false", settings.flat, stored.flat),
            (f"--world {settings.world}", settings.world, save),
        )
        if given is not None and given != kept
    ]
    if conflicts:
        raise Problem(
            f"{settings.data} already holds a sandbox ({described(stored, save)}), so "
            f"{' and '.join(conflicts)} cannot apply. Leave that out to go on in the stored world, "
            "or give a new folder with --data."
        )
    return save


def _note_save(data: Path, save: Path | None) -> None:
    try:
        (data / _SAVE_NOTE).unlink(missing_ok=True)
        if save:
            write_new(data / _SAVE_NOTE, f"{save}\n".encode())
    except OSError as fault:
        raise StorageFailed(data, fault) from fault
