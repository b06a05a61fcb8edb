"""Notes on a game, and the formats that keep them."""

import html
import pickle
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_widget import (
    Arrow,
    Game,
    Highlight,
    IllegalMoveError,
    Move,
    NotationError,
    Note,
    read_games,
)
from tests.support import ROOT, game_at

DATA = ROOT / "tests" / "data"
AWKWARD = st.lists(
    st.sampled_from([*'{}[]|%&> \n\t"*`\u200b\ufe0f\u2028\xa0♠', "%41", "&amp;", "Spider v1"])
    | st.characters(codec="utf-8"),
    max_size=4,
).map("".join)


@pytest.fixture
def game():
    game = Game(2, 7)
    game.annotate("Start with 64% & a plan.", [Arrow("1>5", "This", "red")], line="7>8")
    game.play("1>5 7>8 deal")
    game.annotate("Too soon!\nLook at the Queen.", Highlight(1, 2, "here"), at=2)
    return game


def test_notes_are_read_only_and_can_be_replaced_or_removed(game):
    assert game.notes[0] == Note(
        "Start with 64% & a plan.", (Arrow("1>5", "This", "red"),), (Move(7, 8, 1),)
    )
    with pytest.raises(TypeError):
        game.notes[1] = game.notes[0]
    game.annotate("Here")
    game.annotate("", at=0)
    assert {n: note.text[:4] for n, note in game.notes.items()} == {2: "Too ", 3: "Here"}


def test_a_note_goes_only_with_its_move(game):
    game.seek(0)
    assert [*game.notes] == [0, 2]
    game.play("1>5 7>8")
    assert [*game.notes] == [0, 2]
    game.undo()
    game.deal()
    assert [*game.notes] == [0]
    game.restart()
    assert [*game.notes] == [0]
    game.reset()
    assert not game.notes


def test_a_side_line_stops_where_a_card_would_show():
    game = game_at("0: 4H | 9S 5S; 1: TS; 2: 6S")
    with pytest.warns(UserWarning, match="stops at 0>1:1"):
        game.annotate("", line="0>2 0>1 0>2")
    assert game.notes[0].line == (Move(0, 2, 1), Move(0, 1, 1))
    assert "4H" not in game.to_html().partition("<script>")[0]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"text": None}, TypeError),
        ({"text": "x" * 5001}, ValueError),
        ({"text": "\ud800"}, ValueError),
        ({"text": "", "at": 4}, ValueError),
        ({"text": "", "at": -1}, ValueError),
        ({"text": "", "marks": Highlight(0, 99)}, ValueError),
        ({"text": "", "line": "0>0"}, IllegalMoveError),
    ],
)
def test_a_bad_note_changes_nothing(game, arguments, error):
    before = game.to_json()
    with pytest.raises(error):
        game.annotate(**arguments)
    assert game.to_json() == before


@given(st.lists(AWKWARD, min_size=3, max_size=3))
def test_any_words_outlast_a_save_a_line_and_a_mail(words):
    game = Game(2, 7)
    game.play("1>5 deal")
    game.annotate(" ".join(words), [Arrow("0>1", words[0]), Highlight(2, 1, words[1], "#f80")])
    game.annotate(words[2], line="7>8", at=1)
    line = game.to_text()
    wrapped = textwrap.fill(line, 30, break_long_words=False, break_on_hyphens=False)
    mail = f"Hi,\n{textwrap.indent(wrapped, '> ')}\nCheers, {{Ann}}"
    copies = [Game.from_text(x) for x in (line, mail, f'"{line}"', html.escape(line))]
    copies += [Game.from_json(game.to_json()), Game.from_text(game.to_json()), *read_games(mail)]
    for copy in [*copies, game.copy(), pickle.loads(pickle.dumps(game))]:
        assert (copy.notes, copy.moves) == (game.notes, game.moves)


def test_stored_notes_still_open(game):
    line = (DATA / "line_v2.txt").read_text("utf-8")
    assert Game.from_text(line).notes == Game.load(DATA / "save_v2_notes.json").notes == game.notes
    assert game.to_text() == line.strip()


def test_a_line_has_only_the_notes_of_its_moves_and_is_version_1_without_any(game):
    game.annotate("", at=0)
    game.seek(1)
    assert game.to_text() == "Spider v1: 2 suits, seed 7, 1 move: 1>5:1"


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("{cut sho", "is not a move"),
        ("{a} {b}", "no place"),
        ("{[line 0>0]}", "note after move 1"),
        ("{[arrow 0>1|x|url(a)]}", "note after move 1"),
        ("{[highlight x]}", "note after move 1"),
    ],
)
def test_a_damaged_note_is_named(ending, cause):
    with pytest.raises(NotationError, match=cause):
        Game.from_text(f"Spider v2: 2 suits, seed 7, 1 move: 1>5 {ending}")


def test_a_page_keeps_notes_and_its_title_as_text(game):
    attack = "</script><img src=x onerror=alert(1)>'\""
    game.annotate(attack, Arrow("0>1", attack))
    page = game.to_html(title=attack)
    assert (page.count("</script>"), page.count("<img src=x"), page.count("<img ")) == (1, 0, 3)
