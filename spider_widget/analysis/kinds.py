"""Names the kind of a mistake, and says what it spoiled. Each sentence is a checked fact."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from spider_widget.engine.positions.position import unseen_codes, visible_state
from spider_widget.engine.positions.view import View
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.card_names import named
from spider_widget.engine.rules.cards import RANK_MASK, group_label, label
from spider_widget.engine.rules.moves import Move
from spider_widget.engine.rules.rules import VisibleState
from spider_widget.i18n.text import Text, sentences, tr

from .endings import Ending, ending_of
from .gains import Gain, greatest_gain, joins, links
from .principles import principle
from .transfers import Piece, Transfer, transfers

Kind = Literal[
    "early_deal",
    "untidy_deal",
    "filled_gap",
    "took_place",
    "parted_suit",
    "off_suit",
    "covered_card",
    "wasted_place",
    "needless_move",
    "missed_card",
    "missed_run",
    "missed_gap",
    "wrong_column",
    "other",
]

_FAR_AHEAD = 7
"""A need that comes after so many moves is not one that a player can see."""


class About(NamedTuple):
    name: Text
    lesson: str | None
    """The id of the built-in lesson that teaches it."""


KINDS: dict[Kind, About] = {
    # Translators: This and the next few are kinds of mistake.
    "early_deal": About(tr("Dealt too soon"), "deal-last"),
    "untidy_deal": About(tr("Dealt before tidying"), "tidy-before-deal"),
    "filled_gap": About(tr("Gave up an empty column"), "keep-gap"),
    "took_place": About(tr("Took another card's place"), "one-place"),
    "parted_suit": About(tr("Parted a suit"), "keep-together"),
    "off_suit": About(tr("Chose the wrong suit"), "in-suit"),
    "covered_card": About(tr("Covered a card too soon"), "order"),
    "wasted_place": About(tr("Used up a free card"), "one-place"),
    "needless_move": About(tr("Made a move that could wait"), "dig"),
    "missed_card": About(tr("Missed a card to turn up"), "dig"),
    "missed_run": About(tr("Missed a run"), "run-first"),
    "missed_gap": About(tr("Missed an empty column"), "make-gap"),
    "wrong_column": About(tr("Dug in the wrong column"), "short-column"),
    "other": About(tr("A weaker plan"), None),
}


class _Case(NamedTuple):
    """The moves played, of which the first is the key move, against a better plan."""

    start: Ending
    unseen: bytes
    key: Transfer | None
    """None for a deal."""
    instead: list[Transfer]
    played: Ending
    better: Ending
    gain: Gain | None
    could_wait: bool
    """Whether the key move shows no card, and could still be made as the better plan's shows."""

    @property
    def has_a_large_gain(self) -> bool:
        """One that is a kind of mistake by itself."""
        return self.gain is not None and self.gain.name in _BY_GAIN

    def name(self, *cards: Piece) -> Text:
        return named(self.start.table.up, bytes(x.code for x in cards), cards[0].column)

    def and_gain(self, spoiled: Text, *, but: str = "") -> Text:
        """`but` names a gain that would only say the same again."""
        return sentences(spoiled, self.gain.text if self.gain and self.gain.name != but else None)


class Diagnosis(NamedTuple):
    kind: Kind
    spoiled: Text
    """It ends with the principle, if there is one."""
    principle: Text | None


def diagnose(view: View, played: Sequence[Move], better: Sequence[Move]) -> Diagnosis:
    """`played` goes on until a card shows, if any can."""
    visible = visible_state(view)
    ours, theirs = ending_of(visible, better), ending_of(visible, played)
    case = _Case(
        Ending(visible, deals=False),
        unseen_codes(view),
        next(transfers(visible, played[:1]), None),
        list(transfers(visible, better)),
        theirs,
        ours,
        greatest_gain(visible, unseen_codes(view), better, played),
        _could_wait(visible, played[0], ours),
    )
    kind, spoiled = _kind_of(case)
    idea = principle(
        kind,
        case.gain and case.gain.name,
        is_about_suit=_is_about_suit(case),
        spares_gap=ours.gaps > theirs.gaps or any(not visible.up[x.source] for x in case.instead),
    )
    return Diagnosis(kind, sentences(spoiled, idea), idea)


def _is_about_suit(case: _Case) -> bool:
    """Whether the key move gave up a join in suit that the better plan has."""
    key = case.key
    if not key or key.joins_suit or links(case.better) < links(case.played):
        return False
    return key.parts_suit or any(
        x.joins_suit and (x.head == key.head or x.onto == key.onto) for x in case.instead
    )


def _kind_of(case: _Case) -> tuple[Kind, Text]:
    for kind, test in _TESTS.items():
        if spoiled := test(case):
            return kind, spoiled
    if case.gain:
        return _BY_GAIN.get(case.gain.name, "other"), case.and_gain(_what_was_done(case))
    return "other", tr("No simple rule shows why, but the better plan wins more often.")


def _what_was_done(case: _Case) -> Text:
    """With how that stands in the better plan's way, if it plainly does."""
    if not (key := case.key):
        return tr("You dealt.")
    cards, column = case.name(*key.cards), key.target
    if any(x.source == column and x.head.column == column for x in case.instead):
        return tr(
            "{cards} went onto column {column}, which the better plan takes cards from.",
            cards=cards,
            column=column,
        )
    rivals = [x.head for x in case.instead if x.onto == key.onto and x.head != key.head]
    if key.onto and rivals:
        return tr(
            "{cards} took {onto}, which the better plan needs for {other}.",
            cards=cards,
            onto=case.name(key.onto),
            other=case.name(rivals[0]),
        )
    return tr("You moved {cards} to column {column}.", cards=cards, column=column)


def _could_wait(visible: VisibleState, key_move: Move, better: Ending) -> bool:
    if not better.turning or ending_of(visible, [key_move]).shows_cards:
        return False
    columns = [key_move.source or 0, key_move.target or 0]
    return all(visible.up[n] == better.table.up[n] for n in columns)


def _early_deal(case: _Case) -> Text | None:
    return None if case.better.deals else _untidy_deal(case)


def _untidy_deal(case: _Case) -> Text | None:
    if case.key or not case.instead or not (onto := case.instead[0].onto):
        return None
    cards = case.name(*case.instead[0].cards)
    return case.and_gain(
        tr(
            "You dealt while {cards} could still go onto {onto}.",
            cards=cards,
            onto=case.name(onto),
        )
    )


def _filled_gap(case: _Case) -> Text | None:
    key = case.key
    if not key or key.onto:
        return None
    names = {"cards": case.name(*key.cards), "column": key.target}
    if case.gain and case.gain.name == "kept gap" and not case.better.table.up[key.target]:
        return tr("{cards} used up empty column {column}, which the better plan keeps.", **names)
    gaps = [n for n, pile in enumerate(case.start.table.up) if not pile]
    needy = next((x for x in case.instead if x.target in gaps and x.head != key.head), None)
    is_made_later = any(x.head == key.head and not x.onto for x in case.instead[1:])
    if needy and is_made_later:
        early = tr(
            "{cards} filled empty column {column} too soon: first use it to sort other cards.",
            **names,
        )
        return case.and_gain(early)
    if needy and not needy.onto and not needy.has_another_place and len(gaps) == 1:
        took = tr(
            "{cards} filled the only empty column, which {other} in column {source} needed.",
            cards=names["cards"],
            other=label(needy.head.code),
            source=needy.head.column,
        )
        return case.and_gain(took)
    if case.gain and (needy or case.better.gaps > case.played.gaps):
        return case.and_gain(tr("{cards} filled empty column {column} too soon.", **names))
    return None


def _parted_suit(case: _Case) -> Text | None:
    key = case.key
    if not key or not key.leaves or not key.parts_suit or key.joins_suit:
        return None
    if joins(case.better)[key.head.code] <= joins(case.played)[key.head.code]:
        return None
    parted = tr(
        "That parted {cards} from {other}, so they no longer move together.",
        cards=case.name(*key.cards),
        other=label(key.leaves.code),
    )
    return case.and_gain(parted, but="suit")


def _took_place(case: _Case) -> Text | None:
    key = case.key
    if not key or not (onto := key.onto):
        return None
    first = next((x for x in case.instead if x.onto == onto and x.head != key.head), None)
    moves_away = any(onto in x.cards for x in takewhile(lambda x: x != first, case.instead))
    if not first or first.has_another_place or (moves_away and not key.joins_suit):
        return None
    has_a_place = first.leaves and rules.fits(first.head.code, first.leaves.code)
    if has_a_place and not first.joins_suit and len(case.instead) == 1:
        return None
    if case.instead.index(first) >= _FAR_AHEAD and case.has_a_large_gain:
        return None
    names = {
        "cards": group_label(key.codes),
        "source": key.source,
        "onto": case.name(onto),
        "other": label(first.head.code),
        "column": first.head.column,
    }
    if _is_the_only_free_one(case, onto):
        took = tr(
            "{cards} from column {source} took {onto}, the only free card of its rank, which "
            "{other} in column {column} needed.",
            **names,
        )
    else:
        took = tr(
            "{cards} from column {source} took {onto}, which {other} in column {column} needed.",
            **names,
        )
    return case.and_gain(took)


def _is_the_only_free_one(case: _Case, card: Piece) -> bool:
    ranks = [pile[-1] & RANK_MASK for pile in case.start.table.up if pile]
    return ranks.count(card.code & RANK_MASK) == 1


def _off_suit(case: _Case) -> Text | None:
    key = case.key
    if not key or not key.onto or key.joins_suit:
        return None
    last = next((x for x in reversed(case.instead) if x.head == key.head), None)
    if not last or not last.onto or not last.joins_suit:
        return None
    if joins(case.better)[key.head.code] <= joins(case.played)[key.head.code]:
        return None
    chose = tr(
        "{cards} went onto {onto}, but the better plan gets it onto {other}, of its own suit.",
        cards=case.name(*key.cards),
        onto=case.name(key.onto),
        other=case.name(last.onto),
    )
    return case.and_gain(chose, but="suit")


def _covered_card(case: _Case) -> Text | None:
    key = case.key
    if not key or not key.onto or key.joins_suit:
        return None
    if not any(key.onto in other.cards for other in case.instead):
        return None
    covered = tr(
        "{cards} covered {onto} in column {column}, which needed to move first.",
        cards=case.name(*key.cards),
        onto=label(key.onto.code),
        column=key.target,
    )
    return case.and_gain(covered)


def _wrong_column(case: _Case) -> Text | None:
    ours, theirs = case.better.turning, case.played.turning
    if not ours or not theirs or ours[0] in theirs or case.has_a_large_gain:
        return None
    dug = tr(
        "That move leads to a card in column {column}, but column {other} was the better one.",
        column=theirs[0],
        other=ours[0],
    )
    return case.and_gain(dug)


def _wasted_place(case: _Case) -> Text | None:
    """The better plan leaves free the card that the key move covers, for whatever shows next."""
    key = case.key
    if not key or not (onto := key.onto) or not _is_the_only_free_one(case, onto):
        return None
    is_touched = any(onto == x.onto or onto in x.cards for x in case.instead)
    is_at_once = key.leaves is None and case.start.table.face_down[key.source]
    may_be_needed = (onto.code & RANK_MASK) - 1 in {code & RANK_MASK for code in case.unseen}
    if (
        is_touched
        or is_at_once
        or not may_be_needed
        or not case.better.turning
        or case.has_a_large_gain
    ):
        return None
    return tr(
        "{cards} covered {onto}, the only free card of its rank. Turn up the card in column "
        "{column} first, since it may be one that needs {onto}.",
        cards=case.name(*key.cards),
        onto=label(onto.code),
        column=case.better.turning[0],
    )


def _needless_move(case: _Case) -> Text | None:
    if not case.could_wait or case.has_a_large_gain:
        return None
    return tr(
        "That move could have waited. Turn up the card in column {column} first, and you can "
        "choose after seeing it.",
        column=case.better.turning[0],
    )


# The first that fits is the kind. Those about the key move itself come first.
_TESTS: dict[Kind, Callable[[_Case], Text | None]] = {
    "early_deal": _early_deal,
    "untidy_deal": _untidy_deal,
    "filled_gap": _filled_gap,
    "parted_suit": _parted_suit,
    "took_place": _took_place,
    "off_suit": _off_suit,
    "covered_card": _covered_card,
    "wasted_place": _wasted_place,
    "wrong_column": _wrong_column,
    "needless_move": _needless_move,
}
_BY_GAIN: dict[str, Kind] = {
    "win": "missed_run",
    "run": "missed_run",
    "card": "missed_card",
    "new gap": "missed_gap",
}
