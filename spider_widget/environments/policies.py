"""Turns a v1 policy into a bot, and a bot's games into arrays that a policy can learn from.

The functions import NumPy when they are called, so that their names import without it.
"""

from collections.abc import Callable, Iterable
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, SupportsIndex

from spider_widget.bots.arguments import checked_jobs, checked_seeds
from spider_widget.bots.runner import DEFAULT_MAX_MOVES, Bot, Runner
from spider_widget.bots.workers import Run
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.shuffle import checked_suits
from spider_widget.support import extras
from spider_widget.support.arguments import quote

if TYPE_CHECKING:
    from numpy.typing import NDArray

Policy = Callable[["NDArray[Any]", "NDArray[Any]"], SupportsIndex]


def policy_bot(policy: Policy) -> Bot:
    """Make a bot of a v1 policy, for `evaluate`, `tournament`, `autoplay` and the board.

    Args:
        policy: A function from one observation and its mask, as `gymnasium.make` gives them, to an
            action from 0 to 1200.

    Returns:
        A bot that plays one action at a time, and resigns where an episode would terminate.

    Raises:
        TypeError: `policy` is not a function.
        ImportError: NumPy is not installed.

    Example:
        >>> from spider_widget import Game
        >>> bot = policy_bot(lambda observation, mask: mask.argmax())
        >>> bot(Game(suits=2, seed=7).view)
        (Move(1, 5, 1),)
    """
    _require_numpy("policy_bot()")
    if not callable(policy):
        raise TypeError(
            f"A policy must be a function of an observation and a mask, not {quote(policy)}."
        )
    from . import actions, episodes, observations

    def bot(view: View) -> tuple[Move, ...]:
        if not isinstance(view, View):
            raise TypeError(f"A bot takes a View, such as game.view, not a {type(view).__name__}.")
        visible = visible_state(view)
        if episodes.is_over(visible):
            return ()
        return (actions.to_move(policy(observations.observe(view), actions.action_mask(visible))),)

    return bot


def demonstrations(
    bot: Bot,
    suits: SupportsIndex = 1,
    seeds: Iterable[SupportsIndex] = range(100),
    *,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    n_jobs: SupportsIndex = 1,
    progress: bool = True,
) -> "dict[str, NDArray[Any]]":
    """Let a bot play the games that `evaluate` would, and give its moves as v1 steps.

    Args:
        bot: A function from a `View` to a move, several moves, or None to resign.
        suits: 1 (the default), 2 or 4.
        seeds: The deals to play. The default is `range(100)`.
        max_moves: The most moves that the bot may make in a game. The default is 5,000.
        n_jobs: How many cores to use, or -1 for all. The default is 1.
        progress: Whether to show a progress bar. The default is True.

    Returns:
        Arrays with a row for each move: `observations` and `masks` from before it, `actions`,
        `rewards`, `next_observations`, `games` (the index of its seed in `seeds`), and `won`
        (whether that game was). A game's last row has `terminations` if an episode would terminate
        there, and otherwise `truncations`. After an interrupt, the arrays have the games finished
        so far, and there is a warning.

    Raises:
        TypeError: `bot` is not a function, or `seeds` is not several integers.
        ValueError: An argument is out of range.
        IllegalMoveError: The bot chose an illegal move. Its own errors are raised too.
        ImportError: NumPy is not installed.

    Example:
        >>> from spider_widget import bots
        >>> steps = demonstrations(bots.greedy, seeds=[0], progress=False)
        >>> steps["observations"].shape[1], steps["masks"].shape[1], bool(steps["won"].all())
        (235, 1201, True)
    """
    _require_numpy("demonstrations()")
    from . import recording

    Runner(bot, max_moves)  # so that a bad argument is refused before a worker starts
    mode, numbers = checked_suits(suits), checked_seeds(seeds)
    run = Run(checked_jobs(n_jobs), len(numbers), progress)
    games = run.play_each(partial(recording.record, mode, int(max_moves)), bot, numbers)
    run.warn_if_cut_short(len(games))
    return recording.joined(games)


def _require_numpy(feature: str) -> None:
    if not find_spec("numpy"):
        raise extras.missing(feature, "NumPy", "gym")
