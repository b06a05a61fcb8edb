"""The rules by name, as lessons list them, the coach quotes them and the board shows them."""

from spider_widget.engine.rules.errors import RefusalCode
from spider_widget.i18n.text import tr

RULES = {
    "goal": tr("Clear the table by building runs from King down to Ace, each in one suit."),
    "suits": tr("The deck has 104 cards in one, two or four suits."),
    "layout": tr("Cards move from the end of one of the ten columns to the end of another."),
    "rank": tr("A card goes on a card one rank higher, of any suit."),
    "group": tr("Cards move together only if they go down one rank at a time in one suit."),
    "turn_up": tr("A face-down card stays put until nothing covers it. Then it turns up."),
    "empty": tr("An empty column takes any card or group."),
    "king": tr("A King goes on no card, only into an empty column."),
    "complete": tr("A run from King to Ace in one suit leaves the table by itself."),
    "deal": tr("The stock deals one card onto each column, five times in all."),
    "no_gap": tr("The stock does not deal while a column is empty."),
    "lose": tr("A game ends when every run is complete, or with no stock and no move left."),
}

_IN_BRIEF = "goal rank group empty king turn_up complete deal no_gap"
IN_BRIEF = (
    *(RULES[name] for name in _IN_BRIEF.split()),
    tr("You start with 500 points. A move or deal costs 1, and a run earns 100."),
)
"""As the board shows them."""

BEHIND_REFUSAL = {
    RefusalCode.NO_SUCH_COLUMN: ("layout", "rank"),
    RefusalCode.SAME_COLUMN: ("layout", "rank"),
    RefusalCode.EMPTY_SOURCE: ("layout", "rank"),
    RefusalCode.BAD_COUNT: ("group", "group"),
    RefusalCode.FACE_DOWN: ("turn_up", "turn-up"),
    RefusalCode.NOT_IN_SEQUENCE: ("group", "group"),
    RefusalCode.MIXED_SUITS: ("group", "mixed-suits"),
    RefusalCode.WRONG_RANK: ("rank", "wrong-rank"),
    RefusalCode.KING_NEEDS_GAP: ("king", "king"),
    RefusalCode.COLUMN_EMPTY: ("no_gap", "no-gap"),
    RefusalCode.STOCK_EMPTY: ("deal", "lose"),
    RefusalCode.GAME_OVER: ("lose", "lose"),
}
"""For each refusal, its rule and the built-in lesson that teaches it."""
