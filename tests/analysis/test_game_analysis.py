import _thread
import json
import random
import threading
from contextlib import nullcontext
from itertools import count, pairwise
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from spider_widget import Game, Position, advise, analyze, autoplay, bots
from spider_widget.analysis import calibration, chances, chart, explanations, game_analysis
from spider_widget.compiled.cancelling import cancel_event
from spider_widget.engine.positions.position import layout_of
from tests.support import LOST_GAME, game_at
from tools.fitting import calibration as fitting


def rows_of(game):
    return analyze(game, progress=False).to_records()


@pytest.fixture(scope="module")
def careless():
    """A lost game, in which the player dealt four times with moves to make."""
    game = Game(4, 7)
    game.play("deal " * 4)
    autoplay(game, bots.greedy)
    return game


def test_the_rows_cover_the_game_and_add_up(careless):
    found = analyze(careless, progress=False)
    rows = found.to_records()
    assert " ".join(row["played"] for row in rows) == " ".join(map(str, careless.moves))
    for row, after in pairwise([*rows, {"win_chance": found.win_chance}]):
        assert row["win_chance"] - row["loss"] + row["luck"] == pytest.approx(after["win_chance"])
        assert 0 <= row["loss"] <= row["win_chance"]
        assert bool(row["reason"]) == (row["verdict"] != "good") == (row["loss"] >= 0.04)
        twin = careless.copy()
        twin.seek(row["position"])
        twin.play(row["best"])
    assert found.loss == pytest.approx(sum(row["loss"] for row in rows))
    assert found.luck == pytest.approx(found.win_chance - rows[0]["win_chance"] + found.loss)
    assert rows[0]["verdict"] in ("mistake", "blunder")
    assert (rows[0]["kind"], rows[0]["key_move"]) == ("early_deal", 1)
    assert rows[0]["win_chance"] == advise(careless.start).win_chance
    assert "to a loss. The expert, playing the same deal without peeking, won it" in repr(found)
    assert "<img" in found._repr_html_()
    marks = ElementTree.fromstring(chart.draw(found._story, found._explanations)).findall(
        ".//*[@font-weight]"
    )
    assert len(marks) == sum(row["verdict"] != "good" for row in rows)


def with_other_hidden_cards(game, seed):
    """The same game, but for the cards that have not shown by its end."""
    start, end = layout_of(game.start), layout_of(game.position)
    other = layout_of(game.view.sample(random.Random(seed)))
    down = tuple(new + old[len(new) :] for new, old in zip(other.down, start.down, strict=True))
    stock = start.stock[: len(start.stock) - len(end.stock)] + other.stock
    twin = Game.from_position(Position(start._replace(down=down, stock=stock)))
    twin.play(game.moves)
    assert twin.position != game.position
    return twin


def forget():
    for cache in (chances.outlook, chances.plan_for, chances._batch, explanations.explain):
        cache.cache_clear()


def test_nothing_changes_when_the_hidden_cards_are_shuffled(careless):
    game = careless.copy()
    game.seek(3)
    rows = rows_of(game)
    forget()
    assert rows_of(with_other_hidden_cards(game, 1)) == rows


def test_a_verdict_never_changes_with_cards_that_had_not_shown(careless):
    opening = careless.copy()
    opening.seek(2)
    for number, row in enumerate(rows_of(opening)):
        game = careless.copy()
        game.seek(row["position"])
        twin = with_other_hidden_cards(game, number)
        twin.play(row["played"])
        forget()
        assert rows_of(twin)[number] | {"luck": 0} == row | {"luck": 0}


def test_the_experts_own_plans_lose_nothing():
    game = Game(2, 1)
    for _ in range(6):
        game.play(bots.expert(game.view))
    assert {(row["loss"], row["verdict"]) for row in rows_of(game)} == {(0, "good")}


def test_a_long_shuffle_is_one_decision():
    game = game_at("0: AS | KS..4S\n1: 2S\n2: 3S")
    game.play("2>3 3>2 " * 20_000)
    [row] = rows_of(game)
    assert (row["position"], row["loss"], row["luck"]) == (0, 0, 0)
    game.play("2>0 1>0 0>1")
    game.play("0>1")
    found = analyze(game, progress=False)
    assert (found.win_chance, len(found.to_records())) == (1, 2)
    assert len(repr(found)) < 500
    assert "not the deck of an ordinary game" in found.caveats[0]


def test_a_game_with_no_moves():
    found = analyze(Game(1, 0), progress=False)
    assert (found.loss, found.luck, found.to_records()) == (0, 0, [])
    assert "No move has been judged" in found._repr_html_()


@pytest.mark.usefixtures("interruptible")
def test_an_interrupt_keeps_the_decisions_so_far(careless, monkeypatch):
    rows, judge = rows_of(careless), game_analysis.judge
    ended, done = [], count(1)

    def endless_after_three(decision, effort):
        if decision.position >= rows[3]["position"]:
            ended.append(cancel_event.get().wait(30))
        return judge(decision, effort)

    def interrupt_after_three():
        if next(done) == 3:  # as a kernel does on Windows, where no signal ends a wait
            threading.Timer(0.1, _thread.interrupt_main).start()

    bar = nullcontext(SimpleNamespace(update=interrupt_after_three))
    monkeypatch.setattr(game_analysis, "judge", endless_after_three)
    monkeypatch.setattr(game_analysis, "progress_bar", lambda *_, **__: bar)
    with pytest.warns(RuntimeWarning, match="only 3 of"):
        found = analyze(careless)
    assert set(ended) == {True}
    assert (found.interrupted, found.to_records()) == (True, rows[:3])
    assert repr(found).startswith("Interrupted")


def test_it_takes_a_game():
    with pytest.raises(TypeError, match="analyze takes a Game, not a View"):
        analyze(Game().view)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_correction_keeps_the_order_of_plans(suits):
    for unseen, deals in (94, 5), (50, 2), (30, 1), (30, 0), (1, 0):
        stage = calibration.Stage(suits, unseen, deals)
        found = [calibration.corrected(n / 50, stage) for n in range(1, 50)]
        assert found == sorted(set(found))


def test_the_fit_finds_a_known_correction(tmp_path, monkeypatch):
    """Here the estimate is always 10 points too low."""

    def cases(suits, seeds, jobs, cache):
        stage = calibration.Stage(suits, 50, 2)
        case = fitting.chance_games.Case
        return [[case(e / 10, stage, n % 10 <= e, 0)] for e in (3, 5, 7) for n in range(300)]

    monkeypatch.setattr(fitting.chance_games, "cases", cases)
    fitting.main(["--output", str(tmp_path / "weights.json")])
    monkeypatch.setattr(
        calibration, "_weights", lambda: json.loads((tmp_path / "weights.json").read_text())
    )
    assert calibration.corrected(0.5, calibration.Stage(4, 50, 2)) == pytest.approx(0.6, abs=0.02)


@pytest.mark.slow
def test_a_game_for_the_fit_has_a_case_for_every_other_plan():
    [cases] = fitting.chance_games.cases(4, [5], jobs=1)
    _, plans, won = fitting.chance_games.play(4, 5)
    assert len(plans) // 2 <= len(cases) <= (len(plans) + 1) // 2
    assert {(case.won, case.stage.suits) for case in cases} == {(won, 4)}
    assert cases[0].later_luck != 0


@pytest.mark.parametrize("seed", range(8))
def test_any_part_of_a_deck_is_analysed_and_advised(seed):
    draw = random.Random(seed)
    cards = [rank + suit for suit in draw.choice(["S", "SH", "SS"]) for rank in "A23456789TJQK"]
    draw.shuffle(cards)
    stock = f"stock: {' '.join(cards[-10:])}" if len(cards) > 13 and seed % 2 else ""
    piles = [cards[: -10 if stock else None][n :: 3 + seed] for n in range(min(10, 3 + seed))]
    lines = [f"{n}: {' '.join(pile[1:])} | {pile[0]}" for n, pile in enumerate(piles) if pile]
    game = Game.from_position("\n".join([*lines, stock]))
    assert 0 <= advise(game, effort=0.1).win_chance <= 1
    autoplay(game, bots.random_bot, max_moves=12)
    found = analyze(game, effort=0.1, progress=False)
    assert all(0 <= row["loss"] <= row["win_chance"] <= 1 for row in found.to_records())
    assert found.caveats[0] in found._repr_html_()


@pytest.mark.slow
def test_the_summary_names_the_costliest_cards_and_keeps_the_expert_for_the_end():
    game = Game(2, 21)
    game.play(LOST_GAME)
    found = analyze(game, progress=False)
    worst = min(found.to_records(), key=lambda row: row["luck"])
    number, summary = worst["position"] + len(worst["played"].split()), repr(found).splitlines()[0]
    assert f"Move {number} showed " in summary
    assert ("playing the same deal" in summary, "You play" in summary) == (True, False)
    game.seek(20)
    assert "playing the same deal" not in repr(analyze(game, progress=False))
