"""The record against a model that knows who made each move, over random sequences of use."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spider_widget import Game, Journal, SpiderWidget, autoplay
from spider_widget.compiled import loading
from spider_widget.engine.game.game import store_of
from tests.support import game_at

START = "0: KS..4S; 1: 3S; 2: 2S; 3: AS"
PLAYS = ["hand", "hand", "cell", "bot", "replay", "play on"]
OTHERS = ["undo", "redo", "restart", "replay all", "review", "run again", "other board", "wait"]
OTHERS += ["save and load"]


def line_of(game):
    return tuple(move for move, _ in store_of(game).history.turns())


def next_move(game, choice):
    """Mostly the next step to the win, and otherwise a detour. None once it is won."""
    legal = [move for move in game.legal_moves() if move.source and move.count == 1]
    onward = [move for move in legal if move.target == 0]
    detours = [move for move in legal if not game.view.columns[move.target]]
    return next(iter(detours if choice == 0 else onward), None)


class Model:
    def __init__(self, connect, clock, path):
        self.connect, self.clock, self.path = connect, clock, path
        self.opened = []
        self.wins = {True: set(), False: set()}
        """The winning lines that are a person's, and those that are not."""
        self.run_cell()

    def run_cell(self, game=None):
        self.game, self.is_own = (game, self.is_own) if game else (game_at(START), [])
        self.pages = [self.connect(SpiderWidget(self.game, journal=self.path)) for _ in range(2)]
        self.opened += self.pages

    def play(self, way, move):
        game, page, played = self.game, self.pages[0], len(self.game.moves)
        line = (*game.moves, move)
        is_redo = way in ("replay", "play on") and line_of(game)[: played + 1] == line
        match way:
            case "hand":
                page.play([move])
            case "cell":
                game.play(move)
            case "bot":
                autoplay(game, lambda _: move, max_moves=1)
            case "replay":
                page.widget.replay([move], delay=0)
                self.clock.advance()
            case "play on":
                page.press("review")
                page.play([move])
                page.press("play_on")
        if not is_redo:
            self.is_own[played:] = [way not in ("bot", "replay")]

    def act(self, action, choice):
        game, page = self.game, self.pages[0]
        match action:
            case _ if action in PLAYS and (move := next_move(game, choice)):
                self.play(action, move)
            case "undo" | "redo":
                page.press(action)
            case "restart":
                page.press("restart")
                self.is_own = []
            case "replay all":
                page.widget.replay(delay=1)
                self.clock.advance(choice + 0.5)
                page.widget.stop()
            case "review":
                self.look_about(page, choice)
            case "run again":
                self.run_cell()
            case "save and load":
                self.run_cell(Game.from_json(game.to_json()))
            case "other board":
                self.pages.reverse()
            case "wait":
                self.clock.advance(1)
        self.check()

    def look_about(self, page, choice):
        listed, before = page.listed(), self.game.to_json()
        page.press("review", key=page.key(choice % len(listed)) if listed else None)
        page.press("look", to=0)
        copy = page.widget._presenter.stack.overlay.screen.game
        while move := next_move(copy, 1):
            page.play([move])
        page.press("leave")
        assert (page.listed(), self.game.to_json()) == (listed, before)

    def check(self):
        moves = self.game.moves
        is_own = all(self.is_own[: len(moves)])
        if self.game.status == "won":
            self.wins[is_own].add(moves)
            self.pages[1].press("sync")
            assert (self.pages[1].widget.state["play"]["stats"] is not None) == is_own

    def finish(self):
        for page in self.opened:
            page.widget.close()
        journal = Journal(self.path)
        won = [row for row in journal.to_records() if row["outcome"] == "won"]
        for player, wins in ("person", self.wins[True]), ("bot", self.wins[False]):
            kept = {journal.load(row["id"]).moves for row in won if row["player"] == player}
            assert kept <= wins
            assert min(map(len, kept), default=None) == min(map(len, wins), default=None)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(
    st.lists(
        st.tuples(st.sampled_from(PLAYS * 2 + OTHERS), st.integers(0, 3)), min_size=8, max_size=25
    )
)
def test_a_win_is_a_persons_exactly_if_all_its_moves_are(
    connect, clock, monkeypatch, tmp_path_factory, actions
):
    monkeypatch.setattr(loading, "is_installed", lambda: False)
    model = Model(connect, clock, tmp_path_factory.mktemp("journal") / "spider.db")
    for action, choice in actions:
        model.act(action, choice)
    model.finish()
