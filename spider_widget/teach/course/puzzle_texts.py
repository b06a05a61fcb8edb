"""Every sentence that a puzzle can show."""

from enum import Enum, unique

from .templates import plural_template, template


@unique
class PuzzleMessage(Enum):
    """The puzzles' files hold these names. So a sentence can be reworded without mining again."""

    # Each theme has these four.
    DIG_CHAPTER = template("Turn up cards")
    DIG_TITLE = plural_template("Dig {number}: {count} move", "Dig {number}: {count} moves")
    DIG_PROMPT = plural_template(
        "Turn up a card. Plan the whole way before you move.",
        "Turn up {count} cards. Count only on the cards that you can see now.",
    )
    DIG_SUCCESS = template(
        "That works whatever lies face down. Plan first, and take the easy card later."
    )

    CLEAR_CHAPTER = template("Win an empty column")
    CLEAR_TITLE = plural_template("Clear {number}: {count} move", "Clear {number}: {count} moves")
    CLEAR_PROMPT = plural_template(
        "Empty a column. Count only on the cards that you can see now.",
        "Have {count} columns empty at once. Count only on the cards that you can see now.",
    )
    CLEAR_SUCCESS = template("An empty column takes any card, so it is worth some trouble.")

    KEEP_CHAPTER = template("Dig and keep a space")
    KEEP_TITLE = plural_template("Space {number}: {count} move", "Space {number}: {count} moves")
    KEEP_PROMPT = plural_template(
        "Turn up a card, and finish with an empty column.",
        "Turn up {count} cards, and finish with an empty column.",
    )
    KEEP_SUCCESS = template("You have seen more cards, and still have room to move them.")

    BUILD_CHAPTER = template("Build in suit")
    BUILD_TITLE = plural_template("Build {number}: {count} move", "Build {number}: {count} moves")
    BUILD_PROMPT = template(
        "Put the cards from the {first} down to the {last} together, all in one suit."
    )
    BUILD_SUCCESS = template("Those cards now move as one, and are well on the way to a run.")

    RUN_CHAPTER = template("Complete a run")
    RUN_TITLE = plural_template("Run {number}: {count} move", "Run {number}: {count} moves")
    RUN_PROMPT = template("Complete a run from King to Ace. Every card that you need is face up.")
    RUN_SUCCESS = template("That is thirteen cards fewer on the table.")

    TIDY_CHAPTER = template("Tidy before a deal")
    TIDY_TITLE = plural_template("Tidy {number}: {count} move", "Tidy {number}: {count} moves")
    TIDY_PROMPT = template(
        "A deal will cover every column. Do all that is listed first, and then deal."
    )
    TIDY_SUCCESS = template(
        "Cards that are joined in suit before a deal are much easier to move after it."
    )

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
    WAS_PLAYED = template("That was played in the game, and there is no way to the goal after it.")
    TAKES_THE_SPACE = template(
        "The solution needs the empty column for the {other} from column {column}."
    )
    TAKES_THE_CARD = template(
        "The solution needs that {card} for the {other} from column {column}."
    )
    COVERS = template("It covers the {card}, which the solution has to move.")
    LEAVES_TOO_SOON = template("The solution first puts the {other} on the {card}, where it lay.")
    GOES_ELSEWHERE = template("The solution has another place for the {card}.")
    DEALS_TOO_SOON = template(
        "The deal has covered the cards that you had to move. Tidy first, and deal last."
    )
