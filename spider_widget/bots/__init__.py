"""Players that see only a `View`.

A bot is any function from a `View` to a move, several moves, or None to resign. Run one with
`autoplay` or `evaluate`. From weakest to strongest, the built-in bots are `random_bot`, `greedy`
and `expert`.

Example:
    >>> from spider_widget import Game, autoplay
    >>> def always_deal(view):
    ...     return "deal" if view.deals_left else None
    >>> autoplay(Game(suits=1, seed=0), always_deal)
    'resigned'
"""

from spider_widget.expert.bot import expert

from .builtin import greedy, random_bot

__all__ = ["expert", "greedy", "random_bot"]
