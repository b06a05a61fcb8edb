"""A process with the board of `spider-widget play`, which does what each line of its input says."""

import json
import sys

from spider_widget.compiled import loading
from tests.ui.conftest import Page, board_alone

loading.is_installed = lambda: False
page = Page(board_alone())
for line in sys.stdin:
    fields = json.loads(line)
    board = "overlay" if page.widget._overlay and fields["kind"] != "remember" else None
    reply = page.command(**fields, board=board, revision=page.shown["revision"])
    about = {"game": page.widget.game.to_json(), "settings": page.widget._settings}
    print(json.dumps(reply | about), flush=True)
