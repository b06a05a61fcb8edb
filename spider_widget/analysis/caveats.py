"""Says where the chances are not to be trusted."""

from spider_widget.engine.positions.view import View
from spider_widget.i18n.text import Text, tr

from . import calibration

LOW_EFFORT = tr("With an effort below 1, the chances are rough and the verdicts less sure.")
NO_WAY_ON = tr("The expert finds no way on at the end. That is no proof that there is none.")
NEARLY_SETTLED = tr(
    "For most of this game the chance was below 5% or above 95%. Few moves change it much there, "
    "so poor ones go unmarked."
)
UNDO = tr("Moves were taken back in this game. What you learned that way counts here as luck.")
_NO_WIN = tr("These cards do not make whole runs, so every chance is 0.")
_PART_DECK = tr("This is not the deck of an ordinary game, so the chances are rough.")


def about(view: View, effort: float) -> list[Text]:
    """Those that hold for a whole game."""
    if not calibration.makes_whole_runs(view):
        return [_NO_WIN]
    notes = []
    if view.unseen and not calibration.is_whole_deck(view):
        notes.append(_PART_DECK)
    if effort < 1:
        notes.append(LOW_EFFORT)
    return notes
