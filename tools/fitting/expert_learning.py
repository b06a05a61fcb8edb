"""The optimiser: AdamW on factors, of which each row of the network is a weighted sum."""

from collections.abc import Hashable, Iterator

import numpy as np

from spider_widget.compiled.compiler import Array
from spider_widget.compiled.simd import WIDTH, new_rows, row, set_row, times
from spider_widget.expert import rows
from tools.fitting.expert_losses import Losses, add_batch, new_desk
from tools.fitting.expert_samples import add_to, jit
from tools.typed_numba import njit

BATCH = 1024
BETA1, BETA2 = 0.9, 0.999
DECAY = 0.05
OWN_SHARE, SHARED = 0.25, 0.4
AVERAGING = 0.3  # how far the playing weights move towards the learning ones in a round


@njit(nogil=True, error_model="numpy", fastmath=True)
def adamw_step(
    values: Array,
    gradients: Array,
    means: Array,
    squares: Array,
    rate: np.float32,
    decay: np.float32,
) -> None:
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
def sparse_product(
    sources: Array, source_rows: Array, shares: Array, sums: Array, sum_rows: Array
) -> None:
    """Sets `sums` to a sparse matrix times `sources`."""
    for index in range(len(sums)):
        set_row(sums, index, times(row(sources, 0), 0))
    for index in range(len(shares)):
        add_to(sums, sum_rows[index], times(row(sources, source_rows[index]), shares[index]))


def terms_of(
    first: int, sizes: tuple[int, ...], coords: tuple[int, ...]
) -> Iterator[tuple[Hashable, float]]:
    """The factors that add up to one row, each with its share.

    A row has a small part of its own, and parts shared with similar rows. So what is learnt of one
    rank, depth or stage carries over to the others, and rare features are not mere noise.
    """
    yield (first, "own", coords), OWN_SHARE
    if first >= rows.POOL:
        lane = coords[-1] if sizes[-1] == WIDTH else None
        yield (first, "all", lane), 1.0
        for axis, value in enumerate(coords if lane is None else coords[:-1]):
            yield (first, "value", axis, value, lane), SHARED
        return
    if len(sizes) > 2:
        yield (first, "all but last", coords[:-1]), SHARED
    for axis, (value, size) in enumerate(zip(coords, sizes, strict=True)):
        yield (first, "value", axis, value), SHARED
        yield (first, "trend", axis), 2 * value / (size - 1) - 1


def factor_terms() -> tuple[Array, Array, Array]:
    """For each term of each row: the row, the factor and its share."""
    numbers: dict[Hashable, int] = {}
    terms = [
        (first + offset, numbers.setdefault(name, len(numbers)), share)
        for first, sizes in rows.BLOCKS.items()
        for offset, coords in enumerate(np.ndindex(sizes))
        for name, share in terms_of(first, sizes, coords)
    ]
    of_row, of_factor, shares = zip(*terms, strict=True)
    return np.array(of_row), np.array(of_factor), np.array(shares, np.float32)


def filled_rows(count: int, values: Array | float) -> Array:
    matrix = new_rows(count)
    matrix[:] = values
    return matrix


def first_factors(
    of_row: Array, of_factor: Array, shares: Array, rng: np.random.Generator
) -> Array:
    """Small random factors. Those that only tell one stage's layers from another's are 0."""
    spread = np.full(of_factor.max() + 1, 0.005)
    spread[of_factor[of_row >= rows.POOL]] = 0
    spread[of_factor[(of_row >= rows.POOL) & (shares == 1)]] = 0.1
    spread[of_factor[(of_row >= rows.HIDDEN_BIAS) & (shares == 1)]] = 0.02
    return rng.normal(0, spread[:, None], (len(spread), WIDTH))


class Learner:
    """Learns what to add to the weights `start`, or without them learns from random weights.

    `average` is the weights averaged over recent rounds. `memory` is all that it has learnt.
    """

    def __init__(self, rng: np.random.Generator, start: Array | None) -> None:
        self.terms = factor_terms()
        factors = first_factors(*self.terms, rng) * (start is None)
        count, self.start = len(factors), filled_rows(rows.TOTAL, 0 if start is None else start)
        self.factors, self.factor_gradients = filled_rows(count, factors), filled_rows(count, 0)
        self.means, self.squares = filled_rows(count, 0), filled_rows(count, 1)
        self.weights, self.gradients = new_rows(rows.TOTAL), filled_rows(rows.TOTAL, 0)
        self.add_up_factors()
        self.average, self.desk = filled_rows(rows.TOTAL, self.weights), new_desk()
        self.memory: dict[str, Array] = {
            name: getattr(self, name) for name in ("factors", "means", "squares", "average")
        }

    def add_up_factors(self) -> None:
        of_row, of_factor, shares = self.terms
        sparse_product(self.factors, of_factor, shares, self.weights, of_row)
        self.weights += self.start

    def train(self, plans: Array, chosen: Array, rate: float, losses: Losses) -> Array:
        """Learns from the plans with these indexes. Returns the mean squared errors."""
        of_row, of_factor, shares = self.terms
        optimised = self.factors, self.factor_gradients, self.means, self.squares
        values, gradients, means, squares = (matrix.ravel() for matrix in optimised)
        self.desk.errors.fill(0)
        self.add_up_factors()
        for batch in np.array_split(chosen, max(len(chosen) // BATCH, 1)):
            add_batch(self.weights, self.gradients, self.desk, plans, batch, losses)
            sparse_product(self.gradients, of_row, shares, self.factor_gradients, of_factor)
            adamw_step(values, gradients, means, squares, np.float32(rate), np.float32(DECAY))
            self.add_up_factors()
            self.gradients.fill(0)
        return self.desk.errors / len(chosen)

    def update_average(self) -> None:
        self.average += AVERAGING * (self.weights - self.average)
