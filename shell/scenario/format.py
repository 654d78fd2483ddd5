"""What a scenario file may say."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from blockwright.core.base.config import Language
from blockwright.core.base.exchange import ErrorCode
from blockwright.shell.settings import Difficulty

T = TypeVar("T")
PLAYER = "{player}"


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _command(text: str) -> str:
    command = text.strip().removeprefix("/")
    if len(command.splitlines()) != 1:
        raise ValueError("a command is one line that is not empty")
    return command


Some = Annotated[list[T], BeforeValidator(_listed)]
"""A list, or its only entry."""
Command = Annotated[str, AfterValidator(_command)]
Text = Annotated[str, Field(min_length=1)]
Status = Literal["queued", "running", "paused", "done", "partial", "blocked", "cancelled"]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Expect(Table):
    status: Some[Status] = []
    error: ErrorCode | None = None
    success: bool | None = None
    fields: dict[str, Any] = {}
    absent: Some[Text] = []
    contains: Some[Text] = []
    not_contains: Some[Text] = []


class Step(Table):
    name: str | None = None
    do: Some[dict[str, Any]] | None = None
    tool: str | None = None
    arguments: dict[str, Any] = {}
    command: Command | None = None
    wait: float | None = Field(None, ge=0, le=3600)
    timeout: float = Field(300, gt=0, le=36_000)
    retries: int = Field(0, ge=0, le=600)
    expect: Expect = Expect()

    @model_validator(mode="after")
    def _one_action(self) -> Self:
        actions = [key for key in _ACTIONS if getattr(self, key) is not None]
        if len(actions) != 1:
            has = " and ".join(actions) or "none"
            raise ValueError(f"a step has exactly one of {', '.join(_ACTIONS)}; this one has {has}")
        given = {*self.model_dump(exclude_defaults=True)} | {
            f"expect.{key}" for key in self.expect.model_dump(exclude_defaults=True)
        }
        for key, fitting in _ONLY_WITH.items():
            if key in given and actions[0] not in fitting:
                raise ValueError(f"{key} goes with {' or '.join(fitting)}, not with {actions[0]}")
        return self

    @property
    def label(self) -> str:
        if self.name:
            return self.name
        if self.do is not None:
            return "do " + ", ".join(str(step.get("skill")) for step in self.do)
        return self.tool or (f"/{self.command}" if self.command else f"wait {self.wait:g} s")


_ACTIONS = ("do", "tool", "command", "wait")
_ONLY_WITH = {
    "arguments": ("tool", "do"),
    "timeout": ("do",),
    "expect": ("do", "tool", "command"),
    "expect.status": ("do", "tool"),
    "expect.error": ("do", "tool"),
    "expect.success": ("command",),
}


class Matrix(Table):
    versions: Some[str] = []
    seeds: Some[Annotated[int, Field(ge=-(2**63), lt=2**63)]] = []
    latencies: Some[Annotated[int, Field(ge=0, le=10_000)]] = []


class Scenario(Table):
    name: Text | None = None
    description: str | None = None
    needs: Some[Literal["sandbox", "server"]] = []
    world: Literal["flat", "natural"] | None = None
    difficulty: Difficulty = "normal"
    lang: Language = "en"
    matrix: Matrix = Matrix()
    retries: int = Field(0, ge=0, le=10)
    expected_failure: Text | None = None
    setup: Some[Command] = []
    steps: Annotated[Some[Step], Field(min_length=1)]
    teardown: Some[Command] = []


TABLES: dict[str, type[Table]] = {"": Scenario, "matrix": Matrix, "steps": Step, "expect": Expect}
"""By the key that each stands under."""
