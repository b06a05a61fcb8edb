"""Goals, and the search that proves lessons."""

import random
import re
from itertools import pairwise

import pytest

from spider_widget import Course, Game, Goal, Position
from spider_widget.teach.course.goals import GoalChecker
from spider_widget.teach.course.search import search
from tests.support import A_DEAL, RANKS, WON_GAMES, filled, game_at, lesson_at

TWO_MOVES = filled("0: 2C | 9S 8H; 1: 9D; 2: TS")


@pytest.mark.parametrize(
    ("text", "goal", "moves", "task"),
    [
        ("0: KS..2S; 1: AS", Goal(win=True), "1>0", "Win the game"),
        (filled("0: 2C | 5S; 1: 6H"), Goal(lose=True), "0>1", "Run out of moves"),
        ("0: KS..2S; 1: 5H AS; completed: H", Goal(runs=1), "1>0", "Complete 1 run"),
        ("0: 2C 3C | 5S", Goal(turn_up=2), "0>1 0>2", "Turn up 2 cards"),
        (filled("0: 5S; 1: 6H"), Goal(empty_columns=1), "0>1", "Have 1 empty column"),
        (filled(f"stock: {A_DEAL} {A_DEAL}"), Goal(deals=2), "deal deal", "Deal 2 times"),
        ("0: 6H | 5S; 1: 6H", Goal(stacks="6H 5S"), "0>1", "Build 6♥ 5♠"),
        ("0: 6H 5S; 1: 6H; 2: 5S", Goal(stacks=["6H 5S"] * 2), "2>1", "Build 6♥ 5♠ 2 times"),
        ("0: 6H 5S", Goal(uncovered="6H"), "0>1", "Uncover 6♥"),
    ],
)
def test_each_goal_is_met_by_the_last_move_and_not_before(text, goal, moves, task):
    game = game_at(text)
    checker = GoalChecker(goal, game.start._layout)
    for move in moves.split():
        assert not checker.met(game.position._visible)
        game.play(move)
    assert checker.met(game.position._visible)
    assert checker.tasks(game.position._visible) == [(task, True)]


@pytest.mark.parametrize(
    ("keys", "verdict", "reason"),
    [
        ({"solution": "0>1 0>2"}, "proved", "nothing shorter"),
        ({"solution": "0>1"}, "bad_solution", "does not reach the goal. The shortest way is 0>1:1"),
        ({"solution": "0>1 0>2 1>2", "par": 2}, "bad_solution", "at move 2, and goes on"),
        ({"solution": "0>1 1>0 0>1 0>2"}, "wrong_par", "Par is 4, but .* reached in 2 moves"),
        ({"solution": "0>1 1>0 0>1 0>2", "par": 2}, "bad_solution", "more moves than par"),
        ({"solution": "0>1 0>2", "par": 1}, "wrong_par", "Par is 1, but the goal needs 2 moves"),
        ({"solution": "0>1", "goal": {"stacks": "TS 2C"}}, "impossible", "No moves reach"),
    ],
)
def test_verdicts(keys, verdict, reason):
    check = Course([lesson_at(TWO_MOVES, **{"goal": {"turn_up": 1}} | keys)]).check()
    [row] = check.to_records()
    assert row["verdict"] == verdict
    assert re.search(reason, row["reason"])
    assert bool(check) == check.ok == (verdict == "proved")


def test_a_whole_deal_is_too_large_to_tell():
    record = WON_GAMES[0]
    text = Game(record["suits"], record["seed"]).start.to_text()
    check = Course([lesson_at(text, {"win": True}, solution=record["moves"])]).check(500)
    assert not check
    assert "too large to tell" in repr(check)
    assert check.to_records()[0]["positions"] == 500


def fewest_by_brute_force(checker, position, depth):
    """Breadth first through the public API, with no pruning. None if over `depth`."""
    layer, seen = {position}, {position}
    for moves in range(depth + 1):
        if any(checker.met(each._visible) for each in layer):
            return moves
        layer = {each.after(move) for each in layer for move in each.legal_moves()} - seen
        seen |= layer
    return None


def random_puzzle(rng):
    if rng.random() < 0.3:
        run = [rank + "S" for rank in reversed(RANKS)]
        cuts = [0, *sorted(rng.sample(range(1, 13), 2)), 13]
        parts = rng.sample([" ".join(run[a:b]) for a, b in pairwise(cuts)], 3)
        return f"0: {parts[0]} {parts[1]}\n1: {parts[2]}", Goal(win=True), 2
    cards = iter(lambda: rng.choice("4567KK9") + rng.choice("SH"), None)
    lines = [f"{n}: {next(cards)} {rng.choice('| ')} {next(cards)}" for n in range(9)]
    lines.append(rng.choice(["9: KD", "9:"]))
    lines.append(rng.choice(["", "stock: " + " ".join(next(cards) for _ in range(10))]))
    goals = [Goal(turn_up=3), Goal(empty_columns=2), Goal(stacks="7S 6S 5S"), Goal(uncovered="4H")]
    return "\n".join(lines), rng.choice(goals), 3


def test_the_search_agrees_with_brute_force():
    rng = random.Random(5)
    outcomes = set()
    for _ in range(40):
        text, goal, depth = random_puzzle(rng)
        position = Position.from_text(text)
        checker = GoalChecker(goal, position._layout)
        found = search(checker, position._layout, 3000)
        fewest = fewest_by_brute_force(checker, position, depth)
        if found.moves is not None and len(found.moves) <= depth:
            assert len(found.moves) == fewest, text
            game = Game.from_position(position)
            game.play(found.moves)
            assert checker.met(game.position._visible)
        elif found.certain:
            assert fewest is None, text
        outcomes.add((found.moves is None, found.certain))
    assert outcomes >= {(False, True), (True, True)}
