"""The standings: a bar for each entrant, which races the others as the results come in."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from game.core.text import plural
from game.play.bots.folder import LeftOut
from game.play.marking.marks import BotMark
from game.play.tournament.standings import Placing
from game.store.tournament import Results
from game.ui.kit import Box, Button, Canvas, Controls, Scroller, Widget, theme
from game.ui.scenes.scene import Host
from game.ui.scenes.workshop.bots.open_card import open_card
from game.ui.scenes.workshop.tournament.layout import BODY, FOOTER
from game.ui.scenes.workshop.tournament.left_out import left_out_button
from game.ui.views.faces import Pose, character, draw_face

_FEWEST_ROWS, _MOST_IN_ONE_COLUMN, _MOST_ROWS = 8, 12, 16
_SPEED = 7  # How many times over a bar or a row would cover its way in a second.
_WITHDRAWN = "It was too slow, so the tournament went on without it."
_MARGINS, _PAGES, _KEY = FOOTER.column(-130, 130), FOOTER.column(-220, 76), FOOTER.column(166, 790)


class _Drawn(NamedTuple):
    """Where an entrant's row has got to, on its way to its place and its share."""

    x: float
    y: float
    share: float = 0


class StandingsView:
    def __init__(
        self, host: Host, controls: Controls, results: Results, marks: Mapping[int, BotMark]
    ) -> None:
        """`marks` has any that came of this tournament, whose cards are the ones to open."""
        self._marks = marks
        self._host, self._controls, self._board = host, controls, results.board
        self._players, self._left_out = results.board.tournament.players, results.left_out
        self._slots = _slots(len(self._players))
        self._pages = Scroller(len(self._slots), lambda: len(self._standings), paged=True)
        self._shows_margins = False
        self._drawn: dict[int, _Drawn] = {}  # By entrant, for those on this page.
        self._faces: set[int] = set()  # One more each frame, as a new face is slow to draw.
        self.refresh()

    def refresh(self) -> None:
        self._standings, self._close_calls = self._board.standings(), self._board.close_calls()
        self.scroll(0)

    def scroll(self, rows: int) -> None:
        self._pages.scroll(rows)
        self._shown = list(self._pages.placed(self._standings, self._slots))
        self._drawn = {
            each.entrant: self._drawn.get(each.entrant, _Drawn(box.x, box.y))
            for each, box in self._shown
        }
        self._rows = [
            Widget(
                f"row {each.entrant}",
                box,
                partial(self._open_card, each.entrant),
                tip=_about(each),
                group="rows",
            )
            for each, box in self._shown
        ]

    def widgets(self) -> list[Widget]:
        slow = (self._players[each].bot for each in self._board.withdrawn)
        left_out = [*(LeftOut(bot.file.path, _WITHDRAWN, bot.file.hand_in) for bot in slow if bot)]
        widgets = [*self._rows, *left_out_button(self._host, [*left_out, *self._left_out])]
        widgets += self._pages.arrows("rows", _PAGES, self.scroll)
        if self._has_margins:
            toggle = partial(setattr, self, "_shows_margins", not self._shows_margins)
            tip = "Show how far luck could move each share."
            widgets.append(
                Button(
                    "margins", _MARGINS, toggle, label="MARGINS", lit=self._shows_margins, tip=tip
                )
            )
        return widgets

    def update(self, dt: float) -> bool:
        before, step = dict(self._drawn), min(1, dt * _SPEED) if self._host.animated else 1
        for each, box in self._shown:
            ways = zip(
                self._drawn[each.entrant], (box.x, box.y, each.share), (1, 1, 0.002), strict=True
            )
            self._drawn[each.entrant] = _Drawn(
                *(to if abs(to - now) < near else now + (to - now) * step for now, to, near in ways)
            )
        faceless = [entrant for entrant in self._drawn if entrant not in self._faces]
        self._faces.update(faceless[:1])
        return self._drawn != before or bool(faceless)

    def draw(self, canvas: Canvas) -> None:
        runs = {each.entrant: run for run in self._close_calls for each in run}
        for each, box in self._shown:
            if hover := self._controls.look(f"row {each.entrant}").hover:
                canvas.panel(box, theme.blend(theme.PANEL, theme.EDGE, hover), None, 10)
            if run := runs.get(each.entrant):
                top, bottom = 0.3 * (each == run[0]), 1 - 0.3 * (each == run[-1])
                link = box.row(top * box.height, (bottom - top) * box.height + 1)
                canvas.panel(link.column(4, 4), theme.QUIET, None, radius=1)
        for each, box in reversed(self._shown):
            x, y, share = self._drawn[each.entrant]
            self._draw_row(canvas, each, Box(x, y, box.width, box.height), share)
        canvas.text(self._key(), _KEY, theme.BODY, theme.QUIET, "centre")

    @property
    def _has_margins(self) -> bool:
        return any(each.rivals and each.margin for each in self._standings)

    def _key(self) -> str:
        words = ["Joined places are too close to call."] if self._close_calls else []
        if self._shows_margins and self._has_margins:
            words.append("A white line is how far luck could move a share.")
        elif any(player.bot for player in self._players):
            words.append("Click a bot for its report card.")
        return " ".join(words)

    def _draw_row(self, canvas: Canvas, placing: Placing, box: Box, share: float) -> None:
        player, size = self._players[placing.entrant], min(box.height + 4, 58)
        if placing.entrant in self._faces:
            face = Box.around((box.x + 50 + size / 2, box.centre[1]), size)
            draw_face(canvas, player.face, face, Pose())
        margin = placing.margin if self._shows_margins else 0
        left, right = 56 + size, 146 if self._shows_margins else 92
        thick = theme.clamp(round(box.height - 29) // 2, 3, 14)
        middle = Box.around(box.centre, box.width, 27 + 1.4 * thick).column(
            left, box.width - left - right
        )
        line, track = middle.row(0, 26), middle.row(-thick, thick)
        is_wide = box.width == BODY.width
        canvas.text(player.name, line, style := theme.CAPTION if is_wide else theme.NOTE)
        if forfeit := placing.usual_forfeit:  # As much as there is room for, after the name.
            room = line.width - canvas.text_width(player.name, style) - 12
            count, style = (
                plural(placing.forfeits, "forfeit"),
                theme.BODY if is_wide else theme.SMALL,
            )
            choices = (f"{count}: {forfeit.brief}", forfeit.brief, count)
            words = next((each for each in choices if canvas.text_width(each, style) < room), "")
            canvas.text(words, line, style, theme.BAD, "right")
        if not placing.rivals:
            return
        ink = theme.ACCENT if placing.place <= 3 else theme.QUIET
        canvas.text(str(placing.place), box.column(12, 38), theme.HEADING, ink, "centre")
        figure = f"{placing.share:.0%}" + (f" ± {max(1, round(100 * margin))}" if margin else "")
        canvas.text(figure, box.column(-right + 8, right - 20), theme.HEADING, align="right")
        canvas.bar(
            track.column(0, max(thick, round(track.width * share))), character(player.face).colour
        )
        low, high = (track.width * theme.clamp(share + way * margin) for way in (-1, 1))
        if high - low >= 2:
            reach = Box.around(track.centre, track.width, 3).column(low, round(high - low))
            canvas.panel(reach.inset(-1), theme.GROUND, None, radius=1)  # To show on a pale bar.
            canvas.panel(reach, theme.TEXT, None, radius=1)

    def _open_card(self, entrant: int) -> None:
        if self._players[entrant].bot:
            open_card(self._host, self._players[entrant], self._marks.get(entrant))


def _slots(entrants: int) -> list[Box]:
    """The places of one page. A whole class fits, in two columns."""
    if entrants <= _MOST_IN_ONE_COLUMN:
        return BODY.grid(1, max(entrants, _FEWEST_ROWS))
    rows = theme.clamp(-(-entrants // 2), _FEWEST_ROWS - 1, _MOST_ROWS)
    return [slot for column in BODY.grid(2, gap=16) for slot in column.grid(1, rows)]


def _about(placing: Placing) -> str:
    if not placing.rivals:
        return "It has no results yet."
    words = f"It took {placing.share:.1%} of the points."
    if placing.margin:
        points = plural(max(1, round(100 * placing.margin)), "point")
        words += f" Luck could move this by about {points}."
    if forfeit := placing.usual_forfeit:
        words += f"\nIt forfeited {plural(placing.forfeits, 'game')}. {forfeit.cause}."
    return words
