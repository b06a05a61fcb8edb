"""What a board can do whichever screen is on top. Each is one file, which imports no other."""

from pkgutil import resolve_name

from spider_widget.ui.board.presenter import BoardFeature

# Their order decides nothing.
_NAMES = (
    "autosave:Autosave",
    "callbacks:Callbacks",
    "drawing:Drawing",
    "learn:Learn",
    "new_games:NewGames",
    "notes:Notes",
    "past_games:PastGames",
    "python:Python",
    "results:Results",
    "reviews:Reviews",
    "settings:Settings",
)

FEATURES: list[type[BoardFeature]] = [resolve_name(f"{__name__}.{name}") for name in _NAMES]
