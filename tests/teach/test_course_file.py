import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_widget import Course, Game, Goal, Lesson, Move, NotationError, Position
from tests.support import DATA, lesson_at

SAMPLE = (DATA / "course_v1.toml").read_text("utf-8")
COURSE = Course.load(DATA / "course_v1.toml")
SHORT = (
    '[[lesson]]\nid = "{}"\ntitle = "T"\nprompt = "P"\nposition = "0: 4H | 9S"\ngoal.turn_up = 1\n'
)


def test_version_1_opens_whole():
    first, second = COURSE.lessons
    assert COURSE.title == "Уроки «Паука»"
    assert first == Lesson(
        id="dig",
        title="Открой карту",
        chapter="Начало",
        language="ru",
        rules=["turn_up", "rank"],
        prompt="Переложи 9♠ на 10♦.",
        position="0: 4H | 9S 8S\n1: TD\n2: 9H",
        goal=Goal(turn_up=1, stacks=["10♦ 9♠"]),
        solution=[Move(0, 1, 2)],
        nudge="Бери две карты.",
        success="Отлично!",
        arrow=True,
        try_move=Move(1, 2),
        try_prompt="Попробуй положить 10♦ на 9♥.",
        mistakes={"0>2:1": "Это только одна карта."},
    )
    assert second.goal == Goal(runs=1, empty_columns=9, uncovered="4H")
    assert (second.chapter, second.solution, second.par) == ("More", (Move(1, 0, 1),), 1)
    assert (second.example, second.answer[-6:]) == ("tutorial.game.move(FROM, TO)", "(1, 0)")


@pytest.mark.parametrize("course", [COURSE, Course.builtin()], ids=["sample", "builtin"])
def test_a_saved_course_loads_the_same(course, tmp_path):
    course.save(tmp_path / "copy.toml")
    assert Course.load(tmp_path / "copy.toml") == course


@given(st.text(st.characters(codec="utf-8"), max_size=50).filter(str.strip))
def test_any_text_survives_saving(tmp_path_factory, text):
    course = Course([dataclasses.replace(COURSE.lessons[0], prompt=text, title=text)], text)
    path = tmp_path_factory.getbasetemp() / "any.toml"
    course.save(path)
    assert Course.load(path) == course


def test_a_file_as_windows_saves_it(tmp_path):
    (tmp_path / "c.TOML").write_bytes(SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert Course.load(str(tmp_path / "c.TOML")) == Course.load(tmp_path) == COURSE


def test_a_folder_is_read_in_the_order_that_people_number_it(tmp_path):
    for name in ("10 last", "2 middle", "1 First"):
        (tmp_path / f"{name}.toml").write_text(SHORT.format(name))
    (tmp_path / "._1 First.toml").write_bytes(b"\x00\x05")
    (tmp_path / "notes.txt").write_text("not a lesson")
    assert [each.id for each in Course.load(tmp_path).lessons] == ["1 First", "2 middle", "10 last"]
    (tmp_path / "3.toml").write_text(SHORT.format("2 middle"))
    with pytest.raises(NotationError, match=r"3\.toml: lesson 1 .*in .*2 middle\.toml has this id"):
        Course.load(tmp_path)


def test_any_position_on_a_board_starts_a_lesson():
    game = Game(2, 7)
    game.play("1>5 deal")
    lesson = Lesson(id="here", title="Here", prompt="Dig.", position=game, goal={"turn_up": 2})
    assert lesson.position == game.position
    assert Course([lesson]).check().ok


DIG = r"lesson 1 \('dig'\): "
MISTAKES = [
    ("nudge =", "nugde =", DIG + "'nugde' is not a known key. Did you mean 'nudge'"),
    ('chapter = "Нач', 'Chapter = "Нач', "'Chapter' is not a known key .*Did you mean 'chapter'"),
    ("1: TD", "1: TX", DIG + "position: Line 2: 'TX' is not a card"),
    ("{ turn_up", "{ flip", DIG + "goal: 'flip' is not a known goal. Use one of: win, lose"),
    ('{ turn_up = 1, stacks = ["TD 9S"] }', '"win"', DIG + r"goal: .*\{ turn_up = 1 \}"),
    ('{ turn_up = 1, stacks = ["TD 9S"] }', "{}", "goal: It asks for nothing"),
    ("turn_up = 1", "turn_up = 2", "goal: 'turn_up' can be at most 1"),
    ("turn_up = 1", "turn_up = true", "goal: 'turn_up' must be an integer"),
    ("turn_up = 1", "win = true", "goal: The cards do not make whole runs"),
    ('turn_up = 1, stacks = ["TD 9S"]', 'stacks = "9S 8S"', "goal: It is already met"),
    ('["TD 9S"]', '["TD", "9S"]', "goal: A stack is two cards or more"),
    ('["TD 9S"]', '["TH 9S"]', "goal: It needs a 10♥ that the position lacks"),
    ('"rank"]', '"ranks"]', DIG + "'ranks' is not a known rule. Did you mean 'rank'"),
    ('solution = "0>1"', 'solution = "1>0"', DIG + "solution: The 10♦ cannot go on the 8♠"),
    ('solution = "0>1"', 'solution = "0-1"', DIG + "solution: '0-1' is not a move"),
    ("par = 1", "par = 0", "'par' must be from 1"),
    ("par = 1", 'par = "1"', "'par' must be an integer"),
    ("arrow = true", 'arrow = "yes"', "'arrow' must be true or false"),
    ('try_move = "1>2"', 'try_move = "0>1"', "try_move: 0>1 is legal here"),
    ('try_move = "1>2"', 'try_move = "7>1"', "try_move: It cannot be tried on the board"),
    ('try_move = "1>2"', "", "try_move: Give both"),
    ('"0>2" =', "nudge =", "Move 'nudge' above"),
    ('"0>2" =', '"0>1" =', "mistakes: '0>1': That is no mistake"),
    ('"0>2" =', '"1>2" =', DIG + "mistakes: '1>2': The 10♦ cannot go"),
    ('id = "dig"', "id = 1", r"lesson 1 \(1\): 'id' must be text in quotes"),
    ('id = "dig"', "", "lesson 1: It has no 'id'"),
    ('id = "dig"', 'id = "all-goals"', "lesson 2 .*has this id"),
    ('"Отлично!"', "“Отлично!”", r"lesson 1: .*not valid TOML.*line 20.*straight quotes"),
    ("par = 1", "par =\xa01", "lesson 1: .*no-break spaces"),
    ("arrow = true", "arrow = True", "lesson 1: .*line 21.* Write arrow = true, in lower case"),
    ("arrow = true", "arrow = no # yet", "Write arrow = false"),
    ("win = false", "win = False", "Write win = false"),
    ('"0>2" =', "0>2 =", 'Put the moves in quotes, as in "0>2" = '),
    ('"0>2" =', "0>2:1 deal =", 'as in "0>2:1 deal" = '),
    ('solution = "0>1"', "solution = 0>1", 'Put text in quotes, as in solution = "0>1"'),
    ('id = "dig"', "id = dig", 'as in id = "dig"'),
    ("par = 1", "par = None", "Leave the key out"),
    ("par = 1", "par: 1", "not a colon"),
    ("{ turn_up =", '{ "turn_up":', "not a colon, as in goal"),
    ("par = 1", "par = 1\npar = 2", "It is given twice"),
    ("Отлично!", "a\\ b", "each backslash twice"),
    ("Отлично!", "a\nb", "Close the quotes on this line"),
    (SAMPLE, SHORT + "arrow = True", "Write arrow = true"),
    (SAMPLE, SHORT.replace("goal.", "[lesson.goal]\n") + "par = 1", r"above \[lesson.goal"),
    ("version = 1", "version = 3", "newer format version 3.*Upgrade"),
    (SAMPLE, SHORT.replace("[[lesson]]", "[lesson]"), "in double brackets"),
    (SAMPLE, SHORT.replace("title", "[lesson.mistakes]\ntitle"), "Move 'title' above"),
    (SAMPLE, "", "There is no lesson"),
    ("Отлично!", "x" * 4001, "'success' may have at most 4,000 characters"),
    (SAMPLE, SHORT * 1001, "at most 1,000 lessons"),
    (SAMPLE, "#" * 2_000_001, "too large: the limit is 2 MB"),
    (SAMPLE, "a = " + "[" * 100_000, "nested too deeply"),
    (SAMPLE, "a." * 900_000 + "a = 1", "nested too deeply"),
    (SAMPLE, "a = {" + '"a" . ' * 100_000 + "a = 1}", "nested too deeply"),
]


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES, ids=[case[2] for case in MISTAKES])
def test_a_mistake_names_the_file_the_lesson_and_the_cause(tmp_path, old, new, message):
    assert old in SAMPLE
    (tmp_path / "mine.toml").write_text(SAMPLE.replace(old, new, 1), "utf-8")
    with pytest.raises(NotationError, match=rf"mine\.toml: .*{message}"):
        Course.load(tmp_path / "mine.toml")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    (tmp_path / "mine.toml").write_text(SAMPLE, encoding, errors="replace")
    with pytest.raises(NotationError, match="not in UTF-8"):
        Course.load(tmp_path)


@given(st.integers(0, len(SAMPLE) - 1), st.text("\"'[]{}=.,\n 0a>", max_size=2))
def test_any_typo_loads_or_raises_a_notation_error(tmp_path_factory, place, typed):
    path = tmp_path_factory.getbasetemp() / "typo.toml"
    path.write_text(SAMPLE[:place] + typed + SAMPLE[place + 1 :], "utf-8")
    try:
        course = Course.load(path)
    except NotationError:
        return
    assert all(isinstance(each.position, Position) for each in course.lessons)


def test_indented_code_keeps_its_shape():
    lesson = dataclasses.replace(COURSE.lessons[1], example="\n    for x in y:\n        f(x)\n    ")
    assert lesson.example == "for x in y:\n    f(x)"


def test_mistakes_in_python():
    lesson = COURSE.lessons[0]
    with pytest.raises(ValueError, match="More than one lesson has the id 'dig'"):
        Course([lesson, lesson])
    with pytest.raises(TypeError, match=r"use Course\.load"):
        Course("course.toml")
    with pytest.raises(ValueError, match="from 1 to 1,000 lessons"):
        Course([])
    with pytest.raises(ValueError, match="solution: There is none"):
        lesson_at("0: 4H; 1: 9S", {"stacks": "4H 9S"})
    with pytest.raises(dataclasses.FrozenInstanceError):
        lesson.par = 2


def test_a_forgotten_heading_is_blamed_on_the_lesson_that_lacks_it(tmp_path):
    keys = 'title = "T"\nprompt = "P"\nposition = "0: 4H | 9S\\n1: TD"\ngoal = { turn_up = 1 }\n'
    text = f'[[lesson]]\nid = "a"\n{keys}[lesson.mistakes]\n\nid = "b"\n{keys}'
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(
        NotationError, match=r"lesson 2 \('b'\): .* \[\[lesson]] on the line above its 'id'"
    ):
        Course.load(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("slip", "kind"), [({"goal": {"turnup": 1}}, ValueError), ({"titel": "T"}, TypeError)]
)
def test_a_notebook_shows_a_slip_in_a_lesson_without_our_traceback(slip, kind):
    keys = {
        "id": "a",
        "title": "T",
        "prompt": "P",
        "position": "0: 4H | 9S",
        "goal": {"turn_up": 1},
    }
    with pytest.raises(kind) as error:
        Lesson(**keys | slip)
    own_line, message = error.value._render_traceback_()
    assert own_line.endswith("Lesson(**keys | slip)")
    assert message.startswith(f"{kind.__name__}: ")
