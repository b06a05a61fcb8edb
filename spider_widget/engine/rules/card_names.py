"""Suits and ranks, as a sentence names them."""

from spider_widget.i18n.text import tr_as

SUIT_NAMES = {
    "S": tr_as("suit", "spades"),
    "H": tr_as("suit", "hearts"),
    "D": tr_as("suit", "diamonds"),
    "C": tr_as("suit", "clubs"),
}

NEEDED_RANKS = {
    2: tr_as("it needs", "a 2"),
    3: tr_as("it needs", "a 3"),
    4: tr_as("it needs", "a 4"),
    5: tr_as("it needs", "a 5"),
    6: tr_as("it needs", "a 6"),
    7: tr_as("it needs", "a 7"),
    8: tr_as("it needs", "an 8"),
    9: tr_as("it needs", "a 9"),
    10: tr_as("it needs", "a 10"),
    11: tr_as("it needs", "a Jack"),
    12: tr_as("it needs", "a Queen"),
    13: tr_as("it needs", "a King"),
}
"""Any card of a rank, as what another card needs to go on."""
