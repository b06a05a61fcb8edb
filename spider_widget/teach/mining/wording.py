"""Chooses the sentences of a proved puzzle, and the values that fill them in."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from spider_widget.engine.positions.position import visible_state
from spider_widget.engine.positions.position_text import read_cards
from spider_widget.engine.rules import rules
from spider_widget.engine.rules.cards import label
from spider_widget.engine.rules.moves import DEAL, Move
from spider_widget.engine.rules.rules import ColumnMove, Piles
from spider_widget.teach.course.goals import conditions
from spider_widget.teach.course.puzzle_texts import PuzzleMessage

from .proof import Puzzle

MAX_CLUES = 2

Sentence: TypeAlias = dict[str, str | int | list[int]]
"""The name of a message, and its values."""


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


def table(puzzle: Puzzle, number: int, verdict: PuzzleMessage) -> dict[str, Any]:
    """As in `puzzle_file`. `number` is its place in its theme, and `verdict` is on its lures."""
    steps, candidate = _steps(puzzle), puzzle.candidate
    clues = list(_clues(puzzle, steps))[:MAX_CLUES] or [_beginning(steps[0])]
    up, mistakes = visible_state(puzzle.position).up, {}
    for move in filter(None, candidate.lures):
        difference = _difference(up, move, steps)
        mistakes[str(Move(*move))] = [_sentence(verdict), *([difference] if difference else [])]
    if candidate.goal.deals and all(up):
        lured = [_sentence(verdict)] if None in candidate.lures else []
        mistakes[str(DEAL)] = [*lured, _sentence(PuzzleMessage.DEALS_TOO_SOON)]
    return {
        "position": puzzle.position.to_text(),
        "goal": conditions(candidate.goal),
        "solution": " ".join(map(str, candidate.solution)),
        "chapter": [_sentence(_of_theme(puzzle, "CHAPTER"))],
        "title": [_sentence(_of_theme(puzzle, "TITLE"), number=number, count=candidate.par)],
        "prompt": [_prompt(puzzle)],
        "nudge": [*_aims(puzzle, steps), *clues],
        "success": [_sentence(_of_theme(puzzle, "SUCCESS"))],
        "mistakes": mistakes,
    }


def _sentence(message: PuzzleMessage, **values: str | int | list[int]) -> Sentence:
    return {"message": message.name, **values}


def _of_theme(puzzle: Puzzle, part: str) -> PuzzleMessage:
    return PuzzleMessage[f"{puzzle.candidate.theme.upper()}_{part}"]


def _prompt(puzzle: Puzzle) -> Sentence:
    goal, message = puzzle.candidate.goal, _of_theme(puzzle, "PROMPT")
    if message is PuzzleMessage.BUILD_PROMPT:
        stack = read_cards(goal.stacks[0])
        return _sentence(message, first=label(stack[0]), last=label(stack[-1]))
    if message.value.many:
        return _sentence(message, count=goal.turn_up or goal.empty_columns)
    return _sentence(message)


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


def _aims(puzzle: Puzzle, steps: list[Step]) -> Iterator[Sentence]:
    """Where the solution meets each part of the goal."""
    goal, face_down = puzzle.candidate.goal, visible_state(puzzle.position).face_down
    bare: set[int] = set()
    for step in steps:
        bare = (bare | (set() if step.left else {step.source})) - {step.target}
    if goal.turn_up:
        columns = {column for column in bare if face_down[column]}
        yield _sentence(PuzzleMessage.AIM_TO_TURN_UP, columns=sorted(columns))
    if goal.empty_columns and (columns := {column for column in bare if not face_down[column]}):
        yield _sentence(PuzzleMessage.AIM_TO_EMPTY, columns=sorted(columns))
    if goal.runs or (goal.stacks and not goal.deals):
        pile = steps[-1].onto + steps[-1].moved
        group = pile[-rules.group_length(bytes(card.code for card in pile)) :]
        if len(columns := {card.column for card in group}) > 1:
            yield _sentence(PuzzleMessage.GATHER, columns=sorted(columns))


def _clues(puzzle: Puzzle, steps: list[Step]) -> Iterator[Sentence]:
    """The parts of the solution that are hardest to think of."""
    up = visible_state(puzzle.position).up
    if borrowed := [step.target for step in steps if not step.onto and up[step.target]]:
        yield _sentence(PuzzleMessage.BORROW, column=borrowed[0])
    if parts := [s for s in steps if s.left and s.left[-1].code == s.moved[0].code + 1]:
        card, other = parts[0].moved[0], parts[0].left[-1]
        yield _sentence(PuzzleMessage.PART, card=label(card.code), other=label(other.code))
    if landings := [step for step in steps if step.onto and step.onto[-1].cards_on_it]:
        deepest = max(landings, key=lambda step: step.onto[-1].cards_on_it)
        card, other = deepest.onto[-1], deepest.moved[0]
        yield _sentence(
            PuzzleMessage.UNCOVER,
            card=label(card.code),
            column=card.column,
            other=label(other.code),
        )


def _beginning(first: Step) -> Sentence:
    return _sentence(PuzzleMessage.BEGIN, card=label(first.moved[0].code), column=first.source)


def _difference(up: Piles, mistake: ColumnMove, steps: list[Step]) -> Sentence | None:
    """What the solution first does with either column of the mistake."""
    source, target, _ = mistake
    for step in steps:
        other, column = label(step.moved[0].code), step.moved[0].column
        if step.target == target and step.source != source:
            if not up[target]:
                return _sentence(PuzzleMessage.TAKES_THE_SPACE, other=other, column=column)
            card = label(up[target][-1])
            return _sentence(PuzzleMessage.TAKES_THE_CARD, card=card, other=other, column=column)
        if step.source == target:
            return _sentence(PuzzleMessage.COVERS, card=label(up[target][-1]))
        if step.target == source:
            return _sentence(PuzzleMessage.LEAVES_TOO_SOON, card=label(up[source][-1]), other=other)
        if step.source == source:
            if step.target == target:
                return None
            return _sentence(PuzzleMessage.GOES_ELSEWHERE, card=other)
    return None
