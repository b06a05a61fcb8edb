"""Draws a game's chances as a still SVG picture."""

from collections.abc import Iterable, Iterator
from html import escape

from spider_widget.i18n.text import tr

from .decisions import Verdict
from .explanations import Explanation
from .story import Story

_WIDTH, _HEIGHT = 700, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 684, 34, 208
_MOST_LABELS = 10
_MARKS: dict[Verdict, tuple[str, str]] = {
    "inaccuracy": ("?!", "#ffe27a"),
    "mistake": ("?", "#ffb14e"),
    "blunder": ("??", "#ff8f85"),
}


def draw(story: Story, explanations: Iterable[Explanation]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" font-family="sans-serif" font-size="12" '
        f'fill="#e4f2e9" text-anchor="middle"><rect width="{_WIDTH}" height="{_HEIGHT}" rx="9" '
        f'fill="#14512f"/>{"".join([*_axes(story), *_curve(story, explanations)])}</svg>'
    )


def _x(story: Story, number: float) -> str:
    return f"{_LEFT + (_RIGHT - _LEFT) * number / max(1, len(story.judgements)):.1f}"


def _y(chance: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * chance, 1)


def _axes(story: Story) -> Iterator[str]:
    for chance in (0, 0.5, 1):
        yield f'<path d="M{_LEFT} {_y(chance)}H{_RIGHT}" stroke="#5a9577"/>'
        yield f'<text x="{_LEFT - 6}" y="{_y(chance) + 4}" text-anchor="end">{chance:.0%}</text>'
    moves = [*(each.decision.position for each in story.judgements), story.length]
    for number in range(0, len(moves), 1 + len(moves) // _MOST_LABELS):
        yield f'<text x="{_x(story, number)}" y="{_BOTTOM + 16}">{moves[number]}</text>'
    caption = tr(
        "Each decision, by the moves before it. A straight drop is play; a slope is the cards."
    )
    yield f'<text x="{_WIDTH // 2}" y="{_HEIGHT - 8}">{escape(caption)}</text>'


def _curve(story: Story, explanations: Iterable[Explanation]) -> Iterator[str]:
    """A drop lies at its key move, part of the way to the next decision."""
    whys = {why.judged: why for why in explanations}
    corners, drops = [], []
    for n, each in enumerate(story.judgements):
        why = whys.get(each)
        x = _x(story, n + (why.fall.sound / len(each.decision.moves) if why else 0))
        top, bottom = _y(each.chance), _y(each.chance - each.loss)
        corners += [f"{_x(story, n)},{top}", f"{x},{top}", f"{x},{bottom}"]
        drops += [(why, x, top, bottom)] if why else []
    line = " ".join([*corners, f"{_x(story, len(story.judgements))},{_y(story.end_chance)}"])
    floor = f"{_x(story, len(story.judgements))},{_BOTTOM} {_LEFT},{_BOTTOM}"
    yield f'<polygon points="{line} {floor}" fill-opacity="0.15"/>'
    yield f'<polyline points="{line}" fill="none" stroke="#e4f2e9" stroke-width="2"/>'
    for why, x, top, bottom in drops:
        sign, color = _MARKS[why.judged.verdict]
        yield f'<path d="M{x} {top}V{bottom}" stroke="{color}" stroke-width="5"/>'
        name = f"{why.position + 1}{sign}"
        yield f'<text x="{x}" y="{top - 8}" fill="{color}" font-weight="bold">{name}</text>'
