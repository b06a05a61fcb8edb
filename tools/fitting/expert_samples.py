"""Tables as `expert_fit` keeps them, and the network's answer and its gradient for one.

A sample is a row of int16: where each of the ten columns' features end, where the table's end, the
stage, and then the features. `spider_widget.expert.network` describes the network.
"""

import math

import numba
import numpy as np

from spider_widget.compiled.simd import WIDTH, dot, plus, row, set_row, times, where_positive
from spider_widget.engine.core.rules import COLUMNS
from spider_widget.expert import rows
from spider_widget.expert.column_features import describe_column
from spider_widget.expert.network import layer, sum_of_rows, worth_of
from spider_widget.expert.table_features import TABLE_FEATURES, describe_stage, describe_table
from spider_widget.expert.tree import EXIT_DEAL

STAGE = COLUMNS + 1
FIRST = COLUMNS + 2
SAMPLE = 512  # room for 70 groups; a table with more is not recorded
CHOSEN, RIVAL, SEQUEL = range(3)  # the samples of one plan, which `expert_games` explains
GOES_ON, NO_RIVAL = -1.0, -2.0  # in place of an outcome

# Rows of scratch, after one for each column's inputs
SPARE, COLUMN_INPUTS, GRADIENT, SCRATCH = 0, 1, COLUMNS + 1, COLUMNS + 2

compiled = numba.njit(nogil=True, error_model="numpy", _nrt=False)


@compiled
def record(tree, index, faces, sample):
    """Writes a node of the tree as a sample, and says whether there was room."""
    node, counts, found = tree.nodes[index], tree.counts[0], tree.features
    end = FIRST
    for place in range(COLUMNS + 1):
        if place < COLUMNS:
            column = tree.columns[node.columns[place]]
            count = describe_column(node.state, faces, counts, place, column, found)
        else:
            describe_table(node, tree.columns, counts, found)
            count = TABLE_FEATURES + 2
            found[count - 2], found[count - 1], sample[STAGE] = describe_stage(
                counts, np.int64(node.gaps), node.exit == EXIT_DEAL
            )
        if end + count > SAMPLE:
            return False
        for feature in range(count):
            sample[end + feature] = found[feature]
        end = sample[place] = end + count
    return True


@compiled
def pool(weights, sample, scratch):
    """The sum of the columns before the POOL layer, and the table's sum after it."""
    features = sum_of_rows(weights, sample, sample[COLUMNS - 1], sample[COLUMNS])
    columns, start = times(features, 0), FIRST
    for place in range(COLUMNS):
        inputs = sum_of_rows(weights, sample, start, sample[place])
        set_row(scratch, COLUMN_INPUTS + place, inputs)
        columns, start = plus(columns, where_positive(inputs, inputs)), sample[place]
    return columns, layer(weights, rows.POOL, columns, features, scratch)


@compiled
def chance_of(weights, sample, scratch):
    worth = worth_of(weights, pool(weights, sample, scratch)[1], sample[STAGE], scratch)
    return 1 / (1 + math.exp(-worth))


@compiled
def add_to(matrix, index, vector):
    set_row(matrix, index, plus(row(matrix, index), vector))


@compiled
def back_through(weights, slopes, first, inputs, slope, scratch):
    """Adds to the slopes of a layer's weights, and returns the slope of its inputs."""
    set_row(scratch, SPARE, inputs)
    for lane in range(WIDTH):
        size = scratch[SPARE, lane]
        scratch[GRADIENT, lane] = 0
        if size > 0:
            add_to(slopes, first + lane, times(slope, size))
            scratch[GRADIENT, lane] = dot(row(weights, first + lane), slope)
    return row(scratch, GRADIENT)


@compiled
def add_slopes(weights, slopes, sample, error, scratch):
    """Adds the gradient of one sample's worth, times `error`."""
    stage = sample[STAGE]
    columns, table = pool(weights, sample, scratch)
    inner = layer(weights, rows.HIDDEN, table, row(weights, rows.HIDDEN_BIAS + stage), scratch)
    hidden = plus(where_positive(table, table), where_positive(inner, inner))
    output = plus(row(weights, rows.OUTPUT), row(weights, rows.STAGE_OUTPUT + stage))
    add_to(slopes, rows.OUTPUT, times(hidden, error))
    add_to(slopes, rows.STAGE_OUTPUT + stage, times(hidden, error))
    direct = times(output, error)
    slope = where_positive(inner, direct)
    add_to(slopes, rows.HIDDEN_BIAS + stage, slope)
    slope = plus(direct, back_through(weights, slopes, rows.HIDDEN, table, slope, scratch))
    slope = where_positive(table, slope)
    for index in range(sample[COLUMNS - 1], sample[COLUMNS]):
        add_to(slopes, sample[index], slope)
    slope, start = back_through(weights, slopes, rows.POOL, columns, slope, scratch), FIRST
    for place in range(COLUMNS):
        share = where_positive(row(scratch, COLUMN_INPUTS + place), slope)
        for index in range(start, sample[place]):
            add_to(slopes, sample[index], share)
        start = sample[place]
