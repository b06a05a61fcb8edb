import itertools
import logging
import os
import signal
import sys
import weakref

import pytest
from hypothesis import settings

from spider_widget.i18n import languages
from spider_widget.journal import places

# Containers often set this. Every kernel and server would then compile all that it imports anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Otherwise an assert that fails in a helper does not show its values.
pytest.register_assert_rewrite(
    "tests.analysis", "tests.browser", "tests.command_line", "tests.journal", "tests.other_hosts"
)

_numbers = itertools.count()

collect_ignore = ["other_hosts"]  # tests/run_other_hosts names these files itself


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    languages._chosen, languages._followed = None, languages.ENGLISH


@pytest.fixture(autouse=True, scope="session")
def _no_real_journal(tmp_path_factory):
    """For what outlives a test, such as a server. Every process that it starts inherits this."""
    os.environ[places.VARIABLE] = str(tmp_path_factory.mktemp("own") / "spider.db")


@pytest.fixture(autouse=True)
def own_journal(monkeypatch, tmp_path_factory):
    """The player's own journal, for this test alone. Neither it nor its folder exists yet."""
    path = tmp_path_factory.getbasetemp() / f"own-{next(_numbers)}" / "spider.db"
    monkeypatch.setenv(places.VARIABLE, str(path))
    return path


@pytest.fixture(autouse=True)
def _boards_are_closed(monkeypatch):
    """An open board keeps an eye on its journal, and so would go on into later tests."""
    opened = weakref.WeakSet()
    if boards := sys.modules.get("spider_widget.ui.widgets.board"):
        opening = boards.Board._opening
        monkeypatch.setattr(
            boards.Board, "_opening", lambda x, *args: opened.add(x) or opening(x, *args)
        )
    yield
    for board in list(opened):
        if board._is_open:
            board.close()


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


@pytest.fixture(autouse=True)
def logged():
    """The game and the scheduler log an error and go on. That fails a test, unless it takes it.

    This gives a function that takes the errors so far, and returns their text.
    """
    logger, errors = logging.getLogger("spider_widget"), _Errors()

    def take():
        taken, errors.lines = errors.lines, []
        return taken

    logger.addHandler(errors)
    yield take
    logger.removeHandler(errors)
    assert not errors.lines, "\n".join(errors.lines)


@pytest.fixture
def interruptible():
    """A shell starts its background jobs with SIGINT ignored, and then no interrupt is raised."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
