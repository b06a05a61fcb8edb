"""Spreading work over the cores."""

import threading

import pytest

from spider_widget.compiled.threads import side_by_side
from spider_widget.support import threads


def threads_used():
    with side_by_side(lambda _: threading.get_ident(), range(5)) as found:
        return set(found) - {threading.get_ident()}


def test_without_threads_the_caller_does_the_work(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(threads, "try_to_start", lambda *_, **__: False)
        assert threads_used() == set()
    assert threads_used()


def test_an_error_comes_in_its_turn():
    with side_by_side(lambda number: 6 // number, [3, 0, 2]) as found:
        assert next(found) == 2
        with pytest.raises(ZeroDivisionError):
            next(found)
