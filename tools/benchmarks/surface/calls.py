"""Each public call, timed once on games that no cache has seen."""

import random
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import chess.pgn
import chess.svg

import spider_widget
from spider_widget import Course, Game, Lesson, Move, View, bots

SIZES = {"small": (1, 20, 2), "large": (4, 300, 30)}
"""The suits, the most moves in a game, and how many games, pupils or lessons there are."""

# Each line is timed. Later ones use what earlier ones have named. After `#` is python-chess's.
CALLS = """
Game(suits, seed)  # chess.Board()
Game.daily(suits)
Position.shuffled(suits, seed)
Position.from_pysol(seed, suits)
position = game.position
view = game.view
game.start, game.moves, game.score, game.suits, game.seed, game.status, game.notes
game.dead_end
legal = game.legal_moves()  # list(board.legal_moves)
position.after(legal[0])  # board.copy(stack=False).push(next(iter(board.legal_moves)))
position.columns, position.hidden, position.stock, position.view
position.key(), view.key()
text = position.to_text()  # fen = board.fen()
Position.from_text(text)  # chess.Board(fen)
Game.from_position(text)
text = view.to_text()
View.from_text(text)
view.columns, view.face_down, view.deals_left, view.completed, view.unseen
view.reveals(legal[0]) or view.after(legal[0])
view.sample()
view.features()
view.to_dict()
view.to_records()
view.to_numpy()
game.why_not("0>0")
game.compound_moves(legal[0])
Move.parse("3>7:2"), Card.parse("TS")  # chess.Move.from_uci("e2e4"), chess.Piece.from_symbol("q")
repr(game)  # str(board)
game.to_svg()  # chess.svg.board(board)
game.hint()
game.hints()
bots.greedy(game.start.view)
bots.random_bot(view)
copy = game.copy()  # board.copy()
copy.undo(), copy.redo()  # board.push(board.pop())
copy.seek(0)
copy.subscribe(len)(), copy.on_event(len)()
copy.play(game.moves)  # [start.push(each) for each in board.move_stack]
copy.annotate("A note.")
copy.restart()
copy.deal()
copy.reset()
copy.move(*first_move(copy))
text = game.to_text()  # pgn = str(chess.pgn.Game.from_board(board))
Game.from_text(text)  # chess.pgn.read_game(__import__("io").StringIO(pgn))
read_games((text + "\\n") * many)
text = game.to_json()
Game.from_json(text)
game.save("game.json")
Game.load("game.json")
game.to_records()
game.to_script()
game.to_html()
bots.expert(view)
advise(game.position.view).to_records()
found = analyze(game, progress=False)
found.to_records(), found.loss, found.luck, found.win_chance, found.caveats, found._repr_html_()
found.annotated()
solve(game.start)
found = review(game)
found.winning_move, found.proved_lost, found.to_records()
winnable_seed(suits)
autoplay(Game(suits, seed), bots.greedy)
report = evaluate(bots.greedy, suits, range(seed, seed + many), progress=False)
report.games, report.wins, report.win_rate, report.interval, report.to_records()
report.game(seed)
report.to_move_records()
result = tournament({"a": bots.random_bot, "b": "b.py"}, suits, many, progress=False)
result.seeds, result.reports, result.not_graded, result.interrupted, result.to_records()
result.compare("a", "b")
result.replay("a").close()
result.to_excel("a.xlsx")
result.to_csv("a.csv")
demonstrations(bots.greedy, suits, range(seed, seed + many), progress=False)
policy_bot(lambda observation, mask: mask.argmax())(view)
env = SpiderEnv(suits, render_mode="rgb_array")
env.reset(seed=seed)
env.step(env.to_action(env.to_move(env.action_masks().argmax())))
env.render()
shown = SpiderWidget(game.copy(), journal="a.db"); shown.get_state()
shown.on_click(print)(), shown.observe(len, "score"), shown.set_state({"animate": False})
shown.replay(), shown.autoplay(bots.greedy), shown.stop()
shown.to_records(), shown.close()
journal = Journal("a.db"); journal.path, journal.to_records(), journal.mistakes()
journal.stats(suits)
journal.load(1)
journal.delete(1)
Course.builtin(), Course.puzzles()
course.save("a.toml")
Course.load("a.toml")
course.check().ok
Lesson.from_deal(suits, seed).to_toml(), course.lessons[0].is_met(view)
Course.from_games([weak, *map(report.game, range(seed, seed + many))], progress=False)
tutorial = Tutorial(course, progress="class/0.json"); tutorial.course, tutorial.get_state()
tutorial.go_to(course.lessons[-1].id); tutorial.game.play(game.moves); tutorial.close()
[Path(f"class/{n}.json").hardlink_to("class/0.json") for n in range(1, 10 * many)]
course.collect("class")._repr_html_()
course.watch("class").close()
set_language("en")
""".strip().splitlines()


def played(suits: int, seed: int, most: int) -> Game:
    """By a weak expert with some slips, up to a position that has a legal move."""
    game, draw = Game(suits, seed), random.Random(seed)
    while len(game.moves) < most and (plan := bots.expert(game.view, 0.02)):
        game.play(draw.choice(game.legal_moves()) if draw.random() < 0.1 else plan)
    while not game.legal_moves():
        game.undo()
    return game


def _first_move(game: Game) -> tuple[int | None, int | None]:
    move = next((each for each in game.legal_moves() if each.count), Move(0, 1))
    return move.source, move.target


def _inputs(size: str, seed: int) -> dict[str, Any]:
    suits, most, many = SIZES[size]
    board, draw = chess.Board(), random.Random(seed)
    while len(board.move_stack) < most and (legal := list(board.legal_moves)):
        board.push(draw.choice(legal))
    board.pop()
    Path("class").mkdir()
    Path("b.py").write_text("from spider_widget.bots import random_bot as bot")
    return {
        **{name: getattr(spider_widget, name) for name in spider_widget.__all__},
        **{"suits": suits, "seed": seed, "many": many, "Path": Path, "first_move": _first_move},
        **{"chess": chess, "board": board, "start": chess.Board(), "View": View},
        "game": played(suits, seed, most),
        "weak": played(2, seed, 300),
        "course": Course([*Course.builtin().lessons[:many], Lesson.from_deal(suits, seed)]),
    }


def timed(size: str, seed: int) -> Iterator[tuple[str, str, float]]:
    """The call, its column and its seconds."""
    names = _inputs(size, seed)
    for line in CALLS:
        ours, _, theirs = line.partition("  # ")
        for column, source in ((size, ours), ("chess", theirs if size == "large" else "")):
            code, start = compile(source, "<call>", "exec"), time.perf_counter()
            try:
                with warnings.catch_warnings(action="ignore"):
                    start = time.perf_counter()
                    exec(code, names)
                    seconds = time.perf_counter() - start
            except ValueError as error:  # such as a deal with no first move
                print(f"{source}: {error}")
            else:
                yield from [(ours, column, seconds)] if source else []
