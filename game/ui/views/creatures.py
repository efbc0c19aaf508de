"""A net as a creature: a patch of colour for each unit of heredity, and a pair of eyes."""

import colorsys
import math
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np
import pygame
from numpy.typing import NDArray

from game.lab.ancestry import Looks
from game.ui.kit import Box, Canvas, Pen, Point, arc, render, rounded, theme

Eyes = Literal["open", "left", "right", "happy", "out"]

# As shares of the square. The eyes sit on top, and hide no patch.
_BODY = Box(0.06, 0.2, 0.88, 0.8)
_SHADES = 8
_PUPILS = {"open": 0.0, "left": -0.07, "right": 0.07}
_CROWN = [(-0.7, 0.5), (-0.85, -0.4), (-0.4, 0), (0, -0.6), (0.4, 0), (0.85, -0.4), (0.7, 0.5)]
_SPARK = [
    (reach * math.sin(step * math.tau / 8), reach * math.cos(step * math.tau / 8))
    for step, reach in enumerate([1, 0.26] * 4)
]


def draw_creature(canvas: Canvas, look: Looks, box: Box, eyes: Eyes = "open") -> None:
    rect = canvas.rect(box)
    picture = _picture(look.tobytes(), rect.width, eyes)
    canvas.surface.blit(picture, rect, None, pygame.BLEND_PREMULTIPLIED)


def draw_crown(canvas: Canvas, creature: Box) -> None:
    box = Box.around(creature.at(0.5, -0.12), creature.width * 0.42)
    canvas.art("crown", box, lambda pen: pen.fill(_CROWN, theme.ACCENT))


def draw_spark(canvas: Canvas, centre: Point, size: float) -> None:
    def paint(pen: Pen) -> None:
        pen.fill(_SPARK, theme.GROUND)
        pen.fill([(x * 0.78, y * 0.78) for x, y in _SPARK], (255, 255, 255))

    canvas.art("spark", Box.around(centre, size // 3 * 3 + 3), paint)


def patch_box(creature: Box, patch: int, patches: int) -> Box:
    x, y, width, height = _patches(patches)[patch]
    return Box(*creature.at(x, y), width * creature.width, height * creature.height)


def colour_of(look: Looks, patch: int = 0) -> theme.Colour:
    hue, shade = look[patch].tolist()
    return _colour(hue, shade * _SHADES // 256)


def _colour(hue: int, shade: int) -> theme.Colour:
    # Blues are dark to the eye, so they are lifted, to stand out from the panel as well.
    lift = 0.09 * max(0.0, math.cos((hue / 256 - 0.68) * math.tau))
    lightness = 0.38 + lift + 0.4 * shade / (_SHADES - 1)
    red, green, blue = (round(255 * c) for c in colorsys.hls_to_rgb(hue / 256, lightness, 0.82))
    return red, green, blue


@cache
def _palette() -> NDArray[np.uint32]:
    """(hues, shades), as opaque pixels."""
    colours = np.array([[_colour(hue, shade) for shade in range(_SHADES)] for hue in range(256)])
    pixels: NDArray[np.uint32] = (colours @ [2**16, 2**8, 1]).astype("<u4") | 0xFF000000
    return pixels


@cache
def _patches(count: int) -> list[Box]:
    """Each patch's box, as shares of the square, in rows as near to equal as they can be."""
    rows = _BODY.grid(1, round(math.sqrt(count)))
    edges = [count * row // len(rows) for row in range(len(rows) + 1)]
    spans = zip(rows, pairwise(edges), strict=True)
    return [box for row, (first, end) in spans for box in row.grid(end - first)]


@lru_cache(maxsize=512)
def _picture(look: bytes, pixels: int, eyes: Eyes) -> pygame.Surface:
    hues, shades = np.frombuffer(look, np.uint8).reshape(-1, 2).T
    patch_at, body = _body(len(hues), pixels)
    colours = _palette()[hues, shades // (256 // _SHADES)].take(patch_at)
    picture = pygame.image.frombytes(colours.tobytes(), (pixels, pixels), "BGRA")
    picture.blit(body, (0, 0), None, pygame.BLEND_RGBA_MULT)
    picture.blit(_face(pixels, eyes), (0, 0), None, pygame.BLEND_PREMULTIPLIED)
    return picture


@lru_cache(maxsize=64)
def _body(patches: int, pixels: int) -> tuple[NDArray[np.intp], pygame.Surface]:
    """Which patch each pixel shows, and a white body to multiply by, darker at the seams."""
    patch_at = np.zeros((pixels, pixels), dtype=np.intp)
    for patch, box in enumerate(_patches(patches)):  # Each covers the part of the next to come.
        top, left = (round(edge * pixels) for edge in (box.y, box.x))
        patch_at[top * (box.y > _BODY.y) :, left * (box.x > _BODY.x) :] = patch
    outline = rounded((0, 2 * _BODY.centre[1] - 1), _BODY.width, _BODY.height - 0.01, 0.34)
    body = render(lambda pen: pen.fill(outline, (255, 255, 255)), pixels)
    seams = (patch_at != np.roll(patch_at, 1, 0)) | (patch_at != np.roll(patch_at, 1, 1))
    light = np.linspace(1, 0.86, pixels)[:, None] * np.where(seams, 0.84, 1)
    channels = pygame.surfarray.pixels3d(body)
    channels[:] = channels * light.T[..., None]
    return patch_at, body


@lru_cache(maxsize=128)
def _face(pixels: int, eyes: Eyes) -> pygame.Surface:
    def paint(pen: Pen) -> None:
        for x in (-0.33, 0.33):
            y = -0.75
            pen.dot((x, y), 0.25, theme.GROUND)
            pen.dot((x, y), 0.22, theme.TEXT)
            if eyes == "out":
                for slope in (-0.1, 0.1):
                    pen.stroke([(x - 0.1, y - slope), (x + 0.1, y + slope)], 0.08, theme.GROUND)
            elif eyes == "happy":
                pen.stroke(arc((x, y + 0.05), 0.12, 0.12, -0.25, 0.25), 0.08, theme.GROUND)
            else:
                pen.dot((x + _PUPILS[eyes], y + 0.04), 0.11, theme.GROUND)

    return render(paint, pixels)
