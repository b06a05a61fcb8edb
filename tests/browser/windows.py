"""Browser windows that are watched for errors, and those of JupyterLab, which are used again."""

from collections import defaultdict
from contextlib import contextmanager

from tests.browser.notebook import FORGET_SETTINGS, Notebook, write_notebook


@contextmanager
def watching(page):
    """Fails the test if the board's own code throws on `page`."""
    errors = []

    def note(error):
        errors.append(error.stack or "")

    page.on("pageerror", note)
    yield page
    page.remove_listener("pageerror", note)
    # Hosts load a widget's code from a blob.
    assert [stack for stack in errors if "blob:" in stack] == []


@contextmanager
def watched_page(browser, width=1400, height=900, **options):
    with (
        browser.new_context(viewport={"width": width, "height": height}, **options) as context,
        watching(context.new_page()) as page,
    ):
        yield page


class LabWindows:
    """Lends out windows with JupyterLab loaded, since loading it takes longer than most tests.

    Each loan has a new notebook and a new kernel. A window that saw a test fail is not lent again.
    """

    def __init__(self, browser, server, count_failures):
        self._browser, self._server, self._count_failures = browser, server, count_failures
        self._spare = defaultdict(list)

    @contextmanager
    def notebook(self, cells=("",), width=1400, height=900, reduced_motion="null", **options):
        """`options` are those of Playwright's `new_context`."""
        spare, failures = self._spare[repr(sorted(options.items()))], self._count_failures()
        is_loaded = bool(spare)
        page = spare.pop() if is_loaded else self._browser.new_context(**options).new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(reduced_motion=reduced_motion)
        notebook = Notebook(page, self._server)
        name = write_notebook(self._server.folder, cells)
        try:
            with watching(page):
                yield notebook.open_in_place(name) if is_loaded else notebook.open(name)
                notebook.shut_down()
                if self._count_failures() == failures:
                    _tidy(page)
                    spare.append(page)
        finally:
            if page not in spare:
                page.context.close()


def _tidy(page):
    for tab in page.context.pages:
        if tab is not page:
            tab.close()
    page.unroute_all()
    page.evaluate(FORGET_SETTINGS)
    page.context.clear_permissions()
    page.mouse.move(0, 0)
    page.evaluate(
        """async () => {
            if (document.fullscreenElement) await document.exitFullscreen();
            for (const tab of [...jupyterapp.shell.widgets("main")]) tab.dispose();
        }"""
    )
