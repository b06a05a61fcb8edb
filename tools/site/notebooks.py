"""Fits a notebook to the browser's Python.

A cell that is tagged `needs-pandas`, say, gives way to a note if the site has no such module.
"""

import copy
import re
from itertools import groupby
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from . import SiteError

KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
TAG = "needs-"
# Only at the margin: an indented import may be guarded. Cells with magics cannot be parsed.
IMPORT = re.compile(r"^(?:from (\w+)[\w.]* import |import ([\w., ]+))", re.MULTILINE)


def read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
    except (ValueError, TypeError, AttributeError, KeyError, nbformat.ValidationError) as error:
        reason = str(error).partition("\n")[0]
        raise SiteError(f"{path} is not a notebook that Jupyter can open: {reason}") from None
    return notebook


def needed_to_start(notebook: NotebookNode, modules: set[str]) -> str:
    """What the first code cell lacks, in words. Without it, the notebook is of no use."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return _lacking(code[:1], modules)


def for_site(notebook: NotebookNode, modules: set[str]) -> NotebookNode:
    fitted = copy.deepcopy(notebook)
    fitted.metadata.kernelspec = KERNEL
    fitted.metadata.pop("widgets", None)  # boards of a kernel that pupils do not have
    cells: list[NotebookNode] = []
    for runs, group in groupby(fitted.cells, lambda cell: not _lacking([cell], modules)):
        stretch = list(group)
        cells += stretch if runs else [_note(stretch, modules)]
    fitted.cells = cells
    return fitted


def imports(notebook: NotebookNode) -> set[str]:
    """The top-level modules that the notebook's code imports."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    names = (name for match in IMPORT.findall(code) for name in "".join(match).split(","))
    return {name.split()[0].partition(".")[0] for name in names if name.strip()}


def _lacking(cells: list[NotebookNode], modules: set[str]) -> str:
    tags = (tag for cell in cells for tag in cell.metadata.get("tags", []))
    needs = {tag.removeprefix(TAG) for tag in tags if tag.startswith(TAG)}
    return " and ".join(sorted(needs - modules))


def _note(cells: list[NotebookNode], modules: set[str]) -> NotebookNode:
    needs = _lacking(cells, modules)
    note: NotebookNode = nbformat.v4.new_markdown_cell(
        f"*A step is left out here. It needs {needs}, which this site's Python does not have.*"
    )
    del note["id"]  # older notebooks may not have one
    if "id" in cells[0]:
        note.id = cells[0].id
    return note
