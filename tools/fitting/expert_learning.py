"""Training: TD(lambda) on the endpoints played, and TD(0) on the margins of alternatives."""

import numba
import numpy as np

from spider_widget.compiled.simd import WIDTH, new_rows, row, set_row, times
from spider_widget.expert import rows
from tools.fitting.expert_samples import (
    ALTERNATIVE,
    CHOSEN,
    NO_ALTERNATIVE,
    NOT_OVER,
    SCRATCH_ROWS,
    STAGE,
    SUCCESSOR,
    add_gradients,
    add_to,
    jit,
    win_chance,
)

BATCH = 512
BETA1, BETA2 = 0.9, 0.999
OWN_SHARE, SHARED = 0.25, 0.4
DEAL_MARGIN_WEIGHT = 0.3  # the weight of a margin at a deal: luck cancels less over ten cards


@jit
def td_targets(weights, samples, outcomes, discounts, chosen, trace, scratch, targets):
    """Fills in each plan's TD(lambda) return, and its alternative's margin one plan later.

    `chosen` must list whole games, each in order.
    """
    td_return = next_chance = 0.0
    for index in range(len(chosen) - 1, -1, -1):
        at = chosen[index]
        if outcomes[at, CHOSEN] != NOT_OVER:
            td_return = next_chance = outcomes[at, CHOSEN]
        successor = outcomes[at, ALTERNATIVE]
        if successor == NOT_OVER:
            successor = win_chance(weights, samples[at, SUCCESSOR], scratch)
        targets[index, CHOSEN], targets[index, ALTERNATIVE] = td_return, successor - next_chance
        next_chance = win_chance(weights, samples[at, CHOSEN], scratch)
        td_return = discounts[at] * (trace * td_return + (1 - trace) * next_chance)


@jit
def add_plan_gradient(weights, gradients, samples, targets, margin_weight, scratch, errors):
    """Adds the gradient for one plan, and to the sums of its two squared errors."""
    margin_gradient, chance = 0.0, win_chance(weights, samples[CHOSEN], scratch)
    if margin_weight:
        margin_error = (
            win_chance(weights, samples[ALTERNATIVE], scratch) - chance - targets[ALTERNATIVE]
        )
        margin_gradient = (
            margin_weight * margin_error * (DEAL_MARGIN_WEIGHT if samples[CHOSEN, STAGE] & 1 else 1)
        )
        add_gradients(weights, gradients, samples[ALTERNATIVE], margin_gradient, scratch)
        errors[ALTERNATIVE] += margin_error * margin_error
    add_gradients(
        weights, gradients, samples[CHOSEN], chance - targets[CHOSEN] - margin_gradient, scratch
    )
    errors[CHOSEN] += (chance - targets[CHOSEN]) ** 2


@numba.njit(nogil=True, error_model="numpy", fastmath=True)
def adamw_step(values, gradients, means, squares, rate, decay):
    """One step of AdamW, on flat arrays."""
    one, tiny = np.float32(1), np.float32(1e-2)
    beta1, beta2 = np.float32(BETA1), np.float32(BETA2)
    for index in range(len(values)):
        # A little is added so that rows which are never used do not become slow subnormals.
        gradient = gradients[index] + np.float32(1e-12)
        mean = means[index] = beta1 * means[index] + (one - beta1) * gradient
        square = squares[index] = beta2 * squares[index] + (one - beta2) * gradient * gradient
        values[index] -= rate * (mean / (np.sqrt(square) + tiny) + decay * values[index])


@jit
def sparse_product(sources, source_rows, shares, sums, sum_rows):
    """Sets `sums` to a sparse matrix times `sources`."""
    for index in range(len(sums)):
        set_row(sums, index, times(row(sources, 0), 0))
    for index in range(len(shares)):
        add_to(sums, sum_rows[index], times(row(sources, source_rows[index]), shares[index]))


@numba.njit(nogil=True, error_model="numpy")
def train_epoch(model, samples, chosen, targets, margin_weights, rate, decay):
    """One pass over the chosen plans. Returns the two mean squared errors."""
    weights, gradients, factors, factor_gradients, means, squares = model[:6]
    of_row, of_factor, shares, scratch = model[6:]
    errors = np.zeros(2)
    for index in range(len(chosen)):
        plan = samples[chosen[index]]
        add_plan_gradient(
            weights, gradients, plan, targets[index], margin_weights[index], scratch, errors
        )
        if index % BATCH == BATCH - 1:
            sparse_product(gradients, of_row, shares, factor_gradients, of_factor)
            flat = factors.ravel(), factor_gradients.ravel(), means.ravel(), squares.ravel()
            adamw_step(*flat, np.float32(rate), np.float32(decay))
            sparse_product(factors, of_factor, shares, weights, of_row)
            gradients.fill(0)
    return errors / len(chosen)


def terms_of(first, sizes, coords):
    """The factors that add up to one row, each with its share.

    A feature's row has a small part of its own, and parts shared with similar features. So what is
    learnt of one rank or depth carries over to the others, and rare features are not mere noise.
    """
    if first >= rows.POOL:
        yield (first, "own", coords), 1.0
        return
    yield (first, "own", coords), OWN_SHARE
    if len(sizes) > 2:
        yield (first, "all but last", coords[:-1]), SHARED
    for axis, (value, size) in enumerate(zip(coords, sizes, strict=True)):
        yield (first, "value", axis, value), SHARED
        yield (first, "trend", axis), 2 * value / (size - 1) - 1


def factor_terms():
    """For each term of each row: the row, the factor and its share."""
    numbers = {}
    terms = [
        (first + offset, numbers.setdefault(name, len(numbers)), share)
        for first, sizes in rows.BLOCKS.items()
        for offset, coords in enumerate(np.ndindex(sizes))
        for name, share in terms_of(first, sizes, coords)
    ]
    of_row, of_factor, shares = zip(*terms, strict=True)
    return np.array(of_row), np.array(of_factor), np.array(shares, np.float32)


def filled_rows(count, values):
    matrix = new_rows(count)
    matrix[:] = values
    return matrix


class Learner:
    """The factors being learnt, and in `average` the weights averaged over recent rounds."""

    def __init__(self, rng, factors=None):
        of_row, of_factor, shares = terms = factor_terms()
        count = of_factor.max() + 1
        if factors is None:
            spread = np.full(count, 0.01)
            spread[of_factor[of_row >= rows.POOL]] = 0.1
            spread[of_factor[of_row >= rows.HIDDEN_BIAS]] = 0.02
            factors = rng.normal(0, spread[:, None], (count, WIDTH))
        self.factors, self.weights = filled_rows(count, factors), new_rows(rows.TOTAL)
        sparse_product(self.factors, of_factor, shares, self.weights, of_row)
        self.average, self.scratch = filled_rows(rows.TOTAL, self.weights), new_rows(SCRATCH_ROWS)
        adam = filled_rows(count, 0), filled_rows(count, 0), filled_rows(count, 1)
        gradients = filled_rows(rows.TOTAL, 0)
        self.model = self.weights, gradients, self.factors, *adam, *terms, self.scratch

    def train(self, replay, chosen, rate, options, rng):
        """Learns from these plans, and returns the two mean squared errors."""
        samples, targets = replay.samples, np.empty((len(chosen), 2))
        ends = replay.outcomes, replay.discounts
        td_targets(self.average, samples, *ends, chosen, options.trace, self.scratch, targets)
        order = rng.permutation(len(chosen))
        chosen, targets = chosen[order], targets[order]
        margin_weights = options.margin_weight * (
            replay.outcomes[chosen, ALTERNATIVE] != NO_ALTERNATIVE
        )
        return train_epoch(
            self.model, samples, chosen, targets, margin_weights, rate, options.decay
        )
