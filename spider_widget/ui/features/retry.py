"""Try it again: one of a game's worst decisions, on a board of its own, with each try judged."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spider_widget.analysis import reasons
from spider_widget.analysis.decisions import Decision, Judgement, decisions_in, judge
from spider_widget.analysis.display import percent
from spider_widget.engine.core.errors import Refusal
from spider_widget.engine.core.move_words import move_to_make
from spider_widget.engine.core.moves import as_column_move
from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.changes import Actor, Change, ChangeKind
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.positions.position import visible_state
from spider_widget.messages.text import LANGUAGE_TAG, sentences, tr
from spider_widget.ui.protocol.messages import Answer, Notice, NoticeAction, Snapshot
from spider_widget.ui.protocol.snapshot import HOW_TO_MOVE, pointer
from spider_widget.ui.scheduler import Scheduler

from . import python_panel
from .analysis import EFFORT
from .live_judge import LatestJob
from .playback import StartPlayback

_PLAN_DELAY = 0.9
_CLEAR_GAIN = 0.02


class Fault(NamedTuple):
    """One of the decisions to try again."""

    judged: Judgement
    number: int
    """From 1, which is the worst."""
    total: int

    def new_game(self) -> Game:
        """The hidden cards are shuffled, so that a try gives nothing of the real game away."""
        return Game.from_position(self.judged.decision.view.sample(self.number))


def fault_in(faults: Sequence[Judgement], number: int) -> Fault:
    total = len(faults)
    if not 1 <= number <= total:
        raise ValueError(tr("The analysis has no such decision to try again."))
    return Fault(faults[number - 1], number, total)


class Retry:
    """To its board, it is a lesson."""

    is_open = True

    def __init__(
        self,
        game: Game,
        fault: Fault,
        scheduler: Scheduler,
        refresh: Callable[[], None],
        play_back: StartPlayback,
    ) -> None:
        self._game = game
        self._fault = fault
        self._play_back = play_back
        self._job = LatestJob[Judgement](scheduler, refresh)
        self._tried: Decision | None = None
        self._is_shown = self._has_had_a_hint = False

    def on_change(self, change: Change) -> None:
        if change.kind is not ChangeKind.SEEK:
            self._is_shown = change.author.actor is Actor.SOLUTION
        tried = next(decisions_in(change.after), None)
        if tried and not tried.shows_cards and change.after.position.status is Status.PLAYING:
            tried = None
        if tried != self._tried:
            self._tried, self._job.result = tried, None
            self._job.stop()
            if tried:
                self._job.start(lambda: judge(tried, EFFORT))

    def on_refusal(self, refusal: Refusal, actor: Actor) -> None:
        """The message bar says why."""

    def bot_is_done(self, change: Change) -> bool:
        return False

    def close(self) -> None:
        self._job.stop()

    def opening_code(self) -> str:
        return python_panel.sampled_start(self._fault.judged.decision.view, self._fault.number)

    def hint(self) -> Answer:
        """First what the better plan achieves, and then its moves, one at a time."""
        judged, played = self._fault.judged, self._game.moves
        if not self._has_had_a_hint:
            self._has_had_a_hint = True
            plan = reasons.describe(visible_state(judged.decision.view), judged.best)
            return {
                "message": tr("The expert's plan: {plan} Ask again for its next move.", plan=plan)
            }
        if played != judged.best[: len(played)] or played == judged.best:
            return {"message": tr("Go back to the start, and ask again for the expert's moves.")}
        visible, move = visible_state(self._game.position), judged.best[len(played)]
        return {
            "message": move_to_make(visible.up, as_column_move(move)),
            "hint": pointer(visible, move),
        }

    def show_plan(self) -> None:
        self._game.restart()
        self._play_back(self._fault.judged.best, _PLAN_DELAY, Actor.SOLUTION)

    def add_to(self, snapshot: Snapshot) -> None:
        judged, number, total = self._fault
        _, view, moves = judged.decision
        task = (
            tr("That start is sound, so look further on.")
            if judged.shared
            else tr("Find a better way.")
        )
        snapshot["under_way"] |= self._job.is_working
        snapshot["lesson"] = {
            "id": f"retry-{number}",
            "title": tr("Try it again: {number} of {total}", number=number, total=total),
            "language": LANGUAGE_TAG,
            "stars": 0,
            "chapter": judged.heading,
            "number": number,
            "prompt": sentences(
                reasons.recount(visible_state(view), moves),
                task,
                tr("The hidden cards are shuffled here, and your game stays as it is."),
            ),
            "trial": None,
            "is_trying": False,
            "example": "",
            "tasks": [
                {"text": tr("Play until a card turns up, or deal"), "done": bool(self._tried)}
            ],
            "par": None,
            "previous": None,
            "next": f"retry-{number + 1}" if number < total else None,
            "arrow": None,
            "arrow_is_forbidden": False,
            "notice": self._notice(),
        }
        if not store_of(self._game).history.length:
            snapshot["message"] = HOW_TO_MOVE

    def _notice(self) -> Notice | None:
        (first, number, total), tried = self._fault, self._job.result
        if not tried:
            return None
        onward: NoticeAction = "next_fault" if number < total else "leave"
        now, then = (percent(each.chance - each.loss) for each in (tried, first))
        figures = tr(
            "It leaves a chance of {now}. In the game you left {then}.", now=now, then=then
        )
        if self._is_shown:
            plan = reasons.describe(visible_state(first.decision.view), first.best)
            text, title = plan, tr("The expert's plan")
            return Notice(
                kind="note", title=title, text=text, detail=figures, actions=("retry", onward)
            )
        if tried.verdict == "good":
            return Notice(kind="passed", title=tr("Well found"), text=figures, actions=(onward,))
        title = (
            tr("Better, but not the best")
            if tried.loss < first.loss - _CLEAR_GAIN
            else tr("No better")
        )
        text = sentences(
            figures, tr("The best plan leaves {chance}.", chance=percent(tried.chance))
        )
        return Notice(kind="slip", title=title, text=text, actions=("show_plan", "retry"))
