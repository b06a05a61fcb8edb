"""The queries and changes of what analyses have found, and of when each mistake is practised."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Sequence
from sqlite3 import Connection

from spider_widget.engine.history.findings import Findings, Mistake
from spider_widget.engine.history.history import History

from . import games
from .games import KEPT, OF_DEAL
from .records import LAST_TIME, Deal, Summary, text_of

_COLUMNS = "position, key_move, kind, loss, better, due, practised, stability, difficulty"
_BEGINS_WITH = (
    f"{OF_DEAL} AND {KEPT} AND instr(coalesce(winning_moves, moves) || ' ', ? || ' ') = 1"
)
_ANALYSED = f"""player = 'person' AND {KEPT}
    AND (level NOT NULL OR key IN (SELECT game FROM mistakes)) ORDER BY started DESC LIMIT ?"""
_PRACTISE = "UPDATE mistakes SET due = ?, practised = ?, stability = ?, difficulty = ?"


def analysed(tables: Connection, limit: int = -1) -> dict[int, Summary]:
    """A person's latest analysed games by id, with their mistakes in the order of play."""
    found = games.summaries(tables, _ANALYSED, limit)
    by_game = defaultdict(list)
    rows = f"SELECT game, {_COLUMNS} FROM mistakes"
    keys = f"SELECT key FROM games WHERE {_ANALYSED}"
    for key, *row in tables.execute(f"{rows} WHERE game IN ({keys}) ORDER BY position", (limit,)):
        recall = None if row[6] is None else row[6:]
        by_game[key].append(checked(Mistake._make([*row[:6], recall])))
    return {n: game._replace(mistakes=tuple(by_game[game.key])) for n, game in found.items()}


def checked(mistake: Mistake) -> Mistake:
    """Raises an error for a value that no analysis gives."""
    position, key_move, kind, loss, better, due, recall = mistake
    is_sound = type(position + key_move) is int and type(kind + better) is str
    if not (is_sound and 0 <= loss <= 1 and 0 <= due < LAST_TIME):
        raise ValueError
    if recall is None:
        return mistake
    last, stability, difficulty = recall
    if not (0 <= last < LAST_TIME and 0 < stability < math.inf and 1 <= difficulty <= 10):
        raise ValueError
    return mistake._replace(recall=(last, stability, difficulty))


def are_wanted(tables: Connection, history: History) -> bool:
    """Whether any game begins as that one does."""
    values = *Deal.of(history.origin), text_of(history.cut(history.played and 1))
    return bool(tables.execute(f"SELECT 1 FROM games WHERE {_BEGINS_WITH}", values).fetchone())


def note_findings(tables: Connection, history: History, found: Findings) -> None:
    """They go to whichever games have those moves. A mistake goes to the first of them alone."""
    deal, moves = Deal.of(history.origin), text_of(history.cut(history.played)).split()
    tables.execute(
        f"UPDATE games SET loss = ?, level = ? WHERE +move_count = ? AND {_BEGINS_WITH}",
        (found.loss, found.level, len(moves), *deal, " ".join(moves)),
    )
    first = f"SELECT key FROM games WHERE +player = 'person' AND {_BEGINS_WITH} ORDER BY id"
    for each in found.mistakes:
        if game := tables.execute(first, (*deal, " ".join(moves[: each.key_move]))).fetchone():
            add(tables, game[0], deal, moves, each)


def add(tables: Connection, key: str, deal: Deal, moves: Sequence[str], mistake: Mistake) -> None:
    """The moves that led to a mistake name it, so two games that share them share the mistake."""
    name = hashlib.sha256(repr((*deal, *moves[: mistake.key_move])).encode()).hexdigest()[:16]
    insert(tables, (name, key, *mistake[:6], *(mistake.recall or [None] * 3)))


def insert(tables: Connection, row: Sequence[object]) -> None:
    """A whole row. Of a mistake that is known, only a later practice is taken."""
    name, key, *_, due, practised, stability, difficulty = row
    tables.execute(f"INSERT OR IGNORE INTO mistakes VALUES ({', '.join('?' * len(row))})", row)
    tables.execute(
        f"{_PRACTISE} WHERE id = ? AND coalesce(practised, 0) < ?",
        (due, practised, stability, difficulty, name, practised),
    )
    tables.execute(
        f"""UPDATE OR IGNORE mistakes SET game = ?
        WHERE id = ? AND NOT EXISTS (SELECT 1 FROM games WHERE key = game AND {KEPT})""",
        (key, name),
    )


def note_practice(tables: Connection, key: str, mistake: Mistake) -> None:
    assert mistake.recall is not None
    values = mistake.due, *mistake.recall, key, mistake.position
    tables.execute(f"{_PRACTISE} WHERE game = ? AND position = ?", values)
