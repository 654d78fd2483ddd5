"""The game tables and the sandbox's terrain that the settings ask for."""

from pathlib import Path

from blockwright.core.game.tables import Game
from blockwright.core.sandbox.land.source import Land
from blockwright.core.sandbox.server import Options
from blockwright.journal.anvil import SavedLand
from blockwright.journal.game_files import DEFAULT_VERSION, load_game
from blockwright.shell.problems import Problem
from blockwright.shell.settings import Settings


def chosen_game(settings: Settings) -> Game:
    try:
        return load_game(settings.mc_version or DEFAULT_VERSION)
    except ValueError as error:
        raise Problem(str(error)) from None


def new_options(settings: Settings) -> Options:
    return Options(
        seed=settings.seed or 0,
        flat=bool(settings.flat),
        difficulty=settings.difficulty or "normal",
    )


def saved_land(game: Game, folder: Path | None) -> Land | None:
    try:
        return SavedLand(game, folder) if folder else None
    except ValueError as error:
        raise Problem(str(error)) from None


def described(options: Options, save: Path | None) -> str:
    if save:
        return f"the save {save}"
    return f"a flat world, seed {options.seed}" if options.flat else f"seed {options.seed}"
