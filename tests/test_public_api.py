"""Every public name is documented, in its docstring and in the manual."""

import dataclasses
import enum
import inspect
import re
from typing import NamedTuple

import pytest

import spider_widget
from spider_widget import SpiderWidget, Tutorial, bots
from tests.support import ROOT

PUBLIC = {name: getattr(spider_widget, name) for name in spider_widget.__all__} | {
    f"bots.{name}": getattr(bots, name) for name in bots.__all__
}
OVERRIDES = {"observe", "set_state"}  # ipywidgets documents these


def own_classes(cls):
    """`cls` and its bases, less those from other libraries."""
    packages = ("spider_widget", cls.__module__.partition(".")[0])
    return [base for base in cls.__mro__ if base.__module__.partition(".")[0] in packages]


def is_public(name):
    return not name.startswith("_") and name not in OVERRIDES


def fields_of(cls):
    """The names of the public members of an enum, or fields of a dataclass."""
    if issubclass(cls, enum.Enum):
        return set(cls.__members__)
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    return {field.name for field in fields if is_public(field.name)}


# Docstrings


def with_methods_and_properties(public):
    found = dict(public)
    for name, value in public.items():
        for base in own_classes(value) if inspect.isclass(value) else ():
            for member in filter(is_public, vars(base)):
                attribute = getattr(value, member)
                if isinstance(attribute, property) or (
                    callable(attribute) and not inspect.isclass(attribute)
                ):
                    found[f"{name}.{member}"] = attribute
    return found


DOCUMENTED = with_methods_and_properties(PUBLIC)


def names_under(heading, docstring):
    """The names that a section lists. An entry is `name: text`, or `one, two: text`."""
    section = re.search(rf"^{heading}:\n((?: .*\n|\n)*)", docstring + "\n", flags=re.M)
    entries = re.findall(r"^ {4}([*\w][*\w, ]*):", section[1] if section else "", flags=re.M)
    return set(re.findall(r"\w+", " ".join(entries)))


def parameters_of(value):
    if not callable(value) or isinstance(value, enum.EnumType):
        return set()
    if inspect.isclass(value) and value.__init__ is ValueError.__init__:
        return set()  # a built-in constructor has no signature
    return set(filter(is_public, inspect.signature(value).parameters)) - {"self"}


def returns_a_value(function):
    return inspect.signature(function).return_annotation not in (None, "None")


def docstring_omissions(value):
    docstring = inspect.cleandoc(value.__doc__ or "")  # not getdoc(), which inherits one
    if not docstring:
        return ["the docstring"]
    parameters = parameters_of(value)
    arguments = parameters - names_under("Args", docstring)
    omissions = []
    if inspect.isclass(value):
        fields = fields_of(value)
        omissions += [f"Attributes: {n}" for n in fields - names_under("Attributes", docstring)]
        if "\nArgs:\n" not in docstring:
            arguments -= fields  # a result, which users read and do not construct
    elif parameters and "\nReturns:\n" not in docstring and returns_a_value(value):
        omissions.append("Returns:")
    return sorted(omissions + [f"Args: {name}" for name in arguments])


@pytest.mark.parametrize("name", DOCUMENTED)
def test_a_docstring_gives_each_argument_and_field_and_the_result(name):
    assert docstring_omissions(DOCUMENTED[name]) == []


def test_an_argument_that_is_only_mentioned_is_rejected():
    def move(source, target, **options) -> int:
        """Move cards to `target`.

        Args:
            source: The column that is not the
                target: any other.
            **options: The rest.

        Raises:
            target: This is another section.
        """

    assert docstring_omissions(move) == ["Args: target", "Returns:"]


# The manual


class Part(NamedTuple):
    """The text under a heading, up to the next one; or only the table row that defines `row`."""

    page: str
    heading: str
    row: str = ""


VALUES = [
    "Card",
    "DEAL",
    "Hint",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Note",
    "Refusal",
    "Status",
    "Step",
]
PARTS = {
    **{name: [Part("api.md", "Values and errors", row=name)] for name in VALUES},
    **{name: [Part("bots.md", "Bots")] for name in PUBLIC if name.startswith("bots")},
    "Advice": [Part("analysis.md", "`advise`")],
    "Analysis": [Part("analysis.md", "`analyze`")],
    "Arrow": [Part("boards.md", "Draw", row="Arrow")],
    "Comparison": [Part("tournaments.md", "Comparing two bots")],
    "Course": [Part("teaching.md", "In Python"), Part("puzzles.md", "Puzzles")],
    "CourseCheck": [Part("teaching.md", "Checking")],
    "DeadEnd": [Part("rules.md", "Dead ends")],
    "Event": [Part("boards.md", "Events")],
    "Game": [Part("api.md", "Game")],
    "Goal": [Part("teaching.md", "Goals")],
    "Highlight": [Part("boards.md", "Draw", row="Highlight")],
    "Journal": [Part("journal.md", "Journal")],
    "Lesson": [Part("teaching.md", "Course files"), Part("teaching.md", "In Python", row="Lesson")],
    "Outcome": [Part("bots.md", "One game")],
    "Plan": [Part("analysis.md", "`advise`")],
    "Position": [Part("api.md", "Position")],
    "RefusalCode": [Part("rules.md", "Refusals")],
    "Report": [Part("bots.md", "Many games")],
    "Review": [Part("solver.md", "`review`")],
    "Solution": [Part("solver.md", "`solve`")],
    "SolveStatus": [Part("solver.md", "`solve`")],
    "SpiderEnv": [Part("environments.md", "Actions and pictures")],
    "SpiderWidget": [Part("api.md", "SpiderWidget"), Part("api.md", "Playback")],
    "Stats": [Part("journal.md", "Stats")],
    "Tournament": [Part("tournaments.md", "The result")],
    "Tutorial": [Part("learning.md", "Tutorial")],
    "View": [Part("api.md", "View")],
    "advise": [Part("analysis.md", "`advise`")],
    "analyze": [Part("analysis.md", "`analyze`")],
    "autoplay": [Part("bots.md", "One game")],
    "demonstrations": [Part("environments.md", "Policies and bots")],
    "evaluate": [Part("bots.md", "Many games")],
    "policy_bot": [Part("environments.md", "Policies and bots")],
    "set_language": [Part("languages.md", "Languages")],
    "read_games": [Part("api.md", "Game")],
    "review": [Part("solver.md", "`review`")],
    "solve": [Part("solver.md", "`solve`")],
    "tournament": [Part("tournaments.md", "Tournaments")],
    "winnable_seed": [Part("solver.md", "`winnable_seed`")],
}


def identifiers_in(markdown, heading, row=""):
    """The identifiers in a part's heading and inline code. Prose and code blocks do not count."""
    text = re.sub(r"^```.*?^```", "", markdown, flags=re.M | re.S)
    pieces = re.split(r"^#+ (.*)\n", text, flags=re.M)
    body = dict(zip(pieces[1::2], pieces[2::2], strict=True))[heading]
    if row:
        heading, body = "", "\n".join(re.findall(rf"^\| `{row}\b.*", body, flags=re.M))
    return set(re.findall(r"\w+", " ".join([heading, *re.findall(r"`([^`\n]+)`", body)])))


def members_of(value):
    """Enum values; or fields, traits, properties, methods and attributes set on `self`."""
    if not inspect.isclass(value):
        return set()
    if issubclass(value, enum.Enum):
        return {member.value for member in value}
    members = fields_of(value)
    for base in own_classes(value):
        if value is Tutorial and base in SpiderWidget.__mro__:
            continue  # documented once, under SpiderWidget
        members |= {*vars(base), *re.findall(r"\bself\.(\w+) = ", inspect.getsource(base))}
    return set(filter(is_public, members))


def manual_omissions(name, value, identifiers):
    return sorted({*name.split("."), *members_of(value)} - identifiers)


@pytest.mark.parametrize("name", PUBLIC)
def test_the_manual_gives_each_name_and_member_in_its_own_part(name):
    identifiers = set()
    for page, heading, row in PARTS[name]:
        identifiers |= identifiers_in(
            (ROOT / "docs" / "reference" / page).read_text("utf-8"), heading, row
        )
    assert manual_omissions(name, PUBLIC[name], identifiers) == []


@dataclasses.dataclass
class Pile:
    size: int

    def move(self): ...


@pytest.mark.parametrize(
    ("text", "omissions"),
    [
        ("Call `pile.move()`.", []),
        ("You can move it.", ["move"]),
        ("Between `size` and move and `size`.", ["move"]),
        ("See `moves`, `remove` and `move_count`.", ["move"]),
        ("```python\npile.move()\n```", ["move"]),
        ("## Game\n\nCall `move()`.", ["move"]),
    ],
)
def test_an_undocumented_member_named_by_a_common_word_is_rejected(text, omissions):
    identifiers = identifiers_in(f"## Pile\n\nIt has a `size`.\n\n{text}\n", "Pile")
    assert manual_omissions("Pile", Pile, identifiers) == omissions


def test_a_member_in_another_row_is_rejected():
    markdown = "## Values\n\n| `Pile` | Its `size`. |\n| `Hint` | A `move`. |\n"
    assert manual_omissions("Pile", Pile, identifiers_in(markdown, "Values", "Pile")) == ["move"]
