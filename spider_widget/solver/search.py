"""Runs the compiled searches in threads, within limits of time and memory.

Each thread works in rounds, and doubles the width of its beam after each failure. The threads
differ in their widths and weights, and the first to win stops the others. One thread also
tries for a proof between its rounds. The caller's own thread only waits, so it can be interrupted.
"""

import threading
import time
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from functools import partial

import numpy as np

from spider_widget.compiled import state
from spider_widget.compiled.cancelling import POLL_SECONDS, cancel_event, stop_if_cancelled
from spider_widget.compiled.compiler import Array
from spider_widget.engine.positions.position import Position, layout_of, visible_state
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.moves import Move
from spider_widget.support import threads

from .beam import beam_search
from .beam.variations import tables_for
from .proof import exhaustive
from .shortening import shorten
from .solution import Solution, SolveStatus

_FIRST_WIDTH = 160
_BEAM_BYTES = 100_000_000  # for all threads together
_MAX_PROOF_STATES = 1 << 20  # states, which take 150 MB
_FIRST_PROOF_STATES = (1 << 13, 1 << 13, 1 << 11, 1 << 9, 1 << 9, 1 << 9)
"""By the number of deals left. With many to come, a proof seldom fits in memory."""
_LAST_DOUBLING = 20  # by this round, memory limits everything


def search(position: Position, rounds: range, thread_count: int, deadline: float) -> Solution:
    """Searches until there is an answer, or the rounds or `time.monotonic()` run out."""
    began = time.monotonic()
    if position.status is rules.Status.WON:
        return Solution(SolveStatus.SOLVED)
    if not rules.makes_whole_runs(layout_of(position)):
        return Solution(SolveStatus.UNSOLVABLE)
    parallel = _ParallelSearch(position, thread_count)
    parallel.run(rounds, deadline, cancel_event.get())
    stop_if_cancelled()
    moves = () if parallel.line is None else _replay(position, parallel.faces, parallel.line)
    return Solution(parallel.verdict, moves, sum(parallel.states), time.monotonic() - began)


def warm_up() -> None:
    """Compiles all that `search` uses, or loads it from the cache."""
    start, faces = state.pack(layout_of(Position.shuffled(1, 0)))
    stopped = np.ones(1, bool)
    beam_search.run_beam(start, faces, tables_for(1, 0, 0), 1, stopped)
    exhaustive.run_proof(start, faces, 1, stopped)
    shorten(start, faces, np.empty(0, np.int64), stopped)


class _ParallelSearch:
    """The threads of one search, and what they have found."""

    def __init__(self, position: Position, thread_count: int) -> None:
        self.start, self.faces = state.pack(layout_of(position))
        self.verdict = SolveStatus.UNKNOWN
        self.line: Array | None = None
        self.states = [0] * thread_count
        self._suits = position.view.suits
        self._threads = thread_count
        self._prover = min(1, thread_count - 1)  # the thread that also tries for a proof
        self._lock = threading.Lock()
        self._stop_searching = np.zeros(1, bool)
        self._stop_shortening = np.zeros(1, bool)

    def run(self, rounds: range, deadline: float, cancel: threading.Event) -> None:
        if cancel.is_set() or time.monotonic() >= deadline:
            return
        jobs: list[Future[None]] = []

        def add_thread() -> None:
            work = partial(self._work, len(jobs), rounds, deadline)
            jobs.append(threads.submit(work, "spider-solver"))

        try:
            for _ in range(self._prover + 1):
                add_thread()
            while not cancel.is_set() and (left := deadline - time.monotonic()) > 0:
                done, running = wait(jobs, min(left, POLL_SECONDS), FIRST_EXCEPTION)
                if not running or any(job.exception() for job in done):
                    break
                # Most searches are over before many threads could start, so they join in turn.
                if len(jobs) < self._threads and not done:
                    add_thread()
        finally:
            self._stop_searching[0] = self._stop_shortening[0] = True
            wait(jobs)
        for job in jobs:
            job.result()

    def _work(self, thread: int, rounds: range, deadline: float) -> None:
        for number in rounds:
            # Where there are no threads, nobody else is watching the time.
            if self._stop_searching[0] or time.monotonic() >= deadline:
                return
            self._try_beam(thread, number)
            if thread == self._prover and not self._stop_searching[0]:
                self._try_proof(thread, number)

    def _try_beam(self, thread: int, number: int) -> None:
        # The first thread gets the most memory, so that many threads still have one wide beam.
        share = 1 / (thread + 1) / sum(1 / n for n in range(1, self._threads + 1))
        wanted = _FIRST_WIDTH * 2 ** (min(number, _LAST_DOUBLING) + thread / self._threads)
        width = int(min(wanted, share * _BEAM_BYTES / beam_search.BYTES_PER_WIDTH))
        table = tables_for(self._suits, number, thread)
        result = beam_search.run_beam(self.start, self.faces, table, width, self._stop_searching)
        self.states[thread] += result.states
        if result.line is not None:
            self._finish(SolveStatus.SOLVED, result.line)

    def _try_proof(self, thread: int, number: int) -> None:
        capacity = _FIRST_PROOF_STATES[self.start["deals_left"][0]] << min(number, _LAST_DOUBLING)
        # Each try starts afresh, so every other round is often enough.
        if number % 2 or capacity >= 4 * _MAX_PROOF_STATES:
            return
        found = exhaustive.run_proof(
            self.start, self.faces, min(capacity, _MAX_PROOF_STATES), self._stop_searching
        )
        self.states[thread] += found.states
        if found.lost or found.line is not None:
            self._finish(SolveStatus.UNSOLVABLE if found.lost else SolveStatus.SOLVED, found.line)

    def _finish(self, verdict: SolveStatus, line: Array | None) -> None:
        with self._lock:
            if self.verdict is not SolveStatus.UNKNOWN:
                return
            self.verdict = verdict
        self._stop_searching[0] = True
        if line is not None:
            self.line = shorten(self.start, self.faces, line, self._stop_shortening)


def _replay(position: Position, faces: Array, line: Array) -> tuple[Move, ...]:
    """The line as the engine's moves. The engine plays each, and must end with a win."""
    moves = []
    for packed in line.tolist():
        move = state.to_engine_move(packed, faces, visible_state(position).up)
        moves.append(move)
        position = position.after(move)
    if position.status is not rules.Status.WON:
        raise RuntimeError("The solver's line does not win. This is a bug in Spider Widget.")
    return tuple(moves)
