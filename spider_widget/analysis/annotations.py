"""Writes a review into its game, as notes."""

from collections.abc import Iterable

from spider_widget.engine.history.history import History
from spider_widget.engine.history.notes import MAX_LINE, MAX_TEXT, Note
from spider_widget.engine.render.marks import MAX_MARKS, Arrow
from spider_widget.i18n.languages import Language
from spider_widget.i18n.text import sentences, tr

from .explanations import Explanation
from .story import Story

_TURNING_POINT = 0.1
"""The least change in the chance for which a showing of cards gets a note."""
_PLAYED_COLOR = "#ff8a73"


def annotated(story: Story, explanations: Iterable[Explanation], language: Language) -> History:
    """A note that the game has already keeps its words, its marks and its side line."""
    found = [(0, Note(sentences(story.summary, *story.caveats).into(language)))]
    found += [
        (number, Note(text.into(language)))
        for luck, number, text in story.showings
        if abs(luck) >= _TURNING_POINT
    ]
    for why in explanations:
        marks = (
            Arrow(why.key_move, tr("Played").into(language), _PLAYED_COLOR),
            Arrow(why.plan[0], tr("Better").into(language)),
        )
        text = sentences(why.heading, why.cost, why.spoiled).into(language)
        found.append((why.position, Note(text, marks, why.plan[:MAX_LINE])))
    history = story.history.cut(story.history.played)
    notes = dict(history.notes)
    for number, new in found:
        old = notes.get(number, Note(""))
        if new.text not in old.text:
            text = f"{old.text}\n{new.text}".strip()[:MAX_TEXT]
            notes[number] = Note(text, (old.marks + new.marks)[:MAX_MARKS], old.line or new.line)
    return history._replace(notes=tuple(sorted(notes.items())))
