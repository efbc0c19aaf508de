"""What every screen has in common.

A scene lives on the app's stack. Only the top one gets events, `update` and `draw`; `resume`
is called whenever it comes to the top, and `close` once, when it leaves the stack.
"""

from collections.abc import Container
from typing import TYPE_CHECKING

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Controls
from game.ui.kit.geometry import BACK_BUTTON, SCREEN_TITLE, Box
from game.ui.kit.widgets import Button, Widget

if TYPE_CHECKING:
    from game.ui.app import App


class Scene:
    first_focus = ""
    is_dialog = False  # Drawn over a dimmed still of the scene beneath.
    leaves_on_any_press = False
    own_keys: Container[int] = ()  # These go to `key` ahead of the widgets, and they repeat.

    def __init__(self, app: "App") -> None:
        self.app = app
        self.controls = Controls(app.sound)
        self.controls.focus = self.first_focus

    def widgets(self) -> list[Widget]:
        """The controls as they are now, in Tab order."""
        return []

    def update(self, dt: float) -> bool:
        """Let time pass. Returns whether the picture has changed."""
        return False

    def draw(self, canvas: Canvas) -> None:
        """Draw what lies under the widgets. Drawing changes nothing."""

    def draw_over(self, canvas: Canvas) -> None:
        """Draw what lies over the widgets."""

    def key(self, key: int) -> None:
        """A key that no widget wanted."""

    def scroll(self, rows: int) -> None:
        """The wheel; positive is down."""

    def paste(self, text: str) -> bool:
        """Whether the scene took the text. If not, the app tries it as a net."""
        return False

    def back(self) -> None:
        self.app.pop()

    def resume(self) -> None:
        pass

    def close(self) -> None:
        pass

    def back_button(self) -> Button:
        return Button(
            "BACK", BACK_BUTTON, self.back, label="MENU" if len(self.app.stack) == 2 else "BACK"
        )


def draw_title(canvas: Canvas, title: str) -> None:
    canvas.text(title, SCREEN_TITLE, theme.HEADING)


def heading_of(panel: Box) -> Box:
    return panel.inset(16, 0).band(10, 28)


def draw_panel(canvas: Canvas, box: Box, heading: str) -> None:
    canvas.panel(box)
    canvas.text(heading, heading_of(box), theme.LABEL, theme.QUIET)
