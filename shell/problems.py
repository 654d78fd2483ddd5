"""What goes wrong in the shell, in words for the person who can put it right."""

import sys

from blockwright.core.base.exchange import ErrorCode


class Problem(Exception):
    """A command cannot go on. The message is a plain sentence, shown without a traceback."""


class Occupied(Problem):
    """Another process writes to the data folder."""


class Refusal(Exception):
    """One request was refused. `code` is one of a fixed set; the message says what to do."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def say(text: str) -> None:
    """Tells the operator. Never on stdout, which may be carrying JSON-RPC."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        # A closed or full log must not stop the world.
        return


def sole(error: BaseException) -> BaseException:
    """The first error inside however many nurseries have wrapped it."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
