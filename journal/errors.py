"""What can go wrong with a data folder. Each message is complete as it stands."""

from pathlib import Path


class JournalError(Exception):
    pass


class FolderInUse(JournalError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Another Blockwright process is writing to {folder}. "
            "Stop it, or choose another folder with --data."
        )


class Damaged(JournalError):
    def __init__(self, path: Path, offset: int, cause: str) -> None:
        super().__init__(f"{path} is damaged at byte {offset}: {cause}. Nothing was changed.")
        self.path, self.offset = path, offset


class NewerFormat(JournalError):
    def __init__(self, path: Path, found: int, known: int) -> None:
        super().__init__(
            f"{path} is in format {found}, and this release reads up to format {known}. "
            "Upgrade Blockwright. Nothing was changed."
        )


class StorageFailed(JournalError):
    def __init__(self, folder: Path, cause: OSError) -> None:
        super().__init__(
            f"Cannot write to {folder}: {cause.strerror or cause}. What was stored before is safe."
        )


class NotRecorded(JournalError):
    """The journal is sound, but does not hold what was asked for."""
