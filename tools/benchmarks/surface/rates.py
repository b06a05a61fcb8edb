"""The inner loops, each beside a peer. The two take turns, so the machine's drift cancels."""

import random
import re
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import chess
import gymnasium

from spider_widget import Game, Position, SpiderWidget, bots, evaluate, tournament
from tests.support import ROOT
from tests.ui.conftest import Page

from .calls import played

ROUNDS = 15
_seeds = count(8_000_000, 1000)
Work = Callable[[], int]
"""It gives how many things it has done."""


def compare(name: str, ours: Callable[[int], Work], theirs: Callable[[int], Work] | None) -> None:
    """Each function prepares some work from a seed."""

    def rate(work: Work) -> float:
        start = time.perf_counter()
        return work() / (time.perf_counter() - start)

    seeds = [next(_seeds) for _ in range(ROUNDS)]
    rounds = [(rate(ours(seed)), rate(theirs(seed)) if theirs else 0) for seed in seeds]
    figures = f"{statistics.median(each[0] for each in rounds):,.1f} a second"
    if theirs:
        figures += f", {statistics.median(a / b for a, b in rounds):.2f} times the rate"
    print(f"{name}: {figures}", flush=True)


def _random_play(seed: int, *, is_chess: bool = False) -> int:
    draw, moves = random.Random(seed), 0
    while moves < 5000:
        game, board = Game(4, seed + moves), chess.Board()
        play: Any = board.push if is_chess else game.play
        for _ in range(300):
            if not (legal := list(board.legal_moves) if is_chess else game.legal_moves()):
                break
            play(draw.choice(legal))
            moves += 1
    return moves


def _tree(position: Position, depth: int) -> int:
    nodes = 1
    for move in position.legal_moves() if depth else ():
        nodes += _tree(position.after(move), depth - 1)
    return nodes


def _chess_tree(board: chess.Board, depth: int) -> int:
    nodes = 1
    for move in board.legal_moves if depth else ():
        board.push(move)
        nodes += _chess_tree(board, depth - 1)
        board.pop()
    return nodes


def _trees(seed: int) -> Work:
    starts = [played(4, seed + n, 40).position for n in range(5)]
    return lambda: sum(_tree(each, 4) for each in starts)


def _reading(seed: int) -> Work:
    texts = [played(4, seed + n, n % 20 * 3).position.to_text() for n in range(60)]
    return lambda: len([Position.from_text(each) for each in texts])


def _reading_chess(seed: int) -> Work:
    board, draw, texts = chess.Board(), random.Random(seed), list[str]()
    while len(texts) < 60 and (legal := list(board.legal_moves)):
        board.push(draw.choice(legal))
        texts.append(board.fen())
    return lambda: len([chess.Board(each) for each in texts])


def _stepping(name: str, seed: int) -> Work:
    """The actions are random legal ones, chosen beforehand."""
    env, actions = gymnasium.make(name), list[Any]()
    env.action_space.seed(seed)

    def play() -> int:
        _, info = env.reset(seed=seed)
        for number in range(3000):
            if number == len(actions):
                actions.append(env.action_space.sample(info.get("action_mask")))
            _, _, terminated, truncated, info = env.step(actions[number])
            if terminated or truncated:
                _, info = env.reset()
        return len(actions)

    play()
    return play


def _tidy() -> Any:
    """The guide's bot, which is also written to a file."""
    page = (ROOT / "docs" / "guide" / "script.md").read_text("utf-8")
    [source] = [x for x in re.findall(r"```python\n(.*?)```", page, re.S) if "def tidy" in x]
    exec(source := f"{source}bot = tidy\n", names := dict[str, Any]())
    Path("tidy.py").write_text(source, "utf-8")
    return names["tidy"]


def _evaluating(bot: Any, suits: int, games: int, seed: int, jobs: int = 1) -> Work:
    report = partial(evaluate, bot, suits, range(seed, seed + games), jobs, progress=False)
    return lambda: sum(row["move_count"] for row in report().to_records())


def _grading(seed: int) -> Work:
    entrants, seeds = {"a": "tidy.py"}, range(seed, seed + 100)
    result = partial(tournament, entrants, seeds=seeds, progress=False)
    return lambda: sum(row["move_count"] for row in result().reports["a"].to_records())


def _review_waits() -> list[float]:
    """From opening a review on a board until its worst mistake is explained."""
    waits = []
    for number in range(ROUNDS + 1):
        page = Page(SpiderWidget(played((1, 2, 4)[number % 3], next(_seeds), 300), journal=False))
        start = time.perf_counter()
        page.press("review")
        while (found := page.shown["review"]["analysis"])["is_working"] or (
            found["mistakes"] and not found["mistakes"][0]["text"].startswith("Move")
        ):
            time.sleep(0.02)
        waits.append(time.perf_counter() - start)
        page.widget.close()
    return waits[1:]


def main() -> None:
    compare(
        "Random legal moves, against python-chess",
        lambda seed: partial(_random_play, seed),
        lambda seed: partial(_random_play, seed, is_chess=True),
    )
    compare(
        "Positions in a move tree, against python-chess",
        _trees,
        lambda _: partial(_chess_tree, chess.Board(), 3),
    )
    compare("Positions read from text, against python-chess", _reading, _reading_chess)
    compare(
        "Steps of one environment, against CartPole",
        partial(_stepping, "spider_widget.gym:Spider4-v1"),
        partial(_stepping, "CartPole-v1"),
    )
    tidy = partial(_evaluating, _tidy(), 1, 100)
    compare("Moves of the guide's bot in evaluate", tidy, None)
    compare("The same as a file in a tournament, against evaluate", _grading, tidy)
    compare("Moves of greedy at two suits", partial(_evaluating, bots.greedy, 2, 5), None)
    greedy = partial(_evaluating, bots.greedy, 1, 20)
    compare("Moves of greedy on two cores, against one", partial(greedy, jobs=2), greedy)
    waits = _review_waits()
    print(f"The worst mistake: median {statistics.median(waits):.1f} s, most {max(waits):.1f} s")
