"""Puts a game from the journal back on a board."""

from functools import partial

from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.history.changes import Author
from spider_widget.engine.history.history import new_deal
from spider_widget.engine.history.movers import Actor
from spider_widget.i18n.text import Text, sentences, tr
from spider_widget.journal import games, player
from spider_widget.journal.player import LastTable
from spider_widget.journal.storage import Found, Storage
from spider_widget.ui.runtime.keeper import Keeper
from spider_widget.ui.screens.play.screen import why_uncounted

from .presenter import Presenter

TAKEN = tr("This game is being played in another tab or notebook.")


def resume(board: Presenter, found: Found) -> Text:
    """Returns what to tell the player."""
    record, recorder = found.record, board.keeper.recorder
    if record.key != recorder.record.key or recorder.entry.is_taken:
        recorder.resume(found)
        afterwards(board.keeper.save)
        afterwards(partial(Keeper.save_all, board.keeper.storage.memory))
    if record.strict == "counted" and record.forfeited:
        return tr("Here is that game again. It no longer counts as a strict game.")
    return sentences(tr("Here is that game again, as it was left."), why_uncounted(record.history))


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
    store, recorder = board.store, board.keeper.recorder
    if found:
        recorder.resume(found)
    else:
        store.start(table.origin if table else store.history.origin, is_chosen=False)
    if table and found and table.wound_back_to is not None:
        store.act(Author(Actor.REPLAY), partial(store.seek, table.wound_back_to))
    if table and table.was_helped and not found:
        recorder.note_help()
