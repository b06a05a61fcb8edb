"""The scripting lessons, with the wrong tries that a pupil makes on the way."""

import re

import pytest

from spider_widget import Course, IllegalMoveError, Tutorial

LESSONS = {each.id: each for each in Course.builtin().lessons if each.answer}
FOR_BOTS = [key for key, each in LESSONS.items() if "autoplay" in each.answer]
BLANK = "[A-Z]+_[A-Z_]+"


@pytest.fixture
def tutorial(clock):
    tutorial = Tutorial()
    yield tutorial
    tutorial.close()


@pytest.fixture
def run(tutorial, clock):
    def run_cell(code):
        exec(compile(code, "<cell>", "exec"), {"tutorial": tutorial})
        clock.advance(15)

    return run_cell


def notice(tutorial):
    return tutorial.state["lesson"]["notice"]


def mistakes(tutorial):
    return sum(row["mistakes"] for row in tutorial.to_records())


@pytest.mark.parametrize("key", LESSONS)
def test_the_answer_passes_after_any_wrong_try_and_again(tutorial, run, key):
    lesson = LESSONS[key]
    assert re.fullmatch(re.sub(BLANK, ".+", re.escape(lesson.example)), lesson.answer)
    assert lesson.example != lesson.answer
    tutorial.go_to(key)
    tutorial.game.play(tutorial.game.legal_moves()[-1])
    before = mistakes(tutorial)
    for _ in range(2):
        run(lesson.answer)
        assert (notice(tutorial)["stars"], tutorial.move_count) == (3, lesson.par)
        assert (tutorial.state["playback"], mistakes(tutorial)) == (None, before)


def test_code_that_meets_moved_cards_is_told_to_run_again(tutorial):
    tutorial.go_to("python-move")
    with pytest.raises(IllegalMoveError) as first:
        tutorial.game.move(6, 2)
    assert (hasattr(first.value, "__notes__"), mistakes(tutorial)) == (False, 1)
    tutorial.game.move(6, 0)
    assert "Its first line puts the cards back" in notice(tutorial)["text"]
    with pytest.raises(IllegalMoveError, match="Its first line puts the cards back"):
        tutorial.game.move(6, 2)
    assert (notice(tutorial)["actions"], mistakes(tutorial)) == ((), 1)
    tutorial.game.restart()
    assert notice(tutorial) is None


@pytest.mark.parametrize("key", FOR_BOTS)
def test_a_lesson_on_bots_needs_a_bot_that_thinks(tutorial, run, key):
    run(f"tutorial.go_to({key!r})\ntutorial.autoplay(lambda view: view.legal_moves()[0])")
    for guess in ("True", "view"):
        run(re.sub(BLANK, guess, LESSONS[key].example))
    assert all(row["stars"] < 3 for row in tutorial.to_records())
    tutorial.go_to(key)
    tutorial.game.play(LESSONS[key].solution)
    assert (notice(tutorial)["title"], key in tutorial.passed) == ("No bot played", False)


@pytest.mark.parametrize("key", FOR_BOTS)
def test_a_bots_error_has_its_traceback(tutorial, run, key):
    run(LESSONS[key].example)
    assert re.search(r'(?s)Traceback.*"<cell>", line \d+.*NameError', tutorial.state["output"])
    assert "NameError" in tutorial.state["remark"]


def test_the_last_lesson_passes_whatever_is_sampled(tutorial, run):
    for seed in range(20):
        run(LESSONS["python-sample"].answer.replace("sample()", f"sample({seed})"))
        assert tutorial.game.moves == tutorial.lesson.solution


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("tutorial.game.play(view.legal_moves()[0])", "it changed the game itself"),
        ("print(view.legal_moves()[0])", "Does it reach a `return`"),
    ],
)
def test_a_beginners_bot_is_told_what_went_wrong(tutorial, run, bot, words):
    run(f"tutorial.go_to('python-after')\ntutorial.autoplay(lambda view: {bot})")
    assert words in tutorial.state["remark"]


def test_a_bot_that_wanders_gets_a_remark_while_it_plays(tutorial, run):
    run(LESSONS["python-after"].example.replace("THE_NEXT_VIEW", "view"))
    assert "well over par" in notice(tutorial)["text"]
