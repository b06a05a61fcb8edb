"""What counts as a game, whose it is, and that none counts twice."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_widget import Game, Journal, Stats, autoplay, bots
from spider_widget.engine.game.game import store_of
from spider_widget.engine.history.movers import Actor
from spider_widget.journal.database import Database
from tests.journal.boards import WIN, Board, column
from tests.support import filled, game_at

DEAD_END = filled("0: 9C | 4S; 1: 5H; 2: 5D")


def test_wins_a_dead_end_and_an_abandoned_game_are_four_games(open_board):
    def with_four_suits(text):
        return open_board(game_at(f"{text}; completed: S H D C"))

    with_four_suits("0: KS..2S; 1: AS").play("1>0")
    with_four_suits("0: KH..2H; 1: AH").play("1>0")
    assert with_four_suits(DEAD_END).play("0>1").game.dead_end
    open_board(Game(4, 1)).play("deal")
    board = open_board(Game(4, 2))
    assert board.stats(4) == Stats(4, 2, 0.5, 0, 2, 999, 2)
    assert [game.outcome for game in board.results(4)[-3:]] == ["won", "lost", "unfinished"]
    assert (board.results(2), board.stats(2)) == ([], Stats(0, 0, 0.0, 0, 0, None, 0))


def test_a_game_breaks_the_streak_when_it_is_left_until_it_is_won(open_board):
    board = open_board().play(WIN)
    board.game.restart()
    board.play(WIN[:5])
    assert (board.tally(), board.stats(1).streak) == ((2, 1), 1)
    board.game.reset()
    assert board.stats(1).streak == 0
    board.resume(board.earlier.key)
    assert (board.play(WIN[5:]).tally(), board.stats(1).streak) == ((2, 2), 2)


def test_a_win_stands_whatever_is_undone_afterwards(open_board):
    board = open_board().play(WIN)
    board.game.undo()
    board.flush().play(WIN[-1:])
    board.game.seek(2)
    board.play("deal")
    assert open_board().stats(1) == Stats(1, 1, 1.0, 1, 1, 1201, 1)


def test_a_better_win_takes_the_place_of_the_first(open_board):
    board = open_board(game_at("0: KS..2S; 1: AS")).play("1>2 2>0")
    board.game.seek(0)
    board = open_board(Game.from_json(board.game.to_json())).play("1>0")
    assert board.stats(1) == Stats(1, 1, 1.0, 1, 1, 599, 0)


def test_undos_and_hints_are_counted_across_boards(open_board):
    board = open_board()
    board.recorder.note_help()
    board.play(WIN[:9]).game.undo()
    board.game.redo()
    board.game.seek(5)
    board = open_board(Game.from_json(board.game.to_json()))
    board.recorder.note_help()
    (game,) = board.play(WIN[5:]).past_games()
    assert (game.outcome, game.undos, game.hints, game.is_unaided_win) == ("won", 2, 2, False)


@pytest.mark.parametrize("actor", [Actor.BOT, Actor.SOLUTION, Actor.REPLAY])
def test_a_computers_win_is_not_the_players(open_board, actor):
    board = open_board().play(WIN[:5]).play(WIN[5:-1], actor).play(WIN[-1:])
    assert board.games() == [("bot", "won", len(WIN)), ("person", "unfinished", 5)]
    assert (board.recorder.record.player, board.tally()) == ("bot", (1, 0))
    again = open_board(Game.from_json(board.game.to_json()))
    assert (again.recorder.record.player, len(again.games())) == ("bot", 2)
    again.game.restart()
    assert again.play(WIN, Actor.CELL).tally() == (2, 1)


def test_a_bot_that_played_before_the_board_opened_is_known(open_board):
    game = Game(1, 0)
    autoplay(game, bots.random_bot, max_moves=5)
    assert open_board(game.copy()).games() == [("bot", "unfinished", 5)]


def test_a_bot_and_a_person_with_the_same_moves_have_a_game_each(open_board):
    open_board().play(WIN, Actor.CELL)
    assert [game[0] for game in open_board().play(WIN, Actor.BOT).games()] == ["bot", "person"]


def test_a_replay_of_its_own_moves_is_no_new_game_and_no_undo(open_board):
    board = open_board().play(WIN[:5])
    board.by(Actor.REPLAY, lambda: board.game.seek(0))
    for _ in range(5):
        board.by(Actor.REPLAY, board.game.redo)
    board.play(WIN[5:])
    assert (len(board.games()), board.stats(1).won_unaided) == (1, 1)


def test_each_try_by_hand_counts(open_board):
    for _ in range(2):
        board = open_board().play("deal")
    assert board.tally() == (2, 0)


@pytest.mark.parametrize("flushes", [False, True])
def test_a_cell_that_is_run_again_adds_no_game(open_board, flushes):
    def step(board, moves, actor=Actor.CELL):
        board.play(moves, actor)
        return board.flush() if flushes else board

    for _ in range(3):
        board = step(open_board(), WIN[:5])
        board.game.restart()
        step(board, WIN).game.reset(1, 3)
        step(board, "deal deal").game.undo()
        step(board, [board.game.legal_moves()[0]])
        step(board, "deal", Actor.BOT)
        assert (board.tally(), len(board.games())) == ((3, 1), 4)


def test_a_save_that_is_ahead_of_the_record_goes_on_as_that_game(open_board):
    board = open_board().play(WIN[:5])
    board.recorder.note_clock(30)
    ahead = Game.from_json(board.game.to_json())
    ahead.play(WIN[5:])
    board = open_board(ahead)
    assert (board.tally(), board.recorder.record.effort.seconds) == ((1, 1), 30)


def test_a_lesson_is_no_game(open_board):
    real = []
    board = open_board(is_real_game=lambda: bool(real)).play(WIN[:5])
    board.play("deal", Actor.SOLUTION)
    real.append(True)
    board.game.reset(1, 0)
    assert (board.earlier, board.play(WIN).games()) == (None, [("person", "won", 99)])


@pytest.mark.parametrize("clock", [None, "9", -1, 3, float("nan"), float("inf"), 10**400])
def test_a_clock_that_is_behind_or_no_time_is_ignored(clock):
    recorder = Board().recorder
    recorder.note_clock(5)
    recorder.note_clock(clock)
    assert recorder.record.effort.seconds == 5


def test_a_game_played_before_its_journal_was_chosen_is_matched_there(path):
    Board(path=path).play(WIN).flush()
    board = Board().play(WIN, Actor.CELL)
    board.keep_in(path)
    assert (board.flush().tally(), column(path, "id")) == ((1, 1), [1])


ACTIONS = [*Actor, Actor.HAND, "undo", "restart", "reset", "resume", "flush", "switch"]


def whole_line(game):
    return (game.seed, *[move for move, _ in store_of(game).history.turns()])


def act(board, action, choice):
    game = board.game
    match action:
        case Actor() if legal := game.legal_moves():
            board.play([legal[choice % len(legal)]], action)
        case "undo":
            game.undo()
        case "restart":
            game.restart()
        case "reset":
            game.reset(1, choice % 2)
        case "resume" if past := board.past_games():
            board.resume(past[choice % len(past)].key)
        case "flush":
            board.flush()


@given(st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 2)), max_size=30), st.booleans())
def test_no_line_is_lost_but_to_a_players_own_undo(tmp_path_factory, actions, is_one_kernel):
    path = tmp_path_factory.mktemp("journal") / "spider.db"
    memory = Database() if is_one_kernel else None
    boards, seen, undone = [Board(None, memory, path), Board(None, memory, path)], [], []
    for action, choice in actions:
        game = boards[0].game
        if boards[0].flush().recorder.entry.is_taken:  # as Play it here does
            boards[0].resume(boards[0].recorder.record.key)
        line = whole_line(game)
        if action == "switch":
            boards.reverse()
            continue
        act(boards[0], action, choice)
        seen.append(whole_line(game))
        if action in (Actor.HAND, Actor.CELL) and seen[-1][:-1] != line:
            undone.append(line)
    for board in boards:
        board.flush()
    journal = Journal(path)
    kept = undone + [whole_line(journal.load(game_id)) for game_id in column(path, "id")]
    assert [x for x in seen if x[1:] and not any(y[: len(x)] == x for y in kept)] == []
    assert boards[0].tally() == (journal.stats(1).played, journal.stats(1).won)
