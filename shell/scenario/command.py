"""The options of `blockwright scenario`. Light to import."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from blockwright.shell.cli import options as shared


def scenario(
    context: Context,
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="TOML or JSON scenarios, or folders of them.")
    ],
    out: Annotated[
        Path, Option(metavar="DIR", help="Where reports and the journals of failures go.")
    ] = Path("scenario-results"),
    server: shared.Server = None,
    rcon: Annotated[
        str | None, Option(metavar="HOST[:PORT]", help="The server's RCON, for commands.")
    ] = None,
    rcon_password: shared.RconPassword = None,
    seed: Annotated[int | None, Option(metavar="N", help="Use this seed alone.")] = None,
    latency: Annotated[int | None, Option(metavar="MS", help="Use this round trip alone.")] = None,
    mc_version: shared.McVersion = None,
    world: shared.World = None,
    name: shared.Name = None,
    config: shared.Config = None,
) -> None:
    """Run scenario files in the sandbox, or on a server. Exits 1 if any fails."""
    from blockwright.shell.scenario.running import run_scenarios
    from blockwright.shell.settings import Sources

    options = {k: v for k, v in context.params.items() if k not in ("files", "out")}
    raise Exit(0 if run_scenarios(files, Sources(options).load(), out) else 1)
