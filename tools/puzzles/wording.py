"""Makes a lesson of a proved puzzle, by choosing its sentences and filling them in."""

from collections.abc import Iterator
from typing import NamedTuple

from spider_widget import Lesson, Move
from spider_widget.engine.core import rules
from spider_widget.engine.core.cards import label
from spider_widget.engine.core.rules import ColumnMove, Piles
from spider_widget.engine.formats.position_text import read_cards
from spider_widget.engine.positions.position import visible_state
from spider_widget.messages.text import sentences
from spider_widget.teach.course import puzzle_texts as texts

from .proof import Puzzle

MAX_CLUES = 2


class PlacedCard(NamedTuple):
    """A face-up card, and where it lay at the start. Twins differ in that."""

    code: int
    column: int
    cards_on_it: int


class Step(NamedTuple):
    """A move of the solution."""

    source: int
    target: int
    left: list[PlacedCard]
    moved: list[PlacedCard]
    onto: list[PlacedCard]


def lesson(puzzle: Puzzle, number: int) -> Lesson:
    candidate, up = puzzle.candidate, visible_state(puzzle.position).up
    words, source, steps = texts.THEMES[candidate.theme], candidate.source, _steps(puzzle)
    mistakes = {
        str(Move(*move)): sentences(texts.LOSES_THE_GOAL.filled(), _difference(up, move, steps))
        for move in candidate.obvious_moves
    }
    if candidate.goal.deals and all(up):
        mistakes["deal"] = texts.DEALS_TOO_SOON.filled()
    clues = list(_clues(puzzle, steps))[:MAX_CLUES] or [_beginning(steps[0])]
    return Lesson(
        id=f"puzzle-{source.suits}-{source.seed}-{source.moves_played}",
        title=words.title.filled(number=number, count=candidate.par),
        chapter=words.chapter.filled(),
        language="en",
        prompt=_prompt(puzzle, words),
        position=puzzle.position,
        goal=candidate.goal,
        solution=candidate.solution,
        nudge=" ".join([*_aims(puzzle, steps), *clues]),
        success=words.success.filled(),
        mistakes=mistakes,
    )


def _prompt(puzzle: Puzzle, words: texts.ThemeTexts) -> str:
    goal = puzzle.candidate.goal
    count = goal.turn_up or goal.empty_columns
    stack = [label(card) for cards in goal.stacks for card in read_cards(cards)] or [""]
    return words.prompt.filled(count=count, first=stack[0], last=stack[-1])


def _steps(puzzle: Puzzle) -> list[Step]:
    piles = [
        [PlacedCard(code, column, len(pile) - 1 - row) for row, code in enumerate(pile)]
        for column, pile in enumerate(visible_state(puzzle.position).up)
    ]
    steps = []
    for source, target, count in puzzle.candidate.moves:
        step = Step(source, target, piles[source][:-count], piles[source][-count:], piles[target])
        piles[source], piles[target] = step.left, step.onto + step.moved
        steps.append(step)
    return steps


def _aims(puzzle: Puzzle, steps: list[Step]) -> Iterator[str]:
    """Where the solution meets each part of the goal."""
    goal, face_down = puzzle.candidate.goal, visible_state(puzzle.position).face_down
    bare: set[int] = set()
    for step in steps:
        bare = (bare | (set() if step.left else {step.source})) - {step.target}
    if goal.turn_up:
        columns = {column for column in bare if face_down[column]}
        yield texts.AIM_TO_TURN_UP.filled(columns=sorted(columns))
    if goal.empty_columns and (columns := {column for column in bare if not face_down[column]}):
        yield texts.AIM_TO_EMPTY.filled(columns=sorted(columns))
    if goal.runs or (goal.stacks and not goal.deals):
        pile = steps[-1].onto + steps[-1].moved
        group = pile[-rules.group_length(bytes(card.code for card in pile)) :]
        if len(columns := {card.column for card in group}) > 1:
            yield texts.GATHER.filled(columns=sorted(columns))


def _clues(puzzle: Puzzle, steps: list[Step]) -> Iterator[str]:
    """The parts of the solution that are hardest to think of."""
    up = visible_state(puzzle.position).up
    if borrowed := [step.target for step in steps if not step.onto and up[step.target]]:
        yield texts.BORROW.filled(column=borrowed[0])
    if parts := [s for s in steps if s.left and s.left[-1].code == s.moved[0].code + 1]:
        card, other = parts[0].moved[0], parts[0].left[-1]
        yield texts.PART.filled(card=label(card.code), other=label(other.code))
    if landings := [step for step in steps if step.onto and step.onto[-1].cards_on_it]:
        deepest = max(landings, key=lambda step: step.onto[-1].cards_on_it)
        card, other = deepest.onto[-1], deepest.moved[0]
        yield texts.UNCOVER.filled(
            card=label(card.code), column=card.column, other=label(other.code)
        )


def _beginning(first: Step) -> str:
    return texts.BEGIN.filled(card=label(first.moved[0].code), column=first.source)


def _difference(up: Piles, mistake: ColumnMove, steps: list[Step]) -> str:
    """What the solution first does with either column of the mistake."""
    source, target, _ = mistake
    for step in steps:
        other, column = label(step.moved[0].code), step.moved[0].column
        if step.target == target and step.source != source:
            if not up[target]:
                return texts.TAKES_THE_SPACE.filled(other=other, column=column)
            card = label(up[target][-1])
            return texts.TAKES_THE_CARD.filled(card=card, other=other, column=column)
        if step.source == target:
            return texts.COVERS.filled(card=label(up[target][-1]))
        if step.target == source:
            return texts.LEAVES_TOO_SOON.filled(card=label(up[source][-1]), other=other)
        if step.source == source:
            return texts.GOES_ELSEWHERE.filled(card=other) if step.target != target else ""
    return ""
