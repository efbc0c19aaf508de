"""The window, where it fits on the desktop, and the canvas that follows its size.

A window is measured in points, its own unit: 1.5 pixels at 150%.
"""

import ctypes
import os
import sys
from contextlib import suppress

import pygame

from game.core.assets import asset
from game.store.profile import Preferences
from game.ui.kit import fonts, theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Point

_SETTLE_SECONDS = 0.5
_TITLE_BAR = 40
_BORDER = 8
_TASK_BAR = 50


class Display:
    def __init__(self, preferences: Preferences) -> None:
        pygame.display.init()
        if pygame.display.get_driver() == "x11":
            # X11 takes plain pixels directly. OpenGL would cost 10 ms a frame without a GPU.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.font.init()
        pygame.display.set_allow_screensaver(True)
        pygame.key.set_repeat(350, 40)
        area = usable_area()
        smallest = _fitted(theme.SMALLEST_WINDOW, area).size
        width, height = _fitted(preferences.window, area).size
        place = _fitted((max(width, smallest[0]), max(height, smallest[1])), area)
        self.window = pygame.Window(
            theme.TITLE, place.size, place.topleft, resizable=True, allow_high_dpi=True
        )
        self.window.minimum_size = smallest
        self.window.set_icon(pygame.image.load(asset("icon.png")))
        self._size = self._remembered = self.window.size
        self._unchanged_for = 0.0
        self._full_screen = False
        self.set_full_screen(preferences.full_screen)
        self._canvas = Canvas(self.window.get_surface())

    def canvas(self) -> Canvas:
        """The canvas for this frame. A resize frees the old surface, so never keep one."""
        surface = self.window.get_surface()
        if surface.size != self._canvas.size:
            self._canvas = Canvas(surface)
        self._canvas.surface = surface
        return self._canvas

    def flip(self) -> None:
        self.window.flip()

    def update(self, dt: float) -> bool:
        """Whether the window has changed size."""
        self._unchanged_for += dt
        if self.window.size == self._size:
            return False
        self._size, self._unchanged_for = self.window.size, 0
        return True

    @property
    def settled(self) -> bool:
        return self._unchanged_for > _SETTLE_SECONDS

    def take_new_size(self) -> tuple[int, int] | None:
        """The size that the player has dragged it to, once."""
        if self._full_screen or self._size == self._remembered:
            return None
        self._remembered = self._size
        return self._size

    def to_stage(self, position: Point) -> Point:
        """A mouse position in stage units. On a high-DPI screen, it is coarser than pixels."""
        canvas, (width, height) = self.canvas(), self.window.size
        return canvas.to_stage(
            (position[0] * canvas.size[0] / width, position[1] * canvas.size[1] / height)
        )

    def set_full_screen(self, wanted: bool) -> None:
        if wanted and not self._full_screen:
            self.window.set_fullscreen(desktop=True)
        elif self._full_screen and not wanted:
            self.window.set_windowed()
            self._size = self._remembered
        self._full_screen = wanted

    def close(self) -> None:
        self.window.destroy()
        fonts.forget()
        pygame.quit()


def usable_area() -> pygame.Rect:
    """The main screen, less its task bar or dock.

    pygame does not pass this question on to SDL, and on Windows its own desktop size is in pixels.
    """
    area = (ctypes.c_int * 4)()
    with suppress(OSError, AttributeError):
        _loaded_sdl().SDL_GetDisplayUsableBounds(0, area)
    if area[2] > 0 and area[3] > 0:
        return pygame.Rect(*area)
    width, height = pygame.display.get_desktop_sizes()[0]
    return pygame.Rect(0, 0, width, height - _TASK_BAR)


def _loaded_sdl() -> ctypes.CDLL:
    """The copy of SDL that pygame has started."""
    if sys.platform == "win32":
        # Loading it by name would, in a bundle, give a second copy, which knows of no screen.
        find_loaded = ctypes.WinDLL("kernel32").GetModuleHandleW
        find_loaded.restype = ctypes.c_void_p
        return ctypes.CDLL("SDL2.dll", handle=find_loaded("SDL2.dll"))
    return ctypes.CDLL(pygame.display.__file__)


def _fitted(size: tuple[int, int], area: pygame.Rect) -> pygame.Rect:
    """A window of this size, shrunk in proportion if need be, and centred with its frame in view.

    >>> _fitted((1280, 800), pygame.Rect(0, 0, 1280, 672))  # 1920×1080 at 150%, with a task bar
    Rect(141, 40, 998, 624)
    """
    room = area.inflate(-2 * _BORDER, -_TITLE_BAR - _BORDER)
    room.top = area.top + _TITLE_BAR
    shrink = min(1, room.width / max(size[0], 1), room.height / max(size[1], 1))
    window = pygame.Rect(0, 0, round(size[0] * shrink), round(size[1] * shrink))
    window.center = room.center
    return window
