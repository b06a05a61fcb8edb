"""A class's deal, and the teacher's live view, in JupyterLab."""

from playwright.sync_api import expect

from spider_widget import Course, Game, Tutorial
from tests.browser.notebook import KERNEL
from tests.support import DATA

PATH = DATA / "course_v2.toml"
COURSE = Course.load(PATH)


def test_a_deal_is_played_by_hand_and_is_there_on_coming_back(lab, tmp_path):
    code = f"Tutorial(Course.load({str(PATH)!r}), progress={str(tmp_path / 'ada.json')!r})"
    board, twin = lab.show(code), Game(1, 0)
    for move in COURSE.lessons[0].solution:
        board.play(move)
    board.button("Next lesson").click()
    board.expect(twin)
    expect(board.root).to_contain_text("Everyone has these cards.")
    for _ in range(2):
        board.play(move := twin.hint().move)
        twin.play(move)
        board.expect(twin)
        board = lab.show(code)
        board.expect(twin)
    assert COURSE.collect(tmp_path).game("ada", "friday").moves == twin.moves


def test_the_view_keeps_itself_current_and_steps_through_an_attempt(open_lab, tmp_path):
    lab = open_lab()
    lab.run_cell(
        f"from spider_widget import *\nCourse.load({str(PATH)!r}).watch({str(tmp_path)!r})"
    )
    view = lab.page.locator(".sw-class")
    expect(view).to_contain_text("0 pupils")
    pupil = Tutorial(COURSE, progress=tmp_path / "<i>ben.json")
    pupil.game.play("2>1 0>1")
    view.get_by_role("button", name="<i>ben").click()
    board = lab.board()
    board.expect(pupil.game)
    pupil.game.play("0>3")
    board.expect(pupil.game)
    view.get_by_role("slider").fill("1")
    view.get_by_role("button", name="Previous move").click()
    expect(board.root).to_contain_text("the 9♠ is still covered")
    view.get_by_role("button", name="Back to the class").click()
    expect(view.get_by_role("button", name="1 pupil moved 9♦")).to_be_visible()
    expect(lab.page.locator(".sw-board")).to_have_count(0)
    lab.page.evaluate(f"{KERNEL}.restart()")
    expect(view).to_contain_text("Not up to date")
