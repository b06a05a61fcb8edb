"""The learning of `expert_fit`: TD(lambda) on the exits played, and TD(0) on rivals' margins."""

import numba
import numpy as np

from spider_widget.compiled.simd import WIDTH, new_rows, row, set_row, times
from spider_widget.expert import rows
from tools.fitting.expert_samples import (
    CHOSEN,
    GOES_ON,
    NO_RIVAL,
    RIVAL,
    SCRATCH,
    SEQUEL,
    STAGE,
    add_slopes,
    add_to,
    chance_of,
    compiled,
)

BATCH = 512
MOMENTUM, MEMORY = 0.9, 0.999
OWN_SHARE, SHARED = 0.25, 0.4
DEAL_RIVALS = 0.3  # their weight, beside others: luck cancels less over ten cards


@compiled
def aims(weights, samples, outcomes, discounts, chosen, trace, scratch, targets):
    """For whole games of plans: each one's TD(lambda) return, and its rival's margin a plan on."""
    ahead = following = 0.0
    for index in range(len(chosen) - 1, -1, -1):
        at = chosen[index]
        if outcomes[at, CHOSEN] != GOES_ON:
            ahead = following = outcomes[at, CHOSEN]
        sequel = outcomes[at, RIVAL]
        if sequel == GOES_ON:
            sequel = chance_of(weights, samples[at, SEQUEL], scratch)
        targets[index, CHOSEN], targets[index, RIVAL] = ahead, sequel - following
        following = chance_of(weights, samples[at, CHOSEN], scratch)
        ahead = discounts[at] * (trace * ahead + (1 - trace) * following)


@compiled
def add_plan(weights, slopes, samples, targets, rivalry, scratch, errors):
    """Adds the gradient for one plan, and to the sums of its two squared errors."""
    pull, chance = 0.0, chance_of(weights, samples[CHOSEN], scratch)
    if rivalry:
        miss = chance_of(weights, samples[RIVAL], scratch) - chance - targets[RIVAL]
        pull = rivalry * miss * (DEAL_RIVALS if samples[CHOSEN, STAGE] & 1 else 1)
        add_slopes(weights, slopes, samples[RIVAL], pull, scratch)
        errors[RIVAL] += miss * miss
    add_slopes(weights, slopes, samples[CHOSEN], chance - targets[CHOSEN] - pull, scratch)
    errors[CHOSEN] += (chance - targets[CHOSEN]) ** 2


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
def learn(model, samples, chosen, targets, rivalries, rate, decay):
    """One pass over the chosen plans. Returns the two mean squared errors."""
    weights, slopes, factors, factor_slopes, means, squares, of_row, of_factor, shares, scratch = (
        model
    )
    errors = np.zeros(2)
    for index in range(len(chosen)):
        plan = samples[chosen[index]]
        add_plan(weights, slopes, plan, targets[index], rivalries[index], scratch, errors)
        if index % BATCH == BATCH - 1:
            combine(slopes, of_row, shares, factor_slopes, of_factor)
            flat = factors.ravel(), factor_slopes.ravel(), means.ravel(), squares.ravel()
            step(*flat, np.float32(rate), np.float32(decay))
            combine(factors, of_factor, shares, weights, of_row)
            slopes.fill(0)
    return errors / len(chosen)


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

    def study(self, memory, chosen, rate, options, rng):
        """Learns from these plans, and returns the two mean squared errors."""
        samples, targets = memory.samples, np.empty((len(chosen), 2))
        ends = memory.outcomes, memory.discounts
        aims(self.average, samples, *ends, chosen, options.trace, self.scratch, targets)
        order = rng.permutation(len(chosen))
        chosen, targets = chosen[order], targets[order]
        rivalries = options.rivals * (memory.outcomes[chosen, RIVAL] != NO_RIVAL)
        return learn(self.model, samples, chosen, targets, rivalries, rate, options.decay)
