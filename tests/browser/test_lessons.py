"""The tutorial and the coach, as a pupil meets them."""

import re

import pytest
from playwright.sync_api import expect

from spider_widget import Course, Game
from tests.browser.board import Board
from tests.support import filled

LESSONS = {lesson.id: lesson for lesson in Course.builtin().lessons}


def start(lab, lesson_id, options="animate=False"):
    board = lab.show(f"tutorial = Tutorial({options})\ntutorial.go_to({lesson_id!r})\ntutorial")
    return board, Game.from_position(LESSONS[lesson_id].position)


def panel(board):
    return board.root.get_by_role("group", name="Lesson", exact=True)


def test_the_whole_rules_chapter_by_mouse_with_wrong_tries(lab):
    board, _ = start(lab, "rank")
    chapter = [lesson for lesson in LESSONS.values() if lesson.chapter == "The rules"]
    for lesson in chapter:
        twin = Game.from_position(lesson.position)
        expect(panel(board)).to_contain_text(lesson.title)
        board.expect(twin)
        step = panel(board).locator("[aria-current]")
        if lesson.try_move:
            expect(step).to_have_text(lesson.try_prompt)
            expect(board.root.locator(".sw-arrow.sw-forbidden")).to_be_visible()
            board.play(lesson.try_move)
            expect(board.banner).to_contain_text(twin.why_not(lesson.try_move).message)
            expect(board.status).to_have_text(twin.why_not(lesson.try_move).message)
        expect(step).to_have_text(lesson.prompt)
        for move, explanation in lesson.mistakes.items():
            board.play(move)
            expect(board.banner).to_contain_text(explanation)
            board.button("Take back a move").click()
            board.expect(twin)
        for move in lesson.solution:
            board.play(move)
            twin.play(move)
            board.expect(twin)
        expect(board.banner.get_by_role("img", name="3 of 3 stars")).to_be_visible()
        board.button("Play a real game" if lesson is chapter[-1] else "Next lesson").click()
    expect(panel(board)).to_contain_text("14 of 48 lessons passed")
    expect(board.option("coach")).to_be_checked()
    seed = lab.value("tutorial.game.seed")
    board.button("Course map").click()
    expect(board.dialog.locator(".sw-primary")).to_have_text("Back to my game")
    board.button("Back to my game").click()
    expect(board.dialog).to_have_count(0)
    assert lab.value("tutorial.game.seed") == seed
    assert lab.value("tutorial.passed") == tuple(lesson.id for lesson in chapter)
    assert lab.value("tutorial.game.suits, tutorial.game.view.deals_left") == (1, 5)


def test_hints_a_dead_end_and_the_map_by_keyboard(lab):
    board, twin = start(lab, "dig")
    keyboard, voice = lab.page.keyboard, board.root.locator(".sw-voice").first
    board.column(0).focus()
    keyboard.type("16")
    expect(voice).to_contain_text("The goal can no longer be reached")
    board.button("Try again").press("Enter")
    board.expect(twin)
    keyboard.press("h")
    expect(board.banner).to_contain_text(LESSONS["dig"].nudge)
    expect(board.root.locator(".sw-arrow")).to_be_hidden()
    keyboard.press("Escape")
    expect(board.banner).to_be_hidden()
    keyboard.press("h")
    expect(board.root.locator(".sw-arrow")).to_be_visible()
    expect(board.status).to_contain_text("Move 6♠ from column 4 onto 7♥ in column 6.")
    keyboard.press("h")
    expect(board.banner).to_contain_text("That was the solution")
    board.button("Try again").press("Enter")
    board.expect(twin)
    keyboard.type("4684")
    expect(board.button("Next lesson")).to_be_focused()
    keyboard.press("Enter")
    expect(voice).to_contain_text(LESSONS["in-suit"].prompt)
    board.button("Course map").press("Enter")
    expect(board.dialog.get_by_role("button", name="Build in suit")).to_be_focused()
    keyboard.press("Shift+Tab")
    expect(board.dialog.locator(":focus")).to_have_accessible_name("15 Turn cards up 3 of 3 stars")
    keyboard.press("Enter")
    expect(panel(board)).to_contain_text("Turn cards up")
    expect(board.root.locator(".sw-column:focus")).to_have_count(1)


def test_a_face_down_card_can_be_tried_by_keyboard(lab):
    board, _ = start(lab, "turn-up")
    board.column(0).focus()
    for key in ("3", "ArrowUp", "5"):
        lab.page.keyboard.press(key)
    expect(board.banner).to_contain_text("A face-down card cannot move")


def test_a_scripting_lesson_is_passed_from_a_cell(lab):
    board, _ = start(lab, "python-view")
    expect(board.root.locator(".sw-example")).to_contain_text("if YOUR_TEST:")
    lab.run(LESSONS["python-view"].answer)
    expect(board.banner.get_by_role("img", name="3 of 3 stars")).to_be_visible()


def test_a_bots_error_is_shown_and_the_answer_can_be_copied(lab):
    lesson = LESSONS["python-after"]
    board, _ = start(lab, lesson.id)
    lab.run(lesson.example)
    output = board.root.get_by_label("What the bot has printed")
    expect(output).to_have_value(re.compile("line 4.*later = THE_NEXT_VIEW.*NameError", re.S))
    expect(output).to_be_visible()
    for _ in range(3):
        board.button("Hint").click()
    board.button("Copy the answer").click()
    expect(board.status).to_contain_text(re.compile("Copied|The code is selected"))
    assert lab.page.evaluate("getSelection().toString()") == lesson.answer


def test_a_teachers_markup_is_shown_as_text(lab):
    text = "<img src=x onerror=alert(1)> **שלום** &amp;"
    keys = ("id", "title", "chapter", "prompt", "nudge", "success", "example")
    board = lab.show(
        f"keys = dict.fromkeys({keys!r}, {text!r})\n"
        "lesson = Lesson(**keys, language='he', position='0: 4H | 9S', goal={'turn_up': 1})\n"
        f"Tutorial(Course([lesson], {text!r}), animate=False)"
    )
    expect(panel(board).get_by_text(text)).to_have_count(4)
    expect(panel(board).locator("p")).to_have_attribute("lang", "he")
    board.button("Hint").click()
    expect(board.banner).to_contain_text(text)
    board.click(0)
    expect(board.banner).to_contain_text(f"Passed{text}")
    board.button("Course map").click()
    expect(board.dialog.get_by_text(text)).to_have_count(3)
    expect(board.root.locator("img")).to_have_count(0)


def test_the_coach_leads_into_a_lesson_and_back(lab):
    board, twin = lab.show_position(filled("0: 9S 8S; 1: 9H; 2: AS"), "animate=False")
    line = board.notice("coach")
    expect(line).to_be_hidden()
    board.tick("coach")
    board.drag(0, 1)
    twin.move(0, 1)
    expect(line).to_contain_text("That parted 8♠ from the 9♠")
    board.drag(3, 2)
    expect(line).to_contain_text("The rule: A King goes on no card")
    expect(board.status).to_contain_text("not even an Ace")
    board.button("Open the lesson").click()
    lesson = Board(lab.page.locator(".sw-board").nth(1))
    expect(board.root).to_be_hidden()
    lesson.drag(3, 4)
    lesson.button("Back to my game").click()
    expect(lab.page.locator(".sw-board")).to_have_count(1)
    board.expect(twin)
    expect(board.root.locator(".sw-column:focus")).to_have_count(1)


@pytest.mark.parametrize(("theme", "width"), [("light", 1400), ("dark", 400)])
def test_by_touch_and_without_accessibility_faults(open_lab, theme, width):
    lab = open_lab(width=width, has_touch=True, reduced_motion="reduce")
    board, _ = start(lab, "no-gap", f"theme={theme!r}")
    assert board.violations() == []
    board.stock.tap()
    expect(board.banner).to_contain_text("You cannot deal while a column is empty")
    assert board.violations() == []
    board.card(0).tap()
    board.stock.tap()
    expect(board.banner).to_contain_text("Passed")
    assert board.violations() == []
    board.button("Course map").tap()
    expect(board.dialog).to_be_visible()
    assert board.violations() == []
    board.dialog.get_by_role("button", name="Your first bot").tap()
    expect(panel(board)).to_contain_text("def bot")
    assert board.violations() == []
    lab.run("tutorial.game.reset(2, 7); tutorial.game.deal()")
    expect(board.button("Open the lesson")).to_be_visible()
    assert board.violations() == []
