"""A message or a question over the current screen."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.core.errors import NoughtsError
from game.ui.kit import STAGE, Action, Box, Button, Canvas, Widget, clipboard, theme
from game.ui.scenes.scene import Host, Scene

_CHARACTERS_A_LINE = 56  # A cautious count, so that the box is never too short.


class Answer(NamedTuple):
    id: str
    label: str
    action: Action | None = None


class Dialog(Scene):
    """Each answer closes the dialog, then acts. The first is lit; Esc gives none."""

    is_dialog = True

    def __init__(
        self,
        host: Host,
        title: str,
        message: str,
        answers: Sequence[Answer] = (Answer("ok", "OK"),),
    ) -> None:
        super().__init__(host)
        self.title, self.message = title, message
        self._answers = answers
        self.controls.focus = answers[0].id
        lines = sum(len(part) // _CHARACTERS_A_LINE + 1 for part in message.split("\n"))
        self.box = Box.around(STAGE.centre, 680, 190 + 24 * min(lines, 20))

    def widgets(self) -> list[Widget]:
        row = self.box.inset(32, 28).row(-48, 48)
        cells = row.grid(max(3, len(self._answers)), gap=12)[-len(self._answers) :]
        return [
            Button(key, cell, partial(self._answer, action), label=label, lit=cell is cells[0])
            for cell, (key, label, action) in zip(cells, self._answers, strict=True)
        ]

    def draw(self, canvas: Canvas) -> None:
        inside = self.box.inset(32, 28)
        canvas.panel(self.box, edge=theme.FAINT)
        canvas.text(self.title, inside.row(0, 40), theme.HEADLINE)
        canvas.paragraph(self.message, inside.row(56, inside.height - 120), theme.BODY)

    def _answer(self, action: Action | None) -> None:
        self.host.pop()
        if action:
            action()


def attempt(host: Host, failure_title: str, action: Action) -> None:
    """Do something that bad input can stop, and if it does, say why."""
    try:
        action()
    except NoughtsError as error:
        host.push(Dialog(host, failure_title, as_sentence(error)))


def copy(host: Host, text: str) -> None:
    def write() -> None:
        clipboard.write(text)
        host.toast("Copied to the clipboard.")

    attempt(host, "Not copied", write)


def as_sentence(error: Exception | str) -> str:
    message = str(error)
    return f"{message[:1].upper()}{message[1:]}."
