"""Brings every catalogue into step with the code, compiles it, and lists what is wrong with it.

python -m tools.languages       # after changing a message or a translation
python -m tools.languages fr    # the same, and first it starts a catalogue for French
"""

import argparse
import json
import re
import sys
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from spider_widget import Course
from spider_widget.messages.languages import CATALOGUES
from spider_widget.ui.protocol.page_words import MESSAGES_FILE

ROOT = Path(__file__).parents[1]
PLAIN, PLURAL, IN_CONTEXT = (1,), (1, 2), ((1, "c"), 2)
KEYWORDS = {
    **dict.fromkeys(["tr", "template"], PLAIN),
    **dict.fromkeys(["tr_plural", "trPlural", "plural_template"], PLURAL),
    **dict.fromkeys(["tr_as", "trAs"], IN_CONTEXT),
}
SOURCES = {"javascript": "js/src/**/*.ts", "python": "spider_widget/**/*.py"}
LESSON_TEXTS = "chapter", "title", "try_prompt", "prompt", "nudge", "success"
HEADER = "# Spider Widget's messages. docs/languages.md says how to work on this file."
KEPT_AS_IT_IS = re.compile(r"\{[^{}]*\}|[{}]|(?:10|[2-9AJQK])[♠♥♦♣]")  # placeholders and cards


def messages_in(kind):
    """For each call: its file, its message, the comments for translators and its context."""
    for path in sorted(ROOT.glob(SOURCES[kind])):
        found = extract_from_file(kind, path, KEYWORDS, ["Translators:"], {"jsx": False}, True)
        for _, message, comments, context in found:
            yield path.relative_to(ROOT).as_posix(), message, comments, context


def template():
    """Every message, untranslated."""
    catalogue, course = Catalog(), Course.builtin()
    for kind in SOURCES:
        for file, message, comments, context in messages_in(kind):
            catalogue.add(message, None, [(file, None)], auto_comments=comments, context=context)
    place = [("spider_widget/teach/builtin", None)]
    catalogue.add(course.title, None, place)
    for lesson in course.lessons:
        texts = [*(getattr(lesson, key) for key in LESSON_TEXTS), *lesson.mistakes.values()]
        for text in filter(None, texts):
            note = [] if text == lesson.chapter else [f"In the lesson {lesson.id}."]
            catalogue.add(text, None, place, auto_comments=note)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel's guess, from a per cent sign
    return catalogue


def page_messages():
    found = {
        (context or "", *([message, ""] if isinstance(message, str) else message))
        for _, message, _, context in messages_in("javascript")
    }
    return [list(each) for each in sorted(found)]


def forms_of(value):
    return [value] if isinstance(value, str) else list(value or [""])


def problems(catalogue):
    """A line for each message that lacks a translation, or whose placeholders or cards differ."""
    for message in list(catalogue)[1:]:
        english, forms = forms_of(message.id), forms_of(message.string)
        if message.fuzzy or not all(forms):
            fault = "not translated for sure" if message.fuzzy else "not translated"
            yield f"{fault}: {english[0]}"
            continue
        needed = set(KEPT_AS_IT_IS.findall(english[-1]))
        allowed = needed | ({"{count}"} if message.pluralizable else set())
        for number, form in enumerate(forms, 1):
            used = set(KEPT_AS_IT_IS.findall(form))
            spared = set() if number == len(forms) else {"{count}"}  # "one card" needs no number
            if wrong := (used - allowed) | (needed - used - spared):
                yield f"differs in {' '.join(sorted(wrong))}: {form}"


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def save(path, catalogue):
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def start(tag, folder):
    try:
        locale = Locale.parse(tag.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        sys.exit(f"{tag!r} is not a language's tag, such as fr or pt-BR.")
    path = folder / f"{locale}.po"
    if str(locale) != "en" and not path.exists():
        about = {"project": "Spider Widget", "version": "", "msgid_bugs_address": " "}
        people = {"last_translator": " ", "language_team": locale.english_name}
        save(path, Catalog(locale, header_comment=HEADER, fuzzy=False, **about, **people))


def main(arguments=None, folder=CATALOGUES):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tag", nargs="?", help="a language to start, such as fr or pt-BR")
    if tag := parser.parse_args(arguments).tag:
        start(tag, folder)
    lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in page_messages())
    (folder / MESSAGES_FILE.name).write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")
    wanted, failed = template(), False
    for path in sorted(folder.glob("*.po")):
        catalogue = read(path)
        catalogue.update(wanted, update_creation_date=False)
        save(path, catalogue)
        found = list(problems(catalogue))
        print(f"{path}: {len(catalogue)} messages, {len(found)} to see to", *found[:20], sep="\n  ")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
