"""The cache is only a cache: whatever is wrong with it, the code is compiled again."""

import errno
import os

import numba
import pytest

from spider_widget.compiled import compiler


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives a function that loads compiled code as a new process would, and says from where."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    source = tmp_path / "doubling.py"
    source.write_text("def double(number):\n    return 2 * number\n")

    def start():
        names = {"__name__": "math"}  # the cache needs the name of a module that it can import
        exec(compile(source.read_text(), source, "exec"), names)
        double = compiler.jit_entry(names["double"])
        assert double(21) == 42
        return "cache" if double.stats.cache_hits else "compiler"

    return start


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("share", [0, 0.02, 0.5, 0.99])
def test_a_file_that_is_cut_short_is_replaced(start, tmp_path, suffix, share):
    assert start() == "compiler"
    [path] = tmp_path.rglob(f"*.{suffix}")
    os.truncate(path, int(share * path.stat().st_size))
    assert (start(), start()) == ("compiler", "cache")


@pytest.mark.parametrize("suffixes", [".nbc", (".nbi", ".nbc")])
def test_a_failed_write_costs_only_another_compile(start, monkeypatch, suffixes):
    replace = os.replace

    def on_a_full_disk(source, target):
        if str(target).endswith(suffixes):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    with monkeypatch.context() as full:
        full.setattr(os, "replace", on_a_full_disk)
        assert start() == "compiler"
    assert (start(), start()) == ("compiler", "cache")


def test_a_numba_with_another_kind_of_cache_compiles_each_time(start, monkeypatch):
    for kind in numba.core.caching.Cache, numba.core.caching._Cache:
        monkeypatch.delattr(kind, "flush")
    assert (start(), start()) == ("compiler", "compiler")
