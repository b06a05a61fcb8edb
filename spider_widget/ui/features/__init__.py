"""What a board can do. Each feature is one file, which imports no other feature."""

from pkgutil import resolve_name

from spider_widget.ui.core.feature import Feature

# They add to a snapshot in this order, and of two with the same command, the first answers.
_NAMES = (
    "playing:Playing",
    "watching:Watching",
    "overlays:Overlays",
    "past_games:PastGames",
    "settings:Settings",
    "autosave:Autosave",
    "results:Results",
    "review:Review",
    "analysis:GameAnalysis",
    "ideas:Ideas",
    "better_plan:BetterPlan",
    "hints:Hints",
    "assistance:Assistance",
    "game_end:GameEnd",
    "meter:Meter",
    "coaching:Coaching",
    "blunders:Blunders",
    "lessons:Lessons",
    "practice:Practice",
    "learn:Learn",
    "sharing:Sharing",
    "python_panel:PythonPanel",
    "drawing:Drawing",
    "callbacks:Callbacks",
)

FEATURES: list[type[Feature]] = [resolve_name(f"{__name__}.{name}") for name in _NAMES]
