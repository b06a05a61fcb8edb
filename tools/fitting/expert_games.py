"""Self-play for `tools.fitting.expert`: games with a small search, recorded a plan at a time.

A plan's record has five positions. CHOSEN is the endpoint that was played, and ALTERNATIVE is one
that nearly was. Both are played on for one plan with the same cards, so luck mostly cancels in the
margin between them. ON_LINE lies on the way from ROOT to CHOSEN, and OFF_LINE does not.
"""

import math
from typing import NamedTuple

import numpy as np

from spider_widget.compiled.compiler import Array, Struct, plain_int
from spider_widget.compiled.state import STATE
from spider_widget.engine.rules import shuffle
from spider_widget.engine.rules.rules import DECK_SIZE
from spider_widget.expert.card_counts import pack_visible, reveal
from spider_widget.expert.search import NOT_FOUND, SearchParams, search
from spider_widget.expert.tree import END_DEAL, END_TURN_UP, END_WIN, Tree
from tools.typed_numba import njit

ROOT, CHOSEN, ALTERNATIVE, ON_LINE, OFF_LINE = range(5)
POSITIONS = 5
ABSENT = -1
PLAN = np.dtype(
    [
        ("words", np.int64, (POSITIONS, STATE["words"].shape[0])),
        ("runs", np.int8, POSITIONS),  # completed since the root, or ABSENT
        ("faces", np.uint8, DECK_SIZE),
        ("unseen", np.uint8, DECK_SIZE),
        ("unseen_count", np.int8),
        ("endpoint", np.int8),
        ("suits", np.int8),
        ("chance", np.float32),  # the network's, for CHOSEN
        ("target", np.float32),  # what it should have been
        ("margin", np.float32),  # what ALTERNATIVE's should be, less CHOSEN's
    ],
    align=True,
)

# A handicapped game starts after up to this many deals, by suits. Otherwise the easier games are
# lost too seldom to learn what loses them.
HANDICAPS = {1: 4, 2: 1, 4: 0}
FACE_DOWN_AT_START, RUNS_TO_WIN = 44, 8
LONGEST_GAME = 64  # in plans: each turns up a card, deals or completes a run
BUDGET_SHARES = 2.5, 1.6, 1.2, 0.8, 0.6, 0.5  # by deals left: long lines come late
LATE_SHARES = 1.0, 0.8, 0.4, 0.1, 0.0, 0.0  # the same for the late budget, in an even game
RETRY_FACTOR = 6  # times the budget, before resigning
ALTERNATIVE_NOISE = 0.5  # in log odds: the most noise that is added to an alternative's value
DEAL_SAMPLES = 4  # a deal is most of a game's luck, so its target is the mean of this many
# Little is learnt once a game is all but decided, so each plan from there on may be its last.
UNDECIDED, STOP_CHANCE = (0.04, 0.997), 0.1

jit = njit(nogil=True, error_model="numpy")


class Rules(NamedTuple):
    budget: int
    trace: float
    win_share: float
    late_budget: int = 0
    search: SearchParams = SearchParams()


class PlayedGame(NamedTuple):
    plans: Array
    last_chance: float
    """Near 1 for a win, and near 0 for a loss."""


def largest_search(budget: float, late_budget: float) -> int:
    return int(RETRY_FACTOR * (max(BUDGET_SHARES) * budget + late_budget))


@jit
def advance(
    tree: Tree,
    states: Array,
    faces: Array,
    unseen: Array,
    dealing: bool,
    chance: float,
    rules: Rules,
) -> tuple[int, float, Array]:
    """Reveals cards and searches. Returns the best endpoint, its chance and the unseen cards.

    `chance` is the game's before those cards. As in the expert, a close game gets a larger search.
    """
    unseen = unseen[reveal(states, faces, dealing, unseen) :]
    stage, stake = states[0].deals_left, 2 * math.sqrt(chance * (1 - chance))
    usual = int(
        rules.budget * BUDGET_SHARES[stage] + rules.late_budget * LATE_SHARES[stage] * stake
    )
    for budget in usual, RETRY_FACTOR * usual:
        best = search(tree, states, faces, unseen, budget, rules.search)
        if best != NOT_FOUND:
            node = tree.nodes[best]
            value = node.end_value + rules.search.move_cost * node.depth
            value += rules.search.deal_cost * (node.endpoint == END_DEAL)
            return best, 1 / (1 + math.exp(-value)), unseen
        if not tree.counters[0].queued:
            break
    # A loss earns a little for its progress, which is all there is to learn from at first.
    left = min(len(unseen) / FACE_DOWN_AT_START, 1) + tree.counts[0].runs_left / RUNS_TO_WIN
    return best, (1 - rules.win_share) * (1 - left / 2), unseen


@jit
def pick_alternative(nodes: Array, best: int) -> int:
    """A good endpoint of the same kind as the best. Three times in four, its cluster differs."""
    alternative, best_value, chosen = NOT_FOUND, -np.inf, nodes[best]
    same_cluster = np.random.random() < 0.25
    salt = np.random.randint(1 << 60) | 1
    for index in range(len(nodes)):
        node = nodes[index]
        if node.endpoint != chosen.endpoint or index == best:
            continue
        if same_cluster or node.cluster_key != chosen.cluster_key:
            key = node.key if same_cluster else node.cluster_key
            value = node.end_value + ALTERNATIVE_NOISE * (key * salt >> 50 & 1023) / 1024
            if value > best_value:
                alternative, best_value = index, value
    return alternative


@jit
def pick_rivals(nodes: Array, best: int) -> tuple[int, int]:
    """A position on the way to the best endpoint, and any other one, or NOT_FOUND for either."""
    line = [plain_int(best)]
    while line[-1]:
        line.append(plain_int(nodes[line[-1]].parent))
    on_line, off_line = line[np.random.randint(min(1, len(line) - 1), len(line))], NOT_FOUND
    for _ in range(4):
        index = np.random.randint(len(nodes))
        if nodes[index].endpoint != END_TURN_UP and index not in line:
            off_line = index
    return on_line, off_line


@jit
def record(plan: Struct, nodes: Array, best: int, faces: Array, unseen: Array) -> None:
    on_line, off_line = pick_rivals(nodes, best)
    for position, index in enumerate((0, best, pick_alternative(nodes, best), on_line, off_line)):
        plan.words[position] = nodes[index].state.words
        plan.runs[position] = ABSENT if index == NOT_FOUND else nodes[index].runs
    plan.faces[:], plan.unseen[: len(unseen)] = faces[:DECK_SIZE], unseen
    plan.unseen_count, plan.endpoint = len(unseen), nodes[best].endpoint


@jit
def play_on(
    tree: Tree,
    states: Array,
    faces: Array,
    unseen: Array,
    plan: Struct,
    position: int,
    rules: Rules,
) -> tuple[int, float, Array]:
    states[0].words[:] = plan.words[position]
    chance = float(np.float64(plan.chance))  # a float32 would compile `advance` a second time
    return advance(tree, states, faces, unseen, plan.endpoint == END_DEAL, chance, rules)


@jit
def play_out(
    tree: Tree, states: Array, faces: Array, unseen: Array, rules: Rules, seed: int, plans: Array
) -> tuple[int, float]:
    """Fills in `plans`. Returns how many, and the last chance."""
    np.random.seed(seed)
    best, chance, unseen = advance(tree, states, faces, unseen, False, 0.5, rules)
    count = 0
    while best != NOT_FOUND:
        plan = plans[count]
        count += 1
        record(plan, tree.nodes[: tree.counters[0].nodes], best, faces, unseen)
        plan.chance = plan.target = chance
        if plan.endpoint == END_WIN:
            break
        samples = DEAL_SAMPLES if plan.endpoint == END_DEAL else 1
        chosen = alternative = 0.0
        for left in range(samples - 1, -1, -1):  # the last is the game's own order of cards
            order = np.random.permutation(unseen) if left else unseen
            if plan.runs[ALTERNATIVE] != ABSENT:
                _, other, _ = play_on(tree, states, faces.copy(), order, plan, ALTERNATIVE, rules)
                alternative += other
            shown = faces.copy()
            best, chance, rest = play_on(tree, states, shown, order, plan, CHOSEN, rules)
            chosen += chance
        plan.target, plan.margin = chosen / samples, (alternative - chosen) / samples
        faces, unseen = shown, rest
        if not UNDECIDED[0] < chance < UNDECIDED[1] and np.random.random() < STOP_CHANCE:
            break
    for index in range(count - 1, 0, -1):
        plans[index - 1].target += rules.trace * (plans[index].target - plans[index].chance)
    return count, chance


def play(tree: Tree, suits: int, seed: int, rules: Rules) -> PlayedGame:
    """The hidden cards are revealed in the order of a list, wherever they lie."""
    layout = shuffle.shuffled(suits, seed)
    states, faces = pack_visible(layout.visible)
    unseen = np.frombuffer(b"".join(layout.down) + layout.stock, np.uint8).copy()
    for _ in range(seed // 64 % (HANDICAPS[suits] + 1)):
        unseen = unseen[reveal(states, faces, True, unseen) :]
    plans = np.zeros(LONGEST_GAME, PLAN)
    count, chance = play_out(tree, states, faces, unseen, rules, seed, plans)
    plans["suits"] = suits
    return PlayedGame(plans[:count], chance)
