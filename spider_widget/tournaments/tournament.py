"""`tournament` and its result. They join the bots to the board, and so stand above both."""

import random
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, SupportsIndex

from spider_widget.bots import comparison
from spider_widget.bots.arguments import checked_games, checked_jobs, checked_limit, checked_seeds
from spider_widget.bots.comparison import Comparison
from spider_widget.bots.feedback import printable
from spider_widget.bots.isolation.pipe import Entrant
from spider_widget.bots.isolation.process import Limits, require_processes
from spider_widget.bots.isolation.schedule import play_all
from spider_widget.bots.referee import Played
from spider_widget.bots.report import Report, report_of
from spider_widget.bots.runner import DEFAULT_MAX_MOVES
from spider_widget.bots.workers import Run
from spider_widget.compiled import loading
from spider_widget.engine.formats.spreadsheet import Marks
from spider_widget.engine.game.events import Event
from spider_widget.engine.positions.exports import Row
from spider_widget.engine.render.marks import MAX_CAPTION
from spider_widget.engine.rules.shuffle import checked_suits
from spider_widget.i18n.text import tr
from spider_widget.support.arguments import quote
from spider_widget.support.words import count_of

from . import leaderboard
from .entrants import Bots, Entries

if TYPE_CHECKING:
    from spider_widget.ui.widgets.widget import SpiderWidget

# Too many to try in turn, yet short enough for a spreadsheet to keep every digit.
_SECRET_SEEDS = (10**14, 10**15)
_MOST_OF_A_NAME = 80
_COMPILED = {
    "spider_widget.expert.planning": rb"\b(?:expert|advise)\b",
    "spider_widget.solver.search": rb"\bsolve\b",
}


class Tournament(Marks):
    """The result of `tournament`, which displays as a leaderboard. Do not call the class."""

    def __init__(
        self,
        _suits: int,
        _seeds: Sequence[int],
        _games: Mapping[str, Sequence[Played]],
        _files: Mapping[str, str],
        _not_graded: Mapping[str, str],
    ) -> None:
        self._suits, self._seeds, self._games = _suits, tuple(_seeds), _games
        self._files, self._not_graded = _files, _not_graded
        self._reports = {name: report_of(games, len(_seeds)) for name, games in _games.items()}

    @property
    def seeds(self) -> list[int]:
        """The deals that every bot was given. Pass them as `seeds` to play the same ones again."""
        return list(self._seeds)

    @property
    def reports(self) -> dict[str, Report]:
        """Each bot's `Report`, by name. It has the bot's games, and feedback for its author."""
        return dict(self._reports)

    @property
    def not_graded(self) -> dict[str, str]:
        """The name of each thing in the folder that was not graded, with the reason."""
        return dict(self._not_graded)

    @property
    def interrupted(self) -> bool:
        """Whether an interrupt, or the death of a worker, left some games unplayed."""
        return any(report.interrupted for report in self._reports.values())

    def to_records(self) -> list[Row]:
        """Export the leaderboard as rows, ready for pandas or Polars.

        Returns:
            A dict for each bot, the best first: `bot`, `rank`, `games`, `wins`, `win_rate`,
            `win_rate_low` and `win_rate_high` (its 95% interval), `runs` and `turned_up` (means for
            a game), `problems` (how many games went wrong), `first_problem` and `file` (the one
            that was graded). After an interrupt, each also has `interrupted`, which is True.
        """
        rows = leaderboard.standings(self._games, self._reports, self._files)
        return [row | {"interrupted": True} for row in rows] if self.interrupted else rows

    def _marks(self) -> list[Sequence[object]]:
        if self.interrupted:
            raise ValueError(
                "This run was interrupted, so the bots have not all played the same deals, and "
                "its results are not marks. Run the tournament again, and let it finish."
            )
        return leaderboard.as_table(self.to_records(), self._not_graded)

    def compare(self, a: str, b: str, measure: str = "wins") -> Comparison:
        """Measure how far one bot is ahead of another, deal by deal.

        Args:
            a, b: The names of two bots.
            measure: "wins" (the default), "runs" or "turned_up".

        Returns:
            A `Comparison`, with the difference, `a` less `b`, and its 95% interval.

        Raises:
            ValueError: A name or the measure is unknown, or the bots finished no deal in common.
        """
        return comparison.compare((a, b), self._games_of(a), self._games_of(b), measure)

    def replay(self, bot: str, delay: float = 0.5) -> "SpiderWidget":
        """Replay a bot's worst game on a new board. End a cell with this to see it.

        Args:
            bot: The bot's name. Its worst game is the lowest by the order of the ranking.
            delay: Seconds between moves, from 0 to 3,600. The default is 0.5.

        Returns:
            The board, which has begun to play. It says whose game it is, and how that ended.

        Raises:
            ValueError: The name is unknown, the bot played no game, or `delay` is out of range.
        """
        from spider_widget.ui.widgets.widget import SpiderWidget

        games = [game for game in self._games_of(bot) if game.was_dealt]
        if not games:
            why = "".join(printable(game.row["reason"]) for game in self._games[bot][:1])
            raise ValueError(f"{bot!r} played no game. {why or 'The run was interrupted.'}")
        row = min(games, key=lambda game: (game.merit, game.row["score"])).row
        board = SpiderWidget(suits=self._suits, seed=row["seed"])
        caption = tr(
            "The worst game of {name}. After move {number}: {ending}",
            name=printable(bot)[:_MOST_OF_A_NAME],
            number=row["move_count"],
            ending=row["reason"],
        )[:MAX_CAPTION]

        def keep_the_caption(event: Event) -> None:
            if event.kind == "new_game" or (event.kind == "play" and event.by != "replay"):
                stop()  # it is someone else's game now
            else:
                board.caption = caption

        stop = board.game.on_event(keep_the_caption)
        board.caption = caption
        board.replay(row["moves"], delay)
        return board

    def __repr__(self) -> str:
        return leaderboard.as_text(self._title(), self.to_records(), self._not_graded)

    def _repr_html_(self) -> str:
        return leaderboard.as_html(
            self._title(), self.to_records(), self._reports, self._not_graded
        )

    def _title(self) -> str:
        deals, suits = count_of(len(self._seeds), "deal"), count_of(self._suits, "suit")
        title = f"{deals} of {suits}, ranked by wins, then runs, then cards turned up."
        if self.interrupted:
            title += (
                "\nInterrupted: the bots have not all played the same deals. These are not marks."
            )
        return title

    def _games_of(self, name: str) -> Sequence[Played]:
        if not isinstance(name, str) or name not in self._games:
            names = ", ".join(map(repr, self._games))
            raise ValueError(f"There is no bot named {quote(name)}. The names are {names}.")
        return self._games[name]


def tournament(
    bots: Bots,
    suits: SupportsIndex = 1,
    games: SupportsIndex = 100,
    *,
    seeds: Iterable[SupportsIndex] | None = None,
    move_seconds: float | None = 1,
    memory_mb: float | None = 1000,
    n_jobs: SupportsIndex = 1,
    progress: bool = True,
    trusted: bool = False,
) -> Tournament:
    """Let several bots play the same deals, and rank them by wins, runs and cards turned up.

    Each bot runs in a process of its own, which is sent only views. One that hangs, crashes or
    cannot be loaded loses its own games, and no others. A bot from a file runs in a copy of its
    files, to which Linux confines it. A function is your own code, and is not confined.

    Args:
        bots: A folder or zip with a `.py` file, a sub-folder or a zip for each pupil, which has a
            function `bot`. A school's download will do as it is. Or a dict from names to
            functions, or to the paths of such files, sub-folders or zips.
        suits: 1 (the default), 2 or 4.
        games: How many secret deals to draw, up to a million. The default is 100.
        seeds: The deals to play instead, in which case `games` is not used.
        move_seconds: How long a bot may take over one answer: 1 by default, None for no limit.
        memory_mb: Megabytes for all of a bot's processes: 1,000 by default, None for no limit.
        n_jobs: How many cores to use, or -1 for all. The default is 1.
        progress: Whether to show a progress bar. The default is True.
        trusted: Whether to run a class's files on a system that cannot confine them. The default
            is False. A dict with only one path, such as a pupil's own check, runs anywhere.

    Returns:
        A `Tournament`. After an interrupt, it has the games finished so far, with a warning.

    Raises:
        TypeError: A bot is neither a function nor a path, or cannot be sent to another process.
        ValueError: An argument is out of range, or there are no bots.
        OSError: The folder, or a file that is named in the dict, does not exist.
        RuntimeError: This Python cannot start a process, as in JupyterLite, or the files
            cannot be confined and are not `trusted`.

    Example:
        >>> from spider_widget import bots
        >>> players = {"idle": lambda view: None, "random": bots.random_bot}
        >>> result = tournament(players, suits=4, games=5, progress=False)
        >>> [(row["rank"], row["bot"], row["wins"]) for row in result.to_records()]
        [(1, 'random', 0), (2, 'idle', 0)]
    """
    require_processes("tournament")
    mode, jobs = checked_suits(suits), checked_jobs(n_jobs)
    numbers = _secret_seeds(games) if seeds is None else checked_seeds(seeds)
    seconds, memory = (
        checked_limit(move_seconds, "move_seconds"),
        checked_limit(memory_mb, "memory_mb"),
    )
    if not isinstance(trusted, bool):
        raise TypeError(f"trusted must be True or False, not {quote(trusted)}.")
    entries = Entries(bots)
    entrants, is_own_check = entries.entrants, isinstance(bots, Mapping) and len(entries.files) < 2
    limits = Limits(DEFAULT_MAX_MOVES, seconds, memory, trusted or is_own_check)
    _compile_for(entrants.values())
    run = Run(jobs, len(entrants) * len(numbers), progress)
    played = play_all(list(entrants.values()), mode, numbers, limits, run)
    run.warn_if_cut_short(sum(map(len, played)))
    by_name = dict(zip(entrants, played, strict=True))
    return Tournament(mode, numbers, by_name, entries.files, entries.not_graded)


def _compile_for(entrants: Iterable[Entrant]) -> None:
    """A confined bot cannot add to Numba's cache, so each of its processes would compile anew."""
    code = [
        x.content or b"" for each in entrants for n, x in each.files.items() if n.endswith(".py")
    ]
    for module, names in _COMPILED.items():
        if loading.is_installed() and any(re.search(names, source) for source in code):
            loading.wait_until_ready("tournament", module)


def _secret_seeds(games: SupportsIndex) -> list[int]:
    draw = random.SystemRandom().randrange
    return [draw(*_SECRET_SEEDS) for _ in range(checked_games(games))]
