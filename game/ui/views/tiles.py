"""Weights as colours, and a first-layer neuron as a 3×3 tile."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box, Point, between
from game.ui.kit.pen import Pen, render
from game.ui.kit.rounded import disc
from game.ui.kit.theme import blend, clamp


def weight_colour(
    weight: float, strength: float, ground: theme.Colour = theme.PANEL
) -> theme.Colour:
    return blend(ground, theme.POSITIVE if weight > 0 else theme.NEGATIVE, clamp(strength))


def draw_tile(canvas: Canvas, box: Box, weights: NDArray[np.floating]) -> None:
    """18 weights on a board. Upper left: the mover's mark there; lower right: the other's.

    A positive weight is solid and a negative one hollow, so the sign is not colour alone.
    """
    largest = float(np.abs(weights).max()) or 1
    levels = tuple(np.rint(weights / largest * 8).astype(int).tolist())
    rect, gap = canvas.rect(box), canvas.pixels(box.width * 0.025)
    size = max(1, (rect.width - 2 * gap) // 3)

    def compose() -> pygame.Surface:
        tile = pygame.Surface((3 * size + 2 * gap,) * 2, pygame.SRCALPHA)
        for index, level in enumerate(levels):
            row, column = divmod(index // 2, 3)
            place = (column * (size + gap), row * (size + gap))
            tile.blit(_half_square(index % 2, level, size), place, None, pygame.BLEND_PREMULTIPLIED)
        return tile

    tile = canvas.cached(("tile", levels, size, gap), compose)
    canvas.surface.blit(tile, tile.get_rect(center=rect.center), None, pygame.BLEND_PREMULTIPLIED)


def draw_lamps(canvas: Canvas, centre: Point, gap: float, fired: tuple[bool, ...]) -> None:
    """A row of dots, one for each copy of a pattern: large and bright where it fires."""
    pitch = canvas.pixels(gap)

    def compose() -> pygame.Surface:
        row = pygame.Surface((pitch * len(fired), pitch), pygame.SRCALPHA)
        for number, lit in enumerate(fired):
            radius, colour = (0.4, theme.TEXT) if lit else (0.28, theme.EDGE)
            lamp = disc(max(1, round(pitch * radius)), colour, None, 0)
            place = lamp.get_rect(center=(pitch * number + pitch // 2, pitch // 2))
            row.blit(lamp, place, None, pygame.BLEND_PREMULTIPLIED)
        return row

    row = canvas.cached(("lamps", fired, pitch), compose)
    place = row.get_rect(center=canvas.to_pixel(centre))
    canvas.surface.blit(row, place, None, pygame.BLEND_PREMULTIPLIED)


@lru_cache(maxsize=256)
def _half_square(lower: int, level: int, pixels: int) -> pygame.Surface:
    side = 1 if lower else -1
    corners = [(side, side), (side, -0.92 * side), (-0.92 * side, side)]
    colour = weight_colour(level, 0.12 + abs(level) / 8, theme.RAISED) if level else theme.RAISED

    def paint(pen: Pen) -> None:
        pen.fill(corners, colour)
        if level < 0:
            middle = (0.44 * side, 0.44 * side)
            pen.fill([between(middle, corner, 0.42) for corner in corners], theme.GROUND)

    return render(paint, pixels)
