"""What both games' reviews do: step through a finished game, and play on from any move."""

import pygame

from game.core.lines import MARKS
from game.play.match import Match
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import TOP_BAR, Box
from game.ui.kit.widgets import Action, Button, Widget, arrows
from game.ui.scenes.scene import Host, Scene, draw_title

_STEPS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_PAGEUP), -1),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_PAGEDOWN), 1),
    pygame.K_HOME: -99,
    pygame.K_END: 99,
}


class SteppingScene(Scene):
    first_focus = "move forth"
    own_keys = _STEPS

    def __init__(self, host: Host, match: Match, try_again: Action) -> None:
        super().__init__(host)
        self.match = match
        self.moves = list(match.moves)
        self.shown = len(self.moves) - 1
        self.sides = "".join(map(match.mark_of, match.human_seats)) or "XO"  # Who is judged.
        self._play_on = try_again

    def go(self, index: int) -> None:
        """The player has picked this move to look at."""
        self.shown = index

    def key(self, key: int) -> None:
        if key in _STEPS:
            self.scroll(_STEPS[key])

    def scroll(self, rows: int) -> None:
        self.go(theme.clamp(self.shown + rows, 0, len(self.moves) - 1))

    def stepping_buttons(self, row: Box) -> list[Widget]:
        back, forth = arrows(
            "move", row, self.scroll, self.shown > 0, self.shown < len(self.moves) - 1
        )
        again = Button(
            "try again",
            row.inset(60, 0),
            self._try_again,
            label="TRY AGAIN FROM HERE",
            lit=True,
            style=theme.ACTION,
            tip="Play on from just before this move.",
        )
        return [back, again, forth]

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "REVIEW")
        sides = "  against  ".join(f"{self.match.player_of(m).name} ({m})" for m in MARKS)
        canvas.text(sides, TOP_BAR.inset(210, 0), theme.BODY, theme.QUIET, "centre")

    def _try_again(self) -> None:
        self.match.rewind(self.shown)
        self.host.pop()
        self._play_on()
