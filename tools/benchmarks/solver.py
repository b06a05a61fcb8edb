"""The solver beside KPat's, and how well it keeps to its limits.

python -m tools.benchmarks.solver [deals] [threads] [reviews] [limits] [compiling]
"""

import json
import math
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from _thread import interrupt_main
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import TypedDict

from spider_widget import Game, autoplay, bots, review, solve
from spider_widget.compiled.cancelling import cancellable
from tests.support import DATA, ROOT

TIME_LIMIT = 10


class Run(TypedDict):
    solved: bool
    cpu_seconds: float
    states: int
    moves: int


class KPatRun(Run):
    suits: int
    seed: int
    width: int


def summarise(name: str, runs: Sequence[Run]) -> None:
    won = [run for run in runs if run["solved"] and run["cpu_seconds"] <= TIME_LIMIT]
    seconds = [run["cpu_seconds"] for run in runs]
    print(
        f"  {name}: {len(won)} of {len(runs)} solved; median {statistics.median(seconds):.3f} s, "
        f"{statistics.median(run['states'] for run in runs):,.0f} states, "
        f"{statistics.median(run['moves'] for run in won):.0f} moves; "
        f"mean {statistics.mean(seconds):.3f} s, longest {max(seconds):.2f} s; "
        f"{sum(run['states'] for run in runs) / sum(seconds):,.0f} states a second"
    )


def timed(suits: int, seed: int) -> Run:
    game, start = Game(suits, seed), time.process_time()
    found = solve(game, TIME_LIMIT, threads=1)
    return {
        "solved": found.status == "solved",
        "cpu_seconds": time.process_time() - start,
        "states": found.states,
        "moves": len(found.moves),
    }


def with_retries(rows: list[KPatRun]) -> list[KPatRun]:
    """KPat's runs, with the cost of a failure added to that of its retry."""
    runs: dict[int, KPatRun] = {}
    for row in rows:
        run = row.copy()
        if before := runs.get(row["seed"]):
            run["cpu_seconds"] += before["cpu_seconds"]
            run["states"] += before["states"]
        runs[row["seed"]] = run
    return list(runs.values())


def deals() -> None:
    baseline: list[KPatRun] = json.loads((DATA / "kpat_baseline.json").read_text(encoding="utf-8"))
    for suits, count in ((4, 100), (2, 20), (1, 20), (4, 1000), (2, 1000), (1, 1000)):
        print(f"suits={suits}, seeds 0 to {count - 1}, one thread, CPU time")
        summarise("ours", [timed(suits, seed) for seed in range(count)])
        rows = [row for row in baseline if row["suits"] == suits]
        if count <= len(rows):
            summarise("KPat as shipped", [row for row in rows if row["width"] == 150])
            summarise("KPat with retries", with_retries(rows))


def threads() -> None:
    for count in (1, None):
        seconds = [solve(Game(4, seed), threads=count).seconds for seed in range(300)]
        print(
            f"threads={count}, four suits, seeds 0 to 299, wall time: "
            f"median {statistics.median(seconds):.3f} s, mean {statistics.mean(seconds):.3f} s, "
            f"longest {max(seconds):.2f} s"
        )


def lost_games(suits: int, count: int) -> Iterator[Game]:
    games = (Game(suits, seed) for seed in range(10_000))
    for game in games:
        autoplay(game, bots.greedy)
        if game.status != "won":
            yield game
            if (count := count - 1) == 0:
                return


def reviews() -> None:
    for suits in (1, 2, 4):
        games = list(lost_games(suits, 20))
        ends = [solve(game, 2, threads=1) for game in games]
        found = [review(game, 2, threads=1) for game in games]
        print(
            f"suits={suits}, 20 games that greedy lost, 2 s each: last position "
            f"{dict(Counter(str(end.status) for end in ends))}, "
            f"median {statistics.median(end.seconds for end in ends):.3f} s; "
            f"a win found in {sum(each.last_winnable is not None for each in found)}, "
            f"the losing move proved in {sum(each.proved_lost for each in found)}"
        )


def hard_game() -> Game:
    """A game with a deal to come, which is too poor to win and too open to prove lost."""
    for seed in range(1000):
        game, rng = Game(4, seed), random.Random(seed)
        while game.view.deals_left > 1:
            game.play(rng.choice(game.legal_moves()))
        if solve(game, 3, threads=1).status == "unknown":
            return game
    raise LookupError("The solver has an answer for every game.")


def in_new_process(code: str, **environment: str) -> str:
    command = [sys.executable, "-c", f"from spider_widget import *; import resource, time; {code}"]
    output = subprocess.check_output(command, text=True, cwd=ROOT, env=os.environ | environment)
    return output.splitlines()[-1]


def delay_in_stopping(game: Game, count: int | None, after: float, by_interrupt: bool) -> float:
    cancel, asked = threading.Event(), []

    def stop() -> None:
        asked.append(time.perf_counter())
        (interrupt_main if by_interrupt else cancel.set)()

    threading.Timer(after, stop).start()
    with suppress(KeyboardInterrupt, CancelledError), cancellable(cancel):
        solve(game, math.inf, count)
    return time.perf_counter() - asked[0]


def limits() -> None:
    game = hard_game()
    for count in (1, None):
        with tempfile.TemporaryDirectory() as empty:  # compiling adds to the peak
            peak = in_new_process(
                f"found = solve({game.position.to_text()!r}, {TIME_LIMIT}, {count});"
                "peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6;"
                "print(f'{found.status} after {found.seconds:.3f} s, peak {peak:.0f} MB')",
                NUMBA_CACHE_DIR=empty,
            )
        moments = (0.01, 0.03, 0.1, 0.3, 1, 3)
        delays = [delay_in_stopping(game, count, at, n % 2 == 1) for n, at in enumerate(moments)]
        print(f"threads={count}: {peak}; stops within {max(delays):.3f} s")


def compiling() -> None:
    first_call = "t = time.time(); solve(Game(4, 0)); print(f'{time.time() - t:.1f} s')"
    cancelled = (
        "import threading; from spider_widget.compiled.cancelling import cancel_event;"
        "cancel_event.set(cancel := threading.Event());"
        "threading.Timer(4, cancel.set).start(); t = time.time()\n"
        "try: solve(Game())\nexcept Exception: print(f'{time.time() - t - 4:.3f} s')"
    )
    with tempfile.TemporaryDirectory() as cache:
        print("first call ever:", in_new_process(first_call, NUMBA_CACHE_DIR=cache))
        print("first call in a new process:", in_new_process(first_call, NUMBA_CACHE_DIR=cache))
    with tempfile.TemporaryDirectory() as cache:
        print("stopping while it compiles:", in_new_process(cancelled, NUMBA_CACHE_DIR=cache))


def main() -> None:
    parts = {part.__name__: part for part in (deals, threads, reviews, limits, compiling)}
    solve(Game(1, 0))
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores SIGINT
    main()
