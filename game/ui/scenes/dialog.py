"""A message or a question over the current screen."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import STAGE, Box
from game.ui.kit.widgets import Action, Button, Widget
from game.ui.scenes.scene import Scene

if TYPE_CHECKING:
    from game.ui.app import App

_CHARACTERS_A_LINE = 56  # A cautious count, so that the box is never too short.


class Dialog(Scene):
    """Each answer closes the dialog, then acts. The first is lit; Esc gives none."""

    is_dialog = True

    def __init__(
        self,
        app: "App",
        title: str,
        message: str,
        answers: Mapping[str, Action | None] | None = None,
    ) -> None:
        super().__init__(app)
        self.title, self.message = title, message
        self._answers = answers or {"OK": None}
        self.controls.focus = next(iter(self._answers))
        lines = sum(len(part) // _CHARACTERS_A_LINE + 1 for part in message.split("\n"))
        self.box = Box.around(STAGE.centre, 680, 190 + 24 * min(lines, 20))

    def widgets(self) -> list[Widget]:
        row = self.box.inset(32, 28).band(-48, 48)
        cells = row.grid(max(3, len(self._answers)), gap=12)[-len(self._answers) :]
        return [
            Button(label, cell, partial(self._answer, action), lit=cell is cells[0])
            for cell, (label, action) in zip(cells, self._answers.items(), strict=True)
        ]

    def draw(self, canvas: Canvas) -> None:
        inside = self.box.inset(32, 28)
        canvas.panel(self.box, edge=theme.FAINT)
        canvas.text(self.title, inside.band(0, 40), theme.HEADLINE)
        canvas.paragraph(self.message, inside.band(56, inside.height - 120), theme.BODY)

    def _answer(self, action: Action | None) -> None:
        self.app.pop()
        if action:
            action()


def as_sentence(error: Exception) -> str:
    message = str(error)
    return f"{message[:1].upper()}{message[1:]}."
