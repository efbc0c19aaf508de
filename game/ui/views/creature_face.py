"""One of the lab's creatures as an opponent's face, with a mouth and the faces' four moods."""

import math
from functools import partial

import numpy as np

from game.lab.ancestry import Looks
from game.ui.kit import Box, Canvas, Pen, arc, theme
from game.ui.views.creatures import Eyes, draw_creature

_LINE = 0.09


def looks_of(look: bytes) -> Looks:
    """(patches, 2)"""
    return np.frombuffer(look, np.uint8).reshape(-1, 2)


def draw_living(
    canvas: Canvas, look: bytes, box: Box, mood: str, phase: float, blinking: bool
) -> None:
    """`phase` is how far it is, from 0 to 1, through its mood's loop."""
    wave, body = math.sin(phase * math.tau), box.inset(box.width * 0.13)
    eyes: Eyes = "happy" if blinking else "open"
    if mood == "thinking":
        eyes = "left" if phase < 0.5 else "right"
    elif mood == "gloating":
        eyes, body = "happy", body.moved(0, -0.05 * box.height * abs(wave))
    elif mood == "sulking":
        eyes, body = "out", body.moved(0, box.height * (0.03 + 0.006 * wave))
    draw_creature(canvas, looks_of(look), body, eyes)
    mouth = Box.around(body.at(0.5, 0.58), body.width / 2)
    canvas.art(("mouth", mood), mouth, partial(_paint_mouth, mood))


def _paint_mouth(mood: str, pen: Pen) -> None:
    if mood == "thinking":
        for x in (-0.34, 0, 0.34):
            pen.dot((x, 0), _LINE * 1.2, theme.GROUND)
    elif mood == "gloating":
        pen.fill(arc((0, -0.25), 0.62, 0.62, 0.25, 0.75), theme.GROUND)
    elif mood == "sulking":
        pen.stroke(arc((0, 0.35), 0.5, 0.4, -0.19, 0.19), 2 * _LINE, theme.GROUND)
    else:
        pen.stroke(arc((0, -0.3), 0.55, 0.4, 0.32, 0.68), 2 * _LINE, theme.GROUND)
