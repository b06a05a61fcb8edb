"""Judges the moves that a player tries in a review, and lets them try a mistake again."""

from spider_widget.analysis import reasons
from spider_widget.analysis.decisions import Decision, Judgement, decisions_in, judge
from spider_widget.analysis.display import percent
from spider_widget.compiled import loading
from spider_widget.engine.core.move_words import move_to_make
from spider_widget.engine.core.moves import as_column_move
from spider_widget.engine.core.rules import Status
from spider_widget.engine.game.changes import PERSONS, Actor, Change
from spider_widget.engine.positions.position import visible_state
from spider_widget.messages.text import NO_TEXT, Text, sentences, tr
from spider_widget.ui.core.expert import EFFORT, PAUSE_SECONDS, failure, with_expert
from spider_widget.ui.core.feature import ReviewFeature, command
from spider_widget.ui.core.playback import Playback
from spider_widget.ui.protocol.messages import Answer, Notice, NoticeAction, Snapshot
from spider_widget.ui.protocol.snapshot import pointer

_PLAN_DELAY = 0.9
_CLEAR_GAIN = 0.02
_JUDGING = tr("Judging your idea…")


class Ideas(ReviewFeature):
    _idea: Decision | None = None
    _judged: Judgement | None = None
    _excuse = _JUDGING
    _shown: tuple[Judgement, Playback] | None = None
    """The decision whose better plan is being played, or has just been."""
    _hinted: Judgement | None = None

    def is_wanted(self) -> bool:
        return super().is_wanted() and loading.is_installed()

    def on_change(self, change: Change) -> None:
        reviewed, played = self.reviewed, change.after.played
        if self._shown and self._shown[1].made(change):
            return
        is_on_line = reviewed.parted(change.after) == played
        tried = reviewed.trying and reviewed.trying.decision
        if tried and is_on_line and not tried.position <= played <= tried.end:
            reviewed.trying = tried = None
        is_new = played > tried.position if tried else not is_on_line
        is_own = self.board.shared.turns.actor_of(played) in PERSONS
        self._shown = None
        self._judge([*decisions_in(change.after)][-1] if is_new and is_own else None)

    def _judge(self, idea: Decision | None) -> None:
        if idea != self._idea:
            self._idea, self._judged, self._excuse = idea, None, _JUDGING
            self.job.cancel()
            if idea:
                work = with_expert(lambda: judge(idea, EFFORT))
                self.job.start(work, self._note, failed=self._fail, delay=PAUSE_SECONDS)

    def _note(self, judged: Judgement) -> None:
        self._judged = judged

    def _fail(self, error: Exception) -> None:
        self._excuse = failure(error)

    def _in_the_game(self, position: int) -> Judgement | None:
        """The game's decision that covers this position, if the copy has come by way of it."""
        story = self.reviewed.story
        found = (each for each in story.judgements if position < each.decision.end) if story else ()
        is_shared = position <= self.reviewed.parted(self.board.store.history)
        return next(iter(found), None) if is_shared else None

    # Commands

    @command()
    def try_again(self) -> None:
        """Goes to the start of the decision in which the copy stands, or last left the game."""
        reviewed, store = self.reviewed, self.board.store
        judged = reviewed.trying or self._in_the_game(reviewed.parted(store.history))
        if not judged:
            raise ValueError(tr("The analysis has no such decision to try again."))
        reviewed.go_to(store, judged.decision.position, judged)

    @command()
    def show_plan(self) -> None:
        if not (judged := self._judged or self.reviewed.trying):
            raise ValueError(tr("The analysis has no such decision to try again."))
        self.board.game.seek(judged.decision.position)
        self.reviewed.keep_to_line(self.board.store)
        self._judge(None)
        self._shown = judged, self.board.play_back(judged.best, _PLAN_DELAY, Actor.SOLUTION)

    @command(moves_cards=False)
    def hint(self, index: int) -> Answer | None:
        """In a mistake, first what the better plan achieves, and then its moves, one at a time."""
        judged, game = self.reviewed.trying, self.board.game
        assert judged is not None
        played = game.moves[judged.decision.position :]
        if self._hinted is not judged and not played:
            self._hinted = judged
            plan = reasons.describe(visible_state(judged.decision.view), judged.best)
            return {
                "message": tr("The expert's plan: {plan} Ask again for its next move.", plan=plan)
            }
        if played != judged.best[: len(played)] or played == judged.best:
            return {"message": tr("Press Try it again, and then ask for the expert's moves.")}
        visible, move = visible_state(game.position), judged.best[len(played)]
        return {
            "message": move_to_make(visible.up, as_column_move(move)),
            "hint": pointer(visible, move),
        }

    def answers(self, name: str) -> bool:
        return name != "hint" or self.reviewed.trying is not None

    # What it says

    def add_to(self, snapshot: Snapshot) -> None:
        assert snapshot["review"] is not None
        if notice := self._notice():
            snapshot["review"]["notice"], snapshot["marks"] = notice, []

    def _notice(self) -> Notice | None:
        if self._shown:
            return self._about_the_plan(self._shown[0])
        if self._judged:
            return self._about_the_idea(self._judged)
        if self._idea:
            return Notice(kind="note", title=NO_TEXT, text=self._excuse, actions=())
        trying = self.reviewed.trying
        is_at_start = trying and self.board.store.history.played == trying.decision.position
        return _task(trying) if trying and is_at_start else None

    def _about_the_plan(self, judged: Judgement) -> Notice:
        return Notice(
            kind="note",
            title=tr("The expert's plan"),
            text=reasons.describe(visible_state(judged.decision.view), judged.best),
            detail=self._figures(judged.chance, judged.decision.position),
            actions=self._ways_on(),
        )

    def _about_the_idea(self, tried: Judgement) -> Notice:
        position = tried.decision.position
        first, figures = (
            self._in_the_game(position),
            self._figures(tried.chance - tried.loss, position),
        )
        was_a_mistake = first is not None and first.verdict != "good"
        if tried.verdict != "good":
            title = tr("Not the best")
            if first and was_a_mistake:
                is_better = tried.loss < first.loss - _CLEAR_GAIN
                title = tr("Better, but not the best") if is_better else tr("No better")
            best = tr("The best plan leaves {chance}.", chance=percent(tried.chance))
            actions: tuple[NoticeAction, ...] = ("show_plan", self._way_back())
            return Notice(kind="slip", title=title, text=sentences(figures, best), actions=actions)
        if not tried.decision.shows_cards and self.board.game.status is Status.PLAYING:
            text = tr("Play on until a card turns up, or deal.")
            return Notice(
                kind="note", title=tr("Good so far"), text=text, actions=(self._way_back(),)
            )
        title = tr("Well found") if was_a_mistake else tr("A good idea")
        return Notice(kind="passed", title=title, text=figures, actions=self._ways_on())

    def _figures(self, chance: float, position: int) -> Text:
        if first := self._in_the_game(position):
            return tr(
                "It leaves a chance of {now}. In the game you left {then}.",
                now=percent(chance),
                then=percent(first.chance - first.loss),
            )
        return tr("It leaves a chance of {now}.", now=percent(chance))

    def _way_back(self) -> NoticeAction:
        return "try_again" if self.reviewed.trying else "rejoin"

    def _ways_on(self) -> tuple[NoticeAction, ...]:
        story, trying = self.reviewed.story, self.reviewed.trying
        if story and trying and any(x.decision.end > trying.decision.end for x in story.faults):
            return ("rejoin", "next_fault")
        return ("rejoin",)


def _task(judged: Judgement) -> Notice:
    _, view, moves = judged.decision
    task = (
        tr("That start is sound, so look further on.")
        if judged.shared
        else tr("Find a better way.")
    )
    return Notice(
        kind="note",
        title=tr("Your turn"),
        text=sentences(reasons.recount(visible_state(view), moves), task),
        actions=("show_plan",),
    )
