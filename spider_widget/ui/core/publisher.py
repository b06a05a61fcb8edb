"""Decides when snapshots go to the page: never in a flood, and always the last one."""

from collections.abc import Callable

from spider_widget.engine.game.lock import GameLock, afterwards

from .scheduler import Timer, now

INTERVAL = 1 / 30


class Publisher:
    """Use it within `GameLock.run`. It saves and sends once the lock is released.

    Colab drops what a background thread sends, so a throttled send may not arrive. Only `deliver`
    counts. It is called as each cell and each command ends, on their own thread.
    """

    def __init__(self, lock: GameLock, save: Callable[[], None], send: Callable[[], None]) -> None:
        """`save` comes before each `send`, so that nothing which was seen can be lost."""
        self._lock = lock
        self._save = save
        self._send = send
        self._timer = Timer(lock)
        self._last_sent = -INTERVAL
        self._requests = 1
        self._sent = self._delivered = 1
        """How many requests the last snapshot of each kind answered."""

    def request(self) -> None:
        """Sends now, or when an interval has passed since the last send."""
        self._requests += 1
        if not self._timer.is_waiting:
            afterwards(self._send_if_due)

    def deliver(self) -> None:
        """Sends now, unless the page is known to have the latest snapshot."""
        self._last_sent = now()  # so that the requests which are waiting leave it to this send
        afterwards(self._deliver)

    def confirm(self, *, page_is_current: bool) -> None:
        """Takes a page's word for what it has."""
        self._delivered = self._requests if page_is_current else 0

    def _send_if_due(self) -> None:
        with self._lock.still:
            if self._sent == self._requests or self._timer.is_waiting:
                return
            if (wait := self._last_sent + INTERVAL - now()) > 0:
                self._timer.start(wait, lambda: afterwards(self._send_now))
                return
        self._send_now()

    def _deliver(self) -> None:
        if self._delivered != self._requests:
            self._delivered = self._send_now()

    def _send_now(self) -> int:
        self._last_sent = now()
        self._save()
        with self._lock.still:
            self._timer.cancel()
            self._send()
            self._sent, self._last_sent = self._requests, now()
            return self._sent
