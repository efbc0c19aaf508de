"""A net, drawn: symmetric ones as tiles, all others as layers."""

import math
from itertools import chain, pairwise
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from game.noughts.net.network import Net, Thought
from game.noughts.net.patterns import Pattern, find_patterns
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box, Point, between
from game.ui.kit.theme import blend
from game.ui.views.tiles import draw_lamps, draw_tile, weight_colour

# A signal crosses the net between these two shares of the time spent on one square.
_LEAVES, ARRIVES = 0.08, 0.7
_MOST_TILES, MOST_NEURONS, _MOST_WIRES = 36, 28, 60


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
    patterns = find_patterns(net)
    return _Tiles(net, patterns, box) if patterns else _Layers(net, box)


def _pulse(canvas: Canvas, start: Point, end: Point, share: float, colour: theme.Colour) -> None:
    if 0 < share < 1:
        canvas.dot(between(start, end, share), 2.5, colour)


def _travelled(progress: float) -> float:
    return (progress - _LEAVES) / (ARRIVES - _LEAVES)


class _Tiles:
    def __init__(self, net: Net, every: list[Pattern], box: Box) -> None:
        self._box, self._patterns = box, every[:_MOST_TILES]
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
        canvas.still((self, firing), self._box, lambda: self._draw_tiles(canvas, firing))
        for neuron, pattern, fired in zip(self.neurons, self._patterns, firing, strict=True):
            _pulse(canvas, source, neuron.box.at(0, 0.45), travelled, theme.TEXT)
            if any(fired):
                colour = weight_colour(pattern.vote, 1)
                _pulse(canvas, neuron.box.at(1, 0.45), sink, travelled - 1, colour)

    def _draw_tiles(self, canvas: Canvas, firing: list[list[bool]]) -> None:
        source, sink = self._ends
        for neuron, pattern, fired in zip(self.neurons, self._patterns, firing, strict=True):
            strength = abs(pattern.vote) / self._loudest * sum(fired) / len(fired)
            colour = weight_colour(pattern.vote, 0.25 + strength) if any(fired) else theme.RAISED
            canvas.line([source, neuron.box.at(0, 0.45)], theme.RAISED)
            canvas.line([neuron.box.at(1, 0.45), sink], colour)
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
            middle = (box.centre[0], (inside.y + inside.width + box.bottom) / 2)
            draw_lamps(canvas, middle, inside.width / 8, tuple(fired))


class _Layers:
    def __init__(self, net: Net, box: Box) -> None:
        self._net, self._box = net, box
        sizes = [min(size, MOST_NEURONS) for size in net.layers]
        pitch = box.height / max(sizes)
        self._radius = min(5.5, pitch * 0.42)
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
                Box.around(point, 18, pitch),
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
            f"the first {MOST_NEURONS} neurons"
            if max(net.layers) > MOST_NEURONS
            else "the strongest wires"
        )
        self.caption = f"layers {shape}, showing {partly}"

    def draw(self, canvas: Canvas, thought: Thought | None, progress: float) -> None:
        canvas.still(self._net, self._box, lambda: self._draw_at_rest(canvas))
        travelled = _travelled(progress) * len(self._wires) if thought else -1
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
                if lit:
                    canvas.dot(point, self._radius, theme.TEXT)

    def _draw_at_rest(self, canvas: Canvas) -> None:
        for wires, (sources, targets) in zip(self._wires, pairwise(self._points), strict=True):
            for source, target, strength in wires:
                canvas.line(
                    [sources[source], targets[target]],
                    weight_colour(strength, 0.1 + 0.5 * abs(strength)),
                )
        for point in chain.from_iterable(self._points):
            canvas.dot(point, self._radius, theme.QUIET)
            canvas.dot(point, self._radius - 1.4, theme.GROUND)


def _strongest(weights: NDArray[np.float64], count: int) -> list[tuple[int, int, float]]:
    """(from, to, weight as a share of the largest), weakest first so that the strong lie on top."""
    largest = float(np.abs(weights).max()) or 1
    places = (
        divmod(int(i), weights.shape[1]) for i in np.argsort(np.abs(weights), axis=None)[-count:]
    )
    return [(source, target, weights[source, target] / largest) for source, target in places]
