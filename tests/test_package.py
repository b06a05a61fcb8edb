import subprocess
import sys

import pytest

from tests.support import PERFT, ROOT


def test_the_engine_loads_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); from spider_widget import Game, bots;"
        "game = Game(); game.hint(); game._repr_svg_();"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"spider_widget"}


def test_a_missing_extra_is_named_when_it_is_used():
    code = """
import sys
sys.modules.update(gymnasium=None, numba=None, numpy=None)
from spider_widget import *
solver = (lambda: solve(Game()), lambda: review(Game()), winnable_seed)
arrays = (Game().view.to_numpy, lambda: policy_bot(max), lambda: demonstrations(bots.greedy))
for feature in (SpiderEnv, *arrays, *solver, lambda: bots.expert(Game().view)):
    try:
        feature()
    except ImportError as error:
        print(error)
"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.count('pip install ".[gym]"') == 4
    assert output.count('pip install ".[solver]"') == 4


def test_importing_every_name_leaves_numba_alone():
    code = (
        "import sys; from spider_widget import *;"
        "from spider_widget.compiled.loading import is_installed;"
        "print(is_installed(), 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True False\n"


UNDER_PYODIDE = """
import asyncio, sys
from spider_widget import Game
from spider_widget.ui.runtime.publisher import Publisher
from spider_widget.engine.game.lock import GameLock

game = Game(1, 0)
while hint := game.hint():
    game.play(hint.move)
sent = []
lock = GameLock()
number = None
publisher = Publisher(lock, lambda: {"state": number}, lambda: None, lambda _: sent.append(number))
for number in range(3):
    lock.run(publisher.request)
while sent[-1] != number:
    await asyncio.sleep(0.01)
print(sys.platform, game.status, game._repr_svg_()[:4], sent[-1])
print(game.start.to_text(), end="")
"""


@pytest.mark.slow
def test_the_core_plays_under_pyodide():
    command = ["node", ROOT / "js" / "pyodide.mjs"]
    output = subprocess.check_output(command, input=UNDER_PYODIDE, text=True)
    assert output == "emscripten won <svg 2\n" + PERFT[0]["position"]
