"""What every screen has in common.

A scene lives on its host's stack. Only the top one gets events, `update` and `draw`; `resume`
is called whenever it comes to the top, and `close` once, when it leaves the stack.
"""

from collections.abc import Container, Sequence
from random import Random
from typing import Any, Protocol

from game.play.games import Game
from game.store.profile import Preferences
from game.store.savefile import Notices
from game.store.saves import Saves
from game.ui.kit import (
    BACK_BUTTON,
    SCREEN_TITLE,
    Audio,
    Box,
    Button,
    Canvas,
    Controls,
    Job,
    Widget,
    theme,
)
from game.workers.reviews import Reviewer

_UNFOCUSED_SECONDS = 10  # A net that is dropped on the window arrives without the focus.


class Host(Protocol):
    """All that a scene may ask of the window around it."""

    saves: Saves
    audio: Audio
    rng: Random
    warm_up: Job  # Solves 3×3, a little each frame.
    reviewer: Reviewer
    clock: float  # Seconds of dt so far.

    @property
    def stack(self) -> Sequence["Scene"]: ...

    @property
    def preferences(self) -> Preferences: ...

    @property
    def animated(self) -> bool:
        """False under reduced motion."""
        ...

    @property
    def focused(self) -> bool:
        """Whether the window is in use. If not, idle animation stops, and all else goes on."""
        ...

    def push(self, scene: "Scene") -> None: ...

    def pop(self) -> None: ...

    def swap(self, scene: "Scene") -> None:
        """Put a scene in the top one's place."""

    def quit(self) -> None: ...

    def prefer(self, **changes: Any) -> None: ...

    def sound(self, name: str) -> None: ...

    def toast(self, message: str) -> None: ...

    def report(self, notices: Notices) -> None:
        """Tell the player how a worker's saves are faring, in place of the last such report."""

    def paste(self) -> None:
        """Do what Ctrl+V does."""


class Scene:
    first_focus = ""
    is_dialog = False  # Drawn over a dimmed still of the scene beneath.
    leaves_on_any_press = False
    own_keys: Container[int] = ()  # These go to `key` ahead of the widgets, and they repeat.
    takes = "a net, or the path of a net, a bot or a class's folder"  # When pasted on.

    def __init__(self, host: Host) -> None:
        self.host = host
        self.controls = Controls(host.sound)
        self.controls.focus = self.first_focus
        self.idle = 0.0  # Seconds since the player last did anything here.

    @property
    def is_unwatched(self) -> bool:
        return not self.host.focused and self.idle > _UNFOCUSED_SECONDS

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
        """Whether the scene took the text. If not, it is tried as a net."""
        return False

    def back(self) -> None:
        self.host.pop()

    def resume(self) -> None:
        pass

    def close(self) -> None:
        pass

    def back_button(self) -> Button:
        return Button(
            "back", BACK_BUTTON, self.back, label="MENU" if len(self.host.stack) == 2 else "BACK"
        )


def choose_card(host: Host, game: Game, card: str) -> None:
    """Have the menu offer this card for this game, now and at the next launch."""
    host.prefer(cards={**host.preferences.cards, game.id: card})


def draw_title(canvas: Canvas, title: str) -> None:
    canvas.text(title, SCREEN_TITLE, theme.HEADING)


def heading_of(panel: Box) -> Box:
    return panel.inset(16, 0).row(10, 28)


def draw_panel(canvas: Canvas, box: Box, heading: str) -> None:
    canvas.panel(box)
    canvas.text(heading, heading_of(box), theme.LABEL, theme.QUIET)


def draw_note(canvas: Canvas, box: Box, title: str, sentence: str, colour: theme.Colour) -> None:
    canvas.panel(box, theme.GROUND, radius=10)
    inside = box.inset(14, 10)
    canvas.text(title.upper(), inside.row(0, 26), theme.LABEL, colour)
    canvas.paragraph(sentence, inside.row(30, inside.height - 26), theme.BODY)
