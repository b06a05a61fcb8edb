"""Brings every catalogue into step with the code, compiles it, and lists what is wrong with it.

python -m tools.languages       # after changing a message or a translation
python -m tools.languages fr    # the same, and first it starts a catalogue for French
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from spider_widget import Course
from spider_widget.i18n.catalogue import PLACEHOLDER
from spider_widget.i18n.languages import CATALOGUES, catalogue_files
from spider_widget.i18n.page import MESSAGES_FILE

ROOT = Path(__file__).parents[1]
PLAIN, PLURAL, IN_CONTEXT = (1,), (1, 2), ((1, "c"), 2)
KEYWORDS = {
    **dict.fromkeys(["tr", "template"], PLAIN),
    **dict.fromkeys(["tr_plural", "trPlural", "plural_template"], PLURAL),
    **dict.fromkeys(["tr_as", "trAs"], IN_CONTEXT),
}
# Not hidden files, such as the "._text.py" that macOS may leave beside "text.py".
SOURCES = {"javascript": "js/src/**/[!.]*.ts", "python": "spider_widget/**/[!.]*.py"}
LESSON_TEXTS = "chapter", "title", "try_prompt", "prompt", "nudge", "success"
HEADER = "# Spider Widget's messages. docs/reference/languages.md says how to work on this file."
CARD = "(?:10|[2-9AJQK])[♠♥♦♣]"
KEPT_AS_IT_IS = re.compile(f"{PLACEHOLDER.pattern}|{CARD}")
NO_LINE = 0


class Call(NamedTuple):
    """A call of `tr` or its kin in the source."""

    file: str
    message: str | tuple[str, ...]
    """A singular and a plural, if it has both."""
    comments: list[str]
    """For translators."""
    context: str | None


def messages_in(kind: str) -> Iterator[Call]:
    for path in sorted(ROOT.glob(SOURCES[kind])):
        found = extract_from_file(kind, path, KEYWORDS, ["Translators:"], {"jsx": False}, True)
        for _, message, comments, context in found:
            yield Call(path.relative_to(ROOT).as_posix(), message, comments, context)


def template() -> Catalog:
    """Every message, untranslated."""
    catalogue, course = Catalog(), Course.builtin()
    for kind in SOURCES:
        for file, message, comments, context in messages_in(kind):
            place = [(file, NO_LINE)]
            catalogue.add(message, None, place, auto_comments=comments, context=context)
    place = [("spider_widget/teach/builtin", NO_LINE)]
    catalogue.add(course.title, None, place)
    for lesson in course.lessons:
        texts = [*(getattr(lesson, key) for key in LESSON_TEXTS), *lesson.mistakes.values()]
        for text in filter(None, texts):
            note = [] if text == lesson.chapter else [f"In the lesson {lesson.id}."]
            catalogue.add(text, None, place, auto_comments=note)
    for entry in catalogue:
        entry.flags.discard("python-format")  # Babel's guess, from a per cent sign
    return catalogue


def page_messages() -> list[list[str]]:
    found = {
        (context or "", *([message, ""] if isinstance(message, str) else message))
        for _, message, _, context in messages_in("javascript")
    }
    return [list(each) for each in sorted(found)]


def forms_of(value: str | Sequence[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else list(value or [""])


def faults(message: Message) -> Iterator[str]:
    """A line if it lacks a translation, or one for each form whose placeholders or cards differ."""
    english, forms = forms_of(message.id), forms_of(message.string)
    if message.fuzzy or not all(forms):
        fault = "not translated for sure" if message.fuzzy else "not translated"
        yield f"{fault}: {english[0]}"
        return
    needed = set(KEPT_AS_IT_IS.findall(english[-1]))
    allowed = needed | ({"{count}"} if message.pluralizable else set())
    for number, form in enumerate(forms, 1):
        used = set(KEPT_AS_IT_IS.findall(form))
        spared = set() if number == len(forms) else {"{count}"}  # "one card" needs no number
        if wrong := (used - allowed) | (needed - used - spared):
            yield f"differs in {' '.join(sorted(wrong))}: {form}"


def problems(catalogue: Catalog) -> list[str]:
    _header, *messages = catalogue
    return [fault for message in messages for fault in faults(message)]


def without_faults(catalogue: Catalog) -> Catalog:
    """A copy to compile, in which a faulty message has no translation and so shows in English."""
    copy = deepcopy(catalogue)
    _header, *messages = copy
    for message in messages:
        if any(faults(message)):
            message.string = None
    return copy


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def save(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, without_faults(catalogue))


def start(tag: str, folder: Path) -> None:
    try:
        locale = Locale.parse(tag.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        sys.exit(f"{tag!r} is not a language's tag, such as fr or pt-BR.")
    path = folder / f"{locale}.po"
    if str(locale) != "en" and not path.exists():
        about = {"project": "Spider Widget", "version": "", "msgid_bugs_address": " "}
        people = {"last_translator": " ", "language_team": locale.english_name}
        save(path, Catalog(locale, header_comment=HEADER, fuzzy=False, **about, **people))


def main(arguments: list[str] | None = None, folder: Path = CATALOGUES) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tag", nargs="?", help="a language to start, such as fr or pt-BR")
    if tag := parser.parse_args(arguments).tag:
        start(tag, folder)
    lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in page_messages())
    (folder / MESSAGES_FILE.name).write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")
    wanted, failed = template(), False
    for path in catalogue_files(folder, ".po"):
        catalogue = read(path)
        catalogue.update(wanted, update_creation_date=False)
        save(path, catalogue)
        found = problems(catalogue)
        print(f"{path}: {len(catalogue)} messages, {len(found)} to see to", *found[:20], sep="\n  ")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
