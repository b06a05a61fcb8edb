"""The messages that are written in js/, from the same catalogues as Python's."""

import json
from functools import cache
from typing import TypedDict

from .languages import CATALOGUES, ENGLISH, Language

MESSAGES_FILE = CATALOGUES / "page.json"
"""The context, singular and plural of each message in js/. `python -m tools.languages` makes it."""
_COUNTS = range(200)


class PageMessages(TypedDict):
    language: str
    messages: dict[str, list[str]]
    """The forms of each message, by its English, which "context|" may come before."""
    forms: list[int]
    """Which form each count from 0 to 199 takes. Every later hundred is like the second."""


@cache
def page_messages(language: Language) -> PageMessages:
    if language is ENGLISH:
        return {"language": language.tag, "messages": {}, "forms": []}
    catalogue, wanted = language.catalogue, json.loads(MESSAGES_FILE.read_bytes())
    plurals = [(one, many) for _, one, many in wanted if many]
    # Counts share a form if every message has the same words for them.
    wordings = [tuple(catalogue.ngettext(*forms, count) for forms in plurals) for count in _COUNTS]
    forms = list(dict.fromkeys(wordings))
    messages = {one: [form[n] for form in forms] for n, (one, _) in enumerate(plurals)}
    for context, one, many in wanted:
        if context:
            messages[f"{context}|{one}"] = [catalogue.pgettext(context, one)]
        elif not many:
            messages[one] = [catalogue.gettext(one)]
    return {
        "language": language.tag,
        "messages": messages,
        "forms": [forms.index(each) for each in wordings],
    }
