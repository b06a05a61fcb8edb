"""`board.marks` and `board.caption`."""

import pytest
import traitlets

from spider_widget import Arrow, Game, Highlight, SpiderWidget, Tutorial

MARKS = [Arrow("1>5", "here", "red"), Highlight(0, 2)]


def test_marks_reach_the_page_of_their_own_board_alone(connect, clock):
    game = Game(2, 7)
    page, other = connect(game), SpiderWidget(game)
    page.widget.marks, page.widget.caption = MARKS, "Look\nhere"
    clock.advance(1)
    arrow, light = page.snapshots[-1]["marks"]
    assert arrow["move"] == {"source": 1, "target": 5, "count": 1}
    assert arrow["looks"]["name"] == "An arrow from 9♥ in column 1 to column 5. It says: here"
    assert (light["column"], light["count"], page.snapshots[-1]["caption"]) == (0, 2, "Look here")
    assert (other.marks, other.state["marks"], other.caption) == ([], [], "")


@pytest.mark.parametrize("change", [Game.deal, Game.undo, Game.restart, Game.reset])
def test_a_change_clears_them_before_anyone_hears_of_it(change):
    game, seen = Game(2, 7), []
    game.deal()
    game.on_event(lambda _: seen.append((board.marks, board.caption)))
    board = SpiderWidget(game, marks=MARKS, caption="Look")
    assert (board.marks, board.caption) == (MARKS, "Look")
    board.observe(lambda _: seen.append((board.marks, board.caption)), "state")
    change(game)
    assert seen == [([], "")] * 2


def test_what_a_callback_draws_stays_and_observers_hear_of_it():
    board, heard = SpiderWidget(seed=1), []
    board.observe(lambda change: heard.append(change.new), "caption")
    board.caption = "first"
    board.game.deal()
    board.observe(lambda change: setattr(board, "caption", str(change.new)), "score")
    board.game.deal()
    assert (heard, board.state["caption"]) == (["first", "", "498"], "498")


def test_a_refusal_a_hint_and_a_review_leave_them(connect):
    game = Game(2, 7)
    game.deal()
    page = connect(SpiderWidget(game, marks=MARKS))
    assert page.command("move", source=3, target=3, count=1)["error"]
    page.press("hint", index=0)
    page.press("review")
    page.press("undo")
    assert [mark for mark in page.shown["marks"] if "looks" in mark] == []
    page.press("leave")
    assert (page.widget.marks, len(page.shown["marks"])) == (MARKS, 2)


def test_the_list_can_be_changed_in_place_and_a_bad_value_changes_nothing():
    board = SpiderWidget(seed=1)
    board.marks.append(MARKS[0])
    board.marks += MARKS[1:]
    for bad, kind in (([Highlight(0, 7)], ValueError), (["0>1"], TypeError), (None, TypeError)):
        with pytest.raises(kind):
            board.marks = bad
    with pytest.raises(ValueError, match="only 6 cards"):
        board.marks.append(Highlight(0, 7))
    with pytest.raises(traitlets.TraitError, match="caption must be a string"):
        board.caption = 3
    assert (board.marks, board.caption) == (MARKS, "")
    board.marks.clear()
    assert board.state["marks"] == []


def test_they_join_a_lessons_own_arrow_and_the_page_cannot_set_them(connect):
    page = connect(Tutorial())
    before = len(page.shown["marks"])
    page.widget.marks = [Highlight(0)]
    page.deliver({"method": "update", "state": {"marks": [], "caption": "x"}})
    assert (len(page.shown["marks"]), page.widget.caption) == (before + 1, "")
