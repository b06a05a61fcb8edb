"""What passes between the referee and a bot's process.

Requests are pickles: a `Setup`, and then `Generators` before each game and a `View` for each turn.
Replies are lines of JSON, so that nothing which a bot makes is unpickled. A reply has `home` after
loading, `moves` after a view, or else `fault`. Any of them may have `output`.
"""

from typing import NamedTuple

GREETING = b"spider-widget bot "  # and the process's id
COMPILING = {"compiling": True}
MAX_OUTPUT = 1000


class Entrant(NamedTuple):
    """A bot that is ready to send."""

    content: bytes
    """The source of `file`, or without a file, a pickled function."""
    file: str = ""
    problem: str = ""
    """Why the file could not be read."""


class Setup(NamedTuple):
    entrant: Entrant
    max_moves: int
    move_seconds: float
    load_seconds: float
