"""Every sentence that a puzzle can show. The miner fills them in, and a board translates them."""

from typing import NamedTuple

from .templates import Template, plural_template, recognised, template

translatable = recognised
"""Makes a `Text` of what a puzzle's file says."""


class ThemeTexts(NamedTuple):
    chapter: Template
    title: Template
    prompt: Template
    success: Template


THEMES = {
    "dig": ThemeTexts(
        template("Turn up cards"),
        plural_template("Dig {number}: {count} move", "Dig {number}: {count} moves"),
        plural_template(
            "Turn up a card. Plan the whole way before you move.",
            "Turn up {count} cards. Count only on the cards that you can see now.",
        ),
        template("That works whatever lies face down. Plan first, and take the easy card later."),
    ),
    "clear": ThemeTexts(
        template("Win an empty column"),
        plural_template("Clear {number}: {count} move", "Clear {number}: {count} moves"),
        plural_template(
            "Empty a column. Count only on the cards that you can see now.",
            "Have {count} columns empty at once. Count only on the cards that you can see now.",
        ),
        template("An empty column takes any card, so it is worth some trouble."),
    ),
    "keep": ThemeTexts(
        template("Dig and keep a space"),
        plural_template("Space {number}: {count} move", "Space {number}: {count} moves"),
        plural_template(
            "Turn up a card, and finish with an empty column.",
            "Turn up {count} cards, and finish with an empty column.",
        ),
        template("You have seen more cards, and still have room to move them."),
    ),
    "build": ThemeTexts(
        template("Build in suit"),
        plural_template("Build {number}: {count} move", "Build {number}: {count} moves"),
        template("Put the cards from the {first} down to the {last} together, all in one suit."),
        template("Those cards now move as one, and are well on the way to a run."),
    ),
    "run": ThemeTexts(
        template("Complete a run"),
        plural_template("Run {number}: {count} move", "Run {number}: {count} moves"),
        template("Complete a run from King to Ace. Every card that you need is face up."),
        template("That is thirteen cards fewer on the table."),
    ),
    "tidy": ThemeTexts(
        template("Tidy before a deal"),
        plural_template("Tidy {number}: {count} move", "Tidy {number}: {count} moves"),
        template("A deal will cover every column. Do all that is listed first, and then deal."),
        template("Cards that are joined in suit before a deal are much easier to move after it."),
    ),
}

# Nudges. They describe the stored solution, which may not be the only one.
AIM_TO_TURN_UP = plural_template(
    "Aim for the face-down card in column {columns}.",
    "Aim for the face-down cards in columns {columns}.",
)
AIM_TO_EMPTY = plural_template(
    "Aim to leave column {columns} empty.", "Aim to leave columns {columns} empty."
)
GATHER = template("Gather the cards from columns {columns}.")
BORROW = template("On the way, empty column {column} and use the space.")
UNCOVER = template("Uncover the {card} in column {column}, to take the {other}.")
PART = template("Be ready to take the {card} off the {other}, although they match in suit.")
BEGIN = template("Begin with the {card} in column {column}.")

# Mistakes: what the move costs, and then how it differs from the solution.
LOSES_THE_GOAL = template("That move is tempting, but there is no way to the goal after it.")
TAKES_THE_SPACE = template(
    "The solution needs the empty column for the {other} from column {column}."
)
TAKES_THE_CARD = template("The solution needs that {card} for the {other} from column {column}.")
COVERS = template("It covers the {card}, which the solution has to move.")
LEAVES_TOO_SOON = template("The solution first puts the {other} on the {card}, where it lay.")
GOES_ELSEWHERE = template("The solution has another place for the {card}.")
DEALS_TOO_SOON = template(
    "The deal has covered the cards that you had to move. Tidy first, and deal last."
)
