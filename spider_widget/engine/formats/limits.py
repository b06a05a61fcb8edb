"""Refuses a file that is too large, or from a newer release."""

from spider_widget.engine.rules.errors import NotationError
from spider_widget.i18n.text import in_english_only, sentences, tr
from spider_widget.support.arguments import quote


def check_size(content: str | bytes, limit: int, noun: str) -> None:
    if len(content) > limit:
        raise NotationError(f"The {noun} is too large: the limit is {limit // 10**6} MB.")


def check_version(version: object, newest: int, noun: str) -> None:
    if type(version) is not int or version < 1:
        raise NotationError(f"The {noun}'s 'version' must be a whole number, not {quote(version)}.")
    if version > newest:
        english = (
            f"The {noun} has the newer format version {quote(version)}, and this release reads up "
            f"to version {newest}."
        )
        raise NotationError(
            sentences(in_english_only(english), tr("Upgrade Spider Widget to open it."))
        )
