"""One neuron, enlarged, with its numbers."""

import numpy as np
from numpy.typing import NDArray

from game.core.lines import SQUARE_NAMES
from game.core.phrases import format_score
from game.noughts.net.network import INPUTS, Net
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.views.net_view import MOST_NEURONS, Neuron
from game.ui.views.tiles import weight_colour


def draw_close_up(canvas: Canvas, box: Box, net: Net, neuron: Neuron) -> None:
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
        _draw_bars(canvas, picture, neuron.weights[:MOST_NEURONS])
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
