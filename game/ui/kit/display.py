"""The window, and the canvas that follows its size."""

import os

import pygame

from game.core.assets import asset
from game.store.profile import Preferences
from game.ui.kit import desktop, fonts, theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Point

_SETTLE_SECONDS = 0.5


class Display:
    def __init__(self, preferences: Preferences) -> None:
        pygame.display.init()
        if pygame.display.get_driver() == "x11":
            # X11 takes plain pixels directly. OpenGL would cost 10 ms a frame without a GPU.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.font.init()
        pygame.display.set_allow_screensaver(True)
        pygame.key.set_repeat(350, 40)
        area = desktop.usable_area()
        smallest = desktop.fitted(theme.SMALLEST_WINDOW, area).size
        width, height = desktop.fitted(preferences.window, area).size
        place = desktop.fitted((max(width, smallest[0]), max(height, smallest[1])), area)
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
