"""The value network. A position's value is roughly the log odds of a win.

    column   = relu(sum of the column's feature rows) @ POOL
    position = relu(sum of the ten columns + sum of the position's feature rows)
    hidden   = position + relu(position @ HIDDEN_LAYER + bias)
    value    = hidden . output

The layers depend on the suits in play, the deals left and what the value is wanted for.

A move changes two columns, and a search sees the same columns many times. So it caches their
vectors, and most positions cost only the last three lines.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, jit_inline
from spider_widget.compiled.simd import (
    WIDTH,
    Vector,
    dot,
    fixed_point,
    lowest_bit,
    new_rows,
    plus,
    positive_lanes,
    row,
    set_row,
    times,
    where_positive,
)

from . import rows

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")


class Weights(NamedTuple):
    floats: Array
    rounded: Array
    """The same in fixed point, for adding up features."""

    @classmethod
    def of(cls, floats: Array) -> "Weights":
        return cls(floats, fixed_point(floats))


@cache
def load_weights() -> Weights:
    floats = new_rows(rows.TOTAL)
    floats[:] = np.load(WEIGHTS_FILE)
    return Weights.of(floats)


@jit_inline
def dense_layer(
    weights: Array, first: int, inputs: Vector, total: Vector, scratch: Array
) -> Vector:
    """`total + relu(inputs) @ weights[first : first + WIDTH]`. It overwrites `scratch[0]`."""
    set_row(scratch, 0, inputs)
    lanes = positive_lanes(inputs)
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        total = plus(total, times(row(weights, first + lane), scratch[0, lane]))
    return total


@jit_inline
def pool_layer(counts: Struct) -> int:
    first: int = rows.POOL + (counts.mode * 3 + min(counts.deals_left, 2)) * WIDTH
    return first


@jit_inline
def last_layers(counts: Struct, use: int) -> tuple[int, int, int]:
    """The rows of the hidden layer, of its bias and of the output."""
    has_stock = counts.deals_left > (use == rows.DEALING)
    stage = counts.deals_left * rows.USES + use
    return (
        rows.HIDDEN_LAYER + (use * 2 + has_stock) * WIDTH,
        rows.HIDDEN_BIAS + stage,
        rows.OUTPUT + counts.mode * rows.DEAL_COUNTS * rows.USES + stage,
    )


@jit_inline
def value_of(weights: Array, position: Vector, counts: Struct, use: int, scratch: Array) -> float:
    """The last layers, from the sum of a position's columns and features."""
    layer, bias, output = last_layers(counts, use)
    hidden = dense_layer(weights, layer, position, row(weights, bias), scratch)
    hidden = plus(where_positive(position, position), where_positive(hidden, hidden))
    value: float = dot(hidden, row(weights, output))
    return value
