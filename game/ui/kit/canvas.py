"""Drawing in stage units, sharp at the window's real size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
import pygame
from pygame.typing import RectLike

from game.ui.kit import fonts, pen, theme
from game.ui.kit.geometry import STAGE, Box, Point
from game.ui.kit.theme import Colour, Style

Align = Literal["left", "centre", "right"]
_ALIGNMENT = {"left": 0, "centre": 0.5, "right": 1}
_LINE_HEIGHT = 1.3
# A thin line is a few hairlines side by side.
_NIBS: dict[int, list[Point]] = {1: [(0, 0)], 2: [(-0.5, 0.3), (0.5, 0.3), (0, -0.6)]}
_SMALL_PANEL = 7000  # In square stage units.
_CACHED_LINES = 500
_CACHED_WINDOWS = 6  # Cached pictures may add up to this many times the window's area.
_CLEAR = (0, 0, 0, 0)


class Writing(NamedTuple):
    """A line of text as it was drawn, for tests of the layout."""

    text: str
    ink: pygame.Rect
    pixels: int
    cut: bool


class _Line(NamedTuple):
    picture: pygame.Surface
    place: tuple[int, int]
    pixels: int
    cut: bool


class Canvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.size = surface.size
        self.scale = min(surface.width / STAGE.width, surface.height / STAGE.height)
        self.writings: list[Writing] | None = None
        self._origin = (
            (surface.width - STAGE.width * self.scale) // 2,
            (surface.height - STAGE.height * self.scale) // 2,
        )
        self._pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._lines: dict[Hashable, _Line] = {}
        self._stills: dict[Box, tuple[object, pygame.Surface]] = {}
        self._room = _CACHED_WINDOWS * max(surface.width * surface.height, 10**6)

    def to_stage(self, pixel: Point) -> Point:
        return (pixel[0] - self._origin[0]) / self.scale, (pixel[1] - self._origin[1]) / self.scale

    def to_pixel(self, point: Point) -> Point:
        return point[0] * self.scale + self._origin[0], point[1] * self.scale + self._origin[1]

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def rect(self, box: Box) -> pygame.Rect:
        (x, y, width, height), scale, (left, top) = box, self.scale, self._origin
        size = (round(width * scale) or 1, round(height * scale) or 1)
        return pygame.Rect((round(x * scale + left), round(y * scale + top)), size)

    def cached(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key in self._pictures:
            self._pictures.move_to_end(key)
            return self._pictures[key]
        picture = self._pictures[key] = make()
        self._room -= _area(picture)
        while self._room < 0 and len(self._pictures) > 1:
            self._room += _area(self._pictures.popitem(last=False)[1])
        return picture

    def still(self, key: object, box: Box, draw: Callable[[], None]) -> None:
        """Draw something costly once, and copy its pixels for as long as `key` is the same."""
        rect, kept = self.rect(box).clip(self.surface.get_rect()), self._stills.get(box)
        if kept and kept[0] == key and self.writings is None:
            self.surface.blit(kept[1], rect)
        else:
            draw()
            self._stills[box] = key, self.surface.subsurface(rect).copy()

    def panel(
        self,
        box: Box,
        fill: Colour | None = theme.PANEL,
        edge: Colour | None = theme.EDGE,
        radius: float = theme.RADIUS,
        line: float = 1,
    ) -> None:
        """A rounded rectangle. A small one is kept as a picture, since one blit is quicker."""
        rect = self.rect(box)
        look = (fill, edge, self.pixels(radius), self.pixels(line) if edge else 0)
        if box.width * box.height > _SMALL_PANEL:
            _draw_rounded(self.surface, rect, *look)
        else:
            picture = self.cached((rect.size, look), lambda: _rounded_picture(rect.size, *look))
            self.surface.blit(picture, rect, None, pygame.BLEND_PREMULTIPLIED)

    def bar(self, box: Box, colour: Colour) -> None:
        self.panel(box, colour, None, radius=min(box.width, box.height) / 2)

    def dot(self, centre: Point, radius: float, colour: Colour, rim: Colour | None = None) -> None:
        (x, y), r = self.to_pixel(centre), self.pixels(radius)
        picture = _disc(r, colour, rim, self.pixels(1.5) if rim else 0)
        self.surface.blit(picture, (round(x) - r, round(y) - r), None, pygame.BLEND_PREMULTIPLIED)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        pixels, thick = [self.to_pixel(point) for point in points], self.pixels(width)
        if thick <= 2 <= len(pixels):
            for across, down in _NIBS[thick]:
                shifted = [(x + across, y + down) for x, y in pixels]
                pygame.draw.aalines(self.surface, colour, False, shifted)
            return
        for start, end in pairwise(pixels):
            if span := pygame.Vector2(end) - start:
                # A thick aaline thins on diagonals, so this is a polygon with smooth sides.
                side = span.normalize().rotate(90) * (thick - 1) / 2
                corners = [start + side, end + side, end - side, start - side]
                pygame.draw.polygon(self.surface, colour, corners)
                pygame.draw.aaline(self.surface, colour, corners[0], corners[1])
                pygame.draw.aaline(self.surface, colour, corners[2], corners[3])

    def wash(self, outline: Sequence[Point], colour: Colour, opacity: float) -> None:
        """A see-through polygon."""
        xs, ys = zip(*map(self.to_pixel, outline), strict=True)
        left, top = int(min(xs)), int(min(ys))
        layer = pygame.Surface((max(xs) - left + 2, max(ys) - top + 2), pygame.SRCALPHA)
        corners = [(x - left, y - top) for x, y in zip(xs, ys, strict=True)]
        pygame.draw.polygon(layer, (*colour, round(255 * opacity)), corners)
        self.surface.blit(layer, (left, top))

    def art(
        self, key: Hashable, box: Box, paint: pen.Painter, glow: float = 0, opacity: float = 1
    ) -> None:
        """A square picture. `key` must differ whenever `paint` would draw something else."""
        size, opacity = self.pixels(box.width), round(opacity * 16) / 16
        picture = self.cached(
            (key, size, glow, opacity), lambda: pen.render(paint, size, glow, opacity)
        )
        self.surface.blit(picture, self.rect(box), special_flags=pygame.BLEND_PREMULTIPLIED)

    def text(
        self,
        text: str,
        box: Box,
        style: Style = theme.SMALL,
        colour: Colour = theme.TEXT,
        align: Align = "left",
    ) -> None:
        """One line, in the middle of the box's height and never beyond its width."""
        request = (text, box, style, colour, align)
        if (line := self._lines.get(request)) is None:
            if len(self._lines) > _CACHED_LINES:
                self._lines.clear()
            line = self._lines[request] = self._set_line(*request)
        self.surface.blit(line.picture, line.place)
        if self.writings is not None and (ink := line.picture.get_bounding_rect()):
            self.writings.append(Writing(text, ink.move(line.place), line.pixels, line.cut))

    def paragraph(
        self,
        text: str,
        box: Box,
        style: Style = theme.SMALL,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        middle: bool = False,
    ) -> None:
        """Wrapped text. What does not fit the box's height ends in an ellipsis."""
        lines, spacing = list(self._wrap(text, style, box.width)), style.size * _LINE_HEIGHT
        room = max(1, int(box.height / spacing + 0.05))
        if len(lines) > room:
            lines[room - 1 :] = [" ".join(lines[room - 1 : room + 1])]
        top = (box.height - len(lines) * spacing) / 2 if middle else 0
        for number, line in enumerate(lines):
            row = Box(box.x, box.y + top + number * spacing, box.width, spacing)
            self.text(line, row, style, colour, align)

    def paragraph_height(self, text: str, style: Style, width: float) -> float:
        return len(self._wrap(text, style, width)) * style.size * _LINE_HEIGHT

    def text_width(self, text: str, style: Style) -> float:
        return (
            fonts.width_of(fonts.drawable(text), style.face, self.pixels(style.size)) / self.scale
        )

    def _set_line(self, text: str, box: Box, style: Style, colour: Colour, align: Align) -> _Line:
        rect, smallest = self.rect(box), self.pixels(theme.SMALLEST_TYPE)
        shown, size = fonts.fit(text, style.face, self.pixels(style.size), smallest, rect.width)
        line = (shown, style.face, size, colour)
        picture = self.cached(line, lambda: fonts.render(*line))
        baseline = rect.centery + round(size * 0.36)  # Centres the capitals.
        left = rect.x + round((rect.width - picture.width) * _ALIGNMENT[align])
        place = (left, baseline - fonts.ascent_of(shown, style.face, size))
        return _Line(picture, place, size, cut=shown != fonts.drawable(text))

    def _wrap(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        return fonts.wrap(text, style.face, self.pixels(style.size), self.pixels(width))


def _area(picture: pygame.Surface) -> int:
    return picture.width * picture.height + 500  # Even a tiny one has its overheads.


@lru_cache(maxsize=2048)
def _disc(radius: int, fill: Colour | None, edge: Colour | None, thick: int) -> pygame.Surface:
    """A disc whose edge is `thick` pixels wide, antialiased, with premultiplied alpha."""
    offsets = np.arange(2 * radius) + 0.5 - radius
    depth = radius + 0.5 - np.hypot(offsets[:, None], offsets)[..., None]
    outer, inner = depth.clip(0, 1), (depth - thick).clip(0, 1)
    inside, rim = ((*colour, 255) if colour else _CLEAR for colour in (fill, edge))
    rgba = (inner * inside + (outer - inner) * rim).round().astype(np.uint8)
    flat = pygame.image.frombytes(rgba.tobytes(), (2 * radius,) * 2, "RGBA")
    return flat.convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def _draw_rounded(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour | None,
    edge: Colour | None,
    radius: int,
    thick: int,
) -> None:
    """Four quarters of a disc, and plain fills between them. Sizes are in real pixels."""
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
        corners = _disc(r, fill, edge, thick)
        for x, left in ((rect.left, 0), (rect.right - r, r)):
            for y, top in ((rect.top, 0), (rect.bottom - r, r)):
                surface.blit(corners, (x, y), (left, top, r, r), pygame.BLEND_PREMULTIPLIED)


def _rounded_picture(
    size: tuple[int, int], fill: Colour | None, edge: Colour | None, radius: int, thick: int
) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    _draw_rounded(picture, picture.get_rect(), fill, edge, radius, thick)
    return picture
