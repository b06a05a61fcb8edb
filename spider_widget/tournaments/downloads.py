"""Sorts a class's download by pupil, and gives files back the names that a school's system took."""

import re
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from .things import Thing

# Each has the `pupil`, a `number` that tells two of one name apart, and the file's own `name`.
_CANVAS = re.compile(
    r"(?!LATE_)(?P<pupil>\w+?)(?:_LATE)?_(?P<number>\d+)_(?:\d{3,}_|(?=(?:text|link)\.html$))"
    r"(?P<name>.+)"
)
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<pupil>anon_(?P<number>\w{5}))_\d+_(?P<name>.+)")
_MOODLE = re.compile(r"(?P<pupil>.+)_(?P<number>\d+)_assignsubmission_[a-z]+_?(?P<name>.*)")
# The word before the time is "attempt", in the school's language.
_BLACKBOARD = re.compile(
    r"(?P<pupil>.+_.+)_[^_]+_(?P<attempt>\d{4}(?:-\d\d){5})(?:_|(?=\.txt$))(?P<name>.+)"
)
_SYSTEMS = (_MOODLE, _BLACKBOARD, _CANVAS_ANONYMOUS, _CANVAS)
_AGAIN = re.compile(r"-\d+(?=\.\w+$)")  # which Canvas adds to a name that it has seen before


class HandIn(NamedTuple):
    """One pupil's work."""

    pupil: str
    source: str
    """Its name in the download, which no other hand-in has."""
    things: list[Thing]
    handed_in_as: dict[str, str]
    """The name in the download, for each of `things`."""


def _match(thing: Thing) -> re.Match[str] | None:
    matches = (system.fullmatch(thing.name) for system in (_SYSTEMS if thing.read else [_MOODLE]))
    return next(filter(None, matches), None)


def is_renamed(thing: Thing) -> bool:
    return bool(_match(thing))


def by_pupil(things: list[Thing]) -> tuple[list[HandIn], list[str]]:
    """The hand-ins among those that were renamed, and the files that a later attempt replaced."""
    named = [(thing, match) for thing in things if (match := _match(thing))]
    # Blackboard puts the assignment's title before each pupil's name.
    words = (match["pupil"].split("_")[:-1] for _, match in named if match.re is _BLACKBOARD)
    common = takewhile(lambda each: len(set(each)) == 1, zip(*words, strict=False))
    title = "".join(f"{each[0]}_" for each in common)
    groups = defaultdict(list)
    for thing, match in named:
        pupil = match["pupil"].removeprefix(title if match.re is _BLACKBOARD else "")
        groups[pupil, match.groupdict().get("number", "")].append((thing, match))
    hand_ins, replaced = [], []
    for (pupil, number), group in groups.items():
        hand_in = HandIn(pupil, f"{pupil}_{number}", [], {})
        latest = max(match.groupdict().get("attempt", "") for _, match in group)
        for thing, match in group:
            if match.groupdict().get("attempt", "") == latest:
                _add(hand_in, thing, match)
            elif match["name"] != ".txt":
                replaced.append(thing.name)
        hand_ins.append(hand_in)
    return hand_ins, replaced


def _add(hand_in: HandIn, thing: Thing, match: re.Match[str]) -> None:
    names = [match["name"]]
    if match.re in (_CANVAS, _CANVAS_ANONYMOUS):
        names.insert(0, _AGAIN.sub("", match["name"]))
    free = [x for x in dict.fromkeys(names) if x.strip(". ") and x not in hand_in.handed_in_as]
    # The pupil may have written that number, as in weights-2.json, so data gets both names.
    for name in free[: 1 if thing.is_a(".py") or thing.is_a(".zip") else 2] or [thing.name]:
        hand_in.things.append(thing._replace(name=name))
        hand_in.handed_in_as[name] = thing.name
