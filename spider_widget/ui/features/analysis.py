"""The fair analysis with which a review opens: the chart, and the verdict on each decision."""

from spider_widget.analysis import caveats
from spider_widget.analysis.decisions import Decision, Judgement, decisions_in, judge
from spider_widget.analysis.story import Story, story_of
from spider_widget.messages.text import NO_TEXT, tr
from spider_widget.ui.core.expert import COMPILING, EFFORT, failure, what_is_missing, with_expert
from spider_widget.ui.core.feature import ReviewFeature, command
from spider_widget.ui.protocol.messages import ChartPoint, Notice, NoticeAction, Snapshot
from spider_widget.ui.protocol.snapshot import arrow


class GameAnalysis(ReviewFeature):
    _text = NO_TEXT
    """How far it has come, or why it has not."""

    def start(self) -> None:
        if missing := what_is_missing():
            self._text = missing
        else:
            self._go_on(list(decisions_in(self.reviewed.line)), [])

    def _go_on(self, decisions: list[Decision], judged: list[Judgement]) -> None:
        """A decision at a time, so that the player sees it advance."""
        line = self.reviewed.line

        def work() -> Judgement | Story:
            if len(judged) < len(decisions):
                return judge(decisions[len(judged)], EFFORT)
            return story_of(line, judged, EFFORT)

        def done(result: Judgement | Story) -> None:
            if isinstance(result, Judgement):
                self._go_on(decisions, [*judged, result])
                return
            self.reviewed.story = result
            if judged and self.board.behind:
                self.board.behind.store.note_loss(line, result.loss)

        self._text = tr(
            "Judging your decisions: {number} of {total}.", number=len(judged), total=len(decisions)
        )
        self.job.start(with_expert(work), done, failed=self._failed, compiling=self._note_compiling)

    def _note_compiling(self) -> None:
        self._text = COMPILING

    def _failed(self, error: Exception) -> None:
        self._text = failure(error)

    def add_to(self, snapshot: Snapshot) -> None:
        reviewed, history = self.reviewed, self.board.store.history
        story, record = reviewed.story, reviewed.record
        undo = [caveats.UNDO] if (record.win or record).effort.undos else []
        snapshot["analysis"] = {
            "is_working": self.job.is_working,
            "text": story.summary if story else self._text,
            "caveats": [*story.caveats, *undo] if story else [],
            "points": _points(story) if story else [],
        }
        is_watching = snapshot["playback"] and not snapshot["playback"]["paused"]
        if is_watching or reviewed.trying or not history.has_turns_of(reviewed.line):
            return
        judged = story and _decision_at(story, history.played)
        if judged and judged.verdict != "good" and history.played == _parting(judged):
            snapshot["marks"].append(arrow(history, judged.best[judged.shared]))
        assert snapshot["review"] is not None
        snapshot["review"]["notice"] = self._verdict(judged) if judged else self._summary()

    def _verdict(self, judged: Judgement) -> Notice:
        played = self.board.store.history.played
        onward: tuple[NoticeAction, ...] = ("next_fault",) if self._next_fault(played) else ()
        if judged.verdict == "good":
            return Notice(kind="note", title=NO_TEXT, text=judged.heading, actions=onward)
        text = judged.better_plan if played == _parting(judged) else NO_TEXT
        return Notice(kind="slip", title=judged.heading, text=text, actions=(*onward, "try_again"))

    def _summary(self) -> Notice:
        story = self.reviewed.story
        return Notice(
            kind="note",
            title=NO_TEXT,
            text=story.summary if story else self._text,
            actions=("first_fault",) if story and story.faults else (),
        )

    def _next_fault(self, after: int) -> Judgement | None:
        faults = self.reviewed.story.faults if self.reviewed.story else []
        return min((each for each in faults if _parting(each) > after), key=_parting, default=None)

    @command()
    def next_fault(self, from_start: bool = False) -> None:
        """One who is trying the mistakes again goes on to try the next."""
        reviewed, store = self.reviewed, self.board.store
        here = _parting(reviewed.trying) if reviewed.trying else reviewed.parted(store.history)
        if not (judged := self._next_fault(-1 if from_start else here)):
            raise ValueError(tr("There is no later mistake."))
        if reviewed.trying:
            reviewed.go_to(store, judged.decision.position, judged)
        else:
            reviewed.go_to(store, _parting(judged))


def _parting(judged: Judgement) -> int:
    """For a mistake, where the moves parted from the better plan."""
    return judged.decision.position + (0 if judged.verdict == "good" else judged.shared)


def _decision_at(story: Story, played: int) -> Judgement | None:
    return next((each for each in story.judgements if played < each.decision.end), None)


def _points(story: Story) -> list[ChartPoint]:
    points: list[ChartPoint] = [
        {
            "position": each.decision.position,
            "look_at": _parting(each),
            "chance": round(each.chance, 3),
            "loss": round(each.loss, 3),
            "verdict": each.verdict,
        }
        for each in story.judgements
    ]
    end, chance = story.length, round(story.end_chance, 3)
    points.append({"position": end, "look_at": end, "chance": chance, "loss": 0, "verdict": "good"})
    return points
