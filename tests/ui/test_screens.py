"""No order of a list, and no list of options, decides what a board shows."""

import pytest

from spider_widget import Game, SpiderWidget
from spider_widget.ui.board import features
from spider_widget.ui.runtime.feature import Feature, Features, command
from spider_widget.ui.widgets import board


def test_both_warnings_show_whichever_feature_comes_first(connect, tmp_path, monkeypatch, logged):
    shown = []
    for name, kinds in ("a", features.FEATURES), ("b", features.FEATURES[::-1]):
        monkeypatch.setattr(board, "FEATURES", kinds)
        (folder := tmp_path / name).mkdir()
        files = {"journal": folder / "spider.db", "autosave": folder / "game.json"}
        page = connect(SpiderWidget(Game(2, 7), **files))
        for path in files.values():
            path.write_text("my notes")
        page.play("deal")
        shown.append(page.shown | {"serial": 0})
        page.widget.close()
    assert (shown[0], len(shown[0]["warnings"]), len(logged())) == (shown[1], 2, 4)


def test_every_option_reaches_the_features(monkeypatch):
    heard = []
    monkeypatch.setattr(features.FEATURES[-1], "on_option", lambda _, name: heard.append(name))
    widget = SpiderWidget()
    others = {"theme": "dark", "language": "de"}
    for name in (options := widget.trait_names(option=True)):
        setattr(widget, name, others.get(name) or not getattr(widget, name))
    assert heard == options


def test_two_features_cannot_claim_one_command():
    class Claimant(Feature):
        @command()
        def hint(self):
            pass

    owner, both = SpiderWidget()._presenter, Features()
    both.add(Claimant(owner))
    with pytest.raises(TypeError, match="Two features have the command 'hint'"):
        both.add(Claimant(owner))
