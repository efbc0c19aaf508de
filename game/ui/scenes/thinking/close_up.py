"""One neuron up close: each input times its weight, their total, and its threshold to scale."""

import math
from collections.abc import Sequence

from game.core.lines import Mark, other
from game.core.phrases import format_score
from game.noughts.thinking.neurons import NeuronStep, NeuronWalk
from game.ui.kit import Box, Canvas, blend, draw_mark, theme
from game.ui.scenes.thinking.tab import BODY
from game.ui.views.net import draw_number, sign_colour

_AREA = BODY.column(228, BODY.width - 228)
_HEADING, _LABELS, _WEIGHTS = _AREA.row(0, 36), _AREA.row(40, 30), _AREA.row(74, 246)
_SUM, _FOOT = _AREA.row(332, 52), _AREA.row(396, 160)
SCALE, _LAMP = _FOOT.column(0, _FOOT.width - 210).inset(30, 0), _FOOT.column(-160, 160)
_CHIPS = (7, 4)  # Across and down, for the weights of a later layer.
_MOST_TERMS = 12
_MOST_TICKS = 8


def draw_close_up(canvas: Canvas, walk: NeuronWalk, step: NeuronStep, share: float) -> None:
    heading = f"INSIDE {walk.name(step).upper()}: EACH INPUT × ITS WEIGHT"
    canvas.text(heading, _HEADING, theme.HEADING, theme.ACCENT, "centre")
    terms = (_draw_grids if step.layer == 1 else _draw_chips)(canvas, walk, step)
    words = "total = ?"
    if step.stage != "weigh":
        working = _written_sum(terms) if len(terms) <= _MOST_TERMS else "all the lit weights"
        words = f"{working or 'nothing'} {walk.equals} {format_score(walk.total(step))}"
    canvas.text(words, _SUM, theme.HEADLINE, align="centre")
    if step.stage == "compare":
        _draw_scale(canvas, walk, step, share)
        _draw_lamp(canvas, walk, step, share)


def _written_sum(terms: Sequence[float]) -> str:
    """
    >>> _written_sum([-1, 2, 0, -0.5])
    '−64 + 128 + 0 − 32'
    """
    rest = (f"{'−' if term < 0 else '+'} {format_score(abs(term))}" for term in terms[1:])
    return " ".join([*map(format_score, terms[:1]), *rest])


def _draw_grids(canvas: Canvas, walk: NeuronWalk, step: NeuronStep) -> list[float]:
    """Two boards, for the net's marks and the others. It returns the lit weights, in order."""
    turn, terms = walk.position.turn, []
    weights, inputs = walk.weights(1, step.neuron), walk.inputs(step)
    cells = walk.position.play(step.square).cells
    parts = zip((turn, other(turn)), _LABELS.grid(2, gap=40), _WEIGHTS.grid(2, gap=40), strict=True)
    for side, (mark, label, half) in enumerate(parts):
        colour = theme.MARK_COLOURS[mark]
        canvas.text(f"1 where there is an {mark}", label, theme.NOTE, colour, "centre")
        for square, box in enumerate(half.grid(3, 3, gap=6)):
            weight, on = weights[2 * square + side], inputs[2 * square + side]
            _draw_product(canvas, box, weight, on, mark if cells[square] == mark else None, 14)
            terms += [weight] if on else []
    return terms


def _draw_chips(canvas: Canvas, walk: NeuronWalk, step: NeuronStep) -> list[float]:
    """A later neuron's weights. If there are too many, the last row sums up the rest."""
    weights, inputs = walk.weights(step.layer, step.neuron), walk.inputs(step)
    words = f"1 where that neuron of layer {step.layer - 1} fired"
    canvas.text(words, _LABELS, theme.NOTE, theme.GOOD, "centre")
    boxes = _WEIGHTS.grid(*_CHIPS, gap=6)
    shown = len(weights) if len(weights) <= len(boxes) else len(boxes) - _CHIPS[0]
    for weight, on, box in zip(weights[:shown], inputs, boxes, strict=False):
        _draw_product(canvas, box, weight, on)
    if shown < len(weights):
        rest = format_score(weights[shown:][inputs[shown:]].sum())
        words = f"of its other {len(weights) - shown:,} weights, the lit ones make {rest}"
        canvas.text(words, boxes[shown]._replace(width=_WEIGHTS.width), theme.NOTE, align="centre")
    return list(weights[inputs])


def _draw_product(
    canvas: Canvas, box: Box, weight: float, on: bool, mark: Mark | None = None, lower: float = 0
) -> None:
    """One that counts is bright, with a rim. `lower` leaves room above it for a mark."""
    if on:
        fill = blend(theme.GROUND, sign_colour(weight), 0.2)
        canvas.panel(box, fill, theme.TEXT, radius=8, line=2)
    else:
        canvas.panel(box, theme.GROUND, radius=8)
    if mark:
        draw_mark(canvas, mark, Box.around(box.at(0.5, 0.29), 40), glow=False)
    words, ink = f"{on:d} × {format_score(weight)}", theme.TEXT if on else theme.QUIET
    draw_number(canvas, words, box.inset(3, 0).moved(0, lower), ink)


def ticks(walk: NeuronWalk, step: NeuronStep) -> list[float]:
    """Round numbers that span 0, the neuron's threshold, and its total for every square."""
    totals = (walk.total(step._replace(square=square)) for square in walk.scores)
    numbers = (0, walk.threshold(step), *totals)
    low, high = min(numbers), max(numbers)
    least = max(64 * (high - low) / (_MOST_TICKS - 2), 1 if walk.exact else 1e-200)  # As written.
    power = 10.0 ** math.floor(math.log10(least))
    gap = next(power * each for each in (1, 2, 5, 10) if power * each >= least) / 64
    return [gap * each for each in range(math.ceil(low / gap) - 1, math.floor(high / gap) + 2)]


def _draw_scale(canvas: Canvas, walk: NeuronWalk, step: NeuronStep, share: float) -> None:
    """A number line, with a bar from 0 to the total. It is green from the threshold up."""
    marks, track = ticks(walk, step), SCALE.row(44, 48)

    def across(number: float) -> float:
        return track.x + track.width * (number - marks[0]) / (marks[-1] - marks[0])

    def label(words: str, number: float, top: float, colour: theme.Colour) -> None:
        half = canvas.text_width(words, theme.HEADING) / 2 + 2
        middle = theme.clamp(across(number), SCALE.x - 30 + half, SCALE.right + 30 - half)
        box = Box(middle - half, SCALE.y + top, 2 * half, 32)
        canvas.text(words, box, theme.HEADING, colour, "centre")

    total, threshold = walk.total(step), walk.threshold(step)
    firing = Box(across(threshold), track.y, track.right - across(threshold), track.height)
    canvas.panel(track, theme.GROUND, radius=0)
    canvas.panel(firing, blend(theme.GROUND, theme.GOOD, 0.25), None, radius=0)
    for mark in marks:
        canvas.line([(across(mark), track.y), (across(mark), track.bottom + 4)], theme.FAINT)
        box = Box.around((across(mark), track.bottom + 18), 84, 24)
        canvas.text(format_score(mark), box, theme.BODY, theme.QUIET, "centre")
    left, right = sorted((across(0), across(total * share)))
    canvas.panel(Box(left, track.y + 20, right - left, 8), theme.QUIET, None, radius=0)
    canvas.dot((across(total * share), track.centre[1]), 16, theme.TEXT)
    canvas.bar(Box.around((firing.x, track.centre[1] - 4), 4, track.height + 8), theme.GOOD)
    label(f"threshold {format_score(threshold)}", threshold, 2, theme.GOOD)
    label(f"total {format_score(total)}", total, 124, theme.TEXT)


def _draw_lamp(canvas: Canvas, walk: NeuronWalk, step: NeuronStep, share: float) -> None:
    """The neuron as it looks in the whole net."""
    fires, vote = walk.fires(step), walk.vote(step)
    lit = theme.GOOD if vote is None else sign_colour(vote)
    is_lit = fires and share > 0.9
    look = (lit, None) if is_lit else (theme.GROUND, theme.FAINT)
    canvas.dot(_LAMP.centre, 76, *look)
    words = "FIRES" if fires else "OFF"
    words += "" if vote is None else f"\nvote {format_score(vote, signed=True)}"
    ink = theme.GROUND if is_lit else theme.QUIET
    canvas.paragraph(words, _LAMP, theme.HEADING, ink, "centre", middle=True)
