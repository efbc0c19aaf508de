"""The hand-ins that gave no entrant, each with the reason and what to do."""

from collections.abc import Sequence

from game.play.bots.folder import LeftOut
from game.ui.kit import Button, Canvas, Scroller, Widget, theme
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.scenes.workshop.tournament.layout import FOOTER, PANEL

_ROWS = PANEL.inset(16, 0).row(16, 568).grid(1, 8, gap=6)


def left_out_button(host: Host, left_out: Sequence[LeftOut], lit: bool = False) -> list[Widget]:
    """The button that opens the list, or none if the list is empty."""
    button = Button(
        "left out",
        FOOTER.column(0, 150),
        lambda: host.push(LeftOutScene(host, left_out)),
        label=f"{len(left_out):,} LEFT OUT",
        lit=lit,
    )
    return [button] if left_out else []


class LeftOutScene(Scene):
    first_focus = "back"

    def __init__(self, host: Host, left_out: Sequence[LeftOut]) -> None:
        super().__init__(host)
        self._left_out = left_out
        self._pages = Scroller(len(_ROWS), lambda: len(left_out), paged=True)

    def widgets(self) -> list[Widget]:
        return [*self._pages.arrows("page", FOOTER.column(-76, 76)), self.back_button()]

    def scroll(self, rows: int) -> None:
        self._pages.scroll(rows)

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, f"{len(self._left_out):,} LEFT OUT")
        canvas.panel(PANEL)
        for (_, reason, hand_in), row in self._pages.placed(self._left_out, _ROWS):
            canvas.panel(row, theme.RAISED, None, 10)
            name, words = row.inset(16, 6).grid(1, 2)
            canvas.text(hand_in, name, theme.NOTE)
            canvas.text(reason, words, theme.BODY, theme.ACCENT)
