"""The player's moves: drops and clicks, undo and redo, and new games."""

from spider_widget.engine.core import legality, rules
from spider_widget.engine.core.arguments import quote, visible_text
from spider_widget.engine.core.errors import (
    IllegalMoveError,
    RefusalCode,
    refusal_behind,
    refusal_text,
)
from spider_widget.engine.core.move_words import move_name
from spider_widget.engine.core.moves import Move, as_column_move
from spider_widget.engine.core.shuffle import MAX_SEED_DIGITS
from spider_widget.engine.game.game import Game, store_of
from spider_widget.engine.game.history import History
from spider_widget.engine.game.movers import Actor
from spider_widget.engine.hints import compound, plans
from spider_widget.engine.hints.finishing import plain_finish
from spider_widget.engine.positions.position import visible_state
from spider_widget.journal.records import Deal
from spider_widget.messages.text import sentences, tr, tr_plural
from spider_widget.ui.core.feature import Feature, Mode, command
from spider_widget.ui.protocol.messages import Answer, Snapshot, Winner
from spider_widget.ui.protocol.snapshot import column_moves

_WINNERS: dict[Actor, Winner] = {Actor.BOT: "bot", Actor.SOLUTION: "solver"}
_STRICT = tr("This is a strict game, with no undo and no help. Leaving it counts as not won.")
_SEEN_BEFORE = tr("You have seen this deal before, so it will not count in your strict record.")


class Playing(Feature):
    def add_to(self, snapshot: Snapshot) -> None:
        board, history = self.board, self.board.store.history
        effort, seen = board.recorder.record.effort, board.shared.saver.shown.seen
        snapshot["seconds"] = effort.seconds
        snapshot["is_strict"] = board.is_strict
        if board.is_strict and not history.length and not board.is_on("disabled"):
            snapshot["message"] = _SEEN_BEFORE if seen == Deal.of(history.origin) else _STRICT
        if snapshot["status"] == "won" and history.played and board.mode is not Mode.LESSON:
            snapshot["winner"] = _winner(history)

    @command(may_be_stale=True, moves_cards=False)
    def sync(self, seen: int = -1) -> None:
        """Sends the snapshot, unless `seen` is its serial."""
        self.board.publisher.confirm(page_is_current=seen == self.board.serial)

    @command()
    def move(self, source: int, target: int, count: int | None) -> Answer:
        return _drop(self.board.game, Move(source, target, count), self.board.allows_compound)

    @command()
    def send(self, source: int, count: int | None) -> Answer:
        return _send(self.board.game, source, count, self.board.allows_compound)

    @command()
    def deal(self) -> None:
        self.board.game.deal()

    @command()
    def finish(self) -> None:
        game = self.board.game
        moves = () if self.board.mode is Mode.LESSON else plain_finish(visible_state(game.position))
        if not moves:
            raise ValueError(tr("This game is not yet plainly won."))
        game.play([Move(*each) for each in moves])

    @command(is_help=True)
    def undo(self) -> Answer:
        """Takes back one gesture, which may be several moves."""
        board = self.board
        played = board.store.history.played
        if not played:
            return {"message": tr("There is nothing to undo.")}
        before = board.shared.gestures.before_undo(played)
        board.game.seek(before)
        undone = tr("Took back move {number}.", number=played)
        if before + 1 < played:
            undone = tr("Took back moves {first} to {last}.", first=before + 1, last=played)
        is_stuck = board.mode is not Mode.LESSON and board.game.dead_end
        return {"message": sentences(undone, tr("This is still a dead end.") if is_stuck else None)}

    @command()
    def redo(self) -> Answer:
        history = self.board.store.history
        if history.played == history.length:
            return {"message": tr("There is nothing to redo.")}
        self.board.game.seek(self.board.shared.gestures.after_redo(history.played))
        return {}

    @command(is_help=True)
    def seek(self, to: int) -> None:
        self.board.game.seek(to)

    @command()
    def restart(self) -> None:
        self.board.game.restart()

    @command()
    def new_game(self, suits: int, seed: str, daily: bool = False) -> Answer:
        if self.board.behind:
            raise ValueError("A lesson or a review that is over a game cannot start another.")
        if daily:
            self.board.game.reset(suits, Game.daily(suits).seed)
            return {"message": tr("This is the deal of the day. Everyone gets these cards today.")}
        self.board.game.reset(suits, _typed_seed(seed))
        return {}


def _winner(history: History) -> Winner | None:
    """Who made the last move, unless that was code of the user's own."""
    last = history.mover(history.played)
    if last is not Actor.HAND:
        return _WINNERS.get(last)
    return "player" if history.is_own else "helped"


def _typed_seed(typed: str) -> int | None:
    text = visible_text(typed, "A seed").strip()
    if not text:
        return None
    if not text.isdecimal():
        raise ValueError(
            tr(
                "{text} is not a seed. Type a whole number from 0 up, in digits alone, "
                "or leave it empty for any deal.",
                text=quote(text),
            )
        )
    if len(text) > MAX_SEED_DIGITS:
        raise ValueError(
            tr("That is not a seed: it is over {limit} digits long.", limit=MAX_SEED_DIGITS)
        )
    return int(text)


def _drop(game: Game, move: Move, allows_compound: bool) -> Answer:
    """The steps of a compound move are one change, which the page acts out."""
    visible = visible_state(game.position)
    try:
        steps = game.compound_moves(move) if allows_compound else (move,)
    except IllegalMoveError as error:
        store_of(game).report(refusal_behind(error))
        raise
    game.play(steps)
    if len(steps) == 1:
        return {}
    whole = move_name(visible.up, legality.with_count(visible, move))
    return {
        "message": tr_plural(
            "Carried {move}, in {count} move.",
            "Carried {move}, in {count} moves.",
            count=len(steps),
            move=whole,
        ),
        "steps": column_moves(map(as_column_move, steps)),
    }


def _send(game: Game, source: int, count: int | None, allows_compound: bool) -> Answer:
    """Moves a group to its best target; without a count, the longest group that has one."""
    visible = visible_state(game.position)
    targets = plans.best_targets(visible)
    if count is None:
        longest = rules.group_length(visible.up[source]) if 0 <= source < rules.COLUMNS else 0
        count = max((n for column, n in targets if column == source), default=longest)
    if places := targets.get((source, count)):
        return _drop(game, Move(source, places[0], count), allows_compound=False)
    refusal = legality.why_stuck(visible, source, count)
    is_compound = allows_compound and refusal.code is RefusalCode.MIXED_SUITS
    if is_compound and (places := compound.places_for(visible, source, count)):
        return _drop(game, Move(source, places[0], count), allows_compound)
    store_of(game).report(refusal)
    return {"error": "no_target", "message": refusal_text(refusal)}
