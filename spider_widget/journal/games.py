"""The queries and changes of a journal's games. Each change touches only its own facts."""

import math
from collections.abc import Sequence
from operator import attrgetter
from sqlite3 import Connection
from typing import Any, get_args

from spider_widget.engine.formats import note_text
from spider_widget.engine.history import movers
from spider_widget.engine.history.history import History, Origin
from spider_widget.engine.positions.position import turns_from
from spider_widget.engine.rules.moves import Move

from .records import LAST_TIME, Deal, Effort, Record, Strict, Summary, Win, has_same_moves, text_of

MOST_IN_MEMORY = 50
"""How many of the games that are not a person's are kept where there is no file."""
OF_DEAL = "suits = ? AND seed IS ? AND start IS ?"
"""Its values are a `Deal`."""
KEPT = "forgotten IS NULL"

_DAY = 86400
_SUMMARY = ", ".join(Summary._fields[:-1])
_LINE = "suits, seed, start, played, moves, movers, winning_moves, winning_movers, notes"
_STRICT = (None, *get_args(Strict))
_SAME_STATE = "key = :key AND updated = :was_updated"
_MOVE = f"""UPDATE games SET
    updated = :updated, forgotten = NULL, yours = :yours, outcome = :outcome, score = :score,
    move_count = :move_count, length = :length, played = :played, moves = :moves, movers = :movers,
    winning_moves = :winning_moves, winning_movers = :winning_movers, notes = :notes,
    loss = CASE WHEN :is_same THEN loss END, level = CASE WHEN :is_same THEN level END
    WHERE {_SAME_STATE}"""
_COUNT = f"""UPDATE games SET
    seconds = max(seconds, :seconds), undos = undos + :more_undos, hints = hints + :more_hints,
    forfeited = forfeited OR :forfeited
    WHERE {_SAME_STATE}"""


# Reading


def summaries(tables: Connection, where: str, *values: object) -> dict[int, Summary]:
    """By id. `where` may end in an order and a limit."""
    rows = tables.execute(f"SELECT id, {_SUMMARY} FROM games WHERE {where}", values)
    return {row[0]: _summary(row[1:]) for row in rows}


def _first(tables: Connection, where: str, *values: object) -> Summary | None:
    return next(iter(summaries(tables, f"{where} LIMIT 1", *values).values()), None)


def with_key(tables: Connection, key: str, *, even_forgotten: bool = False) -> Summary | None:
    return _first(tables, f"key = ? AND (? OR {KEPT})", key, even_forgotten)


def latest(tables: Connection) -> Summary | None:
    """The last game that the person played."""
    return _first(tables, f"yours = 1 AND {KEPT} ORDER BY updated DESC")


def latest_unfinished(tables: Connection, deal: Deal | None, but: str) -> Summary | None:
    """The person's, of that deal if one is given, other than the one with the key `but`."""
    rest = f"{KEPT} AND key != ? ORDER BY updated DESC"
    if deal is None:
        return _first(tables, f"outcome = 'unfinished' AND yours = 1 AND {rest}", but)
    # A plus sign keeps SQLite from the wrong index.
    where = f"{OF_DEAL} AND +outcome = 'unfinished' AND +yours AND {rest}"
    return _first(tables, where, *deal, but)


def recent(tables: Connection, limit: int, *, yours: bool) -> list[Summary]:
    """The one that was played last comes first."""
    where = f"yours = ? AND {KEPT} ORDER BY updated DESC LIMIT ?"
    return list(summaries(tables, where, yours, min(limit, 2**31)).values())


def newest_first(games: Sequence[Summary]) -> list[Summary]:
    return sorted(games, key=attrgetter("updated"), reverse=True)


def has_seen(tables: Connection, deal: Deal) -> bool:
    values = deal.suits, deal.seed or deal.start
    return bool(
        tables.execute("SELECT 1 FROM seen WHERE suits = ? AND deal = ?", values).fetchone()
    )


def load(tables: Connection, key: str) -> Record | None:
    """It checks the game by playing every move."""
    if not (game := with_key(tables, key)):
        return None
    row = tables.execute(f"SELECT {_LINE} FROM games WHERE key = ?", (key,)).fetchone()
    played, moves, by, winning_moves, winning_by, notes = row[3:]
    origin = Deal(*row[:3]).origin()
    history = note_text.added_numbered(replayed(origin, moves, by), (notes or "").splitlines())
    if not 0 <= played <= history.length:
        raise ValueError
    effort, win = Effort(game.seconds, game.undos, game.hints), None
    if game.outcome == "won":
        line = replayed(origin, winning_moves, winning_by) if winning_moves else history
        win = Win(line.with_notes_of(history), effort)
    about = key, game.started, game.updated
    return Record(*about, history.at(played), effort, win, game.strict, game.forfeited)


def replayed(origin: Origin, moves: str, by: str) -> History:
    turns = turns_from(origin.position, [Move.parse(word) for word in moves.split()])
    history = History.starting_at(origin).extended(turns)
    return history._replace(movers=movers.read(by.split(", "), len(turns)))


def _summary(row: Sequence[Any]) -> Summary:
    game = Summary(*row)
    if not (0 <= game.started < LAST_TIME and 0 <= game.updated < LAST_TIME):
        raise ValueError
    if not (0 <= (game.loss or 0) < math.inf and 0 <= (game.level or 0) <= 1):
        raise ValueError
    total = game.score + game.move_count + game.length + game.undos + game.hints
    if type(total) is not int or not math.isfinite(game.seconds) or game.strict not in _STRICT:
        raise ValueError
    seed = None if game.seed is None else int(game.seed)
    return game._replace(seed=seed, yours=bool(game.yours), forfeited=bool(game.forfeited))


# Changing


def add(tables: Connection, record: Record) -> None:
    """Does nothing if the journal has a game with that key."""
    insert(tables, _row(record))
    note_seen(tables, Deal.of(record.history.origin))


def insert(tables: Connection, row: dict[str, object]) -> None:
    if not tables.execute("SELECT 1 FROM games WHERE key = :key", row).fetchone():
        tables.execute(f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def change(tables: Connection, before: Record, after: Record) -> None:
    """Stores the difference, unless another board has taken the game up since `before`.

    Its moves are stored only if `updated` differs. Moves bring back a game that was deleted.
    """
    old, new = (before.win or before).effort, (after.win or after).effort
    values: dict[str, object] = {
        "key": after.key,
        "was_updated": before.updated,
        "seconds": new.seconds,
        "more_undos": new.undos - old.undos,
        "more_hints": new.hints - old.hints,
        "forfeited": after.forfeited,
    }
    tables.execute(_COUNT, values)
    if after.updated == before.updated:
        return
    values |= _row(after) | {"is_same": has_same_moves(before.line, after.line)}
    if tables.execute(_MOVE, values).rowcount:
        kept = before.line.turns_shared_with(after.line)
        tables.execute("DELETE FROM mistakes WHERE game = ? AND key_move > ?", (after.key, kept))
    else:
        add(tables, after)


def _row(record: Record) -> dict[str, object]:
    history, line = record.history, record.line
    is_other = line.length != history.length or line.turns_shared_with(history) < line.length
    row = record.summary()._asdict() | Deal.of(history.origin)._asdict()
    del row["mistakes"]
    return row | {
        "played": history.played,
        "moves": text_of(history),
        "movers": movers_of(history),
        "winning_moves": text_of(line) if is_other else None,
        "winning_movers": movers_of(line) if is_other else None,
        "notes": "\n".join(note_text.write_numbered(history)) or None,
    }


def movers_of(history: History) -> str:
    return ", ".join(movers.write(history.movers, history.length))


def note_seen(tables: Connection, deal: Deal) -> None:
    """A deal stays seen when its games are forgotten."""
    tables.execute(
        "INSERT OR IGNORE INTO seen VALUES (?, ?)", (deal.suits, deal.seed or deal.start)
    )


def note_help(tables: Connection, key: str) -> None:
    """For a game that is not on this board."""
    tables.execute(
        """UPDATE games SET hints = hints + 1, forfeited = strict NOT NULL
        WHERE key = ? AND outcome != 'won'""",
        (key,),
    )


def withdraw(tables: Connection, record: Record) -> None:
    """Removes a game that has proved to be another, unless some other board has changed it."""
    _remove(tables, "key = ? AND updated = ?", record.key, record.updated)


def forget(tables: Connection, key: str, moment: float) -> None:
    """Hides a game. A later call deletes it, once it has been hidden for a day."""
    tables.execute("UPDATE games SET forgotten = ? WHERE key = ?", (moment, key))
    _remove(tables, "forgotten < ? AND strict IS NOT 'counted'", moment - _DAY)


def bring_back(tables: Connection, key: str) -> None:
    tables.execute("UPDATE games SET forgotten = NULL WHERE key = ?", (key,))


def delete(tables: Connection, game_id: int) -> None:
    """For good. The strict record keeps a game's result, or deleting a loss would improve it."""
    tables.execute("UPDATE games SET forgotten = 0 WHERE id = ?", (game_id,))
    _remove(tables, "id = ? AND strict IS NOT 'counted'", game_id)


def trim(tables: Connection) -> None:
    """For a journal in memory, which a bot on a board could fill."""
    older = "SELECT id FROM games WHERE yours = 0 ORDER BY updated DESC LIMIT -1 OFFSET ?"
    _remove(tables, f"id IN ({older})", MOST_IN_MEMORY)


def _remove(tables: Connection, where: str, *values: object) -> None:
    keys = f"SELECT key FROM games WHERE {where}"
    tables.execute(f"DELETE FROM mistakes WHERE game IN ({keys})", values)
    tables.execute(f"DELETE FROM games WHERE {where}", values)
