"""Players that see only a `View`.

A bot is any function from a `View` to a move, several moves, or None to resign.
"""

from .builtin import greedy, random_bot
from .expertise.asking import expert

__all__ = ["expert", "greedy", "random_bot"]
