import pytest

from spider_widget.journal.database import Database
from tests.journal.boards import Board


@pytest.fixture
def path(tmp_path):
    return tmp_path / "spider.db"


@pytest.fixture(params=["memory", "journal", "new kernels"])
def open_board(request, path):
    """Opens boards as cells do. A cell's end flushes the boards before it."""
    memory, boards = Database(), []

    def open_board(game=None, **options):
        for board in boards:
            board.flush()
        shared = None if request.param == "new kernels" else memory
        boards.append(Board(game, shared, None if request.param == "memory" else path, **options))
        return boards[-1]

    return open_board
