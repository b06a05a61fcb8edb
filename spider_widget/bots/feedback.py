"""Tells a bot's author what went wrong, where in the code, and in which position."""

from collections.abc import Sequence
from textwrap import indent

from spider_widget.engine.game.game import Game
from spider_widget.support.words import count_of

from .places import code_at
from .referee import Played
from .runner import Outcome

_MAX_REASON = 1000


def first_problem(games: Sequence[Played]) -> Played | None:
    """The first game that went wrong. A resignation may be meant, so any other comes before it."""
    wrong = (game for game in games if game.went_wrong)
    return min(wrong, key=_resigned, default=None)


def feedback(games: Sequence[Played]) -> str:
    """Some lines on the first problem, or nothing if there was none."""
    first = first_problem(games)
    if first is None:
        return ""
    alike = sum(game.went_wrong and _resigned(game) == _resigned(first) for game in games)
    count, row = count_of(alike, "game"), first.row
    reason = printable(row["reason"][:_MAX_REASON], keep="\n")
    if _resigned(first):
        lines = [f"The bot gave up early in {count}, first on seed {row['seed']}: {reason}"]
    else:
        lines = [f"The bot went wrong in {count}, first on seed {row['seed']}: {reason}"]
    # A cell's source is known only here, in the notebook's own process.
    if first.place and (code := (first.place.code or code_at(*first.place[:2])).strip()):
        lines.append(f"    {printable(code)}")
    if first.was_dealt:
        game = Game(row["suits"], row["seed"])
        game.play(row["moves"])
        lines += [f"The position, after {count_of(row['move_count'], 'move')}:", repr(game.view)]
    if output := first.output.strip():
        lines += ["The last that it printed:", indent(printable(output, keep="\n"), "    ")]
    return "\n".join(lines)


def printable(text: str, keep: str = "") -> str:
    """`text` with control characters spelled out, so that it cannot redraw what surrounds it."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def _resigned(game: Played) -> bool:
    return bool(game.row["outcome"] == Outcome.RESIGNED)
