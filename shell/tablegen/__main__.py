"""python -m blockwright.shell.tablegen PATH/TO/node_modules/minecraft-data [VERSION]"""

from pathlib import Path
from typing import Any

import numpy as np
import typer
from msgspec import msgpack
from numpy.typing import NDArray

from blockwright.journal.game_files import DATA, DEFAULT_VERSION
from blockwright.shell.tablegen.catalog import catalog
from blockwright.shell.tablegen.protocol import description, synced_registries
from blockwright.shell.tablegen.source import Source
from blockwright.shell.tablegen.states import state_arrays


def build(source: Source) -> dict[str, NDArray[Any]]:
    records = catalog(source)
    packed = {
        "catalog": records,
        "description": description(source),
        "synced_registries": synced_registries(source),
    }
    blobs = {name: np.frombuffer(msgpack.encode(value), np.uint8) for name, value in packed.items()}
    return state_arrays(source, records.blocks) | blobs


def main(package: Path, version: str = typer.Argument(DEFAULT_VERSION)) -> None:
    """Writes the tables of one game version into the package."""
    target = DATA / f"{version}.npz"
    np.savez_compressed(target, allow_pickle=False, **build(Source(package, version)))
    typer.echo(f"{target}: {target.stat().st_size} bytes")


if __name__ == "__main__":
    typer.run(main)
