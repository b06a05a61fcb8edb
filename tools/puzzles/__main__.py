"""Mine the puzzles from the bots' games, prove them, and write their files."""

import argparse
from pathlib import Path

from tqdm import tqdm

from spider_widget.teach.course.puzzle_file import FOLDER

from . import files
from .candidates import candidates
from .games import FIRST_SEED, sources
from .selection import select

GAMES = 3600


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="how many games to look through")
    parser.add_argument("--output", type=Path, default=FOLDER, help="the folder to write to")
    arguments = parser.parse_args(words)
    seeds = tqdm(range(FIRST_SEED, FIRST_SEED + arguments.games), unit="game", disable=None)
    chosen = select([each for seed in seeds for at in sources(seed) for each in candidates(at)])
    files.write(chosen, arguments.output)
    for theme, puzzles in chosen.items():
        print(f"{theme}: {len(puzzles)}, of par", *(each.candidate.par for each in puzzles))


if __name__ == "__main__":
    main()
