"""The `blockwright` command."""

import io
import sys

from blockwright.shell.cli.commands import app
from blockwright.shell.problems import Problem, say, sole


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="blockwright")
    except (Exception, BaseExceptionGroup) as raised:
        error = sole(raised)
        if isinstance(error, KeyboardInterrupt):
            sys.exit(130)
        if isinstance(error, OSError):
            say(f"{error.filename or 'Stopped'}: {error.strerror or error}.")
        elif isinstance(error, Problem):
            say(str(error))
        else:
            raise
        sys.exit(1)
