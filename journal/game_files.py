"""Loads the game tables that ship in the package."""

from functools import cache
from pathlib import Path

import numpy as np

import blockwright.core.game
from blockwright.core.game.tables import Game

DATA = Path(blockwright.core.game.__file__).parent / "data"
DEFAULT_VERSION = "1.20.6"


def versions() -> list[str]:
    return sorted(path.stem for path in DATA.glob("*.npz"))


@cache
def load_game(version: str = DEFAULT_VERSION) -> Game:
    if version not in versions():
        raise ValueError(
            f"Minecraft {version} is not supported. Supported: {', '.join(versions())}."
        )
    with np.load(DATA / f"{version}.npz") as arrays:
        return Game(dict(arrays))
