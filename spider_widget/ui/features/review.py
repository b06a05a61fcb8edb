"""A review's copy of a game: it keeps to the game's moves, and can be carried back to the game."""

from functools import partial

from spider_widget.engine.game.changes import Author, Change
from spider_widget.engine.game.history import History
from spider_widget.engine.game.lock import afterwards
from spider_widget.engine.game.movers import Actor, player_of
from spider_widget.engine.positions.position import Position, visible_state
from spider_widget.journal.records import bars_help
from spider_widget.journal.storage import Found
from spider_widget.messages.text import NO_TEXT, Text, sentences, tr
from spider_widget.ui.core.feature import Later, ReviewFeature, command, later
from spider_widget.ui.core.presenter import Presenter
from spider_widget.ui.protocol.messages import Notice, Snapshot

REPLAY_DELAY = 0.5


class Review(ReviewFeature):
    @property
    def _front(self) -> Presenter:
        """The board with the player's game."""
        assert self.board.behind is not None
        return self.board.behind

    def start(self) -> None:
        if self.reviewed.opening == "replay":
            moves = [move for move, _ in self.reviewed.line.turns()]
            self.board.play_back(moves, REPLAY_DELAY, Actor.REPLAY)

    def on_change(self, change: Change) -> None:
        reviewed, store = self.reviewed, self.board.store
        if change.after.has_turns_of(reviewed.line):
            return
        if _shows_more(change.after.position, reviewed.record.history):
            self.board.note_help()
        afterwards(partial(store.act, change.author, partial(reviewed.keep_to_line, store)))

    def add_to(self, snapshot: Snapshot) -> None:
        history = self.board.store.history
        parted, is_watching = self.reviewed.parted(history), snapshot["playback"] is not None
        text = tr(
            "These are not the moves of the game. They left it after move {number}.", number=parted
        )
        notice = Notice(kind="note", title=NO_TEXT, text=text, actions=("rejoin",))
        snapshot["review"] = {
            "id": self.reviewed.number,
            "about": self._about(),
            "parted": parted,
            "play_on": self._effect_of_playing_on(),
            "notice": notice if parted < history.played and not is_watching else None,
            "lesson": None,
        }

    def _about(self) -> Text:
        reviewed, is_past = self.reviewed, not self._is_on_the_board
        if reviewed.round is not None and reviewed.revision != self._front.store.revision:
            return tr("Your game has moved on since this review began.")
        said = tr("Nothing that you do here changes the game.")
        if reviewed.is_going and reviewed.has_helped:
            said = tr("This has counted as help, since the game is still going.")
        elif reviewed.is_going:
            said = tr("The game is still going, so seeing a hidden card here counts as help.")
        return sentences(tr("This is a past game.") if is_past else None, said)

    # Play on from here

    @property
    def _is_on_the_board(self) -> bool:
        front, reviewed = self._front, self.reviewed
        is_it = (
            reviewed.round == front.store.round or reviewed.record.key == front.recorder.record.key
        )
        return is_it and not front.recorder.entry.is_taken

    def _effect_of_playing_on(self) -> Text | None:
        """None if there is nothing to carry back."""
        history, now = self.board.store.history, self._front.store.history
        is_same = history.played == now.played <= history.turns_shared_with(now)
        if self._is_on_the_board:
            return None if is_same else self._effect_on_the_record(now)
        in_play, other = self._front.recorder.record, None
        if bars_help(in_play.summary()):
            other = tr("The strict game that you leave counts as not won.")
        elif in_play.history.length:
            other = tr("The game that you have now stays in My games.")
        return sentences(self._effect_on_the_record(self.reviewed.record.history), other)

    def _effect_on_the_record(self, game: History) -> Text:
        store, record = self.board.store, self.reviewed.record
        player = player_of(store.history.cut(store.history.played).movers)
        if player == "shared":
            return tr("This game was pasted in, so a win from here is not counted as yours.")
        if player == "bot":
            return tr(
                "A computer has played in this line, so a win from here is not counted as yours. "
                "The game stays in My games as it is."
            )
        if record.win:
            return tr("Your win stays. A win from here takes its place only with a higher score.")
        if min(store.history.played, store.history.turns_shared_with(game)) < game.played:
            return tr(
                "The game stays in My games as it is. Playing on from here counts as another "
                "game, with an undo."
            )
        if store.history.played == game.played:
            return tr("The game goes on from where it was left.")
        return tr("The moves that you tried here are added to the game. That counts as help.")

    @command()
    def play_on(self) -> Later:
        storage, record = self._front.shared.storage, self.reviewed.record
        is_past = not self._is_on_the_board and record.history.length > 0
        return later(lambda: storage.find(record.key) if is_past else None, self._play_on)

    def _play_on(self, past: Found | None) -> None:
        front, history, name = self._front, self.board.store.history, self.board.store.author.id
        by_hand = partial(front.store.act, Author(Actor.HAND, name))
        if past:
            by_hand(partial(front.recorder.resume, past))
        elif not self._is_on_the_board:
            by_hand(partial(front.store.start, history.origin))
        shared = min(history.played, history.turns_shared_with(front.store.history))
        # As in a replay, the record stays whole until a move is made from there.
        front.store.act(Author(Actor.REPLAY, name), partial(front.store.seek, shared))
        for number in range(shared + 1, history.played + 1):
            front.store.play([history.turn(number)[0]], Author(history.mover(number), name))
        front.recorder.keep()
        reviewed = self.reviewed
        is_counted = reviewed.is_going and reviewed.has_helped
        if not is_counted and (reviewed.has_helped or shared < history.played):
            front.note_help()
        front.shared.dismiss_earlier()
        front.close_overlay()
        front.refresh()
        front.deliver()


def _shows_more(position: Position, game: History) -> bool:
    """Whether a card is face up that the game never showed, even in moves that were taken back."""
    ours, seen = visible_state(position), visible_state(game.position_after(game.length))
    pairs = zip(ours.face_down, seen.face_down, strict=True)
    return ours.deals_left < seen.deals_left or any(now < least for now, least in pairs)
