"""A Numba without the undocumented parts that the package uses still runs its code."""

import sys

import numpy as np
import pytest
from numba import TypingError

from spider_widget.compiled import compiler, simd


def weighted_sum_of_squares():
    """Compiles afresh, with a vector passed between an entry point and an inlined function."""

    @compiler.jit_inline
    def squares(vector):
        return simd.dot(vector, vector)

    names = {"simd": simd, "squares": squares}
    exec("def total(rows): return 2 * squares(simd.row(rows, 1))", names)
    rows = simd.new_rows(2)
    rows[0], rows[1] = 7, range(simd.WIDTH)
    return compiler.jit_entry(names["total"])(rows)


EXPECTED = 2 * sum(n * n for n in range(simd.WIDTH))
SPEEDUPS = ["_nrt", "no_cfunc_wrapper", "no_cpython_wrapper", "forceinline"]


def test_this_numba_has_every_speedup():
    options = compiler.compile_options(no_cpython_wrapper=True, forceinline=True)
    assert set(SPEEDUPS) <= set(options)
    assert weighted_sum_of_squares() == EXPECTED


def sum_of_rows(matrix, indexes):
    names, out = {"simd": simd}, simd.new_rows(1)
    exec("def add(m, some, out): simd.set_row(out, 0, simd.sum_of_rows(m, some, len(some)))", names)
    compiler.jit_entry(names["add"])(matrix, indexes, out)
    return out[0]


def test_a_fixed_point_sum_is_close_and_stops_at_its_limit():
    rows = simd.new_rows(2)
    rows[0], rows[1] = 1 / 3, np.linspace(-20, 20, simd.WIDTH)
    total = sum_of_rows(simd.fixed_point(rows), np.int16([0, 1, 1]))
    assert total == pytest.approx(np.clip(rows[0] + 2 * rows[1], -32, 32), abs=2e-3)


def test_an_array_with_gaps_is_refused():
    with pytest.raises(TypingError, match="No match"):
        sum_of_rows(simd.new_rows(4)[::2], np.int16([0, 1]))


@pytest.mark.parametrize("name", SPEEDUPS)
def test_an_option_that_numba_lacks_is_left_out(monkeypatch, name):
    monkeypatch.setattr(
        compiler, "_known_options", lambda: [other for other in SPEEDUPS if other != name]
    )
    assert name not in compiler.compile_options(no_cpython_wrapper=True, forceinline=True)
    assert weighted_sum_of_squares() == EXPECTED


def test_no_speedup_is_used_if_the_list_of_options_has_moved(monkeypatch):
    with monkeypatch.context() as moved:
        moved.setitem(sys.modules, "numba.core.cpu", None)
        options = compiler.compile_options(forceinline=True)
    assert options == {"error_model": "numpy"}


def test_compiling_goes_unreported_if_numba_has_no_events(monkeypatch):
    reports = []
    with monkeypatch.context() as moved:
        moved.setitem(sys.modules, "numba.core.event", None)
        reporting = compiler.reporting(lambda: reports.append(True))
    with reporting:
        assert (weighted_sum_of_squares(), reports) == (EXPECTED, [])
