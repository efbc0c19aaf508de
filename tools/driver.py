"""Drives the real app with real events, for the tests, the pictures and the benchmark."""

import time
from collections.abc import Callable
from pathlib import Path

import pygame

from game.ui.app import App
from game.ui.kit import Point, Widget

FRAME = 1 / 60
_DEADLINE_SECONDS = 120  # Only there to catch a hang.


class Driver:
    def __init__(self, folder: Path, size: tuple[int, int] | None = None) -> None:
        self.app = App(folder)
        if size:
            self.resize(size)
        self.app.frame(0)

    def resize(self, size: tuple[int, int]) -> None:
        self.app.display.window.size = size
        self.app.frame(0)

    def widget(self, name: str) -> Widget:
        found = self.app.scene.controls.find(name)
        if found is None:
            names = [widget.id for widget in self.app.scene.controls.widgets]
            raise LookupError(f"{type(self.app.scene).__name__} has no {name!r}, only {names}")
        return found

    def send(self, kind: int, **attributes: object) -> None:
        self.app.handle(pygame.Event(kind, attributes))
        self.app.update(0)

    def hover(self, name: str) -> Point:
        position = self.app.display.canvas().to_pixel(self.widget(name).box.centre)
        self.send(pygame.MOUSEMOTION, pos=position, buttons=(0, 0, 0))
        return position

    def click(self, *names: str, button: int = pygame.BUTTON_LEFT) -> None:
        for name in names:
            self.app.scene.controls.move(None)  # Each click is aimed afresh.
            position = self.hover(name)
            self.send(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
            self.send(pygame.MOUSEBUTTONUP, pos=position, button=button)

    def press(self, *keys: int, mod: int = 0, scancode: int = 0) -> None:
        for key in keys:
            self.send(pygame.KEYDOWN, key=key, mod=mod, scancode=scancode)
            self.send(pygame.KEYUP, key=key, mod=mod, scancode=scancode)

    def type(self, text: str) -> None:
        self.send(pygame.TEXTINPUT, text=text)

    def paste(self, text: str) -> None:
        pygame.scrap.put_text(text)
        self.press(pygame.K_v, mod=pygame.KMOD_CTRL)

    def drop(self, path: Path) -> None:
        self.send(pygame.DROPFILE, file=str(path))

    def wait(self, seconds: float) -> None:
        """Let game time pass, without drawing and without sleeping."""
        for _ in range(round(seconds / FRAME)):
            self.app.update(FRAME)

    def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _DEADLINE_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still waiting, in {type(self.app.scene).__name__}")
            self.app.scene.idle = 0
            self.app.update(FRAME)
            time.sleep(0.001)  # The worker's reader thread needs a turn.

    def picture(self) -> pygame.Surface:
        self.app.draw()
        return self.app.display.canvas().surface
