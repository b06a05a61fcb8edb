"""Makes environments and positions for the tests of v1."""

import gymnasium
import numpy as np

from spider_widget import Game, Position, SpiderEnv
from tests.support import expand

to_action = SpiderEnv.to_action


def make(suits=1, **options):
    return gymnasium.make(f"spider_widget.gym:Spider{suits}-v1", **options)


def make_vec(count, suits=1, **options):
    return gymnasium.make_vec(f"spider_widget.gym:Spider{suits}-v1", count, **options)


def at(text):
    """The options of a reset that starts from shorthand for a position."""
    return {"position": Position.from_text(expand(text))}


def positions_of(record):
    """Each position of a recorded game, but for the last."""
    position = Game(record["suits"], record["seed"]).position
    for move in record["moves"].split():
        yield position
        position = position.after(move)


def random_actions(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=1)


class OneOfBatch:
    """A compiled batch of one game, behind the methods of a single environment."""

    def __init__(self, suits=1, **options):
        self._batch = make_vec(1, suits, **options)

    def reset(self, **options):
        return self._first(self._batch.reset(**options))

    def step(self, action):
        return self._first(self._batch.step(np.array([action])))

    @staticmethod
    def _first(results):
        *arrays, info = results
        return *(array[0] for array in arrays), {key: info[key][0] for key in info}
