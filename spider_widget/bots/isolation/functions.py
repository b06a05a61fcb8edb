"""Makes a function ready to be sent to a process of its own."""

from spider_widget.bots.packing import pack
from spider_widget.bots.runner import Bot, describe_error

from .pipe import Entrant


def function_entrant(name: str, bot: Bot) -> Entrant:
    try:
        return Entrant(pack(bot))
    except Exception as error:
        raise TypeError(
            f"{name!r} cannot be sent to another process, because of something that it uses. "
            f"Put it in a .py file. {describe_error(error)}"
        ) from error
