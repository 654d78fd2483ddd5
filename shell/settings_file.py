"""The settings file as plain data. Light to import, since `call` needs the data folder from it."""

import os
import tomllib
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from blockwright.shell.problems import Problem

PREFIX = "BLOCKWRIGHT_"
_PATHS = ("data", "world")


def default_data() -> Path:
    return user_data_path("blockwright", appauthor=False)


def read_file(path: Path | None) -> dict[str, Any]:
    """Keys may be spelled with dashes, as options are. Paths count from the file's folder."""
    if path is None:
        return {}
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Problem(f"Cannot read the settings file {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Problem(f"The settings file {path} is not UTF-8. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Problem(f"The settings file {path} is not valid TOML: {error}.") from None
    values = {key.replace("-", "_"): value for key, value in table.items()}
    for key in _PATHS:
        if isinstance(values.get(key), str):
            values[key] = path.parent / Path(values[key]).expanduser()
    return values


def data_folder(option: Path | None, config: Path | None) -> Path:
    given = option or os.environ.get(f"{PREFIX}DATA") or read_file(config).get("data")
    return Path(str(given or default_data())).expanduser()
