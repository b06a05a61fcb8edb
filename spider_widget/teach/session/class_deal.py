"""Follows a course's deal, which is played as any other game, for the pupil's progress."""

from spider_widget.engine.history.changes import PLAY, SEEK, Change
from spider_widget.engine.history.movers import PERSONS
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.rules import Status
from spider_widget.journal.player import MOST_STARS, Tally
from spider_widget.teach.course.lesson import Lesson
from spider_widget.teach.course.work import Latest, Result, Work

from .progress import Progress


class ClassDeal:
    def __init__(self, lesson: Lesson, progress: Progress) -> None:
        self.lesson, self._progress = lesson, progress

    def on_change(self, change: Change) -> None:
        """Only the pupil's own moves have a result. Watching a replay changes nothing."""
        history = change.after
        if change.kind is not PLAY and not (change.kind is SEEK and change.author.actor in PERSONS):
            return
        start, now = visible_state(history.origin.position), visible_state(history.position)
        result = Result(
            len(now.completed), sum(start.face_down) - sum(now.face_down), history.score
        )
        is_won = history.is_own and history.position.status is Status.WON
        tally = Tally(attempts=int(not change.before.length), stars=MOST_STARS * is_won)
        best = result if history.is_own else None
        self._progress.add(self.lesson, Work(tally, Latest.of(history), best=best))

    def note_help(self) -> None:
        self._progress.add(self.lesson, Work(Tally(hints=1)))
