"""The network's value for one recorded position, and its gradient.

A sample is a row of int16: where each of the ten columns' features end, where the position's end,
and then the features. `spider_widget.expert.network` describes the network.
"""

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, compile_options
from spider_widget.compiled.simd import (
    Vector,
    dot,
    lowest_bit,
    plus,
    positive_lanes,
    row,
    set_row,
    sum_of_rows,
    times,
    where_positive,
)
from spider_widget.compiled.state import count_gaps
from spider_widget.engine.rules.rules import COLUMNS
from spider_widget.expert.column_features import MAX_FEATURES, describe_column
from spider_widget.expert.network import dense_layer, last_layers, pool_layer
from spider_widget.expert.position_features import (
    POSITION_FEATURES,
    describe_position,
    describe_stage,
)
from tools.typed_numba import njit

FIRST_FEATURE = COLUMNS + 1
SAMPLE_SIZE = 2 * MAX_FEATURES

# The rows in which `value_of_sample` leaves its working for `add_gradients`
SPARE, GRADIENT, POOLED, POSITION, HIDDEN, COLUMN_INPUTS = range(6)
WORKING_ROWS = COLUMN_INPUTS + COLUMNS

jit = njit(nogil=True, **compile_options())


@jit
def write_sample(
    node: Struct, columns: Array, faces: Array, counts: Struct, use: int, sample: Array
) -> None:
    """Describes the node's state and runs. It overwrites the rest of the node, and `columns`."""
    end, node.gaps = FIRST_FEATURE, count_gaps(node.state)
    for number in range(COLUMNS):
        node.columns[number] = number
        end += describe_column(node.state, faces, counts, number, columns[number], sample[end:])
        sample[number] = end
    describe_position(node, columns, counts, sample[end:])
    end += POSITION_FEATURES
    sample[end], sample[end + 1] = describe_stage(counts, node.gaps + 0, use)
    sample[COLUMNS] = end + 2


@jit
def relu(vector: Vector) -> Vector:
    return where_positive(vector, vector)


@jit
def value_of_sample(
    weights: Array, sample: Array, counts: Struct, use: int, working: Array
) -> float:
    first = sample[COLUMNS - 1]
    features = sum_of_rows(weights, sample[first:], sample[COLUMNS] - first)
    pooled, start = times(features, 0), FIRST_FEATURE
    for number in range(COLUMNS):
        inputs = sum_of_rows(weights, sample[start:], sample[number] - start)
        set_row(working, COLUMN_INPUTS + number, inputs)
        pooled, start = plus(pooled, relu(inputs)), sample[number]
    layer, bias, output = last_layers(counts, use)
    position = dense_layer(weights, pool_layer(counts), pooled, features, working)
    hidden = dense_layer(weights, layer, position, row(weights, bias), working)
    set_row(working, POOLED, pooled)
    set_row(working, POSITION, position)
    set_row(working, HIDDEN, hidden)
    value: float = dot(plus(relu(position), relu(hidden)), row(weights, output))
    return value


@jit
def add_to(matrix: Array, index: int, vector: Vector) -> None:
    set_row(matrix, index, plus(row(matrix, index), vector))


@jit
def backpropagate(
    weights: Array, gradients: Array, first: int, inputs: int, gradient: Vector, working: Array
) -> Vector:
    """Adds to a layer's gradients. Returns the gradient of `inputs`, a row of `working`."""
    set_row(working, GRADIENT, times(gradient, 0))
    lanes = positive_lanes(row(working, inputs))
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        add_to(gradients, first + lane, times(gradient, working[inputs, lane]))
        working[GRADIENT, lane] = dot(row(weights, first + lane), gradient)
    return row(working, GRADIENT)


@jit
def add_gradients(
    weights: Array,
    gradients: Array,
    sample: Array,
    counts: Struct,
    use: int,
    working: Array,
    error: np.float32,
) -> None:
    """Adds the gradient of a sample's value, times `error`."""
    layer, bias, output = last_layers(counts, use)
    position, hidden = row(working, POSITION), row(working, HIDDEN)
    add_to(gradients, output, times(plus(relu(position), relu(hidden)), error))
    direct = times(row(weights, output), error)
    gradient = where_positive(hidden, direct)
    add_to(gradients, bias, gradient)
    gradient = plus(direct, backpropagate(weights, gradients, layer, POSITION, gradient, working))
    gradient = where_positive(position, gradient)
    for index in range(sample[COLUMNS - 1], sample[COLUMNS]):
        add_to(gradients, sample[index], gradient)
    gradient = backpropagate(weights, gradients, pool_layer(counts), POOLED, gradient, working)
    start = FIRST_FEATURE
    for number in range(COLUMNS):
        column_gradient = where_positive(row(working, COLUMN_INPUTS + number), gradient)
        for index in range(start, sample[number]):
            add_to(gradients, sample[index], column_gradient)
        start = sample[number]
