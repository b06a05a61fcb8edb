"""The recipe for a feature in docs/reference/development.md works, as it is written."""

import re
import shutil
import subprocess
import sys

from tests.support import ROOT

CHECK = """
from spider_widget import Game, SpiderWidget
cards = "5S 5S 5H 5H 5D 5D 5C 5C 9S 9S".split()
text = "".join(f"{n}: {card}\\n" for n, card in enumerate(cards))
text += "stock: AS AS AH AH AD AD AC AC 2S 2S"
board = SpiderWidget(Game.from_position(text))
print(board.state["marks"])
board.game.deal()
print(board.state["marks"])
"""


def test_a_feature_is_one_new_file_and_one_line(tmp_path):
    recipe = (
        (ROOT / "docs" / "reference" / "development.md")
        .read_text("utf-8")
        .partition("**A feature.**")[2]
    )
    name, code, line = re.search(
        r"`(\w+\.py)`.*?```python\n(.*?)```.*?`(.*?)`", recipe, re.S
    ).groups()
    leave_out = shutil.ignore_patterns("*.nb[ic]")
    package = tmp_path / "spider_widget"
    # Wine lacks the call that `copytree` would copy with.
    shutil.copytree(ROOT / package.name, package, ignore=leave_out, copy_function=shutil.copy)
    (package / "ui" / "features" / name).write_text(code)
    listed = package / "ui" / "features" / "__init__.py"
    listed.write_text(listed.read_text().replace("_NAMES = (", f"_NAMES = (\n    {line}"))
    output = subprocess.check_output([sys.executable, "-c", CHECK], cwd=tmp_path, text=True)
    assert output == "[{'kind': 'advice', 'move': 'deal'}]\n[]\n"
