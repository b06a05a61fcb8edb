"""What a teacher needs to see of a class at a glance: who is stuck, and on which move."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.cards import label
from spider_widget.engine.rules.moves import as_column_move
from spider_widget.engine.rules.rules import Status
from spider_widget.support.words import count_of

from .class_folder import ClassFolder, Sheet
from .class_html import STUMBLE
from .lesson import Lesson
from .work import Latest, Work

PAUSE_SECONDS = 180
"""One who has not moved for so long seems stuck, until they seem to have left."""
_GONE_SECONDS = 3600
_OVER_PAR = 5


class Entry(NamedTuple):
    """A pupil's attempt, or a wrong move that several have made."""

    pupil: str | None
    lesson: Lesson | None
    history: History | None
    words: str
    trouble: str = ""
    """Why the pupil seems stuck."""


@lru_cache(maxsize=2048)
def attempt_at(lesson: Lesson, latest: Latest) -> History:
    return latest.replayed(lesson)


def pupils(sheets: Mapping[str, Sheet], lessons: Sequence[Lesson], now: float) -> list[Entry]:
    """Those who seem stuck come first. Otherwise each keeps their place."""
    by_id = {each.id: each for each in lessons}
    entries = [_pupil(name, x, by_id.get(x.lesson or ""), now) for name, x in sheets.items()]
    return sorted(entries, key=lambda each: not each.trouble)


def _pupil(name: str, sheet: Sheet, lesson: Lesson | None, now: float) -> Entry:
    last = max((each.latest.time for each in sheet.work.values()), default=0)
    when = _ago(now - last) if last else "no move yet"
    if not lesson:
        return Entry(name, None, None, when)
    work = sheet.of(lesson)
    history = attempt_at(lesson, work.latest)
    words = [count_of(history.played, "move"), when] if last else [when]
    if lesson.deal:
        runs = count_of(len(history.position.view.completed), "run")
        words.insert(0, runs if history.is_own else f"{runs} with help")
    if work.tally.stars:
        return Entry(name, lesson, history, " · ".join(["★" * work.tally.stars, *words]))
    trouble = next(_troubles(lesson, work, history, now - last), "")
    return Entry(name, lesson, history, " · ".join(words), trouble)


def _troubles(lesson: Lesson, work: Work, history: History, pause: float) -> Iterator[str]:
    attempts, hints, mistakes, _ = work.tally
    if history.position.status is Status.LOST:
        yield "No move is left"
    if not lesson.deal and hints + mistakes >= STUMBLE:
        yield f"{count_of(hints, 'hint')}, {count_of(mistakes, 'mistake')}"
    if not lesson.deal and history.played >= lesson.par + _OVER_PAR:
        yield f"Far over par, which is {lesson.par}"
    if attempts >= STUMBLE:
        yield count_of(attempts, "attempt")
    if PAUSE_SECONDS <= pause < _GONE_SECONDS:
        yield "Has stopped moving"


def _ago(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{count_of(int(seconds // length), unit)} ago"
    return "just now"


def attempts(pupil: str, folder: ClassFolder, lessons: Sequence[Lesson]) -> list[Entry]:
    """At the lessons that the pupil has tried, or has open."""
    sheet = folder.pupils.get(pupil) or Sheet(None, {})
    return [
        Entry(pupil, each, attempt_at(each, sheet.of(each).latest), "")
        for each in lessons
        if sheet.of(each) != Work() or each.id == sheet.lesson
    ]


def wrong_moves(sheets: Mapping[str, Sheet], lessons: Sequence[Lesson]) -> Iterator[Entry]:
    """Each lesson's commonest, as the last move of its history."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sheet in sheets.values():
        for lesson_id, work in sheet.work.items():
            counts[lesson_id].update([work.wrong] if work.wrong else [])
    for lesson in lessons:
        for moves, times in counts[lesson.id].most_common():
            history = attempt_at(lesson, Latest(0, moves, f"hand {len(moves.split())}"))
            if history.played:
                yield Entry(
                    None, lesson, history, f"{count_of(times, 'pupil')} {_last_move(history)}"
                )
                break


def _last_move(history: History) -> str:
    if not (move := as_column_move(history.turn(history.played)[0])):
        return "dealt here"
    source, target, count = move
    card = visible_state(history.position_after(history.played - 1)).up[source][-count]
    return f"moved {label(card)} to column {target}"
