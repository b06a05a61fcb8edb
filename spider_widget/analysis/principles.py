"""The idea behind a mistake, in one sentence. It is given only where the cards bear it out."""

from spider_widget.i18n.text import Text, tr

# Translators: This and the next few are principles of good play.
_JOIN = tr("Build in suit where you can, since only cards of one suit move together.")
_ORDER = tr("Keep cards in order, since each break in a column takes a spare place to undo.")
_KEEP_GAP = tr("Use an empty column to sort other cards, before you fill it for good.")
_SPEND_GAP = tr("Before you fill an empty column, see which card would free the most there.")
_MAKE_GAP = tr("An empty column is worth more than a quick card, since any card can go there.")
_RUN = tr("Work towards a whole suit when its cards show, since taking it off frees the table.")
_PLACE = tr("When two cards need one place, look at what each would free before you choose.")
_WAIT = tr("Keep your choices open until you have seen the next card.")

_BY_KIND = {
    "early_deal": tr("Turn up every card that you can before you deal, since a deal buries them."),
    "took_place": _PLACE,
    "covered_card": tr("Do not build on a card that you will need to move."),
    "wasted_place": _WAIT,
    "needless_move": _WAIT,
}
_BY_GAIN = {
    "win": _RUN,
    "run": _RUN,
    "card": tr("Keep a way open to a face-down card, since those are what stop you."),
    "new gap": _MAKE_GAP,
    "kept gap": _KEEP_GAP,
    "borrowed gap": tr("Look for a column that you can empty, since it lets you sort the others."),
    "quick card": tr("Prefer a move that turns up a card, since it may be one that you need."),
    "nearer": tr("Dig where the fewest cards are face down, to reach an empty column sooner."),
    "suit": _JOIN,
    "sequence": _ORDER,
    "places": tr("Leave many different ranks free, so that the next card has a place to go."),
}


def principle(kind: str, gain: str | None, *, is_about_suit: bool, spares_gap: bool) -> Text | None:
    """`gain` names the greatest thing that the better plan achieves, if it has one.

    It `spares_gap` if it keeps an empty column, or moves cards out of one again.
    """
    if kind == "filled_gap":
        return _KEEP_GAP if spares_gap else _SPEND_GAP
    if kind == "untidy_deal" and gain:
        return tr("Tidy the table before you deal, since a deal buries what you leave undone.")
    if kind in ("parted_suit", "off_suit", "took_place") and is_about_suit:
        return _JOIN
    return _BY_KIND.get(kind) or _BY_GAIN.get(gain or "")
