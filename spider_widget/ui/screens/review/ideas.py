"""Judges the moves that a player tries in a review, and lets them try a mistake again."""

from spider_widget.analysis.decisions import Decision, Judgement, decisions_in, judge
from spider_widget.analysis.display import percent
from spider_widget.analysis.explanations import Explanation, explain
from spider_widget.compiled import loading
from spider_widget.engine.history.changes import Change
from spider_widget.engine.history.movers import PERSONS
from spider_widget.engine.rules.move_words import move_name
from spider_widget.engine.rules.rules import Status
from spider_widget.i18n.text import NO_TEXT, Text, sentences, tr
from spider_widget.ui.protocol.shapes import Notice, NoticeAction
from spider_widget.ui.runtime.expert import EFFORT, PAUSE_SECONDS, failure, with_expert
from spider_widget.ui.runtime.feature import command

from .reviewed import ReviewFeature, Said

_CLEAR_DIFFERENCE = 0.02
_JUDGING = tr("Judging your idea…")


class Ideas(ReviewFeature):
    _idea: Decision | None = None
    _judged: Judgement | None = None
    _excuse = _JUDGING

    def is_wanted(self) -> bool:
        return loading.is_installed()

    def on_change(self, change: Change) -> None:
        reviewed, played = self.reviewed, change.after.played
        is_on_line, trying = reviewed.parted(change.after) == played, reviewed.trying
        is_new = played > trying.position if trying else not is_on_line
        is_own = played > 0 and change.after.mover(played) in PERSONS
        idea = [*decisions_in(change.after)][-1] if is_new and is_own else None
        if idea != self._idea:
            self._idea, self._judged, self._excuse, reviewed.idea = idea, None, _JUDGING, None
            self.job.cancel()
            if idea:
                work = with_expert(lambda: judge(idea, EFFORT))
                self.job.start(work, self._note, failed=self._fail, delay=PAUSE_SECONDS)

    def _note(self, judged: Judgement) -> None:
        self._judged = judged
        if judged.verdict != "good":
            self.job.start(with_expert(lambda: explain(judged, EFFORT)), self._note_why)

    def _note_why(self, why: Explanation) -> None:
        self.reviewed.idea = why

    def _fail(self, error: Exception) -> None:
        self._excuse = failure(error)

    @command()
    def try_again(self) -> None:
        """Goes to the key move of the mistake in which the copy stands, or last left the game."""
        reviewed, store = self.reviewed, self.screen.store
        if not (why := reviewed.trying or reviewed.why_at(store.history)):
            raise ValueError(tr("There is no such mistake."))
        reviewed.go_to(store, why.position, why)

    def said(self) -> Said | None:
        return Said(notice) if (notice := self._notice()) else None

    def _notice(self) -> Notice | None:
        if self._judged:
            is_good = self._judged.verdict == "good"
            return self._praise(self._judged) if is_good else self._objection(self._judged)
        if self._idea:
            return Notice(kind="note", title=NO_TEXT, text=self._excuse, actions=())
        trying = self.reviewed.trying
        if not trying or self.screen.store.history.played != trying.position:
            return None
        text = tr(
            "Your move was {move}. Find a better way.",
            move=move_name(trying.table.up, trying.key_move),
        )
        return Notice(kind="note", title=tr("Your turn"), text=text, actions=("show_plan",))

    def _praise(self, tried: Judgement) -> Notice:
        if not tried.decision.shows_cards and self.screen.game.status is Status.PLAYING:
            text = tr("Play on until a card turns up, or deal.")
            return Notice(
                kind="note", title=tr("Good so far"), text=text, actions=(self._way_back(),)
            )
        first = self._in_the_game(tried)
        title = tr("Well found") if first and first.verdict != "good" else tr("A good idea")
        actions = self.reviewed.ways_on(self.screen.store.history)
        return Notice(kind="passed", title=title, text=self._figures(tried), actions=actions)

    def _objection(self, tried: Judgement) -> Notice:
        first, why, title = self._in_the_game(tried), self.reviewed.idea, tr("Not the best")
        if first and tried.loss > first.loss + _CLEAR_DIFFERENCE:
            title = tr("Worse than your move")
        elif first and first.verdict != "good":
            is_better = tried.loss < first.loss - _CLEAR_DIFFERENCE
            title = tr("Better, but not the best") if is_better else tr("No better")
        best = tr("The best plan leaves {chance}.", chance=percent(tried.chance))
        return Notice(
            kind="slip",
            title=title,
            # One who is trying again is not told the answer unasked.
            text=why.spoiled if why and not self.reviewed.trying else NO_TEXT,
            detail=sentences(self._figures(tried), best),
            actions=("show_plan", self._way_back()) if why else (self._way_back(),),
        )

    def _in_the_game(self, tried: Judgement) -> Judgement | None:
        """The game's decision from the same position, if there is one."""
        position = tried.decision.position
        is_shared = position <= self.reviewed.parted(self.screen.store.history)
        return self.reviewed.decision_at(position) if is_shared else None

    def _figures(self, tried: Judgement) -> Text:
        now, first = percent(tried.chance - tried.loss), self._in_the_game(tried)
        said = tr("It leaves a chance of {now}.", now=now)
        if tried.decision.shows_cards:
            said = tr("Before the new cards showed, it left a chance of {now}.", now=now)
        then = first and percent(first.chance - first.loss)
        return sentences(said, then and tr("In the game you left {then}.", then=then))

    def _way_back(self) -> NoticeAction:
        return "try_again" if self.reviewed.trying else "rejoin"
