"""How a client on this machine finds a running `serve`: its address and tokens, in its folder."""

import json
import os
import secrets
from pathlib import Path
from typing import Literal, get_args

from blockwright.shell.addresses import Address

Role = Literal["viewer", "agent", "operator"]
ROLES: tuple[Role, ...] = get_args(Role)


def _write_private(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(text + "\n")
    draft.replace(path)


def token_file(data: Path, role: Role) -> Path:
    return data / f"{role}.token"


def stored_token(data: Path, role: Role) -> str | None:
    try:
        return token_file(data, role).read_text(encoding="ascii").strip() or None
    except (OSError, UnicodeDecodeError):
        return None


def make_tokens(data: Path) -> dict[Role, str]:
    """The folder's tokens, made where they are missing. Deleting one's file renews it."""
    tokens = {}
    for role in ROLES:
        token = stored_token(data, role)
        if token is None:
            token = secrets.token_urlsafe(32)
            _write_private(token_file(data, role), token)
        tokens[role] = token
    return tokens


def announce(data: Path, address: Address) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address.host, address.host)
    record = {"host": host, "port": address.port, "pid": os.getpid()}
    _write_private(data / "serve.json", json.dumps(record))


def withdraw(data: Path) -> None:
    (data / "serve.json").unlink(missing_ok=True)


def announced(data: Path) -> Address | None:
    try:
        record = json.loads((data / "serve.json").read_bytes())
        return Address(record["host"], record["port"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
