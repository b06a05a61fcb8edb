"""Checks each sentence about a mistake or a step against the cards, with no code of the analysis.

It reads the English, and plays the plans on lists of its own.
"""

import re
from collections import defaultdict
from functools import cache
from itertools import pairwise

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
SUITS = dict(zip(["spades", "hearts", "diamonds", "clubs"], "SHDC", strict=True))


class Thing:
    """One card, which is not equal to its twin."""

    def __init__(self, card, column):
        self.rank, self.suit, self.column = card.rank, card.suit, column
        self.name = RANKS[card.rank - 1] + SIGNS[card.suit]


def lies_in_suit(under, over):
    return (under.rank - 1, under.suit) == (over.rank, over.suit)


def named(cards):
    return cards[0].name if len(cards) == 1 else f"{cards[0].name}–{cards[-1].name}"


class Table:
    def __init__(self, piles, face_down, moves=()):
        self.piles, self.face_down = [list(pile) for pile in piles], face_down
        self.runs, self.deals, self.log = [], False, []
        self.choices = defaultdict(list)
        """For each card, the other cards that it could have gone onto, each time that it moved."""
        for move in moves:
            if move.source is None:
                self.deals = True
                continue
            source, target = self.piles[move.source], self.piles[move.target]
            cards, source[-move.count :] = source[-move.count :], []
            others = [p[-1] for p in self.piles if p and p is not source and p is not target]
            self.choices[cards[0]] += [[x for x in others if x.rank == cards[0].rank + 1]]
            self.log.append((cards, target[-1] if target else None, move.target))
            target += cards
            if len(target) >= 13 and all(lies_in_suit(*pair) for pair in pairwise(target[-13:])):
                self.runs.append(target[-1].suit)
                del target[-13:]
        bare = [n for n, pile in enumerate(self.piles) if not pile]
        self.gaps = [n for n in bare if not face_down[n]]
        self.turning = [n for n in bare if face_down[n]]
        self.pairs = [pair for pile in self.piles for pair in pairwise(pile)]
        self.links = sum(lies_in_suit(*pair) for pair in self.pairs)
        self.breaks = sum(under.rank != over.rank + 1 for under, over in self.pairs)
        self.free = [pile[-1] for pile in self.piles if pile]

    def then(self, moves):
        return Table(self.piles, self.face_down, moves)

    def count(self, card, on):
        return sum((under.name, over.name) == (on, card) for under, over in self.pairs)


def table_of(view):
    piles = [[Thing(card, n) for card in pile] for n, pile in enumerate(view.columns)]
    return Table(piles, view.face_down)


def holds(text, claims, start):
    """Every sentence must be one of `claims`, and true. Returns those that were used.

    "§" stands for cards that must come with a column if a twin shows in another one at the `start`.
    "¤" is a card that may come with the column where it ends.
    """
    used = []
    while text:
        pattern, match = next((x, match) for x in claims if (match := _regex(x).match(text)))
        values = []
        for kind, word in zip(re.findall("[_§¤]", pattern), match.groups(), strict=False):
            name, _, column = word.partition(" in column ")
            if kind == "§":
                first = name.split("–")[0]
                places = {n for n, pile in enumerate(start.piles) for x in pile if x.name == first}
                assert int(column) in places if column else len(places) == 1, match[0]
            values.append(int(name.rstrip("%")) if name.rstrip("%").isdigit() else name)
        assert claims[pattern](*values), match[0]
        used.append(pattern)
        text = text[match.end() :]
    return used


@cache
def _regex(pattern):
    words = re.escape(pattern).replace("_", r"([^\s,]+?)")
    return re.compile(re.sub("[§¤]", r"([^\\s,]+?(?: in column \\d)?)", words) + r"\.( |$)")


def mistake_claims(view, played, better):
    start = table_of(view)
    ours, theirs = start.then(better), start.then(played)
    cards, onto, target = theirs.log[0] if played[0].source is not None else ([], None, None)

    def is_key(name, under):
        return (named(cards), onto and onto.name) == (name, under)

    def is_the_only_one():
        return [card.rank for card in start.free].count(onto.rank) == 1

    def takes(name, column, place):
        """The better plan puts that other card there, and it had no other place as good."""

        def is_as_good(other, card):
            return lies_in_suit(other, card) or not (place and lies_in_suit(place, card))

        heads = [moved[0] for moved, under, _ in ours.log if under is place]
        return any(
            (x.name, x.column) == (name, column)
            and x is not cards[0]
            and any(not any(is_as_good(y, x) for y in others) for others in ours.choices[x])
            for x in heads
        )

    def took(name, source, place, other, column):
        return is_key(name, place) and played[0].source == source and takes(other, column, onto)

    def share(table):
        ranks = {card.rank - 1 for card in table.free}
        with_a_place = [bool(table.gaps) or card.rank in ranks for card in view.unseen]
        return 100 * sum(with_a_place) / len(with_a_place)

    def in_suit(more, card, other):
        is_new = ours.count(card, other) > theirs.count(card, other) and card[-1] == other[-1]
        return is_new and ours.links - theirs.links == more

    return {
        "You dealt while § could still go onto §": lambda a, b: (
            not cards and (named(ours.log[0][0]), ours.log[0][1].name) == (a, b)
        ),
        "§ used up empty column _, which the better plan keeps": lambda a, n: (
            is_key(a, None) and target == n and n in ours.gaps and len(ours.gaps) > len(theirs.gaps)
        ),
        "§ filled the only empty column, which _ in column _ needed": lambda a, b, n: (
            is_key(a, None) and len(start.gaps) == 1 and takes(b, n, None)
        ),
        "§ filled empty column _ too soon": lambda a, n: is_key(a, None) and target == n,
        "That parted § from _, so they no longer move together": lambda a, b: (
            named(cards) == a and start.count(cards[0].name, b) > 0 and b[-1] == a[-1]
        ),
        "_ from column _ took §, the only free card of its rank, which _ in column _ "
        "needed": lambda *values: took(*values) and is_the_only_one(),
        "_ from column _ took §, which _ in column _ needed": took,
        "§ went onto §, but the better plan gets it onto §, of its own suit": lambda a, b, c: (
            is_key(a, b)
            and a[-1] == c[-1] != b[-1]
            and any(x[0] is cards[0] and under and under.name == c for x, under, _ in ours.log)
        ),
        "§ covered _ in column _, which needed to move first": lambda a, b, n: (
            is_key(a, b) and target == n and any(onto in moved for moved, *_ in ours.log)
        ),
        "§ covered _, the only free card of its rank": lambda a, b: (
            is_key(a, b) and is_the_only_one()
        ),
        "Turn up the card in column _ first, since it may be one that needs _": lambda n, b: (
            n in ours.turning
            and onto in ours.free
            and any(card.rank == onto.rank - 1 for card in view.unseen)
        ),
        "That move could have waited": lambda: (
            ours.piles[played[0].source][-len(cards) :] == cards
            and ours.piles[target] == start.piles[target]
        ),
        "Turn up the card in column _ first, and you can choose after seeing it": lambda n: (
            n in ours.turning
        ),
        "§ filled empty column _ too soon: first use it to sort other cards": lambda a, n: (
            is_key(a, None) and target == n and any(x[0] is not cards[0] for x, *_ in ours.log)
        ),
        "That move leads to a card in column _, but column _ was the better one": lambda m, n: (
            m in theirs.turning and n in ours.turning and n not in theirs.turning
        ),
        "The better plan wins the game": lambda: len(ours.gaps) == 10 and not view.deals_left,
        "The better plan completes a run of _": lambda suit: (
            ours.runs.count(SUITS[suit]) > theirs.runs.count(SUITS[suit])
        ),
        "The better plan turns up a card in column _ before dealing": lambda n: (
            n in ours.turning and theirs.deals
        ),
        "The better plan turns up a card in column _": lambda n: n in ours.turning,
        "After your move, no way to turn one up was found": lambda: not theirs.turning,
        "The better plan empties column _, where any card can then go": lambda n: (
            n in ours.gaps and n not in start.gaps and len(ours.gaps) > len(theirs.gaps)
        ),
        "The better plan ends with one more empty column": lambda: (
            len(ours.gaps) - len(theirs.gaps) == 1
        ),
        "The better plan ends with _ more empty columns": lambda more: (
            len(ours.gaps) - len(theirs.gaps) == more
        ),
        "The better plan comes nearer to an empty column: column _ has _ face down, and column _, "
        "where you dug, has _": lambda n, few, m, many: (
            (n in ours.turning and m in theirs.turning and m == played[0].source)
            and view.face_down[n] == few < many == view.face_down[m]
        ),
        "The better plan ends with _ on ¤, and cards in one suit can move together": lambda a, b: (
            in_suit(1, a, b)
        ),
        "The better plan ends with _ more cards on their own suit, such as _ on ¤, and those "
        "can move together": in_suit,
        "The better plan ends with _ on ¤, so fewer cards lie out of order, where they block "
        "a column": lambda a, b: (
            ours.count(a, b) > max(theirs.count(a, b), start.count(a, b))
            and ours.breaks < theirs.breaks
        ),
        "The better plan completes _ more runs, one of them of _": lambda more, suit: (
            len(ours.runs) - len(theirs.runs) == more and SUITS[suit] in ours.runs
        ),
        "After the better plan, the card that turns up is likelier to have a place to go: _ "
        "against _": lambda a, b: (
            len(played) == 1 and abs(a - share(ours)) <= 0.5 >= abs(b - share(theirs))
        ),
        "You dealt": lambda: not cards,
        "You moved § to column _": lambda a, n: (named(cards), target) == (a, n),
        "§ went onto column _, which the better plan takes cards from": lambda a, n: (
            (named(cards), target) == (a, n) and any(x[0].column == n for x, *_ in ours.log)
        ),
        "§ took §, which the better plan needs for §": lambda a, b, c: (
            is_key(a, b) and any(under is onto and x[0].name == c for x, under, _ in ours.log)
        ),
        "The better plan empties column _ on the way, and uses it for other cards": lambda n: (
            start.piles[n] and any((under, to) == (None, n) for _, under, to in ours.log)
        ),
        "The better plan turns up a card in column _ at once, and your move does not": lambda n: (
            n in start.then(better[:1]).turning and not start.then(played[:1]).turning
        ),
        # The principles
        "Build in suit where you can, since only cards of one suit move together": lambda: (
            ours.links + 12 * len(ours.runs) >= theirs.links + 12 * len(theirs.runs)
        ),
        "Keep cards in order, since each break in a column takes a spare place to undo": lambda: (
            ours.breaks < theirs.breaks
        ),
        "Use an empty column to sort other cards, before you fill it for good": lambda: (
            len(ours.gaps) > len(theirs.gaps) or any(x.source in start.gaps for x in better)
        ),
        "Before you fill an empty column, see which card would free the most there": lambda: (
            cards and onto is None
        ),
        "Look for a column that you can empty, since it lets you sort the others": lambda: any(
            under is None and to not in start.gaps for _, under, to in ours.log
        ),
        "Prefer a move that turns up a card, since it may be one that you need": lambda: (
            ours.turning and len(better) == 1
        ),
        "An empty column is worth more than a quick card, since any card can go there": lambda: (
            len(ours.gaps) > len(theirs.gaps)
        ),
        "Work towards a whole suit when its cards show, since taking it off frees the "
        "table": lambda: bool(ours.runs),
        "When two cards need one place, look at what each would free before you choose": lambda: (
            any(under is onto and x[0] is not cards[0] for x, under, _ in ours.log)
        ),
        "Keep your choices open until you have seen the next card": lambda: bool(ours.turning),
        "Turn up every card that you can before you deal, since a deal buries them": lambda: (
            not cards and not ours.deals
        ),
        "Tidy the table before you deal, since a deal buries what you leave undone": lambda: (
            not cards and ours.deals
        ),
        "Do not build on a card that you will need to move": lambda: any(
            onto in moved for moved, *_ in ours.log
        ),
        "Keep a way open to a face-down card, since those are what stop you": lambda: (
            ours.turning and not theirs.turning
        ),
        "Dig where the fewest cards are face down, to reach an empty column sooner": lambda: (
            view.face_down[ours.turning[0]] < view.face_down[theirs.turning[0]]
        ),
        "Leave many different ranks free, so that the next card has a place to go": lambda: (
            share(ours) > share(theirs)
        ),
        "No simple rule shows why, but the better plan wins more often": lambda: True,
    }


def step_claims(before, after):
    def swapped(a, b):
        under = [{over: below for below, over in each.pairs} for each in (before, after)]
        cards = [card for pile in before.piles for card in pile]
        return a[:-1] == b[:-1] and any(
            (x.name, y.name) == (a, b)
            and (under[1].get(x), under[1].get(y)) == (under[0].get(y), under[0].get(x))
            for x in cards
            for y in cards
        )

    def has_group(table, name):
        stretches = (p[m:n] for p in table.piles for n in range(len(p) + 1) for m in range(n - 1))
        return sum(
            named(x) == name and all(lies_in_suit(*pair) for pair in pairwise(x)) for x in stretches
        )

    return {
        "Fill the empty column, and deal": lambda: after.deals and len(before.gaps) == 1,
        "Fill the empty columns, and deal": lambda: after.deals and len(before.gaps) > 1,
        "Deal": lambda: after.deals and not after.log,
        "Prepare for the deal, and deal": lambda: after.deals and bool(after.log),
        "Complete a run of _": lambda suit: SUITS[suit] in after.runs,
        "Turn up a card in column _": lambda n: n in after.turning,
        "Empty column _": lambda n: n in after.gaps and len(after.gaps) > len(before.gaps),
        "Swap ¤ and ¤": swapped,
        "Build _ in one suit": lambda name: has_group(after, name) > has_group(before, name),
        "Get _ onto ¤": lambda a, b: after.count(a, b) > before.count(a, b),
        "Uncover ¤": lambda a: any(x.name == a and x not in before.free for x in after.free),
        "Make room": lambda: not (after.deals or after.turning or after.runs),
    }
