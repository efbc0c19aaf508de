"""Putting a frame together: the backdrop, the scene, messages, and the fade from the last scene."""

from collections.abc import Sequence

import numpy as np
import pygame

from game.ui.kit import Canvas, Display, theme
from game.ui.messages import Messages
from game.ui.scenes.scene import Scene


class Compositor:
    def __init__(self, display: Display, messages: Messages) -> None:
        self._display, self._messages = display, messages
        self._outgoing: pygame.Surface | None = None  # The last scene's picture, fading.
        self._beneath: pygame.Surface | None = None  # What a dialog is drawn over.
        self._faded_for = 0.0

    def change_scene(self, fade: bool) -> None:
        self._outgoing = self._display.canvas().surface.copy() if fade else None
        self._beneath, self._faded_for = None, 0

    def update(self, dt: float) -> bool:
        """Whether the picture has changed."""
        if self._display.update(dt):
            self.change_scene(fade=False)
            return True
        fading = self._outgoing is not None
        self._faded_for += dt
        if self._faded_for >= theme.FADE_SECONDS:
            self._outgoing = None
        return fading

    def draw(self, stack: Sequence[Scene]) -> None:
        canvas, scene = self._display.canvas(), stack[-1]
        if scene.is_dialog:
            self._draw_beneath(canvas, next(s for s in reversed(stack) if not s.is_dialog))
        else:
            _draw_backdrop(canvas)
        _draw_scene(canvas, scene)
        scene.controls.draw_tip(canvas)
        self._messages.draw(canvas)
        if self._outgoing:
            gone = theme.ease(self._faded_for / theme.FADE_SECONDS)
            self._outgoing.set_alpha(round(255 * (1 - gone)))
            canvas.surface.blit(self._outgoing, (0, 0))

    def _draw_beneath(self, canvas: Canvas, scene: Scene) -> None:
        if self._beneath:
            canvas.surface.blit(self._beneath, (0, 0))
            return
        writings, canvas.writings = canvas.writings, None
        _draw_backdrop(canvas)
        _draw_scene(canvas, scene)
        _dim(canvas)
        self._beneath, canvas.writings = canvas.surface.copy(), writings


def _draw_scene(canvas: Canvas, scene: Scene) -> None:
    scene.draw(canvas)
    scene.controls.draw(canvas)
    scene.draw_over(canvas)


def _draw_backdrop(canvas: Canvas) -> None:
    canvas.surface.blit(canvas.cached("backdrop", lambda: _backdrop(canvas)), (0, 0))


def _dim(canvas: Canvas) -> None:
    canvas.surface.fill((84, 86, 104), special_flags=pygame.BLEND_RGB_MULT)


def _backdrop(canvas: Canvas) -> pygame.Surface:
    """The cabinet behind every screen: a dark ground, lit faintly in the two players' colours."""
    x, y = np.meshgrid(np.linspace(0, 1, 96), np.linspace(0, 1, 60), indexing="ij")
    light = np.zeros((*x.shape, 3)) + theme.GROUND
    for colour, across, down in ((theme.CROSS, 0, 0), (theme.NOUGHT, 1, 1)):
        falloff = np.exp(-((x - across) ** 2 + (y - down) ** 2) * 4.5)
        light += falloff[..., None] * colour * 0.085
    backdrop = pygame.Surface(canvas.size, 0, canvas.surface)
    small = pygame.Surface(x.shape, depth=32)
    pygame.surfarray.blit_array(small, light.astype(np.uint8))
    backdrop.blit(pygame.transform.smoothscale(small, canvas.size))
    width, height = canvas.size
    spacing, thick = canvas.pixels(40), canvas.pixels(1)
    for left in range(width // 2 % spacing, width, spacing):
        backdrop.fill((2, 3, 6), (left, 0, thick, height), pygame.BLEND_RGB_ADD)
    for top in range(height // 2 % spacing, height, spacing):
        backdrop.fill((2, 3, 6), (0, top, width, thick), pygame.BLEND_RGB_ADD)
    return backdrop
