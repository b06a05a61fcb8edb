"""The one description of a game that goes to the page. Its shape is in js/src/protocol.ts.

It is built from what the player sees, and carries every legal move, so that the page needs
neither a rule nor a hidden card.
"""

from typing import Any

from ..engine import compound, dead_ends, plans, referee, rules
from ..engine.cards import CARDS, KING, Card
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.rules import Shift, Sight, Status
from ..engine.words import count_of
from .card_ids import CardIds

Json = dict[str, Any]

HOW_TO_MOVE = "Drag cards, or click one to move it."


def snapshot(game: Game, ids: CardIds, *, real_game: bool, assisted: bool) -> Json:
    """The caller holds the game's lock. If `assisted`, mixed sequences get targets too."""
    sight = game.position._sight
    status = game.status
    dead_end = game.dead_end if real_game and status is Status.PLAYING else None
    explanation = dead_end and dead_ends.EXPLANATIONS[dead_end]
    return {
        "revision": game._revision,
        "round": game._round,
        "suits": game.suits,
        "seed": None if game.seed is None else str(game.seed),
        "columns": _columns(sight, ids, compound.compound_shifts(sight) if assisted else []),
        "stock": list(ids.stock),
        "can_deal": rules.can_deal(sight),
        "completed": [
            [{"id": card, "face": str(Card(KING - row, suit))} for row, card in enumerate(run)]
            for suit, run in zip(sight.completed, ids.runs, strict=True)
        ],
        "runs": len(sight.completed) + rules.runs_to_make(game.position._layout),
        "status": status.value,
        "dead_end": explanation,
        "score": game.score,
        "move_count": game._played,
        "history_length": len(game._turns),
        "message": _message(game, stuck=dead_end is not None),
    }


def pointer(sight: Sight, move: Move) -> Json | str:
    """A move for the page to point out, legal or not."""
    shift = referee.with_count(sight, move)._shift
    return dict(zip(("source", "target", "count"), shift, strict=True)) if shift else "deal"


def _columns(sight: Sight, ids: CardIds, compounds: list[Shift]) -> list[list[Json]]:
    targets = plans.best_targets(sight)
    columns = []
    for source, (down, pile) in enumerate(zip(sight.face_down, sight.up, strict=True)):
        cards: list[Json] = [{"id": card} for card in ids.columns[source]]
        for card, code in zip(cards[down:], pile, strict=True):
            card["face"] = str(CARDS[code])
        for count in range(1, rules.group_length(pile) + 1):
            cards[-count]["targets"] = [
                {"column": target, "in_suit": plans.in_suit(sight.up, (source, target, count))}
                for target in targets.get((source, count), [])
            ]
        columns.append(cards)
    for shift in compounds:
        source, target, count = shift
        place = {"column": target, "in_suit": plans.in_suit(sight.up, shift), "compound": True}
        columns[source][-count].setdefault("targets", []).append(place)
    return columns


def _message(game: Game, *, stuck: bool) -> str:
    played, length = game._played, len(game._turns)
    verdict = "This is a dead end." if stuck else ""
    if not length:
        return verdict or f"{HOW_TO_MOVE} Click the stock to deal."
    if not played:
        return f"Back at the start, with {count_of(length, 'move')} to redo. {verdict}".strip()
    step = f"{game._step_at(played)} {verdict}".strip()
    return step if played == length else f"At move {played} of {length}: {step}"
