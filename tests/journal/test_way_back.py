"""Whatever discards moves, the recorder offers them back."""

import pytest

from spider_widget import Game, autoplay, bots
from spider_widget.engine.game.changes import Actor
from spider_widget.engine.game.game import store_of
from spider_widget.journal.memory import CAPACITY, Memory
from tests.journal.boards import WIN, Board, column


def go_back(board):
    board.recorder.resume(board.recorder.earlier.key)
    return board.game.to_json()


def resume(board, number):
    board.recorder.resume(board.past_games()[number].key)
    return board.game.to_json()


def test_a_game_that_a_bot_takes_over_stays_whole_with_no_notice(open_board):
    board = open_board().play(WIN[:9])
    board.game.seek(4)
    whole = board.game.to_json()
    autoplay(board.game, bots.random_bot, max_moves=3)
    assert (board.flush().recorder.earlier, resume(board, 1), board.tally()) == (
        None,
        whole,
        (1, 0),
    )


@pytest.mark.parametrize(
    "discard",
    [
        lambda board: board.game.restart(),
        lambda board: board.game.reset(2, 7),
        lambda board: (board.game.reset(2, 7), board.game.reset(4, 7)),
        lambda board: store_of(board.game).start(store_of(Game(4, 1)).history.origin),
    ],
)
def test_discarded_moves_come_back_whole_with_their_clock(open_board, discard):
    board = open_board().play(WIN[:9])
    board.game.seek(4)
    board.recorder.note_clock(61.5)
    whole = board.game.to_json()
    assert board.recorder.earlier is None
    discard(board)
    board.flush()
    assert (board.recorder.earlier.move_count, board.recorder.earlier.length) == (4, 9)
    assert go_back(board) == whole
    assert (board.recorder.effort.seconds, board.recorder.record.player) == (61.5, "person")
    assert board.tally() == (1, 0)


def test_the_game_that_resuming_replaces_is_kept_in_turn(open_board):
    board = open_board().play(WIN[:5])
    first = board.game.to_json()
    board.game.reset(2, 7)
    second = board.play("deal").game.to_json()
    assert [resume(board, 1) for _ in range(3)] == [first, second, first]
    assert (board.recorder.earlier, len(board.games())) == (None, 2)


def test_a_solution_does_not_erase_a_bots_later_moves(open_board):
    board = open_board().play(WIN[:20], Actor.BOT)
    board.game.seek(3)
    whole = board.game.to_json()
    board.play("deal deal", Actor.SOLUTION)
    assert board.games() == [("bot", "unfinished", 5), ("bot", "unfinished", 20)]
    assert resume(board, 1) == whole


def test_a_new_board_offers_the_newest_unfinished_game(open_board):
    open_board(Game(4, 1)).play("deal")
    left = open_board(Game(2, 7)).play("deal deal").game.to_json()
    open_board().play(WIN)
    board = open_board(Game(1, 5))
    assert go_back(board) == left
    assert board.recorder.earlier is None


@pytest.mark.parametrize("undos", [0, 1])
def test_a_cell_with_moves_offers_what_was_played_after_them(open_board, undos):
    def cell():
        game = Game(1, 0)
        game.play(WIN[:3])
        return open_board(game)

    board = cell()
    board.game.seek(3 - undos)
    whole = board.play("deal deal").game.to_json()
    assert go_back(cell()) == whole


def test_a_game_that_is_loaded_again_is_not_offered(open_board):
    saved = open_board().play(WIN[:5]).game.copy()
    board = open_board(Game(4, 1))
    store_of(board.game).replace(store_of(saved).history)
    assert board.recorder.earlier is None


@pytest.mark.parametrize("moves", [WIN, WIN[:5]])
def test_a_won_game_or_a_repeat_is_not_offered(open_board, moves):
    open_board().play(WIN)
    board = open_board().play(moves, Actor.CELL)
    board.game.restart()
    assert (board.recorder.earlier, board.tally()) == (None, (1, 1))


def test_another_memory_offers_nothing():
    Board().play("deal")
    other = Board()
    assert (other.recorder.earlier, other.games()) == (None, [])


def test_memory_keeps_the_last_games_whole_and_counts_them_all():
    board = Board().play(WIN)
    first = board.recorder.key
    for seed in range(1, CAPACITY + 5):
        board.game.reset(1, seed)
        board.play("deal")
    assert (len(board.games()), board.tally()) == (CAPACITY, (CAPACITY + 5, 1))
    before = board.game.to_json(), board.recorder.earlier
    with pytest.raises(ValueError, match="no longer kept"):
        board.recorder.resume(first)
    assert (board.game.to_json(), board.recorder.earlier) == before


def test_a_journal_lists_the_memory_but_counts_only_its_own(path):
    memory = Memory()
    Board(Game(1, 5), memory).play("deal")
    board = Board(None, memory, path).play(WIN).flush()
    assert (len(board.games()), board.tally(), column(path, "seed")) == (2, (1, 1), [0])
    board.recorder.resume(board.past_games()[1].key)
    board.flush()
    assert column(path, "seed") == [0, 5]


def test_two_boards_that_play_one_game_on_lose_neither_line(open_board):
    old = open_board().play(WIN[:3])
    new = open_board()
    go_back(new)
    new.play(WIN[3:9]).flush()
    old.recorder.note_clock(5)
    assert old.flush().games()[0][2] in (3, 9)
    for _ in range(3):
        old.play("deal").flush()
        new.recorder.note_help()
        new.flush()
    assert sorted(length for *_, length in open_board().games()) == [6, 9]


def test_a_board_that_is_behind_resumes_the_longer_line(open_board):
    old = open_board().play(WIN[:3])
    new = open_board()
    go_back(new)
    new.play(WIN[3:9]).flush()
    old.game.undo()
    old.game.restart()
    assert go_back(old.flush()) == new.game.to_json()
