"""The opponents' faces. Each has its own head, eyes and mouth; all share four moods."""

import colorsys
import math
from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import Literal, NamedTuple

from game.play.nemesis import CREATURE_FACE
from game.play.players import BOT_FACE
from game.ui.kit import Box, Canvas, Colour, Pen, Point, arc, rounded, theme
from game.ui.views.monster.body import draw_monster, glow_of, to_scale
from game.ui.views.monster.growth import form_of

Mood = Literal["calm", "thinking", "gloating", "sulking"]

_LINE = 0.045
_SMALL = 80  # A face no wider than this has bolder lines, and fills its box.
_FRAMES = 16  # In each second-long loop of a mood.
_BLINK_SECONDS = 0.14
_HEAD: Point = (0, 0.14)
_EYE_X, _EYE_Y, _MOUTH_Y = 0.26, 0.03, 0.37


class Pose(NamedTuple):
    mood: Mood = "calm"
    frame: int = 0
    blinking: bool = False


class Character(NamedTuple):
    colour: Colour
    head: list[Point]
    wires: list[list[Point]]  # Antennae, ears, cracks and crowns.
    studs: list[Point]
    eyes: tuple[str, str]
    mouth: list[Point]


def _curve(width: float, depth: float) -> list[Point]:
    """A smile, or with a negative depth a frown."""
    return [(width * i / 6, depth * (0.5 - (i / 6) ** 2)) for i in range(-6, 7)]


def _both_sides(points: list[Point]) -> list[list[Point]]:
    return [points, [(-x, y) for x, y in points]]


_OCTAGON = [(-0.3, -0.36), (0.3, -0.36), (0.64, -0.08), (0.64, 0.36)]
_OCTAGON += [(-x, 0.28 - y) for x, y in _OCTAGON]
_SQUARE_EYE = [(-0.06, -0.06), (0.06, -0.06), (0.06, 0.06), (-0.06, 0.06), (-0.06, -0.06)]
_CROWN = [(-0.3, -0.36), (-0.38, -0.68), (-0.17, -0.54), (0, -0.76)]

CHARACTERS = {
    "easy": Character(
        theme.GOOD,
        arc(_HEAD, 0.6, 0.52),
        [[(0, -0.38), (-0.08, -0.46), (0.09, -0.52), (-0.06, -0.6), (0.08, -0.68)]],
        [(0.1, -0.72)],
        ("small ring", "ring"),
        _curve(0.24, 0.13),
    ),
    "sabotaged": Character(
        theme.ACCENT,
        rounded(_HEAD, 0.6, 0.49, 0.18),
        [
            [(-0.1, -0.35), (-0.1, -0.58), (-0.34, -0.66)],
            [(0.3, -0.35), (0.22, -0.27), (0.33, -0.23), (0.28, -0.17)],
            [(0.6, 0.2), (0.72, 0.24), (0.68, 0.36), (0.77, 0.44)],
        ],
        [(-0.37, -0.67)],
        ("dot", "cross"),
        [(-0.24 + 0.12 * i, 0.04 * (-1) ** i) for i in range(5)],
    ),
    "medium": Character(
        theme.CROSS,
        rounded(_HEAD, 0.58, 0.49, 0.26),
        [[(0, -0.35), (0, -0.62)], *_both_sides([(0.69, 0), (0.69, 0.28)])],
        [(0, -0.66)],
        ("dot", "dot"),
        _curve(0.21, 0.09),
    ),
    "hard": Character(
        theme.NOUGHT,
        [(-0.6, -0.34), (0.6, -0.34), (0.6, 0.3), (0.34, 0.65), (-0.34, 0.65), (-0.6, 0.3)],
        _both_sides([(0.28, -0.34), (0.58, -0.7), (0.52, -0.34)]),
        [],
        ("glare", "glare"),
        [(-0.22, 0.06), (-0.14, 0), (0.14, 0), (0.22, 0.06)],
    ),
    "minimax": Character(
        theme.VIOLET,
        rounded(_HEAD, 0.6, 0.47, 0.05),
        [
            *_both_sides([(0, -0.33), (0, -0.42), (0.26, -0.54), (0.4, -0.72)]),
            *_both_sides([(0.26, -0.54), (0.13, -0.72)]),
        ],
        [(x, -0.73) for x in (-0.4, -0.13, 0.13, 0.4)],
        ("square", "square"),
        [(-0.2, 0), (0.2, 0)],
    ),
    "perfect": Character(
        theme.TEXT,
        rounded(_HEAD, 0.6, 0.5, 0.4),
        _both_sides(_CROWN),
        [],
        ("lidded", "lidded"),
        [(-0.16, 0.03), (0, 0.05), (0.13, 0.02), (0.22, -0.05)],
    ),
    "loser": Character(
        (0xFF, 0x9C, 0xCB),
        [(x * (1 + (y - _HEAD[1]) * 0.3), y) for x, y in rounded(_HEAD, 0.56, 0.49, 0.3)],
        [
            [
                (0, -0.35),
                (0, -0.76),
                (0.2, -0.72),
                (0.38, -0.75),
                (0.38, -0.55),
                (0.2, -0.52),
                (0, -0.56),
            ]
        ],
        [],
        ("worried", "worried"),
        _curve(0.17, -0.07),
    ),
    "rookie": Character(
        theme.ACCENT,
        arc((0, 0.2), 0.52, 0.46),
        [
            [(0, -0.26), (0, -0.52)],
            *_both_sides([(0, -0.48), (0.1, -0.68), (0.32, -0.72), (0.24, -0.52), (0, -0.48)]),
        ],
        [],
        ("neuron", "neuron"),
        _curve(0.11, 0.06),
    ),
    "master": Character(
        theme.VIOLET,
        [(0, -0.42), (0.62, -0.2), (0.58, 0.34), (0, 0.72), (-0.58, 0.34), (-0.62, -0.2)],
        [
            *_both_sides([(0.62, -0.2), (0.68, -0.56), (0.3, -0.31), (0.34, -0.7), (0, -0.42)]),
            [(0, -0.42), (0, -0.8)],
        ],
        [(-0.68, -0.56), (-0.34, -0.7), (0, -0.8), (0.34, -0.7), (0.68, -0.56)],
        ("lidded", "lidded"),
        _curve(0.17, 0.04),
    ),
    "bot": Character(
        (0xB8, 0xF2, 0x5C),
        rounded((0, 0.12), 0.52, 0.46, 0.12),
        [
            *_both_sides([(0.64, -0.1), (0.8, 0.12), (0.64, 0.34)]),
            [(-0.2, -0.74), (-0.04, -0.62), (-0.2, -0.5)],
            [(0.06, -0.5), (0.26, -0.5)],
        ],
        [],
        ("square", "square"),
        _curve(0.18, 0.07),
    ),
    "net": Character(
        (0x4F, 0xF0, 0xDC),
        _OCTAGON,
        [*_both_sides([(0.3, -0.36), (0.46, -0.62), (0, -0.72), (0.3, -0.36)])],
        [*_OCTAGON, (0, -0.72), (0.46, -0.62), (-0.46, -0.62)],
        ("neuron", "neuron"),
        _curve(0.2, 0.08),
    ),
}


# A bot's own face is put together from these. Every one has the same angle brackets for ears.
_BOT_HEADS = [
    *(rounded((0, 0.12), 0.52, 0.46, radius) for radius in (0.05, 0.2, 0.44)),
    [(x * 0.84, y) for x, y in _OCTAGON],
    [(-0.54, -0.34), (0.54, -0.34), (0.38, 0.6), (-0.38, 0.6)],
    [(-0.42, -0.34), (0.42, -0.34), (0.56, 0.6), (-0.56, 0.6)],
]
_BOT_HATS: list[tuple[list[list[Point]], list[Point]]] = [
    ([[(0, -0.34), (0, -0.66)]], [(0, -0.7)]),
    (_both_sides([(0.2, -0.34), (0.36, -0.66)]), [(-0.37, -0.69), (0.37, -0.69)]),
    ([[(x, -0.34), (x * 1.4, -0.62)] for x in (-0.2, 0, 0.2)], []),
    ([[(0, -0.34), (0.12, -0.52), (-0.1, -0.56), (0.06, -0.8)]], []),
    ([arc((0, -0.62), 0.3, 0.1)], []),
    (
        [
            [(0, -0.34), (0, -0.6)],
            [(-0.34, -0.7), (0.34, -0.52), (0.34, -0.7), (-0.34, -0.52), (-0.34, -0.7)],
        ],
        [],
    ),
    ([[(-0.24, -0.34), (-0.24, -0.72), (0.24, -0.72), (0.24, -0.34)]], []),
    ([[(-0.26, -0.34), (0, -0.74), (0.26, -0.34)]], [(0, -0.77)]),
]
_HUE_GAP = 0.065  # Of the colour wheel.
_bot_hues: list[float] = []  # Those given out so far.
_BOT_EYES = ("dot", "ring", "small ring", "glare", "square", "lidded", "worried", "neuron")
_BOT_MOUTHS: list[list[Point]] = [
    _curve(0.2, 0.1),
    [(-0.18, 0), (0.18, 0)],
    [(-0.2 + 0.1 * i, 0.035 * (-1) ** i) for i in range(5)],
    arc((0, 0), 0.07, 0.06),
    [(-0.15, 0.03), (0.06, 0.04), (0.19, -0.05)],
]


@cache
def character(face: str) -> Character:
    """The face with this name. Any name that begins "bot " has one of its own."""
    if face.startswith(CREATURE_FACE):
        return CHARACTERS["net"]._replace(colour=glow_of(form_of(face)))
    if not face.startswith(f"{BOT_FACE} "):
        return CHARACTERS.get(face, CHARACTERS["net"])
    rng = Random(face)
    shade = colorsys.hls_to_rgb(_spare_hue(rng), rng.uniform(0.62, 0.76), 0.95)
    red, green, blue = (round(255 * part) for part in shade)
    (hat, studs), eye = rng.choice(_BOT_HATS), rng.choice(_BOT_EYES)
    wires = [*CHARACTERS[BOT_FACE].wires[:2], *hat]
    head, mouth = rng.choice(_BOT_HEADS), rng.choice(_BOT_MOUTHS)
    return Character((red, green, blue), head, wires, studs, (eye, eye), mouth)


def _spare_hue(rng: Random) -> float:
    """The first random hue that is well clear of other bots', or else the clearest of several."""

    def room(hue: float) -> float:
        return min([_HUE_GAP, *(abs((hue - each + 0.5) % 1 - 0.5) for each in _bot_hues)])

    _bot_hues.append(max((rng.random() for _ in range(24)), key=room))
    return _bot_hues[-1]


def pose_at(face: str, mood: Mood, seconds: float, still: bool = False) -> Pose:
    """How a face looks at a moment. Each blinks to its own rhythm."""
    if still:
        return Pose(mood)
    if mood != "calm":
        return Pose(mood, int(seconds * _FRAMES) % _FRAMES)
    rhythm = 3 + sum(face.encode()) % 17 / 8
    return Pose(blinking=seconds % rhythm > rhythm - _BLINK_SECONDS)


def draw_face(canvas: Canvas, face: str, box: Box, pose: Pose) -> None:
    if face.startswith(CREATURE_FACE):
        form = form_of(face)
        box = to_scale(form, box) if box.width > _SMALL else box
        draw_monster(canvas, form, box, pose.mood, pose.frame / _FRAMES, pose.blinking)
        return
    line = _LINE * (1 if box.width > _SMALL else 1.7)
    canvas.art(("face", face, pose), box, partial(_paint, character(face), pose, line), glow=0.7)


def _paint(who: Character, pose: Pose, line: float, pen: Pen) -> None:
    phase = pose.frame / _FRAMES
    wave = math.sin(phase * math.tau)
    if pose.mood == "gloating":
        pen.shift, pen.tilt = (0, -0.07 * abs(wave)), 0.1 * wave
    elif pose.mood == "sulking":
        pen.shift, pen.tilt = (0, 0.06 + 0.012 * wave), -0.1
    pen.fill(who.head, theme.GROUND)
    pen.outline(who.head, line, who.colour)
    for wire in who.wires:
        pen.stroke(wire, line, who.colour)
    for number, stud in enumerate(who.studs):
        lit = pose.mood == "thinking" and (number + pose.frame // 4) % 2
        pen.dot(stud, 0.062, theme.TEXT if lit else who.colour)
    glance = (0.07 * wave, -0.06) if pose.mood == "thinking" else (0, 0)
    for side, style in zip((-1, 1), who.eyes, strict=True):
        eye = _Eye(
            pen, (side * _EYE_X + glance[0], _EYE_Y + glance[1]), side, line * 1.2, who.colour
        )
        moody = {"gloating": "happy", "sulking": "sad"}.get(pose.mood, style)
        _EYES["shut" if pose.blinking else "cross" if style == "cross" else moody](eye)
    _paint_mouth(pen, who, pose.mood, phase, line)


def _paint_mouth(pen: Pen, who: Character, mood: Mood, phase: float, line: float) -> None:
    def lowered(points: list[Point]) -> list[Point]:
        return [(x, y + _MOUTH_Y) for x, y in points]

    if mood == "calm":
        pen.stroke(lowered(who.mouth), line, who.colour)
    elif mood == "thinking":
        for number in range(3):
            lift = max(0, math.sin((phase - number / 5) * math.tau))
            pen.dot((0.15 * (number - 1), _MOUTH_Y - 0.05 * lift), 0.035 + 0.012 * lift, who.colour)
    elif mood == "gloating":
        depth = 0.2 + 0.04 * math.sin(2 * phase * math.tau)
        pen.fill(arc((0, _MOUTH_Y - 0.11), 0.26, depth, 0.25, 0.75), who.colour)
    else:
        pen.stroke(lowered(_curve(0.2, -0.13)), line, who.colour)
        x, y = 0.36, 0.2 + 0.22 * phase
        pen.dot((x, y), 0.05, theme.CROSS)
        pen.fill([(x - 0.045, y - 0.02), (x, y - 0.11), (x + 0.045, y - 0.02)], theme.CROSS)


class _Eye(NamedTuple):
    """Draws around one eye's centre, mirrored so that x runs outwards."""

    pen: Pen
    centre: Point
    side: int
    line: float
    colour: Colour

    def draw(self, *strokes: list[Point], pupil: float = 0, bold: float = 1) -> None:
        for points in strokes:
            placed = [(self.centre[0] + x * self.side, self.centre[1] + y) for x, y in points]
            self.pen.stroke(placed, self.line * bold, self.colour)
        if pupil:
            self.pen.dot(self.centre, pupil, self.colour)


_EYES: dict[str, Callable[[_Eye], None]] = {
    "dot": lambda eye: eye.draw(pupil=0.09),
    "ring": lambda eye: eye.draw(arc((0, 0), 0.13, 0.13), [(0.03, 0.04)] * 2, bold=0.85),
    "small ring": lambda eye: eye.draw(arc((0, 0), 0.07, 0.07), bold=0.85),
    "cross": lambda eye: eye.draw([(-0.08, -0.08), (0.08, 0.08)], [(-0.08, 0.08), (0.08, -0.08)]),
    "glare": lambda eye: eye.draw([(-0.12, 0.05), (0.12, -0.07)], bold=1.8),
    "square": lambda eye: eye.draw(_SQUARE_EYE, pupil=0.07),
    "lidded": lambda eye: eye.draw(
        [(-0.13, -0.03), (0.13, -0.03)], arc((0, -0.02), 0.05, 0.06, 0.25, 0.75)
    ),
    "worried": lambda eye: eye.draw([(-0.08, -0.2), (0.1, -0.13)], pupil=0.075),
    "neuron": lambda eye: eye.draw(arc((0, 0), 0.115, 0.115), pupil=0.055, bold=0.7),
    "shut": lambda eye: eye.draw([(-0.1, 0.01), (0.1, 0.01)]),
    "happy": lambda eye: eye.draw(arc((0, 0.03), 0.1, 0.11, -0.25, 0.25)),
    "sad": lambda eye: eye.draw([(-0.11, -0.06), (0.12, 0.04)], [(0, 0.04), (0, 0.07)]),
}
