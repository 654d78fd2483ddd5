"""Each command's options. What a command needs is imported when it runs, so help is quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Exit, Option, Typer

from blockwright.shell.cli import options as shared
from blockwright.shell.replay_command import replay
from blockwright.shell.scenario.command import scenario

if TYPE_CHECKING:
    from blockwright.shell.settings import Sources

app = Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _sources(context: Context, *others: str, **defaults: Any) -> "Sources":
    """The command's parameters, but for `others`, are settings of the same name."""
    from blockwright.shell.settings import Sources

    return Sources({k: v for k, v in context.params.items() if k not in others}, defaults)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"blockwright {version('blockwright')}")
        raise Exit


@app.callback()
def _blockwright(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Let a language model live in Minecraft. Start with `blockwright demo`."""


@app.command()
def demo(
    context: Context,
    seed: shared.Seed = None,
    speed: shared.Speed = None,
    latency: shared.Latency = None,
    world: shared.World = None,
    flat: shared.Flat = None,
    difficulty: shared.Difficulty = None,
    data: Annotated[
        Path | None, Option(metavar="DIR", help="Where to keep the run.  [default: a fresh folder]")
    ] = None,
    config: shared.Config = None,
    name: shared.Name = None,
    lang: shared.Lang = None,
    mc_version: shared.McVersion = None,
) -> None:
    """Watch a scripted agent go from bare hands to an iron pickaxe."""
    from blockwright.shell.demo import run_demo

    raise Exit(0 if run_demo(_sources(context, speed="max").load()) else 1)


@app.command()
def serve(
    context: Context,
    stdio: Annotated[bool, Option("--stdio", help="Speak MCP on stdin and stdout.")] = False,
    server: shared.Server = None,
    port: Annotated[
        int | None, Option(help="The HTTP port; 0 takes a free one.  [default: 8765]")
    ] = None,
    host: shared.Host = None,
    data: shared.Data = None,
    config: shared.Config = None,
    name: shared.Name = None,
    lang: shared.Lang = None,
    mc_version: shared.McVersion = None,
    world_name: shared.WorldName = None,
    rcon: Annotated[
        str | None, Option(metavar="HOST[:PORT]", help="The server's RCON, for POST /command.")
    ] = None,
    rcon_password: shared.RconPassword = None,
    seed: shared.Seed = None,
    flat: shared.Flat = None,
    world: shared.World = None,
    difficulty: shared.Difficulty = None,
    latency: shared.Latency = None,
    speed: shared.Speed = None,
) -> None:
    """Run the agent, for MCP clients and over HTTP."""
    from blockwright.shell.cli.serve import run_serve

    run_serve(_sources(context, "stdio"), stdio=stdio)


@app.command()
def setup(
    context: Context,
    client: Annotated[
        str | None, Argument(help="claude-desktop, claude-code, cursor or vscode.  [default: all]")
    ] = None,
    server: shared.Server = None,
    lan: Annotated[
        int | None, Option(metavar="PORT", help="Join a world opened to LAN on this computer.")
    ] = None,
    data: shared.Data = None,
    config: shared.Config = None,
    name: shared.Name = None,
    lang: shared.Lang = None,
    mc_version: shared.McVersion = None,
    world_name: shared.WorldName = None,
    seed: shared.Seed = None,
    flat: shared.Flat = None,
    world: shared.World = None,
    difficulty: shared.Difficulty = None,
    speed: shared.Speed = None,
) -> None:
    """Print settings to paste into an MCP client."""
    from blockwright.shell.cli.setup import instructions

    options = {k: v for k, v in context.params.items() if k not in ("client", "lan")}
    print(instructions(client, lan, options))


@app.command()
def call(
    tool: Annotated[str, Argument(help="The tool's name, such as mc_help.")],
    arguments: Annotated[
        str, Argument(metavar="[JSON]", help="Its arguments as a JSON object; - reads stdin.")
    ] = "{}",
    as_json: Annotated[bool, Option("--json", help="Print the whole answer as JSON.")] = False,
    data: shared.Data = None,
    config: shared.Config = None,
    port: Annotated[
        int | None, Option(help="The port of serve.  [default: as noted in the data folder]")
    ] = None,
) -> None:
    """Make one tool call to a running serve."""
    from blockwright.shell.cli.call import run_call

    raise Exit(0 if run_call(tool, arguments, as_json, data, config, port) else 1)


@app.command()
def sandbox(
    context: Context,
    port: Annotated[
        int | None, Option(help="The game port; 0 takes a free one.  [default: 25565]")
    ] = None,
    host: shared.Host = None,
    rcon_port: Annotated[int | None, Option(help="Serve RCON on this port.")] = None,
    rcon_password: shared.RconPassword = None,
    seed: shared.Seed = None,
    flat: shared.Flat = None,
    world: shared.World = None,
    difficulty: shared.Difficulty = None,
    latency: shared.Latency = None,
    speed: Annotated[
        str | None, Option(metavar="N", help="Game seconds for each real one.  [default: 1]")
    ] = None,
    config: shared.Config = None,
    mc_version: shared.McVersion = None,
) -> None:
    """Run the sandbox alone, as a Minecraft server."""
    from blockwright.shell.sandbox_host import run_sandbox

    run_sandbox(_sources(context).load())


app.command()(replay)
app.command()(scenario)
