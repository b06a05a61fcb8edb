"""Tells the boards of a cell's earlier runs that they are old."""

from spider_widget.ui.board.presenter import Presenter

from . import notebook

_made_in: dict[Presenter, notebook.CellRun] = {}


def note_new_board(board: Presenter) -> None:
    """A reload can bring back the boards of this cell's earlier runs, so they are told."""
    now = notebook.running_cell()
    if now is None:
        return
    for old, then in list(_made_in.items()):
        if then.cell == now.cell and then.run != now.run and old.game is not board.game:
            forget(old)
            old.lock.run(old.note_outdated)
    _made_in[board] = now


def forget(board: Presenter) -> None:
    _made_in.pop(board, None)
