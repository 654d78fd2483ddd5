"""The operator's settings as the core sees them. No tool can change these."""

from typing import Literal

from msgspec import Struct

Language = Literal["en", "zh"]


class ProtectedBox(Struct, frozen=True):
    name: str
    low: tuple[int, int, int]
    high: tuple[int, int, int]
    dimension: str = "overworld"


class Tuning(Struct, frozen=True):
    """How often, and for how small a change, the model is told."""

    summary_seconds: int = 10
    move_threshold: int = 16
    batch_seconds: int = 10


class AgentConfig(Struct, frozen=True):
    name: str = "Wright"
    lang: Language = "en"
    world_name: str | None = None
    view_distance: int = 8
    utc_offset_minutes: int = 0
    protected: tuple[ProtectedBox, ...] = ()
    allowed_commands: tuple[str, ...] = ()
    tuning: Tuning = Tuning()
    # The data folder, so that a receipt can give the command that reproduces a fault.
    data_folder: str | None = None
