"""A class's rows, with each pupil's marks and latest attempts."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from spider_widget.engine.formats.spreadsheet import Marks
from spider_widget.engine.game.game import Game, game_of
from spider_widget.engine.positions.exports import Row
from spider_widget.journal.records import iso_time

from . import class_html, fields, progress
from .class_folder import ClassFolder, Sheet
from .lesson import Lesson
from .work import Result, Work, key_of


class ClassTable(list[Row], Marks):
    """A list like any other, but for its display, its marks and its games."""

    def __init__(self, folder: ClassFolder, lessons: Sequence[Lesson]) -> None:
        super().__init__(_rows(folder.pupils, lessons))
        self._pupils, self._unread, self._others = folder.pupils, folder.unread, folder.others
        self._lessons = {each.id: each for each in lessons}

    def game(self, pupil: str, lesson_id: str) -> Game:
        """Get a pupil's latest attempt, to look at, annotate and hand back.

        Args:
            pupil: The name, as in the rows.
            lesson_id: The `id` of one of the course's lessons.

        Returns:
            A new game, with the pupil's moves played.

        Raises:
            ValueError: A name is unknown, or the file has no moves that fit that lesson.
        """
        fields.only_known([pupil], self._pupils, "pupil")
        fields.only_known([lesson_id], self._lessons, "lesson")
        lesson = self._lessons[lesson_id]
        if not (history := self._pupils[pupil].of(lesson).latest.replayed(lesson)).played:
            raise ValueError(f"The file of {pupil!r} has no moves that fit {lesson_id!r}.")
        return game_of(history).copy()

    def _marks(self) -> list[Sequence[object]]:
        """Each lesson's stars, which are empty if it was not tried, and each deal's rank too."""
        times = Counter(each.title for each in self._lessons.values())
        columns = {}
        for number, each in enumerate(self._lessons.values(), 1):
            title = each.title if times[each.title] == 1 else f"{each.title} ({number})"
            columns[each.id, "stars"] = title
            columns |= {
                (each.id, x): f"{title}: {x}" for x in ("rank", *Result._fields) if each.deal
            }
        tried = {(x["pupil"], x["lesson"]): x for x in self if class_html.was_tried(x)}
        table: list[Sequence[object]] = [
            ["pupil", "passed", "stars", *columns.values(), "not_graded"]
        ]
        for pupil in dict.fromkeys(row["pupil"] for row in self):
            earned = [tried.get((pupil, each), {}).get("stars", 0) for each in self._lessons]
            marks = [tried.get((pupil, each), {}).get(key) for each, key in columns]
            table.append([pupil, sum(map(bool, earned)), sum(earned), *marks, None])
        left_out = {**self._unread, **dict.fromkeys(self._others, "There is no progress in it.")}
        return table + [[name, *[None] * (len(columns) + 2), why] for name, why in left_out.items()]

    def _repr_html_(self) -> str | None:
        return class_html.page(self, self._unread, self._others)


def _rows(pupils: Mapping[str, Sheet], lessons: Sequence[Lesson]) -> Iterator[Row]:
    results = {
        each.id: sorted(filter(None, (x.of(each).best for x in pupils.values())))
        for each in lessons
        if each.deal
    }
    nothing, no_result = Work(), dict.fromkeys(("rank", *Result._fields)) if results else {}
    keys = {each.id: key_of(each) for each in lessons}
    for pupil, sheet in pupils.items():
        for row in progress.records({key: x.tally for key, x in sheet.work.items()}, lessons):
            _, latest, _, best = sheet.work.get(keys.get(row["lesson"]) or row["lesson"], nothing)
            when = iso_time(latest.time) if latest.time else None
            row |= {"move_count": latest.move_count, "last_active": when, **no_result}
            if best and (ranked := results.get(row["lesson"])):
                row |= {"rank": len(ranked) - bisect_right(ranked, best) + 1, **best._asdict()}
            yield {"pupil": pupil, **row}
