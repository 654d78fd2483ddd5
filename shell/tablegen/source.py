"""One version's files in an installed minecraft-data package."""

import json
from pathlib import Path
from typing import Any


class Source:
    def __init__(self, package: Path, version: str) -> None:
        self.package, self.version = package, version
        self._data = package / "minecraft-data" / "data"
        self._folders = json.loads((self._data / "dataPaths.json").read_bytes())["pc"][version]

    def read(self, kind: str) -> Any:
        return json.loads((self._data / self._folders[kind] / f"{kind}.json").read_bytes())
