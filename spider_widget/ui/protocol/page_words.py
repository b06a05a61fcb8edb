"""What the page is told of its language."""

from functools import cache

from spider_widget.i18n import languages
from spider_widget.i18n.languages import Language
from spider_widget.i18n.page import page_messages
from spider_widget.i18n.text import tr_as, translated
from spider_widget.teach.course.rulebook import IN_BRIEF

from .shapes import PageWords

# Translators: Give the name of your own language, as a menu of languages would show it.
_OWN_NAME = tr_as("the name of this language", "English")


@cache
def page_words(language: Language) -> PageWords:
    words: PageWords = {
        **page_messages(language),
        "languages": [
            {"tag": tag, "name": _OWN_NAME.into(each)} for tag, each in languages.known().items()
        ],
        "rules": list(IN_BRIEF),
    }
    return translated(words, language)
