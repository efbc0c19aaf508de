"""Noughts, crosses, small symbols and the game's icon."""

import math
from functools import partial

import pygame

from game.core.lines import Mark
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box, Point, between
from game.ui.kit.pen import Pen, arc, render, rounded
from game.ui.kit.theme import Colour, clamp

_STROKE_FRAMES = 12


def draw_mark(
    canvas: Canvas, mark: Mark, box: Box, drawn: float = 1, opacity: float = 1, glow: bool = True
) -> None:
    """A mark that is `drawn` of the way through its strokes. Its glow fills the box."""
    drawn = math.ceil(clamp(drawn) * _STROKE_FRAMES) / _STROKE_FRAMES
    if drawn:
        paint = partial(
            _paint_mark, mark=mark, drawn=drawn, width=0.125 if box.width > 70 else 0.16
        )
        canvas.art((mark, drawn), box, paint, glow=0.9 * glow, opacity=opacity)


def _paint_mark(pen: Pen, mark: Mark, drawn: float, width: float, size: float = 1) -> None:
    colour, reach = theme.MARK_COLOURS[mark], 0.47 * size
    if mark == "O":
        pen.stroke(arc((0, 0), reach * 1.1, reach * 1.1, 0, -drawn), width, colour)
        return
    for number, x in enumerate((reach, -reach)):
        if share := clamp(2 * drawn - number):
            pen.stroke([(-x, -reach), between((-x, -reach), (x, reach), share)], width, colour)


_STAR = [
    (reach * math.sin(step * math.tau / 10), 0.06 - reach * math.cos(step * math.tau / 10))
    for step, reach in enumerate([0.8, 0.8 * 0.45] * 5)
]
_SPEAKER = [(-0.7, -0.25), (-0.4, -0.25), (0, -0.6), (0, 0.6), (-0.4, 0.25), (-0.7, 0.25)]
# Each symbol is a list of filled shapes and a list of strokes.
_SYMBOLS: dict[str, tuple[list[list[Point]], list[list[Point]]]] = {
    "star": ([_STAR], [[*_STAR, _STAR[0]]]),
    "no star": ([], [[*_STAR, _STAR[0]]]),
    "sound": ([_SPEAKER], [arc((0, 0), r, r, 0.14, 0.36) for r in (0.38, 0.72)]),
    "muted": ([_SPEAKER], [[(0.3, -0.25), (0.8, 0.25)], [(0.3, 0.25), (0.8, -0.25)]]),
    "left": ([], [[(0.2, -0.45), (-0.25, 0), (0.2, 0.45)]]),
    "right": ([], [[(-0.2, -0.45), (0.25, 0), (-0.2, 0.45)]]),
    "up": ([], [[(-0.45, 0.2), (0, -0.25), (0.45, 0.2)]]),
    "down": ([], [[(-0.45, -0.2), (0, 0.25), (0.45, -0.2)]]),
    "tick": ([], [[(-0.6, 0.05), (-0.2, 0.45), (0.6, -0.45)]]),
    "dash": ([], [[(-0.4, 0), (0.4, 0)]]),
    "alert": ([], [[(0, -0.6), (0, 0.15)], [(0, 0.52), (0, 0.58)]]),
    "disc": ([arc((0, 0), 0.8, 0.8, 0, 1)], []),
    "square": ([[(-0.72, -0.72), (0.72, -0.72), (0.72, 0.72), (-0.72, 0.72)]], []),
    "triangle": ([[(0, -0.9), (0.95, 0.75), (-0.95, 0.75)]], []),
    "diamond": ([[(0, -1), (1, 0), (0, 1), (-1, 0)]], []),
}


def draw_symbol(canvas: Canvas, name: str, box: Box, colour: Colour) -> None:
    def paint(pen: Pen) -> None:
        shapes, strokes = _SYMBOLS[name]
        for shape in shapes:
            pen.fill(shape, colour)
        for stroke in strokes:
            pen.stroke(stroke, 0.12 if "star" in name else 0.2, colour)

    canvas.art((name, colour), Box.around(box.centre, min(box.width, box.height)), paint)


def draw_stars(canvas: Canvas, row: Box, earned: int, possible: int) -> None:
    """A row of stars from the left of the box, each as wide as the box is high."""
    for number in range(possible):
        name, colour = ("star", theme.ACCENT) if number < earned else ("no star", theme.QUIET)
        draw_symbol(canvas, name, row.column(number * row.height, row.height), colour)


def icon(pixels: int) -> pygame.Surface:
    """A cross and a nought, wired to two neurons."""

    def paint(pen: Pen) -> None:
        pen.fill(rounded((0, 0), 0.98, 0.98, 0.4), theme.EDGE)
        pen.fill(rounded((0, 0), 0.92, 0.92, 0.35), theme.GROUND)
        pen.stroke([(0.42, -0.42), (-0.42, 0.42)], 0.06, theme.FAINT)
        for centre in ((0.42, -0.42), (-0.42, 0.42)):
            pen.dot(centre, 0.15, theme.ACCENT)
        for mark, shift in zip(theme.MARK_COLOURS, (-0.38, 0.38), strict=True):
            pen.shift = (shift, shift)
            _paint_mark(pen, mark, 1, 0.15, size=0.55)

    return render(paint, pixels)
