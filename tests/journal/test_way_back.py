"""Whatever discards moves, the recorder offers them back."""

import pytest

from spider_widget import Game, autoplay, bots
from spider_widget.engine.game.game import store_of
from spider_widget.engine.history.movers import Actor
from spider_widget.journal.database import Database
from tests.journal.boards import WIN, Board, column


def go_back(board):
    board.resume(board.earlier.key)
    return board.game.to_json()


def resume(board, number):
    board.resume(board.past_games()[number].key)
    return board.game.to_json()


def test_a_game_that_a_bot_takes_over_stays_whole_with_no_notice(open_board):
    board = open_board().play(WIN[:9])
    board.game.seek(4)
    whole = board.game.to_json()
    autoplay(board.game, bots.random_bot, max_moves=3)
    assert (board.flush().earlier, resume(board, 1), board.tally()) == (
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
    assert board.earlier is None
    discard(board)
    board.flush()
    assert (board.earlier.move_count, board.earlier.length) == (4, 9)
    assert go_back(board) == whole
    assert (board.recorder.record.effort.seconds, board.recorder.record.player) == (61.5, "person")
    assert board.tally() == (1, 0)


def test_the_game_that_resuming_replaces_is_kept_in_turn(open_board):
    board = open_board().play(WIN[:5])
    first = board.game.to_json()
    board.game.reset(2, 7)
    second = board.play("deal").game.to_json()
    assert [resume(board, 1) for _ in range(3)] == [first, second, first]
    assert (board.earlier, len(board.games())) == (None, 2)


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
    assert open_board(Game(1, 5)).earlier is None
    assert open_board(Game(4, 1)).earlier.suits == 4
    board = open_board(Game(1))
    assert go_back(board) == left
    assert board.earlier is None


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
    assert board.earlier is None


@pytest.mark.parametrize("moves", [WIN, WIN[:5]])
def test_a_won_game_or_a_repeat_is_not_offered(open_board, moves):
    open_board().play(WIN)
    board = open_board().play(moves, Actor.CELL)
    board.game.restart()
    assert (board.earlier, board.tally()) == (None, (1, 1))


def test_another_memory_offers_nothing():
    Board().play("deal")
    other = Board()
    assert (other.earlier, other.games()) == (None, [])


def test_memory_keeps_all_of_a_persons_games_and_the_latest_of_bots():
    board = Board().play("deal")
    for seed in range(1, 61):
        for actor in (Actor.CELL, Actor.BOT):
            board.game.reset(1, seed)
            board.play("deal", actor)
    players = [player for player, *_ in board.games()]
    assert (players.count("person"), players.count("bot"), board.tally()) == (61, 50, (61, 0))
    board.game.reset(1, 99)
    board.play("deal deal", Actor.BOT).flush()
    listed, has_more = board.recorder.storage.recent(1)
    assert ([game.player for game in listed], has_more) == (["bot", "person"], True)


def test_a_journal_lists_the_memory_but_counts_only_its_own(path):
    memory = Database()
    Board(Game(1, 5), memory).play("deal").flush()
    board = Board(None, memory, path).play(WIN).flush()
    assert (len(board.games()), board.tally(), column(path, "seed")) == (2, (1, 1), [0])
    board.resume(board.past_games()[1].key)
    board.flush()
    assert column(path, "seed") == [0, 5]


def test_a_game_that_another_board_takes_up_is_stored_from_there_alone(open_board):
    old = open_board().play(WIN[:3])
    new = open_board(Game(1))
    go_back(new)
    new.play(WIN[3:9]).flush()
    old.recorder.note_clock(5)
    old.play("deal").game.undo()
    assert (old.games(), old.recorder.entry.is_taken) == ([("person", "unfinished", 9)], True)
    old.game.restart()
    assert go_back(old) == new.game.to_json()
    assert (old.tally(), new.flush().recorder.entry.is_taken) == ((1, 0), True)


def test_two_scripts_with_the_same_first_moves_have_a_game_each(open_board):
    first, second = (open_board().play(WIN[:3], Actor.CELL) for _ in range(2))
    second.flush().play(WIN[3:9], Actor.CELL).flush()
    first.play("deal", Actor.CELL).flush()
    assert sorted(length for *_, length in first.games()) == [4, 9]
    assert [each.flush().recorder.entry.is_taken for each in (first, second)] == [False, False]


def test_a_copy_does_not_take_the_game_from_its_board(open_board):
    first = open_board().play(WIN[:3])
    second = open_board(first.game.copy())
    assert len(second.games()) == 1
    second.play("deal").flush()
    assert sorted(length for *_, length in first.play(WIN[3:9]).games()) == [4, 9]
