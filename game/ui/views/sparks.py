"""Bursts of sparks, for wins and celebrations."""

import math
from random import Random
from typing import NamedTuple

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Point
from game.ui.kit.theme import Colour

_LIFE_SECONDS = 1.1
_GRAVITY = 120
_SHADES = 6  # Few, so that their dots stay cached.


class _Spark(NamedTuple):
    born: float
    origin: Point
    reach: Point
    size: float
    colour: Colour


class Sparks:
    def __init__(self) -> None:
        self._sparks: list[_Spark] = []
        self._now = 0.0
        self._rng = Random()

    def __bool__(self) -> bool:
        return bool(self._sparks)

    def burst(self, origin: Point, colour: Colour, count: int = 26, delay: float = 0) -> None:
        for _ in range(count):
            angle, distance = self._rng.uniform(0, math.tau), self._rng.uniform(40, 170)
            reach = (distance * math.cos(angle), distance * math.sin(angle))
            tint = self._rng.choice([colour, colour, theme.TEXT])
            self._sparks.append(
                _Spark(self._now + delay, origin, reach, self._rng.uniform(2, 5), tint)
            )

    def update(self, dt: float) -> None:
        self._now += dt
        self._sparks = [spark for spark in self._sparks if self._now - spark.born < _LIFE_SECONDS]

    def draw(self, canvas: Canvas) -> None:
        for born, (x, y), (across, down), size, colour in self._sparks:
            if (age := (self._now - born) / _LIFE_SECONDS) > 0:
                flown = theme.ease(age)
                centre = (x + across * flown, y + down * flown + _GRAVITY * age * age)
                dimmed = theme.blend(colour, theme.GROUND, round(age**3 * _SHADES) / _SHADES)
                canvas.dot(centre, size * (1 - age), dimmed)
