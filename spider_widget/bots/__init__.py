"""Players that see only a `View`.

A bot is any function from a `View` to a move, several moves, or None to resign.
"""

from spider_widget.expert.bot import expert

from .builtin import greedy, random_bot

__all__ = ["expert", "greedy", "random_bot"]
