"""Times each public call and each command of the board, and lists the slowest first."""

import argparse
import contextlib
import statistics
import tempfile
from collections import defaultdict

from . import calls, commands, rates

FIRST_SEED = 7_000_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["rates", "calls", "commands"])
    parser.add_argument("--rounds", type=int, default=5, help="each has games of its own")
    options = parser.parse_args()
    if "rates" in options.parts:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            rates.main()
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for part in (
        each for each in (calls, commands) if each.__name__.split(".")[-1] in options.parts
    ):
        # The first round loads and compiles, and is not counted.
        for number, size in ((n, size) for n in range(options.rounds + 1) for size in calls.SIZES):
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                for name, column, seconds in part.timed(size, FIRST_SEED + number):
                    times[name][column] += [seconds] if number else []
    medians = {
        name: {column: statistics.median(each) for column, each in row.items() if each}
        for name, row in times.items()
    }
    columns = [*calls.SIZES, "chess"]
    if medians:
        print("\nMedians, in milliseconds\n", *(f"{each:>9}" for each in columns))
    for name, row in sorted(medians.items(), key=lambda x: -max(x[1].values(), default=0)):
        print("", *(f"{row[x] * 1000:9.3f}" if x in row else " " * 9 for x in columns), "", name)


if __name__ == "__main__":
    main()
