"""`blockwright setup`: settings to paste into MCP clients. It changes no file."""

import json
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from shutil import which
from typing import Any

from blockwright.shell.addresses import LOOPBACK
from blockwright.shell.problems import Problem
from blockwright.shell.settings import Sources

_SANDBOX = """\
These settings play in the built-in sandbox, which needs no Minecraft. To play elsewhere:
  a LAN world:  choose Open to LAN in the game, then run `blockwright setup --lan PORT`
  a server:     run `blockwright setup --server HOST[:PORT]`"""
_SERVER = """\
These settings join {server}. The agent has no Microsoft account, so the server must accept
offline players (online-mode=false, or a single-player world opened to LAN).
A LAN world's port changes each time unless you type the same one into Open to LAN."""


def instructions(client: str | None, lan: int | None, options: dict[str, Any]) -> str:
    if lan is not None:
        if options["server"]:
            raise Problem("Choose --lan or --server.")
        options["server"] = f"{LOOPBACK}:{lan}"
    settings = Sources(options).load()
    sections = _sections([*_program(), "serve", "--stdio", *_arguments(options)])
    if client is not None and client not in sections:
        raise Problem(f"Unknown client {client}. Choose from: {', '.join(sections)}.")
    heading = _SERVER.format(server=settings.server) if settings.server else _SANDBOX
    return "\n\n".join([heading, *([sections[client]] if client else sections.values())])


def _program() -> list[str]:
    """An absolute path, since desktop programs do not have the shell's PATH."""
    script = which("blockwright", path=sysconfig.get_path("scripts"))
    return [script] if script else [sys.executable, "-m", "blockwright.shell"]


def _arguments(options: Mapping[str, Any]) -> list[str]:
    words = []
    for key, value in sorted(options.items()):
        if value is None:
            continue
        words.append("--" + key.replace("_", "-"))
        if key in ("data", "config", "world"):
            words.append(str(Path(value).expanduser().absolute()))
        elif value is not True:
            words.append(str(value))
    return words


def _sections(command: list[str]) -> dict[str, str]:
    entry = {"command": command[0], "args": command[1:]}
    usual = json.dumps({"mcpServers": {"blockwright": entry}}, indent=2)
    vscode = json.dumps({"servers": {"blockwright": {"type": "stdio", **entry}}}, indent=2)
    line = subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)
    return {
        "claude-desktop": "Claude Desktop: add to claude_desktop_config.json "
        f"(Settings > Developer > Edit Config), then restart it.\n{usual}",
        "claude-code": f"Claude Code: run\nclaude mcp add blockwright -- {line}",
        "cursor": f"Cursor: add to ~/.cursor/mcp.json.\n{usual}",
        "vscode": f"VS Code: add to .vscode/mcp.json.\n{vscode}",
    }
