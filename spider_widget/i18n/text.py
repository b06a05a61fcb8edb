"""Messages for people. Each is a whole sentence or label, with named placeholders.

    tr("Column {column} is empty.", column=3)

The catalogues are made by reading the source, so the first argument must be written out in the
call. A comment just above that begins with "Translators:" goes into them.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any, Self, TypeVar, cast

from . import languages
from .languages import ENGLISH, Language

_T = TypeVar("_T")


class Text(str):
    """A string in the language that was the default when it was made. It knows the others too.

    So boards in two languages can show one message. Adding to it gives a plain string, which
    mypy will not take for a `Text`: use `sentences`, or a placeholder.
    """

    __slots__ = ("_language", "_wording")
    _language: Language
    _wording: Callable[[Language], str]

    def __new__(cls, wording: Callable[[Language], str]) -> Self:
        language = languages.default()
        text = super().__new__(cls, wording(language))
        text._language, text._wording = language, wording
        return text

    def into(self, language: Language) -> str:
        return str(self) if language is self._language else self._wording(language)

    def afresh(self) -> "Text":
        """In the default language of now, for a text that was made earlier."""
        return Text(self._wording)

    def __reduce__(self) -> tuple[Callable[[str], "Text"], tuple[str]]:
        return verbatim, (str(self),)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _filled(template: str, values: Mapping[str, object], language: Language) -> str:
    return template.format_map(
        {
            name: value.into(language) if isinstance(value, Text) else value
            for name, value in values.items()
        }
    )


def tr(message: str, /, **values: object) -> Text:
    return Text(lambda language: _filled(language.catalogue.gettext(message), values, language))


def tr_plural(one: str, many: str, /, *, count: int, **values: object) -> Text:
    """A message whose form depends on `count`, which is also one of its placeholders."""
    values["count"] = count
    return Text(
        lambda language: _filled(language.catalogue.ngettext(one, many, count), values, language)
    )


def tr_as(context: str, message: str, /, **values: object) -> Text:
    """For a short message that could mean two things. `context` says which."""
    return Text(
        lambda language: _filled(language.catalogue.pgettext(context, message), values, language)
    )


def looked_up(message: str) -> Text:
    """For a message that the catalogues take from a built-in lesson's file."""
    return Text(lambda language: language.catalogue.gettext(message) if message else "")


def verbatim(text: str) -> Text:
    """What is the same in every language: a teacher's words, notation, an error about code."""
    return text if isinstance(text, Text) else Text(lambda _: text)


def in_english_only(text: str) -> Text:
    """For a detail that has no translation, and that other languages do better without."""
    return Text(lambda language: text if language is ENGLISH else "")


NO_TEXT = verbatim("")
LANGUAGE_TAG = Text(lambda language: language.tag)


def sentences(*parts: Text | None) -> Text:
    """One after another, without the empty ones. Not every language puts a space between."""
    texts = [part for part in parts if part is not None]

    def wording(language: Language) -> str:
        words = [text.into(language) for text in texts]
        return _SENTENCE_PAIR.into(language).join(filter(None, words))

    return Text(wording)


_SENTENCE_PAIR = tr_as("two sentences", "{first} {second}", first="", second="")


def listed(items: Iterable[object]) -> Text:
    """Gives "a", "a and b" or "a, b and c"."""
    *others, last = (verbatim(item if isinstance(item, str) else str(item)) for item in items)
    if not others:
        return last
    start = reduce(lambda a, b: tr_as("list", "{first}, {second}", first=a, second=b), others)
    return tr_as("list", "{others} and {last}", others=start, last=last)


def message_of(error: BaseException) -> Text:
    """What `str(error)` gives, still able to change its language if it was made so."""
    match error.args:
        case (Text() as text,):
            return text
    return verbatim(str(error))


def translated(data: _T, language: Language) -> _T:
    """A copy of some dicts, lists and tuples, with a plain string for each `Text` in them."""
    result: Any = data
    if isinstance(data, Text):
        result = data.into(language)
    elif isinstance(data, dict):
        result = {key: translated(value, language) for key, value in data.items()}
    elif isinstance(data, list | tuple):
        result = type(data)([translated(item, language) for item in data])
    return cast(_T, result)


def in_english(text: str) -> str:
    """For rows and files, which do not change with the language."""
    return translated(text, ENGLISH)
