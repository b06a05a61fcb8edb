"""Each command of the board, timed until the work that it sets off has ended."""

import json
import time
from collections.abc import Iterator
from typing import Any

from spider_widget import Game, SpiderWidget, bots
from spider_widget.engine.game.game import store_of
from spider_widget.engine.history.changes import Author
from spider_widget.engine.history.movers import Actor
from spider_widget.ui.runtime import scheduler
from tests.ui.conftest import HandClock, Page

from .calls import SIZES, played

_PAUSE = 0.2  # longer than any job waits, and shorter than a step of playback

# In the order of a visit. `key`, `line` and the parts of `move` stand for those of the game.
TOUR: list[tuple[str, dict[str, Any]]] = [
    *(
        (name, {})
        for name in (
            "sync",
            "undo",
            "redo",
            "cards_left",
            "share",
            "earlier_code",
            "dismiss_earlier",
        )
    ),
    ("click", {"column": 0, "count": 1}),
    ("hint", {"index": 0}),
    ("move", {"source": "source", "target": "target", "count": "count"}),
    ("undo", {}),
    ("send", {"source": "source", "count": "count"}),
    ("seek", {"to": "length"}),
    ("download", {"what": "page"}),
    ("remember", {"name": "coach", "value": False, "is_choice": True}),
    *((name, {}) for name in ("can_win", "cancel", "show", "finish")),
    ("playback", {"action": "stop"}),
    ("review", {}),
    ("mistake", {"number": 1}),
    *((name, {}) for name in ("show_plan", "play_step", "whole_plan", "next_mistake", "try_again")),
    ("look", {"to": 0}),
    *((name, {}) for name in ("hindsight", "watch", "watch_rematch", "download_review")),
    ("look", {"to": "length"}),
    *(
        (name, {})
        for name in ("play_on", "learn", "practise", "next_aim", "next_exercise", "leave")
    ),
    *(("lesson", {}), ("leave", {}), ("study", {"lesson": "king"}), ("leave", {})),
    *((name, {}) for name in ("restart", "deal", "real_game")),
    ("list_games", {"limit": 20}),
    ("forget", {"key": "key", "limit": 20}),
    ("bring_back", {"key": "key", "limit": 20}),
    ("resume", {"key": "key"}),
    ("new_game", {"suits": "suits", "seed": ""}),
    ("deal_winnable", {"suits": "suits"}),
    ("open_text", {"text": "line"}),
    *((name, {}) for name in ("next_note", "side_line", "leave", "reopen", "set_aside")),
]


def _facts(game: Game, page: Page) -> dict[str, object]:
    move = next((each for each in game.legal_moves() if each.count), game.moves[-1])
    noted = game.copy()
    noted.annotate("A note.", at=0, line=bots.greedy(game.start.view) or ())
    return {
        **{"source": move.source, "target": move.target, "count": move.count},
        **{"length": len(game.moves), "suits": game.suits, "line": noted.to_text()},
        "key": page.key(0),
    }


def timed(size: str, seed: int) -> Iterator[tuple[str, str, float]]:
    """A command that the game gives no occasion for is refused, and not counted."""
    suits, most, _ = SIZES[size]
    game, real = played(suits, seed, most), scheduler.clock
    clock: Any = HandClock()
    scheduler.clock = clock
    page = Page(SpiderWidget(suits=suits, seed=seed, journal="a.db", autosave="a.json"))
    store_of(page.widget.game).play(game.moves, Author(Actor.HAND))
    facts = _facts(game, page)
    for name, fields in TOUR:
        given = json.loads(json.dumps({key: facts.get(x, x) for key, x in fields.items()}))
        where = {"board": "overlay" if page.widget._overlay else None}  # noqa: SLF001
        start = time.perf_counter()
        reply = page.command(name, revision=page.shown["revision"], **where, **given)
        clock.advance(_PAUSE)
        if "error" not in reply:
            yield f"the board's {name}", size, time.perf_counter() - start
    page.widget.close()
    scheduler.clock = real
