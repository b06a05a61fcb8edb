"""Seeds the global random generators for one game, so that any process plays it the same."""

import random
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

_LOCK = threading.RLock()  # the generators are shared by all of a worker's threads


def _numpy_random() -> ModuleType | None:
    """Imported here, as a bot that did so in the middle of a game would find it unseeded."""
    try:
        return import_module("numpy.random")
    except ImportError:
        return None


class Generators(NamedTuple):
    """How the generators stand as a game begins. Unlike the deal's seed, a bot may know this."""

    random_state: tuple[Any, ...]
    numpy_seed: int

    @staticmethod
    def for_deal(seed: int) -> "Generators":
        # A generator's state tells what it was seeded with, so that must not be the deal's seed.
        digest = sha256(f"bot {seed}".encode()).digest()
        return Generators(random.Random(digest[4:]).getstate(), int.from_bytes(digest[:4]))

    def install(self) -> None:
        random.setstate(self.random_state)
        if numpy_random := _numpy_random():
            numpy_random.seed(self.numpy_seed)

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Installs these, and puts the caller's own back afterwards."""
        with _LOCK, ExitStack() as restore:
            restore.callback(random.setstate, random.getstate())
            if numpy_random := _numpy_random():
                restore.callback(numpy_random.set_state, numpy_random.get_state())
            self.install()
            yield
