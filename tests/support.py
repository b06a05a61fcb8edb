"""Test data, and short ways to write positions."""

import json
import re
from pathlib import Path

from hypothesis import strategies as st

from spider_widget import Game, Lesson, Position

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
PERFT = json.loads((DATA / "perft.json").read_text(encoding="utf-8"))
WON_GAMES = json.loads((DATA / "won_games.json").read_text(encoding="utf-8"))
RANKS = "A23456789TJQK"
A_DEAL = "2C 2C 2C 2C 2C 2C 2C 2C 2C 2C"


def expand(text):
    """Position text from shorthand: `;` is a line break, and `KS..2S` a run written out."""

    def run(match):
        ranks = RANKS[RANKS.index(match[3]) : RANKS.index(match[1]) + 1]
        return " ".join(rank + match[2] for rank in reversed(ranks))

    return re.sub(r"(\w)(\w)\.\.(\w)\w", run, text).replace(";", "\n")


def game_at(text):
    return Game.from_position(expand(text))


def filled(text, card="KD"):
    """`text`, with `card` in each column that it does not list."""
    listed = set(re.findall(r"(\d):", text))
    return "; ".join([text, *(f"{n}: {card}" for n in range(10) if str(n) not in listed)])


def warning_in(snapshot):
    """The words of its one warning, or None."""
    (warning,) = snapshot["warnings"] or [{"text": None}]
    return warning["text"]


def column(game, number):
    return " ".join(map(str, game.view.columns[number]))


def with_hidden_cards_shuffled(position, rng):
    hidden = [str(card) for card in position.view.unseen]
    rng.shuffle(hidden)
    lines = []
    for line in position.to_text().splitlines():
        name, _, cards = line.partition(":")
        down, bar, up = cards.partition("|")
        if bar or name == "stock":
            down = " ".join(hidden.pop() for _ in down.split())
        lines.append(f"{name}: {down} {bar} {up}")
    return Position.from_text("\n".join(lines))


@st.composite
def games(draw):
    """Games at every stage: part of a won game or a fresh deal, and then some random moves."""
    if draw(st.booleans()):
        record = draw(st.sampled_from(WON_GAMES))
        moves = record["moves"].split()
        game = Game(record["suits"], record["seed"])
        game.play(moves[: draw(st.integers(0, len(moves)))])
    else:
        game = Game(draw(st.sampled_from([1, 2, 4])), draw(st.integers(0, 2**70)))
    for choice in draw(st.lists(st.integers(0, 200), max_size=40)):
        if legal := game.legal_moves():
            game.play(legal[choice % len(legal)])
    return game


def lesson_at(text, goal, **more):
    keys = {"id": "test", "title": "Test", "prompt": "Do it."} | more
    return Lesson(position=expand(text), goal=goal, **keys)


LOST_GAME = (
    "deal deal 6>9:1 6>2:1 6>9:1 6>2:1 1>7:1 7>4:2 4>7:3 8>6:1 8>2:1 5>8:1 5>4:1 5>1:1 deal 9>3:1 "
    "9>3:3 deal 9>7:1 9>6:1 9>0:1 9>4:1 7>2:3 7>0:4 1>8:1 0>1:6 4>7:2 7>0:3 8>4:2 7>8:1 6>0:1 "
    "7>6:1 6>4:2 3>8:1 1>8:5 3>1:5 8>3:7 7>8:1 deal 0>2:1 0>2:4 9>2:1 9>3:1"
)
"""The 43 moves that lose `Game(2, 21)`."""
