"""Bursts of sparks, for wins and celebrations."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from game.ui.kit import Canvas, Colour, Point, theme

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
        self.seconds = 0.0  # Since it was made.
        self._rng = Random()

    def __bool__(self) -> bool:
        return bool(self._sparks)

    def burst(self, origin: Point, colour: Colour, count: int = 26, delay: float = 0) -> None:
        for _ in range(count):
            angle, distance = self._rng.uniform(0, math.tau), self._rng.uniform(40, 170)
            reach = (distance * math.cos(angle), distance * math.sin(angle))
            tint = self._rng.choice([colour, colour, theme.TEXT])
            self._sparks.append(
                _Spark(self.seconds + delay, origin, reach, self._rng.uniform(2, 5), tint)
            )

    def update(self, dt: float) -> None:
        self.seconds += dt
        self._sparks = [
            spark for spark in self._sparks if self.seconds - spark.born < _LIFE_SECONDS
        ]

    def draw(self, canvas: Canvas) -> None:
        for born, (x, y), (across, down), size, colour in self._sparks:
            if (age := (self.seconds - born) / _LIFE_SECONDS) > 0:
                flown = theme.ease(age)
                centre = (x + across * flown, y + down * flown + _GRAVITY * age * age)
                dimmed = theme.blend(colour, theme.GROUND, round(age**3 * _SHADES) / _SHADES)
                canvas.dot(centre, size * (1 - age), dimmed)


class Fireworks(Sparks):
    """A large burst every so many seconds, with the place and colour that `aim` gives."""

    def __init__(self, every: float, aim: Callable[[], tuple[Point, Colour]]) -> None:
        super().__init__()
        self._every, self._aim = every, aim

    def update(self, dt: float) -> None:
        if (self.seconds + dt) // self._every > self.seconds // self._every:
            self.burst(*self._aim(), count=40)
        super().update(dt)
