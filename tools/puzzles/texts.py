"""Every sentence that a puzzle can show. Names in braces stand for numbers and cards."""

from typing import NamedTuple


class ThemeTexts(NamedTuple):
    chapter: str
    title: str
    prompt: str
    success: str
    prompt_for_one: str = ""
    """Used when the goal counts just one card or column."""


THEMES = {
    "dig": ThemeTexts(
        chapter="Turn up cards",
        title="Dig {number}: {par} moves",
        prompt="Turn up {count} cards. Count only on the cards that you can see now.",
        prompt_for_one="Turn up a card. Plan the whole way before you move.",
        success="That works whatever lies face down. Plan first, and take the easy card later.",
    ),
    "clear": ThemeTexts(
        chapter="Win an empty column",
        title="Clear {number}: {par} moves",
        prompt="Have {count} columns empty at once. Count only on the cards that you can see now.",
        prompt_for_one="Empty a column. Count only on the cards that you can see now.",
        success="An empty column takes any card, so it is worth some trouble.",
    ),
    "keep": ThemeTexts(
        chapter="Dig and keep a space",
        title="Space {number}: {par} moves",
        prompt="Turn up {count} cards, and finish with an empty column.",
        prompt_for_one="Turn up a card, and finish with an empty column.",
        success="You have seen more cards, and still have room to move them.",
    ),
    "build": ThemeTexts(
        chapter="Build in suit",
        title="Build {number}: {par} moves",
        prompt="Put the cards from the {first} down to the {last} together, all in one suit.",
        success="Those cards now move as one, and are well on the way to a run.",
    ),
    "run": ThemeTexts(
        chapter="Complete a run",
        title="Run {number}: {par} moves",
        prompt="Complete a run from King to Ace. Every card that you need is face up.",
        success="That is thirteen cards fewer on the table.",
    ),
    "tidy": ThemeTexts(
        chapter="Tidy before a deal",
        title="Tidy {number}: {par} moves",
        prompt="A deal will cover every column. Do all that is listed first, and then deal.",
        success="Cards that are joined in suit before a deal are much easier to move after it.",
    ),
}

# Nudges. They describe the stored solution, which may not be the only one.
AIM_TO_TURN_UP_ONE = "Aim for the face-down card in column {columns}."
AIM_TO_TURN_UP = "Aim for the face-down cards in columns {columns}."
AIM_TO_EMPTY_ONE = "Aim to leave column {columns} empty."
AIM_TO_EMPTY = "Aim to leave columns {columns} empty."
GATHER = "Gather the cards from columns {columns}."
BORROW = "On the way, empty column {column} and use the space."
UNCOVER = "Uncover the {card} in column {column}, to take the {other}."
PART = "Be ready to take the {card} off the {other}, although they match in suit."
BEGIN = "Begin with the {card} in column {column}."

# Mistakes: what the move costs, and then how it differs from the solution.
LOSES_THE_GOAL = "That move is tempting, but there is no way to the goal after it."
TAKES_THE_SPACE = "The solution needs the empty column for the {other} from column {column}."
TAKES_THE_CARD = "The solution needs that {card} for the {other} from column {column}."
COVERS = "It covers the {card}, which the solution has to move."
LEAVES_TOO_SOON = "The solution first puts the {other} on the {card}, where it lay."
GOES_ELSEWHERE = "The solution has another place for the {card}."
DEALS_TOO_SOON = "The deal has covered the cards that you had to move. Tidy first, and deal last."
