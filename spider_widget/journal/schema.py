"""The tables of a journal, and the upgrade from older ones. docs/reference/formats.md has both."""

import json
from sqlite3 import Connection

from spider_widget.engine.formats import limits
from spider_widget.engine.history.findings import Mistake

from . import mistakes
from .records import Deal

VERSION = 4
APPLICATION_ID = int.from_bytes(b"SpdW")

_TABLES = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    started REAL NOT NULL,
    updated REAL NOT NULL,
    forgotten REAL,
    suits INTEGER NOT NULL CHECK (suits IN (1, 2, 4)),
    seed TEXT,
    player TEXT NOT NULL CHECK (player IN ('person', 'bot', 'shared')),
    yours INTEGER NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'unfinished')),
    score INTEGER NOT NULL,
    move_count INTEGER NOT NULL,
    length INTEGER NOT NULL,
    seconds REAL NOT NULL,
    undos INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    strict TEXT,
    forfeited INTEGER NOT NULL,
    loss REAL,
    level REAL,
    played INTEGER NOT NULL,
    start TEXT,
    moves TEXT NOT NULL,
    movers TEXT NOT NULL,
    winning_moves TEXT,
    winning_movers TEXT,
    notes TEXT
);
CREATE INDEX games_by_deal ON games (seed, start);
CREATE INDEX games_by_time ON games (yours, updated);
CREATE INDEX games_by_outcome ON games (outcome, yours, updated);
CREATE INDEX games_in_statistics
    ON games (player, suits, started, forgotten, strict, outcome, score, undos, hints);
CREATE TABLE seen (suits INTEGER, deal TEXT, PRIMARY KEY (suits, deal)) WITHOUT ROWID;
CREATE TABLE mistakes (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    position INTEGER NOT NULL,
    key_move INTEGER NOT NULL,
    kind TEXT NOT NULL,
    loss REAL NOT NULL,
    better TEXT NOT NULL,
    due REAL NOT NULL,
    practised REAL,
    stability REAL,
    difficulty REAL,
    UNIQUE (game, position)
);
CREATE TABLE lessons (
    id TEXT PRIMARY KEY,
    attempts INTEGER NOT NULL DEFAULT 0,
    hints INTEGER NOT NULL DEFAULT 0,
    mistakes INTEGER NOT NULL DEFAULT 0,
    stars INTEGER NOT NULL DEFAULT 0,
    opened REAL NOT NULL DEFAULT 0
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE last_table (
    game TEXT,
    suits INTEGER NOT NULL,
    seed TEXT,
    start TEXT,
    wound_back_to INTEGER,
    was_helped INTEGER NOT NULL,
    strict INTEGER NOT NULL
);
CREATE TABLE taken_over (file TEXT PRIMARY KEY, modified REAL NOT NULL)
"""
_OLD_COLUMNS = (
    "id, key, started, updated, suits, seed, player, outcome, score, move_count, length, seconds, "
    "undos, hints, loss, level, played, start, moves, winning_moves"
)
# Older versions know only whether a person or a computer played.
_FROM_OLD_GAMES = f"""
INSERT INTO games ({_OLD_COLUMNS}, yours, strict, forfeited, movers, winning_movers)
SELECT {_OLD_COLUMNS},
    player = 'person',
    CASE WHEN strict IN ('open', 'won', 'ended') THEN 'counted' ELSE strict END,
    strict IS 'ended' OR (strict IS 'repeat' AND undos > 0),
    replace(player, 'person', 'hand') || ' ' || length,
    CASE WHEN winning_moves NOT NULL THEN replace(player, 'person', 'hand') || ' ' || move_count END
FROM old_games;
DELETE FROM sqlite_sequence WHERE name = 'games';
UPDATE sqlite_sequence SET name = 'games' WHERE name = 'old_games';
INSERT OR IGNORE INTO seen SELECT suits, coalesce(seed, start) FROM games
"""
_OLD_MISTAKES = """SELECT key, suits, seed, start, coalesce(winning_moves, moves), mistakes
    FROM old_games WHERE mistakes NOT NULL AND player = 'person' ORDER BY id"""


def columns(connection: Connection) -> set[str]:
    return {row[1] for row in connection.execute("PRAGMA table_info(games)")}


def is_current(connection: Connection) -> bool:
    """Raises a `NotationError` for a journal from a newer release."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    limits.check_version(version or VERSION, VERSION, "journal")
    return version == VERSION and "notes" in columns(connection)


def upgrade(connection: Connection) -> None:
    """Makes an empty database, or a journal that is not current, one of this version."""
    found = columns(connection)
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        _run(connection, _TABLES)
    elif "movers" not in found:
        _upgrade_games(connection, found)
    elif "notes" not in found:  # or else it was restored from a dump, which lacks only the labels
        connection.execute("ALTER TABLE games ADD COLUMN notes TEXT")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def _upgrade_games(connection: Connection, found: set[str]) -> None:
    """Version 2 added `loss`, and version 3 `strict`, `level` and `mistakes`."""
    for name in {"loss", "strict", "level", "mistakes"} - found:
        connection.execute(f"ALTER TABLE games ADD COLUMN {name}")
    _run(connection, f"ALTER TABLE games RENAME TO old_games; {_TABLES}; {_FROM_OLD_GAMES}")
    for key, suits, seed, start, moves, listed in connection.execute(_OLD_MISTAKES).fetchall():
        for fields in json.loads(listed):
            mistake = mistakes.checked(Mistake(**fields))
            mistakes.add(connection, key, Deal(suits, seed, start), moves.split(), mistake)
    connection.execute("DROP TABLE old_games")


def _run(connection: Connection, script: str) -> None:
    """`executescript` would end the transaction."""
    for statement in script.split(";"):
        connection.execute(statement)
