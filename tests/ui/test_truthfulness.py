"""What the board says and offers is so: its Python, its winner, its hints and its gestures."""

import random

import pytest

from spider_widget import Course, Game, SpiderWidget, Tutorial, autoplay, bots
from spider_widget.engine.hints import dead_ends
from tests.support import WON_GAMES, filled, game_at


def run(code, **names):
    exec(code, names)
    return names["game"]


def test_the_python_reproduces_the_board_whoever_moves(connect):
    page, rng = connect(SpiderWidget(suits=2, seed=0, show_code=True)), random.Random(0)
    game = page.widget.game
    acts = [
        lambda: page.command("send", source=rng.randrange(10), count=None),
        lambda: page.command("deal"),
        lambda: page.command("undo"),
        lambda: page.command("redo"),
        lambda: game.play(game.legal_moves()[:1]),
        lambda: autoplay(game, bots.random_bot, max_moves=3),
    ] * 4 + [game.restart, lambda: page.command("new_game", suits=4, seed="")]
    for _ in range(120):
        rng.choice(acts)()
        twin = run(page.widget.state["code"]["text"])
        assert (twin.position, twin.moves) == (game.position, game.moves)


def test_the_python_is_sent_only_while_it_is_shown():
    widget = SpiderWidget(suits=1, seed=0)
    assert widget.state["code"] is None
    widget.show_code = True
    assert widget.state["code"]["text"] == widget.game.to_script()


def test_a_snapshot_has_only_the_end_of_a_long_script(connect):
    game = game_at("0: 9S 8S; 1: 9H; 2: 9D")
    page = connect(SpiderWidget(game, show_code=True))
    for column in (1, 2):
        game.seek(0)
        game.play([(0, column), (column, 0)] * 700)
        code, earlier = page.shown["code"], page.press("earlier_code")["data"]
        assert (code["earlier"], code["text"].count("\n")) == (earlier["earlier"], 100)
        assert earlier["text"] + code["text"] == game.to_script()


def test_the_python_for_a_position_names_no_hidden_card():
    game = game_at("0: 4H | 9S; 1: TS; 2: 2C | 8S")
    widget = SpiderWidget(game, show_code=True)
    game.move(0, 1)
    assert "2C" not in widget.state["code"]["text"]
    assert run(widget.state["code"]["text"], game=game.copy()).position == game.position


def test_the_python_for_a_lesson_opens_that_lesson(connect):
    tutorial = Tutorial(show_code=True)
    tutorial.go_to("turn-up")
    tutorial.game.play(tutorial.lesson.solution[0])
    assert (
        run(tutorial.state["code"]["text"], tutorial=Tutorial()).position == tutorial.game.position
    )

    page = connect(SpiderWidget(show_code=True))
    page.command("study", lesson="king")
    king = next(each for each in Course.builtin().lessons if each.id == "king")
    assert run(page.widget.get_state()["_overlay"]["code"]["text"]).position == king.position


def test_undo_and_redo_on_the_board_take_a_compound_move_whole(connect):
    game = game_at(filled("0: 2C | 8S 7H; 1: 9D; 5:"))
    page = connect(SpiderWidget(game, compound=True))
    page.command("move", source=0, target=1, count=2)
    assert page.command("undo")["message"] == "Took back moves 1 to 3."
    assert game.moves == ()
    page.command("redo")
    assert len(game.moves) == 3
    game.undo()
    assert len(game.moves) == 2
    game.play("5>1")
    page.command("seek", to=0)
    page.command("redo")
    assert len(game.moves) == 2


def test_a_plainly_won_game_is_finished_as_one_gesture(connect):
    page = connect(game_at("0: KS..9S 4S 3S; 1: 8S..5S; 2: AS 2S"))
    offered = page.widget.state["moves_to_finish"]
    page.command("finish")
    assert (page.widget.status, page.widget.move_count) == ("won", offered)
    assert page.widget.state["play"]["winner"] == "player"
    page.command("undo")
    assert page.widget.move_count == 0


@pytest.mark.parametrize("text", ["0: 2S | KS..3S; 1: AS", "0: KS..2S; 1: AH"])
def test_no_finish_is_offered_with_a_hidden_card_or_no_win(connect, text):
    page = connect(game_at(text))
    assert page.widget.state["moves_to_finish"] == 0
    assert page.command("finish")["error"] == "bad_command"


def test_every_finish_that_is_offered_wins(clock, connect):
    offers = 0
    for record in WON_GAMES:
        page = connect(Game(record["suits"], record["seed"]))
        game = page.widget.game
        for move in record["moves"].split():
            if page.widget.state["moves_to_finish"]:
                twin = connect(game.copy())
                twin.command("finish")
                assert twin.widget.status == "won"
                offers += 1
            game.play(move)
    assert offers > len(WON_GAMES)


def test_a_win_is_credited_to_whoever_made_it(connect):
    page = connect(game_at("0: KS..3S; 1: 2S; 2: AS"))
    game = page.widget.game
    autoplay(game, lambda view: "1>0 2>0")
    assert page.widget.state["play"]["winner"] == "bot"
    page.command("undo")
    page.command("send", source=2, count=1)
    assert page.widget.state["play"]["winner"] == "helped"
    game.restart()
    game.play("1>0 2>0")
    assert page.widget.state["play"]["winner"] is None


def test_the_solvers_caption_goes_when_the_player_takes_over(connect, clock):
    page = connect(game_at("0: KS..3S; 1: 2S; 2: AS"))
    page.press("review", opening="show")
    clock.advance()
    assert "This is a win in" in page.shown["solver"]["text"]
    page.press("playback", action="stop")
    assert page.shown["solver"]["text"] == ""


def follow_hints(game):
    while hint := game.hint():
        game.play(hint.move)


def test_a_hint_looks_further_before_it_gives_up(connect, monkeypatch):
    game = Game(4, 32)
    with monkeypatch.context() as patch:
        patch.setattr(dead_ends, "MAX_TABLES_FOR_A_HINT", dead_ends.MAX_TABLES)
        follow_hints(game)
        page = connect(game)
        assert page.command("hint", index=0)["message"].endswith("there may still be one.")
    assert "1 of 4. The aim is to complete a run" in page.command("hint", index=0)["message"]
