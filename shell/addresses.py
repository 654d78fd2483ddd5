"""HOST[:PORT], and sockets that listen."""

import errno
import os
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from blockwright.shell.problems import Problem

LOOPBACK = "127.0.0.1"
GAME_PORT, RCON_PORT, HTTP_PORT = 25565, 25575, 8765


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str, default_port: int) -> Address:
    try:
        parts = urlsplit(f"//{text}")
        if parts.hostname and parts.netloc == text and "@" not in text and parts.port != 0:
            parts.hostname.encode("idna")
            return Address(parts.hostname, parts.port or default_port)
    except ValueError:
        pass
    raise ValueError(f"write it as HOST or HOST:PORT, such as localhost:{default_port}")


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=128)
    except OSError as error:
        where = Address(host, port)
        if error.errno == errno.EADDRINUSE:
            raise Problem(f"{where} is already in use. Choose another {option}.") from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Problem(f"Cannot listen on {where}: {reason}.") from None


def bound(listener: socket.socket) -> Address:
    return Address(*listener.getsockname()[:2])
