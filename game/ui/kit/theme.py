"""Colours, type and timing. Lengths are in stage units: pixels of a 1280×800 window."""

from functools import lru_cache
from typing import NamedTuple, TypeVar

from game.core.lines import Mark

Colour = tuple[int, int, int]
N = TypeVar("N", int, float)

TITLE = "Noughts & Neurons"
SMALLEST_WINDOW = (960, 600)

GROUND = (0x0B, 0x10, 0x20)
PANEL = (0x14, 0x1B, 0x33)
EDGE = (0x27, 0x31, 0x5A)
TEXT = (0xEE, 0xF2, 0xFF)
QUIET = (0x97, 0xA3, 0xCC)
CROSS = (0x35, 0xD6, 0xFF)
NOUGHT = (0xFF, 0x7A, 0x59)
ACCENT = (0xFF, 0xD1, 0x66)
GOOD = (0x5B, 0xE7, 0xA9)
BAD = (0xFF, 0x8F, 0xA3)
RAISED = (0x1E, 0x28, 0x4A)
FAINT = (0x55, 0x61, 0x8F)
VIOLET = (0xB3, 0x9C, 0xFF)
# Yellow against blue-violet stays distinct in every common kind of colour blindness.
POSITIVE = ACCENT
NEGATIVE = (0x80, 0x8C, 0xFF)

MARK_COLOURS: dict[Mark, Colour] = {"X": CROSS, "O": NOUGHT}


class Style(NamedTuple):
    face: str  # "heading" or "sentence"
    size: int


SMALLEST_TYPE = 16  # 12 px in the smallest window.
LOGO = Style("heading", 58)
FIGURE = Style("heading", 44)
HEADLINE = Style("heading", 32)
HEADING = Style("heading", 24)
LABEL = Style("heading", SMALLEST_TYPE)
ACTION = Style("heading", 18)
NAME = Style("sentence", 26)
CAPTION = Style("sentence", 24)  # To be read from the back of a room.
NOTE = Style("sentence", 22)
LEAD = Style("sentence", 20)
BODY = Style("sentence", 18)
SMALL = Style("sentence", SMALLEST_TYPE)

RADIUS = 14
FADE_SECONDS = 0.2


@lru_cache(maxsize=4096)
def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def clamp(value: N, lowest: N = 0, highest: N = 1) -> N:
    return max(lowest, min(highest, value))


def ease(share: float) -> float:
    """Quick at first, gentle at the end."""
    return 1 - (1 - clamp(share)) ** 3
