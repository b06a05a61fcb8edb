"""The recipe for a feature in docs/reference/development.md works, as it is written."""

import re
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from tests.support import ROOT

STEP = re.compile(r"In `([\w/.]+)`:\n\n```\w+\n(.*?)```.*?add `(.*?)` to `([\w/.]+)`", re.S)


def test_a_feature_is_a_file_and_a_line_on_each_side(open_lab, tmp_path):
    leave_out = shutil.ignore_patterns("*.nb[ic]", "node_modules")
    for folder in ("spider_widget", "js", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=leave_out)
    (tmp_path / "js" / "node_modules").symlink_to(ROOT / "js" / "node_modules")
    steps = STEP.findall((ROOT / "docs" / "reference" / "development.md").read_text("utf-8"))
    assert len(steps) == 2
    for name, code, line, list_name in steps:
        (tmp_path / name).write_text(code)
        text = (tmp_path / list_name).read_text()
        is_python = name.endswith(".py")
        text = text.replace("_NAMES = (", f"_NAMES = ({line}") if is_python else text + line
        (tmp_path / list_name).write_text(text)
    subprocess.run([sys.executable, "-m", "tools.protocol"], cwd=tmp_path, check=True)
    for command in (["npx", "tsc", "-p", "."], ["npm", "run", "build"]):
        subprocess.run(command, cwd=tmp_path / "js", check=True)

    lab = open_lab()
    lab.run(f"import sys; sys.path.insert(0, {str(tmp_path)!r})")
    board, _ = lab.show_deal(2, 7)
    board.choose("Unseen cards")
    expect(board.root.get_by_role("tabpanel")).to_have_text(
        "94 cards are still unseen.", use_inner_text=True
    )
    board.stock.click()
    expect(board.root.get_by_role("tabpanel")).to_have_text(
        "84 cards are still unseen.", use_inner_text=True
    )
