"""The expert, for the features that ask its opinion."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

from spider_widget.bots.runner import describe_error
from spider_widget.compiled import loading
from spider_widget.compiled.control import SearchControl
from spider_widget.engine.core import extras
from spider_widget.engine.game.lock import GameLock
from spider_widget.engine.positions.view import View
from spider_widget.expert.advice import ExpertAdviser
from spider_widget.expert.bot import expert_cancellable, is_loaded, wait_until_loaded
from spider_widget.messages.text import Text, tr

from .scheduler import Job

EFFORT = 1.0
PAUSE_SECONDS = 0.15
"""How long a job that follows each move waits, so that the answer to the move goes first."""
COMPILING = tr("Compiling. That takes about ten seconds, the first time only.")
_T = TypeVar("_T")


def failure(error: BaseException) -> Text:
    return tr("That failed. {error}", error=describe_error(error))


def what_is_missing() -> Text | None:
    """How to install the solver and the expert, if they are not there."""
    return None if loading.is_installed() else extras.solver_is_missing()


def with_expert(work: Callable[[], _T]) -> Callable[[SearchControl], _T]:
    """Work for a `Job`, which first waits for the expert."""

    def wait_and_work(control: SearchControl) -> _T:
        if not wait_until_loaded("The analysis", control):
            raise CancelledError
        return work()

    return wait_and_work


class Expert:
    """One board's adviser, which hints and the coach share, so that they keep to one plan."""

    def __init__(self, lock: GameLock) -> None:
        self._adviser = ExpertAdviser() if loading.is_installed() else None
        self._loading = Job(lock, lambda: None)
        self._has_begun_loading = False
        if self._adviser:
            self.excuse = tr("The expert is still getting ready.")
        elif extras.can_install("solver"):
            self.excuse = tr("The expert needs the 'solver' extra.")
        else:
            self.excuse = tr("The expert cannot run in the browser's Python.")

    def if_ready(self, view: View) -> ExpertAdviser | None:
        """Asking is what starts to load it."""
        if self._adviser is None or is_loaded():
            return self._adviser
        if not self._has_begun_loading:
            self._has_begun_loading = True
            self._loading.start(
                lambda control: expert_cancellable(view, control=control),
                lambda _: None,
                failed=self._note_failure,
            )
        return None

    def _note_failure(self, _error: Exception) -> None:
        self.excuse = tr("The expert could not be loaded.")
