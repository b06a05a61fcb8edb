"""What a review found, in words."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from spider_widget.engine.rules.moves import Move
from spider_widget.i18n.text import Text, sentences, tr, tr_plural

if TYPE_CHECKING:
    from .hindsight import Review


def review_in_words(found: "Review", name: Callable[[Move], str]) -> Text:
    """`name` puts a move from the last winnable position in words."""
    if found.last_winnable == found.moves_played and not found.winning_line:
        return tr("This game is won.")
    return sentences(_finding(found, name), tr("This is hindsight: it uses the hidden cards."))


def _finding(found: "Review", name: Callable[[Move], str]) -> Text:
    last = found.last_winnable
    if last == found.moves_played:
        return tr_plural(
            "This game can still be won, in {count} move.",
            "This game can still be won, in {count} moves.",
            count=len(found.winning_line),
        )
    if last is None:
        if found.proved_lost:
            return tr("This game could not be won, even from the start.")
        unknown = tr("No win was found, even from the start, but there may be one.")
        return sentences(unknown, _known_loss(found))
    assert found.played is not None  # the game went on from there
    kept, mistake = _kept(last, name(found.winning_line[0])), name(found.played)
    if found.proved_lost:
        return sentences(kept, tr("Move {number} ({move}) lost it.", number=last + 1, move=mistake))
    unknown = tr(
        "No win was found after move {number} ({move}), but there may be one.",
        number=last + 1,
        move=mistake,
    )
    return sentences(kept, unknown, _known_loss(found))


def _kept(number: int, move: str) -> Text:
    if not number:
        return tr("This game could still be won at the start, by playing {move}.", move=move)
    return tr(
        "This game could still be won after move {number}, by playing {move}.",
        number=number,
        move=move,
    )


def _known_loss(found: "Review") -> Text | None:
    if found.lost_from is None:
        return None
    return tr("After move {number} there is none.", number=found.lost_from)
