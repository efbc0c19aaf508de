"""The standings: a bar for each entrant, which races the others as the results come in."""

from functools import partial

from game.core.text import plural
from game.play.tournament.standings import Placing, Scoreboard
from game.ui.kit import Box, Canvas, Controls, Widget, arrows, theme
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.scene import Host
from game.ui.scenes.workshop.tournament.layout import BODY, FOOTER
from game.ui.views.faces import Pose, character, draw_face

_FEWEST_ROWS, _MOST_ROWS = 8, 12
_SPEED = 7  # How many times over a bar or a row would cover its way in a second.
_NAME, _TRACK, _FIGURE = (122, 290), (424, 600), 160  # From the left, and widths.


class StandingsView:
    def __init__(self, host: Host, controls: Controls, board: Scoreboard) -> None:
        self._host, self._controls, self._board = host, controls, board
        self._players = board.tournament.players
        self._rows = BODY.grid(1, theme.clamp(len(self._players), _FEWEST_ROWS, _MOST_ROWS))
        self._top = 0
        # By entrant, as drawn: its row, counted from 0, its share and its margin.
        self._drawn = [(float(row), 0.0, 0.0) for row in range(len(self._players))]
        self.refresh()

    def refresh(self) -> None:
        self._standings, self._close_calls = self._board.standings(), self._board.close_calls()

    def scroll(self, rows: int) -> None:
        self._top = theme.clamp(self._top + rows, 0, self._hidden)

    def widgets(self) -> list[Widget]:
        rows = [
            Widget(f"row {each.entrant}", box, partial(self._tell_about, each), group="rows")
            for each, box in zip(self._standings[self._top :], self._rows, strict=False)
        ]
        if self._hidden:
            back, forth = self._top > 0, self._top < self._hidden
            rows += arrows(
                "rows", FOOTER.column(-76, 76), self._turn_page, back, forth, upright=True
            )
        return rows

    def update(self, dt: float) -> bool:
        before, step = list(self._drawn), min(1, dt * _SPEED) if self._host.animated else 1
        for row, each in enumerate(self._standings):
            goals = (row, each.share, each.margin if each.rivals else 0)
            at, share, margin = (
                goal if abs(goal - now) < 0.002 else now + (goal - now) * step
                for now, goal in zip(self._drawn[each.entrant], goals, strict=True)
            )
            self._drawn[each.entrant] = at, share, margin
        return self._drawn != before

    def draw(self, canvas: Canvas) -> None:
        first, count = self._rows[0], len(self._rows)
        for each, box in zip(self._standings[self._top :], self._rows, strict=False):
            hover = self._controls.look(f"row {each.entrant}").hover
            if hover or (each.rivals and each in self._standings[:2]):
                canvas.panel(
                    box.inset(0, 2), theme.blend(theme.RAISED, theme.EDGE, hover), None, 10
                )
        for each in reversed(self._standings):
            row = self._drawn[each.entrant][0] - self._top
            if -0.1 < row < count - 0.9:
                self._draw_row(canvas, each, first.moved(0, row * first.height))
        for run in self._close_calls:
            start = self._standings.index(run[0]) - self._top
            top, bottom = max(0, start + 0.4), min(count, start + len(run) - 0.4)
            if top < bottom:
                link = BODY.row(top * first.height, (bottom - top) * first.height)
                canvas.bar(link.column(6, 4), theme.QUIET)
        canvas.text(self._key(), FOOTER.column(0, 990), colour=theme.QUIET)
        if below := self._hidden - self._top:
            canvas.text(
                f"{below} more", FOOTER.column(-186, 100), colour=theme.QUIET, align="right"
            )

    @property
    def _hidden(self) -> int:
        return max(0, len(self._players) - len(self._rows))

    def _turn_page(self, way: int) -> None:
        self.scroll(way * len(self._rows))

    def _key(self) -> str:
        words = "Bars show shares of the points."
        if any(each.rivals and each.margin for each in self._standings):
            words += " A white line shows how far luck could move one."
        elif self._board.solved:
            words += " They are exact: worked out over every game that could happen."
        if self._close_calls:
            words += " Joined places are too close to call."
        return words

    def _draw_row(self, canvas: Canvas, standing: Placing, box: Box) -> None:
        player, (_, share, margin) = self._players[standing.entrant], self._drawn[standing.entrant]
        face = Box.around((box.x + 86, box.centre[1]), min(box.height + 4, 58))
        draw_face(canvas, player.face, face, Pose())
        canvas.text(player.name, box.column(*_NAME), theme.CAPTION)
        if not standing.rivals:
            return
        ink = theme.ACCENT if standing.place <= 3 else theme.QUIET
        canvas.text(str(standing.place), box.column(14, 38), theme.HEADING, ink, "centre")
        figure = f"{standing.share:.1%}"
        if standing.margin:
            figure = f"{standing.share:.0%} ± {max(1, round(100 * standing.margin))}"
        canvas.text(figure, box.column(-_FIGURE - 12, _FIGURE), theme.HEADING, align="right")
        track = Box.around(box.centre, box.width, 24).column(*_TRACK)
        low, high = (track.width * theme.clamp(share + way * margin) for way in (-1, 1))
        if forfeit := standing.usual_forfeit:
            words = f"{plural(standing.forfeits, 'forfeit')}: {forfeit.brief}"
            place = track.column(high + 14, track.width - high - 14)
            if canvas.text_width(words, theme.BODY) > place.width:  # Then under a thinner bar.
                track, place = track.row(0, 16).moved(0, -7), track.row(-11, 18)
            canvas.text(words, place, theme.BODY if place.height > 20 else theme.SMALL, theme.BAD)
        bar = track.column(0, max(4, round(track.width * share)))
        canvas.panel(bar, character(player.face).colour, None, radius=min(7, bar.width / 2))
        if high - low >= 2:
            line = Box.around(track.centre, track.width, 3).column(low, round(high - low))
            canvas.panel(line.inset(0, -1), theme.GROUND, None, radius=1)  # To show on a pale bar.
            canvas.panel(line, theme.TEXT, None, radius=1)

    def _tell_about(self, standing: Placing) -> None:
        player, parts = self._players[standing.entrant], ["It has no results yet."]
        if standing.rivals:
            rivals = plural(standing.rivals, "rival")
            parts = [f"It took {standing.share:.1%} of the points from {rivals}."]
        if standing.rivals and standing.margin:
            parts[0] += (
                f" Its margin is {100 * standing.margin:.1f}: 19 times in 20, luck moves a share "
                "by less than its margin."
            )
        if forfeit := standing.usual_forfeit:
            games = plural(standing.forfeits, "game")
            parts.append(
                f"It forfeited {games}, by failing to move. For example:\n{forfeit.cause}."
            )
        parts.append(str(player.bot.file.path) if player.bot else player.motto)
        self._host.push(Dialog(self._host, player.name, "\n\n".join(filter(None, parts))))
