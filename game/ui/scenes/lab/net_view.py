"""A net, drawn: symmetric ones as tiles, all others as layers."""

import math
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from game.coach.phrases import format_score
from game.net.network import INPUTS, Net, Thought
from game.net.patterns import find_patterns
from game.rules import SQUARE_NAMES
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.geometry import Box, Point, between
from game.ui.pen import Pen
from game.ui.theme import blend, clamp

# A signal crosses the net between these two shares of the time spent on one square.
_LEAVES, ARRIVES = 0.08, 0.7
_MOST_TILES, _MOST_NEURONS, _MOST_WIRES = 36, 28, 110


class Neuron(NamedTuple):
    """One neuron, or one tile's copies of it."""

    box: Box
    layer: int
    places: range
    weights: NDArray[np.float64]  # What it receives.


class NetView(Protocol):
    neurons: list[Neuron]
    caption: str

    def draw(self, canvas: Canvas, thought: Thought | None, progress: float) -> None: ...


def view_of(net: Net, box: Box) -> NetView:
    return _Tiles(net, box) if find_patterns(net) else _Layers(net, box)


def weight_colour(
    weight: float, strength: float, ground: theme.Colour = theme.PANEL
) -> theme.Colour:
    return blend(ground, theme.POSITIVE if weight > 0 else theme.NEGATIVE, clamp(strength))


def draw_tile(canvas: Canvas, box: Box, weights: NDArray[np.floating]) -> None:
    """18 weights on a board. Upper left: the mover's mark there; lower right: the other's.

    A positive weight is solid and a negative one hollow, so the sign is not colour alone.
    """
    largest = float(np.abs(weights).max()) or 1
    levels = tuple(np.rint(weights / largest * 8).astype(int).tolist())

    def paint(pen: Pen) -> None:
        for index, level in enumerate(levels):
            (row, column), side = divmod(index // 2, 3), 1 if index % 2 else -1
            x, y = (column - 1) * 0.675 + side * 0.012, (row - 1) * 0.675 + side * 0.012
            corners = [(x + side * 0.3, y + side * 0.3), (x + 0.3, y - 0.3), (x - 0.3, y + 0.3)]
            pen.fill(
                corners,
                weight_colour(level, 0.12 + abs(level) / 8, theme.RAISED)
                if level
                else theme.RAISED,
            )
            if level < 0:
                middle = (x + side * 0.124, y + side * 0.124)
                pen.fill([between(middle, corner, 0.42) for corner in corners], theme.GROUND)

    canvas.art(("tile", levels), box, paint)


def _pulse(canvas: Canvas, start: Point, end: Point, share: float, colour: theme.Colour) -> None:
    if 0 < share < 1:
        canvas.dot(between(start, end, share), 2.5, colour)


def _travelled(progress: float) -> float:
    return (progress - _LEAVES) / (ARRIVES - _LEAVES)


class _Tiles:
    def __init__(self, net: Net, box: Box) -> None:
        every = find_patterns(net) or []
        self._patterns = every[:_MOST_TILES]
        columns = math.ceil(math.sqrt(len(self._patterns)))
        rows = math.ceil(len(self._patterns) / columns)
        pitch = min((box.width - 90) / columns / 0.92, box.height / rows, 104)
        cells = Box.around(box.centre, pitch * 0.92 * columns, pitch * rows).grid(columns, rows)
        self._ends = (box.at(0, 0.5), box.at(1, 0.5))
        self._loudest = max(abs(pattern.vote) for pattern in self._patterns) or 1
        self.neurons = [
            Neuron(
                Box.around(cell.centre, pitch * 0.8, pitch * 0.93),
                1,
                pattern.copies,
                pattern.weights,
            )
            for cell, pattern in zip(cells, self._patterns, strict=False)
        ]
        self.caption = f"{net.hidden} neurons: {len(every)} patterns, each turned and mirrored"
        if len(every) > _MOST_TILES:
            self.caption = f"the first {_MOST_TILES} of its {len(every)} tiles"

    def draw(self, canvas: Canvas, thought: Thought | None, progress: float) -> None:
        source, sink = self._ends
        travelled = _travelled(progress) * 2 if thought else 0
        firing = [
            thought.fired[1][neuron.places].tolist()
            if thought and travelled >= 1
            else [False] * len(neuron.places)
            for neuron in self.neurons
        ]
        for neuron, pattern, fired in zip(self.neurons, self._patterns, firing, strict=True):
            inlet, outlet = neuron.box.at(0, 0.45), neuron.box.at(1, 0.45)
            strength = abs(pattern.vote) / self._loudest * sum(fired) / len(fired)
            canvas.line([source, inlet], theme.RAISED)
            canvas.line(
                [outlet, sink],
                weight_colour(pattern.vote, 0.25 + strength) if any(fired) else theme.RAISED,
            )
            _pulse(canvas, source, inlet, travelled, theme.TEXT)
            if any(fired):
                _pulse(canvas, outlet, sink, travelled - 1, weight_colour(pattern.vote, 1))
        for neuron, fired in zip(self.neurons, firing, strict=True):
            box = neuron.box
            canvas.panel(
                box,
                theme.GROUND,
                blend(theme.EDGE, theme.TEXT, 0.8 * sum(fired) / len(fired)),
                radius=6,
            )
            inside = box.inset(box.width * 0.07)
            draw_tile(canvas, inside.band(0, inside.width), neuron.weights)
            gap = inside.width / 8
            for number, lit in enumerate(fired):
                x = box.centre[0] + (number - (len(fired) - 1) / 2) * gap
                dot = Box.around(
                    (x, (inside.y + inside.width + box.bottom) / 2), gap * (0.8 if lit else 0.55)
                )
                canvas.bar(dot, theme.TEXT if lit else theme.EDGE)


class _Layers:
    def __init__(self, net: Net, box: Box) -> None:
        self._net, self._box = net, box
        sizes = [min(size, _MOST_NEURONS) for size in net.layers]
        self._pitch = box.height / max(sizes)
        self._points = [
            [
                (
                    box.inset(14).at(layer / (len(sizes) - 1), 0)[0],
                    box.centre[1] + (i - (size - 1) / 2) * min(box.height / size, 26),
                )
                for i in range(size)
            ]
            for layer, size in enumerate(sizes)
        ]
        self.neurons = [
            Neuron(
                Box.around(point, 18, self._pitch),
                layer,
                range(i, i + 1),
                net.weights[layer - 1][:, i],
            )
            for layer in range(1, len(sizes))
            for i, point in enumerate(self._points[layer])
        ]
        self._wires = [
            _strongest(weights[:rows, :columns], 3 * _MOST_WIRES // max(3, len(net.weights)))
            for weights, (rows, columns) in zip(net.weights, pairwise(sizes), strict=True)
        ]
        shape = "-".join(map(str, net.layers)) if len(sizes) < 7 else f"{len(sizes)}"
        partly = (
            f"the first {_MOST_NEURONS} neurons"
            if max(net.layers) > _MOST_NEURONS
            else "the strongest wires"
        )
        self.caption = f"layers {shape}, showing {partly}"

    def draw(self, canvas: Canvas, thought: Thought | None, progress: float) -> None:
        canvas.still(self._net, self._box, lambda: self._draw_wires(canvas))
        travelled = _travelled(progress) * len(self._wires) if thought else -1
        radius = min(5.5, self._pitch * 0.42)
        for layer, points in enumerate(self._points):
            fired = (
                thought.fired[layer] if thought and travelled >= layer < len(self._wires) else None
            )
            if fired is not None and travelled < layer + 1:
                for source, target, strength in self._wires[layer]:
                    if fired[source]:
                        _pulse(
                            canvas,
                            points[source],
                            self._points[layer + 1][target],
                            travelled - layer,
                            weight_colour(strength, 1),
                        )
            for index, point in enumerate(points):
                lit = travelled >= layer and (fired is None or fired[index])
                canvas.panel(
                    Box.around(point, 2 * radius),
                    theme.TEXT if lit else theme.GROUND,
                    theme.QUIET,
                    radius,
                )

    def _draw_wires(self, canvas: Canvas) -> None:
        for wires, (sources, targets) in zip(self._wires, pairwise(self._points), strict=True):
            for source, target, strength in wires:
                canvas.line(
                    [sources[source], targets[target]],
                    weight_colour(strength, 0.1 + 0.5 * abs(strength)),
                )


def _strongest(weights: NDArray[np.float64], count: int) -> list[tuple[int, int, float]]:
    """(from, to, weight as a share of the largest), weakest first so that the strong lie on top."""
    largest = float(np.abs(weights).max()) or 1
    places = (
        divmod(int(i), weights.shape[1]) for i in np.argsort(np.abs(weights), axis=None)[-count:]
    )
    return [(source, target, weights[source, target] / largest) for source, target in places]


def draw_close_up(canvas: Canvas, box: Box, net: Net, neuron: Neuron) -> None:
    """One neuron, enlarged, with its numbers."""
    canvas.panel(box, theme.GROUND, theme.QUIET)
    picture = Box(box.x + 14, box.y + 14, box.height - 28, box.height - 28)
    words = Box(picture.right + 14, picture.y, box.right - picture.right - 26, picture.height)
    is_output = neuron.layer == len(net.weights)
    if neuron.layer == 1 and len(neuron.weights) == INPUTS:
        _draw_numbered_tile(canvas, picture, neuron.weights)
        square, theirs = divmod(int(np.abs(neuron.weights).argmax()), 2)
        text = (
            "In each square, the upper number counts if the net has a mark there, and the lower "
            f"if its opponent has. It cares most about {'an opposing' if theirs else 'its own'} "
            f"mark at {SQUARE_NAMES[square]}."
        )
    else:
        _draw_bars(canvas, picture, neuron.weights[:_MOST_NEURONS])
        text = (
            "Each bar counts if that neuron of the layer before fires: right adds, left subtracts."
        )
    if is_output:
        text += "\nThe total is the move's score."
    else:
        first = neuron.places[0]
        text += (
            f"\nIt fires if the total reaches {format_score(net.thresholds[neuron.layer][first])}"
        )
        if neuron.layer == len(net.weights) - 1:
            vote = net.weights[-1][first, 0]
            verb = "lowers" if vote < 0 else "raises"
            text += f", and then {verb} the move's score by {format_score(abs(vote))}"
        text += "."
    canvas.paragraph(text, words, middle=True)


def _draw_numbered_tile(canvas: Canvas, box: Box, weights: NDArray[np.float64]) -> None:
    largest = float(np.abs(weights).max()) or 1
    for square, cell in enumerate(box.grid(3, 3, gap=8)):
        canvas.panel(cell, None, theme.QUIET, radius=8)
        halves = cell.inset(4).grid(1, 2)
        for weight, half in zip(weights[2 * square :][:2], halves, strict=True):
            strength = abs(weight) / largest
            canvas.panel(half, weight_colour(weight, strength, theme.RAISED), None, radius=2)
            canvas.text(
                format_score(weight),
                half,
                theme.LABEL,
                theme.GROUND if strength > 0.55 else theme.TEXT,
                "centre",
            )


def _draw_bars(canvas: Canvas, box: Box, weights: NDArray[np.float64]) -> None:
    largest = float(np.abs(weights).max()) or 1
    for weight, row in zip(weights, box.grid(1, len(weights), gap=2), strict=True):
        length = abs(weight) / largest * box.width / 2
        canvas.panel(
            row.strip(box.width / 2 - length * (weight < 0), length),
            weight_colour(weight, 1),
            None,
            radius=2,
        )
    canvas.bar(Box.around(box.centre, 1, box.height), theme.QUIET)
