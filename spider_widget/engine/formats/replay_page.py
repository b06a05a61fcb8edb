"""A game as a web page that needs no Python. js/src/replay/ draws it from the data made here."""

import json
from functools import cache
from html import escape
from importlib.resources import files

from spider_widget.engine.history.card_ids import CardTracker
from spider_widget.engine.history.headline import headline
from spider_widget.engine.history.history import History
from spider_widget.engine.history.step import description_of
from spider_widget.engine.positions.position import layout_of, visible_state
from spider_widget.engine.render import picture
from spider_widget.engine.render.markup import Html
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import CARDS, KING, Card
from spider_widget.i18n.languages import Language
from spider_widget.i18n.page import page_messages


@cache
def _script() -> str:
    return (files("spider_widget.engine.render") / "static" / "replay.js").read_text("ascii")


def write(history: History, language: Language) -> Html:
    title = headline(history).into(language)
    data = json.dumps(_game(history, title, language), separators=(",", ":"))
    # The picture is for where scripts do not run, as in a mail or an untrusted notebook.
    still = picture.draw(visible_state(history.position), headline(history), language)
    attribute = escape(data, quote=False).replace("'", "&#39;")
    return Html.of(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<link rel="icon" href="data:,"><title>{_ascii(escape(title))}</title>',
        f"<div><spider-replay data-game='{attribute}'>{_ascii(still)}</spider-replay>"
        f"<script>{_script()}</script></div>",
    )


def _ascii(markup: str) -> str:
    """So that the page is right in whatever encoding it is saved."""
    return markup.encode("ascii", "xmlcharrefreplace").decode()


def _game(history: History, title: str, language: Language) -> dict[str, object]:
    """As `Recording` in js/src/replay/recording.ts."""
    tracker, frames = CardTracker(), []
    faces: dict[int, str] = {}
    before: list[list[int] | None] = [None] * rules.COLUMNS
    for number in range(history.played + 1):
        visible = visible_state(history.position_after(number))
        ids, changed = tracker.current(history.at(number)), {}
        for n, (down, pile) in enumerate(zip(visible.face_down, visible.up, strict=True)):
            if (column := [down, rules.group_length(pile), *ids.columns[n]]) != before[n]:
                changed[n] = before[n] = column
                faces.update(zip(column[2 + down :], [str(CARDS[c]) for c in pile], strict=True))
        words = description_of(history.step(number)).into(language) if number else title
        frames.append([changed, visible.deals_left, len(visible.completed), words])
    for suit, run in zip(visible.completed, ids.runs, strict=True):
        faces.update({card: str(Card(KING - row, suit)) for row, card in enumerate(run)})
    start = history.origin.position
    return {
        "words": page_messages(language),
        "faces": faces,
        "stock": list(tracker.current(history.at(0)).stock),
        "completed": list(map(list, ids.runs)),
        "runs": len(visible_state(start).completed) + rules.runs_to_make(layout_of(start)),
        "isWon": history.position.status is rules.Status.WON,
        "frames": frames,
    }
