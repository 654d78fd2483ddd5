"""python -m blockwright.shell.tablegen PATH/TO/node_modules/minecraft-data [VERSION]"""

from pathlib import Path

import numpy as np
import typer

from blockwright.journal.game_files import DATA, DEFAULT_VERSION
from blockwright.shell.tablegen.build import build
from blockwright.shell.tablegen.source import Source


def main(package: Path, version: str = typer.Argument(DEFAULT_VERSION)) -> None:
    """Writes the tables of one game version into the package."""
    arrays = build(Source(package, version))
    # Renamed into place, so that a program that starts meanwhile never reads half a file.
    target, unfinished = DATA / f"{version}.npz", DATA / f"{version}.part"
    with unfinished.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    unfinished.replace(target)
    typer.echo(f"{target}: {target.stat().st_size} bytes")


if __name__ == "__main__":
    typer.run(main)
