from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser import hosts
from tests.browser.windows import LabWindows, watched_page

expect.set_options(timeout=15_000)


def pytest_itemcollected(item):
    """pytest calls this only for the tests in this folder."""
    item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def browser():
    # Not for the whole run: while Playwright is open, no other test can start an event loop.
    with hosts.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with watched_page(browser) as page:
        yield page


@pytest.fixture(scope="package")
def lab_server(tmp_path_factory):
    with hosts.jupyter(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="package")
def lab_windows(browser, lab_server, request):
    return LabWindows(browser, lab_server, lambda: request.session.testsfailed)


@pytest.fixture(scope="module")
def lab(lab_windows):
    """One notebook for a module's tests, as starting a kernel takes longer than many of them."""
    with lab_windows.notebook() as notebook:
        yield notebook


@pytest.fixture
def open_lab(lab_windows):
    """Opens a notebook of its own, for a test that changes the window's size or the kernel."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(lab_windows.notebook(**options))
