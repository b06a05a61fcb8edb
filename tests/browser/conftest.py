from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import hosts
from tests.browser.notebook import Notebook, write_notebook

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    # Not for the whole run: while Playwright is open, no other test can start an event loop.
    with hosts.chromium() as browser:
        yield browser


@contextmanager
def watched_page(browser, width=1400, height=900, **options):
    """A page that fails the test if the board's own code throws on it."""
    errors = []
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        page = context.new_page()
        page.on("pageerror", errors.append)
        yield page
    # Hosts load a widget's code from a blob.
    assert [error.stack for error in errors if "blob:" in (error.stack or "")] == []


@contextmanager
def notebook_in_lab(browser, server, cells=("",), **options):
    with watched_page(browser, **options) as page:
        notebook = Notebook(page, server).open(write_notebook(server.folder, cells))
        yield notebook
        notebook.shut_down()


@pytest.fixture
def page(browser):
    with watched_page(browser) as page:
        yield page


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    with hosts.jupyter(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="module")
def lab(browser, lab_server):
    """One notebook for a module's tests, as opening one takes longer than most of them."""
    with notebook_in_lab(browser, lab_server) as notebook:
        yield notebook


@pytest.fixture
def open_lab(browser, lab_server):
    """Opens a notebook of its own, for a test that changes the page or the kernel."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(notebook_in_lab(browser, lab_server, **options))
