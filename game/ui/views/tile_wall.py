"""A wall of tiles in rows, one for each question of an exam.

A right tile is solid, a wrong one is hollow, and one that is partly right is partly filled. A
tile flips over when it changes. Tiles are numbered from 0, row after row.
"""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import count

import numpy as np
import pygame
from numpy.typing import ArrayLike

from game.ui.kit import Box, Canvas, Colour, Point, blend, draw_symbol, theme

_FULL, _BLANK = 8, 9  # A face is so many eighths full, or blank.
_FRAMES = 4  # Of a flip's half turn, and of its afterglow; few, so that their pictures stay cached.
_FLIP_SECONDS, _GLOW_SECONDS, _STAGGER_SECONDS = 0.28, 0.8, 0.1
_SETTLED = _FLIP_SECONDS + _GLOW_SECONDS
_RIPPLE_SECONDS = 0.6  # To cross the wall.
_PULSE_SECONDS = 0.9
_LARGEST_PITCH = 44
_GAP = 0.16  # Between tiles, as a share of their pitch.


class TileWall:
    def __init__(
        self, box: Box, counts: Sequence[int], row_gap: float = 10, least_height: float = 0
    ) -> None:
        """`counts` has each row's number of tiles. They are as large as the box allows."""
        self.box = box
        self.rows, self.tiles = _lay_out(box, counts, row_gap, least_height)
        self._centres = np.array([tile.centre for tile in self.tiles])
        self._pitch = self.tiles[0].width
        self._wanted = np.full(len(self.tiles), _BLANK)
        self._faces = self._wanted.copy()
        self._ages = np.full(len(self.tiles), _SETTLED)  # Since its flip began; below 0, it waits.
        self._seconds = 0.0

    def show(self, fills: ArrayLike, animate: bool = True) -> None:
        """`fills` has a share from 0 to 1 for each tile. Only 1 looks full, and only 0 empty."""
        shares = np.asarray(fills, dtype=np.float64)
        eighths = np.rint(shares * _FULL).clip(shares > 0, _FULL - (shares < 1))
        self._wanted = eighths.astype(np.intp)
        if not animate:
            self._faces, self._ages[:] = self._wanted.copy(), _SETTLED

    def ripple(self, start: int = 0, from_blank: bool = False) -> None:
        """Flip every tile, in a wave that spreads from this one."""
        distances = np.hypot(*(self._centres - self._centres[start]).T)
        self._ages = -distances / self.box.width * _RIPPLE_SECONDS
        if from_blank:
            self._faces[:] = _BLANK

    def update(self, dt: float) -> bool:
        """Whether a tile is still moving."""
        self._seconds += dt
        due = (self._faces != self._wanted) & (self._ages >= _FLIP_SECONDS)
        self._ages[due] = -_STAGGER_SECONDS * (np.flatnonzero(due) * 0.618 % 1)
        before, self._ages = self._ages, self._ages + dt
        edge_on = (before < _FLIP_SECONDS / 2) & (self._ages >= _FLIP_SECONDS / 2)
        self._faces[edge_on] = self._wanted[edge_on]
        return bool((before < _SETTLED).any())

    def tile_at(self, point: Point) -> int | None:
        reaches = abs(self._centres - point).max(axis=1)
        return int(reaches.argmin()) if reaches.min() <= self._pitch * 0.75 else None

    def neighbour(self, tile: int, across: int, down: int) -> int | None:
        """The next tile in reading order, or the nearest on the line above or below."""
        if across:
            return tile + across if 0 <= tile + across < len(self.tiles) else None
        aside, ahead = (self._centres - self._centres[tile]).T
        costs = np.where(ahead * down > 1, abs(ahead) * self.box.width + abs(aside), np.inf)
        return int(costs.argmin()) if costs.min() < np.inf else None

    def draw(self, canvas: Canvas, dimmed: bool = False) -> None:
        """`dimmed` darkens the right tiles, so that the wrong ones stand out."""
        half, gap = self._pitch / 2, canvas.pixels(self._pitch * _GAP)
        # Both edges are rounded, so that the gaps are even at any scale.
        near, far = (
            np.rint((self._centres + reach) * canvas.scale + canvas.to_pixel((0, 0))).astype(int)
            for reach in (-half, half)
        )
        widths, heights = np.maximum(far - near - gap, 1).T
        upright = np.ceil(abs(np.cos(np.pi * (self._ages / _FLIP_SECONDS).clip(0, 1))) * _FRAMES)
        shown = np.maximum(heights * upright // _FRAMES, 1).astype(int)
        fading = ((_SETTLED - self._ages) / _GLOW_SECONDS).clip(0, 1) ** 2
        glows = np.rint(fading * _FRAMES * (self._ages >= _FLIP_SECONDS / 2)).astype(int)
        near += gap // 2
        near[:, 1] += (heights - shown) // 2
        # Flat lists: a list for each tile would keep waking the garbage collector.
        looks = (each.tolist() for each in (self._faces, glows, widths, shown))
        pictures = map(partial(_picture, dimmed), *looks)
        places = zip(*near.T.tolist(), strict=True)
        canvas.surface.fblits(zip(pictures, places, strict=True), pygame.BLEND_PREMULTIPLIED)

    def draw_alarms(self, canvas: Canvas, pulsing: bool) -> None:
        """Make each tile that is not yet right large and bright. It suits the last few."""
        beat = round(self._seconds / _PULSE_SECONDS % 1 * 12) / 12 if pulsing else 0.3
        wrong = [self.tiles[tile] for tile in np.flatnonzero(self._wanted < _FULL)]
        for tile in wrong:
            halo = tile.inset(-self._pitch * (0.3 + 0.6 * theme.ease(beat)))
            canvas.panel(halo, None, blend(theme.BAD, theme.PANEL, beat), halo.width * 0.3, line=2)
        for tile in wrong:
            box = tile.inset(-self._pitch * 0.2)
            canvas.panel(box, theme.BAD, theme.PANEL, box.width * 0.26)
            draw_symbol(canvas, "alert", box.inset(box.width * 0.08), theme.GROUND)

    def ring(self, canvas: Canvas, tile: int, colour: Colour) -> None:
        box = self.tiles[tile].inset(-4)
        canvas.panel(box.inset(-1.5), None, theme.GROUND, box.width * 0.36, line=5)
        canvas.panel(box, None, colour, box.width * 0.3, line=2.5)


def _lay_out(
    box: Box, counts: Sequence[int], row_gap: float, least_height: float
) -> tuple[list[Box], list[Box]]:
    """Each row's box, and each tile's, which includes its share of the gaps."""
    for columns in count(math.ceil(box.width / _LARGEST_PITCH)):
        pitch = box.width / columns
        depths = [math.ceil(tiles / columns) * pitch for tiles in counts]
        heights = [max(depth, least_height) for depth in depths]
        if (spare := box.height - sum(heights)) >= row_gap * (len(counts) - 1):
            break
    gap = min(2 * row_gap, spare / max(1, len(counts) - 1))
    rows, tiles, top = [], [], box.y + (spare - gap * (len(counts) - 1)) / 2
    for number, depth, height in zip(counts, depths, heights, strict=True):
        rows.append(Box(box.x, top, box.width, height))
        first = Box(box.x, top + (height - depth) / 2, pitch, pitch)
        tiles += [first.moved(n % columns * pitch, n // columns * pitch) for n in range(number)]
        top += height + gap
    return rows, tiles


@lru_cache(maxsize=2048)
def _picture(dimmed: bool, face: int, glow: int, width: int, height: int) -> pygame.Surface:
    """One tile, antialiased, with premultiplied alpha. Sizes are in real pixels."""
    lit = glow / _FRAMES
    green = blend(theme.PANEL, theme.GOOD, 0.3 if dimmed else 0.68)
    green = blend(green, blend(theme.GOOD, theme.TEXT, 0.65), lit)
    hollow = blend(theme.GROUND, theme.BAD, 0.08 + 0.8 * lit * (face == 0))
    edge = {0: theme.BAD, _FULL: green, _BLANK: theme.EDGE}.get(
        face, blend(theme.BAD, green, (face / _FULL) ** 1.5 * 0.8)
    )
    radius = min(width * 0.24, height / 2)
    across, down = (
        abs(np.arange(side) + 0.5 - side / 2) - side / 2 + radius for side in (width, height)
    )
    depth = radius + 0.5 - np.hypot(down.clip(0)[:, None], across.clip(0))[..., None]
    rim = max(1, width * 0.11)
    outer, inner = depth.clip(0, 1), (depth - rim).clip(0, 1)
    level = rim + (height - 2 * rim) * (1 - face / _FULL) if face < _FULL else 0
    filled = (np.arange(height) + 1 - level).clip(0, face > 0)[:, None, None]
    inside = filled * (*green, 255) + (1 - filled) * (*hollow, 255)
    if face == _BLANK:
        inside = np.array([*theme.PANEL, 255])
    rgba = (inner * inside + (outer - inner) * (*edge, 255)).round().astype(np.uint8)
    flat = pygame.image.frombytes(rgba.tobytes(), (width, height), "RGBA")
    return flat.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
