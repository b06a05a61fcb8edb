"""A language that has every message, in no Latin letter. What is left in English stands out."""

import gettext
import re
import string

from spider_widget.i18n import languages

TAG = "ru"  # A real tag, so that a browser writes its dates in other letters too.
LETTERS = "".join(map(chr, [*range(0x430, 0x430 + 26), *range(0x410, 0x410 + 26)]))
DISGUISE = str.maketrans(string.ascii_letters, LETTERS)


def disguised(message):
    parts = re.split(r"(\{\w+\}|[AJQK][♠♥♦♣])", message)
    return "".join(part if n % 2 else part.translate(DISGUISE) for n, part in enumerate(parts))


class Catalogue(gettext.NullTranslations):
    def gettext(self, message):
        return disguised(message)

    def ngettext(self, one, many, count):
        return disguised(one if count == 1 else many)

    def pgettext(self, context, message):
        return disguised(message)


LANGUAGE = languages.Language(TAG, Catalogue())


def english_in(text):
    return re.findall(r"[A-Za-z]{2,}", text)
