"""Puts a game from the journal back on a board."""

from functools import partial

from spider_widget.engine.game.changes import Author
from spider_widget.engine.game.history import History, new_deal
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.game.movers import Actor, player_of
from spider_widget.journal import games, player
from spider_widget.journal.player import LastTable
from spider_widget.journal.storage import Found, Storage
from spider_widget.messages.text import Text, sentences, tr

from .presenter import Presenter
from .shared_game import SharedGame


def resume(board: Presenter, found: Found) -> Text:
    """Returns what to tell the player."""
    record, recorder = found.record, board.recorder
    if record.key != recorder.record.key or recorder.entry.is_taken:
        board.shared.stop_playback()
        recorder.resume(found)
        afterwards(board.shared.save)
        afterwards(partial(SharedGame.save_all, board.shared.storage.memory))
    if record.strict == "counted" and record.forfeited:
        return tr("Here is that game again. It no longer counts as a strict game.")
    return sentences(tr("Here is that game again, as it was left."), why_uncounted(record.history))


def why_uncounted(history: History) -> Text | None:
    """Why the statistics leave that game out, if they do."""
    return {
        "person": None,
        "bot": tr("A computer has played in it, so it does not count in your statistics."),
        "shared": tr("It was pasted in, so it does not count in your statistics."),
    }[player_of(history.movers)]


def last_table(storage: Storage) -> tuple[LastTable | None, Found | None]:
    """What a hand last had before it, and that game if it has moves. It uses the disk."""
    main = storage.main
    table = main.read(player.last_table)
    if table and table.game is None:
        return table, None
    if table and table.game and (record := main.read(games.load, table.game)):
        return table, Found(record, main)
    # The game has been deleted, or the journal is older than this fact.
    if not (last := main.read(games.latest)):
        return None, None
    record = main.read(games.load, last.key) if last.is_to_come_back_to else None
    table = LastTable(last.key, new_deal(last.suits, None), None, False, last.strict is not None)
    return table, Found(record, main) if record else None


def lay(board: Presenter, table: LastTable | None, found: Found | None) -> None:
    """Call it as a hand, so that even a first deal is there next time."""
    store, recorder = board.store, board.recorder
    if found:
        recorder.resume(found)
    else:
        store.start(table.origin if table else store.history.origin, is_chosen=False)
    if table and found and table.wound_back_to is not None:
        store.act(Author(Actor.REPLAY), partial(store.seek, table.wound_back_to))
    if table and table.was_helped and not found:
        recorder.note_help()
