"""The marks: a row for each bot, and for each hand-in that has none."""

from functools import partial

from game.play.marking.book import MarkBook, MarkRow
from game.play.marking.marks import RIVALS
from game.play.names import telling_part
from game.ui.kit import Box, Canvas, Controls, Scroller, Widget, theme
from game.ui.scenes.scene import Host
from game.ui.scenes.workshop.bots.open_card import open_card
from game.ui.scenes.workshop.tournament.layout import BODY, FOOTER
from game.ui.views.faces import Pose, character, draw_face

_ROWS = BODY.grid(1, 10, gap=3)


class MarksView:
    def __init__(self, host: Host, controls: Controls, book: MarkBook) -> None:
        self._host, self._controls, self._book = host, controls, book
        self._pages = Scroller(len(_ROWS), lambda: len(self._rows), paged=True)
        self.refresh()

    def refresh(self) -> None:
        self._rows = self._book.rows()
        self._hand_ins = {row.hand_in for row in self._rows}

    def scroll(self, rows: int) -> None:
        self._pages.scroll(rows)

    def widgets(self) -> list[Widget]:
        rows = [
            Widget(
                f"mark {row.path}",
                box,
                partial(open_card, self._host, row.player, row.mark) if row.player else None,
                tip="\n".join(filter(None, [row.hand_in, _remark(row)])),
                group="marks",
            )
            for row, box in self._pages.placed(self._rows, _ROWS)
        ]
        return [*rows, *self._pages.arrows("page", FOOTER.column(-180, 180))]

    def update(self, dt: float) -> bool:
        return False

    def draw(self, canvas: Canvas) -> None:
        if not self._rows:
            words = "Drop a class's folder on this window, to give each bot a mark."
            canvas.text(words, BODY, theme.CAPTION, theme.QUIET, "centre")
        for row, box in self._pages.placed(self._rows, _ROWS):
            self._draw_row(canvas, row, box)
        if self._book.marks:
            hint = "Click a bot for its report card."
            canvas.text(hint, FOOTER.inset(200, 0), theme.BODY, theme.QUIET, "centre")
        if self._pages.steps > 1:
            page = f"{self._pages.step + 1} of {self._pages.steps}"
            canvas.text(page, FOOTER.column(-140, 100), colour=theme.QUIET, align="centre")

    def _draw_row(self, canvas: Canvas, row: MarkRow, box: Box) -> None:
        player, mark = row.player, row.mark
        hover = self._controls.look(f"mark {row.path}").hover if player else 0
        canvas.panel(box, theme.blend(theme.RAISED, theme.EDGE, hover), None, 10)
        who, figures, remark = box.column(62, 330), box.column(400, 200), box.column(620, 570)
        hand_in = row.hand_in
        if canvas.text_width(hand_in, theme.NOTE) > who.width:
            hand_in = telling_part(hand_in, self._hand_ins)
        if player:
            draw_face(canvas, player.face, Box.around((box.x + 30, box.centre[1]), 48), Pose())
            name = player.name + " · sampled" * bool(mark and mark.sampled)
            canvas.text(name, who.row(28, 20), colour=theme.QUIET)
        canvas.text(hand_in, who.row(2, 27) if player else who, theme.NOTE)
        if not mark:
            return
        if player and mark.mark is not None:
            canvas.text(str(mark.mark), figures.column(0, 64), theme.HEADLINE, align="right")
            track = Box.around(figures.centre, figures.width, 12).column(80, 120)
            canvas.bar(track, theme.GROUND)
            if mark.mark:
                length = max(track.height, round(track.width * mark.mark / 100))
                canvas.bar(track.column(0, length), character(player.face).colour)
        elif mark.shares:  # Ultimate has no single mark.
            for rival, share, cell in zip(RIVALS, mark.shares, figures.grid(3), strict=True):
                canvas.text(f"{share:.0%}", cell.row(2, 27), theme.HEADING, align="centre")
                canvas.text(rival.title(), cell.row(28, 20), colour=theme.QUIET, align="centre")
        else:
            canvas.text("No mark", figures, theme.NOTE, theme.QUIET)
        ink = theme.BAD if mark.problem else theme.TEXT
        canvas.paragraph(_remark(row), remark, theme.BODY, ink, middle=True)


def _remark(row: MarkRow) -> str:
    return (row.mark.problem or row.mark.advice) if row.mark else ""
