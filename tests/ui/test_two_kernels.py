"""The player's own journal against a model, while two processes use it and are killed at random."""

import json
import random
import subprocess
import sys
from dataclasses import dataclass

import pytest

from spider_widget import Course, Game, Journal
from tests.support import ROOT

LESSONS = Course.builtin().lessons[:6]
ACTIONS = ["move"] * 12 + ["resume"] * 3 + ["undo", "hint", "new game"] * 2
ACTIONS += ["help elsewhere", "forget", "lesson", "setting", "kill"]


@dataclass(eq=False)
class Played:
    game: Game
    undos: int = 0
    hints: int = 0
    is_begun: bool = False
    held_by: object = None


class Kernel:
    def __init__(self):
        command = [sys.executable, "-m", "tests.ui.kernel"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, cwd=ROOT, text=True, **pipes)
        self.played = None

    def send(self, kind, **fields):
        print(json.dumps({"kind": kind, **fields}), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def move(self, move):
        if move.source is None:
            return self.send("deal")
        return self.send("move", source=move.source, target=move.target, count=move.count)

    def key_of(self, played):
        games = self.send("list_games", limit=999)["data"]["games"]
        (key,) = (each["key"] for each in games if each["seed"] == str(played.game.seed))
        return key

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Model:
    def __init__(self, draw):
        self.draw, self.games, self.passed, self.settings = draw, [], set(), {}
        self.seeds, self.kernels, self.table = iter(range(10**6)), [], None

    def start(self):
        kernel = Kernel()
        self.kernels.append(kernel)
        first = kernel.send("sync")
        assert first["settings"] == self.settings
        if self.table is None:
            return self.new_game(kernel)
        assert Game.from_json(first["game"]).position == self.table.game.position
        if self.table.is_begun:
            return self.take(kernel, self.table)
        return self.new_game(kernel)

    def take(self, kernel, played):
        kernel.played = self.table = played
        played.held_by = kernel

    def new_game(self, kernel):
        played = Played(Game(2, next(self.seeds)))
        assert "error" not in kernel.send("new_game", suits=2, seed=str(played.game.seed))
        self.take(kernel, played)

    def play(self, kernel, action):
        played = kernel.played
        game, is_live = played.game, played.held_by is kernel
        if action == "undo" and not game.moves:
            return
        move = self.draw.choice(game.legal_moves())
        reply = kernel.move(move) if action == "move" else kernel.send(action, index=0)
        assert reply.get("error") == (None if is_live else "outdated")
        if not is_live:
            return
        self.table = played
        played.hints += action == "hint"
        played.undos += action == "undo" and game.undo()
        if action == "move":
            game.play(move)
            self.games += [] if played.is_begun else [played]
            played.is_begun = True
        assert Game.from_json(reply["game"]).position == game.position

    def act(self, action):
        kernel = self.draw.choice(self.kernels)
        is_live = kernel.played.held_by is kernel
        others = [each for each in self.games if each is not kernel.played]
        other = self.draw.choice(others) if others else None
        match action:
            case "move" | "undo" | "hint":
                self.play(kernel, action)
            case "new game":
                self.new_game(kernel)
            case "resume" if played := other if is_live else kernel.played:
                assert "error" not in kernel.send("resume", key=kernel.key_of(played))
                self.take(kernel, played)
            case "help elsewhere" if other and is_live:
                kernel.send("review", key=kernel.key_of(other))
                kernel.send("hint", index=0)
                kernel.send("leave")
                other.hints += 1
            case "forget" if other and is_live and all(x.played is not other for x in self.kernels):
                kernel.send("forget", key=kernel.key_of(other), limit=1)
                self.games.remove(other)
            case "lesson":
                self.pass_a_lesson(kernel)
            case "setting":
                name, value = self.draw.choice(["coach", "compound"]), self.draw.random() < 0.5
                kernel.send("remember", name=name, value=value, is_choice=True)
                self.settings[name] = value
            case "kill":
                kernel.kill()
                self.kernels.remove(kernel)
                self.start()

    def pass_a_lesson(self, kernel):
        lesson = self.draw.choice(LESSONS)
        kernel.send("lesson", lesson=lesson.id)
        for move in lesson.solution:
            kernel.move(move)
        kernel.send("leave")
        self.passed.add(lesson.id)

    def check(self):
        journal = Journal()
        kept = [
            (x["seed"], journal.load(x["id"]).moves, x["undos"], x["hints"])
            for x in journal.to_records()
        ]
        assert kept == [(x.game.seed, x.game.moves, x.undos, x.hints) for x in self.games]
        rules = self.draw.choice(self.kernels).send("learn")["data"]["lessons"][0]["lessons"]
        assert {each["id"] for each in rules if each["stars"]} == self.passed


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_nothing_that_was_answered_is_lost_doubled_or_brought_back(seed):
    model = Model(random.Random(seed))
    try:
        model.start()
        model.start()
        for _ in range(200):
            model.act(model.draw.choice(ACTIONS))
            model.check()
    finally:
        for kernel in model.kernels:
            kernel.kill()
    assert (len(model.games) > 1, bool(model.passed), bool(model.settings)) == (True, True, True)
