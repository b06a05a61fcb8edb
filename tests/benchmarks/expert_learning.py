"""The compiled half of `expert_fit`: records tables as lists of features, and learns from them.

A sample is a row of int16: where each of the ten columns' features end, where the table's end, the
stage, and then the features. `spider_widget.bots.expertise.network` describes the network.
"""

import math

import numba
import numpy as np

from spider_widget.bots.expertise import rows
from spider_widget.bots.expertise.column_features import describe_column
from spider_widget.bots.expertise.lanes import (
    WIDTH,
    dot,
    new_rows,
    plus,
    row,
    set_row,
    times,
    where_positive,
)
from spider_widget.bots.expertise.network import layer, sum_of_rows, worth_of
from spider_widget.bots.expertise.table_features import (
    TABLE_FEATURES,
    describe_stage,
    describe_table,
)
from spider_widget.bots.expertise.tree import DEALS
from spider_widget.engine.rules import COLUMNS

STAGE = COLUMNS + 1
FIRST = COLUMNS + 2
SAMPLE = 512  # room for 70 groups; a table with more is not recorded
BATCH = 512
MOMENTUM, MEMORY = 0.9, 0.999
OWN_SHARE, SHARED = 0.25, 0.4

# Rows of scratch, after one for each column's inputs
SPARE, COLUMN_INPUTS, GRADIENT, SCRATCH = 0, 1, COLUMNS + 1, COLUMNS + 2

compiled = numba.njit(nogil=True, error_model="numpy", _nrt=False)


@compiled
def record(tree, index, faces, sample):
    """Writes a node of the tree as a sample, and says whether there was room."""
    node, outlook, found = tree.nodes[index], tree.outlook[0], tree.features
    end = FIRST
    for place in range(COLUMNS + 1):
        if place < COLUMNS:
            column = tree.columns[node.columns[place]]
            count = describe_column(node.state, faces, outlook, place, column, found)
        else:
            describe_table(node, tree.columns, outlook, found)
            count = TABLE_FEATURES + 2
            found[count - 2], found[count - 1], sample[STAGE] = describe_stage(
                outlook, np.int64(node.gaps), node.exit == DEALS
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
def returns(weights, samples, chosen, outcomes, discounts, trace, scratch, targets):
    """TD(lambda) targets for whole games of samples. Only a game's last has an outcome, from 0."""
    ahead = 0.0
    for index in range(len(chosen) - 1, -1, -1):
        at = chosen[index]
        targets[index] = target = outcomes[at] if outcomes[at] >= 0 else ahead
        worth = worth_of(
            weights, pool(weights, samples[at], scratch)[1], samples[at, STAGE], scratch
        )
        ahead = discounts[at] * (trace * target + (1 - trace) / (1 + math.exp(-worth)))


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
def add_slopes(weights, slopes, sample, target, scratch):
    """Adds the gradient of one sample's cross-entropy, and returns its squared error."""
    stage = sample[STAGE]
    columns, table = pool(weights, sample, scratch)
    inner = layer(weights, rows.HIDDEN, table, row(weights, rows.HIDDEN_BIAS + stage), scratch)
    hidden = plus(where_positive(table, table), where_positive(inner, inner))
    output = plus(row(weights, rows.OUTPUT), row(weights, rows.STAGE_OUTPUT + stage))
    error = 1 / (1 + math.exp(-dot(hidden, output))) - target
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
    return error * error


@numba.njit(nogil=True, error_model="numpy", fastmath=True)
def step(values, slopes, means, squares, rate, decay):
    """One step of AdamW, on flat arrays."""
    one, tiny = np.float32(1), np.float32(1e-2)
    momentum, memory = np.float32(MOMENTUM), np.float32(MEMORY)
    for index in range(len(values)):
        # A little is added so that rows which are never used do not sink into slow subnormals.
        slope = slopes[index] + np.float32(1e-12)
        mean = means[index] = momentum * means[index] + (one - momentum) * slope
        square = squares[index] = memory * squares[index] + (one - memory) * slope * slope
        values[index] -= rate * (mean / (np.sqrt(square) + tiny) + decay * values[index])


@compiled
def combine(sources, source_rows, shares, sums, sum_rows):
    """Sets `sums` to a sparse matrix times `sources`."""
    for index in range(len(sums)):
        set_row(sums, index, times(row(sources, 0), 0))
    for index in range(len(shares)):
        add_to(sums, sum_rows[index], times(row(sources, source_rows[index]), shares[index]))


@numba.njit(nogil=True, error_model="numpy")
def learn(model, samples, chosen, targets, rate, decay):
    """One pass over the chosen samples. Returns their mean squared error."""
    weights, slopes, factors, factor_slopes, means, squares, of_row, of_factor, shares, scratch = (
        model
    )
    total = 0.0
    for index in range(len(chosen)):
        total += add_slopes(weights, slopes, samples[chosen[index]], targets[index], scratch)
        if index % BATCH == BATCH - 1:
            combine(slopes, of_row, shares, factor_slopes, of_factor)
            flat = factors.ravel(), factor_slopes.ravel(), means.ravel(), squares.ravel()
            step(*flat, np.float32(rate), np.float32(decay))
            combine(factors, of_factor, shares, weights, of_row)
            slopes.fill(0)
    return total / len(chosen)


def terms_of(first, sizes, place):
    """The factors that add up to one row, each with its share.

    A feature's row has a small part of its own, and parts that it shares with its like. So what is
    learnt of one rank or depth carries over to the others, and rare features are not mere noise.
    """
    if first >= rows.POOL:
        yield (first, "own", place), 1.0
        return
    yield (first, "own", place), OWN_SHARE
    if len(sizes) > 2:
        yield (first, "all but last", place[:-1]), SHARED
    for axis, (value, size) in enumerate(zip(place, sizes, strict=True)):
        yield (first, "value", axis, value), SHARED
        yield (first, "trend", axis), 2 * value / (size - 1) - 1


def factoring():
    """For each term of each row: the row, the factor and its share."""
    numbers = {}
    terms = [
        (first + offset, numbers.setdefault(name, len(numbers)), share)
        for first, sizes in rows.BLOCKS.items()
        for offset, place in enumerate(np.ndindex(sizes))
        for name, share in terms_of(first, sizes, place)
    ]
    of_row, of_factor, shares = zip(*terms, strict=True)
    return np.array(of_row), np.array(of_factor), np.array(shares, np.float32)


def filled_rows(count, values):
    matrix = new_rows(count)
    matrix[:] = values
    return matrix


class Learner:
    """The factors being learnt, and in `average` the weights that they have lately made."""

    def __init__(self, rng, factors=None):
        of_row, of_factor, shares = terms = factoring()
        count = of_factor.max() + 1
        if factors is None:
            spread = np.full(count, 0.01)
            spread[of_factor[of_row >= rows.POOL]] = 0.1
            spread[of_factor[of_row >= rows.HIDDEN_BIAS]] = 0.02
            factors = rng.normal(0, spread[:, None], (count, WIDTH))
        self.factors, self.weights = filled_rows(count, factors), new_rows(rows.TOTAL)
        combine(self.factors, of_factor, shares, self.weights, of_row)
        self.average, self.scratch = filled_rows(rows.TOTAL, self.weights), new_rows(SCRATCH)
        adam = filled_rows(count, 0), filled_rows(count, 0), filled_rows(count, 1)
        slopes = filled_rows(rows.TOTAL, 0)
        self.model = self.weights, slopes, self.factors, *adam, *terms, self.scratch

    def study(self, memory, chosen, trace, rate, decay, rng):
        """Learns from these samples, and returns their mean squared error."""
        samples, targets = memory.samples, np.empty(len(chosen))
        ends = memory.outcomes, memory.discounts
        returns(self.average, samples, chosen, *ends, trace, self.scratch, targets)
        order = rng.permutation(len(chosen))
        return learn(self.model, samples, chosen[order], targets[order], rate, decay)
