"""Notes as text, for lines, saves and journals. The format is in docs/reference/formats.md."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from spider_widget.engine.history.history import History
from spider_widget.engine.history.notes import MAX_NOTES, Note, note_on
from spider_widget.engine.render.marks import Arrow, Highlight, Mark
from spider_widget.engine.rules.errors import NotationError, unreadable
from spider_widget.engine.rules.moves import Move, as_moves
from spider_widget.i18n.text import tr

# What has a meaning here, and what a chat or a mail program might change or take for its own.
_UNSAFE = re.compile(
    r"""[{}\[\]|\x00-\x1f\x7f-\x9f\ufeff\u200b\ufe0e\ufe0f] | %(?=[0-9a-f]{2}) | &(?=[a-z\#])
      | [^\S ] | (?<![^ ])[ >] | [ ]\Z | (?<=spider)[ ](?=v[0-9])""",
    re.VERBOSE | re.IGNORECASE,
)
_EXTRA = re.compile(r"\[(line|arrow|highlight) ([^\[\]]*+)\]")
_NUMBERED = re.compile(r"([0-9]{1,9}): ?(.*)", re.DOTALL)


def write(note: Note) -> str:
    line = [f"[line {' '.join(map(str, note.line))}]"] if note.line else []
    return " ".join([_escaped(note.text), *map(_mark, note.marks), *line]).strip()


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), text)


def _mark(mark: Mark) -> str:
    if isinstance(mark, Arrow):
        place = f"arrow {mark.move}"
    else:
        place = f"highlight {mark.column}:{mark.count}"
    return f"[{place}|{_escaped(mark.label)}|{_escaped(mark.color or '')}".rstrip("|") + "]"


def added(history: History, notes: Iterable[tuple[int, str]]) -> History:
    """With these notes in place of its own. Any problem raises a `NotationError`."""
    found: dict[int, Note] = {}
    for number, text in notes:
        try:
            if number in found or number > history.length or len(found) == MAX_NOTES:
                raise NotationError(tr("The game has no place for it."))
            found[number] = note_on(history.position_after(number), *_read(text))
        except ValueError as error:
            message = tr("The note after move {number} cannot be read.", number=number)
            raise unreadable(message, error) from None
    return history._replace(notes=tuple(sorted(found.items())))


def _read(written: str) -> tuple[str, list[Mark], list[Move]]:
    text = " ".join(written.split())
    marks: list[Mark] = []
    line: list[Move] = []
    for kind, body in _EXTRA.findall(text):
        place, label, color, *_ = (unquote(each.strip()) for each in f"{body}||".split("|"))
        if kind == "line":
            line += as_moves(place)
        elif kind == "arrow":
            marks.append(Arrow(place, label, color or None))
        else:
            column, _, count = place.partition(":")
            marks.append(Highlight(int(column), int(count or 1), label, color or None))
    return unquote(_EXTRA.sub("", text).strip()), marks, line


def write_numbered(history: History) -> list[str]:
    return [f"{number}: {write(note)}" for number, note in history.notes]


def added_numbered(history: History, notes: Iterable[str]) -> History:
    found = [_NUMBERED.fullmatch(each) for each in notes]
    if not all(found):
        raise NotationError("Each note must begin with the number of its move, and a colon.")
    return added(history, [(int(each[1]), each[2]) for each in found if each])
