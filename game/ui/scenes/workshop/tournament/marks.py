"""The marks: a row for each bot, and for each hand-in that has none."""

from functools import partial

from game.play.marking.book import MarkBook, MarkRow
from game.play.marking.marks import RIVALS, BotMark
from game.play.names import telling_part
from game.play.roster import ULTIMATE_ROSTER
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
                tip=_tip(row),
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
        who, rest = box.column(62, 380), box.column(460, box.width - 476)
        hand_in, about = row.hand_in, _about(row)
        if canvas.text_width(hand_in, theme.NOTE) > who.width:
            hand_in = telling_part(hand_in, self._hand_ins)
        canvas.text(hand_in, who.row(2, 27) if about else who, theme.NOTE)
        canvas.text(about, who.row(28, 20), colour=theme.QUIET)
        if player:
            draw_face(canvas, player.face, Box.around((box.x + 30, box.centre[1]), 48), Pose())
        if not mark:
            return
        if player and mark.shares:
            _draw_figures(canvas, mark, rest.column(0, 330), character(player.face).colour)
            rest = rest.column(354, rest.width - 354)
        if mark.problem:
            canvas.paragraph(mark.problem, rest, theme.BODY, theme.BAD, middle=True)
        elif mark.can_lose is False:
            canvas.text("Unbeatable", rest, theme.NOTE, theme.GOOD)


def _draw_figures(canvas: Canvas, mark: BotMark, box: Box, colour: theme.Colour) -> None:
    if mark.mark is None:  # Ultimate has three shares, and no single mark.
        for rival, share, cell in zip(RIVALS, mark.shares, box.grid(3), strict=True):
            name = ULTIMATE_ROSTER[rival].name
            canvas.text(f"{share:.0%}", cell.row(2, 27), theme.HEADING, align="centre")
            canvas.text(name, cell.row(28, 20), colour=theme.QUIET, align="centre")
        return
    canvas.text(str(mark.mark), box.column(0, 64), theme.HEADLINE, align="right")
    canvas.bar(track := Box.around(box.centre, box.width, 14).column(80, 250), theme.GROUND)
    if mark.mark:
        canvas.bar(track.column(0, max(14, round(track.width * mark.mark / 100))), colour)


def _about(row: MarkRow) -> str:
    """What the hand-in's name leaves out: the bot's own name, which file it is, and if sampled."""
    if not (row.player and row.player.bot):
        return ""
    file = row.player.bot.file
    inside = file.within.removeprefix(file.hand_in).split("/")[1:]
    is_sampled = row.mark and row.mark.sampled and row.mark.mark is not None
    parts = [
        file.name if not file.path.stem.startswith(file.name) else "",
        "/".join(inside[-2:]) if inside != ["bot.py"] else "",
        "sampled" if is_sampled else "",
    ]
    return " · ".join(filter(None, parts))


def _tip(row: MarkRow) -> str:
    return f"{row.hand_in}\n{row.mark.advice or row.mark.problem}" if row.mark else row.hand_in
