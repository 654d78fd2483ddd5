import tomllib

from tests.outside import ROOT


def test_every_folder_of_the_package_is_shipped():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    files = (
        path.relative_to(ROOT)
        for top in ("core", "journal", "shell")
        for pattern in ("*.py", "*.npz")
        for path in (ROOT / top).rglob(pattern)
    )
    folders = {".".join(("blockwright", *path.parent.parts)) for path in files}
    assert set(project["tool"]["setuptools"]["packages"]) == folders
