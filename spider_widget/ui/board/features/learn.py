"""Learn: the map of the lessons and the puzzles, and the way to them and to practice."""

import time
from functools import cache

from spider_widget.analysis.kinds import KINDS
from spider_widget.compiled import loading
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.history.changes import Change
from spider_widget.i18n.text import NO_TEXT, Text, sentences, tr, tr_plural
from spider_widget.journal import games as journal_games
from spider_widget.journal.records import Deal, Summary
from spider_widget.journal.storage import Found
from spider_widget.teach.course import lesson_texts
from spider_widget.teach.course.course import Course, find_lesson
from spider_widget.teach.course.lesson_texts import shown
from spider_widget.teach.practice import schedule, weak_spots
from spider_widget.teach.practice.puzzles import next_puzzle
from spider_widget.teach.session.tutor import Tutor
from spider_widget.ui.board.presenter import BoardFeature
from spider_widget.ui.board.way_back import resume
from spider_widget.ui.protocol.shapes import Answer, LearnState, Notice, PracticeOffer
from spider_widget.ui.protocol.table import warning
from spider_widget.ui.runtime.feature import Later, command, later
from spider_widget.ui.screens.lesson import describe
from spider_widget.ui.screens.lesson.screen import LessonScreen
from spider_widget.ui.screens.practice.round import PracticeRound
from spider_widget.ui.screens.practice.screen import PracticeScreen

_GAMES_TO_MOVE_ON = 3
"""One who has played so many games since their last lesson is no longer offered the next."""


@cache
def _lessons_for_any_board() -> Course:
    """Without those on scripting, whose code needs a `Tutorial`."""
    return Course([each for each in Course.builtin().lessons if not each.answer])


class Learn(BoardFeature):
    """A tutorial opens what it teaches on its own game. All else opens over the waiting game."""

    _greeting: Notice | None = None

    def greet(self, *, newcomers_too: bool) -> None:
        """Offers a lesson, until the game changes or one is opened. Call it without the lock."""
        board, progress = self.board, self.board.progress
        progress.load()
        played = board.keeper.storage.main.read(journal_games.recent, _GAMES_TO_MOVE_ON, yours=True)
        if progress.last_time:
            since = [game for game in played if game.updated > progress.last_time]
            self._greeting = self._next_rule() if len(since) < _GAMES_TO_MOVE_ON else None
        elif newcomers_too and not played and progress.is_empty:
            text = tr("A few short lessons teach the rules.")
            self._greeting = Notice(
                kind="note", title=tr("New to Spider?"), text=text, actions=("start_lessons",)
            )
        board.refresh()
        board.lock.run(board.deliver)  # or it would come late, and cover any other offer

    def take_up_deal(self) -> None:
        """Finds the journal's game, if a course's deal is open. Call it without the lock."""
        board, storage, history = self.board, self.board.keeper.storage, self.board.store.history
        if not (board.tutor and board.tutor.deal):
            return
        lesson = board.tutor.deal.lesson
        board.keeper.save()
        found = storage.with_moves(history) if history.played else None
        if not board.progress.has_a_file(lesson):
            left = storage.latest_unfinished(Deal.of(history.origin), "")
            found = storage.find(left.key) if left else None

        def show() -> None:
            if board.store.history is history:
                if found:
                    resume(board, found)
                title, text = shown(lesson, lesson.title), shown(lesson, lesson.prompt)
                self._greeting = Notice(kind="note", title=title, text=text, actions=())
                board.refresh()
                board.deliver()

        board.lock.run(show)

    def _next_rule(self) -> Notice | None:
        lessons = _lessons_for_any_board().lessons
        lesson = self.board.progress.next_lesson(lessons)
        has_begun = any(self.board.progress.opened(each) for each in lessons)
        if not (has_begun and lesson and lesson.chapter == lessons[0].chapter):
            return None
        text = tr("Your next lesson is: {title}.", title=shown(lesson, lesson.title))
        return Notice(kind="note", title=tr("Welcome back"), text=text, actions=("go_on_learning",))

    def on_change(self, change: Change) -> None:
        self._greeting = None

    def notices(self) -> dict[str, Notice | None]:
        return {"welcome": self._greeting}

    def warnings(self) -> list[Notice]:
        return [warning(problem)] if (problem := self.board.progress.problem) else []

    def _load(self) -> None:
        _lessons_for_any_board()
        Course.puzzles()
        self.board.progress.load()

    def _lessons(self) -> Course:
        own = self.board.tutor
        return (
            own.course if own and own.course is not Course.puzzles() else _lessons_for_any_board()
        )

    def _teaches(self, course: Course) -> Tutor | None:
        """The tutorial's tutor, if that course is its to teach."""
        own = self.board.tutor
        is_its = own and (
            own.course is course or (own.offers_puzzles and course is Course.puzzles())
        )
        return own if is_its else None

    @command(may_be_stale=True, anywhere=True, moves_cards=False, gives=LearnState)
    def learn(self) -> Later:
        def read() -> list[Summary]:
            self._load()
            return self.board.keeper.storage.analysed()

        return later(read, self._describe)

    def _describe(self, analysed: list[Summary]) -> Answer:
        lessons, progress = self._lessons(), self.board.progress
        following = progress.next_lesson(lessons.lessons)
        state: LearnState = {
            "title": lesson_texts.title_of(lessons),
            "lessons": describe.chapters(lessons, progress),
            "next_lesson": following.id if following else None,
            "puzzles": describe.chapters(Course.puzzles(), progress),
            "next_puzzle": next_puzzle(progress).id,
            "practice": self._offer(analysed) if loading.is_installed() else None,
        }
        return {"data": state}

    def _offer(self, games: list[Summary]) -> PracticeOffer:
        now = time.time()
        if due := schedule.due(games, now):
            text = tr_plural(
                "{count} of your own mistakes is ready to practise.",
                "{count} of your own mistakes are ready to practise.",
                count=len(due),
            )
            return {"text": text, "is_due": True, "puzzle": None}
        text = tr("Finish a game, or review one. Your mistakes in it come back here as exercises.")
        if waiting := schedule.waiting(games):
            text = _nothing_due(schedule.days_until(waiting[0].mistake, now))
        kind = weak_spots.commonest(games)
        about = tr("Your commonest mistake is: {kind}.", kind=KINDS[kind].name) if kind else NO_TEXT
        puzzle = next_puzzle(self.board.progress, kind).id if kind else None
        return {"text": sentences(text, about), "is_due": False, "puzzle": puzzle}

    # Going elsewhere is right whatever the cards have done meanwhile.

    @command(may_be_stale=True, anywhere=True)
    def lesson(self, lesson: str | None = None) -> Later:
        """By default, the one to go on with."""
        return later(self._load, lambda _: self._open(lesson))

    def _open(self, name: str | None) -> None:
        board, lessons, progress = self.board, self._lessons(), self.board.progress
        if name is None:
            name = (progress.next_lesson(lessons.lessons) or lessons.lessons[0]).id
        is_puzzle = name.startswith("puzzle-") and all(each.id != name for each in lessons.lessons)
        course = Course.puzzles() if is_puzzle else lessons
        wanted = find_lesson(course, name)
        if tutor := self._teaches(course):
            tutor.go_to(wanted)
            board.stack.clear()
            afterwards(self.take_up_deal)
        else:
            tutor = Tutor(course, progress, wanted)
            progress.open(wanted)
            self._greeting = None
            board.stack.open(LessonScreen(tutor, board.hooks, "leave"))
            board.refresh()

    @command(may_be_stale=True, anywhere=True, moves_cards=False)
    def study(self, lesson: str) -> Later:
        """One built-in lesson by itself. It does not move the player's place in the lessons."""

        def open_it(_: None) -> None:
            board, wanted = self.board, find_lesson(Course.builtin(), lesson)
            tutor, top = Tutor(Course([wanted]), board.progress, wanted), board.stack.overlay
            is_in_review = top is not None and top.screen.mode == "review"
            screen = LessonScreen(tutor, board.hooks, "to_review" if is_in_review else "leave")
            board.stack.open(screen, over=is_in_review)

        return later(self._load, open_it)

    @command(may_be_stale=True)
    def real_game(self) -> Later:
        """From a tutorial's lesson it goes back to the game that was left, if there is one."""
        storage = self.board.keeper.storage
        is_in_a_lesson = self.board.stack.bottom.mode == "lesson"

        def find() -> Found | None:
            left = storage.last_if_unfinished() if is_in_a_lesson else None
            return storage.find(left.key) if left else None

        def go(left: Found | None) -> Answer:
            if left:
                return {"message": resume(self.board, left)}
            self.board.game.reset(suits=1)
            return {}

        return later(find, go)

    @command(may_be_stale=True, anywhere=True, moves_cards=False)
    def practise(self) -> Later:
        storage = self.board.keeper.storage

        def first() -> PracticeRound:
            items = tuple(schedule.due(storage.analysed(), time.time())[: schedule.ROUND])
            if not (loading.is_installed() and (found := PracticeRound.at(items, 0, storage))):
                raise ValueError(tr("There is nothing to practise now."))
            return found

        return later(first, self._practise)

    def _practise(self, exercise: PracticeRound) -> None:
        board = self.board
        screen = PracticeScreen(exercise, board.hooks, board.keeper.note_practice)
        board.stack.open(screen, self._practise)


def _nothing_due(days: int) -> Text:
    if days < 1:
        return tr("Nothing is due. The next mistake comes back within a few hours.")
    return tr_plural(
        "Nothing is due. The next mistake comes back tomorrow.",
        "Nothing is due. The next mistake comes back in {count} days.",
        count=days,
    )
