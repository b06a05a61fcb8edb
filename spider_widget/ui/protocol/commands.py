"""Every command that the page can send. `python -m tools.protocol` makes the TypeScript.

Each runs with the game's lock held, and its changes to the game count as made by hand.
"""

from spider_widget.engine.core.arguments import quote, visible_text
from spider_widget.engine.core.moves import Move
from spider_widget.engine.core.rules import Status
from spider_widget.engine.core.shuffle import MAX_SEED_DIGITS
from spider_widget.engine.game.changes import Actor, Author
from spider_widget.engine.game.game import Game
from spider_widget.engine.hints.finishing import plain_finish
from spider_widget.engine.positions.position import visible_state
from spider_widget.messages.text import sentences, tr
from spider_widget.ui.features import gestures
from spider_widget.ui.features.lessons import Lessons
from spider_widget.ui.features.retry import Retry
from spider_widget.ui.presenter import Presenter

from .command_table import CommandTable
from .messages import Answer, PlaybackAction, Question

REPLAY_DELAY = 0.5
TABLE = CommandTable()
command = TABLE.command


@command(may_be_stale=True, moves_cards=False)
def sync(board: Presenter, seen: int = -1) -> None:
    """Sends the snapshot, unless `seen` is its serial."""
    board.publisher.confirm(page_is_current=seen == board.serial)


# Playing


@command()
def move(board: Presenter, source: int, target: int, count: int | None) -> Answer:
    return gestures.drop(board.game, Move(source, target, count), board.allows_compound)


@command()
def send(board: Presenter, source: int, count: int | None) -> Answer:
    return gestures.send(board.game, source, count, board.allows_compound)


@command()
def deal(board: Presenter) -> None:
    board.game.deal()


@command()
def finish(board: Presenter) -> None:
    moves = plain_finish(visible_state(board.game.position)) if board.is_real_game else ()
    if not moves:
        raise ValueError(tr("This game is not yet plainly won."))
    board.game.play([Move(*each) for each in moves])


@command()
def undo(board: Presenter) -> Answer:
    """Takes back one gesture, which may be several moves."""
    played = board.store.history.played
    if not played:
        return {"message": tr("There is nothing to undo.")}
    before = board.shared.turns.before_undo(played)
    board.game.seek(before)
    undone = tr("Took back move {number}.", number=played)
    if before + 1 < played:
        undone = tr("Took back moves {first} to {last}.", first=before + 1, last=played)
    is_stuck = board.is_real_game and board.game.dead_end
    return {"message": sentences(undone, tr("This is still a dead end.") if is_stuck else None)}


@command()
def redo(board: Presenter) -> Answer:
    history = board.store.history
    if history.played == history.length:
        return {"message": tr("There is nothing to redo.")}
    board.game.seek(board.shared.turns.after_redo(history.played))
    return {}


@command()
def seek(board: Presenter, to: int) -> None:
    board.game.seek(to)


@command()
def restart(board: Presenter) -> None:
    board.game.restart()


@command()
def new_game(
    board: Presenter, suits: int, seed: str, winnable: bool = False, daily: bool = False
) -> Answer:
    if daily:
        board.game.reset(suits, Game.daily(suits).seed)
        return {"message": tr("This is the deal of the day. Everyone gets these cards today.")}
    if winnable:
        board.shared.stop_playback()
        board.assistance.deal_winnable(suits)
    else:
        board.game.reset(suits, _typed_seed(seed))
    return {}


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


@command(may_be_stale=True, moves_cards=False)
def playback(board: Presenter, action: PlaybackAction, speed: float = 1) -> None:
    if board.shared.playback:
        board.shared.playback.control(action, speed)


# Help. A question is about the game as it stands, even if a playback has just moved it on.


@command(moves_cards=False, prepare=Presenter.prepare_hint)
def hint(board: Presenter, index: int) -> Answer:
    if board.lessons and not board.is_real_game:
        return board.lessons.hint()
    answer = board.hints.hint(index)
    if "hint" in answer:
        board.recorder.note_hint()
    return answer


@command(may_be_stale=True, moves_cards=False)
def ask(board: Presenter, question: Question) -> None:
    board.shared.stop_playback()
    if question != "show":  # which makes a game of its own
        board.recorder.note_hint()
    board.assistance.ask(question)


@command(may_be_stale=True, moves_cards=False)
def watch(board: Presenter) -> None:
    board.shared.stop_playback()
    board.assistance.watch_expert()


@command(may_be_stale=True, moves_cards=False)
def cancel(board: Presenter) -> None:
    board.assistance.cancel()


# Analysis


@command(may_be_stale=True, moves_cards=False)
def analyse(board: Presenter) -> None:
    """Analyses the game, unless that is done or under way."""
    if not board.is_real_game:
        raise ValueError(tr("A lesson is not analysed. Play a real game first."))
    if not board.analysis.is_current:
        if board.game.status is Status.PLAYING and not board.game.dead_end:
            board.recorder.note_hint()
        board.shared.stop_playback()
        board.analysis.start(used_undo=board.recorder.used_undo)
        board.refresh()


@command(may_be_stale=True, moves_cards=False)
def stop_analysis(board: Presenter) -> None:
    board.analysis.stop()
    board.refresh()


@command()
def look(board: Presenter, to: int) -> None:
    """Like a replay, this is no undo, and a move from there leaves the game whole in My games."""
    with board.store.changed_by(Author(Actor.REPLAY, board.store.author.id)):
        board.game.seek(to)


@command(may_be_stale=True, moves_cards=False)
def try_again(board: Presenter, number: int) -> None:
    board.shared.stop_playback()
    board.show_retry(number)


@command(may_be_stale=True)
def show_plan(board: Presenter) -> None:
    if not isinstance(board.lessons, Retry):
        raise ValueError("No decision is being tried again.")
    board.lessons.show_plan()


# Past games


@command(may_be_stale=True, moves_cards=False)
def list_games(board: Presenter, limit: int) -> Answer:
    return {"game_list": board.shared.past.describe(max(0, limit))}


@command(may_be_stale=True)
def resume(board: Presenter, key: str) -> Answer:
    board.shared.stop_playback()
    board.recorder.resume(key)
    return {"message": tr("Here is that game again, as it was left.")}


@command(may_be_stale=True)
def replay(board: Presenter, key: str) -> None:
    """Plays the game's moves on a fresh deal of its cards, so its record stays as it is."""
    line = board.recorder.best_line(key)
    board.store.start(line.origin)
    board.play_back([move for move, _ in line.turns()], REPLAY_DELAY, Actor.REPLAY)


@command(may_be_stale=True, moves_cards=False)
def dismiss_earlier(board: Presenter) -> None:
    board.recorder.dismiss_earlier()
    board.refresh()


# Lessons. Going elsewhere is right whatever the cards have done meanwhile.


@command(may_be_stale=True, moves_cards=False)
def course_map(board: Presenter, other: bool = False) -> Answer:
    return _lessons(board).course_map(other)


@command(may_be_stale=True)
def lesson(board: Presenter, lesson: str) -> None:
    _lessons(board).go_to(lesson)


@command(may_be_stale=True)
def real_game(board: Presenter) -> None:
    board.game.reset(suits=1)


@command(may_be_stale=True, moves_cards=False)
def coach_lesson(board: Presenter, lesson: str | None) -> None:
    """Opens a built-in lesson over the game, or with None, goes back to the game."""
    board.show_coach_lesson(lesson)


def _lessons(board: Presenter) -> Lessons:
    if not isinstance(board.lessons, Lessons):
        raise ValueError("This board has no course.")
    return board.lessons
