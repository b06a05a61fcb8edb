"""Notes on a board: showing them, following a side line, and keeping them."""

import shutil
import tomllib

import pytest

from spider_widget import Arrow, Game, Journal, SpiderWidget, View
from tests.support import ROOT, game_at

PASTED = tomllib.loads((ROOT / "tests" / "data" / "pasted.toml").read_text("utf-8"))
NOTED = "Spider v2: 2 suits, seed 7, 2 moves: 1>5:1 {First [arrow 7>8]} 7>8:1 {Second}"


def note(page):
    notice = page.shown["notices"].get("note")
    return notice and (notice["text"], *notice["actions"])


def test_a_note_shows_at_once_and_only_with_its_position(connect, clock):
    page = connect(Game(2, 7))
    page.widget.game.annotate("Look", Arrow("1>5"))
    clock.advance(1)
    assert page.snapshots[-1]["notices"]["note"]["text"] == "Look"
    assert len(page.shown["marks"]) == 1
    page.play("deal")
    assert (note(page), page.shown["marks"]) == (None, [])


def test_a_pasted_game_opens_at_its_first_note_and_leads_through_the_rest(connect):
    page = connect(SpiderWidget())
    page.press("open_text", text=NOTED)
    assert (note(page), page.press("share")["data"]) == (("First", "next_note"), NOTED)
    page.press("next_note")
    assert note(page) == ("Second", "first_note")


def test_a_side_line_is_a_copy_that_shows_no_hidden_card(connect):
    game = game_at("0: 4H | 9S 5S; 1: TS; 2: 6S")
    game.annotate("Try this", line="0>2 0>1")
    page = connect(game)
    page.press("side_line")
    page.press("move", source=0, target=2, count=1)
    assert note(page)[0].endswith("so the side line stops here.")
    for kind, fields in [("redo", {}), ("deal", {}), ("send", {"source": 0, "count": 1})]:
        page.command(kind, board="overlay", revision=page.shown["revision"], **fields)
    assert (page.shown["move_count"], "4H" in str(page.messages[1:])) == (1, False)
    page.press("leave")
    assert (game.moves, note(page)) == ((), ("Try this", "side_line"))


def test_a_cells_note_does_not_stop_a_replay(connect, clock):
    page = connect(Game(2, 7))
    page.widget.replay("1>5 7>8", delay=1)
    page.widget.game.annotate("Watch")
    clock.advance(5)
    assert len(page.widget.game.moves) == 2


@pytest.mark.parametrize("start", [None, "journal_v3.db", "journal_v4.db"])
def test_a_journal_keeps_notes(connect, clock, tmp_path, start):
    path = tmp_path / "spider.db"
    if start:
        shutil.copy(ROOT / "tests" / "data" / start, path)
    page = connect(SpiderWidget(suits=2, seed=777, journal=path))
    page.play("deal")
    page.widget.game.annotate("One\ntwo", Arrow("0>1", "x"))
    clock.advance(1)
    number = next(row["id"] for row in Journal(path).to_records() if row["seed"] == 777)
    assert Journal(path).load(number).notes == page.widget.game.notes


def test_a_friends_notes_on_ones_own_game_are_kept_with_it(connect, clock, tmp_path):
    page = connect(SpiderWidget(suits=2, seed=7, journal=tmp_path / "spider.db"))
    page.play("1>5 7>8")
    page.press("open_text", text=NOTED)
    clock.advance(1)
    [row] = Journal(tmp_path / "spider.db").to_records()
    assert (row["player"], row["move_count"], row["undos"]) == ("person", 2, 0)
    assert [*Journal(tmp_path / "spider.db").load(row["id"]).notes] == [1, 2]


def test_autosave_keeps_the_files_notes_and_the_cells_newer_ones(clock, tmp_path):
    def run_the_cell(text):
        game = Game(2, 7)
        game.annotate(text)
        return SpiderWidget(game, autosave=tmp_path / "game.json")

    first = run_the_cell("Old").game
    first.deal()
    first.annotate("Later")
    clock.advance(1)
    second = run_the_cell("New")
    second.close()
    for game in (second.game, Game.load(tmp_path / "game.json")):
        assert [each.text for each in game.notes.values()] == ["New", "Later"]


def test_a_review_is_downloaded_with_its_notes(connect, clock):
    page = connect(Game(2, 7))
    page.play("deal deal")
    page.press("review")
    clock.advance(1)
    assert "Dealt too soon" in page.press("download_review")["data"]["text"]


@pytest.mark.parametrize("case", PASTED["game"] + PASTED["view"], ids=lambda case: case["name"])
def test_the_board_reads_what_python_does(connect, case):
    page = connect(SpiderWidget())
    said = page.press("open_text", text=case["text"])["message"]
    read = Game.from_text(case["means"]).view if case in PASTED["game"] else None
    assert page.widget.game.view == (read or View.from_text(case["means"]))
    assert ("add up with 5 deals" in said) == ("no word on the stock" in case["name"])


@pytest.mark.parametrize(
    "text",
    [
        "0: 5X",
        "0: ?? | 5S",
        "0: 5S\n0: 6S",
        "Spider v9: 1 suit, seed 1",
        "Spider v1: 3 suits, seed 1",
        "Spider v1: 1 suit, seed 1, 2 moves: deal",
        "Spider v1: 1 suit, seed 1: 0>0",
        "Spider v1: 1 suit, seed 1: 0>",
        "Spider v2: 1 suit, seed 1: {[arrow 0>99]}",
        '{"format": "spider-widget-save"',
    ],
)
def test_no_error_about_pasted_text_is_half_in_english(connect, text):
    said = connect(SpiderWidget(language="zh")).command("open_text", text=text)["message"]
    assert said.startswith("无法打开。")
    assert not {"the", "is", "not", "must", "has", "a"} & set(said.lower().split()), said
