"""The Nemesis's picture. Its hide runs from -1 to 1 each way, and it stands on `_FLOOR`."""

import colorsys
import math
from functools import partial
from itertools import pairwise, product

from game.ui.kit import Box, Canvas, Colour, Pen, Point, arc, between, blend, theme
from game.ui.views.creatures import colour_of
from game.ui.views.monster.brush import Brush, curve, mix, taper
from game.ui.views.monster.face import BONE, Face
from game.ui.views.monster.growth import Form, Stage

_FLOOR = 1.2
_FILLED = 0.86  # Of its picture. The rest is room for its glow.
_ROWS = 4  # Of patches, and as many columns.
_SMALL = 80  # In a box no wider than this, the lines are bolder.
_SHADE = blend(theme.EDGE, theme.FAINT, 0.35)
_OLD_BONE = (0xC9, 0xB4, 0x8E)


def draw_monster(
    canvas: Canvas,
    form: Form,
    box: Box,
    mood: str = "calm",
    phase: float = 0,
    blinking: bool = False,
) -> None:
    """It fills the box. `phase` is how far it is, from 0 to 1, through its mood's loop."""
    wave = math.sin(phase * math.tau)
    lift = {"gloating": 0.04 * abs(wave), "sulking": 0.006 * wave}.get(mood, 0)
    beat = int(phase * 4)  # A picture is costly, so a loop has only four.
    look = (form, mood, beat, blinking, box.width <= _SMALL)
    place = _with_margin(box).moved(0, -lift * box.height)
    canvas.art(look, place, partial(_paint, *look, None), glow=0.7)


def draw_silhouette(canvas: Canvas, form: Form, box: Box, shade: Colour = _SHADE) -> None:
    paint = partial(_paint, form, "calm", 0, False, True, shade)
    canvas.art(("silhouette", form.number, form.nodes, shade), _with_margin(box), paint)


def size_of(form: Form) -> float:
    """As a share of the last level's."""
    return mix(0.5, 1, math.pow(form.growth, 0.85))


def to_scale(form: Form, box: Box) -> Box:
    """The part of a box that it fills, standing at the foot, if the last level fills it all."""
    size = box.width * size_of(form)
    return Box(box.centre[0] - size / 2, box.bottom - size - (box.width - size) / 14, size, size)


def glow_of(form: Form) -> Colour:
    """The bright colour of its outlines: that of the patch in the middle of its hues."""
    hues = sorted(form.look[::2])
    red, green, blue = colorsys.hls_to_rgb(hues[len(hues) // 2] / 256, 0.72, 1)
    return round(255 * red), round(255 * green), round(255 * blue)


def _with_margin(box: Box) -> Box:
    return Box.around(box.centre, box.width / _FILLED)


def _paint(
    form: Form, mood: str, beat: int, blinking: bool, small: bool, only: Colour | None, pen: Pen
) -> None:
    reach = mix(1.4, 2.3, form.growth)  # Half the side of a square that holds all its parts.
    line = reach * (0.055 if small else mix(0.036, 0.016, form.growth**0.6))
    scale = 0.96 * _FILLED / reach
    brush = Brush(pen, scale, (0, 0.88 * _FILLED - _FLOOR * scale), line, only=only)
    swing = (0, 1, 0, -1)[beat]
    pen.tilt = {"gloating": 0.04 * swing, "sulking": -0.05}.get(mood, 0)
    _Body(form, {"gloating": 0.7 + 0.3 * swing, "sulking": -1}.get(mood, 0)).paint(brush)
    Face(form, mood, beat, blinking, glow_of(form)).paint(brush)


class _Body:
    def __init__(self, form: Form, spirit: float) -> None:
        """`spirit` runs from -1, at which its limbs droop, to 1, at which they are flung up."""
        self.form, self.growth, self.spirit = form, form.growth, spirit
        self.glow = glow_of(form)
        self.dark = blend(theme.GROUND, self._colour(5), 0.55)

    def paint(self, brush: Brush) -> None:
        stage = self.form.stage
        behind = (
            (Stage.WINGS, self._wing),
            (Stage.SPIKES, self._spikes),
            (Stage.HORNS, self._horn),
            (Stage.FEET, self._foot),
        )
        for since, part in behind:
            for half in brush.both_sides() if stage >= since else ():
                part(half)
        if stage >= Stage.TAIL:
            self._tail(brush)
        for half in brush.both_sides() if stage >= Stage.FEET else ():
            self._arm(half)
        self._hide(brush)
        if stage is Stage.SHELL:
            self._shell(brush)
        if stage is Stage.CROWN:
            self._crown(brush)

    def _colour(self, patch: int) -> Colour:
        """It darkens as it grows."""
        return blend(colour_of(self.form.looks, patch), theme.GROUND, mix(0.08, 0.66, self.growth))

    def _on_hide(self, x: float, y: float) -> Point:
        """Bend a point of the square onto the body: an egg at first, and later all shoulders."""
        power = mix(2.5, 3.6, self.growth)
        beyond = max(1, (abs(x) ** power + abs(y) ** power) ** (1 / power))
        x, y = x / beyond, y / beyond
        x, y = x * (1 + 0.16 * (1 - x * x)), y + 0.1 * (1 - x * x) * (1 - y * y)
        return x * (1 + y * mix(0.08, -0.17, self.growth)), y * 0.97

    def _patch(self, left: float, top: float, size: float) -> list[Point]:
        corners = [(left + x * size, top + y * size) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
        steps = round(10 * size)
        return [
            self._on_hide(*between(start, end, step / steps))
            for start, end in pairwise([*corners, corners[0]])
            for step in range(steps)
        ]

    def _hide(self, brush: Brush) -> None:
        size, outline = 2 / _ROWS, self._patch(-1, -1, 2)
        brush.shape(outline, blend(self._colour(5), theme.GROUND, 0.25))
        for patch, (row, column) in enumerate(product(range(_ROWS), repeat=2)):
            shade = 0.09 * row + 0.07 * (column in (0, _ROWS - 1))
            points = self._patch(column * size - 0.99, row * size - 0.99, size - 0.02)
            brush.shape(points, blend(self._colour(patch), theme.GROUND, shade))
        brush.stroke([*outline, outline[0]], self.glow)

    def _shell(self, brush: Brush) -> None:
        crack = [(-1.14 + 0.285 * step, 0.62 - 0.2 * (step % 2 == 0)) for step in range(9)]
        brush.shape([*crack, *arc((0, 0.42), 1.14, 0.78, 0.25, 0.75)], BONE, theme.TEXT)
        for x, y, radius in ((-0.62, 0.82, 0.08), (0.1, 0.98, 0.06), (0.6, 0.8, 0.1)):
            brush.dot((x, y), radius, _OLD_BONE)

    def _foot(self, brush: Brush) -> None:
        width = mix(0.26, 0.42, self.growth)
        brush.shape(arc((0.52, _FLOOR - 0.02), width, 0.42, -0.25, 0.25), self.dark, self.glow)
        for toe in (-0.55, 0, 0.55) if self.form.stage >= Stage.CLAWS else ():
            x = 0.52 + toe * width
            brush.shape(taper(curve((x, 1.08), (x + 0.05, 1.15), (x + 0.05, 1.3)), 0.15), BONE)

    def _arm(self, brush: Brush) -> None:
        if self.form.stage < Stage.CLAWS:
            hand = (1.22, 0.42 - 0.3 * self.spirit)
            brush.stroke([(0.9, 0.25), hand], self.glow, 0.25 / brush.line + 2)
            brush.stroke([(0.9, 0.25), hand], self.dark, 0.25 / brush.line)
            return
        x, y = mix(1.2, 1.5, self.growth), 0.55 - 0.16 * self.spirit
        limb = curve((0.85, 0), (x + 0.05, -0.05), (x, y))
        for claw in (-1, 0, 1):
            start, length = x + 0.13 * claw, mix(0.3, 0.6, self.growth) - 0.06 * abs(claw)
            spine = curve(
                (start, y),
                (start + 0.12 * claw + 0.06, y + length * 0.7),
                (start + 0.08 * claw - 0.12, y + length),
            )
            brush.shape(taper(spine, 0.16), BONE)
        brush.shape(taper(limb, 0.34, 0.42), self.dark, self.glow)

    def _horn(self, brush: Brush) -> None:
        size = (self.growth - 0.2) / 0.8
        tip = (mix(0.85, 1.0, size), mix(-1.42, -2.55, size))
        spine = curve((0.55, -0.75), (mix(0.9, 1.85, size), mix(-1.0, -1.35, size)), tip)
        outline = taper(spine, mix(0.38, 0.62, size))
        brush.shape(outline, BONE)
        brush.shape([*spine, *outline[len(spine) :]], _OLD_BONE)
        for ring in range(3, 3 + 2 * round(4 * size), 2):
            brush.stroke([outline[ring], outline[-1 - ring]], blend(_OLD_BONE, self.dark, 0.6), 0.5)

    def _tail(self, brush: Brush) -> None:
        x, y = mix(1.25, 2.1, self.growth), mix(-0.2, 0.7, self.growth) - 0.12 * self.spirit
        spine = curve((0.6, 0.8), (x + 0.15, 1.4), (x, y))
        brush.shape(taper(spine, 0.3, 0.08), self.dark, self.glow)
        barb = [(x - 0.03, y - 0.34), (x + 0.17, y + 0.06), (x, y), (x - 0.17, y + 0.08)]
        brush.shape(barb, self.glow, self.glow)

    def _spikes(self, brush: Brush) -> None:
        length = mix(0.15, 0.62, self.growth)
        for x, y, across, down in (
            (0.2, -0.9, 0.15, -1),
            (0.98, -0.62, 1, -0.6),
            (0.98, -0.28, 1.1, -0.25),
        ):
            bend, tip = (
                (x + across * length * 0.7, y + down * length * 0.4),
                (x + across * length, y + down * length),
            )
            brush.shape(taper(curve((x, y), bend, tip), 0.32), self.glow)

    def _wing(self, brush: Brush) -> None:
        span, lift = mix(0.4, 1, self.growth), 0.16 * self.spirit
        root, wrist = (0.9, -0.3), (1.8 * span, -1.75 * span - lift)
        tips = [
            (2.36 * span, -0.75 - lift),
            (2.2 * span, 0.1 - lift),
            (1.6 * span, 0.4),
            (0.8, 0.4),
        ]
        edge = [
            *curve(root, (1.5, -0.8), wrist),
            *curve(wrist, (2.35 * span, -1.5 - lift), tips[0]),
        ]
        for start, end in pairwise(tips):
            edge += curve(start, between(between(start, end, 0.5), wrist, 0.2), end)
        brush.shape(edge, blend(theme.GROUND, self.glow, 0.14), self.glow)
        for tip in tips[1:3]:
            brush.stroke(
                curve(wrist, (tip[0] + 0.05, -0.8), tip), blend(self.dark, self.glow, 0.6), 0.7
            )
        x, y = wrist
        brush.shape(
            taper(curve((x, y + 0.06), (x + 0.02, y - 0.2), (x - 0.12, y - 0.34)), 0.16), BONE
        )

    def _crown(self, brush: Brush) -> None:
        half = [(0.52, -0.92), (0.74, -1.66), (0.42, -1.34), (0.34, -1.84), (0.16, -1.4), (0, -2.1)]
        gold = blend(theme.ACCENT, theme.NOUGHT, 0.45)
        for side in brush.both_sides():
            side.shape(
                [*half, (0, -0.98)],
                theme.ACCENT if side.side < 0 else blend(theme.ACCENT, gold, 0.5),
            )
        brush.stroke(curve((-0.52, -0.96), (0, -1.06), (0.52, -0.96)), gold, 0.14 / brush.line)
        brush.shape([(0, -1.46), (0.11, -1.29), (0, -1.13), (-0.11, -1.29)], self.dark, self.glow)
