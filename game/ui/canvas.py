"""Drawing in stage units, sharp at the window's real size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
import pygame

from game.ui import fonts, pen, theme
from game.ui.geometry import STAGE, Box, Point
from game.ui.theme import Colour, Style

Align = Literal["left", "centre", "right"]
_ALIGNMENT = {"left": 0, "centre": 0.5, "right": 1}
_LINE_HEIGHT = 1.3
_CACHED_WINDOWS = 6  # Cached pictures may add up to this many times the window's area.


class Writing(NamedTuple):
    """A line of text as it was drawn, for tests of the layout."""

    text: str
    ink: pygame.Rect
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
        self._room = _CACHED_WINDOWS * max(surface.width * surface.height, 10**6)

    def to_stage(self, pixel: Point) -> Point:
        return (pixel[0] - self._origin[0]) / self.scale, (pixel[1] - self._origin[1]) / self.scale

    def to_pixel(self, point: Point) -> Point:
        return point[0] * self.scale + self._origin[0], point[1] * self.scale + self._origin[1]

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def rect(self, box: Box) -> pygame.Rect:
        left, top = map(round, self.to_pixel((box.x, box.y)))
        return pygame.Rect(left, top, self.pixels(box.width), self.pixels(box.height))

    def cached(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key in self._pictures:
            self._pictures.move_to_end(key)
            return self._pictures[key]
        picture = self._pictures[key] = make()
        self._room -= _area(picture)
        while self._room < 0 and len(self._pictures) > 1:
            self._room += _area(self._pictures.popitem(last=False)[1])
        return picture

    def still(self, key: Hashable, box: Box, draw: Callable[[], None]) -> None:
        """Draw something costly once, and copy its pixels for as long as `key` is the same."""
        rect = self.rect(box).clip(self.surface.get_rect())

        def capture() -> pygame.Surface:
            draw()
            return self.surface.subsurface(rect).copy()

        self.surface.blit(self.cached((key, box), capture), rect)

    def panel(
        self,
        box: Box,
        fill: Colour | None = theme.PANEL,
        edge: Colour | None = theme.EDGE,
        radius: float = theme.RADIUS,
        line: float = 1,
    ) -> None:
        """A rounded rectangle: four small antialiased corners, and plain fills between them."""
        rect = self.rect(box)
        thick = self.pixels(line) if edge else 0
        r = min(max(thick, self.pixels(radius)), rect.width // 2, rect.height // 2)
        tall, wide = rect.inflate(-2 * r, 0), rect.inflate(0, -2 * r)
        if fill:
            self._fill(fill, tall)
            self._fill(fill, pygame.Rect(wide.x, wide.y, r, wide.height))
            self._fill(fill, pygame.Rect(wide.right - r, wide.y, r, wide.height))
        if edge:
            for y in (tall.top, tall.bottom - thick):
                self._fill(edge, pygame.Rect(tall.x, y, tall.width, thick))
            for x in (wide.left, wide.right - thick):
                self._fill(edge, pygame.Rect(x, wide.y, thick, wide.height))
        if r:
            disc = self.cached((r, thick, fill, edge), lambda: _disc(r, thick, fill, edge))
            for x, left in ((rect.left, 0), (rect.right - r, r)):
                for y, top in ((rect.top, 0), (rect.bottom - r, r)):
                    self.surface.blit(disc, (x, y), (left, top, r, r), pygame.BLEND_PREMULTIPLIED)

    def bar(self, box: Box, colour: Colour) -> None:
        self.panel(box, colour, None, radius=min(box.width, box.height) / 2)

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        if radius * self.scale < 3:  # A tiny aacircle comes out hollow.
            self.bar(Box.around(centre, 2 * self.pixels(radius) / self.scale), colour)
        else:
            pygame.draw.aacircle(self.surface, colour, self.to_pixel(centre), self.pixels(radius))

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        pixels, thick = [self.to_pixel(point) for point in points], self.pixels(width)
        for start, end in pairwise(pixels):
            if thick == 1:
                pygame.draw.aaline(self.surface, colour, start, end)
            elif span := pygame.Vector2(end) - start:
                # A thick aaline thins on diagonals, so this is a polygon with smooth sides.
                side = span.normalize().rotate(90) * (thick - 1) / 2
                corners = [start + side, end + side, end - side, start - side]
                if thick > 2:
                    pygame.draw.polygon(self.surface, colour, corners)
                pygame.draw.aaline(self.surface, colour, corners[0], corners[1])
                pygame.draw.aaline(self.surface, colour, corners[2], corners[3])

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
        rect, smallest = self.rect(box), self.pixels(theme.SMALLEST_TYPE)
        shown, size = fonts.fit(text, style.face, self.pixels(style.size), smallest, rect.width)
        if not fonts.width_of(shown, style.face, size):
            return
        font = fonts.font_for(shown, style.face, size)
        picture = self.cached(
            (shown, style.face, size, colour), lambda: font.render(shown, True, colour)
        )
        baseline = rect.centery + round(size * 0.36)  # Centres the capitals.
        place = (
            rect.x + round((rect.width - picture.width) * _ALIGNMENT[align]),
            baseline - font.get_ascent(),
        )
        self.surface.blit(picture, place)
        if self.writings is not None:
            ink = picture.get_bounding_rect().move(place)
            self.writings.append(Writing(text, ink, size, shown != fonts.drawable(text)))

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

    def _wrap(self, text: str, style: Style, width: float) -> tuple[str, ...]:
        return fonts.wrap(text, style.face, self.pixels(style.size), self.pixels(width))

    def _fill(self, colour: Colour, rect: pygame.Rect) -> None:
        # Surface.fill shifts a rectangle that starts off the surface, instead of cutting it.
        self.surface.fill(colour, rect.clip(self.surface.get_rect()))


def _area(picture: pygame.Surface) -> int:
    return picture.width * picture.height + 500  # Even a tiny one has its overheads.


def _disc(radius: int, thick: int, fill: Colour | None, edge: Colour | None) -> pygame.Surface:
    offsets = np.arange(2 * radius) + 0.5 - radius
    depth = radius + 0.5 - np.hypot(offsets[:, None], offsets)[..., None]
    outer, inner = depth.clip(0, 1), (depth - thick).clip(0, 1)
    clear = (0, 0, 0, 0)
    rgba = inner * ((*fill, 255) if fill else clear) + (outer - inner) * (
        (*edge, 255) if edge else clear
    )
    flat = pygame.image.frombytes(
        rgba.round().astype(np.uint8).tobytes(), (2 * radius,) * 2, "RGBA"
    )
    return flat.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
