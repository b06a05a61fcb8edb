"""What users draw on a table: arrows, highlights and a caption."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex, TypeAlias

from spider_widget.engine.rules import legality
from spider_widget.engine.rules.cards import group_label
from spider_widget.engine.rules.moves import Move, MoveLike, as_column_move, as_move
from spider_widget.engine.rules.rules import COLUMNS, ColumnMove, VisibleState
from spider_widget.i18n.text import Text, sentences, tr, tr_plural
from spider_widget.support.arguments import integer, quote
from spider_widget.support.frozen import read_only
from spider_widget.support.words import count_of

from .colors import check_color

MAX_MARKS = 200
MAX_LABEL = 40
MAX_CAPTION = 500

_NOT_DRAWABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@read_only
class Arrow:
    """An arrow for `board.marks` or `to_svg`. It shows a move, which need not be legal.

    Args:
        move: A `Move`, a string such as "3>7", or a tuple. For `DEAL` it marks the stock.
        label: Plain text to show on it, of up to 40 characters.
        color: A CSS colour, such as "red" or "#ff8800". By default, the board's yellow.

    Attributes:
        move: The `Move`.
        label, color: As given.

    Raises:
        ValueError: The move cannot be read, the label is too long, or the colour is not one.

    Example:
        >>> Arrow("3>7", "Try this")
        Arrow('3>7', label='Try this')
    """

    move: Move
    label: str
    color: str | None

    def __init__(self, move: MoveLike, label: str = "", color: str | None = None) -> None:
        _fill(self, label, color, move=as_move(move))

    def __repr__(self) -> str:
        return f"Arrow({str(self.move)!r}{_looks(self)})"


@read_only
class Highlight:
    """A light for `board.marks` or `to_svg`, on the last cards of a column or on its empty place.

    Args:
        column: From 0 to 9.
        count: How many cards, from the end of the column. They may be face down.
        label: Plain text to show under it, of up to 40 characters.
        color: A CSS colour, such as "red" or "#ff8800". By default, the board's yellow.

    Attributes:
        column, count, label, color: As given.

    Raises:
        ValueError: The label is too long, or the colour is not one.

    Example:
        >>> Highlight(4, count=2, color="red")
        Highlight(4, count=2, color='red')
    """

    column: int
    count: int
    label: str
    color: str | None

    def __init__(
        self,
        column: SupportsIndex,
        count: SupportsIndex = 1,
        label: str = "",
        color: str | None = None,
    ) -> None:
        if isinstance(count, str):
            raise TypeError(f"count must be an integer. For a label, write label={quote(count)}.")
        _fill(self, label, color, column=integer(column, "column"), count=integer(count, "count"))

    def __repr__(self) -> str:
        count = "" if self.count == 1 else f", count={quote(self.count)}"
        return f"Highlight({quote(self.column)}{count}{_looks(self)})"


Mark: TypeAlias = Arrow | Highlight
MarksLike: TypeAlias = Mark | Iterable[Mark]


def _fill(mark: Mark, label: str, color: str | None, **place: object) -> None:
    check_color(color)
    fields = {**place, "label": checked_text(label, "label", MAX_LABEL), "color": color}
    for name, value in fields.items():
        object.__setattr__(mark, name, value)


def _looks(mark: Mark) -> str:
    looks = {"label": mark.label, "color": mark.color}
    return "".join(f", {name}={value!r}" for name, value in looks.items() if value)


def checked_text(text: object, name: str, limit: int) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a string, not {quote(text)}. Make it one with str().")
    if len(text) > limit:
        raise ValueError(f"{name} may have at most {limit} characters, and has {len(text):,}.")
    return text


def checked_caption(caption: object) -> str:
    return checked_text(caption, "caption", MAX_CAPTION)


def one_line(text: str) -> str:
    """A label or a caption as it is drawn, without what XML or JSON cannot hold."""
    return " ".join(_NOT_DRAWABLE.sub(" ", text).split())


def as_marks(marks: object) -> tuple[Mark, ...]:
    """One mark, or an iterable of them."""
    is_several = isinstance(marks, Iterable) and not isinstance(marks, str)
    found = tuple(islice(marks, MAX_MARKS + 1)) if is_several else (marks,)  # type: ignore[call-overload]
    for mark in found:
        if not isinstance(mark, Arrow | Highlight):
            raise TypeError(
                "marks must be a list of arrows and highlights, such as "
                f"[Arrow('3>7'), Highlight(2)], or [] for none. {quote(mark)} is neither."
            )
    if len(found) > MAX_MARKS:
        raise ValueError(f"There may be at most {MAX_MARKS} marks.")
    return found


def check_fit(visible: VisibleState, marks: Iterable[Mark]) -> None:
    for mark in marks:
        if misfit := _misfit(visible, mark):
            raise ValueError(f"{mark!r} does not fit the table: {misfit}.")


def _misfit(visible: VisibleState, mark: Mark) -> str | None:
    if isinstance(mark, Highlight):
        column, target, count = mark.column, None, mark.count
    elif mark.move.source is None:
        return None
    else:
        column, target = mark.move.source, mark.move.target
        count = 1 if mark.move.count is None else mark.move.count
    if not all(0 <= each < COLUMNS for each in (column, target or 0)):
        return "the columns are numbered 0 to 9"
    if column == target:
        return "it must lead to another column"
    height = visible.face_down[column] + len(visible.up[column])
    if not height:  # `on_click` gives an empty column a count of 0
        return None if target is None and count in (0, 1) else f"column {column} is empty"
    if count < 1:
        return "the count must be 1 or more"
    return f"column {column} has only {count_of(height, 'card')}" if count > height else None


def route(visible: VisibleState, arrow: Arrow) -> ColumnMove | None:
    """Its source, target and count. None stands for a deal."""
    return as_column_move(legality.with_count(visible, arrow.move))


def in_words(visible: VisibleState, mark: Mark) -> Text:
    """For those who cannot see it."""
    if isinstance(mark, Highlight):
        what = tr("A highlight on {cards}.", cards=_cards(visible, mark.column, mark.count))
    elif move := route(visible, mark):
        cards = _cards(visible, move[0], move[2])
        what = tr("An arrow from {cards} to column {column}.", cards=cards, column=move[1])
    else:
        what = tr("An arrow to the stock.")
    label = one_line(mark.label)
    return sentences(what, tr("It says: {label}", label=label) if label else None)


def _cards(visible: VisibleState, column: int, count: int) -> Text:
    pile = visible.up[column]
    if not pile:
        # Translators: This and the next two stand for {cards} in "A highlight on {cards}."
        return tr("empty column {column}", column=column)
    if count <= len(pile):
        return tr("{cards} in column {column}", cards=group_label(pile[-count:]), column=column)
    return tr_plural(
        "{count} card in column {column}",
        "{count} cards in column {column}",
        count=count,
        column=column,
    )
