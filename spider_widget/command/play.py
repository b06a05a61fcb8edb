"""The board of `spider-widget play`, which runs in a kernel of its own for each page."""

from pathlib import Path

from platformdirs import user_data_path

from spider_widget.ui.widgets.widget import SpiderWidget, come_back


def data_folder() -> Path:
    return user_data_path("spider-widget", appauthor=False, ensure_exists=True)


def board() -> SpiderWidget:
    widget = SpiderWidget(journal=data_folder() / "spider.db")
    widget.add_class("sw-whole-window")
    come_back(widget)
    return widget
