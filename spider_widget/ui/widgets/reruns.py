"""What passes from one run of a cell to the next: the games played, and which boards are old."""

import sys
import threading

from spider_widget.journal.memory import Memory
from spider_widget.ui.core.presenter import Presenter

from . import notebook

_kernel_memory = Memory()
_marimo_session = threading.local()
_made_in: dict[Presenter, notebook.CellRun] = {}


def memory() -> Memory:
    """The games of the person who is making a board. If it is unclear who that is, none."""
    marimo = sys.modules.get("marimo")
    if marimo and marimo.running_in_notebook():  # which gives each visitor a thread
        own: Memory = vars(_marimo_session).setdefault("memory", Memory())
        return own
    return _kernel_memory if notebook.is_one_persons_process() else Memory()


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
