"""The plain numbers by which players describe a table."""

from functools import lru_cache
from itertools import pairwise

from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import KING, RANK_MASK
from spider_widget.engine.rules.rules import COLUMNS, VisibleState


def features(visible: VisibleState) -> dict[str, int]:
    """`View.features` says what each one is."""
    face_down, up, deals_left, completed = visible
    in_suit, out_of_suit, out_of_order, kings, tidy, groups = zip(
        *map(_of_column, face_down, up), strict=True
    )
    return {
        "face_down": sum(face_down),
        "empty_columns": up.count(b""),
        "runs": len(completed),
        "deals_left": deals_left,
        "joined_in_suit": sum(in_suit),
        "joined_out_of_suit": sum(out_of_suit),
        "out_of_order": sum(out_of_order),
        "buried_kings": sum(kings),
        "open_columns": face_down.count(0),
        "tidy_columns": sum(tidy),
        "longest_group": max(groups),
        "movable_cards": sum(groups),
    }


@lru_cache(maxsize=100 * COLUMNS)
def _of_column(face_down: int, pile: bytes) -> tuple[int, int, int, int, bool, int]:
    in_suit = in_order = kings = 0
    for under, over in pairwise(pile):
        in_suit += under == over + 1
        in_order += rules.fits(over, under)
        kings += under & RANK_MASK == KING
    joins, group = max(0, len(pile) - 1), rules.group_length(pile)
    is_tidy = not face_down and 0 < group == len(pile)
    return in_suit, in_order - in_suit, joins - in_order, kings, is_tidy, group
