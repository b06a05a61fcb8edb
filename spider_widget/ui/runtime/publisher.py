"""Decides when a board's traits go to the page: never in a flood, and always the last."""

from collections.abc import Callable

from spider_widget.engine.game.lock import GameLock, afterwards

from .scheduler import Timer, now

INTERVAL = 1 / 30

Versions = dict[str, object]
"""For each trait, a value that changes when the trait does."""


class Publisher:
    """Use it within `GameLock.run`. It saves and sends once the lock is released.

    Colab drops what a background thread sends, so a throttled send may not arrive. Only `deliver`
    counts. The widget calls it as each cell and each message ends, on their own thread.
    """

    def __init__(
        self,
        lock: GameLock,
        versions: Callable[[], Versions],
        save: Callable[[], None],
        send: Callable[[str], None],
    ) -> None:
        """`save` comes before each `send`, so that nothing which was seen can be lost."""
        self._lock = lock
        self._versions = versions
        self._save = save
        self._send = send
        self._timer = Timer(lock)
        self._last_sent = -INTERVAL
        self._sent = versions()
        self._delivered = versions()

    def request(self) -> None:
        """Sends now, or when an interval has passed since the last send."""
        if not self._timer.is_waiting:
            afterwards(self._send_if_due)

    def deliver(self) -> None:
        """Sends now whatever the page is not known to have."""
        self._last_sent = now()  # so that the requests which are waiting leave it to this send
        afterwards(lambda: self._send_now(self._delivered))

    def confirm(self, trait: str, *, page_is_current: bool) -> None:
        """Takes a page's word for what it has."""
        self._delivered[trait] = self._versions()[trait] if page_is_current else object()

    def _send_if_due(self) -> None:
        with self._lock.still:
            if self._timer.is_waiting or self._sent == self._versions():
                return
            if (wait := self._last_sent + INTERVAL - now()) > 0:
                self._timer.start(wait, lambda: afterwards(lambda: self._send_now(self._sent)))
                return
        self._send_now(self._sent)

    def _send_now(self, known: Versions) -> None:
        self._last_sent = now()
        self._save()
        with self._lock.still:
            self._timer.cancel()
            for trait, version in self._versions().items():
                if known[trait] != version:
                    self._send(trait)
                    known[trait] = self._sent[trait] = version
            self._last_sent = now()
