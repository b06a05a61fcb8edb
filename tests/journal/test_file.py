"""The journal's file: its format, what it refuses, and what it survives."""

import datetime
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from spider_widget import DEAL, Game, Journal, NotationError, Stats
from spider_widget.engine.history.movers import Actor
from spider_widget.journal import connection, database
from tests.journal.boards import WIN, Board, column
from tests.support import DATA, ROOT

SAMPLE = DATA / "journal_v1.db"
PRELUDE = """
import os, sys
from spider_widget import Game
from tests.journal.boards import Board
board = Board(path=sys.argv[1])
"""


def kernel(code, *arguments):
    command = [sys.executable, "-c", PRELUDE + code, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(script)


@pytest.fixture(params=["computer", "browser"])
def _anywhere(request, monkeypatch):
    monkeypatch.setattr(connection, "IN_BROWSER", request.param == "browser")


@pytest.mark.usefixtures("_anywhere")
def test_version_1_opens_whole_and_takes_more_games(path):
    journal = Journal(shutil.copy(SAMPLE, path))
    rows = journal.to_records()
    assert [tuple(row.values())[2:-2] for row in rows] == [
        (1, 0, "person", "won", 1201, 99, 312.5, 0, 0),
        (2, 10**30, "person", "unfinished", 499, 1, 20.0, 1, 2),
        (2, 10**30, "bot", "unfinished", 498, 2, 20.0, 1, 2),
        (4, None, "person", "lost", 499, 1, 0.0, 0, 0),
    ]
    for row in rows:
        game = journal.load(row["id"])
        assert (game.seed, game.score) == (row["seed"], row["score"])
    assert (journal.load(1).status, journal.load(2).redo()) == ("won", True)
    assert journal.stats(1) == Stats(1, 1, 1.0, 1, 1, 1201, 1)
    assert path.read_bytes() == SAMPLE.read_bytes()
    for game in [*map(journal.load, range(1, 5)), Game(1, 9)]:
        board = Board(game, path=path).flush()
    board.play("deal").flush()
    assert column(path, "id") == [1, 2, 3, 4, 5]
    assert Journal(path).to_records()[:4] == rows


@pytest.mark.usefixtures("_anywhere")
def test_version_2_opens_with_its_losses(path):
    journal = Journal(shutil.copy(SAMPLE.with_name("journal_v2.db"), path))
    assert [row["loss"] for row in journal.to_records()] == [None, None, None, None, 0.25]
    Board(journal.load(5), path=path).flush()
    assert column(path, "loss")[4:] == [0.25]


@pytest.mark.usefixtures("_anywhere")
@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_each_version_keeps_its_rows_when_it_is_first_written_to(path, version):
    journal = Journal(shutil.copy(DATA / f"journal_v{version}.db", path))
    rows, mistakes = journal.to_records(), journal.mistakes()
    assert [(row["position"], row["kind"]) for row in mistakes] == (
        [(0, "early_deal")] if version >= 3 else []
    )
    assert journal.stats(1, strict=True).won == (version >= 3)
    Board(Game(1, 9), path=path).play("deal").flush()
    assert (journal.to_records()[:-1], journal.mistakes()) == (rows, mistakes)
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (4,)


@pytest.mark.parametrize(
    "change",
    [
        "mistakes = '['",
        "mistakes = '[{}]'",
        "mistakes = replace(mistakes, '\"due\": ', '\"due\": -')",
        "strict = 'yes'",
        "level = 'high'",
    ],
)
def test_a_bad_value_of_version_3_is_damage(path, change):
    shutil.copy(DATA / "journal_v3.db", path)
    run_sql(path, f"UPDATE games SET {change}")
    with pytest.raises(NotationError, match="damaged"):
        Journal(path).mistakes()


def test_an_upgrade_never_uses_the_id_of_a_deleted_game_again(path):
    run_sql(shutil.copy(SAMPLE, path), "DELETE FROM games WHERE id = 4")
    Board(Game(1, 9), path=path).play("deal").flush()
    assert column(path, "id") == [1, 2, 3, 5]


def test_rows_are_plain_values(path):
    Board(path=path).play("deal").flush()
    (row,) = json.loads(json.dumps(Journal(path).to_records()))
    assert " ".join(row) == (
        "id started suits seed player outcome score move_count seconds undos hints loss strict"
    )
    assert datetime.datetime.fromisoformat(row["started"]).tzinfo == datetime.UTC


def test_reading_makes_no_file(path):
    assert (Journal(path).to_records(), Journal(path).stats(4).played) == ([], 0)
    assert list(path.parent.iterdir()) == []


def test_bad_arguments_are_named(path):
    journal = Journal(shutil.copy(SAMPLE, path))
    for call, error, message in [
        (lambda: Journal(3), TypeError, "name of a file"),
        (lambda: Journal(path.parent / "nowhere" / "a.db"), FileNotFoundError, "Make it"),
        (lambda: Journal(path.parent), OSError, path.parent.name),
        (lambda: journal.load(9), ValueError, "no game with the id 9"),
        (lambda: journal.load(10**30), ValueError, "no game with the id"),
        (lambda: journal.load("1"), TypeError, "id must be an integer"),
        (lambda: journal.stats(3), ValueError, "1, 2 or 4"),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.usefixtures("_anywhere")
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("my notes"), "not a Spider Widget journal"),
        (Game().save, "not a Spider Widget journal"),
        (
            lambda path: run_sql(path, "PRAGMA application_id = 7"),
            "not a",
        ),
        (lambda path: run_sql(path, "PRAGMA user_version = 5"), "newer format version 5"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:5000]), "damaged"),
        (lambda path: run_sql(path, "DROP TABLE games"), "damaged"),
    ],
)
def test_a_file_that_is_not_a_journal_is_refused_and_left_alone(path, spoil, message, logged):
    board = Board(path=shutil.copy(SAMPLE, path))
    spoil(path)
    content = path.read_bytes()
    with pytest.raises(NotationError, match=rf"spider\.db: .*{message}"):
        Journal(path)
    board.play("deal").saver.save()
    said = f"spider.db is {'from a newer release' if 'newer' in message else 'damaged'}"
    assert (said in board.journal.problem, said in "".join(logged())) == (True, True)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])
    path.unlink()
    assert board.flush().tally() == (Journal(path).stats(1).played, 0) == (1, 0)


@pytest.mark.parametrize(
    "edit", ["moves = '0>0'", "played = 9", "seed = 'x'", "score = 'x'", "started = 1e99"]
)
def test_an_edited_row_is_reported(path, edit):
    run_sql(shutil.copy(SAMPLE, path), f"UPDATE games SET {edit} WHERE id = 2")
    with pytest.raises(NotationError, match="damaged"):
        Journal(path).load(2)
    assert Journal(path).load(1).status == "won"


def test_a_locked_file_is_reported_and_written_later(path, monkeypatch, logged):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)
    monkeypatch.setattr(database, "SHORT_WAIT_SECONDS", 0)
    board = Board(path=shutil.copy(SAMPLE, path), game=Game(1, 9)).play("deal")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for _ in range(2):
            board.saver.save()
        assert "Another program is using the file" in board.journal.problem
        assert (len(logged()), board.tally()) == (1, (2, 1))
    board.saver.save()
    assert Journal(path).load(5).moves == (DEAL,)


def test_a_script_that_ends_normally_needs_no_flush(path):
    code = """
import sys
from spider_widget import SpiderWidget
for journal in (None, sys.argv[1]):
    board = SpiderWidget(seed=1, journal=journal)
    board.game.deal()
    board._after_cell()
    board.game.deal()
"""
    for _ in range(2):
        run = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
        assert (run.returncode, run.stderr) == (0, "")
    assert column(path, "move_count") == [2]


def test_a_kill_in_the_middle_of_a_write_loses_only_that_write(path):
    code = """
from spider_widget.journal import games
board.play("deal").flush()
for seed in range(1, 60):
    board.game.reset(1, seed)
    board.play("deal")
size, add = os.path.getsize(sys.argv[1]), games.add
def add_until_the_file_grows(tables, record):
    tables.execute("PRAGMA cache_size = 1")
    tables.execute("UPDATE games SET start = hex(randomblob(9999))")
    if os.path.getsize(sys.argv[1]) > size:
        os.kill(os.getpid(), 9)
    add(tables, record)
games.add = add_until_the_file_grows
board.flush()
"""
    assert kernel(code, path).wait() != 0
    assert path.with_name("spider.db-journal").exists()
    assert (column(path, "seed"), Journal(path).load(1).moves) == ([0], (DEAL,))


def test_kernels_at_once_lose_no_game(path):
    code = """
for seed in range(int(sys.argv[2]), 60, 3):
    board.game.reset(1, seed)
    for _ in range(2):
        board.play("deal").saver.save()
"""
    assert [each.wait() for each in [kernel(code, path, first) for first in range(3)]] == [0] * 3
    assert sorted(column(path, "seed")) == list(range(60))
    assert set(column(path, "move_count")) == {2}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of a file.")
def test_a_full_disk_is_reported_and_loses_nothing(path):
    code = """
import resource
from spider_widget import Journal
board.play("deal").flush()
before = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(sys.argv[1]), before[1]))
for seed in range(1, 200):
    board.game.reset(1, seed)
    board.play("deal")
board.saver.save()
print(board.journal.problem, len(Journal(sys.argv[1]).to_records()))
resource.setrlimit(resource.RLIMIT_FSIZE, before)
board.flush()
"""
    output, _ = kernel(code, path).communicate()
    assert output.endswith("saved to spider.db. The disk is full, or has failed. 1\n")
    assert column(path, "seed") == list(range(200))


@pytest.mark.fails_under_wine("Node is not installed there")
@pytest.mark.slow
def test_it_works_under_pyodide():
    code = f"""
from spider_widget import Game, Journal
from spider_widget.engine.game.game import store_of
from spider_widget.journal.database import Database, FileDatabase
from spider_widget.journal.recorder import Recorder
from spider_widget.journal.saver import Saver
from spider_widget.journal.storage import Storage

game = Game(1, 0)
game.play({WIN!r})
for _ in range(2):
    storage = Storage(Database(), FileDatabase(Journal("spider.db").path), is_named=True)
    Saver(Recorder(store_of(game), storage, lambda: True, bool, bool), store_of(game)).save()
print(Journal("spider.db").stats(1).won, Journal("spider.db").load(1).status)
"""
    command = ["node", ROOT / "js" / "pyodide.mjs"]
    assert subprocess.check_output(command, input=code, text=True) == "1 won\n"


@pytest.mark.usefixtures("_anywhere")
def test_a_game_is_deleted_by_its_id(path):
    journal = Journal(path)
    with pytest.raises(ValueError, match="no game with the id 1"):
        journal.delete(1)
    assert not path.exists()
    shutil.copy(SAMPLE, path)
    journal.delete(2)
    content = path.read_bytes()
    for wrong, error in (2, ValueError), (10**30, ValueError), ("1", TypeError):
        with pytest.raises(error, match="id"):
            journal.delete(wrong)
    assert (column(path, "id"), path.read_bytes()) == ([1, 3, 4], content)


@pytest.mark.parametrize("filling", [b"\0", b"\xff"])
def test_damage_to_any_page_is_an_error_and_the_file_is_left_alone(path, filling):
    board = Board(Game.from_position("0: KS"), path=path).play("0>1 1>0 " * 1500, Actor.CELL)
    for seed in range(160):
        board.game.reset(1, seed)
        board.play("deal deal")
    board.flush()
    sound, page = path.read_bytes(), 4096
    for start in range(0, len(sound), page):
        damaged = path.with_name(f"{start}.db")
        content = sound[: max(start, 100)].ljust(start + page, filling) + sound[start + page :]
        damaged.write_bytes(content)
        with pytest.raises(NotationError, match="damaged"):
            Journal(damaged)
        assert damaged.read_bytes() == content


@pytest.mark.usefixtures("_anywhere")
@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_journal_restored_from_a_dump_opens_and_takes_more_games(path, version):
    original = shutil.copy(DATA / f"journal_v{version}.db", path.with_name("original.db"))
    with closing(sqlite3.connect(original)) as file:
        run_sql(path, "\n".join(file.iterdump()))
    rows = Journal(original).to_records()
    assert Journal(path).to_records() == rows
    Board(Game(1, 77), path=path).play("deal").flush()
    assert Journal(path).to_records()[:-1] == rows


def test_another_programs_database_gets_no_files_beside_it(path):
    run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE games (name)")
    with pytest.raises(NotationError, match="not a Spider Widget journal"):
        Journal(path)
    assert list(path.parent.iterdir()) == [path]


def test_reading_it_keeps_the_lock_of_a_users_own_connection(path):
    code = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(shutil.copy(SAMPLE, path), isolation_level=None)) as own:
        own.execute("BEGIN IMMEDIATE")
        assert len(Journal(path).to_records()) == 4
        other = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert "database is locked" in other.stderr
