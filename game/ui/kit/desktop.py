"""Where a window fits. Everything is in points, the window's own unit: 1.5 pixels at 150%."""

import ctypes
import sys
from contextlib import suppress

import pygame

_TITLE_BAR = 40
_BORDER = 8
_TASK_BAR = 50


def usable_area() -> pygame.Rect:
    """The main screen, less its task bar or dock.

    pygame does not pass this question on to SDL, and on Windows its own desktop size is in pixels.
    """
    area = (ctypes.c_int * 4)()
    with suppress(OSError, AttributeError):
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
        sdl.SDL_GetDisplayUsableBounds(0, area)
    if area[2] > 0 and area[3] > 0:
        return pygame.Rect(*area)
    width, height = pygame.display.get_desktop_sizes()[0]
    return pygame.Rect(0, 0, width, height - _TASK_BAR)


def fitted(size: tuple[int, int], area: pygame.Rect) -> pygame.Rect:
    """A window of this size, shrunk in proportion if need be, and centred with its frame in view.

    >>> fitted((1280, 800), pygame.Rect(0, 0, 1280, 672))  # 1920×1080 at 150%, with a task bar
    Rect(141, 40, 998, 624)
    """
    room = area.inflate(-2 * _BORDER, -_TITLE_BAR - _BORDER)
    room.top = area.top + _TITLE_BAR
    shrink = min(1, room.width / max(size[0], 1), room.height / max(size[1], 1))
    window = pygame.Rect(0, 0, round(size[0] * shrink), round(size[1] * shrink))
    window.center = room.center
    return window
