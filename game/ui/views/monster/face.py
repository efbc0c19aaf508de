"""The Nemesis's face, in the units of its body: wide-eyed at first, and in the end a glare."""

from typing import NamedTuple

from game.ui.kit import Colour, Point, arc, blend, clamp, theme
from game.ui.views.monster.brush import Brush, curve, mix, taper
from game.ui.views.monster.growth import Form, Stage

BONE = (0xF6, 0xEE, 0xD8)
_EMBER = (0xFF, 0x4D, 0x3D)
_THROAT = (0x7A, 0x14, 0x2C)


class Face(NamedTuple):
    form: Form
    mood: str
    beat: int  # Of four in its mood's loop.
    blinking: bool
    glow: Colour

    def paint(self, brush: Brush) -> None:
        self._mouth(brush)
        for half in brush.both_sides():
            self._eye(half)
        if self.form.stage >= Stage.THIRD_EYE:
            self._third_eye(brush)
        if self.mood == "sulking":
            x, y = 0.72, 0.12 + 0.1 * self.beat
            brush.dot((x, y), 0.1, theme.CROSS)
            brush.shape([(x - 0.09, y - 0.04), (x, y - 0.22), (x + 0.09, y - 0.04)], theme.CROSS)

    @property
    def _glance(self) -> Point:
        if self.mood == "thinking":
            return (-0.09, 0, 0.09, 0)[self.beat], -0.05
        return 0, 0.06 if self.mood == "sulking" else 0.02

    @property
    def _fire(self) -> Colour:
        """The white of its eyes, which turns to yellow and then to red."""
        growth = self.form.growth
        yellow = blend(theme.TEXT, theme.ACCENT, clamp((growth - 0.3) / 0.25))
        return blend(yellow, _EMBER, clamp((growth - 0.7) / 0.3))

    @property
    def _ink(self) -> Colour:
        """For its brows and lips, which must stand out from a hide that grows dark."""
        return self.glow if self.form.stage >= Stage.THIRD_EYE else theme.GROUND

    def _eye(self, brush: Brush) -> None:
        growth, has_brows = self.form.growth, self.form.stage >= Stage.BROWS
        x, y = mix(0.4, 0.52, growth), mix(-0.32, -0.2, growth)
        across, down = mix(0.29, 0.33, growth), mix(0.33, 0.2, growth)
        slope = 0.4 if self.mood == "sulking" else -mix(0.25, 0.55, growth)
        cut = mix(0.24, 0, growth) if has_brows else 0.16 if self.mood == "sulking" else 1

        def lid(at: float) -> float:
            return y - cut + slope * (at - x)

        def under_lid(points: list[Point]) -> list[Point]:
            return [(px, max(py, lid(px))) for px, py in points]

        if self.blinking:
            brush.stroke(curve((x - 0.22, y + 0.06), (x, y + 0.18), (x + 0.22, y)), self._ink, 2)
        elif self.mood == "gloating" and not has_brows:
            brush.stroke(arc((x, y + 0.1), 0.2, 0.22, -0.25, 0.25), theme.GROUND, 2)
        else:
            ball = [(px, py + (slope * (px - x) * growth)) for px, py in arc((x, y), across, down)]
            brush.shape(under_lid(ball), self._fire, theme.GROUND)
            px, py = x - 0.04 + self._glance[0] * brush.side, y + self._glance[1] + 0.02
            slit = clamp((growth - 0.25) / 0.45)
            pupil = arc((px, py), mix(0.16, 0.05, slit), mix(0.18, 0.15, slit))
            brush.shape(under_lid(pupil), theme.GROUND)
            if slit < 0.5:
                brush.dot((px - 0.06 * brush.side, py - 0.06), 0.05 * (1 - slit), theme.TEXT)
        if has_brows:
            inner, outer = x - across - 0.03, x + across + mix(0.02, 0.14, growth)
            ends = (inner, lid(inner) - 0.06), (outer, lid(outer) - mix(0.06, 0.16, growth))
            brush.shape(taper(curve(ends[0], (x, lid(x) - 0.08), ends[1]), 0.16, 0.05), self._ink)

    def _third_eye(self, brush: Brush) -> None:
        """It never blinks, and it looks about while it searches."""
        y, wide = -0.62, 0.1 if self.mood == "sulking" else 0.42
        top, bottom = (0, y - 0.3), (0, y + 0.3)
        almond = [*curve(top, (wide, y), bottom), *curve(bottom, (-wide, y), top)]
        brush.stroke(almond, theme.GROUND, 3.2)
        brush.shape(almond, theme.TEXT, self.glow)
        if self.mood != "sulking":
            centre = (0.6 * self._glance[0], y)
            brush.dot(centre, 0.135, _EMBER)
            brush.shape(arc(centre, 0.045, 0.11), theme.GROUND)

    def _mouth(self, brush: Brush) -> None:
        growth, stage = self.form.growth, self.form.stage
        width, y = mix(0.2, 0.78, growth**0.75), mix(0.16, 0.3, growth)
        smile, gape = mix(0.1, 0.2, growth), max(0, mix(-0.14, 0.5, growth))
        if self.mood == "gloating":
            width, gape = width + 0.06, mix(0.26, 0.52, growth) + 0.04 * (self.beat % 2)
        elif self.mood == "sulking":
            width, smile, gape, y = width * 0.75, -0.18, 0, y + 0.14
        elif self.mood == "thinking":
            width, smile, gape = width * 0.85, 0.03, gape * 0.45

        def upper(share: float) -> Point:
            return share * width, y + smile * (0.5 - share * share)

        def lower(share: float) -> Point:
            return share * width, upper(share)[1] + gape * (1 - share * share) ** 0.6

        shares = [step / 12 for step in range(-12, 13)]
        lips = [*map(upper, shares), *map(lower, reversed(shares))]
        brush.shape(lips, theme.GROUND)
        if gape > 0.2:
            brush.shape(arc((0, lower(0)[1] - gape * 0.26), width * 0.45, gape * 0.24), _THROAT)
        fang = mix(0.18, 0.46, growth)
        teeth = [(upper, 0.58, fang)] if stage >= Stage.TEETH else []
        if stage >= Stage.CLAWS:
            teeth += [(upper, 0.11, fang * 0.42), (upper, 0.33, fang * 0.42)]
        if stage >= Stage.THIRD_EYE and gape:
            teeth += [
                (upper, 0.83, fang * 0.36),
                *((lower, at, -gape * 0.36) for at in (0, 0.22, 0.43)),
            ]
        brush.stroke(lips, self._ink, mix(1.7, 1, growth))
        for half in brush.both_sides():
            for jaw, share, length in teeth:
                base = (0.075 + 0.13 * abs(length) / 0.9) / max(width, 0.5) * 0.75
                (x, top), ends = jaw(share), (jaw(share - base), jaw(min(1, share + base)))
                half.shape([ends[0], (x - 0.02, top + length), ends[1]], BONE)
