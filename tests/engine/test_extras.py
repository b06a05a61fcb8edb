import sys

from spider_widget.support import extras


def test_on_a_computer_every_extra_can_be_installed():
    assert extras.can_install("solver")
    assert 'pip install ".[solver]"' in str(extras.missing("solve()", "Numba", "solver"))


def test_in_a_browser_nobody_is_sent_to_a_clone(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "emscripten")
        possible = extras.can_install("solver"), extras.can_install("gym")
        solver = str(extras.missing("solve()", "Numba", "solver"))
        arrays = str(extras.missing("to_numpy()", "NumPy", "gym"))
    assert possible == (False, False)
    assert solver.startswith("solve() cannot run in the browser's Python")
    assert arrays.endswith("--package numpy")
