"""Describes the table for the page.

It is built from what the player sees, and carries every legal move, so that the page needs
neither a rule nor a hidden card.
"""

from collections.abc import Iterable

from spider_widget.engine.core import extras, legality, rules
from spider_widget.engine.core.cards import CARDS, KING, Card
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.rules import ColumnMove, Status, VisibleState
from spider_widget.engine.game.card_ids import CardIds
from spider_widget.engine.game.history import History
from spider_widget.engine.game.step import description_of
from spider_widget.engine.game.store import GameStore
from spider_widget.engine.hints import compound, dead_ends, finishing, plans
from spider_widget.engine.positions.position import layout_of, visible_state
from spider_widget.messages.text import NO_TEXT, Text, sentences, tr, tr_plural

from . import messages

HOW_TO_MOVE = tr("Drag cards, or click one to move it.")


def table_state(
    store: GameStore, ids: CardIds, *, is_lesson: bool, allows_compound: bool
) -> messages.TableState:
    """With `allows_compound`, mixed sequences get targets too."""
    history = store.history
    position, origin = history.position, history.origin
    visible, status = visible_state(position), position.status
    dead_end = dead_ends.dead_end(visible) if not is_lesson and status is Status.PLAYING else None
    compounds = compound.possible_compounds(visible) if allows_compound else []
    return {
        "revision": store.revision,
        "round": store.round,
        "suits": origin.suits,
        "seed": None if origin.seed is None else str(origin.seed),
        "columns": _columns(visible, ids, compounds),
        "stock": list(ids.stock),
        "can_deal": rules.can_deal(visible),
        "completed": [
            [{"id": card, "face": str(Card(KING - row, suit))} for row, card in enumerate(run)]
            for suit, run in zip(visible.completed, ids.runs, strict=True)
        ],
        "runs": len(visible.completed) + rules.runs_to_make(layout_of(position)),
        "status": status.value,
        "dead_end": dead_ends.EXPLANATIONS[dead_end] if dead_end else None,
        "moves_to_finish": 0 if is_lesson else len(finishing.plain_finish(visible)),
        "score": history.score,
        "move_count": history.played,
        "history_length": history.length,
        "message": _message(history, stuck=dead_end is not None),
    }


def blank_snapshot(table: messages.TableState) -> messages.Snapshot:
    """What the page is told before the features have added to it."""
    return {
        **table,
        "mode": "game",
        "serial": 0,
        "cause": None,
        "under_way": False,
        "seconds": 0.0,
        "winner": None,
        "code": None,
        "playback": None,
        "remark": None,
        "output": "",
        "warning": None,
        "can_set_aside": False,
        "stats": None,
        "earlier": None,
        "is_strict": False,
        "is_overlay": False,
        "is_outdated": False,
        "taken": None,
        "marks": [],
        "caption": NO_TEXT,
        "greeting": None,
        "hears_clicks": False,
        "failure": None,
        "solver": {
            "offered": extras.can_install("solver"),
            "missing": None,
            "working_on": None,
            "text": NO_TEXT,
            "mark": None,
        },
        "review": None,
        "analysis": None,
        "meter": None,
        "coach": None,
        "course": None,
        "lesson": None,
    }


def arrow(history: History, move: Move, kind: messages.ArrowKind = "advice") -> messages.Arrow:
    """For a move in the position where the game stands."""
    return {"kind": kind, "move": pointer(visible_state(history.position), move)}


def pointer(visible: VisibleState, move: Move) -> messages.Pointed:
    """A move for the page to point out, legal or not."""
    moves = column_moves([as_column_move(legality.with_count(visible, move))])
    return moves[0] if moves else "deal"


def column_moves(steps: Iterable[ColumnMove | None]) -> list[messages.ColumnMove]:
    """Leaves out deals, for which None stands."""
    return [
        {"source": source, "target": target, "count": count}
        for source, target, count in filter(None, steps)
    ]


def _columns(
    visible: VisibleState, ids: CardIds, compounds: list[ColumnMove]
) -> list[list[messages.Card]]:
    targets = plans.best_targets(visible)
    columns = []
    for source, (down, pile) in enumerate(zip(visible.face_down, visible.up, strict=True)):
        cards: list[messages.Card] = [{"id": card} for card in ids.columns[source]]
        for card, code in zip(cards[down:], pile, strict=True):
            card["face"] = str(CARDS[code])
        for count in range(1, rules.group_length(pile) + 1):
            cards[-count]["targets"] = [
                {"column": target, "in_suit": plans.in_suit(visible.up, (source, target, count))}
                for target in targets.get((source, count), [])
            ]
        columns.append(cards)
    for column_move in compounds:
        source, target, count = column_move
        place: messages.Target = {
            "column": target,
            "in_suit": plans.in_suit(visible.up, column_move),
            "compound": True,
        }
        columns[source][-count].setdefault("targets", []).append(place)
    return columns


def _message(history: History, *, stuck: bool) -> Text:
    played, length = history.played, history.length
    verdict = tr("This is a dead end.") if stuck else None
    if not length:
        return verdict or sentences(HOW_TO_MOVE, tr("Click the stock to deal."))
    if not played:
        start = tr_plural(
            "Back at the start, with {count} move to redo.",
            "Back at the start, with {count} moves to redo.",
            count=length,
        )
        return sentences(start, verdict)
    step = sentences(description_of(history.step(played)), verdict)
    if played == length:
        return step
    return tr("At move {number} of {total}: {step}", number=played, total=length, step=step)
