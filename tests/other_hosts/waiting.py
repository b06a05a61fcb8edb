"""Waits for a page to catch up."""

import time

from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException


def wait_for(read, expected=True, seconds=30):
    """Fails unless `read()` gives `expected` in time."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            found = read()
        except (NoSuchElementException, StaleElementReferenceException) as error:
            found = error
        if found == expected:
            return
        assert time.monotonic() < deadline, f"Expected {expected!r}, and found {found!r}."
        time.sleep(0.02)
