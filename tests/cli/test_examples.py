"""The command's copies of the examples."""

import nbformat
import pytest

from spider_widget.cli import examples
from tests.support import ROOT


def test_examples_are_renewed_but_never_over_a_users_changes(tmp_path, monkeypatch):
    release, folder = tmp_path / "package" / "bundled" / "examples", tmp_path / "mine"
    release.mkdir(parents=True)
    (folder / "examples").mkdir(parents=True)
    (folder / "examples" / "own.ipynb").write_text("mine")
    monkeypatch.setattr(examples, "PACKAGE", tmp_path / "package")

    def copied(text):
        for name in ("same", "changed", "deleted", "own"):
            (release / f"{name}.ipynb").write_text(text)
        examples.copy_to(folder)
        return {path.stem: path.read_text() for path in (folder / "examples").iterdir()}

    copied("old")
    (folder / "examples" / "changed.ipynb").write_text("mine")
    (folder / "examples" / "deleted.ipynb").unlink()
    assert copied("new") == {"same": "new", "changed": "mine", "deleted": "new", "own": "mine"}
    (folder / ".originals.json").write_text("[")
    assert copied("newer")["changed"] == "mine"


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.ipynb")), ids=lambda x: x.stem)
@pytest.mark.parametrize("edit", ["", " # mine"])
def test_running_and_saving_an_example_is_no_change_to_it(tmp_path, monkeypatch, path, edit):
    release, copy = tmp_path / "bundled" / "examples", tmp_path / "mine" / "examples" / path.name
    release.mkdir(parents=True)
    monkeypatch.setattr(examples, "PACKAGE", tmp_path)
    (release / path.name).write_bytes(path.read_bytes().replace(b"# ", b"# Old ", 1))
    examples.copy_to(tmp_path / "mine")
    notebook = nbformat.read(copy, 4)
    notebook.metadata.language_info = {"name": "python", "version": "3.11"}
    notebook.cells[-1].source += edit
    notebook.cells.append(nbformat.v4.new_code_cell())
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(execution_count=1, outputs=[nbformat.v4.new_output("stream", text="1")])
    nbformat.write(notebook, copy)
    (release / path.name).write_bytes(path.read_bytes())
    examples.copy_to(tmp_path / "mine")
    assert (copy.read_bytes() == path.read_bytes()) == (not edit)
