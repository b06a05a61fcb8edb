"""Importing this registers the environments: `gymnasium.make("spider_widget.gym:Spider1-v1")`.

People save Gymnasium's specs with their data, so the addresses in them are here, and will stay.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from .engine.rules.shuffle import SUIT_MODES
from .support import extras

__all__ = ["SpiderEnv", "SpiderVectorEnv"]

if TYPE_CHECKING or find_spec("gymnasium"):
    import gymnasium

    from .environments.single import SpiderEnv
    from .environments.vector import SpiderVectorEnv

    for _suits in SUIT_MODES:
        gymnasium.register(
            f"Spider{_suits}-v1",
            f"{__name__}:SpiderEnv",
            vector_entry_point=f"{__name__}:SpiderVectorEnv",
            kwargs={"suits": _suits},
        )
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
