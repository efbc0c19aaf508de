"""Putting a frame together: the backdrop, the scene, messages, and the fade from the last scene."""

from collections.abc import Sequence

import pygame

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.display import Display
from game.ui.messages import Messages
from game.ui.scenes.scene import Scene
from game.ui.views.backdrop import dim, draw_backdrop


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
            draw_backdrop(canvas)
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
        draw_backdrop(canvas)
        _draw_scene(canvas, scene)
        dim(canvas)
        self._beneath, canvas.writings = canvas.surface.copy(), writings


def _draw_scene(canvas: Canvas, scene: Scene) -> None:
    scene.draw(canvas)
    scene.controls.draw(canvas)
    scene.draw_over(canvas)
