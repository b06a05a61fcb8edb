import _thread
import json
import os
import random
import runpy
import subprocess
import sys
import time

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest
from distributed import Client, LocalCluster

from spider_widget import Game, Report, bots, evaluate, tournament

QUIET = {"progress": False}


def bot_from_a_cell(uses_random=True):
    """Like one typed in a notebook, it cannot be imported. It uses the global generators."""

    def bot(view):
        moves = view.legal_moves()
        choice = np.random.randint(99) + (random.randrange(99) if uses_random else 0)
        return moves[choice % len(moves)] if moves else None

    return bot


@pytest.mark.fails_under_wine("Polars does not load there")
def test_a_report_and_its_rows():
    report = evaluate(bots.greedy, suits=1, seeds=np.array([2, 0]), **QUIET)
    assert (report.games, report.wins, report.win_rate, report.interrupted) == (2, 2, 1, False)
    assert repr(report) == "Won 2 of 2 games: 100.0% (95% interval 34.2% to 100.0%)"
    rows = report.to_records()
    assert json.loads(json.dumps(rows)) == rows == pl.DataFrame(rows).to_dicts()
    assert pd.DataFrame(rows).seed.tolist() == [2, 0]
    for row in rows:
        game = Game(row["suits"], row["seed"])
        game.play(row["moves"])
        assert (game.status, game.score) == (row["outcome"], row["score"])


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (0, 0, (0, 1))],
)
def test_the_interval_is_wilsons(wins, games, expected):
    report = Report(tuple({"won": n < wins} for n in range(games)), interrupted=False)
    assert report.interval == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("bot", "outcome", "reason"),
    [
        (lambda view: 1 / 0, "error", "ZeroDivisionError: division by zero"),
        (lambda view: sys.exit(3), "error", "SystemExit: 3"),
        (lambda view: 7, "error", "TypeError: A move must be"),
        (lambda view: "0>0", "illegal_move", "already in column 0"),
        (lambda view: view.legal_moves()[0], "looped", "round in circles"),
    ],
)
def test_a_failing_bot_loses_that_game_only(bot, outcome, reason):
    report = evaluate(bot, seeds=[0, 1], **QUIET)
    row = report.to_records()[0]
    assert (report.games, row["won"], row["outcome"]) == (2, False, outcome)
    assert reason in row["reason"]
    assert reason in repr(report)


def rows_with(n_jobs, uses_random=True):
    bot = bot_from_a_cell(uses_random)
    return evaluate(bot, 4, range(6), n_jobs, max_moves=60, **QUIET).to_records()


def test_results_are_the_same_on_one_core_and_two():
    state = random.getstate()
    alone = rows_with(1)
    assert random.getstate() == state
    assert len({row["moves"] for row in alone}) == 6
    assert rows_with(2) == alone
    with joblib.parallel_config(backend="multiprocessing"):
        assert rows_with(2) == alone


def tasks_done(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.mark.slow
@pytest.mark.fails_under_wine("Dask's cluster hangs there")
def test_results_are_the_same_on_dask():
    options = {"n_workers": 2, "threads_per_worker": 2, "host": "127.0.0.1"}
    with (
        LocalCluster(dashboard_address=None, **options) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        on_dask = rows_with(-1, uses_random=False)  # Dask's own threads draw from `random`
        before = tasks_done(client)
        ranked = tournament({"a": bots.random_bot}, seeds=range(4), n_jobs=-1, **QUIET)
        assert 0 < before < tasks_done(client)
    expected = evaluate(bots.random_bot, seeds=range(4), **QUIET)
    assert ranked.reports["a"].to_records() == expected.to_records()
    assert on_dask == rows_with(1, uses_random=False)


@pytest.mark.usefixtures("interruptible")
def test_an_interrupt_keeps_the_finished_games():
    third = Game(1, 2).view

    def bot(view):
        if view == third:
            _thread.interrupt_main()

    with pytest.warns(RuntimeWarning, match="Interrupted: the report has only 2 of 10 games"):
        report = evaluate(bot, seeds=range(10), **QUIET)
    assert ([row["seed"] for row in report.to_records()], report.interrupted) == ([0, 1], True)
    assert "Interrupted" in repr(report)


def test_a_worker_that_dies_leaves_the_finished_games():
    last = Game(1, 39).view

    def bot(view):
        if view == last:
            time.sleep(1)  # lets the games before it be reported
            os._exit(1)

    with pytest.warns(RuntimeWarning, match="A worker process died"):
        report = evaluate(bot, seeds=range(40), n_jobs=2, **QUIET)
    assert (report.interrupted, 0 < report.games < 40) == (True, True)


def test_workers_do_not_take_a_file_in_the_current_folder_for_a_module_of_pythons(tmp_path):
    (tmp_path / "random.py").write_text("open('ran', 'w')")
    code = "from spider_widget import *; evaluate(bots.greedy, seeds=[1, 2], n_jobs=2, max_moves=3)"
    subprocess.run([sys.executable, "-P", "-c", code], cwd=tmp_path, check=True)
    assert not (tmp_path / "ran").exists()


def test_a_worker_that_dies_at_once_leaves_an_empty_report():
    with pytest.warns(RuntimeWarning, match="A worker process died: the report has only 0 of 4"):
        report = evaluate(lambda view: os._exit(1), seeds=range(4), n_jobs=2, **QUIET)
    assert (report.interrupted, report.games) == (True, 0)


@pytest.mark.slow
def test_a_limit_on_time_loses_only_the_slow_game():
    slow = Game(1, 1).view

    def bot(view):
        while view == slow:
            pass
        return "deal" if view.deals_left else None

    rows = evaluate(bot, seeds=range(3), move_seconds=3, **QUIET).to_records()
    assert [row["outcome"] for row in rows] == ["resigned", "timeout", "resigned"]


@pytest.mark.parametrize("options", [{}, {"n_jobs": 2}, {"move_seconds": 30}], ids=str)
def test_a_report_shows_the_line_and_the_position_of_an_error(options):
    def last_card(view):
        return view.columns[10]

    def bot(view):
        return "deal" if view.deals_left > 3 else last_card(view)

    game = Game(1, 0)
    game.play("deal deal")
    text = repr(evaluate(bot, seeds=[0], **options, **QUIET))
    assert f"test_evaluation.py, line {last_card.__code__.co_firstlineno + 1}, in last_card" in text
    assert "return view.columns[10]" in text
    assert repr(game.view) in text


def test_a_forgotten_return_gets_a_word_and_a_real_resignation_none():
    def forgets(view):
        view.legal_moves()[0]

    report = evaluate(forgets, seeds=[0], **QUIET)
    assert report.to_records()[0]["outcome"] == "resigned"
    assert "`return` missing?" in repr(report)
    report = evaluate(lambda view: "deal" if view.deals_left else None, seeds=[0], **QUIET)
    assert report.to_records()[0]["reason"] == "The bot resigned."


def test_there_is_a_progress_bar(capsys):
    evaluate(lambda view: None, seeds=range(3))
    assert "0/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bot": "greedy"}, "must be a function"),
        ({"suits": 3}, "1, 2 or 4"),
        ({"seeds": 100}, r"such as range\(100\)"),
        ({"seeds": []}, "from 1 to"),
        ({"seeds": [1, -1]}, "0 or more"),
        ({"n_jobs": 0}, "number of cores"),
        ({"move_seconds": 0}, "above 0"),
        ({"max_moves": -1}, "0 or more"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        evaluate(**{"bot": bots.greedy} | arguments)


def test_feedback_quotes_a_file_as_it_now_is(tmp_path):
    file = tmp_path / "mine.py"
    for line in ("return first_mistake", "return a_second_mistake"):
        file.write_text(f"def bot(view):\n    {line}\n")
        report = evaluate(runpy.run_path(str(file))["bot"], seeds=[0], progress=False)
        assert f"\n    {line}\n" in repr(report)


def test_feedback_on_a_loop_names_its_moves():
    report = evaluate(lambda view: view.legal_moves()[0], seeds=[0], progress=False)
    [row] = report.to_records()
    assert f"Its last moves were {' '.join(row['moves'].split()[-4:])}." in row["reason"]


def test_a_report_gives_back_each_game_and_each_move():
    report = evaluate(bots.greedy, seeds=[5, 3], max_moves=12, **QUIET)
    game, rows = report.game(3), report.to_move_records()
    assert " ".join(map(str, game.moves)) == report.to_records()[1]["moves"]
    assert rows[-len(game.moves) :] == [{"seed": 3, "won": False} | x for x in game.to_records()]
    with pytest.raises(ValueError, match="no game with the seed 4"):
        report.game(4)
    assert evaluate(lambda view: None, seeds=[1], **QUIET).to_move_records() == []
