"""A game as a web page that needs no Python. js/src/replay/ draws it from the data made here."""

import json
from collections.abc import Iterator
from functools import cache
from html import escape
from importlib.resources import files

from spider_widget.engine.hints.ideas import tables_along
from spider_widget.engine.history.card_ids import CardTracker
from spider_widget.engine.history.headline import headline
from spider_widget.engine.history.history import History
from spider_widget.engine.history.notes import SHOWS_A_CARD, Note, seen_moves
from spider_widget.engine.history.step import description_of
from spider_widget.engine.positions.position import layout_of, turns_from, visible_state
from spider_widget.engine.render import picture
from spider_widget.engine.render.markup import Html, image
from spider_widget.engine.render.page_marks import for_a_page, pointer, with_lanes
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import KING, Card, decode
from spider_widget.engine.rules.move_words import move_to_make
from spider_widget.engine.rules.moves import as_column_move
from spider_widget.i18n.languages import Language
from spider_widget.i18n.page import page_messages
from spider_widget.i18n.text import Text, sentences, tr, translated


@cache
def _script() -> str:
    return (files("spider_widget.engine.render") / "static" / "replay.js").read_text("ascii")


def write(history: History, language: Language, title: str = "") -> Html:
    history = history.cut(history.played)
    data = json.dumps(_game(history, title, language), separators=(",", ":"))
    attribute = escape(data, quote=False).replace("'", "&#39;")
    article = _ascii("".join(_article(history, title, language)))
    name = _ascii(escape(title or headline(history).into(language)))
    return Html.of(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<link rel="icon" href="data:,"><title>{name}</title>',
        f"<div><spider-game data-game='{attribute}'>{article}</spider-game>"
        f"<script>{_script()}</script></div>",
    )


def _article(history: History, title: str, language: Language) -> Iterator[str]:
    """For where scripts do not run, as in a mail or an untrusted notebook."""
    style = "max-width:700px;line-height:1.4;overflow-wrap:anywhere"
    yield f'<div lang="{language.tag}" style="{style}">'
    if title:
        yield f'<h2 dir="auto">{escape(title)}</h2>'
    for number, note in sorted(({history.played: Note("")} | dict(history.notes)).items()):
        there = history.at(number)
        scene = picture.Scene(
            visible_state(there.position), headline(there), language, note.marks, ""
        )
        if history.notes:
            heading = tr("After move {number}", number=number) if number else tr("The start")
            yield f"<h3>{escape(heading.into(language))}</h3>"
        yield image(
            picture.draw(*scene), f"{scene.headline.into(language)}. {picture.spoken(scene)}"
        )
        yield "".join(f'<p dir="auto">{escape(line)}</p>' for line in note.text.splitlines())
        if note.line:
            steps = [f"<li>{escape(x.into(language))}</li>" for x in _steps(there, note)]
            name = tr("Side line").into(language)
            yield f"<p>{escape(name)}</p><ol>{''.join(steps)}</ol>"
    yield "</div>"


def _ascii(markup: str) -> str:
    """So that the page is right in whatever encoding it is saved."""
    return markup.encode("ascii", "xmlcharrefreplace").decode()


def _steps(history: History, note: Note) -> list[Text]:
    tables = tables_along(visible_state(history.position), note.line)
    return [move_to_make(x.up, as_column_move(y)) for x, y in zip(tables, note.line, strict=False)]


def _game(history: History, title: str, language: Language) -> dict[str, object]:
    """As `Recording` in js/src/replay/recording.ts."""
    recorder, tracker = _Recorder(), CardTracker()
    frames = recorder.frames(history, tracker, 0)
    notes = {}
    for number, note in history.notes:
        there = history.at(number)
        marks = [for_a_page(visible_state(there.position), mark) for mark in note.marks]
        line = _side_line(recorder, tracker, there, note)
        notes[number] = {"text": note.text, "marks": with_lanes(marks), "line": line}
    start = history.origin.position
    game = {
        "title": title,
        "faces": recorder.faces,
        "stock": list(tracker.current(history.at(0)).stock),
        "runs": len(visible_state(start).completed) + rules.runs_to_make(layout_of(start)),
        "frames": frames,
        "notes": notes,
    }
    return {"words": page_messages(language), **translated(game, language)}


def _side_line(
    recorder: "_Recorder", tracker: CardTracker, history: History, note: Note
) -> list[dict[str, object]]:
    """Each frame has an arrow for the next move. One that would show a card is not made."""
    if not note.line:
        return []
    line = history.extended(turns_from(history.position, seen_moves(history.position, note)))
    frames = recorder.frames(line, tracker.branching_at(history.played), history.played)
    for n, (move, words) in enumerate(zip(note.line, _steps(history, note), strict=True)):
        visible = visible_state(line.position_after(history.played + n))
        frames[n] |= {"words": words, "marks": [{"kind": "advice", "move": pointer(visible, move)}]}
    if len(frames) == len(note.line):
        frames[-1]["words"] = sentences(words, SHOWS_A_CARD)
    return frames


class _Recorder:
    def __init__(self) -> None:
        self.faces: dict[int, str] = {}
        """Of the cards that showed."""

    def frames(self, history: History, tracker: CardTracker, first: int) -> list[dict[str, object]]:
        """For each position from move `first` on. A frame leaves out what has not changed."""
        frames, before = [], dict[str, object]()
        for number in range(first, history.played + 1):
            there = history.at(number)
            visible, ids = visible_state(there.position), tracker.current(there)
            now: dict[str, object] = {
                "deals": visible.deals_left,
                "completed": list(map(list, ids.runs)),
                "status": "won" if there.position.status is rules.Status.WON else "playing",
                "words": description_of(history.step(number)) if number else headline(history),
            }
            for n, (down, pile) in enumerate(zip(visible.face_down, visible.up, strict=True)):
                now[str(n)] = [down, rules.group_length(pile), *ids.columns[n]]
                if now[str(n)] != before.get(str(n)):
                    self.faces.update(
                        zip(ids.columns[n][down:], map(str, decode(pile)), strict=True)
                    )
            frames.append({key: value for key, value in now.items() if value != before.get(key)})
            before = now
        for suit, run in zip(visible.completed, ids.runs, strict=True):
            self.faces.update({card: str(Card(KING - row, suit)) for row, card in enumerate(run)})
        return frames
