"""What goes into a JupyterLite site, and what is refused. tests/browser/test_lite.py uses one."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.site import SiteError, contents, output
from tools.site.__main__ import main


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def everything_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_text()
        for path in folder.rglob("*")
    }


def copy_notebook(tmp_path, cells, modules):
    """The notebook as the site has it, or None, and the remarks about it."""
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    files = contents.gather([tmp_path / "mine.ipynb", make(tmp_path, {"own.py": ""}) / "own.py"])
    remarks = contents.write(files, tmp_path / "files", modules)
    copied = tmp_path / "files" / "mine.ipynb"
    notebook = nbformat.read(copied, 4) if copied.exists() else None
    return notebook, [remark for remark in remarks if "mine.ipynb" in remark]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.ipynb", "There is no file or folder absent.ipynb"),
        ("a/club.toml b/Club.toml", "b/Club.toml has the same name as a/club.toml"),
        ("Examples", "has the same name as the site's own examples folder"),
        ("text.ipynb", "text.ipynb is not a notebook"),
        ("list.ipynb", "list.ipynb is not a notebook"),
        ("cellless.ipynb", "cellless.ipynb is not a notebook"),
        (".secret", ".secret is hidden"),
        ("bare", "bare has no files in it"),
        ("--output a", "a holds club.toml, which this command did not put there"),
        ("--output text.ipynb", "text.ipynb is a file"),
        ("a --output a/site", "must lie apart"),
        ("--package absent.whl", "There is no file absent.whl"),
        ("--package a/b", "neither the name of a package nor a wheel"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(tmp_path, monkeypatch, arguments, message):
    names = ["a/club.toml", "b/Club.toml", "Examples/x", "text.ipynb", ".secret", "bare/.hidden"]
    make(tmp_path, dict.fromkeys(names, "text"))
    make(tmp_path, {"list.ipynb": "[]", "cellless.ipynb": '{"nbformat": 4, "metadata": {}}'})
    before = everything_in(tmp_path)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=f"^No site was built.*{message}"):
        main(arguments.split())
    assert everything_in(tmp_path) == before


def test_a_site_replaces_an_earlier_one_unless_something_was_added_to_it(tmp_path):
    site = tmp_path / "out" / "site"
    output.replace(site, make(tmp_path / "first", {"files/old": "1"}))
    output.replace(site, make(tmp_path / "second", {"files/new": "2"}))
    assert everything_in(site / "files") == {"new": "2"}
    assert list(site.parent.iterdir()) == [site]

    make(site, {"files/mine": "3"})
    with pytest.raises(SiteError, match="holds files/mine"):
        output.replace(site, make(tmp_path / "third", {"files/newer": "4"}))
    assert everything_in(site / "files") == {"new": "2", "mine": "3"}


def test_the_attribute_files_of_macos_do_not_keep_a_site_from_being_replaced(tmp_path):
    site = tmp_path / "site"
    output.replace(site, make(tmp_path / "first", {"files/old": "1"}))
    make(site, {"files/._old": "attributes"})
    output.replace(site, make(tmp_path / "second", {"files/new": "2"}))
    assert everything_in(site / "files") == {"new": "2"}


def test_a_folder_is_copied_without_what_is_hidden(tmp_path):
    names = ["lib/a.toml", ".git/config", "__pycache__/a.pyc", ".ipynb_checkpoints/a.ipynb"]
    club = make(tmp_path / "club", dict.fromkeys(names, ""))
    copied = [file.name for file in contents.gather([club]) if file.name.parts[0] == "club"]
    assert copied == [Path("club/lib/a.toml")]

    (club / "lib" / "loop").symlink_to(club)
    with pytest.raises(SiteError, match="a link to a folder that holds it"):
        contents.gather([club])


def test_cells_that_cannot_run_give_way_to_one_note(tmp_path):
    tagged = {"tags": ["needs-pandas"]}
    cells = [
        new_code_cell("1"),
        new_markdown_cell("A table", metadata=tagged),
        new_code_cell("import pandas", metadata=tagged),
        new_code_cell("2"),
    ]
    notebook, remarks = copy_notebook(tmp_path, cells, set())
    assert [cell.cell_type for cell in notebook.cells] == ["code", "markdown", "code"]
    assert "It needs pandas" in notebook.cells[1].source
    assert notebook.metadata.kernelspec.name == "python"
    assert remarks == []
    assert copy_notebook(tmp_path, cells, {"pandas"})[0].cells == cells


def test_a_notebook_that_cannot_start_is_left_out(tmp_path):
    cells = [new_markdown_cell("Title"), new_code_cell("1", metadata={"tags": ["needs-numba"]})]
    assert copy_notebook(tmp_path, cells, set()) == (
        None,
        ["Left out mine.ipynb, which needs numba."],
    )


def test_the_teacher_is_warned_of_imports_that_will_fail(tmp_path):
    code = "%time 1\nimport own, os.path, scipy.stats as st\nfrom pandas.io import json"
    _, (remark,) = copy_notebook(tmp_path, [new_code_cell(code)], {"os"})
    assert "imports pandas, scipy, which the site does not have" in remark
