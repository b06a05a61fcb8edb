"""Scripted play in this checkout against another, in alternate runs.

git worktree add ../old <commit>
python -m tools.benchmarks.releases ../old
"""

import statistics
import subprocess
import sys
from pathlib import Path

ROUNDS = 9
_RANDOM_PLAY = """
rng, moves = random.Random(0), 0
start = time.process_time()
while moves < 20_000:
    game = Game(suits=4, seed=rng.randrange(10**6))
    for _ in range(300):
        if not (legal := game.legal_moves()):
            break
        game.play(rng.choice(legal))
        moves += 1
"""
_WITH_A_BOARD = """
from spider_widget import SpiderWidget
game, twin, rng = Game(4, 1), Game(4, 1), random.Random(0)
while len(twin.moves) < 150 and twin.legal_moves():
    twin.play(rng.choice(twin.legal_moves()))
line, moves = twin.moves, 0
board = SpiderWidget(game)
start = time.process_time()
while moves < 20_000:
    game.seek(0)
    for move in line:
        game.play(move)
    moves += len(line)
"""
_LONG_LOOP = """
from spider_widget import SpiderWidget
game, moves = Game.from_position("0: KS"), 20_000
board = SpiderWidget(game)
start = time.process_time()
for _ in range(moves // 2):
    game.move(0, 2)
    game.move(2, 0)
assert board.state["move_count"] == moves
"""
CASES = {
    "random play": _RANDOM_PLAY,
    "a scripted move with a board": _WITH_A_BOARD,
    "a move of a loop of 20,000, up to its snapshot": _LONG_LOOP,
}


def microseconds_a_move(folder: Path, case: str) -> float:
    before = "import random, time\nfrom spider_widget import Game\n"
    after = "print(1e6 * (time.process_time() - start) / moves)"
    return float(subprocess.check_output([sys.executable, "-c", before + case + after], cwd=folder))


def main() -> None:
    folders = Path(__file__).parents[2], Path(sys.argv[1])
    for name, case in CASES.items():
        rounds = [[microseconds_a_move(each, case) for each in folders] for _ in range(ROUNDS)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name}: {ours:.1f} µs here, {theirs:.1f} µs there, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
