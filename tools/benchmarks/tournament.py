"""What a bot's own process costs, and how long it takes to grade a class."""

import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import ParamSpec

from spider_widget import bots, evaluate, tournament

SEEDS = range(100)
ROUNDS = 3
BOTS_OF_A_KIND = 10
# Of the kinds that beginners write. The random one often plays to the limit on moves.
SIMPLE_BOTS = {
    "first_move": "def bot(view):\n    return view.legal_moves()[0]",
    "random_move": "import random\ndef bot(view):\n    return random.choice(view.legal_moves())",
    "whole_groups": """
def bot(view):
    for move in view.legal_moves():
        if move.source is None:
            return move
        column = view.columns[move.source]
        under = column[: -move.count]
        if under and under[-1].rank == column[-move.count].rank + 1:
            continue
        if under or view.face_down[move.source] or view.columns[move.target]:
            return move
""",
}

P = ParamSpec("P")


def seconds(function: Callable[P, object], *arguments: P.args, **options: P.kwargs) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def against_evaluate() -> None:
    for n_jobs in (1, 2):
        evaluate(bots.greedy, seeds=range(4), n_jobs=n_jobs, progress=False)  # starts the workers
        ratios = [
            seconds(tournament, {"greedy": bots.greedy}, seeds=SEEDS, n_jobs=n_jobs, progress=False)
            / seconds(evaluate, bots.greedy, seeds=SEEDS, n_jobs=n_jobs, progress=False)
            for _ in range(ROUNDS)
        ]
        print(
            f"greedy, n_jobs={n_jobs}: a tournament takes {statistics.median(ratios):.2f} times as "
            f"long as evaluate ({min(ratios):.2f} to {max(ratios):.2f})",
            flush=True,
        )


def a_class() -> None:
    for kinds in (("first_move", "whole_groups"), tuple(SIMPLE_BOTS)):
        with tempfile.TemporaryDirectory() as folder:
            for kind, n in product(kinds, range(BOTS_OF_A_KIND)):
                Path(folder, f"{kind}_{n}.py").write_text(SIMPLE_BOTS[kind], encoding="utf-8")
            taken = seconds(tournament, folder, seeds=SEEDS, n_jobs=2, progress=False, trusted=True)
        print(f"{BOTS_OF_A_KIND} each of {kinds}, {len(SEEDS)} games, two cores: {taken:.0f} s")


if __name__ == "__main__":
    against_evaluate()
    a_class()
