"""The journal keeps a player's mistakes, and the board has them practised."""

import random
import time
from collections import Counter
from datetime import datetime

import pytest

from spider_widget import Game, Journal, SpiderWidget, analyze, bots
from spider_widget.compiled import loading
from spider_widget.engine.game.game import store_of
from spider_widget.engine.hints.ideas import steps_in, tables_along
from spider_widget.engine.history.findings import Findings, Mistake
from spider_widget.engine.positions.position import visible_state
from spider_widget.journal.records import Effort, Record
from spider_widget.teach.practice import schedule, weak_spots
from spider_widget.teach.practice.exercise import Exercise
from tests.support import game_at

REST = "6: KS\n7: KH\n8: KD\n9: KC\nstock: AS AS AH AH AD AD AC AC QD QD"
DAY = 86400


@pytest.fixture
def path(tmp_path):
    return tmp_path / "spider.db"


@pytest.fixture
def page(connect, clock, path):
    """A new kernel's board, on a journal with one analysed game."""
    first = SpiderWidget(suits=2, seed=4, journal=path)
    first.game.play("deal deal")
    first.rows = analyze(first.game, progress=False).to_records()
    first.close()
    page = connect(SpiderWidget(suits=2, seed=9, journal=path))
    page.marked = [row for row in first.rows if row["kind"]]
    return page


def offer(page):
    return page.press("learn")["data"]["practice"]


def notice(page):
    return page.shown["lesson"]["notice"]


def exercise(page):
    return page.widget._presenter.stack.overlay.screen.round.exercise


def waits(page, path):
    """Seconds until each mistake is due."""
    page.listed()
    rows = Journal(path).mistakes()
    return sorted(datetime.fromisoformat(row["due"]).timestamp() - time.time() for row in rows)


def test_the_journal_has_the_marked_decisions_of_analyze(page, path):
    keys = ("position", "kind", "loss")
    rows = Journal(path).mistakes()
    assert [[row[k] for k in keys] for row in rows] == [
        [row[k] for k in keys] for row in page.marked
    ]
    assert {row["game"] for row in rows} == {1}
    listed = page.command("list_games", limit=1)["data"]
    assert listed["advice"].startswith("In your last reviewed game, this cost you most: Dealt")
    assert "level" not in listed["advice"]
    page.press("study", lesson=listed["lesson"])
    Journal(path).delete(1)
    assert Journal(path).mistakes() == []


def test_a_round_changes_only_when_its_mistakes_are_due(page, path, clock):
    before, games = Journal(path).to_records(), page.listed()
    assert offer(page)["text"] == "2 of your own mistakes are ready to practise."
    page.press("practise")
    page.play(exercise(page).answer)
    clock.advance(1)
    assert (notice(page)["title"], notice(page)["actions"]) == ("Well found", ("next_exercise",))
    page.press("next_exercise")
    page.play("deal")
    clock.advance(1)
    assert (notice(page)["title"], notice(page)["detail"]) == (
        "Not the best",
        "It comes back in ten minutes.",
    )
    assert notice(page)["text"].startswith("You dealt")
    page.press("hint", index=0)
    while marks := page.shown["marks"]:
        page.press("deal") if marks[0]["move"] == "deal" else page.press("move", **marks[0]["move"])
    clock.advance(1)
    assert notice(page)["actions"] == ("leave",)
    page.press("leave")
    failed, solved = waits(page, path)
    assert (500 < failed < 601, DAY < solved < 3 * DAY) == (True, True)
    assert (Journal(path).to_records(), page.listed(), page.widget.move_count) == (before, games, 0)
    assert (offer(page)["is_due"], "Your commonest mistake" in offer(page)["text"]) == (False, True)
    page.press("lesson", lesson=offer(page)["puzzle"])
    assert page.shown["lesson"]["chapter"] == "Tidy before a deal"


def test_a_disguise_keeps_the_meaning_and_hides_the_games_own_cards():
    game = Game(4, 7)
    game.play("deal")
    [row] = analyze(game, progress=False).to_records()
    mistake = Mistake(0, row["key_move"], row["kind"], row["loss"], row["better"], 0)
    tables = set()
    for seed in range(8):
        made = Exercise(store_of(game).history, mistake, random.Random(seed))
        view = made.position.view
        assert len(view.legal_moves()) == len(game.start.legal_moves())
        assert Counter(Counter(view.unseen).values()) == Counter(
            Counter(game.start.view.unseen).values()
        )
        assert view.reveals(made.answer)
        assert [c.rank for c in made.position.stock] != [c.rank for c in game.start.stock]
        assert (made.passes(made.answer, 1), made.passes(game.moves, 1)) == (True, False)
        tables.add(view)
    assert len(tables) == 8


def test_each_success_puts_a_mistake_off_for_longer_and_a_failure_brings_it_back():
    mistake, now, gaps = Mistake(0, 1, "other", 0.1, "deal", 0), 1.8e9, []
    for solved in (True, True, True, False, True):
        mistake = schedule.practised(mistake, now, solved=solved)
        gaps.append(mistake.due - now)
        now = mistake.due
    assert DAY / 2 < gaps[0] < gaps[1] < gaps[2]
    assert gaps[3] == 600 < gaps[4] < gaps[2]


def test_one_who_comes_a_little_earlier_each_day_is_not_asked_daily():
    mistake, now = Mistake(0, 1, "other", 0.1, "deal", 0), 1.8e9
    mistake, asked = schedule.practised(mistake, now, solved=False), 0
    for _ in range(30):
        now += 23.8 * 3600
        if mistake.due <= now:
            mistake, asked = schedule.practised(mistake, now, solved=True), asked + 1
    assert asked <= 5


def summary(level=None, mistakes=()):
    record = Record.new(store_of(Game(4, 0)).history, Effort())
    return record.summary()._replace(level=level, mistakes=mistakes)


@pytest.fixture
def long_mistake(connect, clock, path):
    """A board that is practising a mistake whose answer has seven moves."""
    game = game_at(f"0: 2C | 9S 8H 7S\n1: TS\n2: 9H\n3: 8S 5D 4H\n4: 5H\n5: 6D\n{REST}")
    board = SpiderWidget(game, journal=path)
    game.deal()
    better = "3>4:1 3>5:1 0>3:1 0>2:1 3>2:1 2>3:1 0>1:1"
    found = Findings(0.3, None, (Mistake(0, 1, "early_deal", 0.3, better, 0),))
    store_of(game).note_analysis(store_of(game).history, found)
    clock.advance(1)
    page = connect(board)
    page.press("practise")
    return page


@pytest.mark.parametrize("peeks", [False, True])
def test_a_long_answer_is_set_one_aim_at_a_time(long_mistake, clock, path, peeks):
    page, aims = long_mistake, exercise(long_mistake).aims
    assert 2 <= len(aims) <= 4
    if peeks:
        page.press("hint", index=0)
    for number, aim in enumerate(aims, 1):
        assert page.shown["lesson"]["prompt"].endswith(f"{number} of {len(aims)}: {aim.purpose}")
        page.play(aim.moves)
        clock.advance(1)
        assert notice(page)["kind"] == "passed"
        if number < len(aims):
            page.press("next_aim")
    assert (waits(page, path)[0] > DAY) == (not peeks)


def test_one_who_plays_on_past_an_aim_is_judged_when_a_card_shows(long_mistake, clock, path):
    page = long_mistake
    page.play(exercise(page).answer)
    clock.advance(1)
    assert notice(page)["title"] == "Well found"


def test_an_aim_is_met_by_its_last_move_and_no_sooner():
    game = Game(4, 11)
    while plan := bots.expert(game.view, 0.05):
        tables = tables_along(visible_state(game.view), plan)
        for step in steps_in(tables[0], plan)[:-1]:
            met = [step.is_met(x) for x in tables[step.start + 1 :][: len(step.moves)]]
            assert met.index(True) == len(step.moves) - 1
        game.play(plan)


def test_a_trend_is_claimed_only_from_enough_games_and_seldom_by_chance():
    falling_losses = [summary(0.05 - n / 1000) for n in range(12)]
    assert weak_spots.trend(falling_losses[:11]) is None
    assert weak_spots.trend(falling_losses) == (
        "With 4 suits, your level is rising. You play like a beginner."
    )
    assert "has fallen" in weak_spots.trend([summary(n / 1000) for n in range(12)])
    draw = random.Random(0)
    claims = [
        weak_spots.trend([summary(draw.expovariate(50)) for _ in range(14)]) for _ in range(100)
    ]
    assert sum("no clear change" in claim for claim in claims) >= 90


def test_mistakes_stay_while_their_moves_do_and_a_second_analysis_keeps_their_dates(clock, path):
    board = SpiderWidget(suits=2, seed=4, journal=path)
    board.game.play("deal deal")

    def after(change):
        change()
        clock.advance(1)
        return Journal(path).mistakes()

    rows = after(lambda: analyze(board.game, progress=False))
    assert len(rows) == 2
    assert after(lambda: analyze(board.game, progress=False)) == after(board.game.undo) == rows
    assert after(lambda: board.game.play(board.game.legal_moves()[0])) == rows[:1]


def test_a_past_games_review_and_a_game_that_is_left_at_once_are_kept_too(connect, clock, path):
    page = connect(SpiderWidget(suits=2, seed=4, journal=path))
    page.play("deal deal")
    page.press("new_game", suits=2, seed="23")
    page.press("review", key=page.key(0))
    clock.advance(1)
    page.press("leave")
    while hint := page.widget.game.hint():
        page.play(hint.move)
    page.press("new_game", suits=2, seed="")
    clock.advance(2)
    assert [row["loss"] is not None for row in Journal(path).to_records()] == [True, True]
    assert {row["game"] for row in Journal(path).mistakes()} == {1, 2}


def test_without_numba_practice_is_left_out(page, monkeypatch):
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    assert offer(page) is None
    assert page.command("practise")["error"] == "bad_command"
    assert page.command("list_games", limit=1)["data"]["lesson"]


def test_a_move_on_one_board_keeps_what_another_found_practised_and_asked(connect, clock, path):
    first, second = (connect(SpiderWidget(suits=2, seed=n, journal=path)) for n in (4, 9))
    first.play("deal deal")
    second.press("review", key=second.key(0))
    second.press("hint", index=0)
    clock.advance(1)
    second.press("leave")
    second.press("practise")
    second.press("hint", index=0)
    rows = Journal(path).mistakes()
    assert (len(rows), 500 < waits(second, path)[-1] < 601) == (2, True)
    first.play("deal")
    first.press("hint", index=0)
    (game,) = Journal(path).to_records()
    assert (Journal(path).mistakes(), game["move_count"], game["hints"]) == (rows, 3, 2)


def test_practice_does_not_bring_back_a_game_that_was_deleted(page, path):
    page.press("practise")
    Journal(path).delete(1)
    page.press("hint", index=0)
    page.press("next_exercise")
    assert (Journal(path).to_records(), Journal(path).mistakes()) == ([], [])
    assert page.shown["mode"] == "game"


def test_playing_on_from_a_review_stores_no_mistake_twice(connect, clock, path):
    page = connect(SpiderWidget(suits=2, seed=4, journal=path))
    page.play("deal deal")
    page.press("review")
    clock.advance(1)
    page.press("look", to=1)
    page.press("play_on")
    page.play([page.widget.game.hint().move])
    analyze(page.widget.game, progress=False)
    assert len(page.listed()) == 2
    assert [row["game"] for row in Journal(path).mistakes() if row["position"] == 0] == [1]
    page.press("forget", key=page.key(1), limit=1)
    analyze(page.widget.game, progress=False)
    page.listed()
    assert [row["game"] for row in Journal(path).mistakes() if row["position"] == 0] == [2]
