"""The parts of the `spider-widget` command that need no browser."""

import pytest

from spider_widget.command import examples, main


def test_examples_are_renewed_but_never_over_a_users_changes(tmp_path, monkeypatch):
    release, folder = tmp_path / "package" / "bundled" / "examples", tmp_path / "mine"
    release.mkdir(parents=True)
    (folder / "examples").mkdir(parents=True)
    (folder / "examples" / "own.ipynb").write_text("mine")
    monkeypatch.setattr(examples, "_PACKAGE", tmp_path / "package")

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


@pytest.mark.parametrize(("arguments", "library"), [([], "JupyterLab"), (["play"], "Voila")])
def test_a_missing_extra_is_named(monkeypatch, arguments, library):
    monkeypatch.setattr("sys.argv", ["spider-widget", *arguments])
    monkeypatch.setattr(main, "find_spec", lambda name: name == "platformdirs")
    with pytest.raises(SystemExit, match=f"needs {library}, from Spider Widget's 'all' extra"):
        main.main()
