"""Describes the table for the page.

It is built from what the player sees, and carries every legal move, so that the page needs
neither a rule nor a hidden card.
"""

from spider_widget.engine.game.store import GameStore
from spider_widget.engine.hints import compound, dead_ends, finishing, plans
from spider_widget.engine.history.card_ids import CardIds
from spider_widget.engine.history.history import History
from spider_widget.engine.history.movers import Actor
from spider_widget.engine.history.step import description_of
from spider_widget.engine.positions.position import layout_of, visible_state
from spider_widget.engine.render.page_marks import Arrow, ArrowKind, Mark, for_a_page, pointer
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import CARDS, KING, Card
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import ColumnMove, Status, VisibleState
from spider_widget.i18n.text import NO_TEXT, Text, sentences, tr, tr_plural, verbatim
from spider_widget.journal.stats import Figures

from . import shapes

_WINNERS: dict[Actor, shapes.Winner] = {Actor.BOT: "bot", Actor.SOLUTION: "solver"}
HOW_TO_MOVE = tr("Drag cards, or click one to move it.")


def table_state(
    store: GameStore, ids: CardIds, *, is_lesson: bool, allows_compound: bool
) -> shapes.TableState:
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
        "message": last_move_in_words(history, stuck=dead_end is not None),
    }


def winner(history: History) -> shapes.Winner | None:
    """Who made the winning move, unless that was code of the user's own."""
    if not history.played or history.position.status is not Status.WON:
        return None
    last = history.mover(history.played)
    if last is not Actor.HAND:
        return _WINNERS.get(last)
    return "player" if history.is_own else "helped"


def warning(text: Text, *actions: shapes.NoticeAction) -> shapes.Notice:
    return {"kind": "warning", "title": NO_TEXT, "text": text, "actions": actions}


def arrow(history: History, move: Move, kind: ArrowKind = "advice") -> Arrow:
    """For a move in the position where the game stands."""
    return {"kind": kind, "move": pointer(visible_state(history.position), move)}


def note_shown(history: History) -> tuple[shapes.Notice | None, list[Mark]]:
    """The note on the position where the game stands, and its marks."""
    if not (note := history.note):
        return None, []
    numbers = [number for number, _ in history.notes]
    actions: list[shapes.NoticeAction] = ["side_line"] if note.line else []
    if len(numbers) > 1:
        actions.append("first_note" if history.played == numbers[-1] else "next_note")
    place = numbers.index(history.played) + 1
    title = tr("Note {number} of {total}", number=place, total=len(numbers))
    notice = shapes.Notice(
        kind="note", title=title, text=verbatim(note.text), actions=(*actions,), is_authored=True
    )
    return notice, [for_a_page(visible_state(history.position), mark) for mark in note.marks]


def _columns(
    visible: VisibleState, ids: CardIds, compounds: list[ColumnMove]
) -> list[list[shapes.Card]]:
    targets = plans.best_targets(visible)
    columns = []
    for source, (down, pile) in enumerate(zip(visible.face_down, visible.up, strict=True)):
        cards: list[shapes.Card] = [{"id": card} for card in ids.columns[source]]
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
        place: shapes.Target = {
            "column": target,
            "in_suit": plans.in_suit(visible.up, column_move),
            "compound": True,
        }
        columns[source][-count].setdefault("targets", []).append(place)
    return columns


def last_move_in_words(history: History, *, stuck: bool) -> Text:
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


def mode_stats(figures: Figures) -> shapes.ModeStats:
    suits, every, strict, recent, losses = figures
    return {
        "suits": suits,
        "played": every.played,
        "won": every.won,
        "won_unaided": every.won_unaided,
        "strict_played": strict.played,
        "strict_won": strict.won,
        "streak": every.streak,
        "best_streak": every.best_streak,
        "best_score": every.best_score,
        "recent": [{"score": game.score, "won": game.outcome == "won"} for game in recent],
        "losses": [round(100 * loss) for loss in losses],
    }
