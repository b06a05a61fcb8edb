import random
from collections import Counter

import pytest

from spider_widget import Course, Game, advise, analyze, autoplay, bots
from spider_widget.analysis import chances
from spider_widget.analysis.kinds import KINDS, diagnose
from spider_widget.engine.hints.ideas import MOST_STEPS, steps_in
from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.rules.moves import as_moves
from tests.analysis import truth
from tests.support import LOST_GAME, ROOT, WON_GAMES, game_at

FULL = "4: 2D\n5: 2D\n6: 2C\n7: 2C\n8: 2H\n9: 2H\nstock: KS KS KH KH KD KD KC KC QD QD"


@pytest.mark.parametrize(
    ("text", "played", "better", "kind", "words"),
    [
        (
            "0: AD | 3H\n1: 4S\n2: 9C 3S\n3: TD\n4: AC | 8D",
            "0>1:1",
            "2>1:1 2>3:1 4>3:1",
            "took_place",
            "3♥ from column 0 took 4♠, the only free card of its rank, which 3♠ in column 2 "
            "needed. The better plan empties column 2, where any card can then go.",
        ),
        (
            f"0: AD | 8S\n1: 9D\n2: 5S\n3: 5H\n{FULL}",
            "deal",
            "0>1:1",
            "early_deal",
            "You dealt while 8♠ could still go onto 9♦. "
            "The better plan turns up a card in column 0 before dealing.",
        ),
        (
            "0: AD | 8S\n1: 9S\n2: 9H",
            "0>2:1",
            "0>1:1",
            "off_suit",
            "8♠ went onto 9♥, but the better plan gets it onto 9♠, of its own suit.",
        ),
        (
            "0: AD | 8S\n1: 9D",
            "0>2:1",
            "0>1:1",
            "filled_gap",
            "8♠ used up empty column 2, which the better plan keeps.",
        ),
        (
            "0: AD | 8S\n1: 9D\n2: KS..2S\n3: AS",
            "0>1:1",
            "3>2:1 0>1:1",
            "missed_run",
            "You moved 8♠ in column 0 to column 1. The better plan completes a run of spades.",
        ),
    ],
)
def test_a_mistake_has_a_kind_and_says_what_it_spoiled(text, played, better, kind, words):
    found = diagnose(game_at(text).view, as_moves(played), as_moves(better))
    assert found[:2] == (kind, f"{words} {found.principle}")


def test_a_card_with_a_twin_is_named_by_its_column():
    view = game_at(f"0: AD | JD TH\n1: JD\n2: 5S\n3: 5H\n{FULL}").view
    said = diagnose(view, as_moves("deal"), as_moves("0>1:1 deal")).spoiled
    assert said.startswith("You dealt while 10♥ could still go onto J♦ in column 1.")


def test_each_kind_is_documented_and_leads_to_a_strategy_lesson():
    manual = (ROOT / "docs" / "reference" / "analysis.md").read_text("utf-8")
    strategy = {each.id for each in Course.builtin().lessons if each.chapter == "Strategy"}
    assert [kind for kind in KINDS if f'| `"{kind}"` |' not in manual] == []
    assert [kind for kind, about in KINDS.items() if about.lesson not in strategy] == ["other"]


def some_plan(view, draw):
    """Random moves up to a showing of cards, or None if it finds none."""
    plan, patience = [], draw.choice([0, 1, 3, 10])
    for _ in range(40):
        legal = list(view.legal_moves())
        quiet = [move for move in legal if not view.reveals(move)]
        showing = [move for move in legal if view.reveals(move)]
        if showing and (len(plan) >= patience or not quiet):
            return [*plan, draw.choice(showing)]
        if not quiet:
            return plan if not any(view.columns) else None
        plan.append(max(draw.sample(quiet, min(2, len(quiet))), key=lambda move: move.count))
        view = view.after(plan[-1])
    return None


def check_the_sentences(pairs_a_position):
    """Returns how many pairs of plans there were, and how often each claim was made."""
    draw, used, pairs = random.Random(0), Counter(), 0
    for record in WON_GAMES:
        game = Game(record["suits"], record["seed"])
        for move in record["moves"].split():
            for _ in range(pairs_a_position):
                view = game.view
                played, better = some_plan(view, draw), some_plan(view, draw)
                if not played or not better or played[0] == better[0]:
                    continue
                pairs += 1
                before, steps = truth.table_of(view), steps_in(visible_state(view), better)
                claims = truth.mistake_claims(view, played, better)
                used.update(truth.holds(diagnose(view, played, better).spoiled, claims, before))
                assert [move for step in steps for move in step.moves] == better
                for step in steps:
                    after = before.then(step.moves)
                    used.update(truth.holds(step.purpose, truth.step_claims(before, after), before))
                    before = after
            game.play(move)
    return pairs, used


@pytest.mark.slow
def test_every_sentence_is_true_of_thousands_of_plans():
    pairs, used = check_the_sentences(6)
    assert (pairs > 2000, len(used) > 30) == (True, True), (pairs, len(used))


@pytest.mark.slow
def test_the_rows_of_a_real_game_name_the_move_and_a_plan_that_can_be_played():
    game = Game(2, 21)
    game.play(LOST_GAME)
    found = analyze(game, progress=False)
    marked = [row for row in found.to_records() if row["verdict"] != "good"]
    for row in marked:
        twin, sound = game.copy(), row["key_move"] - 1 - row["position"]
        played, better = as_moves(row["played"]), as_moves(row["better"])
        assert played[:sound] == better[:sound] and played[sound] != better[sound]  # noqa: PT018
        twin.seek(row["key_move"] - 1)
        expert_plays_on = chances.completed(twin.view, [played[sound]], 1)
        claims = truth.mistake_claims(twin.view, expert_plays_on, better[sound:])
        truth.holds(row["reason"], claims, truth.table_of(twin.view))
        assert row["reason"].endswith(row["principle"] or ".")
        advice = advise(twin, plans=[played[sound], better[sound:]])
        blamed, instead = (plan.win_chance for plan in advice.yours)
        assert (row["chance_before"], row["chance_after"]) == (advice.win_chance, blamed)
        assert blamed < instead
        twin.play(better[sound:-1])
        assert twin.view.reveals(better[-1])
        assert row["kind"] in KINDS
    good = [row for row in found.to_records() if row["verdict"] == "good"]
    assert {row[x] for row in good for x in ("key_move", "chance_after", "principle")} == {None}
    worst = max(marked, key=lambda row: row["loss"])
    assert repr(found).splitlines()[1].startswith(f"Move {worst['key_move']}: ")


def test_a_long_plan_is_a_few_steps():
    game = Game(1, 0)
    autoplay(game, bots.greedy)
    moves = game.moves
    while game.undo() and not game.view.unseen:
        pass
    game.redo()
    plan = moves[len(game.moves) :]
    steps = steps_in(visible_state(game.view), plan)
    assert len(plan) > len(steps) > 1
    assert len(steps) <= MOST_STEPS


def test_a_swap_is_called_one():
    view = game_at("0: KD 7S 6H\n1: KC 7H 6S\n2: AD | 4C\n3: 5C").view
    steps = steps_in(visible_state(view), as_moves("0>4:1 1>0:1 4>1:1 2>3:1"))
    assert [step.purpose for step in steps][-1] == "Turn up a card in column 2."
    swap = steps_in(visible_state(view), as_moves("0>4:1 1>0:1 4>1:1"))
    assert [step.purpose for step in swap] == ["Swap 6♥ and 6♠."]
