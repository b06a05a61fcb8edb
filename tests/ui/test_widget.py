import gc
import threading
import weakref

import ipywidgets
import pytest
import traitlets

from spider_widget import Game, SpiderWidget
from tests.support import game_at


def test_it_makes_a_game_or_takes_one():
    game = Game(2, 7)
    assert SpiderWidget(game).game is game
    widget = SpiderWidget(suits=2, seed=7, four_color=True)
    assert (widget.game.position, widget.four_color) == (game.position, True)
    assert SpiderWidget().game.suits == 1


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: SpiderWidget(2), TypeError, "game must be a Game"),
        (lambda: SpiderWidget(Game(), seed=3), TypeError, "not both"),
        (lambda: SpiderWidget(suits=3), ValueError, "1, 2 or 4"),
        (lambda: SpiderWidget(autosave=True), TypeError, "name of a file"),
        (lambda: SpiderWidget(suit=2), TypeError, "no option 'suit'"),
        (lambda: SpiderWidget(theme="pink"), traitlets.TraitError, "theme"),
        (lambda: SpiderWidget(score=5), traitlets.TraitError, "read-only"),
    ],
)
def test_bad_arguments(make, error, message):
    with pytest.raises(error, match=message):
        make()


@pytest.mark.parametrize("name", ["state", "status", "score", "move_count"])
def test_traits_are_read_only(name):
    with pytest.raises(traitlets.TraitError, match="read-only"):
        setattr(SpiderWidget(), name, 1)


def test_traits_are_current_even_for_an_earlier_subscriber():
    game = game_at("0: KS..2S; 1: AS")
    seen = []
    game.subscribe(lambda _: seen.append((w.status, w.score, w.move_count, w.state["score"])))
    w = SpiderWidget(game)
    game.move(1, 0)
    game.undo()
    assert seen == [("won", 599, 1, 599), ("playing", 500, 0, 500)]


def test_observers_and_links_hear_every_change():
    widget = SpiderWidget(suits=2, seed=7)
    widget.game.deal()
    label, changes = ipywidgets.IntText(), []
    ipywidgets.dlink((widget, "score"), (label, "value"))
    widget.observe(lambda c: changes.append((c.old["move_count"], c.new["move_count"])), "state")
    for _ in range(3):
        widget.game.deal()
    assert (label.value, changes) == (496, [(1, 2), (2, 3), (3, 4)])


def test_a_burst_is_throttled_and_its_last_state_is_sent(connect):
    page = connect(game_at("0: 9S 8S; 1: 9H"))
    game, done = page.widget.game, threading.Event()
    send = page.widget.comm.send

    def watch(data, buffers):
        send(data, buffers)
        if data["state"]["state"]["move_count"] == 4000:
            done.set()

    page.widget.comm.send = watch
    for _ in range(2000):
        game.move(0, 1)
        game.move(1, 0)
    assert done.wait(10)
    assert page.snapshots[-1] == page.widget.state
    assert len(page.snapshots) < 1000


def test_an_observer_that_raises_holds_up_neither_the_page_nor_other_traits(connect, logged):
    page = connect(Game(2, 7))
    page.widget.observe(lambda _: 1 / 0, "score")
    counts = []
    page.widget.observe(lambda change: counts.append(change.new), "move_count")
    assert "error" not in page.command("deal")
    assert (page.snapshots[-1]["score"], counts) == (499, [1])
    assert {each.splitlines()[0] for each in logged()} == {
        "A callback raised an error. The game goes on."
    }


def test_the_page_may_write_options_and_nothing_else(connect):
    page = connect(Game(2, 7))
    code, state = page.widget._esm, page.widget.state
    written = {"state": {}, "score": 1, "_esm": "", "theme": "pink", "four_color": True}
    page.deliver({"method": "update", "state": written})
    widget = page.widget
    assert (widget.state["columns"], widget.score, widget._esm) == (state["columns"], 500, code)
    assert (widget.theme, widget.four_color) == ("auto", True)
    put_right = {"state": widget.state, "_esm": code, "theme": "auto"}
    assert put_right in [message["state"] for message in page.messages]


def test_a_closed_widget_unsubscribes_and_is_collected():
    game = Game(2, 7)
    widget = SpiderWidget(game)
    reference = weakref.ref(widget)
    game.deal()
    widget.close()
    widget.close()
    del widget
    gc.collect()
    assert reference() is None
    game.deal()


def test_without_a_live_page_it_is_a_picture_and_a_text_board():
    widget = SpiderWidget(suits=2, seed=7)
    data, _ = widget._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
    assert data["image/svg+xml"] == widget.game._repr_svg_()
    assert data["text/plain"] == repr(widget.game)
