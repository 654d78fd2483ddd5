"""Tells one build from another, since a checkpoint and a trace are exact only on their own."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

import blockwright.core


@cache
def build_id() -> str:
    root, digest = Path(blockwright.core.__file__).parent, blake2b(digest_size=8)
    for path in sorted([*root.rglob("*.py"), *root.rglob("*.npz")], key=Path.as_posix):
        digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()
