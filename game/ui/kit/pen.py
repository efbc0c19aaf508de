"""Antialiased vector art: drawn large, then shrunk to the exact pixels it will cover."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import pygame

from game.ui.kit.geometry import Point
from game.ui.kit.theme import Colour


class Pen:
    """Draws in a square that runs from -1 to 1 each way, with round ends and corners."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface
        self._radius = surface.width / 2
        self.shift: Point = (0, 0)
        self.tilt = 0.0  # Radians, clockwise.

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self._surface, colour, self._place(centre), radius * self._radius)

    def fill(self, points: Sequence[Point], colour: Colour) -> None:
        pygame.draw.polygon(self._surface, colour, [self._place(point) for point in points])

    def stroke(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        for (ax, ay), (bx, by) in pairwise(points):
            if length := math.hypot(bx - ax, by - ay):
                x, y = (ay - by) / length * width / 2, (bx - ax) / length * width / 2
                self.fill(
                    [(ax + x, ay + y), (bx + x, by + y), (bx - x, by - y), (ax - x, ay - y)], colour
                )
        for point in points:
            self.dot(point, width / 2, colour)

    def outline(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        self.stroke([*points, points[0]], width, colour)

    def _place(self, point: Point) -> Point:
        cos, sin = math.cos(self.tilt), math.sin(self.tilt)
        x = point[0] * cos - point[1] * sin + self.shift[0]
        y = point[0] * sin + point[1] * cos + self.shift[1]
        return (x + 1) * self._radius, (y + 1) * self._radius


Painter = Callable[[Pen], None]


def arc(centre: Point, across: float, down: float, start: float = 0, end: float = 1) -> list[Point]:
    """Part of an ellipse, in turns clockwise from the top."""
    count = max(2, round(64 * abs(end - start)))
    angles = (math.tau * (start + (end - start) * i / count) for i in range(count + 1))
    return [(centre[0] + across * math.sin(a), centre[1] - down * math.cos(a)) for a in angles]


def rounded(centre: Point, across: float, down: float, radius: float) -> list[Point]:
    """A rectangle with round corners, reaching `across` and `down` from its centre."""
    x, y = across - radius, down - radius
    return [
        point
        for quarter, (dx, dy) in enumerate([(x, -y), (x, y), (-x, y), (-x, -y)])
        for point in arc(
            (centre[0] + dx, centre[1] + dy), radius, radius, quarter / 4, quarter / 4 + 0.25
        )
    ]


def render(paint: Painter, pixels: int, glow: float = 0, opacity: float = 1) -> pygame.Surface:
    """A square picture with premultiplied alpha, which is what shrinking opaque strokes gives."""
    oversample = 4 if pixels < 64 else 3 if pixels < 260 else 2
    large = pygame.Surface((pixels * oversample,) * 2, pygame.SRCALPHA)
    paint(Pen(large))
    picture = pygame.transform.smoothscale(large, (pixels, pixels))
    if glow:
        # A blur hides its own coarseness, so it is done on a thumbnail.
        halo = pygame.transform.smoothscale(picture, (40, 40))
        for _ in range(2):
            halo = pygame.transform.box_blur(halo, 2, repeat_edge_pixels=False)
        halo = pygame.transform.smoothscale(_faded(halo, glow), (pixels, pixels))
        halo.blit(picture, special_flags=pygame.BLEND_PREMULTIPLIED)
        picture = halo
    return _faded(picture, opacity)


def _faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    if opacity < 1:
        picture.fill([round(255 * opacity)] * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return picture
