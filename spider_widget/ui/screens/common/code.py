"""The Python that leads to the game on a board, whoever made its moves."""

from spider_widget.engine.formats import script
from spider_widget.engine.positions.position import visible_state
from spider_widget.ui.runtime.screen import Screen

_HIDDEN_START = (
    "# The hidden cards of this position stay in Python, so start from the board's own game.\n"
    "game.restart()\n"
)


def code_for(screen: Screen) -> str:
    """It goes to the page, so it names no hidden card."""
    history, lesson_start = screen.store.history, screen.code_opening()
    origin = history.origin
    visible = visible_state(origin.position)
    if lesson_start:
        start = lesson_start
    elif origin.seed is None and (visible.deals_left or any(visible.face_down)):
        start = _HIDDEN_START
    else:
        start = script.opening(origin)
    return start + script.moves(history)
