"""A dialog that asks for a name."""

from collections.abc import Callable

import pygame

from game.ui.kit import STAGE, Box, Button, Canvas, Draft, TextField, Widget, theme
from game.ui.scenes.scene import Host, Scene

_BOX = Box.around(STAGE.centre, 680, 240)
_INSIDE = _BOX.inset(32, 28)


class NamingScene(Scene):
    is_dialog = True
    first_focus = "name"

    def __init__(self, host: Host, title: str, name: str, accept: Callable[[str], None]) -> None:
        super().__init__(host)
        self._title, self._draft, self._accept = title, Draft(name), accept

    def widgets(self) -> list[Widget]:
        self.own_keys = (pygame.K_RETURN, pygame.K_KP_ENTER) if self.controls.typing_in else ()
        _, accept, cancel = _INSIDE.row(-48, 48).grid(3, gap=12)
        named = bool(self._draft.text.strip())
        return [
            TextField("name", _INSIDE.row(60, 50), draft=self._draft),
            Button("accept", accept, self._finish, label="RENAME", lit=True, enabled=named),
            Button("cancel", cancel, self.back, label="CANCEL"),
        ]

    def key(self, key: int) -> None:
        if key in self.own_keys:
            self._finish()

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(_BOX, edge=theme.FAINT)
        canvas.text(self._title, _INSIDE.row(0, 40), theme.HEADLINE)

    def _finish(self) -> None:
        self.host.pop()
        self._accept(self._draft.text)
