"""Decides when snapshots go to the page: never in a flood, and always the last one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .scheduler import Cancel, Scheduler

INTERVAL = 1 / 30


class Publisher:
    """Colab drops what a background thread sends, so a throttled send may not arrive.

    Only `deliver` counts. It is called as each cell and each command ends, on their own thread.
    """

    def __init__(self, scheduler: Scheduler, send: Callable[[], None]) -> None:
        self._scheduler = scheduler
        self._send = send
        self._last_sent = -INTERVAL
        self._cancel_timer: Cancel | None = None
        self._is_held = False
        self._is_delivered = True

    def request(self) -> None:
        """Sends now, or when an interval has passed since the last send."""
        self._is_delivered = False
        if self._is_held or self._cancel_timer:
            return
        wait = self._last_sent + INTERVAL - self._scheduler.now()
        if wait <= 0:
            self._send_now()
        else:
            self._cancel_timer = self._scheduler.call_later(wait, self._send_now)

    def deliver(self) -> None:
        """Sends now, unless the page is known to have the latest snapshot."""
        if not self._is_delivered:
            self._send_now()
            self._is_delivered = True

    def confirm(self, *, page_is_current: bool) -> None:
        """Takes a page's word for what it has."""
        self._is_delivered = page_is_current

    @contextmanager
    def as_one(self) -> Iterator[None]:
        """Delivers all the changes made within as a single snapshot."""
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False
            self.deliver()

    def _send_now(self) -> None:
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None
        self._send()
        self._last_sent = self._scheduler.now()
