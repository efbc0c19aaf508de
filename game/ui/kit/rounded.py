"""Antialiased discs and rounded rectangles. Sizes here are in real pixels."""

from functools import lru_cache

import numpy as np
import pygame
from pygame.typing import RectLike

from game.ui.kit.theme import Colour

_CLEAR = (0, 0, 0, 0)


@lru_cache(maxsize=2048)
def disc(radius: int, fill: Colour | None, edge: Colour | None, thick: int) -> pygame.Surface:
    """A disc whose edge is `thick` pixels wide, with premultiplied alpha."""
    offsets = np.arange(2 * radius) + 0.5 - radius
    depth = radius + 0.5 - np.hypot(offsets[:, None], offsets)[..., None]
    outer, inner = depth.clip(0, 1), (depth - thick).clip(0, 1)
    inside, rim = ((*colour, 255) if colour else _CLEAR for colour in (fill, edge))
    rgba = (inner * inside + (outer - inner) * rim).round().astype(np.uint8)
    flat = pygame.image.frombytes(rgba.tobytes(), (2 * radius,) * 2, "RGBA")
    return flat.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def draw_rounded(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour | None,
    edge: Colour | None,
    radius: int,
    thick: int,
) -> None:
    """Four quarters of a disc, and plain fills between them."""
    r = min(max(thick, radius), rect.width // 2, rect.height // 2)
    tall, wide = rect.inflate(-2 * r, 0), rect.inflate(0, -2 * r)
    parts: tuple[tuple[Colour | None, RectLike], ...] = (
        (fill, tall),
        *((fill, (x, wide.y, r, wide.height)) for x in (wide.left, wide.right - r)),
        *((edge, (tall.x, y, tall.width, thick)) for y in (tall.top, tall.bottom - thick)),
        *((edge, (x, wide.y, thick, wide.height)) for x in (wide.left, wide.right - thick)),
    )
    for colour, part in parts:
        if colour:
            # Surface.fill shifts a rectangle that starts off the surface, instead of cutting it.
            surface.fill(colour, surface.get_rect().clip(part))
    if r:
        corners = disc(r, fill, edge, thick)
        for x, left in ((rect.left, 0), (rect.right - r, r)):
            for y, top in ((rect.top, 0), (rect.bottom - r, r)):
                surface.blit(corners, (x, y), (left, top, r, r), pygame.BLEND_PREMULTIPLIED)


def rounded_picture(
    size: tuple[int, int], fill: Colour | None, edge: Colour | None, radius: int, thick: int
) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    draw_rounded(picture, picture.get_rect(), fill, edge, radius, thick)
    return picture
