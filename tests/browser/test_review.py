"""Looking back at a game, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from spider_widget import Journal, bots
from tests.browser.board import Board
from tests.browser.sight import assert_in_sight, words_of
from tests.support import LOST_GAME

TRAP = "0: KS..2S; 1: AS; 2: KH QH JH; stock: TH..AH"
COMPILING = 120_000


def review_on(lab):
    """Unlike `lab.board`, this does not scroll to it."""
    return Board(lab.page.locator('.sw-board[data-mode="review"]'))


def assert_cards_in_sight(board):
    for column in range(10):
        expect(board.card(column)).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    "window",
    [{"width": 1366, "height": 768}, {"width": 390, "height": 720, "color_scheme": "dark"}],
    ids=["laptop", "phone"],
)
def test_a_mistake_is_seen_tried_again_and_played_on_from(open_lab, tmp_path, window):
    lab, path = open_lab(**window), tmp_path / "spider.db"
    board, twin = lab.show_deal(2, 21, f"animate=False, journal={str(path)!r}")
    lab.run(f"game.play({LOST_GAME!r})")
    twin.play(LOST_GAME)
    expect(board.button("Back to my game")).to_have_count(0)
    board.button("How did I play?").click()
    review = review_on(lab)
    mistakes = review.root.get_by_role("group", name="Mistakes, the worst first").get_by_role(
        "button"
    )
    expect(mistakes.first).to_be_visible(timeout=COMPILING)
    assert_in_sight(review, review.button("Back to my game"), review.button("worst mistake"))
    mistakes.first.click()
    verdict = review.notice("review")
    expect(verdict).to_contain_text("Move 1: Dealt too soon")
    expect(review.root.locator(".sw-arrow")).to_have_count(2)
    assert_in_sight(review, words_of(verdict), review.button("Back to my game"))
    assert_cards_in_sight(review)
    assert review.violations() == []

    review.button("Show a better plan").click()
    expect(verdict).to_contain_text("Step 1 of")
    assert_in_sight(review, words_of(verdict))
    while "That is" not in verdict.inner_text():
        title = verdict.locator("strong").inner_text()
        review.button("Play this step").click()
        expect(verdict).not_to_contain_text(title)
    expect(review.button("Pause")).to_be_hidden()
    assert_in_sight(review, words_of(verdict), review.button("Open the lesson"))
    review.button("Open the lesson").click()
    lab.board(1).button("Leave the lesson").click()
    mistakes.first.click()
    review.button("Try it again").click()
    expect(verdict).to_contain_text("Your turn")
    expect(review.root.locator(".sw-arrow")).to_have_count(0)
    assert_in_sight(review, words_of(verdict))
    assert_cards_in_sight(review)
    line = twin.copy()
    line.seek(int(review.moves.inner_text()))
    for move in bots.expert(line.view):
        review.play(move)
        line.play(move)
        review.expect(line)
    expect(verdict).to_contain_text("Well found")
    assert_in_sight(review, words_of(verdict))
    expect(review.root.get_by_role("slider", name="Chance of a win")).to_be_visible()
    assert lab.value("game.to_json()") == twin.to_json()

    review.button("Play on from here").click()
    expect(review.dialog).to_contain_text("is another game, and counts as using Undo")
    review.dialog.get_by_role("button", name="Play on").click()
    board.expect(line)
    lab.run("pass")
    rows = [(row["outcome"], row["move_count"]) for row in Journal(path).to_records()]
    assert rows == [("lost", 43), ("unfinished", len(line.moves))]
    board.choose("My games")
    assert_in_sight(board, board.root.locator(".sw-games li b").first)


def test_hindsight_finds_the_slip_and_shows_the_win(lab):
    board, twin = lab.show_position(TRAP, "animate=False")
    lab.run("game.play('2>3:1 1>0')")
    twin.play("2>3:1 1>0")
    board.choose("Review this game")
    review = review_on(lab)
    answer = review.notice("assistance")
    review.button("Where did it go wrong?").click()
    expect(answer).to_contain_text("could still be won after move 1", timeout=COMPILING)
    slider, mark = (
        review.root.get_by_role("slider", name="History"),
        review.root.locator(".sw-mark"),
    )
    middles = [box["x"] + box["width"] / 2 for box in (slider.bounding_box(), mark.bounding_box())]
    assert abs(middles[0] - middles[1]) < 1
    assert review.violations() == []
    review.button("Go back there").click()
    expect(review.root.locator(".sw-arrow")).to_have_count(1)
    expect(review.notice("review")).to_have_count(0)
    review.button("Show me").click()
    review.root.get_by_role("combobox").select_option("16")
    expect(review.banner).to_contain_text("The solver won")
    review.button("Back to my game").click()
    board.expect(twin)
    board.choose("Help")
    board.button("Can I still win?").click()
    expect(board.notice("assistance")).to_contain_text("No. The solver has proved")


def test_the_coach_offers_a_blunder_back_beside_the_meter(lab):
    board, twin = lab.show_deal(2, 4, "animate=False, coach=True, show_chance=True")
    lab.run("game.deal()")
    twin.deal()
    expect(board.root.locator("[data-chance]")).to_contain_text("%", timeout=COMPILING)
    board.play("deal")
    board.button("Take it back").click()
    board.expect(twin)
    expect(board.notice("coach")).to_contain_text("Follow the arrow")
    expect(board.root.locator(".sw-arrow")).to_be_visible()
    board.button("Redo").click()
    board.choose("Review this game")
    review = review_on(lab)
    chart = review.root.get_by_role("slider", name="Chance of a win")
    chart.locator('[data-verdict="blunder"]').last.click(force=True)
    review.expect(twin)
    expect(review.notice("review")).to_contain_text("Move 2: Dealt too soon")
    chart.press("End")
    twin.deal()
    review.expect(twin)


def test_a_hint_outlasts_a_review_and_the_coachs_voice_ends_with_its_game(lab):
    board, _ = lab.show_deal(2, 4, "animate=False, coach=True")
    voice = board.root.locator(".sw-voice").first
    board.play("deal")
    expect(voice).not_to_be_empty(timeout=COMPILING)
    lab.run("game.reset(2, 7)")
    expect(voice).to_be_empty()
    board.button("Hint").click()
    expect(board.root.locator(".sw-hint")).to_be_visible()
    board.choose("Review this game")
    review_on(lab).button("Back to my game").click()
    expect(board.status).to_contain_text("Hint")
    expect(board.root.locator(".sw-hint")).to_be_visible()
