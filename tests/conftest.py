import logging
import os
import signal

import pytest
from hypothesis import settings

from spider_widget import set_language

# Containers often set this. Every kernel and server would then compile all that it imports anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# Otherwise an assert that fails in a helper does not show its values.
pytest.register_assert_rewrite(
    "tests.analysis", "tests.browser", "tests.command_line", "tests.journal", "tests.other_hosts"
)

collect_ignore = ["other_hosts"]  # tests/run_other_hosts names these files itself


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


@pytest.fixture(autouse=True)
def no_error_is_logged(request):
    """The game and the scheduler log an exception and go on. A test that expects one has caplog."""
    logger, errors = logging.getLogger("spider_widget"), _Errors()
    logger.addHandler(errors)
    yield
    logger.removeHandler(errors)
    assert "caplog" in request.fixturenames or not errors.lines, "\n".join(errors.lines)


@pytest.fixture
def interruptible():
    """A shell starts its background jobs with SIGINT ignored, and then no interrupt is raised."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
