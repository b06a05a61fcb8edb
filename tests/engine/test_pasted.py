"""Text as people really paste it: lines in mails, and tables drawn in rows."""

import contextlib
import textwrap
import tomllib
import warnings

import pytest
from hypothesis import given

from spider_widget import Game, Move, NotationError, Position, View, read_games, set_language
from tests.support import ROOT, games

PASTED = tomllib.loads((ROOT / "tests" / "data" / "pasted.toml").read_text("utf-8"))
LINE = "Spider v1: 2 suits, seed 7, 3 moves: 1>5:1 7>8:1 deal"
BARE = "Spider v1: 2 suits, seed 7: 1>5 7>8 deal"


def named(kind):
    return pytest.mark.parametrize("case", PASTED[kind], ids=lambda case: case["name"])


@pytest.fixture
def table():
    game = Game(2, 7)
    game.play("1>5 7>8 deal")
    return game.view


@named("game")
def test_a_pasted_line(case):
    assert Game.from_text(case["text"]).to_text() == case["means"]


@named("view")
@pytest.mark.filterwarnings("ignore:Nothing says")
def test_a_pasted_table(case):
    assert View.from_text(case["text"]) == View.from_text(case["means"])


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE} Can you win it?",
        f"{LINE}\n\nEd",
        f"{LINE}\nDeal me in, Ann",
        f"{LINE}\nTry 3>4 next",
        f"{BARE}\n\nCheers, Ann",
        f"{LINE}\n\n> {LINE}",
        LINE.replace(" 7>8", "\n7>8") + "\nBye",
        LINE.replace("1>5:1", "1>5:1?!"),
    ],
)
def test_words_after_a_line_are_left_out(text):
    assert Game.from_text(text).to_text() == LINE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LINE}\n3>8", "but it has 4"),
        (f"{LINE} deal", "but it has 4"),
        (f"{LINE[:-5]}\nCheers", "is not a move"),
        (f"{BARE} oops deal", "'oops' is not a move"),
        (f"{BARE}\n3>8 oops", "'oops' is not a move"),
        (f"{LINE}\nSpider v1: 1 suit, seed 1", "several games"),
        (f"{BARE}\n7-8\ndeal", "'7-8' is not a move"),
        (f"{BARE}\ndeal thanks", "'thanks' is not a move"),
        ("PySolFC 1 2", "Name the deal"),
        ("PySolFC FreeCell 11982", "Name the deal"),
        ("PySolFC 12345, zwei Farben", "Name the deal"),
        (str(Game().view), "use View.from_text"),
    ],
)
def test_no_move_is_dropped_without_a_word(text, cause):
    with pytest.raises(NotationError, match=cause):
        Game.from_text(text)


def test_a_marked_move_is_that_move():
    assert Move.parse("1>5?") == Move(1, 5)


def test_read_games_finds_each_line_and_names_a_bad_one():
    chat = f'Ann: "{LINE}" ha\nBo: Spider v1 is neat\n> Spider v1: 4 suits,\n> seed 9\nok'
    assert [(x.seed, len(x.moves)) for x in read_games(chat)] == [(7, 3), (9, 0)]
    assert read_games("No game here") == []
    with pytest.raises(NotationError, match=r"Game 3: .* cut short"):
        read_games(f"{chat}\n{LINE[:-5]}")


@pytest.mark.parametrize(
    ("text", "number", "suits"),
    [
        ("PySolFC 12345", 12345, 4),
        ("pysol deal 7, one suit", 7, 1),
        ("PySol - Spider (2 suits) #12345-67890", 1234567890, 2),
    ],
)
def test_a_deal_of_pysols_by_its_number(text, number, suits):
    assert Game.from_text(text).position == Position.from_pysol(number, suits)


@given(games())
def test_what_is_printed_reads_back(game):
    table = str(game.view)
    for printed in (table, str(game), textwrap.indent(table, "> "), table.replace("  ", "\xa0 ")):
        assert View.from_text(printed, game.suits) == game.view


def test_a_table_that_has_lost_its_indents_or_has_strange_signs_is_never_misread():
    game = Game(2, 0)
    while hint := game.hint():
        game.play(hint.move)
        table = str(game.view)
        for text in ("\n".join(map(str.strip, table.splitlines())), table.replace("##", " #")):
            with contextlib.suppress(NotationError):
                assert View.from_text(text, 2) == game.view


@pytest.mark.parametrize("language", ["de", "es", "zh"])
def test_a_table_printed_in_another_language(table, language):
    set_language(language)
    printed = str(table)
    set_language("en")
    assert View.from_text(printed) == table


def cells(table):
    rows = str(table).splitlines()[1:]
    return [[row[5 * n : 5 * n + 3].strip() for n in range(10)] for row in rows]


@pytest.mark.parametrize(
    "draw",
    [
        "\t".join,
        lambda row: f"| {' | '.join(row)} |",
        lambda row: " ".join(cell or "." for cell in row),
        lambda row: " " + "".join(cell.replace("##", "[ ]").ljust(6) for cell in row),
        lambda row: "".join(cell.replace("##", "[]").center(5) for cell in row),
    ],
)
def test_other_ways_to_draw_rows(table, draw):
    rows = "\r\n".join(map(draw, cells(table)))
    assert View.from_text(f"My table: what now?\n{rows}\nDeals left: 4\nThanks!") == table


def test_a_stock_that_is_not_mentioned_is_worked_out_and_said(table):
    rows = str(table).partition("\n")[2].lstrip()
    with pytest.warns(UserWarning, match="add up with 4 deals"):
        assert View.from_text(rows) == table
    with warnings.catch_warnings(action="error"):
        View.from_text(f"{rows}\ndeals: 4")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "\n".join(" ".join(x.split()) for x in text.splitlines()), "do not line up"),
        (lambda text: text.replace("K♠", "K?"), "Line 8: "),
        (lambda text: text.replace("Q♠   ##", "     ##"), "a gap above 2♥"),
        (lambda text: text.rpartition("\n")[0], "the deck has 104"),
    ],
)
def test_a_spoiled_table_is_refused(table, spoil, cause):
    with pytest.raises(NotationError, match=cause):
        View.from_text(spoil(str(table)))


def test_errors_about_text_stay_in_english_in_python():
    set_language("de")
    with pytest.raises(NotationError, match=r"^Line 1: '5X' is not a card"):
        Position.from_text("0: 5X")
