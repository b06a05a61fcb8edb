"""The expert, for the features that ask its opinion."""

from collections.abc import Callable
from typing import TypeVar

from spider_widget.bots.runner import describe_error
from spider_widget.compiled import loading
from spider_widget.expert.bot import wait_until_loaded
from spider_widget.i18n.text import Text, tr
from spider_widget.support import extras

EFFORT = 1.0
PAUSE_SECONDS = 0.15
"""How long a job that follows each move waits, so that the answer to the move goes first."""
_T = TypeVar("_T")


def failure(error: BaseException) -> Text:
    return tr("That failed. {error}", error=describe_error(error))


def what_is_missing() -> Text | None:
    """How to install the solver and the expert, if they are not there."""
    return None if loading.is_installed() else extras.solver_is_missing()


def with_expert(work: Callable[[], _T]) -> Callable[[], _T]:
    """Work for a `Job`, which first waits for the expert."""

    def wait_and_work() -> _T:
        wait_until_loaded("The analysis")
        return work()

    return wait_and_work
