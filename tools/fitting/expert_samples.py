"""Training samples, and the network's output and gradient for one of them.

A sample is a row of int16: where each of the ten columns' features end, where the position's end,
the stage, and then the features. `spider_widget.expert.network` describes the network.
"""

import math

import numba
import numpy as np

from spider_widget.compiled.compiler import compile_options
from spider_widget.compiled.simd import WIDTH, dot, plus, row, set_row, times, where_positive
from spider_widget.engine.core.rules import COLUMNS
from spider_widget.expert import rows
from spider_widget.expert.column_features import describe_column
from spider_widget.expert.network import dense_layer, sum_of_rows, value_of
from spider_widget.expert.position_features import (
    POSITION_FEATURES,
    describe_position,
    describe_stage,
)
from spider_widget.expert.tree import END_DEAL

STAGE = COLUMNS + 1
FIRST_FEATURE = COLUMNS + 2
SAMPLE_SIZE = 512  # room for 70 groups; a position with more is not recorded
CHOSEN, ALTERNATIVE, SUCCESSOR = range(3)  # the samples of one plan, which `expert_games` explains
NOT_OVER, NO_ALTERNATIVE = -1.0, -2.0  # in place of an outcome

# Rows of scratch, after one for each column's inputs
SPARE, COLUMN_INPUTS, GRADIENT, SCRATCH_ROWS = 0, 1, COLUMNS + 1, COLUMNS + 2

jit = numba.njit(nogil=True, **compile_options())


@jit
def write_sample(tree, index, faces, sample):
    """Writes a node of the tree as a sample, and says whether there was room."""
    node, counts, features = tree.nodes[index], tree.counts[0], tree.features
    end = FIRST_FEATURE
    for column_number in range(COLUMNS + 1):
        if column_number < COLUMNS:
            column = tree.columns[node.columns[column_number]]
            count = describe_column(node.state, faces, counts, column_number, column, features)
        else:
            describe_position(node, tree.columns, counts, features)
            count = POSITION_FEATURES + 2
            features[count - 2], features[count - 1], sample[STAGE] = describe_stage(
                counts, np.int64(node.gaps), node.endpoint == END_DEAL
            )
        if end + count > SAMPLE_SIZE:
            return False
        for feature in range(count):
            sample[end + feature] = features[feature]
        end = sample[column_number] = end + count
    return True


@jit
def pool(weights, sample, scratch):
    """The sum of the columns before the POOL layer, and the position's sum after it."""
    features = sum_of_rows(weights, sample, sample[COLUMNS - 1], sample[COLUMNS])
    columns, start = times(features, 0), FIRST_FEATURE
    for column_number in range(COLUMNS):
        inputs = sum_of_rows(weights, sample, start, sample[column_number])
        set_row(scratch, COLUMN_INPUTS + column_number, inputs)
        columns, start = plus(columns, where_positive(inputs, inputs)), sample[column_number]
    return columns, dense_layer(weights, rows.POOL, columns, features, scratch)


@jit
def win_chance(weights, sample, scratch):
    value = value_of(weights, pool(weights, sample, scratch)[1], sample[STAGE], scratch)
    return 1 / (1 + math.exp(-value))


@jit
def add_to(matrix, index, vector):
    set_row(matrix, index, plus(row(matrix, index), vector))


@jit
def backpropagate(weights, gradients, first, inputs, gradient, scratch):
    """Adds to the gradients of a layer's weights, and returns the gradient of its inputs."""
    set_row(scratch, SPARE, inputs)
    for lane in range(WIDTH):
        activation = scratch[SPARE, lane]
        scratch[GRADIENT, lane] = 0
        if activation > 0:
            add_to(gradients, first + lane, times(gradient, activation))
            scratch[GRADIENT, lane] = dot(row(weights, first + lane), gradient)
    return row(scratch, GRADIENT)


@jit
def add_gradients(weights, gradients, sample, error, scratch):
    """Adds the gradient of one sample's value, times `error`."""
    stage = sample[STAGE]
    columns, position = pool(weights, sample, scratch)
    pre_activation = dense_layer(
        weights, rows.HIDDEN_LAYER, position, row(weights, rows.HIDDEN_BIAS + stage), scratch
    )
    hidden = plus(
        where_positive(position, position), where_positive(pre_activation, pre_activation)
    )
    output = plus(row(weights, rows.OUTPUT), row(weights, rows.STAGE_OUTPUT + stage))
    add_to(gradients, rows.OUTPUT, times(hidden, error))
    add_to(gradients, rows.STAGE_OUTPUT + stage, times(hidden, error))
    direct = times(output, error)
    gradient = where_positive(pre_activation, direct)
    add_to(gradients, rows.HIDDEN_BIAS + stage, gradient)
    gradient = plus(
        direct, backpropagate(weights, gradients, rows.HIDDEN_LAYER, position, gradient, scratch)
    )
    gradient = where_positive(position, gradient)
    for index in range(sample[COLUMNS - 1], sample[COLUMNS]):
        add_to(gradients, sample[index], gradient)
    gradient, start = (
        backpropagate(weights, gradients, rows.POOL, columns, gradient, scratch),
        FIRST_FEATURE,
    )
    for column_number in range(COLUMNS):
        column_gradient = where_positive(row(scratch, COLUMN_INPUTS + column_number), gradient)
        for index in range(start, sample[column_number]):
            add_to(gradients, sample[index], column_gradient)
        start = sample[column_number]
