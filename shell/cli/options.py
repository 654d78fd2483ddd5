"""Options that several commands share. None means "not given", so a setting can fill it."""

from pathlib import Path
from typing import Annotated

from typer import Option

Data = Annotated[Path | None, Option(metavar="DIR", help="The data folder.  [default: the user's]")]
Config = Annotated[
    Path | None, Option(metavar="FILE", envvar="BLOCKWRIGHT_CONFIG", help="A TOML settings file.")
]
Name = Annotated[str | None, Option(help="The agent's player name.  [default: Wright]")]
Lang = Annotated[str | None, Option(metavar="en|zh", help="The language of results.")]
McVersion = Annotated[
    str | None,
    Option(metavar="VERSION", help="The Minecraft version.  [default: the server's, or 1.20.6]"),
]
Server = Annotated[
    str | None, Option(metavar="HOST[:PORT]", help="Join this server instead of the sandbox.")
]
WorldName = Annotated[str | None, Option(help="Keep the world's memory under this name.")]
Host = Annotated[str | None, Option(help="The address to listen on.  [default: 127.0.0.1]")]
Seed = Annotated[int | None, Option(metavar="N", help="The sandbox's seed.  [default: 0]")]
Flat = Annotated[bool | None, Option("--flat", help="A flat sandbox: stone up to y=63.")]
World = Annotated[
    Path | None, Option(metavar="DIR", help="A real save as the sandbox's terrain; only read.")
]
Difficulty = Annotated[
    str | None, Option(metavar="LEVEL", help="peaceful, easy, normal or hard.  [default: normal]")
]
Latency = Annotated[int | None, Option(metavar="MS", help="The sandbox's round trip.")]
Speed = Annotated[
    str | None,
    Option(metavar="N|max", help="Game seconds for each real one; max moves only during calls."),
]
RconPassword = Annotated[
    str | None, Option(help="The RCON password. Safer as BLOCKWRIGHT_RCON_PASSWORD.")
]
