"""The shapes of what Python sends to the page. `python -m tools.protocol` makes the TypeScript.

All that a player reads is a `Text`, so mypy refuses a string that has bypassed the catalogues. Each
is put into the board's language as it goes out.
"""

from typing import Literal, NotRequired, TypedDict

from spider_widget.engine.render.page_marks import ColumnMove, Mark, Pointed
from spider_widget.i18n.page import PageMessages
from spider_widget.i18n.text import Text

Mode = Literal["game", "lesson", "review"]
"""A puzzle and a mistake to practise are lessons here: a few cards, with no run to make."""
Opening = Literal["show", "watch", "replay"]
Search = Literal["can_win", "show", "hindsight", "deal", "watch"]
PlaybackAction = Literal["pause", "resume", "step", "stop", "speed"]
Setting = Literal[
    "theme",
    "language",
    "four_color",
    "left_handed",
    "coach",
    "show_chance",
    "compound",
    "expert_hints",
]
NoticeKind = Literal["won", "stuck", "passed", "slip", "refusal", "note", "warning"]
Verdict = Literal["good", "inaccuracy", "mistake", "blunder"]
Winner = Literal["player", "helped", "solver", "bot"]
NoticeAction = Literal[
    "undo",
    "new_game",
    "retry",
    "next",
    "real_game",
    "leave",
    "cancel",
    "dismiss",
    "finish",
    "go_back",
    "stop",
    "study",
    "resume",
    "review",
    "take_back",
    "worst_mistake",
    "this_mistake",
    "next_mistake",
    "play_step",
    "whole_plan",
    "to_review",
    "try_again",
    "rejoin",
    "show_plan",
    "next_puzzle",
    "next_exercise",
    "show_answer",
    "start_lessons",
    "go_on_learning",
    "reopen",
    "play_here",
    "set_aside",
    "side_line",
    "next_note",
    "first_note",
    "next_move",
    "end_line",
    "next_aim",
]


class Target(TypedDict):
    """Where a group may go. It is `compound` if that takes several single moves."""

    column: int
    in_suit: bool
    compound: NotRequired[bool]


class Card(TypedDict):
    """Its id is where it lay at the start, which tells nothing of its face."""

    id: int
    face: NotRequired[str]
    """Such as "7S". Absent while the card is face down."""
    targets: NotRequired[list[Target]]
    """Present on a card that can be lifted: where it may go, best first."""


class PlaybackState(TypedDict):
    moves_left: int | None
    """None for a bot."""
    paused: bool
    speed: float
    speeds: list[float]


class PastGame(TypedDict):
    key: str
    started: float
    """Seconds since 1970."""
    suits: int
    seed: str | None
    player: Literal["person", "bot", "shared"]
    outcome: Literal["won", "lost", "unfinished"]
    is_unaided: bool
    """Whether it was won without undo or hints."""
    is_strict: bool
    is_forfeited: bool
    score: int
    moves: int
    """As with the score, those of its best win if it has one."""
    length: int
    """How many moves resuming it brings back, with those to redo."""
    seconds: float


class PlottedGame(TypedDict):
    score: int
    won: bool


class ModeStats(TypedDict):
    """Of a person's games alone."""

    suits: int
    played: int
    won: int
    won_unaided: int
    strict_played: int
    strict_won: int
    streak: int
    best_streak: int
    best_score: int | None
    recent: list[PlottedGame]
    """Oldest first."""
    losses: list[int]
    """The points that play cost in the latest analysed games, oldest first."""


class GameList(TypedDict):
    advice: Text
    """What costs the player most, and whether their level is rising."""
    lesson: str | None
    """The one on that."""
    games: list[PastGame]
    """The one played last comes first."""
    forgotten: list[str]
    """The keys of those among `games` that can be brought back."""
    has_more: bool
    current: str
    """The key of the game on the board."""
    not_in_file: list[str]
    """The keys of games that are only in memory."""
    stats: list[ModeStats]
    where: Text
    """Says where they are kept."""


class Notice(TypedDict):
    kind: NoticeKind
    title: Text
    text: Text
    actions: tuple[NoticeAction, ...]
    """The last is the one that is suggested."""
    is_authored: NotRequired[bool]
    """Whether `text` is a teacher's, and so in the lesson's language."""
    detail: NotRequired[Text]
    code: NotRequired[str]
    stars: NotRequired[int]
    key: NotRequired[str]
    """Of the game that its action resumes."""


class Task(TypedDict):
    text: Text
    done: bool


class LessonEntry(TypedDict):
    id: str
    title: Text
    language: Text
    stars: int
    """The most that it has earned."""


class MapEntry(LessonEntry):
    par: int
    suits: int
    was_tried: bool


class LessonState(LessonEntry):
    kind: Literal["lesson", "puzzle", "practice"]
    chapter: Text
    number: int
    prompt: Text
    trial: Text | None
    """Invites the pupil to try a forbidden move first."""
    is_trying: bool
    example: str
    tasks: list[Task]
    par: int
    previous: str | None
    next: str | None
    notice: Notice | None


class Chapter(TypedDict):
    title: Text
    lessons: list[MapEntry]


class PracticeOffer(TypedDict):
    text: Text
    is_due: bool
    puzzle: str | None
    """One on the player's commonest mistake, if nothing is due."""


class LearnState(TypedDict):
    title: Text
    """Of the lessons' course, if it has one."""
    lessons: list[Chapter]
    next_lesson: str | None
    puzzles: list[Chapter]
    next_puzzle: str
    practice: PracticeOffer | None
    """None without the solver."""


class Code(TypedDict):
    earlier: int
    """A checksum of the start of a long script, which the page asks for when this changes, or 0."""
    text: str


class CourseState(TypedDict):
    title: Text
    passed: int
    length: int
    deal: Text | None
    """The title of the course's deal that is being played."""


class Remark(TypedDict):
    text: Text
    lesson: NotRequired[str]
    take_back_to: NotRequired[int]
    """The move count before a blunder."""


class ChartPoint(TypedDict):
    """A decision, or the end of the analysed moves."""

    position: int
    key: int
    """How many moves come before its key move, once that is known."""
    mistake: int
    """Its place among the mistakes, from 1 for the worst. It is 0 for a good decision."""
    chance: float
    loss: float
    verdict: Verdict


class Mistake(TypedDict):
    verdict: Verdict
    name: Text
    """Of the verdict."""
    text: Text


class Showing(TypedDict):
    position: int
    text: Text


class AnalysisState(TypedDict):
    is_working: bool
    text: Text
    """The summary, or else how far it has come, or why it failed."""
    caveats: list[Text]
    showings: list[Showing]
    """Those that cost most."""
    has_rematch: bool
    """Whether the expert has played the same deal."""
    points: list[ChartPoint]
    mistakes: list[Mistake]
    """The worst first."""
    here: int
    """The place among those of the one on the table, or 0."""


class ReviewState(TypedDict):
    about: Text
    parted: int
    """How many of the moves played are the game's. Any others are an idea's."""
    play_on: Text | None
    """What playing on from here would do to the record, if there is anything to carry back."""
    notice: Notice | None
    """About the position on the table."""
    lesson: str | None
    """The one that the notice offers."""
    last_win: int | None
    """The last move count from which hindsight found a win."""
    winner: Winner | None
    analysis: AnalysisState


class PlayState(TypedDict):
    seconds: float
    """On the game's clock, when a page last reported it."""
    is_strict: bool
    winner: Winner | None
    """Who won. It is "helped" if the player finished after a bot or the solver had played."""
    stats: ModeStats | None
    """For this number of suits, once a person has won the game."""
    coach: Remark | None


class MeterState(TypedDict):
    text: Text
    chance: float | None
    is_working: bool
    missing: Text | None
    """How to install what it needs."""


class SolverState(TypedDict):
    offered: bool
    """False in a host where it can never run."""
    missing: Text | None
    """How to install it, if it is not there."""
    working_on: Search | None
    text: Text


class TableState(TypedDict):
    """The part of a snapshot that follows from the game alone."""

    revision: int
    """Goes up with each change to the game."""
    round: int
    """Goes up with each new game or restart."""
    suits: int
    seed: str | None
    """A string, because a seed may be too large for a number on the page."""
    columns: list[list[Card]]
    stock: list[int]
    """Card ids, in dealing order."""
    can_deal: bool
    completed: list[list[Card]]
    """Each run from King to Ace."""
    runs: int
    """How many runs the cards can make, with those completed."""
    status: Literal["playing", "won", "lost"]
    dead_end: Text | None
    """Why the game cannot be won, in words."""
    moves_to_finish: int
    """How many moves would finish a game that is plainly won. Otherwise 0."""
    score: int
    move_count: int
    history_length: int
    message: Text


class Snapshot(TableState):
    """Of one screen. `Presenter._describe` says where each key comes from."""

    mode: Mode
    overlay: int
    """Numbers a screen that the player's game waits behind. It is 0 for that game's own."""
    serial: int
    """Goes up with each snapshot."""
    cause: str | None
    """The id of the command that made the last change to the game, if one did."""
    under_way: bool
    """Whether another snapshot will follow unasked. Some hosts drop those, so the page asks."""
    is_outdated: bool
    """Whether its cell has made a board for another game, or another board has taken this one."""
    code: Code | None
    """The Python that leads to this position, while `show_code` is on."""
    playback: PlaybackState | None
    remark: Text | None
    """Why a bot stopped, or what the solver has dealt."""
    output: str
    """What the last bot has printed, and its traceback."""
    marks: list[Mark]
    caption: Text
    hears_clicks: bool
    """Whether a callback waits for them."""
    warnings: list[Notice]
    """What is not being saved."""
    notices: dict[str, Notice]
    """Those of the board's own features, and the game's note, by name."""
    solver: SolverState
    meter: MeterState | None
    """While `show_chance` is on."""
    play: PlayState | None
    review: ReviewState | None
    lesson: LessonState | None
    course: CourseState | None
    """None on a `SpiderWidget`, and in a lesson that the coach opened."""


class NamedLanguage(TypedDict):
    tag: str
    name: str


class PageWords(PageMessages):
    languages: list[NamedLanguage]
    rules: list[Text]


class Download(TypedDict):
    name: str
    type: str
    text: str


class Answer(TypedDict, total=False):
    """What a command's function returns."""

    error: str
    """A refusal code, "no_target", "stale", "bad_command" or "failed"."""
    message: Text
    columns: list[int]
    """The columns that a refusal is about."""
    hint: Pointed
    plan: list[ColumnMove]
    """The hinted move and the rest of its idea."""
    data: object
    """Of the type that the command says it gives."""
    steps: list[ColumnMove]
    """The single moves of a compound move."""


class Reply(Answer):
    """Its revision and serial are those after the command was dealt with."""

    id: str | None
    revision: int
    serial: int
    clock: float | None
    """Seconds on the game's clock, as last reported by any view. An overlay has no clock."""
