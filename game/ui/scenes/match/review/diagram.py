"""The review's board: a verdict drawn over either game's position, or a line played out."""

from itertools import accumulate

from game.core.lines import Mark, other
from game.core.state import State
from game.core.verdicts import Verdict
from game.play.games import Game
from game.play.match import Move
from game.ui.kit import Box, Canvas, draw_mark, theme
from game.ui.scenes.scene import Host
from game.ui.views.boards import board_view
from game.ui.views.ultimate_board import draw_pill

_SECONDS_A_MOVE = 1.0
_PILL_RISE = 4  # A pill sits this far inside its square's top edge, so it names no other square.


class Diagram:
    def __init__(self, host: Host, game: Game, box: Box) -> None:
        self.board = board_view(game, box)
        self.line: tuple[int, ...] = ()  # What is being played out, if anything.
        self.played = 0  # How many of its moves are on the board.
        self._host = host
        self._verdict: Verdict | None = None
        self._square = 0
        self._positions: list[State] = []
        self._waited = 0.0

    def show(self, move: Move, verdict: Verdict | None) -> None:
        """An error is drawn on the board before the move, and any other move on the one after."""
        self._square, self._verdict, self.line = move.square, verdict, ()
        self.board.show(move.before if verdict and verdict.better else move.after, animate=False)

    def play_out(self, start: State, line: tuple[int, ...]) -> None:
        self._positions = list(accumulate(line, lambda now, move: now.play(move), initial=start))
        self.line, self.played, self._waited = line, 0, _SECONDS_A_MOVE / 2
        self.board.show(start, animate=False)

    def update(self, dt: float) -> bool:
        self._waited += dt
        if is_due := self.played < len(self.line) and self._waited >= _SECONDS_A_MOVE:
            self.played, self._waited = self.played + 1, 0
            self.board.show(self._positions[self.played], self._host.animated)
            self._host.sound(self._positions[self.played - 1].turn)
        return self.board.update(dt) or is_due

    def draw(self, canvas: Canvas) -> None:
        squares, verdict = self.board.squares, self._verdict
        self.board.draw(canvas)
        if self.line:
            for index, move in enumerate(self.line[: self.played]):
                colour = theme.MARK_COLOURS[self._positions[index].turn]
                _draw_label(canvas, squares[move], str(index + 1), colour)
        elif verdict and verdict.better:
            self._draw_error(canvas, verdict)
        else:
            _draw_ring(canvas, squares[self._square], theme.TEXT)

    def _draw_error(self, canvas: Canvas, verdict: Verdict) -> None:
        squares, rival = self.board.squares, other(verdict.mover)
        options: list[tuple[int, Mark, str, theme.Colour]] = [
            *((move, verdict.mover, "better", theme.GOOD) for move in verdict.better),
            (verdict.move, verdict.mover, "played", theme.BAD),
        ]
        # The reply often lands on the square that the better move would have taken.
        if verdict.reply is not None and verdict.reply not in verdict.better:
            options.append((verdict.reply, rival, f"then {rival}", theme.ACCENT))
        for move, _, _, colour in options:
            _draw_ring(canvas, squares[move], colour, theme.blend(theme.PANEL, colour, 0.2))
        for first, _, last in verdict.threat:
            canvas.line([squares[first].centre, squares[last].centre], theme.ACCENT, 4)
        for move, mark, _, _ in options:
            opacity = 1 if move == verdict.move else 0.6
            draw_mark(canvas, mark, squares[move], opacity=opacity, glow=False)
        for move, _, words, colour in options:
            _draw_label(canvas, squares[move], words, colour)


def _draw_ring(
    canvas: Canvas, square: Box, colour: theme.Colour, fill: theme.Colour | None = None
) -> None:
    canvas.panel(square.inset(square.width / 24), fill, colour, square.width / 8, line=3)


def _draw_label(canvas: Canvas, square: Box, words: str, colour: theme.Colour) -> None:
    draw_pill(canvas, (square.centre[0], square.y + _PILL_RISE + square.width / 24), words, colour)
