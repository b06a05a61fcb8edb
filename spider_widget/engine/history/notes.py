"""A note on one position of a game: words, marks and a side line."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter

from spider_widget.engine.positions.position import Position, turns_from, visible_state
from spider_widget.engine.render.marks import Mark, as_marks, check_fit, checked_text
from spider_widget.engine.rules import legality
from spider_widget.engine.rules.moves import Move
from spider_widget.i18n.text import tr
from spider_widget.support.frozen import read_only

MAX_NOTES = 10_000
MAX_TEXT = 5000
MAX_LINE = 1000
SHOWS_A_CARD = tr("That would show a card, so the side line stops here.")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


@read_only
class Note:
    """A note on a position. `Game.annotate` makes these, and `Game.notes` has them.

    Attributes:
        text: Plain text.
        marks: A tuple of `Arrow`s and `Highlight`s.
        line: A tuple of `Move`s to try from there. Only the last may be one that shows a card.
    """

    text: str
    marks: tuple[Mark, ...] = ()
    line: tuple[Move, ...] = ()


Notes = tuple[tuple[int, Note], ...]
"""In order, each with the number of moves that lead to its position."""


def note_on(position: Position, text: object, marks: object, line: Sequence[Move]) -> Note:
    """Its side line is cut after the first move that shows a card, and gets its counts."""
    words, drawn = checked_text(text, "A note's text", MAX_TEXT), as_marks(marks)
    check_fit(visible_state(position), drawn)
    if any(_HALF_A_CHARACTER.search(each) for each in (words, *(x.label for x in drawn))):
        raise ValueError("A note cannot hold half of a surrogate pair, which no file could keep.")
    if len(line) > MAX_LINE:
        raise ValueError(f"A side line may have at most {MAX_LINE:,} moves.")
    moves: list[Move] = []
    for move in line:
        if position.view.reveals(move):
            moves.append(legality.with_count(visible_state(position), move))
            break
        [(played, position)] = turns_from(position, [move])
        moves.append(played)
    return Note(words, drawn, tuple(moves))


def with_note(notes: Notes, number: int, note: Note) -> Notes:
    """An empty note only removes the one that is there."""
    start, end = (find(notes, number, key=itemgetter(0)) for find in (bisect_left, bisect_right))
    changed = notes[:start] + ((number, note),) * (note != Note("")) + notes[end:]
    if len(changed) > MAX_NOTES:
        raise ValueError(f"A game may have at most {MAX_NOTES:,} notes.")
    return changed


def seen_moves(position: Position, note: Note) -> tuple[Move, ...]:
    """The moves of its side line that can be played out without showing a card."""
    return note.line[:-1] if position.view.reveals(note.line) else note.line
