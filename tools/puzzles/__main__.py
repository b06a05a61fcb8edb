"""Mine the puzzles from the bots' games, prove them, and write their files."""

import argparse
from pathlib import Path

from tqdm import tqdm

from spider_widget.teach.course.puzzle_file import FOLDER
from spider_widget.teach.mining.candidates import candidates

from . import files
from .games import FIRST_SEED, sources
from .obvious import obvious_moves
from .selection import PARS, select

GAMES = 3600


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="how many games to look through")
    parser.add_argument("--output", type=Path, default=FOLDER, help="the folder to write to")
    arguments = parser.parse_args(words)
    seeds = tqdm(range(FIRST_SEED, FIRST_SEED + arguments.games), unit="game", disable=None)
    moments = (at for seed in seeds for at in sources(seed))
    chosen = select(
        [(at, x) for at in moments for x in candidates(at.position, obvious_moves, PARS)]
    )
    files.write(chosen, arguments.output)
    for theme, puzzles in chosen.items():
        print(f"{theme}: {len(puzzles)}, of par", *(each.candidate.par for _, each in puzzles))


if __name__ == "__main__":
    main()
