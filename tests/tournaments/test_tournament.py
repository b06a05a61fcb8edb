"""Entering bots, and what the result says of them."""

import json
import random
import threading
import time

import pytest

from spider_widget import Game, bots, evaluate, tournament
from spider_widget.bots.comparison import compare
from spider_widget.bots.referee import Played

QUIET = {"progress": False, "trusted": True}
MARKUP = "<img src=x>\x1b[2J\n$a$"


def dealer(view):
    return "deal" if view.deals_left else None


def shouts(view):
    print("<script>\x1b[31m")
    raise ValueError("<b>bold</b>")


@pytest.fixture(scope="module")
def result():
    players = {"idle": lambda view: None, "dealer": dealer, "random": bots.random_bot}
    players |= {"greedy": bots.greedy, MARKUP: shouts}
    return tournament(players, suits=4, seeds=range(3), move_seconds=30, **QUIET)


def test_progress_ranks_bots_that_never_win(result):
    rows = result.to_records()
    assert json.loads(json.dumps(rows)) == rows
    assert {(row["wins"], row["games"]) for row in rows} == {(0, 3)}
    ranks = [(row["rank"], row["bot"]) for row in rows]
    assert ranks == [(1, "greedy"), (2, "random"), (3, "idle"), (3, "dealer"), (3, MARKUP)]
    assert [row["problems"] for row in rows] == [0, 0, 3, 0, 3]


def test_names_and_output_stay_text(result):
    html = result._repr_html_()
    assert not any(raw in html for raw in ("<img", "<script", "<b>", "\x1b"))
    assert all(safe in html for safe in ("&lt;img", "&lt;script", "&lt;b&gt;"))
    assert "\x1b" not in repr(result) + repr(result.compare(MARKUP, "idle"))


def test_the_worst_game_is_replayed(result):
    def progress(row):
        game = Game(4, row["seed"])
        game.play(row["moves"])
        return row["runs"], -sum(game.view.face_down)

    board = result.replay("greedy", delay=60)
    assert board.game.seed == min(result.reports["greedy"].to_records(), key=progress)["seed"]
    board.close()


def test_a_replay_says_whose_game_it_is_and_why_it_ended(result):
    assert (
        "After move 0: ValueError: <b>bold</b> (test_tournament.py" in result.replay(MARKUP).caption
    )
    board = result.replay("dealer", delay=0)
    deadline = time.monotonic() + 60
    while board.state["playback"] and time.monotonic() < deadline:
        time.sleep(0.01)
    board.game.undo()
    assert board.caption == "The worst game of dealer. After move 5: The bot resigned."
    board.game.reset()
    assert board.caption == ""


def test_bots_are_compared_deal_by_deal(result):
    level = result.compare("greedy", "idle")
    assert (level.difference, level.games) == (0, 3)
    assert level.interval[0] == -level.interval[1] < 0
    assert result.compare("idle", "greedy", "turned_up").interval[1] < 0
    with pytest.raises(ValueError, match="The names are 'idle', 'dealer'"):
        result.compare("greedy", "nobody")
    with pytest.raises(ValueError, match="measure must be"):
        result.compare("greedy", "idle", "score")


def test_the_interval_of_a_lead_holds_the_true_one():
    rng, covered = random.Random(0), 0
    for _ in range(400):
        pairs = rng.choices([(1, 1), (1, 0), (0, 1), (0, 0)], [40, 15, 5, 40], k=50)
        first, second = (
            [Played({"seed": n, "won": won, "runs": 0}, 0, False, None) for n, won in enumerate(s)]
            for s in zip(*pairs, strict=True)
        )
        low, high = compare(("a", "b"), first, second, "wins").interval
        covered += low <= 0.1 <= high
    assert 0.93 < covered / 400 < 0.99


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_the_games_are_those_of_evaluate(n_jobs):
    def bot(view):
        return random.choice(view.legal_moves()) if view.deals_left > 3 else "0>0"

    seeds = range(30)  # more than one batch
    result = tournament({"a": bot}, seeds=seeds, n_jobs=n_jobs, move_seconds=30, **QUIET)
    assert (
        result.reports["a"].to_records() == evaluate(bot, seeds=seeds, progress=False).to_records()
    )


def test_seeds_are_secret_and_shared_and_no_game_is_within_reach():
    def searches(view):
        import gc

        found = [x for x in gc.get_objects() if type(x).__name__ in ("Game", "Position", "Layout")]
        raise ValueError(f"found {len(found)}")

    random.seed(0)
    first = tournament({"a": searches, "b": dealer}, games=2, move_seconds=30, **QUIET)
    random.seed(0)
    assert not {*first.seeds} & {*tournament({"b": dealer}, games=2, **QUIET).seeds}
    for report in first.reports.values():
        assert [row["seed"] for row in report.to_records()] == first.seeds
    assert "found 0" in first.reports["a"].to_records()[0]["reason"]


def test_a_folder_is_read_as_pupils_save_it(tmp_path):
    source = "import random\ndef bot(view):\n    return random.choice(['deal'])  # ♠\n"
    contents = {
        "random.py": source.encode(),
        "Notepad é (1).PY": source.replace("\n", "\r\n").encode("utf-8-sig"),
        "utf16.py": source.encode("utf-16"),
        "shared.py": b"from _helpers import bot\nif __name__ == '__main__':\n    exit()",
        "_helpers.py": source.encode(),
        "._hidden.py": b"\0",
        "notes.txt": b"",
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "folder.py").mkdir()
    with pytest.warns(UserWarning, match="'notes.txt'. It is neither"):
        reports = tournament(tmp_path, games=1, move_seconds=30, **QUIET).reports
    rows = {name: report.to_records()[0] for name, report in reports.items()}
    moves = {name: row["move_count"] for name, row in rows.items()}
    assert moves == {"random": 5, "Notepad é (1)": 5, "shared": 5, "utf16": 0}
    assert "Save it again, as UTF-8" in rows["utf16"]["reason"]


def test_the_time_to_load_the_expert_is_not_counted():
    def bot(view):
        return bots.expert(view, effort=0.1) if view.deals_left == 5 else None

    [row] = tournament({"a": bot}, seeds=[0], move_seconds=0.5, **QUIET).reports["a"].to_records()
    assert (row["outcome"], row["move_count"] > 0) == ("resigned", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": dealer}, "a folder of .py files, or a dict"),
        ({"bots": {}}, "at least one"),
        ({"bots": {1: dealer}}, "name must be a string"),
        ({"bots": {"a": 1}}, "a function or the path"),
        ({"bots": {"a": "absent.py"}}, "no file absent.py"),
        ({"bots": {"a": threading.Lock().acquire}}, "cannot be sent"),
        ({"bots": "absent"}, "no folder absent"),
        ({"bots": "."}, "no .py file"),
        ({"bots": __file__}, "a file, not a folder"),
        ({"trusted": "no"}, "True or False"),
        ({"games": 0}, "from 1 to"),
        ({"seeds": 3}, "several seeds"),
        ({"move_seconds": float("nan")}, "above 0"),
        ({"memory_mb": "1 GB"}, "must be a number"),
    ],
)
def test_bad_arguments(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((TypeError, ValueError, OSError), match=message):
        tournament(**{"bots": {"a": dealer}} | arguments)
