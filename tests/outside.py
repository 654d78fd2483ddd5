"""What tests need from outside the checkout: real game data, and Node with the peers.

Where one is absent its tests skip with the reason, except in CI, where they fail.
"""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "tests" / "peers"


def _missing(reason):
    if os.environ.get("BLOCKWRIGHT_REQUIRE_OUTSIDE"):
        pytest.fail(reason)
    pytest.skip(reason)


def real_data():
    folder = Path(os.environ.get("BLOCKWRIGHT_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        _missing("needs captures of the real game; set BLOCKWRIGHT_TEST_DATA to their folder")
    return folder


@cache
def _node_22():
    program = shutil.which("node", path=ROOT / ".node" / "bin") or shutil.which("node")
    if program is None:
        return None
    version = subprocess.run([program, "--version"], capture_output=True, text=True, check=True)
    return program if int(version.stdout[1:].split(".")[0]) >= 22 else None


def node():
    """The Node program. Scripts under tests/peers find the peers beside them."""
    if _node_22() is None or not (PEERS / "node_modules").is_dir():
        _missing("needs Node 22 and `npm ci --ignore-scripts` in tests/peers")
    return _node_22()
