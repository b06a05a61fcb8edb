"""The live view of a class. Its page asks for news every few seconds, so it needs no thread."""

import time
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from ipywidgets import VBox

from spider_widget.bots.feedback import printable
from spider_widget.engine.game.game import game_of, store_of
from spider_widget.engine.history.history import History
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.render.marks import MAX_CAPTION, Arrow
from spider_widget.engine.rules.cards import label
from spider_widget.engine.rules.moves import as_column_move
from spider_widget.support.words import count_of
from spider_widget.teach.course import class_view
from spider_widget.teach.course.class_folder import ClassFolder
from spider_widget.teach.course.class_view import Entry
from spider_widget.teach.course.lesson import Lesson, mistake_at

from .widget import SpiderWidget

_STATIC = files("spider_widget.ui") / "static"
_MOST_UNREAD = 10


class _Tiles(anywidget.AnyWidget):
    _esm = traitlets.Unicode((_STATIC / "watch.js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode((_STATIC / "watch.css").read_text("utf-8")).tag(sync=True)
    overview = traitlets.Dict().tag(sync=True)
    chosen = traitlets.Any().tag(sync=True)


class Watch(VBox):  # type: ignore[misc]
    """What `Course.watch` returns."""

    def __init__(self, folder: ClassFolder, lessons: Sequence[Lesson]) -> None:
        self._folder, self._lessons = folder, lessons
        self._tiles = _Tiles()
        self._board: SpiderWidget | None = None
        self._choice: tuple[str | None, str | None, int | None] = (None, None, None)
        """The pupil, the lesson and the move. Without the last two, it follows the pupil."""
        super().__init__([self._tiles])
        self._tiles.on_msg(self._on_message)
        self._update()

    def _on_message(self, _widget: object, content: dict[str, Any], _buffers: object) -> None:
        if content.get("type") == "choose":
            self._choice = content.get("pupil"), content.get("lesson"), content.get("step")
        else:
            self._folder.read()
        self._update()
        self._tiles.send({"type": "fresh"})

    def _update(self) -> None:
        folder = self._folder
        pupils = class_view.pupils(folder.pupils, self._lessons, time.time())
        wrong = list(class_view.wrong_moves(folder.pupils, self._lessons))
        stuck, unread = sum(bool(x.trouble) for x in pupils), list(folder.unread.items())
        self._tiles.overview = {
            "summary": f"{count_of(len(pupils), 'pupil')}, of whom {stuck} may be stuck",
            "pupils": [_tile(each) for each in pupils],
            "wrong": [_tile(each) for each in wrong],
            "unread": [printable(f"Not read: {x}. {why}") for x, why in unread[:_MOST_UNREAD]],
        }
        pupil, lesson_id, step = self._choice
        choices = wrong if pupil is None else class_view.attempts(pupil, folder, self._lessons)
        sheet = folder.pupils.get(pupil or "")
        wanted = lesson_id or (sheet and sheet.lesson)
        chosen = next((x for x in choices if x.lesson and x.lesson.id == wanted), None)
        if chosen and chosen.lesson and chosen.history:
            length = chosen.history.played
            step = max(0, min(length - (pupil is None) if step is None else step, length))
            self._tiles.chosen = {
                "pupil": pupil,
                "lesson": chosen.lesson.id,
                "name": pupil or chosen.words,
                "lessons": [(x.lesson.id, x.lesson.title) for x in choices if x.lesson],
                "step": step,
                "length": length,
            }
            self.children = [self._tiles, self._board_at(chosen.lesson, chosen.history.at(step))]
        else:
            self._tiles.chosen, self.children = None, [self._tiles]

    def _board_at(self, lesson: Lesson, history: History) -> SpiderWidget:
        """It has an arrow for the next move, and the lesson's own words if that is a mistake."""
        board = self._board = self._board or SpiderWidget(
            game_of(history), journal=False, disabled=True, toolbar=False
        )
        store = store_of(board.game)
        if not (store.history.has_turns_of(history) and store.history.origin == history.origin):
            store.replace(history)
        store.seek(history.played)
        if history.played < history.length and not board.marks:
            move, after = history.turn(history.played + 1)
            board.marks = [Arrow(move)]
            board.caption = mistake_at(lesson, after)[:MAX_CAPTION]
        return board

    def close(self) -> None:
        for part in (self._tiles, self._board):
            if part:
                part.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Live view of a class: {count_of(len(self._folder.pupils), 'pupil')}>"


def _tile(entry: Entry) -> dict[str, object]:
    """The tile of a wrong move has the table before that move."""
    pupil, lesson, history, words, trouble = entry
    move, columns, title = None, [], lesson.title if lesson else "Not in this course"
    if history:
        move = None if pupil else as_column_move(history.turn(history.played)[0])
        visible = visible_state(history.position_after(history.played - (not pupil)))
        columns = [(n, " ".join(map(label, up))) for n, up in zip(*visible[:2], strict=True)]
    return {
        "pupil": pupil,
        "lesson": lesson and lesson.id,
        "name": pupil or title,
        "title": title if pupil else "",
        "words": words,
        "trouble": trouble,
        "columns": columns,
        "move": move,
    }
