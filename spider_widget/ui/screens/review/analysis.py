"""The fair analysis with which a review opens: the chart first, and then each mistake's why."""

from collections.abc import Callable
from functools import partial

from spider_widget.analysis import caveats
from spider_widget.analysis.annotations import annotated
from spider_widget.analysis.decisions import VERDICTS, Decision, Judgement, decisions_in, judging
from spider_widget.analysis.explanations import Explanation, explain, findings
from spider_widget.analysis.kinds import KINDS
from spider_widget.analysis.rematch import rematch
from spider_widget.analysis.story import Story, story_of
from spider_widget.compiled.loading import COMPILING
from spider_widget.engine.formats import replay_page
from spider_widget.engine.history.findings import Findings
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import Actor
from spider_widget.i18n.text import NO_TEXT, tr
from spider_widget.ui.protocol.shapes import (
    AnalysisState,
    ChartPoint,
    Download,
    Mistake,
    Notice,
    NoticeAction,
)
from spider_widget.ui.protocol.table import arrow
from spider_widget.ui.runtime.expert import EFFORT, failure, what_is_missing, with_expert
from spider_widget.ui.runtime.feature import Later, command, later
from spider_widget.ui.runtime.screen import Screen

from .reviewed import Reviewed, ReviewFeature, Said
from .solver import WATCHING_DELAY


class GameAnalysis(ReviewFeature):
    _text = NO_TEXT
    """How far it has come, or why it has not."""
    _awaited: tuple[Judgement, int, bool] | None = None
    """A mistake that the player went to before it was explained, the revision then, and whether
    they went to try it again."""

    def __init__(
        self,
        screen: Screen,
        reviewed: Reviewed,
        note: Callable[[History, Findings], None],
        has_undos: bool,
    ) -> None:
        super().__init__(screen, reviewed)
        self._note = note
        self._undo = [caveats.UNDO] if has_undos else []

    def start(self) -> None:
        if missing := what_is_missing():
            self._text = missing
        else:
            self._judge(list(decisions_in(self.reviewed.line)))

    def _judge(self, decisions: list[Decision]) -> None:
        line, screen = self.reviewed.line, self.screen

        def advance(number: int) -> None:
            self._text = tr(
                "Judging your decisions: {number} of {total}.", number=number, total=len(decisions)
            )

        def work() -> Story:
            judged = []
            with judging(decisions, EFFORT) as results:
                for each in results:
                    judged.append(each)
                    advance(len(judged))
                    screen.refresh()
            return story_of(line, judged, EFFORT)

        def done(story: Story) -> None:
            self.reviewed.story = story
            self._tell_the_record()
            self._explain_the_next()

        advance(0)
        self.job.start(with_expert(work), done, failed=self._failed, compiling=self._note_compiling)

    def _explain_the_next(self) -> None:
        """The one that the player is looking at, or else the worst."""
        reviewed = self.reviewed
        here = reviewed.decision_at(reviewed.parted(self.screen.store.history))
        waiting = [each for each in reviewed.faults if not reviewed.why(each)]
        if waiting:
            judged = here if here and here in waiting else waiting[0]
            self.job.start(with_expert(lambda: explain(judged, EFFORT)), self._note_why)
        elif (story := reviewed.story) and story.is_over and not story.rematch:
            self.job.start(lambda: _with_rematch(story), partial(setattr, reviewed, "story"))

    def _note_why(self, why: Explanation) -> None:
        self.reviewed.explanations.append(why)
        self._tell_the_record()
        if self._awaited and self._awaited[:2] == (why.judged, self.screen.store.revision):
            self._go_to(why.judged, to_try=self._awaited[2])
        self._explain_the_next()

    def _tell_the_record(self) -> None:
        reviewed = self.reviewed
        if reviewed.story and reviewed.story.judgements:
            self._note(reviewed.line, findings(reviewed.story, reviewed.explanations))

    def _note_compiling(self) -> None:
        self._text = COMPILING

    def _failed(self, error: Exception) -> None:
        self._text = failure(error)

    # Going to a mistake

    @command()
    def mistake(self, number: int | None = None) -> None:
        """They are numbered from 1, the worst. By default, it is the one where the copy stands."""
        faults = self.reviewed.faults
        number = self._number_here() if number is None else number
        if not 1 <= number <= len(faults):
            raise ValueError(tr("There is no such mistake."))
        self._go_to(faults[number - 1], to_try=False)

    @command()
    def next_mistake(self) -> None:
        """One who is trying the mistakes again goes on to try the next."""
        rest = self.reviewed.faults[self._number_here() :]
        if not rest:
            raise ValueError(tr("There is no such mistake."))
        self._go_to(rest[0], to_try=self.reviewed.trying is not None)

    @command()
    def watch_rematch(self) -> None:
        story = self.reviewed.story
        if story and story.rematch:
            self.reviewed.go_to(self.screen.store, 0)
            self.screen.play_back(story.rematch.moves, WATCHING_DELAY, Actor.BOT)

    def _number_here(self) -> int:
        return self.reviewed.number_at(self.screen.store.history)

    def _go_to(self, judged: Judgement, *, to_try: bool) -> None:
        reviewed, store = self.reviewed, self.screen.store
        if why := reviewed.why(judged):
            reviewed.go_to(store, why.position, why if to_try else None)
        else:
            reviewed.go_to(store, judged.decision.position)
            self._awaited = judged, store.revision, to_try

    @command(may_be_stale=True, moves_cards=False, gives=Download)
    def download_review(self) -> Later:
        """It explains any mistake that the review has not come to yet."""
        story, language = self.reviewed.story, self.screen.hooks.language()
        if not story:
            raise ValueError(self._text)

        def write() -> Download:
            noted = annotated(
                _with_rematch(story), [explain(x, EFFORT) for x in story.faults], language
            )
            page = replay_page.write(noted, language, tr("Review").into(language))
            return Download(name="spider-review.html", type="text/html", text=str(page))

        return later(write, lambda page: {"data": page})

    # What it says

    def state(self) -> AnalysisState:
        reviewed, story = self.reviewed, self.reviewed.story
        return {
            "is_working": self.job.is_working and not story,
            "text": story.summary if story else self._text,
            "caveats": [*story.caveats, *self._undo] if story else [],
            "showings": [{"position": n, "text": text} for n, text in story.worst_showings]
            if story
            else [],
            "has_rematch": bool(story and story.rematch),
            "points": self._points(story) if story else [],
            "mistakes": [self._listed(each) for each in reviewed.faults],
            "here": self._number_here(),
        }

    def said(self) -> Said | None:
        reviewed, history, playback = (
            self.reviewed,
            self.screen.store.history,
            self.screen.shared.playback,
        )
        is_watching = playback and playback.is_moving
        if is_watching or reviewed.trying or not history.has_turns_of(reviewed.line):
            return None
        judged = reviewed.decision_at(history.played)
        why = judged and reviewed.why(judged)
        if why and why.position == history.played:
            marks = [arrow(history, why.key_move, "forbidden"), arrow(history, why.plan[0])]
            return Said(self._explained(why), marks)
        return Said(self._verdict(judged) if judged else self._summary())

    def _explained(self, why: Explanation) -> Notice:
        has_next = self._number_here() < len(self.reviewed.faults)
        onward: tuple[NoticeAction, ...] = ("next_mistake",) if has_next else ()
        return Notice(
            kind="slip",
            title=why.heading,
            text=why.spoiled,
            detail=why.cost,
            actions=(*onward, "try_again", "show_plan"),
        )

    def _verdict(self, judged: Judgement) -> Notice:
        if judged.verdict == "good":
            return Notice(kind="note", title=NO_TEXT, text=judged.heading, actions=())
        if self.reviewed.why(judged):
            return Notice(
                kind="note", title=NO_TEXT, text=judged.heading, actions=("this_mistake",)
            )
        text = tr("Finding the move that did it…")
        return Notice(kind="slip", title=judged.heading, text=text, actions=())

    def _summary(self) -> Notice:
        story = self.reviewed.story
        return Notice(
            kind="note",
            title=NO_TEXT,
            text=story.summary if story else self._text,
            actions=("worst_mistake",) if self.reviewed.faults else (),
        )

    def _listed(self, judged: Judgement) -> Mistake:
        verdict = VERDICTS[judged.verdict]
        if why := self.reviewed.why(judged):
            number, name = why.position + 1, KINDS[why.kind].name
            return {
                "verdict": judged.verdict,
                "name": verdict,
                "text": tr("Move {number}: {kind}", number=number, kind=name),
            }
        return {"verdict": judged.verdict, "name": verdict, "text": tr("Finding the move…")}

    def _points(self, story: Story) -> list[ChartPoint]:
        faults = story.faults
        points: list[ChartPoint] = [
            {
                "position": each.decision.position,
                "key": why.position if (why := self.reviewed.why(each)) else each.decision.position,
                "mistake": faults.index(each) + 1 if each.verdict != "good" else 0,
                "chance": round(each.chance, 3),
                "loss": round(each.loss, 3),
                "verdict": each.verdict,
            }
            for each in story.judgements
        ]
        chance = round(story.end_chance, 3)
        end = ChartPoint(
            position=story.length,
            key=story.length,
            mistake=0,
            chance=chance,
            loss=0,
            verdict="good",
        )
        return [*points, end]


def _with_rematch(story: Story) -> Story:
    start = story.history.origin.position
    return story._replace(rematch=rematch(start, EFFORT)) if story.is_over else story
