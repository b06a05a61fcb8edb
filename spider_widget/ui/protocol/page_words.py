"""What the page is told of its language: its own messages, from the same catalogues as Python's."""

import json
from functools import cache

from spider_widget.messages import languages
from spider_widget.messages.languages import ENGLISH, Language
from spider_widget.messages.text import tr_as, translated
from spider_widget.teach.course.rulebook import IN_BRIEF

from .messages import PageWords

MESSAGES_FILE = languages.CATALOGUES / "page.json"
"""The context, singular and plural of each message in js/. `python -m tools.languages` makes it."""
_COUNTS = range(200)

# Translators: Give the name of your own language, as a menu of languages would show it.
_OWN_NAME = tr_as("the name of this language", "English")


@cache
def page_words(language: Language) -> PageWords:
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
    words: PageWords = {
        "language": language.tag,
        "languages": [
            {"tag": tag, "name": _OWN_NAME.into(each)} for tag, each in languages.known().items()
        ],
        "messages": {} if language is ENGLISH else messages,
        "forms": [] if language is ENGLISH else [forms.index(each) for each in wordings],
        "rules": list(IN_BRIEF),
    }
    return translated(words, language)
