"""The coach's review as notes, and advice as arrows."""

import base64
import re

from spider_widget import Game, Move, advise, analyze
from spider_widget.analysis.advice import _arrows


def test_each_marked_decision_gets_a_note_with_its_better_plan():
    game = Game(2, 7)
    game.annotate("Mine.")
    game.play("deal deal deal")
    analysis = analyze(game, progress=False)
    noted = analysis.annotated()
    marked = [row for row in analysis.to_records() if row["verdict"] != "good"]
    assert marked
    for row in marked:
        note = noted.notes[row["key_move"] - 1]
        assert row["reason"] in note.text
        assert row["better"].endswith(" ".join(map(str, note.line)))
    assert (noted.notes[0].text[:6], [*game.notes], noted.moves) == ("Mine.\n", [0], game.moves)
    assert Game.from_text(noted.to_text()).notes == noted.notes


def test_advice_draws_its_plan():
    encoded = re.search('base64,([^"]+)', advise(Game(2, 7))._repr_html_())[1]
    assert "An arrow from" in base64.b64decode(encoded).decode()


def test_arrows_start_where_their_cards_lie_now():
    plan = (Move(0, 1, 2), Move(0, 2, 1), Move(1, 3, 1))
    assert [(str(x.move), x.label) for x in _arrows(plan)] == [("0>1:2", "1"), ("0>2:3", "2")]
