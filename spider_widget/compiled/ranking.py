"""Choices ranked by score, each packed in the one integer `score << 48 | index << 16 | detail`."""

from .compiler import Array, jit_inline, plain_int

_SCORE_SHIFT = 48
_INDEX_SHIFT = 16
_INDEX_MASK = (1 << _SCORE_SHIFT - _INDEX_SHIFT) - 1
_DETAIL_MASK = (1 << _INDEX_SHIFT) - 1
_SCORE_RANGE = 256  # choices that are worse than the best by more than this tie
BUCKETS = _SCORE_RANGE + 1
WORST_SCORE = 1 << 15


@jit_inline
def pack_choice(score: int, index: int, detail: int) -> int:
    return score << _SCORE_SHIFT | index << _INDEX_SHIFT | detail


@jit_inline
def unpack_choice(choice: int) -> tuple[int, int, int]:
    """The score, the index and the detail."""
    return choice >> _SCORE_SHIFT, choice >> _INDEX_SHIFT & _INDEX_MASK, choice & _DETAIL_MASK


@jit_inline
def sort_by_score(choices: Array, count: int, buckets: Array, ranked: Array) -> None:
    """Fills `ranked` with the first `count` choices, best first: a stable counting sort."""
    best = plain_int(WORST_SCORE)
    for index in range(count):
        best = min(best, choices[index] >> _SCORE_SHIFT)
    for bucket in range(BUCKETS):
        buckets[bucket] = 0
    for index in range(count):
        buckets[_bucket(choices[index], best) + 1] += 1
    for bucket in range(_SCORE_RANGE):
        buckets[bucket + 1] += buckets[bucket]
    for index in range(count):
        bucket = _bucket(choices[index], best)
        ranked[buckets[bucket]] = choices[index]
        buckets[bucket] += 1


@jit_inline
def _bucket(choice: int, best: int) -> int:
    return min((choice >> _SCORE_SHIFT) - best, _SCORE_RANGE - 1)
