"""Every pairing as a heat map, and the list of one pairing's games."""

from fractions import Fraction
from functools import partial

from game.core.lines import MARKS
from game.core.phrases import percent
from game.core.text import plural
from game.play.match import Match
from game.play.players import Player
from game.play.tournament.pairing import SeatedGame
from game.play.tournament.standings import Scoreboard
from game.ui.kit import Box, Button, Canvas, Controls, Scroller, Widget, theme
from game.ui.scenes.dialog import attempt
from game.ui.scenes.match.launchers import review_game
from game.ui.scenes.scene import Host, Scene, draw_title
from game.ui.scenes.workshop.tournament.layout import BODY, BUTTONS, FOOTER, HEADER, PANEL
from game.ui.views.faces import Pose, character, draw_face

_MOST_SHOWN, _MOST_IN_ONE_TIER = 10, 4
_NAMES_WIDTH, _HEADS_HEIGHT = 270, 92
_CORNER = BODY.row(0, _HEADS_HEIGHT).column(0, _NAMES_WIDTH - 10)
_CORNER_LINES = _CORNER.row(-58, 58).grid(1, 2, gap=2)
_MAP = BODY.row(_HEADS_HEIGHT + 2, BODY.height - _HEADS_HEIGHT - 2).column(
    _NAMES_WIDTH, BODY.width - _NAMES_WIDTH - 30
)
_GAME_BUTTONS = BODY.inset(8, 0).grid(2, 10, gap=8)


class PairingsView:
    def __init__(self, host: Host, controls: Controls, board: Scoreboard) -> None:
        self._host, self._controls, self._board = host, controls, board
        self._players = board.tournament.players
        self._axes = [Scroller(_MOST_SHOWN, lambda: len(board.entrants)) for _ in range(2)]
        self.refresh()

    def refresh(self) -> None:
        """Once all the results are in, the best come first."""
        order = self._board.entrants
        if not self._board.partial:
            order = [each.entrant for each in self._board.standings()]
        self._shown = min(len(order), _MOST_SHOWN)
        self._boxes = _MAP.grid(self._shown, self._shown, gap=3)
        self._rows, self._columns = ([order[each] for each in axis.shown] for axis in self._axes)
        seats = [(x, o) for x in self._rows for o in self._columns]
        self._cells = [
            (x, o, box, self._board.odds(x, o))
            for (x, o), box in zip(seats, self._boxes, strict=True)
            if x != o
        ]
        self._widgets = [
            Widget(
                f"{x} {o}",
                box,
                partial(self._open, x, o),
                enabled=bool(odds),
                group="map",
                index=index,
            )
            for index, (x, o, box, odds) in enumerate(self._cells)
        ]

    def scroll(self, rows: int) -> None:
        self._pan(0, rows)

    def widgets(self) -> list[Widget]:
        widgets = list(self._widgets)
        for axis, name in enumerate(("rows", "columns")):
            box, turn = _CORNER_LINES[1 - axis].column(164, 60), partial(self._turn_page, axis)
            widgets += self._axes[axis].arrows(name, box, turn, upright=not axis)
        return widgets

    def update(self, dt: float) -> bool:
        return False

    def draw(self, canvas: Canvas) -> None:
        upper, lower = (line.column(4, 156) for line in _CORNER_LINES)
        canvas.text("O, ALONG THE TOP", upper, theme.LABEL, theme.NOUGHT)
        canvas.text("X, DOWN THE SIDE", lower, theme.LABEL, theme.CROSS)
        for number, o in enumerate(self._columns):
            self._draw_head(canvas, self._players[o], number)
        for x, box in zip(self._rows, self._boxes[:: self._shown], strict=True):
            row = Box(_CORNER.x, box.y, _CORNER.width, box.height)
            draw_face(
                canvas, self._players[x].face, Box.around((row.x + 24, row.centre[1]), 44), Pose()
            )
            canvas.text(self._players[x].name, row.column(52, row.width - 48), theme.BODY)
        style = theme.ACTION
        for x, o, box, odds in self._cells:
            edge = theme.TEXT if self._controls.look(f"{x} {o}").hover else None
            canvas.panel(box, _heat(odds[0] - odds[2]) if odds else theme.GROUND, edge, 7, line=2)
            if odds and odds[1] == 1:
                canvas.text("draw", box, theme.LABEL, theme.QUIET, "centre")
            elif odds:
                canvas.text(
                    f"{_percent(odds[0])} : {_percent(odds[2])}", box, style, align="centre"
                )
        canvas.text(self._caption(), FOOTER, theme.BODY, align="centre")

    def _draw_head(self, canvas: Canvas, player: Player, number: int) -> None:
        """A column's face and name. Narrow columns take turns, so that a name has room for two."""
        column, top = self._boxes[number], _CORNER.y
        x, is_narrow = column.centre[0], self._shown > _MOST_IN_ONE_TIER
        is_raised, colour = is_narrow and number % 2, character(player.face).colour
        width = min(2 * column.width - 10, 2 * (PANEL.right - 6 - x)) if is_narrow else column.width
        name = Box.around((x, top + (12 if is_raised else 36)), width, 22)
        fits = canvas.text_width(player.name, theme.SMALL) <= width
        words = player.name if fits else player.name.partition(" / ")[0]  # Its folder tells most.
        canvas.text(words, name, theme.BODY, align="centre")
        if is_raised:
            canvas.bar(Box(x - 1, name.bottom + 2, 2, 26), colour)
        draw_face(canvas, player.face, Box.around((x, top + 71), 44), Pose())

    def _caption(self) -> str:
        pointed = self._controls.pointed_in("map")
        x, o, _, odds = self._cells[pointed or 0]
        if pointed is None or not odds:
            return (
                "Each cell is X's wins : O's wins, out of 100. Blue is good for X, and orange "
                "for O. Click one to see its games."
            )
        x_wins, draw, o_wins = (_percent(share, 1) for share in odds)
        games = sum(game.x == x for game in self._board.games_between(x, o))
        source = f"from {plural(games, 'game')}" if games else "exactly"
        return (
            f"{self._players[x].name} (X) wins {x_wins}%, {self._players[o].name} (O) wins "
            f"{o_wins}%, and {draw}% are draws: {source}."
        )

    def _turn_page(self, axis: int, way: int) -> None:
        self._pan(axis, way * self._shown)

    def _pan(self, axis: int, step: int) -> None:
        self._axes[axis].scroll(step)
        self.refresh()

    def _open(self, x: int, o: int) -> None:
        if solved := self._board.solved.get((x, o)):
            _review(self._host, self._board, SeatedGame(x, o, solved.sample))
            self._host.toast("This is one game that they might play, picked by its chance.")
        else:
            self._host.push(GamesScene(self._host, self._board, x, o))


class GamesScene(Scene):
    """One pairing's games. Each row is a pair, with the seats swapped."""

    first_focus = "game 0"

    def __init__(self, host: Host, board: Scoreboard, one: int, other: int) -> None:
        super().__init__(host)
        self._board, self._players = board, board.tournament.players
        self._games, self._sides = list(board.games_between(one, other)), sorted((one, other))
        self._pages = Scroller(len(_GAME_BUTTONS), lambda: len(self._games), paged=True)

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = [
            Button(
                f"game {index}",
                box,
                partial(_review, self.host, self._board, self._games[index])
                if self._games[index].record.moves
                else None,
                label=self._outcome(self._games[index]),
                style=theme.BODY,
                align="left",
                group="games",
                index=index,
            )
            for index, box in zip(self._pages.shown, _GAME_BUTTONS, strict=False)
        ]
        return [*widgets, *self._pages.arrows("page", FOOTER.column(-76, 76)), self.back_button()]

    def scroll(self, rows: int) -> None:
        self._pages.scroll(rows)

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "THEIR GAMES")
        canvas.panel(PANEL)
        for entrant, box in zip(self._sides, HEADER.grid(2, gap=8), strict=True):
            player = self._players[entrant]
            draw_face(canvas, player.face, Box.around((box.x + 26, box.centre[1]), 52), Pose())
            canvas.text(
                f"{player.name} goes first, as X", box.column(60, box.width - 60), theme.NOTE
            )
        canvas.text(
            "Click a game to review it.", FOOTER.inset(100, 0), colour=theme.QUIET, align="centre"
        )
        pointed = self.controls.pointed_in("games")
        if pointed is not None and (cause := self._games[pointed].record.forfeit):
            canvas.paragraph(
                f"{cause}.", BUTTONS.inset(0, -8), colour=theme.BAD, align="centre", middle=True
            )

    def _outcome(self, game: SeatedGame) -> str:
        record = game.record
        names = {mark: self._players[each].name for mark, each in zip(MARKS, game[:2], strict=True)}
        if len(record.forfeits) == 2:
            return "Neither could play, so neither scored"
        for forfeit in record.forfeits:
            return f"{names[forfeit.mark]} forfeited: {forfeit.brief}"
        ending = f"{names[record.winner]} won" if record.winner else "A draw"
        return f"{ending}, in {len(record.moves)} moves"


def _review(host: Host, board: Scoreboard, game: SeatedGame) -> None:
    players = board.tournament.players
    match = Match((players[game.x], players[game.o]), board.tournament.game.start)

    def review() -> None:
        for move in game.record.moves:
            match.play(move)
        review_game(host, match, "XO")

    attempt(host, "It cannot be reviewed", review)


def _percent(share: float, decimals: int = 0) -> str:
    return percent(Fraction(share), decimals)


def _heat(lead: float) -> theme.Colour:
    """The colour for X's chance of winning less O's. Few shades, so that few are cached."""
    ink = theme.CROSS if lead > 0 else theme.NOUGHT
    return theme.blend(theme.RAISED, ink, round(abs(lead) * 12) * 0.045)
