"""The Python that leads to the game on a board, whoever made its moves."""

from weakref import WeakKeyDictionary
from zlib import crc32

from spider_widget.engine.formats import script
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.ui.protocol.shapes import Code
from spider_widget.ui.runtime.screen import Screen

_HIDDEN_START = (
    "# The hidden cards of this position stay in Python, so start from the board's own game.\n"
    "game.restart()\n"
)
_STRETCH = 100  # moves
_earlier: WeakKeyDictionary[Screen, tuple[object, Code]] = WeakKeyDictionary()
"""For each screen: the last turn of the earlier part, and that part."""


def code_for(screen: Screen) -> Code:
    """Only the last moves of a long game, so that a snapshot does not grow with it."""
    history = screen.store.history
    if first := _earlier_moves(history):
        return Code(earlier=earlier_part(screen)["earlier"], text=script.moves(history, first))
    return Code(earlier=0, text=_opening(screen) + script.moves(history))


def earlier_part(screen: Screen) -> Code:
    history = screen.store.history
    count = _earlier_moves(history)
    last = history.turn(count) if count else object()
    if screen not in _earlier or _earlier[screen][0] is not last:
        text = _opening(screen) + script.moves(history.at(count))
        _earlier[screen] = last, Code(earlier=crc32(text.encode()) + 1, text=text)
    return _earlier[screen][1]


def _earlier_moves(history: History) -> int:
    return max(0, history.played // _STRETCH - 1) * _STRETCH


def _opening(screen: Screen) -> str:
    """It goes to the page, so it names no hidden card."""
    history, lesson_start = screen.store.history, screen.code_opening()
    origin = history.origin
    visible = visible_state(origin.position)
    if lesson_start:
        return lesson_start
    is_secret = origin.seed is None and (visible.deals_left or any(visible.face_down))
    return _HIDDEN_START if is_secret else script.opening(origin)
