"""The operator's settings: options over BLOCKWRIGHT_* variables over one TOML file."""

import re
from collections.abc import Mapping
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
)
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict
from pydantic_settings import SettingsError as UnreadableVariable

from blockwright.core.base.config import AgentConfig, Language, ProtectedBox, Tuning
from blockwright.core.base.limits import WAIT_SECONDS
from blockwright.shell.addresses import GAME_PORT, LOOPBACK, parse_address
from blockwright.shell.problems import Problem
from blockwright.shell.settings_file import PREFIX, default_data, read_file

Difficulty = Literal["peaceful", "easy", "normal", "hard"]
# These take effect when the file is saved. The rest are read once.
LIVE = ("lang", "utc_offset_minutes", "protected", "allowed_commands", *Tuning.__struct_fields__)
# These take effect when the file is saved and the agent next joins.
ON_JOINING = ("name", "world_name", "view_distance")
_TUNING = Tuning()


def _player_name(name: str) -> str:
    if not re.fullmatch(r"\w{1,16}", name, re.ASCII):
        raise ValueError("a player's name is 1 to 16 letters, digits or underscores")
    return name


def _address(text: str) -> str:
    parse_address(text, GAME_PORT)
    return text


def _speed(value: Any) -> Any:
    try:
        if value == "max" or 0.05 <= float(value) <= 1000:
            return value
    except (TypeError, ValueError):
        pass
    raise ValueError("the speed is a number from 0.05 to 1000, or max")


def _token(token: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]+", token.get_secret_value()):
        raise ValueError("a token is made of visible ASCII characters, without spaces")
    return token


def _split(value: Any) -> Any:
    return (
        [part for part in re.split(r"[,\s]+", value) if part] if isinstance(value, str) else value
    )


_ANY_CASE = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
Port = Annotated[int, Field(ge=0, le=65535)]
HostAndPort = Annotated[str, AfterValidator(_address)]
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


class Box(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    corners: tuple[tuple[int, int, int], tuple[int, int, int]]
    dimension: Literal["overworld", "the_nether", "the_end"] = "overworld"

    def protected(self) -> ProtectedBox:
        x, y, z = (sorted(axis) for axis in zip(*self.corners, strict=True))
        return ProtectedBox(self.name, (x[0], y[0], z[0]), (x[1], y[1], z[1]), self.dimension)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        extra="forbid",
        frozen=True,
        use_attribute_docstrings=True,
    )

    data: Folder = Field(default_factory=default_data)
    """The folder of the journal, the tokens and the sandbox's world. Default: the user's."""
    name: Annotated[str, AfterValidator(_player_name)] = "Wright"
    """The agent's player name."""
    lang: Annotated[Language, _ANY_CASE] = "en"
    """The language of results: `en` or `zh`."""
    mc_version: str | None = None
    """The Minecraft version. Default: ask the server; 1.20.6 in the sandbox."""
    server: HostAndPort | None = None
    """The server to join, as HOST[:PORT]. Without it, the sandbox runs inside."""
    world_name: str | None = None
    """The name that memory is kept under. Default: the host and the hashed seed."""
    view_distance: int = Field(8, ge=2, le=32)
    """How many chunks the agent asks to see."""
    utc_offset_minutes: int | None = Field(None, ge=-14 * 60, le=14 * 60)
    """The time zone of clock times in results. Default: this machine's."""
    protected: tuple[Box, ...] = ()
    """Boxes in which nothing is broken or placed: `name`, two `corners`, `dimension?`."""
    allowed_commands: Names = ()
    """The `/` commands that `chat` may send."""
    summary_seconds: int = Field(_TUNING.summary_seconds, ge=1, le=3600)
    """How often changes in the surroundings are summed up as an event."""
    move_threshold: int = Field(_TUNING.move_threshold, ge=1, le=1024)
    """How many blocks the agent must move for that to count as a change."""
    batch_seconds: int = Field(_TUNING.batch_seconds, ge=0, le=WAIT_SECONDS)
    """How long `mc_wait` gathers events that are not urgent before it answers."""
    skills: Names = ()
    """Python modules that declare skills of your own."""

    host: str = LOOPBACK
    """The address to listen on."""
    port: Port | None = None
    """The port to listen on; 0 takes a free one. Default: 8765; 25565 for `sandbox`."""
    allowed_hosts: Names = ()
    """Host names by which HTTP clients may reach `serve`, besides loopback and `host`."""
    operator_token: Annotated[SecretStr, AfterValidator(_token)] | None = None
    """The operator's HTTP token, in place of the generated one."""
    rcon: HostAndPort | None = None
    """The RCON address of `server`, as HOST[:PORT], for `POST /command`."""
    rcon_port: Port | None = None
    """The port on which `sandbox` serves RCON."""
    rcon_password: SecretStr | None = None
    """The RCON password. `sandbox` makes one up if there is none."""

    seed: int | None = Field(None, ge=-(2**63), lt=2**63)
    """The sandbox's seed. Default: 0, or that of the stored world."""
    flat: bool | None = None
    """A flat sandbox: stone up to y=63, morning, no natural spawns."""
    world: Folder | None = None
    """A real save for the sandbox's terrain. It is never written to."""
    difficulty: Annotated[Difficulty, _ANY_CASE] | None = None
    """The sandbox's difficulty. Default: normal, or that of the stored world."""
    latency: int = Field(0, ge=0, le=10_000)
    """The sandbox's round trip, in milliseconds."""
    speed: Annotated[float | Literal["max"], BeforeValidator(_speed)] | None = None
    """The sandbox's game seconds for each real one, or `max`. Default: 1; `max` for `demo`."""

    def agent_config(self) -> AgentConfig:
        offset = self.utc_offset_minutes
        if offset is None:
            local = datetime.now().astimezone().utcoffset()
            offset = int(local.total_seconds() // 60) if local else 0
        return AgentConfig(
            name=self.name,
            lang=self.lang,
            world_name=self.world_name,
            view_distance=self.view_distance,
            utc_offset_minutes=offset,
            protected=tuple(box.protected() for box in self.protected),
            allowed_commands=tuple(name.removeprefix("/") for name in self.allowed_commands),
            tuning=Tuning(self.summary_seconds, self.move_threshold, self.batch_seconds),
            data_folder=str(self.data),
        )


class Sources:
    """Where the settings come from, kept so that they can be read again after an edit."""

    def __init__(
        self, options: Mapping[str, Any], defaults: Mapping[str, Any] | None = None
    ) -> None:
        self._options = {key: value for key, value in options.items() if value is not None}
        self._defaults = defaults or {}
        config = self._options.pop("config", None)
        self.file = Path(config).expanduser().absolute() if config else None

    def load(self) -> Settings:
        try:
            variables = EnvSettingsSource(Settings)()
        except UnreadableVariable:
            raise Problem(f"{PREFIX}PROTECTED must be a JSON list of boxes.") from None
        values = {**self._defaults, **read_file(self.file), **variables, **self._options}
        try:
            for key in sorted(values.keys() - Settings.model_fields.keys()):
                raise Problem(self._unknown(key, key, Settings, variables))
            settings = Settings(**values)
        except ValidationError as invalid:
            faults = (self._fault(error, variables) for error in invalid.errors())
            raise Problem("\n".join(faults)) from None
        _check_together(settings)
        return settings

    def _origin(self, key: str, variables: Mapping[str, Any]) -> str:
        if key in self._options:
            return "the options"
        return f"{PREFIX}{key.upper()}" if key in variables else str(self.file)

    def _unknown(
        self, key: str, path: str, model: type[BaseModel], variables: Mapping[str, Any]
    ) -> str:
        known = list(model.model_fields)
        near = get_close_matches(path.rpartition(".")[2].lower(), known, 1)
        hint = f"Did you mean {near[0]}?" if near else f"The settings are: {', '.join(known)}."
        return f"Unknown setting {path} in {self._origin(key, variables)}. {hint}"

    def _fault(self, error: ErrorDetails, variables: Mapping[str, Any]) -> str:
        key, path = str(error["loc"][0]), ".".join(map(str, error["loc"]))
        if error["type"] == "extra_forbidden":
            return self._unknown(key, path, Box, variables)
        reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        hidden = error["type"] == "missing" or key in ("operator_token", "rcon_password")
        shown = "" if hidden else f" = {error['input']!r:.60}"
        return f"Bad setting {path}{shown} in {self._origin(key, variables)}: {reason}."


def _check_together(settings: Settings) -> None:
    if settings.flat and settings.world:
        raise Problem("Choose --flat or --world: the sandbox has one terrain.")
    if settings.rcon and not settings.rcon_password:
        raise Problem(f"--rcon needs the password. Set {PREFIX}RCON_PASSWORD.")
