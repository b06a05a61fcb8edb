"""The board of `spider-widget play`, which runs in a kernel of its own for each page."""

from spider_widget.ui.widgets import journals
from spider_widget.ui.widgets.widget import SpiderWidget, come_back


def board() -> SpiderWidget:
    journals.note_one_person()
    widget = SpiderWidget()
    widget.add_class("sw-whole-window")
    come_back(widget)
    return widget
