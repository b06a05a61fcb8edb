"""What passes between the referee and a bot's process.

Requests are pickles: a `Setup`, and then `Generators` before each game and a `View` for each turn.
Replies are lines of JSON, so that nothing which a bot makes is unpickled. A reply has `home` after
loading, `moves` after a view, or else `fault`. Any of them may have `output` and `refused`.
"""

from collections.abc import Mapping
from typing import NamedTuple

GREETING = b"spider-widget bot\n"
COMPILING = {"compiling": True}
MAX_OUTPUT = 1000


class File(NamedTuple):
    content: bytes | None
    """None for a folder."""
    is_program: bool = False


class Entrant(NamedTuple):
    """A bot that is ready to send: a pickled function, or a file among its files."""

    function: bytes = b""
    file: str = ""
    files: Mapping[str, File] = {}
    has_own_folder: bool = False


class Setup(NamedTuple):
    entrant: Entrant
    """Without its files, which are in the workspace."""
    workspace: str
    """Empty for a function, which is the caller's own code and is not confined."""
    max_moves: int
    move_seconds: float
    load_seconds: float
