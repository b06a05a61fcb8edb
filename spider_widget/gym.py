"""Importing this registers the environments: `gymnasium.make("spider_widget.gym:Spider1-v1")`."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from .engine.core import extras

__all__ = ["SpiderEnv"]

if TYPE_CHECKING or find_spec("gymnasium"):
    from .environments.registration import SpiderEnv
else:

    class SpiderEnv:
        """Spider as a Gymnasium environment. This placeholder stands in when Gymnasium is missing.

        Args:
            *args: Ignored.
            **kwargs: Ignored.

        Raises:
            ImportError: Always. The message says how to install the `gym` extra.
        """

        def __init__(self, *args: object, **kwargs: object) -> None:
            raise extras.missing("SpiderEnv", "Gymnasium", "gym")
